"""Rough words for values and how they change, so that like behaviour gets a like name."""

import re
from functools import lru_cache
from typing import Any

from grader.model.assignment import Method
from grader.model.calls import Opaque, Raised, Stopped

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]|\d+")
NUMBER = re.compile(r"-?\d+(\.\d+)?")


def family(member: str) -> str:
    """One name for accessors that differ in a lone letter or digit, as `getX` and `getY` do."""
    return " ".join("?" if len(word) == 1 else word.lower() for word in WORD.findall(member))


def is_message(method: Method) -> bool:
    """Text alone is taken to describe an object's state, and anything else to be part of it."""
    return method.returns == "text"


def amount(value: Any) -> float | None:
    """A number's value, written as text or not, or a collection's size."""
    if isinstance(value, str):
        return _number_in(value)
    if isinstance(value, list | dict):
        return len(value)
    return value if type(value) in (int, float) else None


@lru_cache(maxsize=1024)
def _number_in(text: str) -> float | None:
    return float(text) if NUMBER.fullmatch(text.strip()) else None


def movement(before: Any, after: Any) -> str:
    if before == after:
        return "same"
    old, new = amount(before), amount(after)
    if new == 0:
        return "reset"
    if old is None or new is None or old == new:
        return "changed"
    return "up" if new > old else "down"


def shape(value: Any) -> str:
    """The value without its particulars: numbers keep their sign, and text loses its digits."""
    if isinstance(value, Raised):
        return f"raised {value.types[0]}"
    if isinstance(value, Opaque | Stopped):
        return type(value).__name__
    if isinstance(value, str):
        return _wording(value)
    if isinstance(value, list | dict):
        return f"{min(len(value), 3)} items"
    if type(value) in (int, float):
        return str(sign(value))
    return str(value)


@lru_cache(maxsize=4096)
def _wording(text: str) -> str:
    return " ".join(re.sub(r"\d+(\.\d+)?", "#", text).split())


def sign(number: float) -> int:
    return (number > 0) - (number < 0)
