"""Gradescope's `results.json`."""

import json
from typing import Any

from grader.kinds import kind_of
from grader.model.outcomes import Outcome, Status
from grader.model.report import LevelScore, Report
from grader.render import wording
from grader.render.json import number
from grader.render.text import shown

MAX_CAUSES = 5
MAX_NOTICES = 10

# Unless it is told otherwise, Gradescope reads the top-level output as HTML.
_SETTINGS = {"output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}
_NOT_A_GRADE = "This is the grader's fault, and the score is not your grade. Tell course staff."


def render(report: Report, public: Report, seconds: float) -> str:
    """`public` is the same report with its hidden checks not run, for all that shows at once.

    Rubric items are left to Gradescope's manual grading.
    """
    tests = [
        _test(report, outcome, position)
        for position, outcome in enumerate(report.checks, 1)
        if not kind_of(outcome.check).manual
    ]
    results = {
        "score": number(report.score),
        "execution_time": round(seconds),
        "output": _overview(public, wording.grader_errors(report)),
        **_SETTINGS,
        "tests": tests,
    }
    return json.dumps(results, indent=1)


def failure() -> str:
    """The results of a run in which the grader itself broke down."""
    output = f"The grader failed before it finished. {_NOT_A_GRADE}"
    return json.dumps({"score": 0, "output": output, **_SETTINGS, "tests": []}, indent=1)


def _overview(report: Report, errors: list[str]) -> str:
    parts = []
    if errors:
        parts.append(f"The grader failed on some checks. {_NOT_A_GRADE}\n{shown(errors[0], 1000)}")
    if why := wording.why_not_graded(report):
        parts.append(f"Not graded: {shown(why, 1000)}")
    if report.causes:
        parts.append("What to fix first")
    for position, cause in enumerate(report.causes[:MAX_CAUSES], 1):
        heading = f"{position}. {shown(wording.heading(cause), 300)} ({wording.cost(cause)})"
        parts.append(f"{heading}\n{wording.describe(report, cause)}")
    if more := len(report.causes[MAX_CAUSES:]):
        parts.append(f"... and {more} more, among the checks below.")
    score = [f"{wording.headline(report)}.", wording.all_clear(report)]
    score += wording.adjustments(report)
    parts += [
        "\n".join(filter(None, [*score, wording.still_to_come(report)])),
        "\n".join(map(_level, report.levels)),
        "\n".join(f"Note: {shown(notice, 500)}" for notice in report.notices[:MAX_NOTICES]),
    ]
    return "\n\n".join(filter(None, parts))


def _level(level: LevelScore) -> str:
    return f"{' '.join(wording.level_title(level)).strip()}: {wording.level_score(level)}"


def _test(report: Report, outcome: Outcome, position: int) -> dict[str, Any]:
    check = outcome.check
    test: dict[str, Any] = {
        "name": f"{check.name}: {check.about}",
        "number": str(position),
        "tags": [check.level],
        "visibility": "after_published" if check.hidden else "visible",
        "output": "" if outcome.status is Status.PASSED else wording.explain(report, outcome),
        "output_format": "text",
    }
    if outcome.status.pending:
        # With no score, it does not read as a zero.
        points = wording.counted(check.points, "point")
        return test | {"output": f"{test['output']}\nLeft to course staff: {points}."}
    return test | {
        "score": number(outcome.score),
        "max_score": number(check.points),
        "status": "failed" if outcome.status.lost else "passed",
    }
