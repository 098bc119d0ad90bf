"""The types that assignment.yaml declares. They mean the same in every language.

    type   = option ("|" option)*
    option = "int" | "float" | "bool" | "text" | "char" | "null" | "any" | "void"
           | a class of the API
           | ("list" | "set" | "iterator") ["[" type "]"]
           | "map" ["[" type "," type "]"]
           | "tuple" ["[" type ("," type)* "]" | "[" type ", ...]"]
           | "enum" Name "[" CONSTANT ("," CONSTANT)* "]"
           | "record" Name "[" field ":" type ("," field ":" type)* "]"
           | "function" ["[" given ("," given)* "]"]

Outside the hosts every value is plain data. A tuple, set, iterator or record is a list, the last
of its fields in order. A char is text, and so is the name of an enum's constant or of one of the
`GIVEN_FUNCTIONS`. An optional value is `int | null`. A bare collection may hold anything.
YAML and JSON have only text keys, so `convert` gives each key of a map its declared type.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from math import inf
from typing import Any

SEQUENCES = ("list", "tuple", "set", "iterator", "record")
"""The types whose plain value is a list."""
CONVERTED = frozenset({"tuple", "set", "iterator", "enum", "record", "function"})
"""The types whose plain value is not what the code sees."""
BUILT_IN = (
    *("int", "float", "bool", "text", "char", "null", "any", "void", "map", "enum", "function"),
    *SEQUENCES,
)
GIVEN_FUNCTIONS = {
    "identity": (("any",), "any"),
    "negate": (("int",), "int"),
    "increment": (("int",), "int"),
    "double": (("int",), "int"),
    "square": (("int",), "int"),
    "is_even": (("int",), "bool"),
    "is_odd": (("int",), "bool"),
    "is_positive": (("int",), "bool"),
    "always": (("any",), "bool"),
    "never": (("any",), "bool"),
    "length": (("text",), "int"),
    "upper": (("text",), "text"),
    "add": (("int", "int"), "int"),
    "subtract": (("int", "int"), "int"),
    "multiply": (("int", "int"), "int"),
    "ascending": (("any", "any"), "int"),
    "descending": (("any", "any"), "int"),
}
"""The functions that can be arguments, with what each takes and returns. Every host has them.

