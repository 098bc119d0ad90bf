"""A `Report` as a terminal screen, a page, JSON and other formats, one module for each."""

from pathlib import Path

from grader.model.errors import GraderError
from grader.model.report import Report
from grader.overwriting import real, require_replaceable

PAGE_START = (
    rb"\s*<!DOCTYPE html>.{,300}"
    rb"content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:"
)
STARTS = {
    "report.html": PAGE_START + rb'">\s*<title>',
    "report.json": rb'\{\s*"format": \d+,\s*"assignment": .*?"suite_sha256": ',
    "junit.xml": rb'<\?xml [^>]*>\s*<testsuites .*?<properties>\s*<property name="score" ',
}
"""How each file starts, in every release so far. Any other file of that name is the user's."""


def write_reports(report: Report, folder: Path) -> Path:
    """Write `report.html`, `report.json` and `junit.xml`. Returns the path of the page."""
    from grader.render import html, json, junit

    home = real(folder)
    if home.parent.name == "students" and (home.parent.parent / "results.sqlite").exists():
        raise GraderError(
            f"{folder} holds a student's reports from `grader grade`. Choose another --out."
        )
    require_replaceable(folder, STARTS)
    files = {
        "report.html": html.render(report),
        "report.json": json.render(report),
        "junit.xml": junit.render(report),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode("utf-8"))
    return folder / "report.html"
