"""The shape of assignment.yaml and of a suite file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.checks.base import Instance, Shorthand
from grader.checks.explore.plan import Exploration
from grader.model.assignment import ApiClass, Form, LanguageSettings, Limits, Method, Repository


@dataclass(frozen=True, kw_only=True)
class AssignmentFile(Form):
    """Paths are relative to the folder that holds this file."""

    format: Literal[1]
    name: str
    """A short name, for reports and file names."""
    title: str = ""
    description: str | None = None
    """The handout for students."""
    suites: tuple[str, ...]
    """The files that hold the checks, lowest level first."""
    parts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Suites that are due together. `NAME@PART` stands for that part alone in any command."""
    languages: Mapping[str, LanguageSettings] = field(default_factory=dict)
    references: tuple[str, ...] = ()
    """Model solutions. The first answers what a check leaves to the reference."""
    starters: tuple[str, ...] = ()
    """Files or folders that students start from."""
    samples: str | None = None
    """The file that lists example submissions with their verdicts."""
    equivalent_mutants: str | None = None
    """The file that lists mutants which no check can tell from the reference."""
    classes: Mapping[str, ApiClass] = field(default_factory=dict)
    functions: Mapping[str, Method] = field(default_factory=dict)
    instances: Mapping[str, Instance] = field(default_factory=dict)
    shorthands: Mapping[str, Shorthand] = field(default_factory=dict)
    explorations: Mapping[str, Exploration] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    encoding: str = "cp1252"
    """Tried for a submitted file that has no byte-order mark and is not UTF-8."""
    repository: Repository | None = None


@dataclass(frozen=True, kw_only=True)
class SuiteFile(Form):
    format: Literal[1]
    level: str
    """Several files may add checks to one level. The first gives its title and points."""
    title: str = ""
    points: float | None = None
    """Left out, the level is worth the sum of its checks' own points."""
    checks: tuple[Any, ...]
