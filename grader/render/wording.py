"""What every kind of report says about a score or a failure, so that all say the same."""

from collections import Counter
from decimal import Decimal

from grader.kinds import kind_of
from grader.languages import LANGUAGES
from grader.model.cells import Places
from grader.model.outcomes import Fault, Finding, Location, Outcome, Status, Suspect
from grader.model.report import Cause, LevelScore, Report, format_points
from grader.model.submission import Commit
from grader.render import dialogue
from grader.render.difference import Row, compare, fitted, plain
from grader.render.text import abridge, shown

STATUS_LABELS = {
    Status.PASSED: "passed",
    Status.FAILED: "failed",
    Status.BLOCKED: "blocked",
    Status.NEEDS_REVIEW: "to be marked",
    Status.NOT_RUN: "not run",
    Status.ERROR: "grader error",
}
MAX_CHARACTERS = 1000
MAX_LINES = 20
TEXT_WIDTH = 100
LOOK = "A place to look"
"""A suspect is a guess, and must not read as a verdict."""


def counted(amount: int | Decimal, noun: str) -> str:
    """`1 check`, `2.5 points`."""
    return f"{format_points(Decimal(amount))} {noun}{'' if amount == 1 else 's'}"


def signed(points: Decimal) -> str:
    return f"{'+' if points > 0 else ''}{format_points(points)}"


def share(part: Decimal, whole: Decimal, steps: int = 50) -> int:
    """The percentage of a bar to fill. Less than all leaves a gap, and more than none shows."""
    if part <= 0 or whole <= 0:
        return 0
    if part >= whole:
        return 100
    return max(1, int(part * steps / whole)) * 100 // steps


def bar(scored: Report | LevelScore, steps: int = 50) -> tuple[int, int]:
    """The percentages to fill as earned and as pending. Only lost points leave a gap."""
    earned = share(scored.score, scored.max_score, steps)
    pending = share(scored.score + scored.pending, scored.max_score, steps) - earned
    if scored.pending and not pending and earned > 100 // steps:
        return earned - 100 // steps, 100 // steps
    return earned, pending


def checkable(scored: Report | LevelScore) -> Decimal:
    """The points that have been earned or lost, which leaves out the pending ones."""
    return scored.max_score - scored.pending


def headline(report: Report) -> str:
    if report.pending and not checkable(report):
        return "No points have been decided yet"
    score = f"{format_points(report.score)} of {counted(checkable(report), 'point')}"
    return f"{score} checked so far" if report.pending else score


def still_to_come(report: Report) -> str:
    """Says which points are pending and why. Empty where there are none."""
    reasons: dict[str, Decimal] = {}
    for outcome in report.checks:
        if outcome.status.pending and outcome.check.points:
            why = _why_pending(outcome)
            reasons[why] = reasons.get(why, Decimal(0)) + outcome.check.points
    if not reasons:
        return ""
    parts = ", ".join(f"{format_points(points)} {why}" for why, points in reasons.items())
    amount = f"{format_points(report.pending)} of the {counted(report.max_score, 'point')}"
    return f"Still to be graded: {amount} ({parts if len(reasons) > 1 else next(iter(reasons))})."


def _why_pending(outcome: Outcome) -> str:
    if outcome.status is Status.NEEDS_REVIEW:
        return "for course staff to mark"
    if outcome.status is Status.ERROR:
        return "in checks that the grader could not run"
    return "in hidden checks" if outcome.check.hidden else "in levels that were not run"


def all_clear(report: Report) -> str:
    """Good news, where there is some. It goes beside `still_to_come`, never in its place."""
    if report.exit_status or not any(each.status is Status.PASSED for each in report.checks):
        return ""
    if any(outcome.status.pending for outcome in report.checks):
        return "Nothing to fix in what has been checked so far."
    return "Full marks." if report.score >= report.max_score else "No check failed."


def grader_errors(report: Report) -> list[str]:
    """What went wrong on the grader's side, each said once."""
    errors = (outcome.message for outcome in report.checks if outcome.status is Status.ERROR)
    return list(dict.fromkeys(errors))


def why_not_graded(report: Report) -> str:
    """What keeps all or most of a submission waiting for a person. The student can often fix it."""
    automatic = [each for each in report.checks if _has_own_message(each)]
    waiting = [each for each in automatic if each.status is Status.NEEDS_REVIEW]
    points = [sum(each.check.points for each in some) for some in (waiting, automatic)]
    if not waiting or not (report.subject.refused or 2 * points[0] > points[1]):
        return ""
    return Counter(each.message for each in waiting).most_common(1)[0][0]


def _has_own_message(outcome: Outcome) -> bool:
    return not kind_of(outcome.check).manual and not outcome.check.hidden


def level_score(level: LevelScore) -> str:
    if level.pending and not checkable(level):
        return f"{format_points(level.pending)} pending"
    score = f"{format_points(level.score)} / {format_points(checkable(level))}"
    return f"{score} so far" if level.pending else score


def level_title(level: LevelScore) -> tuple[str, str]:
    """Its name and title, unless the title says the name again: `review`, `Review by a TA`."""
    repeated = level.title.lower().split()[:1] == [level.name.lower()]
    return ("", level.title) if repeated else (level.name, level.title)


def is_complete(level: LevelScore) -> bool:
    return level.score >= level.max_score > 0


def is_clear(scored: Report | LevelScore) -> bool:
    """Something has been checked, and no point is lost."""
    return scored.score >= checkable(scored) > 0


def to_fix(report: Report) -> tuple[Cause, ...]:
    """None before a language is chosen: one starter's faults would mislead whoever uses another."""
    return () if report.subject.undecided else report.causes


