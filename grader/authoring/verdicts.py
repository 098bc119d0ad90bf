"""What each example submission must get, and whether a report agrees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Literal

from grader.authoring.hollow import part_name
from grader.checks.run.program import programs_of
from grader.kinds import Where, kind_of
from grader.model.assignment import Assignment, Form
from grader.model.outcomes import Outcome, Status
from grader.model.report import Report, format_points
from grader.spec.documents import Document, read_form
from grader.spec.errors import Mistake, SpecError
from grader.typos import unknown_name


@dataclass(frozen=True, kw_only=True)
class Verdict(Form):
    path: str
    """A file, folder or zip, relative to the file that lists it."""
    about: str
    """What is special about it."""
    loses: tuple[str, ...] = ()
    """Levels or checks. Each must lose points, and nothing else may."""
    review: tuple[str, ...] = ()
    """Levels or checks that must be left to a TA, beside the rubric. Nothing else may be."""
    at_least: float | None = None
    """The fewest points that it may score."""
    at_most: float | None = None
    """The most points that it may score."""

    def breaches(self, report: Report) -> list[str]:
        """Each way in which the report differs from this verdict, as a sentence."""
        lost = [one for one in report.checks if one.status.lost]
        referred = [
            one
            for one in report.checks
            if one.status is Status.NEEDS_REVIEW and not kind_of(one.check).manual
        ]
        breaches = [describe(one) for one in _unnamed(lost, self.loses)]
        breaches += [f"{name} should lose points." for name in _unmet(self.loses, lost)]
        breaches += [describe(one) for one in _unnamed(referred, self.review)]
        breaches += [f"{name} should need review." for name in _unmet(self.review, referred)]
        scores = f"It scores {format_points(report.score)}, and should score"
        if self.at_least is not None and report.score < Decimal(str(self.at_least)):
            breaches.append(f"{scores} at least {self.at_least:g}.")
        if self.at_most is not None and report.score > Decimal(str(self.at_most)):
            breaches.append(f"{scores} at most {self.at_most:g}.")
        return breaches


@dataclass(frozen=True, kw_only=True)
class VerdictsFile(Form):
    format: Literal[1]
    samples: tuple[Verdict, ...]
    excused: Mapping[str, str] = field(default_factory=dict)
    """Members of the API that may go unchecked or give one answer, each with the reason."""


def read_excused(assignment: Assignment) -> Mapping[str, str]:
    return read_form(assignment.samples, VerdictsFile).excused if assignment.samples else {}


def read_verdicts(assignment: Assignment) -> dict[Path, Verdict]:
    """By the sample's resolved path. Raises `SpecError` with every mistake in the file."""
    if assignment.samples is None:
        return {}
    mistakes: list[Mistake] = []
    document = Document.open(assignment.samples, mistakes)
    listed = document.form(VerdictsFile) if document else None
    if document is None or listed is None:
        raise SpecError(mistakes)
    verdicts: dict[Path, Verdict] = {}
    for position, verdict in enumerate(listed.samples):
        where = ("samples", position)
        path = (assignment.samples.parent / verdict.path).resolve()
        if not path.exists():
            remedy = "Paths start at this file's folder."
            document.complain((*where, "path"), f"There is no sample '{verdict.path}'. {remedy}")
        elif path in verdicts:
            document.complain((*where, "path"), f"{verdict.path} is listed twice. Keep one.")
        _verify_names(verdict, assignment, document, where)
        verdicts[path] = verdict
    api = assignment.api
    parts = [part_name((owner, name)) for owner in api.classes for name in api.members(owner)]
    parts += programs_of(assignment)
    for part, reason in listed.excused.items():
        if part not in parts:
            document.complain(("excused", part), unknown_name("method or function", part, parts))
        elif not reason.strip():
            document.complain(("excused", part), f"Say why {part} is excused.")
    if mistakes:
        raise SpecError(mistakes)
    return verdicts


def describe(outcome: Outcome) -> str:
    """A check's name, how it ended and why."""
    return f"{outcome.check.name} ({outcome.check.level}) {outcome.status}: {outcome.message}"


def _verify_names(
    verdict: Verdict, assignment: Assignment, document: Document, where: Where
) -> None:
    known = [one.name for one in assignment.levels] + [one.name for one in assignment.checks]
    for key, names in (("loses", verdict.loses), ("review", verdict.review)):
        for position, name in enumerate(names):
            if name not in known:
                problem = unknown_name("level or check", name, known)
                document.complain((*where, key, position), problem)


def _unnamed(outcomes: Sequence[Outcome], names: Sequence[str]) -> list[Outcome]:
    return [one for one in outcomes if one.check.name not in names and one.check.level not in names]


def _unmet(names: Sequence[str], outcomes: Sequence[Outcome]) -> list[str]:
    met = {name for one in outcomes for name in (one.check.name, one.check.level)}
    return [name for name in names if name not in met]
