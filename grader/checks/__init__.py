"""The kinds of check. Each is imported when an assignment first uses it."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.checks.base import CheckForm


@dataclass(frozen=True)
class Kind:
    name: str
    """Also the name of its module."""
    form_name: str

    def form(self) -> type["CheckForm"]:
        form: type[CheckForm] = getattr(import_module(f"{__name__}.{self.name}"), self.form_name)
        return form


KINDS = {
    "api": Kind("api", "ApiForm"),
    "steps": Kind("calls", "CallsForm"),
    "statistics": Kind("statistics", "StatisticsForm"),
    "explore": Kind("explore", "ExploreForm"),
    "run": Kind("run", "RunForm"),
    "pytest": Kind("pytest", "PytestForm"),
    "source": Kind("source", "SourceForm"),
    "files": Kind("files", "FilesForm"),
    "diagram": Kind("diagram", "DiagramForm"),
    "rubric": Kind("rubric", "RubricForm"),
    "withheld": Kind("withheld", "WithheldForm"),
}
"""By the key that marks a check as that kind in YAML."""

NOT_AUTOMATIC = frozenset({"rubric", "withheld"})
"""Kinds that never look at the submission."""
