"""The classes, methods and types that the compiler found, and how those fit the API's types."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from grader.model.outcomes import Location
from grader.model.types import Type

OBJECT = "java.lang.Object"
INITIALISER = "<init>"
SCALARS = {
    "int": ("int", "long", "Integer", "Long", "BigInteger", "short", "Short", "byte", "Byte"),
    "float": ("double", "Double", "float", "Float", "BigDecimal"),
    "bool": ("boolean", "Boolean"),
    "text": ("String", "CharSequence", "char", "Character"),
    "char": ("char", "Character", "String"),
    "void": ("void",),
}
"""The usual spelling comes first, and decides between overloads."""
SEQUENCES = {
    **dict.fromkeys(("List", "ArrayList", "Collection", "Iterable"), "ArrayList"),
    **dict.fromkeys(("LinkedList", "Queue", "Deque"), "LinkedList"),
    **dict.fromkeys(("Set", "HashSet", "LinkedHashSet"), "LinkedHashSet"),
    **dict.fromkeys(("SortedSet", "NavigableSet", "TreeSet"), "TreeSet"),
    **{name: name for name in ("ArrayDeque", "Stack", "PriorityQueue")},
}
MAPS = {
    **dict.fromkeys(("Map", "HashMap", "LinkedHashMap"), "LinkedHashMap"),
    **dict.fromkeys(("SortedMap", "NavigableMap", "TreeMap"), "TreeMap"),
}
"""Each collection that a parameter may be, and the class that is passed for it."""
OPTIONALS = {"OptionalInt": "int", "OptionalLong": "long", "OptionalDouble": "double"}
_ITERATORS = ("Iterator", "ListIterator", "Iterable", "Stream", "IntStream")


@dataclass(frozen=True)
class JavaType:
    name: str
    """Erased, as `Class.getTypeName` gives it: `int[]`, `java.util.Map$Entry`."""
    args: tuple["JavaType", ...] = ()
    """Type arguments, or the component of an array."""
    is_variable: bool = False
    """A type variable, such as the T of a generic class, for which `name` gives the bound."""

    @property
    def simple(self) -> str:
        return re.split(r"[.$]", self.name)[-1]

    @property
    def is_array(self) -> bool:
        return self.name.endswith("[]")

    def arg(self, index: int) -> "JavaType":
        """A raw type may hold anything."""
        return self.args[index] if index < len(self.args) else JavaType(OBJECT, is_variable=True)

    def unwrapped(self, neutral: Type) -> "JavaType":
        """What an Optional holds, where it stands for a value that may be null."""
        if "null" not in neutral.names or not self.name.startswith("java.util.Optional"):
            return self
        return JavaType(OPTIONALS[self.simple]) if self.simple in OPTIONALS else self.arg(0)

    def __str__(self) -> str:
        if self.is_array:
            return f"{self.args[0]}[]"
        return f"{self.simple}<{', '.join(map(str, self.args))}>" if self.args else self.simple


@dataclass(frozen=True)
class JavaMethod:
    owner: JavaType
    name: str
    modifiers: frozenset[str]
    params: tuple[JavaType, ...]
    returns: JavaType
    location: Location | None

    @property
    def is_constructor(self) -> bool:
        return self.name == INITIALISER

    def __str__(self) -> str:
        name = self.owner.simple if self.is_constructor else self.name
        return f"{name}({', '.join(map(str, self.params))})"


@dataclass(frozen=True)
class JavaClass:
    type: JavaType
    modifiers: frozenset[str]
    parents: tuple[str, ...]
    methods: tuple[JavaMethod, ...]
    location: Location | None
    """None for a class of the JDK."""

    @property
    def is_nested(self) -> bool:
        return "$" in self.type.name

    @property
    def is_interface(self) -> bool:
        return not any(method.is_constructor for method in self.methods)


class Classes:
    def __init__(self, described: Sequence[Mapping[str, Any]]) -> None:
        self.classes = {each["name"]: _class(each) for each in described}

    def named(self, simple: str) -> JavaClass | None:
        """Compiled classes come before the JDK's, and top-level ones before nested ones."""
        found = (each for each in self.classes.values() if each.type.simple == simple)
        return min(found, key=lambda each: (each.location is None, each.is_nested), default=None)

    def lineage(self, name: str) -> Iterator[JavaClass]:
        """The class, its superclasses from the nearest up, then the interfaces."""
        if found := self.classes.get(name):
            yield found
            for parent in found.parents:
                yield from self.lineage(parent)

    def descends(self, name: str, ancestor: str) -> bool:
        return any(each.type.name == ancestor for each in self.lineage(name))

    def methods(self, owner: JavaClass) -> list[JavaMethod]:
        """Its own constructors and methods, then those that it inherits without overriding."""
        found: dict[tuple[str, ...], JavaMethod] = {}
        for ancestor in self.lineage(owner.type.name):
            for method in ancestor.methods:
                if ancestor is owner or not method.is_constructor:
                    found.setdefault((method.name, *(p.name for p in method.params)), method)
        return list(found.values())


def _class(described: Mapping[str, Any]) -> JavaClass:
    owner = JavaType(described["name"])
    methods = tuple(
        JavaMethod(
            owner=owner,
            name=method["name"],
            modifiers=frozenset(method["modifiers"]),
            params=tuple(map(_type, method["params"])),
            returns=_type(method["returns"]),
            location=_location(method["place"]),
        )
        for method in described["methods"]
    )
    modifiers, parents = frozenset(described["modifiers"]), tuple(described["parents"])
    return JavaClass(owner, modifiers, parents, methods, _location(described["place"]))


