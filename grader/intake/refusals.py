"""Every reason for which a submission cannot be graded, as its report words it."""

from collections.abc import Iterable

from grader.model.submission import Refusal

_SUMMARIES = {
    "nothing-submitted": "Nothing was handed in",
    "missing-file": "The file that the assignment asks for is not there",
    "empty-file": "The file is empty",
    "document": "A document was handed in instead of source code",
    "compiled": "Compiled code was handed in instead of source code",
    "not-text": "The file is not source code",
    "link": "A link was handed in instead of a file",
    "unsafe-path": "A path in the submission cannot be used",
    "special-file": "The submission is not an ordinary file",
    "damaged-archive": "The archive is damaged",
    "damaged-notebook": "The notebook is damaged",
    "encrypted-archive": "The archive needs a password",
    "too-large": "The submission is too large",
    "too-many-files": "The submission has too many files",
    "too-deep": "Archives lie too deep inside each other",
    "no-commit": "Nothing was committed by the deadline",
}
_SUMMARIES_FOR_REVIEW = {
    "several-candidates": "More than one file could be the solution",
    "unknown-archive": "The archive is of a kind that the grader cannot open",
    "several-repositories": "More than one repository was handed in",
    "damaged-repository": "The repository cannot be read",
    "no-branch": "The repository lacks the branch that is graded",
}

_MOST_LISTED = 6


class Refused(Exception):
    """The submission is at fault, not the grader."""

    def __init__(self, id: str, detail: str) -> None:
        super().__init__(id, detail)
        self.refusal = refusal(id, detail)

    def __str__(self) -> str:
        return self.refusal.detail


class Final(Refused):
    """Ends the reading. Any other refusal of one file may leave the rest to be graded."""


def refusal(id: str, detail: str) -> Refusal:
    if id in _SUMMARIES_FOR_REVIEW:
        return Refusal(id, _SUMMARIES_FOR_REVIEW[id], detail, needs_review=True)
    return Refusal(id, _SUMMARIES[id], detail)


def listed(names: Iterable[str]) -> str:
    """`a, b and c`, cut short where there are many."""
    shown = list(names)
    if len(shown) > _MOST_LISTED:
        shown[_MOST_LISTED - 1 :] = [f"{len(shown) - _MOST_LISTED + 1} more"]
    *others, last = shown
    return f"{', '.join(others)} and {last}" if others else last
