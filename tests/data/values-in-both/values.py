from dataclasses import dataclass
from enum import Enum
from functools import cmp_to_key

Side = Enum("Side", "HEADS TAILS")


@dataclass
class Point:
    x: int
    y: int


def divide(a, b):
    return a // b, a % b


def label(pair):
    return pair[::-1]


def common(a, b):
    return a & b


def after(letter):
    return chr(ord(letter) + 1)


def flip(side):
    return Side.TAILS if side is Side.HEADS else Side.HEADS


def mirror(points):
    return [Point(p.y, p.x) for p in points]


def half(number):
    return None if number is None else int(number / 2)


def greet(name, word="Hi"):
    return word + " " + name


def clear(numbers):
    numbers[:] = [0] * len(numbers)


def least(numbers):
    return min(numbers)


def upto(last):
    return iter(range(1, last + 1))


def total(numbers):
    return next(numbers) + sum(numbers)


def apply(numbers, f):
    return [f(n) for n in numbers]


def count(numbers, test):
    return sum(1 for n in numbers if test(n))


def best(words, order):
    return min(words, key=cmp_to_key(order))


class Coin:
    def __init__(self, cents):
        self.cents = cents

    def __eq__(self, other):
        return self.cents == other.cents

    def __hash__(self):
        return self.cents

    def __lt__(self, other):
        return self.cents < other.cents


class Bag:
    def __init__(self):
        self.items = []

    def add(self, item):
        self.items.append(item)

    def largest(self):
        return max(self.items)

    def __iter__(self):
        yield from self.items
