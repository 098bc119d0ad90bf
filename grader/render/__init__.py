"""A `Report` as a terminal screen, a page, JSON and other formats, one module for each."""

from pathlib import Path

from grader.model.report import Report


def write_reports(report: Report, folder: Path) -> Path:
    """Write `report.html`, `report.json` and `junit.xml`. Returns the path of the page."""
    from grader.render import html, json, junit

    files = {
        "report.html": html.render(report),
        "report.json": json.render(report),
        "junit.xml": junit.render(report),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode("utf-8"))
    return folder / "report.html"
