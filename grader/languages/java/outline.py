"""The classes and methods that the compiler found, as Outline.java describes them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.model.outcomes import Location

OBJECT = "java.lang.Object"
INITIALISER = "<init>"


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


class Outline:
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
