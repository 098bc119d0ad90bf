"""What `grader new` learns from an instructor's files, in any language."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from pathlib import Path

from grader.model.assignment import FUNCTIONS, Method
from grader.model.calls import Call

TO_STRING = "toString"


@dataclass(frozen=True, kw_only=True)
class Materials:
    """The text of the instructor's source files, each by the path that it was given under."""

    model: Mapping[Path, str]
    """One file, or those of a folder without its tests. Never empty."""
    starter: Mapping[Path, str] = field(default_factory=dict)
    """Where there is one, it defines the API and the names of the files."""
    tests: Mapping[Path, str] = field(default_factory=dict)
    data: Mapping[str, bytes] = field(default_factory=dict)
    """What else lies in a folder of tests, by its path there."""
    read: Callable[[Path], str] = Path.read_text
    """For a file that one of these imports."""


class Effect(Flag):
    """What a method may do beside returning a value."""

    NONE = 0
    CHANGES = auto()
    RAISES = auto()
    PRINTS = auto()


def reached_effects(
    name: str, own: Mapping[str, Effect], calls: Mapping[str, Collection[str]]
) -> Effect:
    """Those of a method and of every method that it calls, however indirectly."""
    effects, reached = Effect.NONE, [name]
    for method in reached:
        effects |= own[method]
        reached.extend(one for one in calls[method] if one in own and one not in reached)
    return effects


class Unusable(Exception):
    """Checks cannot call this member. The message completes "it is left out: ..."."""


@dataclass(frozen=True, kw_only=True)
class Member:
    """A constructor, method or function, in the types of assignment.yaml."""

    name: str
    method: Method
    guessed: tuple[str, ...] = ()
    """The parameters whose types the source does not state."""
    characters: tuple[str, ...] = ()
    """The parameters of type text that take a single character."""
    effects: Effect = Effect.NONE
    result_stated: bool = False
    """The source declares the type of the result."""
    if_called: bool = False
    """The starter lacks it, so it is part of the API only if a test calls it."""
    unexplored: str = ""
    """Why only the tests can check it."""

    @property
    def is_accessor(self) -> bool:
        looks = self.method.returns != "void" and not (self.method.params or self.method.static)
        return looks and not self.effects & (Effect.CHANGES | Effect.PRINTS)

    @property
    def is_observable(self) -> bool:
        """A call of it shows something, so a check on it can fail."""
        return self.method.has_result or bool(self.effects & (Effect.RAISES | Effect.PRINTS))


@dataclass(frozen=True, kw_only=True)
class ClassOutline:
    name: str
    constructor: Member | None
    """None where checks cannot make an object of it."""
    members: tuple[Member, ...]
    """Inherited ones too."""
    public: bool = True


@dataclass(frozen=True, kw_only=True)
class Outline:
    language: str
    file: str
    """The name that students hand their work in under."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """More keys for the language in assignment.yaml, with their values as YAML."""
    classes: tuple[ClassOutline, ...]
    functions: tuple[Member, ...]
    starter: str
    """The source with the same declarations and none of the solution."""
    left_out: tuple[str, ...]
    """A sentence for each public thing that checks cannot call."""
    reference: str | None = None
    """The model's text for `file`. None where the model is one file, which is used as it is."""
    more_files: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """What else students hand in, by name: the model's text, then the starter's."""
    given: Mapping[str, str] = field(default_factory=dict)
    """Source files that the assignment supplies, by name."""
    helpers: Mapping[str, str] = field(default_factory=dict)
    """Source files that only the model needs, by name."""
    tests: tuple[Path, ...] = ()
    """Those of `Materials.tests` that hold tests. The others become their `support`."""
    support: Mapping[str, str] = field(default_factory=dict)
    """Source files that the tests need, by name."""
    written_tests: Mapping[str, str] = field(default_factory=dict)
    """Files of tests that are made from the examples in the documentation, by name."""

    def members(self) -> Iterator[tuple[str, Member]]:
        """Each with its owner, constructors too."""
        for owner in self.classes:
            yield from ((owner.name, one) for one in (owner.constructor, *owner.members) if one)
        yield from ((FUNCTIONS, one) for one in self.functions)

    def reference_files(self, materials: Materials) -> dict[str, str]:
        main = next(iter(materials.model.values())) if self.reference is None else self.reference
        more = {name: model for name, (model, _) in self.more_files.items()}
        return {self.file: main, **more, **self.helpers}

    def test_files(self, materials: Materials) -> dict[str, str]:
        return {**{path.name: materials.tests[path] for path in self.tests}, **self.written_tests}


@dataclass(frozen=True)
class Seen:
    """One call that a test made on the model, from outside it."""

    call: Call
    """An object is bound to a name by the call that made it, and passed as a `Handle`."""
    types: tuple[str, ...] = ()
    """Of the arguments as they were, in the types of assignment.yaml. Empty where the source
    states them."""
    returned: str | None = None
    """The type of the result. None where it threw, or where the source states it."""
    raised: str | None = None
    """The simple name of the exception's class."""
    is_plain: bool = True
    """False where `call` cannot hold an argument, such as a function."""
    result_counts: bool = True
    """False where the tests pass whatever this member returns."""
    order_counts: bool = True
    """False where they pass with its results in another order."""


Example = tuple[Seen, ...]
"""The calls of one test, in order."""
