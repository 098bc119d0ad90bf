"""`gradebook.csv`: a row for each student, in order of id."""

import csv
import io
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from grader.classroom.records import Course, Member, Record, Summary
from grader.classroom.sheet import as_text
from grader.model.report import format_points
from grader.render.text import visible


def students(records: Iterable[Record]) -> list[tuple[Member, Record]]:
    """Each member of a group has a row."""
    rows = [(member, record) for record in records for member in record.enrolment.members]
    return sorted(rows, key=lambda row: row[0].id)


def named_students(course: Course, records: Iterable[Record]) -> list[tuple[Member, Record]]:
    """The same, under the roster's names where there are any."""
    names = {each.student: each.name for each in course.real_names}
    return [
        (replace(member, name=names[member.id]) if member.id in names else member, record)
        for member, record in students(records)
    ]


def render(course: Course, records: Iterable[Record]) -> str:
    levels = [level.name for level in course.levels]
    rows: list[list[str | Decimal]] = [
        ["student", "name", "score", "max_score", "pending", *levels, "adjustments", "comments"]
    ]
    for member, record in named_students(course, records):
        if record.summary:
            rows.append([member.id, member.name, *_scores(record.summary, levels)])
        else:
            blanks = [""] * (len(levels) + 2)
            rows.append([member.id, member.name, "", course.max_score, course.max_score, *blanks])
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _scores(summary: Summary, levels: list[str]) -> list[str | Decimal]:
    by_level = {level.name: level.score for level in summary.levels}
    return [
        summary.score,
        summary.max_score,
        summary.pending,
        *(by_level.get(name, "") for name in levels),
        summary.adjustments,
        "\n".join(summary.comments),
    ]


def _cell(value: str | Decimal) -> str:
    return format_points(value) if isinstance(value, Decimal) else as_text(visible(value))
