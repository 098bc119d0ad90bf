class Tally:
    def __init__(self, limit: int):
        self._limit = limit
        self._count = 0

    def click(self) -> None:
        if self._count <= self._limit:
            self._count += 1

    def get_count(self) -> int:
        return self._count