`ascending` and `descending` are comparators, which give -1, 0 or 1.
"""
TYPE_NAMES = {bool: "bool", int: "int", float: "float", str: "text", list: "list", dict: "map"}
_EITHER = "|"
_INNER_TYPES = {"list": 1, "set": 1, "iterator": 1, "map": 2}
_MOST_BRACKETS = 40
_KEY_WORDS = {"true": True, "false": False, "null": None, "inf": inf, "-inf": -inf}


@dataclass(frozen=True)
class Type:
    name: str
    parts: tuple["Type", ...] = ()
    """The types in its brackets, or the options of `text | int`."""
    label: str = ""
    """The name of an enum's or a record's class."""
    words: tuple[str, ...] = ()
    """An enum's constants, a record's fields, or the functions that `function[...]` lists."""
    repeats: bool = False
    """True for `tuple[int, ...]`."""

    def __str__(self) -> str:
        inner = list(map(str, self.parts))
        if self.name == _EITHER:
            return " | ".join(inner)
        if self.name == "record":
            inner = [f"{word}: {part}" for word, part in zip(self.words, inner, strict=True)]
        inner = (inner or list(self.words)) + ["..."] * self.repeats
        head = f"{self.name} {self.label}".strip()
        return f"{head}[{', '.join(inner)}]" if inner else head

    def encode(self) -> list[Any]:
        """For a host: `[name, parts, label, words, repeats]`. Options have the name `|`."""
        parts = [part.encode() for part in self.parts]
        return [self.name, parts, self.label, list(self.words), self.repeats]

    @property
    def is_fixed(self) -> bool:
        """Whether it is a list with one type for each place: a record, or `tuple[int, text]`."""
        return self.name in ("tuple", "record") and bool(self.parts) and not self.repeats

    @property
    def choices(self) -> tuple[str, ...]:
        """Every value of an enum or a function."""
        if self.name == "function":
            return self.words or tuple(GIVEN_FUNCTIONS)
        return self.words if self.name == "enum" else ()

    @property
    def options(self) -> tuple["Type", ...]:
        return self.parts if self.name == _EITHER else (self,)

    @cached_property
    def names(self) -> frozenset[str]:
        """Of its options: `list` and `int` for `list[text] | int`."""
        return frozenset(option.name for option in self.options)

    @cached_property
    def item(self) -> "Type":
        """What it holds, at any place, where its plain value is a list."""
        held = [p for one in self.options if one.name in SEQUENCES for p in one.parts or [ANY]]
        return self._joined(held)

    def items(self, count: int) -> tuple["Type", ...]:
        """The type of each place in a list of this length."""
        lists = [one for one in self.options if one.name in (*SEQUENCES, "any")]
        if len(lists) == 1 and lists[0].is_fixed and len(lists[0].parts) == count:
            return lists[0].parts
        return (self.item,) * count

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

    def labels(self) -> Iterator[str]:
        """The classes of the enums and records in it, at any depth."""
        if self.label:
            yield self.label
        for part in self.parts:
            yield from part.labels()

    def accepts(self, value: Any) -> bool:
        """Whether a plain value can be of this type. Only its outermost layer is looked at."""
        if value is None:
            return not self.names <= {"int", "float", "bool"}
        name = TYPE_NAMES[type(value)]
        if not self.names.isdisjoint((name, "any", "float" if name == "int" else name)):
            return True
        if name == "list":
            lists = (one for one in self.options if one.name in SEQUENCES)
            return any(not one.is_fixed or len(one.parts) == len(value) for one in lists)
        return name == "text" and (
            ("char" in self.names and len(value) == 1)
            or any(value in one.choices for one in self.options)
        )

    def convert(self, value: Any) -> Any:
        """`{1: "a"}` for `{"1": "a"}`, where the type is `map[int, text]`."""
        if isinstance(value, list):
            return list(map(Type.convert, self.items(len(value)), value))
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
        return self._joined(inner)

    def _joined(self, inner: list["Type"]) -> "Type":
        # What `any | float` says of numbers holds at every depth.
        inner += [self] * ("any" in self.names)
        return _either([option for one in inner for option in one.options] or [ANY])

    def _read_key(self, key: Any) -> Any:
        """Text that is not of this type stays text."""
        if not isinstance(key, str) or self.accepts(key):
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
    written = split_outside_brackets(inner.removesuffix("]"), ",")
    name, _, label = map(str.strip, name.partition(" "))
    words: tuple[str, ...] = ()
    if name in ("enum", "function"):
        words, written = tuple(written), []
    elif name == "record":
        words = tuple(one.partition(":")[0].strip() for one in written)
        written = [one.partition(":")[2].strip() for one in written]
    _verify_words(name, label, words, all(written))
    repeats = name == "tuple" and written[1:] == ["..."]
    parts = tuple(map(parse_type, written[:1] if repeats else written))
    has_any_count = name in ("tuple", "record", "enum", "function")
    if not name.isidentifier() or (label and name not in ("enum", "record")):
        raise ValueError(_not_a_type(text))
    if bracket and not has_any_count and len(parts) != _INNER_TYPES.get(name):
        raise ValueError(_not_a_type(text))
    if any("void" in part.names for part in parts):
        raise ValueError(f"A {name} cannot hold void. Write any, or the type that it holds.")
    return Type(name, parts, label, words, repeats)


def _verify_words(name: str, label: str, words: tuple[str, ...], has_types: bool) -> None:
    if name == "function" and (unknown := [w for w in words if w not in GIVEN_FUNCTIONS]):
        raise ValueError(f"'{unknown[0]}' is no given function. Use: {', '.join(GIVEN_FUNCTIONS)}.")
    are_names = all(map(str.isidentifier, (label, *words))) and len({*words}) == len(words) > 0
    if name == "enum" and not are_names:
        raise ValueError('Name an enum and each constant once: "enum Suit[CLUBS, HEARTS]".')
    if name == "record" and not (are_names and has_types):
        raise ValueError('Name a record and each field once: "record Point[x: int, y: int]".')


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
