"""Outcomes and a TA's marks to points."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import ROUND_DOWN, Decimal

from grader.model.marks import NO_MARKS, Mark, Marks
from grader.model.outcomes import Fault, Level, Outcome, Outcomes, Status, fault_id
from grader.model.report import Adjustment, LevelScore, Report, format_points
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
    return Report(
        subject=outcomes.subject,
        score=earned + _points(adjustments),
        max_score=max_score,
        pending=pending,
        levels=levels,
        checks=tuple(checks),
        causes=find_causes([one for one in as_marked if _still_costs(one)]),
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
    """Comments with points, then the bounds of a score, then each penalty on what is left."""
    for comment in marks.comments:
        if comment.points:
            earned += comment.points
            yield Adjustment(points=comment.points, reason=comment.text, by=comment.by)
    bounded = max(Decimal(0), min(earned, ceiling))
    if bounded != earned:
        bound = "below zero" if earned < 0 else "above the points that are graded"
        yield Adjustment(points=bounded - earned, reason=f"A score cannot go {bound}.")
    for penalty in marks.penalties:
        # Rounded in the student's favour.
        lost = (bounded * min(penalty.percent, Decimal(100)) / 100).quantize(_CENT, ROUND_DOWN)
        bounded -= lost
        yield Adjustment(points=0 - lost, reason=penalty.reason, by=penalty.by)
