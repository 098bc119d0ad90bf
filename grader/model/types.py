"""The types that assignment.yaml declares. They mean the same in every language.

    type   = option ("|" option)*
    option = "int" | "float" | "bool" | "text" | "any" | "void" | a class of the API
           | "list" ["[" type "]"]
           | "map" ["[" type "," type "]"]

A bare `list` or `map` may hold anything. YAML and JSON have only text keys, so `convert` gives
each key of a map its declared type.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from math import inf
from typing import Any

BUILT_IN = ("int", "float", "bool", "text", "any", "void", "list", "map")
TYPE_NAMES = {bool: "bool", int: "int", float: "float", str: "text", list: "list", dict: "map"}
_EITHER = "|"
_INNER_TYPES = {"list": 1, "map": 2}
_MOST_BRACKETS = 40
_KEY_WORDS = {"true": True, "false": False, "null": None, "inf": inf, "-inf": -inf}


@dataclass(frozen=True)
class Type:
    name: str
    parts: tuple["Type", ...] = ()
    """The types in its brackets, or the options of `text | int`."""

    def __str__(self) -> str:
        if self.name == _EITHER:
            return " | ".join(map(str, self.parts))
        return f"{self.name}[{', '.join(map(str, self.parts))}]" if self.parts else self.name

    @property
    def options(self) -> tuple["Type", ...]:
        return self.parts if self.name == _EITHER else (self,)

    @cached_property
    def names(self) -> frozenset[str]:
        """Of its options: `list` and `int` for `list[text] | int`."""
        return frozenset(option.name for option in self.options)

    @cached_property
    def item(self) -> "Type":
        """What it holds where it is a list."""
        return self._inner("list", 0)

    @cached_property
    def key(self) -> "Type":
        return self._inner("map", 0)

    @cached_property
    def value(self) -> "Type":
        return self._inner("map", 1)

    def mentions(self) -> Iterator[str]:
        """Every name in it, at any depth."""
        if self.name != _EITHER:
            yield self.name
        for part in self.parts:
            yield from part.mentions()

    def accepts(self, value: Any) -> bool:
        """Whether a plain value can be of this type. Only its outermost layer is looked at."""
        if value is None:
            return not self.names <= {"int", "float", "bool"}
        name = TYPE_NAMES[type(value)]
        return not self.names.isdisjoint((name, "any", "float" if name == "int" else name))

    def convert(self, value: Any) -> Any:
        """`{1: "a"}` for `{"1": "a"}`, where the type is `map[int, text]`."""
        if isinstance(value, list):
            return [self.item.convert(item) for item in value]
        if isinstance(value, dict):
            return {self.key._read_key(k): self.value.convert(v) for k, v in value.items()}
        return value

    def identify(self, key: Any) -> object:
        """Equal for two keys of this type that are the same key.

        Where the type leaves open whether a key is text, 1 and "1" count as the same.
        """
        if type(key) is int and "float" in self.names and abs(key) < 2**53:
            key = float(key)
        is_open = "any" in self.names or ("text" in self.names and len(self.names) > 1)
        return key_text(key), isinstance(key, str) and not is_open

    def _inner(self, holder: str, place: int) -> "Type":
        inner = [
            one.parts[place] if one.parts else ANY for one in self.options if one.name == holder
        ]
        # What `any | float` says of numbers holds at every depth.
        inner += [self] * ("any" in self.names)
        return _either([option for one in inner for option in one.options] or [ANY])

    def _read_key(self, key: Any) -> Any:
        """Text that is not of this type stays text."""
        if not isinstance(key, str) or not self.names.isdisjoint(("text", "any")):
            return key
        from ast import literal_eval

        try:
            read = _KEY_WORDS[key] if key in _KEY_WORDS else literal_eval(key)
            if not self.accepts(read):
                return key
        except (ValueError, SyntaxError, TypeError, KeyError, RecursionError, MemoryError):
            return key
        return float(read) if type(read) is int and "int" not in self.names else as_key(read)


ANY = Type("any")


@cache
def parse_type(text: str) -> Type:
    """Raises `ValueError` with the remedy. Whether its classes exist is not looked at."""
    if text.count("[") != text.count("]"):
        raise ValueError('Close each bracket, and quote the type: "map[text, int]".')
    if text.count("[") > _MOST_BRACKETS:
        raise ValueError(f"A type may have at most {_MOST_BRACKETS} pairs of brackets.")
    parsed = _either([_option(option) for option in split_outside_brackets(text, _EITHER)])
    if not parsed.options or "".join(str(parsed).split()) != "".join(text.split()):
        raise ValueError(_not_a_type(text))
    return parsed


def _option(text: str) -> Type:
    name, bracket, inner = map(str.strip, text.partition("["))
    if bracket and not inner.endswith("]"):
        raise ValueError(_not_a_type(text))
    parts = tuple(map(parse_type, split_outside_brackets(inner.removesuffix("]"), ",")))
    if not name.isidentifier() or (bracket and len(parts) != _INNER_TYPES.get(name)):
        raise ValueError(_not_a_type(text))
    if any("void" in part.names for part in parts):
        raise ValueError(f"A {name} cannot hold void. Write any, or the type that it holds.")
    return Type(name, parts)


def _not_a_type(text: str) -> str:
    return (
        f'\'{text}\' is no type. Write one like int, "text | int", "list[int]" or "map[text, int]".'
    )


def _either(options: list[Type]) -> Type:
    return options[0] if len(options) == 1 else Type(_EITHER, tuple(options))


def split_outside_brackets(type_: str, separator: str) -> list[str]:
    """The alternatives of `int | list[int | text]`, or the inner types of a map."""
    parts, depth = [""], 0
    for character in type_:
        depth += (character == "[") - (character == "]")
        if character == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def as_key(value: Any) -> Any:
    """Plain data in a form that can be the key of a dict."""
    if isinstance(value, list):
        return tuple(map(as_key, value))
    return str(value) if isinstance(value, dict) else value


def key_text(key: Any) -> str:
    """A map's key as YAML and the answer key write it."""
    if key is None or isinstance(key, bool):
        return next(word for word, meaning in _KEY_WORDS.items() if meaning is key)
    return str(with_text_keys(key))


def with_text_keys(value: Any) -> Any:
    """The value as JSON can hold it."""
    if isinstance(value, dict):
        return {key_text(key): with_text_keys(item) for key, item in value.items()}
    return list(map(with_text_keys, value)) if isinstance(value, list | tuple) else value
