"""One submission as the page shows it: its files, and the items to mark."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import filterfalse

from markupsafe import Markup

from grader.classroom.journal import BANK, Change, Reusable, Reuse, Standing
from grader.classroom.records import Record
from grader.classroom.results import Results
from grader.classroom.store import Store
from grader.classroom.task import TEXT
from grader.model.cells import Places
from grader.model.marks import REPAIR_PENALTY, Comment, Dismissal, Mark, Marks, Penalty
from grader.model.outcomes import Finding, Outcome, Status, Subject
from grader.model.report import Cause, Report, format_points
from grader.render import wording
from grader.render.listing import highlight
from grader.render.text import clip
from grader.scoring import score

_LINES_A_FILE = 4000
_LINES_A_PAGE = 12_000
_LONGEST_LINE = 4000
PENALTY = "penalty:staff"
"""One key, so that two TAs cannot both penalise the same thing unawares."""
REPAIR = f"dismissal::{REPAIR_PENALTY}"
LOOK = "look:files"
_FINDINGS_A_CHECK = 200
_MOST_CHOICES = 11
_LINE_FATES = {
    "edited": "The student has since changed this line.",
    "gone": "The line that this was about is gone.",
}


@dataclass(frozen=True)
class ShownFile:
    path: str
    media_type: str
    """Empty for a file that is only listed."""
    read: Callable[[], bytes]


@dataclass(frozen=True)
class Excerpt:
    lines: list[Markup]
    left_out: int


def documents(store: Store, submission: str, subject: Subject) -> list[ShownFile]:
    """The graded sources, and then whatever else was handed in."""

    def source(name: str, text: str) -> ShownFile:
        return ShownFile(name, TEXT, lambda: text.encode(errors="replace"))

    def attachment(number: int, path: str, media_type: str) -> ShownFile:
        def read() -> bytes:
            found = store.attachment(submission, number)
            return found.data if found else b""

        return ShownFile(path, media_type, read)

    sources = [source(each.name, each.text) for each in subject.sources]
    return sources + [attachment(*each) for each in store.attachments(submission)]


def excerpts(files: Iterable[ShownFile], veil: Callable[[str], str]) -> Iterator[Excerpt | None]:
    """One for each file: its highlighted lines if it is text, as far as the page has room."""
    room = _LINES_A_PAGE
    for file in files:
        if file.media_type != TEXT:
            yield None
            continue
        lines = file.read().decode().removesuffix("\n").split("\n")
        shown = [clip(line, _LONGEST_LINE) for line in lines[: min(room, _LINES_A_FILE)]]
        room -= len(shown)
        html = highlight(file.path, veil("\n".join(shown))) if shown else []
        yield Excerpt(html, len(lines) - len(shown))


def score_key(check: str) -> str:
    return f"score:{check}"


def dismissal_key(check: str, finding: Finding) -> str:
    return f"dismissal:{check}:{finding.id}"


@dataclass(frozen=True)
class Item:
    """A check, with the score that a TA gave it."""

    outcome: Outcome
    key: str
    mark: Mark | None
    change: Change | None

    @property
    def observations(self) -> list[Finding]:
        """Findings that would only crowd the files, such as each class that a diagram has."""
        return [each for each in self.outcome.findings[:_FINDINGS_A_CHECK] if not _is_note(each)]

    @property
    def choices(self) -> list[Decimal]:
        """The scores that get a button."""
        points = self.outcome.check.points
        if points % 1 == 0 and 2 <= points < _MOST_CHOICES:
            return list(map(Decimal, range(int(points) + 1)))
        shares = (points * quarters / 4 for quarters in range(5))
        return sorted({share for share in shares if share == round(share, 2)})


@dataclass(frozen=True, kw_only=True)
class Note:
    """A finding, a failure or a comment, beside the line or file that it is about."""

    kind: str
    """`finding`, `flaw`, `remark`, `hint`, `failure`, `suspect`, `comment` or `reuse`."""
    key: str
    label: str
    text: str
    points: Decimal = Decimal(0)
    file: str | None = None
    line: int | None = None
    change: Change | None = None
    """The comment itself, or what overruled the finding."""
    caveat: str = ""
    """Why overruling this finding gives nothing back, or what became of this comment's line."""
    reworded: Change | None = None
    """The change in the bank that this comment has followed since it was given."""


@dataclass(frozen=True)
class Shared:
    """A comment in the bank."""

    key: str
    comment: Reusable
    submissions: int
    given_here: bool


