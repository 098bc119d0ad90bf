"""A failure as plain text, for test runners and platforms that show nothing richer."""

from grader.model.outcomes import Fault, Finding, Outcome, Status
from grader.model.report import Report
from grader.render import wording
from grader.render.text import abridge, shown

MAX_CHARACTERS = 1000
MAX_LINES = 20


def explain(report: Report, outcome: Outcome) -> str:
    """What a check is about, and what became of it."""
    check = outcome.check
    lines = [check.about]
    if outcome.status is Status.FAILED and outcome.fault:
        lines += _evidence(report, outcome.fault)
    lines.append(outcome.message)
    findings = [each for each in outcome.findings if each.message != outcome.message]
    lines += map(_finding, findings[:MAX_LINES])
    if len(findings) > MAX_LINES:
        lines.append(f"... and {len(findings) - MAX_LINES} more")
    if check.hint and outcome.status is not Status.PASSED:
        lines.append(f"Hint: {check.hint}")
    return _join(lines)


def describe(report: Report, fault: Fault, hint: str) -> str:
    """How a cause shows itself."""
    return _join([*_evidence(report, fault), fault.detail, hint and f"Hint: {hint}"])


def _evidence(report: Report, fault: Fault) -> list[str]:
    place = f"In {fault.location}:" if fault.location else ""
    code = wording.source_line(report, fault.location)
    return [*abridge(wording.transcript(report, fault), MAX_LINES), place, code and f"    {code}"]


def _finding(finding: Finding) -> str:
    return f"{finding.location}: {finding.message}" if finding.location else finding.message


def _join(lines: list[str]) -> str:
    return "\n".join(shown(line, MAX_CHARACTERS) for line in lines if line)
