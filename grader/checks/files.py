"""`files` checks: deliverables that are present, well named and of the right type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from grader.intake.formats import DESCRIPTIONS, IMAGES, FileType, file_type
from grader.intake.names import lookalikes, verify_path
from grader.kinds import CheckForm, Context
from grader.model.assignment import Form, Procedure
from grader.model.outcomes import Check, Fault, Finding, Location, Outcome, failed, fault_id, passed
from grader.model.submission import SubmittedFile
from grader.workspace import Workspace

_CENT = Decimal("0.01")


@dataclass(frozen=True, kw_only=True)
class Deliverable(Form):
    path: str
    """From the top of the submission. It may hold `*`, `?` and `[0-9]`; a folder ends in `/`."""
    type: FileType | None = None
    optional: bool = False

    def __post_init__(self) -> None:
        verify_path(self.path)
        if self.type and self.path.endswith("/"):
            raise ValueError(f"{self.path} is a folder, so it cannot have a type")


@dataclass(frozen=True)
class _Flaw:
    kind: str
    message: str
    file: str | None = None

    @property
    def weight(self) -> Decimal:
        """Work that is there but misnamed, or in another format, keeps half of its points."""
        return Decimal("0.5") if self.kind in ("name", "type") else Decimal(1)


@dataclass(frozen=True, kw_only=True)
class FilesForm(CheckForm):
    files: tuple[Deliverable, ...]

    def prepare(self, context: Context) -> Procedure:
        if not self.files:
            context.complain(("files",), "Name at least one file or folder.")
        return self

    @property
    def deliverables(self) -> tuple[str, ...]:
        return tuple(wanted.path for wanted in self.files)

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        share = check.points / len(self.files)
        findings = []
        for wanted in self.files:
            for flaw in _flaws(wanted, workspace.submission.files):
                findings.append(
                    Finding(
                        flaw.message,
                        Location(flaw.file) if flaw.file else None,
                        points=(share * flaw.weight).quantize(_CENT, "ROUND_UP"),
                        id=f"{flaw.kind}:{wanted.path}",
                    )
                )
        if not findings:
            return passed(check)
        fault = Fault(
            id=fault_id(check.name, findings[0].id),
            summary=findings[0].message.removesuffix("."),
            detail=" ".join(finding.message for finding in findings),
        )
        score = max(Decimal(0), check.points - sum(finding.points for finding in findings))
        return failed(check, fault, tuple(findings), score)


def _flaws(wanted: Deliverable, files: Sequence[SubmittedFile]) -> list[_Flaw]:
    """At most one of each kind, however many files a pattern matches."""
    if wanted.path.endswith("/"):
        return list(_folder_flaws(wanted, files))
    named = [file for file in files if _matches(file.path, wanted.path)]
    found = named or _misnamed(wanted, files)
    if not found:
        return [] if wanted.optional else [_Flaw("missing", f"{wanted.path} is missing.")]
    if empty := next((file for file in found if not file.data.strip()), None):
        return [_Flaw("empty", f"{empty.path} is empty.", empty.path)]
    flaws = []
    if not named:
        path = found[0].path
        flaws.append(_Flaw("name", f"{path} should be named {wanted.path}.", path))
    for file in found:
        actual = file_type(file.data)
        if wanted.type and actual != wanted.type:
            message = f"{file.path} is {DESCRIPTIONS[actual]}, not {DESCRIPTIONS[wanted.type]}."
            return [*flaws, _Flaw("type", message, file.path)]
    return flaws


def _misnamed(wanted: Deliverable, files: Sequence[SubmittedFile]) -> list[SubmittedFile]:
    similar = lookalikes(wanted.path, files)
    # A picture is not a failed attempt at the text that it illustrates, nor the reverse.
    if wanted.type == "text" or wanted.type in IMAGES:
        pictures = wanted.type in IMAGES
        similar = [file for file in similar if (file_type(file.data) in IMAGES) == pictures]
    return similar[:1]


def _folder_flaws(wanted: Deliverable, files: Sequence[SubmittedFile]) -> Iterator[_Flaw]:
    name = wanted.path.rstrip("/")
    filled = (PurePosixPath(file.path) for file in files if file.data.strip())
    folders = sorted({str(folder) for path in filled for folder in path.parents[:-1]})
    if any(_matches(folder, name) for folder in folders):
        return
    if similar := lookalikes(name, [SubmittedFile(folder, b"") for folder in folders]):
        yield _Flaw("name", f"{similar[0].path}/ should be named {wanted.path}.")
    elif not wanted.optional:
        yield _Flaw("missing", f"The folder {wanted.path} is missing or empty.")


def _matches(path: str, pattern: str) -> bool:
    return path.count("/") == pattern.count("/") and fnmatchcase(path, pattern)
