"""`report.json`, as `reports/report.schema.json` describes it."""

import json
from decimal import Decimal
from typing import Any

from grader.model.cells import Places
from grader.model.outcomes import Dialogue, Fault, Finding, Line, Location, Outcome
from grader.model.report import Cause, Report
from grader.render.text import clip

FORMAT = 1
MAX_CHARACTERS = 4000
MAX_FINDINGS = 200


def render(report: Report) -> str:
    """One check or cause a line: as easy to search as indented JSON, and far quicker to write."""
    fields = (f'  "{key}": {_layout(value)}' for key, value in as_data(report).items())
    text = "{\n" + ",\n".join(fields) + "\n}\n"
    # A lone surrogate has no UTF-8, and strict readers refuse it even when it is escaped.
    return text.encode(errors="replace").decode()


_encode = json.JSONEncoder(ensure_ascii=False).encode


def _layout(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n    " + ",\n    ".join(map(_encode, value)) + "\n  ]"
    return _encode(value)


def number(points: Decimal) -> int | float:
    """Hundredths survive as floats: JSON writes the shortest digits that read back the same."""
    whole = int(points)
    return whole if whole == points else float(points)


def as_data(report: Report) -> dict[str, Any]:
    subject = report.subject
    commit = subject.commit
    data: dict[str, Any] = {
        "format": FORMAT,
        "assignment": subject.assignment,
        "suite_sha256": subject.suite_sha256,
        "grader_version": subject.grader_version,
        "submission": {
            "id": subject.submission_id,
            "language": subject.language,
            "sha256": subject.submission_sha256,
            "commit": commit
            and {"sha": commit.sha, "time": commit.time, "message": _text(commit.message)},
        },
        "isolation": subject.isolation,
        "score": number(report.score),
        "max_score": number(report.max_score),
        "pending": number(report.pending),
        "adjustments": [
            {"points": number(each.points), "reason": each.reason, "by": each.by}
            for each in report.adjustments
        ],
        "levels": [
            {
                "name": level.name,
                "title": level.title,
                "score": number(level.score),
                "max_score": number(level.max_score),
                "pending": number(level.pending),
            }
            for level in report.levels
        ],
        "checks": [_check(outcome) for outcome in report.checks],
        "causes": [_cause(cause) for cause in report.causes],
        "comments": [
            {**vars(comment), "points": number(comment.points)} for comment in report.comments
        ],
        "notices": [_text(notice) for notice in report.notices],
    }
    _add_cells([*data["checks"], *data["causes"], *data["comments"]], Places(subject.sources))
    return data


def _add_cells(entries: list[dict[str, Any]], places: Places) -> None:
    """A place in a notebook has these keys as well."""
    for entry in entries:
        for one in (entry, *entry.get("findings", ()), *entry.get("suspects", ())):
            if cell := places.cell(one.get("file"), one.get("line")):
                one["cell"], one["cell_line"] = cell


def _check(outcome: Outcome) -> dict[str, Any]:
    check = outcome.check
    data: dict[str, Any] = {
        "name": check.name,
        "level": check.level,
        "status": outcome.status.value,
        "score": number(outcome.score),
        "max_score": number(check.points),
        "message": _text(outcome.message),
        "about": check.about,
        "hint": check.hint,
        "hidden": check.hidden,
    }
    if outcome.blocked_by:
        data["blocked_by"] = outcome.blocked_by
    elif outcome.fault:
        data |= _evidence(outcome.fault)
    if outcome.findings:
        data["findings"] = [_finding(finding) for finding in outcome.findings[:MAX_FINDINGS]]
    return data


def _cause(cause: Cause) -> dict[str, Any]:
    return {
        "id": cause.id,
        "summary": _text(cause.fault.summary),
        "checks": cause.checks,
        "reproduce": cause.fault.reproduce,
        "level": cause.level,
        "points": number(cause.points),
        "detail": _text(cause.fault.detail),
        "hint": cause.hint,
        "hidden": cause.hidden,
        "rule": cause.rule,
        "when": _text(cause.when),
        "suspects": [
            {"file": each.file, "line": each.line, "end_line": each.end_line}
            for each in cause.suspects
        ],
        **_evidence(cause.fault),
    }


def _evidence(fault: Fault) -> dict[str, Any]:
    return {
        "expected": fault.expected and _text(fault.expected),
        "actual": fault.actual and _text(fault.actual),
        "transcript": [_text(line) for line in fault.transcript],
        "printed": _text(fault.printed),
        **_place(fault.location),
        **({"dialogue": _dialogue(fault.dialogue)} if fault.dialogue else {}),
    }


def _dialogue(dialogue: Dialogue) -> dict[str, Any]:
    rows = [{"expected": _line(row.expected), "actual": _line(row.actual)} for row in dialogue.rows]
    return {"placed": dialogue.placed, "rows": rows}


def _line(line: Line | None) -> dict[str, Any] | None:
    return {**vars(line), "mark": line.mark and list(line.mark)} if line else None


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "message": _text(finding.message),
        "points": number(finding.points),
        **_place(finding.location),
    }


def _place(location: Location | None) -> dict[str, Any]:
    return {"file": location and location.file, "line": location and location.line}


def _text(text: str) -> str:
    return clip(text, MAX_CHARACTERS)
