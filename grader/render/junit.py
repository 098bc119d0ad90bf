"""`junit.xml`: a test suite for each level, and a test case for each check."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.model.outcomes import Outcome, Status
from grader.model.report import Report, format_points
from grader.render import wording
from grader.render.text import shown, visible

TAGS = {
    Status.FAILED: "failure",
    Status.BLOCKED: "failure",
    Status.ERROR: "error",
    Status.NEEDS_REVIEW: "skipped",
    Status.NOT_RUN: "skipped",
}
"""A blocked check loses its points, so it must not look like one that was merely skipped."""


def render(report: Report) -> str:
    assignment = visible(report.subject.assignment)
    root = Element("testsuites", _counts(report.checks), name=assignment)
    for level in report.levels:
        outcomes = tuple(each for each in report.checks if each.check.level == level.name)
        name = f"{assignment}.{visible(level.name)}"
        suite = SubElement(root, "testsuite", _counts(outcomes), name=name)
        properties = SubElement(suite, "properties")
        for key in ("score", "max_score", "pending"):
            SubElement(properties, "property", name=key, value=format_points(getattr(level, key)))
        for outcome in outcomes:
            case = SubElement(suite, "testcase", classname=name, name=visible(outcome.check.name))
            if tag := TAGS.get(outcome.status):
                message = shown(wording.message(outcome) or outcome.check.about, 300)
                result = SubElement(case, tag, type=outcome.status.value, message=message)
                result.text = wording.explain(report, outcome)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _counts(outcomes: tuple[Outcome, ...]) -> dict[str, str]:
    tags = Counter(TAGS.get(outcome.status) for outcome in outcomes)
    return {
        "tests": str(len(outcomes)),
        "failures": str(tags["failure"]),
        "errors": str(tags["error"]),
        "skipped": str(tags["skipped"]),
    }
