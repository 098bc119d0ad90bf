"""A sheet's feedback cell: which column it is in, and what a student reads there."""

import re
from html import escape

from grader.classroom.sheet import Row, Sheet, folded
from grader.model.report import Cause, Report
from grader.render import wording
from grader.render.text import shown, visible

_MOST_CAUSES = 3
_MOST_DETAIL_LINES = 4
_LONGEST_LINE = 300
_TIME = re.compile(r"-|(?=.{8,70}$)[^<>]*\d[:.h]\d\d[^<>]*")
"""A time in any language, or the dash that Moodle writes where there is none."""
_FEEDBACK_WORD = re.compile(r"feedback|[ck]omm?ent")
_BLACKBOARD_COLUMNS = 4


def moodle_column(table: Sheet, rows: list[Row], grade: int) -> int | None:
    """In any language it is the last, behind the time at which the grade was changed."""
    if (english := table.header.find("feedback comments")) is not None:
        return english
    if table.header.find("identifier") is not None:
        return None
    # The grade's maximum, such as 100.00, would pass for a time.
    later = [c for c in range(grade + 2, len(table.header.cells)) if table.header[c]]
    times = [c for c in later if all(_TIME.fullmatch(row[c]) for row in rows)]
    others = [column for column in later if column > max(times, default=0)]
    if named := [c for c in others if _FEEDBACK_WORD.search(folded(table.header[c]))]:
        return named[0]
    return others[0] if times and len(others) == 1 else None


def blackboard_column(table: Sheet, grade: int) -> int | None:
    """Behind the grade stand notes for staff, their format, the feedback and its format."""
    if (english := table.header.find("feedback to learner")) is not None:
        return english
    later = [heading for heading in list(table.header)[grade + 1 :] if heading]
    is_english = table.header.find("username") is not None
    if is_english or len(later) != _BLACKBOARD_COLUMNS or any("|" in each for each in later):
        return None
    return grade + 3


def text(report: Report | None, comments: tuple[str, ...]) -> str:
    """HTML, as the platforms read it. `report` is the student's copy."""
    lines = "\n".join(comments).split("\n") if comments else []
    said = "".join(f"<p>{escape(visible(line))}</p>" for line in lines)
    if not report or not report.causes:
        return said
    items = "".join(f"<li>{_cause(report, each)}</li>" for each in report.causes[:_MOST_CAUSES])
    more = len(report.causes) - _MOST_CAUSES
    rest = f"<p>Your report has {more} more.</p>" if more > 0 else ""
    return f"<p>What to fix first:</p><ol>{items}</ol>{rest}{said}"


def _cause(report: Report, cause: Cause) -> str:
    fault = cause.fault
    lines = (
        f"{wording.heading(cause)} ({wording.cost(cause)})",
        *wording.detail(fault).split("\n")[:_MOST_DETAIL_LINES],
        f"In {wording.place(report, fault.location)}" if fault.location else "",
        wording.where_to_look(report, cause),
        cause.rule and f"Rule: {cause.rule}",
        cause.hint and f"Hint: {cause.hint}",
    )
    return "<br>".join(escape(shown(line, _LONGEST_LINE), quote=False) for line in lines if line)
