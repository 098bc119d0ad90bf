"""A jar of beans."""


class Jar:
    def __init__(self):
        self._beans = 0

    def add(self, beans):
        if beans < 0:
            raise ValueError("Too few beans")
        self._beans += beans

    def pour(self, other):
        if other is not self:
            self._beans += other.beans
            other._beans = 0

    def show(self):
        print("Beans:", self._beans)

    def get_beans(self):
        return self._beans

    def is_empty(self):
        return self._beans == 0

    def get_label(self):
        return f"{self._beans} Beans"

    def get_picture(self):
        bar = f'<rect width="{self._beans}" height="9"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 9">{bar}</svg>'


def doubled(stock):
    return {name: 2 * beans for name, beans in stock.items()}


def shouted(shelves):
    return {int(number): name.upper() for number, name in shelves.items()}
# Handed in again.