def cost(cause: Cause) -> str:
    checks = counted(len(cause.checks), "hidden check" if cause.hidden else "check")
    return f"{checks}, {counted(cause.points, 'point')}"


def adjustments(report: Report) -> list[str]:
    """Why the levels do not add up to the score."""
    return [f"Adjusted by {signed(each.points)}: {each.reason}" for each in report.adjustments]


def before_adjustments(report: Report) -> Decimal:
    return report.score - sum(adjustment.points for adjustment in report.adjustments)


def transcript(report: Report, fault: Fault) -> tuple[str, ...]:
    """Calls stand behind the prompt at which the student could type them, if there is one."""
    if fault.dialogue:
        return dialogue.heading(fault.dialogue, fault.transcript)
    language = LANGUAGES.get(report.subject.language or "")
    prompt = language.prompt if language and fault.reproduce else ""
    return tuple(prompt + line for line in fault.transcript)


def source_line(report: Report, location: Location | None) -> str:
    """The code at that place, if it is a line of a source file."""
    for source in report.subject.sources:
        if location and location.line and source.name == location.file:
            return "".join(source.text.split("\n")[location.line - 1 : location.line]).strip()
    return ""


def graded_commit(commit: Commit) -> str:
    subject = commit.message.strip().partition("\n")[0]
    return f"Graded commit {commit.sha[:10]} of {commit.time}: {subject}"


def heading(cause: Cause) -> str:
    return f"{cause.fault.summary}, {cause.when}" if cause.when else cause.fault.summary


def place(report: Report, location: Location, end_line: int = 0) -> str:
    """`tennis.py, line 5`, `cell 4, lines 1-2`."""
    return Places(report.subject.sources).name(location, end_line)


def suspect_lines(report: Report, suspect: Suspect) -> str:
    """`line 5`, `lines 5-7`."""
    return Places(report.subject.sources).lines(suspect.file, suspect.line, suspect.end_line)


def suspects(cause: Cause) -> tuple[Suspect, ...]:
    """Without one that only repeats the place of a crash."""
    place = cause.fault.location
    return tuple(
        each
        for each in cause.suspects
        if each.end_line > each.line or Location(each.file, each.line) != place
    )


def where_to_look(report: Report, cause: Cause) -> str:
    """`A place to look: tennis.py, line 5, then lines 9-10`. Empty where there is none."""
    places, file = [], None
    for suspect in suspects(cause):
        whole = place(report, Location(suspect.file, suspect.line), suspect.end_line)
        places.append(suspect_lines(report, suspect) if suspect.file == file else whole)
        file = suspect.file
    return f"{LOOK}: {', then '.join(places)}" if places else ""


def suspect_code(report: Report, cause: Cause) -> list[str]:
    """Each suspected line behind its number."""
    places = (
        Location(each.file, line)
        for each in suspects(cause)
        for line in range(each.line, each.end_line + 1)
    )
    number = Places(report.subject.sources).number
    lines = ((at, source_line(report, at)) for at in places)
    return [f"{number(at.file, at.line or 0):>4}| {code}" for at, code in lines if code]


def compared(fault: Fault, width: int = TEXT_WIDTH, most: int = MAX_LINES) -> list[Row]:
    """Empty unless the fault is in text of several lines, or in a dialogue."""
    if fault.dialogue:
        return fitted(dialogue.as_rows(fault.dialogue, most), width)
    if fault.expected_text is None or fault.actual_text is None:
        return []
    return compare(fault.expected_text, fault.actual_text, width, most)


def detail(fault: Fault) -> str:
    """What happened. Text that `compared` shows as lines is not quoted as one string too."""
    if fault.expected and fault.expected in fault.detail and not fault.dialogue and compared(fault):
        return "The text differs from what was expected."
    return fault.detail


def message(outcome: Outcome) -> str:
    fault = outcome.fault
    return detail(fault) if fault and outcome.message == fault.detail else outcome.message


def values_say_it_all(fault: Fault) -> bool:
    """Whether the fault's detail would only repeat its expected and actual values."""
    return not fault.detail or fault.detail == f"expected {fault.expected}, got {fault.actual}"


def explain(report: Report, outcome: Outcome) -> str:
    """What a check is about, and what became of it."""
    check = outcome.check
    lines = [check.about]
    if outcome.status is Status.FAILED and outcome.fault:
        fault = outcome.fault
        lines += [*_evidence(report, fault), message(outcome), *plain(compared(fault))]
    else:
        lines.append(outcome.message)
    findings = [each for each in outcome.findings if each.message != outcome.message]
    lines += (_finding(report, each) for each in findings[:MAX_LINES])
    if len(findings) > MAX_LINES:
        lines.append(f"... and {len(findings) - MAX_LINES} more")
    if check.hint and outcome.status is not Status.PASSED:
        lines.append(f"Hint: {check.hint}")
    return _join(lines)


def describe(report: Report, cause: Cause) -> str:
    """How a cause shows itself, where to look, and what is right."""
    fault = cause.fault
    return _join(
        [
            *_evidence(report, fault),
            detail(fault),
            *plain(compared(fault)),
            where_to_look(report, cause),
            *suspect_code(report, cause),
            cause.rule and f"Rule: {cause.rule}",
            cause.hint and f"Hint: {cause.hint}",
        ]
    )


def _evidence(report: Report, fault: Fault) -> list[str]:
    where = f"In {place(report, fault.location)}:" if fault.location else ""
    code = source_line(report, fault.location)
    return [*abridge(transcript(report, fault), MAX_LINES), where, code and f"    {code}"]


def _finding(report: Report, finding: Finding) -> str:
    at = finding.location
    return f"{place(report, at)}: {finding.message}" if at else finding.message


def _join(lines: list[str]) -> str:
    return "\n".join(shown(line, MAX_CHARACTERS) for line in lines if line)