class Marking:
    def __init__(self, results: Results, record: Record) -> None:
        self.record = record
        self.outcomes = results.store.outcomes(record.id)
        self.documents = documents(results.store, record.id, self.outcomes.subject)
        self.places = Places(self.outcomes.subject.sources)
        self._journal = results.journal

    # What follows is read on first use, so after any change that the request makes.

    @cached_property
    def history(self) -> list[Change]:
        return self._journal.history(self.record.id)

    @cached_property
    def standing(self) -> dict[str, Standing]:
        return self._journal.standing(self.record.id)

    @cached_property
    def current(self) -> dict[str, Change]:
        """Without the marks that lapsed."""
        return {key: each.change for key, each in self.standing.items() if not each.lapsed}

    @cached_property
    def bank_history(self) -> list[Change]:
        return self._journal.history(BANK)

    @cached_property
    def bank(self) -> dict[str, Change]:
        return {change.key: change for change in self.bank_history}

    @property
    def deleted_from_bank(self) -> list[tuple[Change, Reusable]]:
        """Each deletion, with the comment as it last was."""
        last = {c.key: c.value for c in self.bank_history if isinstance(c.value, Reusable)}
        return [(c, last[key]) for key, c in self.bank.items() if key in last and not c.value]

    @cached_property
    def _marks(self) -> Marks:
        return self._journal.marks(self.record, self.bank)

    @property
    def stale(self) -> bool:
        return self._marks.stale

    @cached_property
    def report(self) -> Report:
        return score(self.outcomes, self._marks)

    @cached_property
    def items(self) -> dict[str, Item]:
        items = {}
        for outcome in self.outcomes.checks:
            key = score_key(outcome.check.name)
            change = self.current.get(key)
            mark = change.value if change and isinstance(change.value, Mark) else None
            items[outcome.check.name] = Item(outcome, key, mark, change)
        return items

    @property
    def rubric(self) -> list[Item]:
        """With any check that the grader left to a person."""
        return [i for i in self.items.values() if i.outcome.status is Status.NEEDS_REVIEW]

    @property
    def overruled(self) -> list[Item]:
        automatic = (i for i in self.items.values() if i.outcome.status is not Status.NEEDS_REVIEW)
        return [item for item in automatic if item.mark]

    @property
    def causes(self) -> list[Cause]:
        """Those that the grader found."""
        return [
            cause
            for cause in self.report.causes
            if self.is_repair(cause) or self.items[cause.checks[0]].outcome.status.lost
        ]

    def is_repair(self, cause: Cause) -> bool:
        return self.outcomes.repair is not None and cause.fault == self.outcomes.repair.fault

    @property
    def penalty(self) -> Penalty | None:
        change = self.current.get(PENALTY)
        return change.value if change and isinstance(change.value, Penalty) else None

    @property
    def orphans(self) -> list[Change]:
        """Marks whose check, outcome or finding is gone since a regrade. They count for nothing."""
        keys = {item.key for item in self.items.values()} | {
            dismissal_key(outcome.check.name, finding)
            for outcome in self.outcomes.checks
            for finding in outcome.findings
        }
        if self.outcomes.repair:
            keys.add(REPAIR)
        marks = (s for s in self.standing.values() if isinstance(s.change.value, Mark | Dismissal))
        return [each.change for each in marks if each.lapsed or each.change.key not in keys]

    @property
    def versions(self) -> dict[str, int]:
        return {change.key: change.version for change in (*self.bank.values(), *self.history)}

    @cached_property
    def shared(self) -> list[Shared]:
        """The most used first."""
        given = self._journal.reuses()
        found = (
            Shared(key, change.value, len(given[key]), self.record.id in given[key])
            for key, change in self.bank.items()
            if isinstance(change.value, Reusable)
        )
        return sorted(found, key=lambda each: -each.submissions)

    @property
    def notes(self) -> list[Note]:
        found = [*self._repair(), *self._findings(), *self._failures(), *self._suspects()]
        return [*found, *self._comments()]

    def full_marks(self, cause: Cause) -> list[dict[str, str]]:
        """The edits that give back all that a cause costs."""
        items = [self.items[name] for name in cause.checks]
        if self.is_repair(cause):
            items = [i for i in items if i.outcome.fault and i.outcome.fault.id == cause.id]
        edits = [{"key": i.key, "number": format_points(i.outcome.check.points)} for i in items]
        return [*edits, {"key": REPAIR}] if self.is_repair(cause) else edits

    def document_number(self, path: str | None) -> int | None:
        return next((at for at, file in enumerate(self.documents) if file.path == path), None)

    def _repair(self) -> Iterator[Note]:
        if repair := self.outcomes.repair:
            where, change = repair.fault.location, self.current.get(REPAIR)
            yield Note(
                kind="finding",
                key=REPAIR,
                label=f"A penalty of {format_points(repair.penalty)}% for the repair",
                text=repair.fault.detail,
                file=where.file if where else None,
                line=where.line if where else None,
                change=change if change and change.value else None,
            )

    def _findings(self) -> Iterator[Note]:
        for outcome in self.outcomes.checks:
            for finding in filter(_is_note, outcome.findings[:_FINDINGS_A_CHECK]):
                key = dismissal_key(outcome.check.name, finding)
                change = self.current.get(key)
                yield Note(
                    kind=_kind(finding, outcome),
                    key=key,
                    label=outcome.check.name,
                    text=finding.message,
                    points=-finding.points,
                    file=finding.location.file if finding.location else None,
                    line=finding.location.line if finding.location else None,
                    caveat=self._why_no_points(outcome, finding),
                    change=change if change and change.value else None,
                )

    def _why_no_points(self, outcome: Outcome, finding: Finding) -> str:
        name, item = outcome.check.name, self.items[outcome.check.name]
        if not finding.points:
            return ""
        if item.mark and item.change:
            given = f"{item.change.author} set {name} to {format_points(item.mark.score)}"
            return f"{given}, so overruling this changes no score."
        if self._costs[name] - finding.points * self._counts(name, finding) >= outcome.check.points:
            return f"The other findings still cost all the points of {name}."
        return ""

    def _counts(self, check: str, finding: Finding) -> bool:
        change = self.current.get(dismissal_key(check, finding))
        return not (change and change.value)

    @cached_property
    def _costs(self) -> dict[str, Decimal]:
        """Of each check's findings that are not overruled, without its cap."""
        return {
            name: sum((f.points for f in i.outcome.findings if self._counts(name, f)), Decimal(0))
            for name, i in self.items.items()
        }

    def _failures(self) -> Iterator[Note]:
        for cause in filterfalse(self.is_repair, self.causes):
            where = cause.fault.location
            findings = (f for name in cause.checks for f in self.items[name].outcome.findings)
            if where and where.line and all(finding.location != where for finding in findings):
                yield Note(
                    kind="failure",
                    key=f"cause:{cause.id}",
                    label=cause.fault.summary,
                    text=wording.detail(cause.fault),
                    points=-cause.points,
                    file=where.file,
                    line=where.line,
                )

    def _suspects(self) -> Iterator[Note]:
        for cause in self.causes:
            for rank, suspect in enumerate(wording.suspects(cause)):
                lines = wording.suspect_lines(self.report, suspect)
                yield Note(
                    kind="suspect",
                    key=f"suspect:{cause.id}:{rank}",
                    label=f"The grader's guess, about {lines}",
                    text=f"{wording.LOOK}: {wording.heading(cause)}",
                    file=suspect.file,
                    line=suspect.end_line,
                )

    def _comments(self) -> Iterator[Note]:
        for key, change in self.current.items():
            given = change.value
            source = self.bank[given.source] if isinstance(given, Reuse) else change
            said = source.value if isinstance(given, Reuse) else given
            if isinstance(given, Comment | Reuse) and isinstance(said, Comment | Reusable):
                yield Note(
                    kind="reuse" if isinstance(given, Reuse) else "comment",
                    key=key,
                    label=change.author,
                    text=said.text,
                    points=said.points,
                    file=given.file,
                    line=given.line,
                    change=change,
                    caveat=_LINE_FATES.get(self.standing[key].line, ""),
                    reworded=source if source.made > change.version else None,
                )


def _is_note(finding: Finding) -> bool:
    return bool(
        finding.points or finding.staff_only or (finding.location and finding.location.line)
    )


def _kind(finding: Finding, outcome: Outcome) -> str:
    """A finding costs its own points, a flaw fails its whole check, and the others cost nothing."""
    if finding.staff_only:
        return "hint"
    if outcome.status is not Status.FAILED:
        return "remark"
    return "finding" if any(each.points for each in outcome.findings) else "flaw"