def _type(parts: Sequence[Any]) -> JavaType:
    name, is_variable, *args = parts
    return JavaType(name, tuple(map(_type, args)), is_variable)


def _location(place: Sequence[Any]) -> Location | None:
    return Location(*place) if place else None


class Fit(IntEnum):
    NONE = 0
    LOOSE = 1
    """Not what was asked for, but the values get through: a `double` that takes an `int`."""
    EXACT = 2


class TypeMatcher:
    """`class_of` gives the binary name that a class of the API has in the submission."""

    def __init__(self, outline: Classes, class_of: Callable[[str], str | None]) -> None:
        self._outline = outline
        self._class_of = class_of

    def fit(self, neutral: Type, java: JavaType, *, result: bool = False) -> Fit:
        options = [option for option in neutral.options if option.name != "null"]
        if not options:
            return Fit.EXACT
        best = max(self._fit(option, java.unwrapped(neutral), result) for option in options)
        is_primitive = "." not in java.name and java.simple.islower() and not java.is_array
        return min(best, Fit.LOOSE) if is_primitive and "null" in neutral.names else best

    def _fit(self, neutral: Type, java: JavaType, result: bool) -> Fit:
        kind, inner = neutral.name, neutral.parts
        if kind == "any":
            return Fit.NONE if java.name == "void" else Fit.EXACT
        if java.is_variable and kind != "void":
            return Fit.EXACT
        if java.name == OBJECT:
            return Fit.LOOSE
        if java.name == "java.lang.Number":
            return Fit.EXACT if kind in ("int", "float") else Fit.NONE
        if kind in SCALARS:
            widened = kind == "int" and java.simple in SCALARS["float"]
            return Fit.EXACT if java.simple in SCALARS[kind] else Fit(widened)
        if kind in ("enum", "record"):
            as_text = kind == "enum" and java.simple == "String"
            named = self._outline.named(neutral.label)
            is_parent = named is not None and self._outline.descends(named.type.name, java.name)
            return Fit.EXACT if java.simple == neutral.label else Fit(as_text or is_parent)
        if kind == "function":
            own = self._own(java)
            is_jdks = java.name.startswith(("java.util.function.", "java.util.Comparator"))
            return Fit.EXACT if is_jdks or (own and own.is_interface) else Fit.NONE
        if kind == "tuple" and _is_sequence(java):
            item = java.arg(0)
            fits = (self.fit(part, item, result=result) for part in inner)
            return Fit.EXACT if item.name == OBJECT else min(fits, default=Fit.EXACT)
        if kind == "tuple" and java.simple != "Entry":
            return Fit.EXACT if self._own(java) else Fit.NONE
        if kind in ("list", "set", "iterator", "map", "tuple"):
            fits = (self.fit(part, java.arg(i), result=result) for i, part in enumerate(inner))
            return min([self._holds(kind, java, result), *fits])
        wanted = self._class_of(kind)
        if java.name == wanted or java.simple == kind:
            return Fit.EXACT
        if wanted and result and self._outline.descends(java.name, wanted):
            return Fit.EXACT
        return Fit(wanted is not None and self._outline.descends(wanted, java.name))

    def _holds(self, kind: str, java: JavaType, result: bool) -> Fit:
        """How it fits as a collection of this kind, whatever its items."""
        if kind in ("map", "tuple"):
            return Fit.EXACT if kind == "tuple" or java.simple in MAPS else Fit.NONE
        if kind == "iterator":
            walked = ("java.util.Iterator", "java.lang.Iterable")
            is_own = result and any(self._outline.descends(java.name, each) for each in walked)
            if is_own or java.simple in _ITERATORS:
                return Fit.EXACT
        if not _is_sequence(java):
            return Fit.NONE
        is_set = java.simple.endswith("Set") or java.simple in ("Collection", "Iterable")
        return Fit.LOOSE if kind == "set" and not is_set else Fit.EXACT

    def _own(self, java: JavaType) -> JavaClass | None:
        found = self._outline.classes.get(java.name)
        return found if found and found.location else None


def unusualness(java: JavaType) -> int:
    """Orders overloads that fit equally well, as the compiler would for a literal."""
    return next((names.index(java.simple) for names in SCALARS.values() if java.simple in names), 9)


def spell(neutral: Type, boxed: bool = False) -> str:
    """A neutral type as a Java student knows it: `String or int`."""
    options = []
    boxed |= "null" in neutral.names
    for option in neutral.options:
        kind, inner = option.name, option.parts
        if option.label or kind == "function":
            options.append(option.label or "Function")
        elif kind == "tuple":
            options.append(f"List<{spell(inner[0], True) if len({*inner}) == 1 else 'Object'}>")
        elif inner:
            parts = ", ".join(spell(part, boxed=True) for part in inner)
            options.append(f"{kind.title()}<{parts}>")
        else:
            names = SCALARS.get(kind, ("Object" if kind == "any" else kind,))
            options.append(next((name for name in names if not boxed or name[0].isupper()), kind))
    return " or ".join(options)


def _is_sequence(java: JavaType) -> bool:
    return java.is_array or java.simple in SEQUENCES
