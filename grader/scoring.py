"""Outcomes and a TA's marks to points."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import ROUND_DOWN, Decimal

from grader.model.marks import NO_MARKS, REPAIR_PENALTY, Mark, Marks, Penalty
from grader.model.outcomes import Fault, Level, Outcome, Outcomes, Repair, Status, fault_id
from grader.model.report import Adjustment, Cause, LevelScore, Report, format_points
from grader.scenarios.causes import find_causes

_CENT = Decimal("0.01")
_STALE = "The files changed after a TA marked them, so the marks are due another look."


def score(outcomes: Outcomes, marks: Marks = NO_MARKS) -> Report:
    """Pure, so a new mark reruns nothing.

    A mark on a pending check becomes its score. On any other, the automatic score stands
    and the difference is an adjustment, so the student sees both.
    """
    by_check = {mark.check: mark for mark in marks.scores}
    checks: list[Outcome] = []
    as_marked: list[Outcome] = []
    adjustments: list[Adjustment] = []
    for outcome in outcomes.checks:
        mark = by_check.get(outcome.check.name)
        outcome, overrules = _dismiss_findings(outcome, marks)
        if mark and outcome.status.pending:
            outcome = _settle(outcome, mark)
        elif mark and (change := _allowed(outcome, mark) - outcome.score - _points(overrules)):
            reason = f"{mark.check} was overruled: {mark.reason}".removesuffix(": ")
            overrules.append(Adjustment(points=change, reason=reason, by=mark.by))
        checks.append(outcome)
        adjustments += overrules
        as_marked.append(
            replace(outcome, score=outcome.score + _points(overrules)) if overrules else outcome
        )

    levels = tuple(_level_score(level, checks) for level in outcomes.levels)
    max_score = _total(level.max_score for level in levels)
    pending = _total(level.pending for level in levels)
    earned = _total(level.score for level in levels)
    adjustments += _on_the_total(earned + _points(adjustments), max_score - pending, marks)
    penalty = _repair_penalty(outcomes.repair, earned + _points(adjustments), marks)
    adjustments += penalty
    adjustments += _penalties(earned + _points(adjustments), marks.penalties)
    lost = [one for one in as_marked if _still_costs(one)]
    return Report(
        subject=outcomes.subject,
        score=earned + _points(adjustments),
        max_score=max_score,
        pending=pending,
        levels=levels,
        checks=tuple(checks),
        causes=_causes(outcomes, lost, -_points(penalty)),
        adjustments=tuple(adjustments),
        comments=marks.comments,
        notices=outcomes.notices + ((_STALE,) if marks.stale else ()),
    )


def _total(values: Iterable[Decimal]) -> Decimal:
    return sum(values, Decimal(0))


def _points(adjustments: Iterable[Adjustment]) -> Decimal:
    return _total(adjustment.points for adjustment in adjustments)


def _allowed(outcome: Outcome, mark: Mark) -> Decimal:
    """The check may be worth less now than when it was marked."""
    return max(Decimal(0), min(mark.score, outcome.check.points))


def _still_costs(outcome: Outcome) -> bool:
    points = outcome.check.points
    return outcome.status.lost and (outcome.score < points or not points)


def _dismiss_findings(outcome: Outcome, marks: Marks) -> tuple[Outcome, list[Adjustment]]:
    adjustments: list[Adjustment] = []
    for dismissal in marks.dismissals:
        if dismissal.check != outcome.check.name:
            continue
        kept = tuple(one for one in outcome.findings if one.id != dismissal.finding)
        dismissed = [one for one in outcome.findings if one.id == dismissal.finding]
        outcome = replace(outcome, findings=kept)
        if outcome.status is Status.FAILED and any(one.points for one in dismissed):
            # While the rest still reach the cap, one finding fewer gives nothing back.
            due = outcome.check.points - _total(one.points for one in kept)
            change = max(Decimal(0), due - outcome.score - _points(adjustments))
            reason = f"A finding of {dismissal.check} was overruled: {dismissal.reason}"
            adjustments.append(Adjustment(points=change, reason=reason, by=dismissal.by))
    return outcome, adjustments


def _settle(outcome: Outcome, mark: Mark) -> Outcome:
    check, given = outcome.check, _allowed(outcome, mark)
    message = mark.reason or f"A TA gave {format_points(given)} of {format_points(check.points)}."
    if given == check.points:
        return replace(outcome, status=Status.PASSED, score=given, message=message)
    summary = f"A TA took off points for {check.name}"
    fault = Fault(id=fault_id("marked", check.name), summary=summary, detail=message)
    return replace(outcome, status=Status.FAILED, score=given, message=message, fault=fault)


def _level_score(level: Level, checks: list[Outcome]) -> LevelScore:
    own = [outcome for outcome in checks if outcome.check.level == level.name]
    return LevelScore(
        name=level.name,
        title=level.title,
        score=_total(outcome.score for outcome in own),
        max_score=_total(outcome.check.points for outcome in own),
        pending=_total(outcome.check.points for outcome in own if outcome.status.pending),
    )


def _on_the_total(earned: Decimal, ceiling: Decimal, marks: Marks) -> Iterator[Adjustment]:
    """Comments with points, then the bounds of a score."""
    for comment in marks.comments:
        if comment.points:
            earned += comment.points
            yield Adjustment(points=comment.points, reason=comment.text, by=comment.by)
    bounded = max(Decimal(0), min(earned, ceiling))
    if bounded != earned:
        bound = "below zero" if earned < 0 else "above the points that are graded"
        yield Adjustment(points=bounded - earned, reason=f"A score cannot go {bound}.")


def _penalties(left: Decimal, penalties: Iterable[Penalty]) -> Iterator[Adjustment]:
    """Each is taken from what the earlier ones leave."""
    for penalty in penalties:
        # Rounded in the student's favour.
        percent = min(penalty.percent, Decimal(100))
        lost = (left * percent / 100).quantize(_CENT, ROUND_DOWN)
        rate = f"{format_points(percent)}% of {format_points(left)}"
        left -= lost
        yield Adjustment(points=0 - lost, reason=penalty.reason, by=penalty.by, rate=rate)


def _repair_penalty(repair: Repair | None, earned: Decimal, marks: Marks) -> list[Adjustment]:
    """The penalty, and its return where a TA overruled it, so that the student sees both."""
    if repair is None or not repair.penalty:
        return []
    reason = (
        f"{format_points(repair.penalty)}% off, because a repaired copy of the code was graded."
    )
    (taken,) = _penalties(earned, [Penalty(percent=repair.penalty, reason=reason)])
    for dismissal in marks.dismissals:
        if dismissal.finding == REPAIR_PENALTY:
            reason = f"The penalty for the repair was overruled: {dismissal.reason}"
            return [taken, Adjustment(points=0 - taken.points, reason=reason, by=dismissal.by)]
    return [taken]


def _causes(outcomes: Outcomes, lost: list[Outcome], penalty: Decimal) -> tuple[Cause, ...]:
    """What was repaired comes first, and costs its penalty as well as its checks."""
    if outcomes.repair is None:
        return find_causes(lost)
    fault = outcomes.repair.fault
    own = [one for one in lost if one.fault and one.fault.id == fault.id]
    # A cause always names a check, even where the penalty is its only cost.
    named = own or [min(outcomes.checks, key=lambda one: (one.check.hidden, one.status.pending))]
    first = Cause(
        id=fault.id,
        level=named[0].check.level,
        fault=fault,
        hint="",
        checks=tuple(one.check.name for one in named),
        points=penalty + _total(one.check.points - one.score for one in own),
        hidden=False,
        suspects=fault.suspects,
    )
    return (first, *find_causes([one for one in lost if one not in own]))
