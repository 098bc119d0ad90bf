"""How well a Java type stands for one of the API's neutral types."""

from collections.abc import Callable
from enum import IntEnum

from grader.languages.java.outline import OBJECT, JavaType, Outline
from grader.model.assignment import split_outside_brackets

_SCALARS = {
    "int": ("int", "long", "Integer", "Long", "BigInteger", "short", "Short", "byte", "Byte"),
    "float": ("double", "Double", "float", "Float", "BigDecimal"),
    "bool": ("boolean", "Boolean"),
    "text": ("String", "CharSequence", "char", "Character"),
    "void": ("void",),
}
"""The usual spelling comes first, and decides between overloads."""
SEQUENCES = {
    **dict.fromkeys(("List", "ArrayList", "Collection", "Iterable"), "ArrayList"),
    **dict.fromkeys(("LinkedList", "Queue", "Deque"), "LinkedList"),
    **dict.fromkeys(("Set", "HashSet", "LinkedHashSet"), "LinkedHashSet"),
    **dict.fromkeys(("SortedSet", "NavigableSet", "TreeSet"), "TreeSet"),
    "ArrayDeque": "ArrayDeque",
}
MAPS = {
    **dict.fromkeys(("Map", "HashMap", "LinkedHashMap"), "LinkedHashMap"),
    **dict.fromkeys(("SortedMap", "NavigableMap", "TreeMap"), "TreeMap"),
}
"""Each collection that a parameter may be, and the class that is passed for it."""


class Fit(IntEnum):
    NONE = 0
    LOOSE = 1
    """Not what was asked for, but the values get through: a `double` that takes an `int`."""
    EXACT = 2


class Matcher:
    """`class_of` gives the binary name that a class of the API has in the submission."""

    def __init__(self, outline: Outline, class_of: Callable[[str], str | None]) -> None:
        self._outline = outline
        self._class_of = class_of

    def fit(self, neutral: str, java: JavaType, *, result: bool = False) -> Fit:
        return max(
            self._fit(option, java, result) for option in split_outside_brackets(neutral, "|")
        )

    def _fit(self, neutral: str, java: JavaType, result: bool) -> Fit:
        kind, inner = _parse(neutral)
        if kind == "any":
            return Fit.NONE if java.name == "void" else Fit.EXACT
        if java.is_variable and kind != "void":
            return Fit.EXACT
        if java.name == OBJECT:
            return Fit.LOOSE
        if kind in _SCALARS:
            widened = kind == "int" and java.simple in _SCALARS["float"]
            return Fit.EXACT if java.simple in _SCALARS[kind] else Fit(widened)
        if kind in ("list", "map"):
            holds = java.simple in MAPS if kind == "map" else _is_sequence(java)
            fits = (self.fit(part, java.arg(i), result=result) for i, part in enumerate(inner))
            return min(fits, default=Fit.EXACT) if holds else Fit.NONE
        wanted = self._class_of(kind)
        if java.name == wanted or java.simple == kind:
            return Fit.EXACT
        if wanted and result and self._outline.descends(java.name, wanted):
            return Fit.EXACT
        return Fit(wanted is not None and self._outline.descends(wanted, java.name))


def unusualness(java: JavaType) -> int:
    """Orders overloads that fit equally well, as the compiler would for a literal."""
    return next(
        (names.index(java.simple) for names in _SCALARS.values() if java.simple in names), 9
    )


def spell(neutral: str, boxed: bool = False) -> str:
    """A neutral type as a Java student knows it: `String or int`."""
    options = []
    for option in split_outside_brackets(neutral, "|"):
        kind, inner = _parse(option)
        if inner:
            parts = ", ".join(spell(part, boxed=True) for part in inner)
            options.append(f"{kind.title()}<{parts}>")
        else:
            names = _SCALARS.get(kind, ("Object" if kind == "any" else kind,))
            options.append(next((name for name in names if not boxed or name[0].isupper()), kind))
    return " or ".join(options)


def _is_sequence(java: JavaType) -> bool:
    return java.is_array or java.simple in SEQUENCES


def _parse(neutral: str) -> tuple[str, list[str]]:
    """`map[text, int]` is `map` with `text` and `int`."""
    kind, bracket, inner = neutral.partition("[")
    return kind.strip(), split_outside_brackets(inner[:-1], ",") if bracket else []
