class Tally:

    def __init__(self, limit: int):
        raise NotImplementedError

    def click(self) -> None:
        raise NotImplementedError

    def get_count(self) -> int:
        raise NotImplementedError
