"""Converts between plain data and the declared types, as `languages.protocol` describes."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from enum import Enum
from itertools import islice, repeat
from typing import Any, NamedTuple

from grader.languages.python.host.arrays import as_data
from grader.languages.python.host.replies import NotPlain, order, type_names

MOST_ITEMS = 200
"""Of an iterator, which may be endless."""
_SEQUENCES = ("list", "tuple", "set", "iterator", "record")
_ABSENT = object()


def three_way(a: Any, b: Any) -> int:
    return -1 if a < b else 1 if b < a else 0


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "identity": lambda x: x,
    "negate": lambda x: -x,
    "increment": lambda x: x + 1,
    "double": lambda x: x * 2,
    "square": lambda x: x * x,
    "is_even": lambda x: x % 2 == 0,
    "is_odd": lambda x: x % 2 != 0,
    "is_positive": lambda x: x > 0,
    "always": lambda x: True,
    "never": lambda x: False,
    "length": len,
    "upper": lambda x: x.upper(),
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "ascending": three_way,
    "descending": lambda a, b: three_way(b, a),
}


class Declared(NamedTuple):
    """A `model.types.Type`, which the host cannot import."""

    name: str
    parts: tuple["Declared", ...] = ()
    label: str = ""
    words: tuple[str, ...] = ()
    repeats: bool = False

    @classmethod
    def decode(cls, row: list[Any]) -> "Declared":
        name, parts, label, words, repeats = row
        return cls(name, tuple(map(cls.decode, parts)), label, tuple(words), repeats)

    @property
    def options(self) -> tuple["Declared", ...]:
        return self.parts if self.name == "|" else (self,)

    @property
    def shape(self) -> str:
        """`list` or `map`, if it allows just one of them."""
        is_list, is_map = bool(self.first(*_SEQUENCES)), bool(self.first("map"))
        return "" if is_list == is_map else "list" if is_list else "map"

    def first(self, *names: str) -> "Declared | None":
        return next((one for one in self.options if one.name in names), None)

    def for_list(self, length: int) -> "Declared":
        """The option that a list of this length stands for."""
        lists = (one for one in self.options if one.name in _SEQUENCES)
        return next((one for one in lists if one.has_room(length)), _ANY)

    def has_room(self, length: int) -> bool:
        return not self._is_fixed or len(self.parts) == length

    def items(self) -> Iterable["Declared"]:
        return self.parts if self._is_fixed else repeat(self.parts[0] if self.parts else _ANY)

    def entries(self) -> tuple["Declared", ...]:
        """The types of a map's keys and values."""
        return (self.first("map") or _ANY).parts or (_ANY, _ANY)

    @property
    def _is_fixed(self) -> bool:
        return self.name in ("tuple", "record") and bool(self.parts) and not self.repeats


_ANY = Declared("any")


class Builder:
    """Makes arguments: a new copy each time, since the submission may change it."""

    def __init__(self, objects: Mapping[Any, object], find_class: Callable[[str], Any]) -> None:
        self._objects = objects
        self._find_class = find_class

    def build(self, data: Any, type_: Declared = _ANY, hashable: bool = False) -> object:
        if type(data) is list:
            return self._collection(data, type_.for_list(len(data)), hashable)
        if type(data) is str and not type_.first("text", "any"):
            for option in type_.options:
                if option.name == "enum" and data in option.words:
                    return getattr(self._class(option), data)
                if option.name == "function" and data in FUNCTIONS:
                    return FUNCTIONS[data]
        if type(data) is not dict:
            return data
        if "ref" in data:
            return self._objects[data["ref"]]
        keys, values = type_.entries()
        return {self.build(k, keys, True): self.build(v, values) for k, v in data["map"]}

    def _collection(self, data: list[Any], type_: Declared, hashable: bool) -> object:
        name = type_.name
        items = list(map(self.build, data, type_.items(), repeat(hashable or name == "set")))
        if name == "record":
            return self._class(type_)(*items)
        if name == "set":
            return frozenset(items) if hashable else set(items)
        if name == "iterator":
            return iter(items)
        return tuple(items) if hashable or name == "tuple" else items

    def _class(self, type_: Declared) -> Any:
        if (kind := self._find_class(type_.label)) is None:
            raise NameError(f"There is no class {type_.label}")
        return kind


def flatten(value: Any, type_: Declared) -> Any:
    """With enums, records and iterators as text and lists. This runs the submission's code."""
    if value is None or type_.name == "any":
        return value
    inner = type_.entries()[1] if type_.shape == "map" else next(iter(type_.for_list(1).items()))
    value = as_data(value, type_.shape, inner.shape)
    if isinstance(value, Enum) and type_.first("enum"):
        return value.name
    for option in type_.options:
        if option.name == "record" and (fields := _fields(value, option.words)) is not None:
            return list(map(flatten, fields, option.parts))
    if all(one.name in ("enum", "record", "null") for one in type_.options):
        wanted = " or ".join(one.label for one in type_.options if one.label) or "None"
        raise NotPlain(f"an object of class {type_names(type(value))[0]}, not {wanted}")
    if isinstance(value, str) and type_.first("text", "char", "any"):
        return value
    if isinstance(value, dict) and (type_.first("map") or not type_.first("iterator")):
        keys, values = type_.entries()
        return {_key(flatten(k, keys)): flatten(v, values) for k, v in value.items()}
    if (lazy := type_.first("iterator")) and (items := iterate(value)) is not None:
        return list(map(flatten, islice(items, MOST_ITEMS), lazy.items()))
    if isinstance(value, list | tuple | Set):
        flat = list(map(flatten, value, type_.for_list(len(value)).items()))
        return sorted(flat, key=order) if isinstance(value, Set) else flat
    return value


def iterate(value: Any) -> Iterator[Any] | None:
    kind = type(value)
    if hasattr(kind, "__iter__") or hasattr(kind, "__getitem__"):
        return iter(value)  # type: ignore[no-any-return]
    return iter(value.__next__, _ABSENT) if hasattr(kind, "__next__") else None


def _fields(value: object, names: tuple[str, ...]) -> list[object] | None:
    fields = []
    for name in names:
        snake = "".join(f"_{c.lower()}" if c.isupper() else c for c in name)
        spellings = (name, snake, f"get_{snake}", f"get{name[0].upper()}{name[1:]}")
        found = (getattr(value, spelling, _ABSENT) for spelling in spellings)
        # A list has a `count` and an `index`, but is no record of them.
        if type(value).__module__ == "builtins":
            return None
        if (field := next((one for one in found if one is not _ABSENT), _ABSENT)) is _ABSENT:
            return None
        fields.append(field() if callable(field) else field)
    return fields


def _key(value: object) -> object:
    return tuple(map(_key, value)) if type(value) is list else value
