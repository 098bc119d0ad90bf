"""Outcomes and marks to all that people read of one submission. Workers do this too."""

import hashlib
from dataclasses import dataclass, replace
from decimal import Decimal

from grader.classroom import codec
from grader.classroom.records import Concern, Member, StoredCause, Summary
from grader.intake.code import essence
from grader.kinds import kind_of
from grader.model.marks import Comment, Marks
from grader.model.outcomes import Location, Outcomes, Status
from grader.model.report import Adjustment, Cause, LevelScore, Report, format_points
from grader.redaction import redact
from grader.render import difference, text, wording
from grader.scoring import score

REPORTS = ("report.html", "report.json")
_LOW_SHARE = Decimal("0.25")
_LONGEST_TEXT = 600
_LONGEST_TRANSCRIPT = 14


@dataclass(frozen=True, kw_only=True)
class StudentReports:
    key: str
    summary: Summary
    symptoms: tuple[StoredCause, ...]
    pages: dict[tuple[str, str], bytes]
    """By a student's folder and the file's name."""


def edition_key(members: tuple[Member, ...], marks: Marks) -> str:
    """Differs whenever the same outcomes would give another edition."""
    return hashlib.sha256(codec.dumps((members, marks)).encode()).hexdigest()


def compose(outcomes: Outcomes, members: tuple[Member, ...], marks: Marks) -> StudentReports:
    from grader.render import html, json

    report = score(outcomes, marks)
    redacted = redact(report)
    by_hand = {each.check.name for each in outcomes.checks if each.status.pending}
    pages = {}
    for member in members:
        own = addressed(redacted, member)
        for name, page in zip(REPORTS, (html.render(own), json.render(own)), strict=True):
            pages[member.folder, name] = page.encode()
    return StudentReports(
        key=edition_key(members, marks),
        summary=_summary(report, marks),
        symptoms=tuple(_symptom(report, c) for c in report.causes if c.checks[0] not in by_hand),
        pages=pages,
    )


def addressed(report: Report, member: Member) -> Report:
    """A group's report bears the id of the member who reads it."""
    return replace(report, subject=replace(report.subject, submission_id=member.id))


def _summary(report: Report, marks: Marks) -> Summary:
    not_run = (each.check.points for each in report.checks if each.status is Status.NOT_RUN)
    concern = _concern(report)
    return Summary(
        score=report.score,
        max_score=report.max_score,
        pending=report.pending,
        not_run=sum(not_run, Decimal(0)),
        adjustments=report.score - wording.before_adjustments(report),
        levels=report.levels,
        language=report.subject.language or "",
        unmarked=sum(each.status is Status.NEEDS_REVIEW for each in report.checks),
        stale=marks.stale,
        errors=tuple(map(_short, wording.grader_errors(report))),
        concerns=(concern,) if concern else (),
        comments=tuple(_comment(report, comment) for comment in report.comments),
        reasons=tuple(map(_reason, report.adjustments)),
        code=tuple(code_digest(one.text) for one in report.subject.sources if one.text.strip()),
    )


def code_digest(code: str) -> str:
    """Blind to line ends, blank lines and spaces at the end of a line."""
    return hashlib.sha256(essence(code).encode(errors="replace")).hexdigest()[:32]


def _reason(adjustment: Adjustment) -> str:
    rate = f" ({adjustment.rate})" if adjustment.rate else ""
    return _short(f"{wording.signed(adjustment.points)}{rate}: {adjustment.reason}")


def _concern(report: Report) -> Concern | None:
    """The most pressing one, since it usually explains the others."""
    if errors := wording.grader_errors(report):
        return Concern("The grader failed", _short(errors[0]))
    for outcome in report.checks:
        if outcome.status is Status.NEEDS_REVIEW and not kind_of(outcome.check).manual:
            return Concern("Needs a decision", _short(outcome.message))
    first = report.causes[0].fault if report.causes else None
    if first and report.subject.refused:
        return Concern("Could not be graded", _short(wording.detail(first)))
    if first and wording.before_adjustments(report) < _LOW_SHARE * wording.checkable(report):
        return Concern("Under a quarter of the points", _short(first.summary))
    return _stopped(report)


def _stopped(report: Report) -> Concern | None:
    """Levels of style are left out, since half a program may be tidy."""
    tested = {one.check.level for one in report.checks if kind_of(one.check).behaviour}
    levels = [one for one in report.levels if one.name in tested and wording.checkable(one)]
    undone: list[LevelScore] = []
    while levels and levels[-1].score < _LOW_SHARE * wording.checkable(levels[-1]):
        undone.insert(0, levels.pop())
    # Failing that, a level that only asks for the right signatures is as far as the work got.
    reached = levels or (report.levels[: report.levels.index(undone[0])] if undone else ())
    if not (reached and undone):
        return None
    earned = format_points(sum((level.score for level in undone), Decimal(0)))
    possible = wording.counted(sum(map(wording.checkable, undone), Decimal(0)), "point")
    names = ", ".join(level.name for level in undone)
    return Concern("Stopped early", f"After {reached[-1].name}: {earned} of {possible} in {names}")


def _symptom(report: Report, cause: Cause) -> StoredCause:
    lines = text.abridge(wording.transcript(report, cause.fault), _LONGEST_TRANSCRIPT)
    compared = wording.compared(cause.fault, most=_LONGEST_TRANSCRIPT)
    return StoredCause(
        id=cause.id,
        level=cause.level,
        summary=_short(cause.fault.summary),
        detail="\n".join([_short(wording.detail(cause.fault)), *difference.plain(compared)]),
        transcript=tuple(map(_short, lines)),
        hidden=cause.hidden,
        points=cause.points,
        explored=all(
            kind_of(one.check).explored for one in report.checks if one.check.name in cause.checks
        ),
    )


def _comment(report: Report, comment: Comment) -> str:
    at = Location(comment.file, comment.line) if comment.file and comment.line else None
    place = f"{wording.place(report, at)}: " if at else ""
    points = f" ({wording.signed(comment.points)})" if comment.points else ""
    return f"{place}{comment.text}{points}"


def _short(words: str) -> str:
    return text.shown(words, _LONGEST_TEXT)
