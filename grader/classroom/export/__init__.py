"""Fill in the grades in a sheet that a platform exported, and change nothing else."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Decimal
from pathlib import Path

from grader.classroom import gradebook, sheet
from grader.classroom.export import feedback_cell, feedback_zip, matching
from grader.classroom.export.platforms import PLATFORMS, Roster
from grader.classroom.files import write_whole
from grader.classroom.records import Course, Record, Summary
from grader.classroom.sheet import Row, as_text, folded, number
from grader.model.errors import GraderError
from grader.model.report import format_points
from grader.overwriting import real, same
from grader.render.text import visible

_EXCUSED = "ex"
_REPLACED = "An earlier grade was replaced"
_IN_DOUBT = "Left as it is, since the owner is in doubt (see --match and --groups)"
_ONLY_AS_GROUP = (
    "No report of their own in the zip: unless the platform knows the group, send them this one"
)
_GRADE = re.compile(r"\d|^[A-F][+-]?$")
"""Such as 1,000 or 85% or B+, and not `Needs Grading`."""
_CENT = Decimal("0.01")


@dataclass(frozen=True, kw_only=True)
class Options:
    column: str | None = None
    pairs: Mapping[str, str] = field(default_factory=dict)
    """From an id in the sheet to the student of the class whose grade that row gets."""
    groups: Path | None = None
    """A sheet that says who is in which group."""
    scale: bool = False
    part: bool = False
    student_copy: feedback_zip.StudentCopy | None = None
    """Where the reports come from. Without it, only the TAs' comments go back."""
    feedback: Path | None = None


@dataclass(frozen=True)
class ExportedSheet:
    column: str
    filled: int
    warnings: tuple[str, ...]
    lists: Mapping[str, tuple[str, ...]]
    """Students, under what there is to say of them."""
    reports: int = 0
    """How many the feedback zip holds."""


@dataclass
class Export:
    column: str
    filled: int = 0
    warnings: list[str] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def export(
    course: Course, records: list[Record], platform: str, source: Path, out: Path, options: Options
) -> ExportedSheet:
    if options.feedback:
        feedback_zip.require_writable(options.feedback, platform, course, (source, out))
    roster = PLATFORMS[platform](source, course, options.column)
    students = gradebook.students(records)
    if roster.grade in (*roster.ids, *roster.names):
        raise GraderError(f"--column: '{roster.sheet.header[roster.grade]}' says who a student is.")
    found = matching.match(roster, students, course.layout, options.pairs, options.groups)
    matches = found.matches
    if not any(matches) and not any(found.doubts):
        raise GraderError(
            f"No id in {source} belongs to a graded student, such as {students[0][0].id}. "
            "Give the sheet of the same course and platform, name the members of groups with "
            "--groups, or pair ids with --match."
        )
    result = Export(roster.sheet.header[roster.grade])
    decimal_mark = roster.sheet.decimal_mark
    result.lists.update(found.lists)
    for row, match, doubt in zip(roster.rows, matches, found.doubts, strict=True):
        who = roster.describe(row)
        if doubt:
            result.lists[_IN_DOUBT].append(f"{who}: {doubt}")
            continue
        if match is None:
            result.lists["In the sheet, but with no submission"].append(who)
            continue
        if match.by_name:
            result.lists["Matched by name, since the sheet lacks the download's id"].append(who)
        summary = match.record.summary
        if summary is None or summary.errors:
            result.lists["No grade, since grading did not finish: run it again"].append(who)
        elif summary.unmarked or (summary.not_run and not options.part):
            result.lists[_pending_heading(summary, course)].append(_with_cell(who, row, roster))
        elif folded(row[roster.grade]) == _EXCUSED:
            result.lists["Excused in the sheet, and left so"].append(who)
        else:
            grade = format_points(_grade(summary, roster, options, result))
            _fill(row, roster, grade.replace(".", decimal_mark), summary, result)
            _fill_feedback(row, roster, match.record, options, result)
    matched = {match.member for match in matches if match}
    for member, _ in students:
        if member not in matched:
            result.lists["Graded, but not in the sheet"].append(f"{member.name} ({member.id})")
    _disarm_formulas(roster, result)
    if same(out, source) and _REPLACED in result.lists:
        raise GraderError(
            f"--out is the roster, whose earlier grades would be lost: "
            f"{visible(result.lists[_REPLACED][0])}. Choose another --out, such as upload.csv."
        )
    if os.path.lexists(real(out)) and not _is_earlier_export(real(out), roster):
        raise GraderError(
            f"{out} is there already, and is no earlier export of these grades, so it is kept. "
            "Move it away, or choose another --out."
        )
    reports = 0
    if options.feedback and options.student_copy:
        addresses = (
            feedback_zip.by_row(roster, matches)
            if platform == "moodle"
            else feedback_zip.by_download(platform, records)
        )
        archive, reports = feedback_zip.pack(addresses, options.student_copy, result.lists)
        write_whole(options.feedback, archive)
        if platform != "moodle":
            for who in feedback_zip.partners(roster, matches):
                result.lists[_ONLY_AS_GROUP].append(who)
    write_whole(out, roster.sheet.to_bytes())
    lists = {heading: tuple(names) for heading, names in result.lists.items()}
    return ExportedSheet(result.column, result.filled, tuple(result.warnings), lists, reports)


def _is_earlier_export(path: Path, roster: Roster) -> bool:
    """It is empty, or has the roster's id columns and the column of these grades."""
    if not path.is_file() or not path.stat().st_size:
        return path.is_file()
    headings = {roster.sheet.header[column] for column in (*roster.ids, roster.grade)}
    try:
        sheet.read(path, lambda row, _: headings <= set(row), "")
    except GraderError:
        return False
    return True


def _pending_heading(summary: Summary, course: Course) -> str:
    if summary.unmarked:
        return "Left blank, since points are pending in `grader review`"
    if course.last_level:
        return f"Left blank, since the points after {course.last_level} are pending (see --part)"
    return "Left blank, since the points of checks that were not run are pending"


def _with_cell(who: str, row: Row, roster: Roster) -> str:
    return f"{who}, who keeps the sheet's {row[roster.grade]}" if row[roster.grade] else who


def _grade(summary: Summary, roster: Roster, options: Options, result: Export) -> Decimal:
    ours = summary.max_score - summary.not_run
    if options.scale and not roster.maximum:
        raise GraderError(f"{roster.sheet.path} states no maximum for --scale to convert to.")
    if not roster.maximum or not ours or roster.maximum == ours:
        return summary.score
    if options.scale:
        # Rounded down, so that nothing short of full marks becomes full marks.
        return (summary.score * roster.maximum / ours).quantize(_CENT, ROUND_DOWN)
    warning = (
        f"The sheet's column is out of {format_points(roster.maximum)}, but these grades are "
        f"out of {format_points(ours)}. They are written as they are, so before you upload, change "
        "the maximum on the platform, or export again with --scale."
    )
    if warning not in result.warnings:
        result.warnings.append(warning)
    return summary.score


def _fill(row: Row, roster: Roster, grade: str, summary: Summary, result: Export) -> None:
    who, before = roster.describe(row), row[roster.grade]
    if number(before) != number(grade):
        row[roster.grade] = grade
        if _GRADE.search(before):
            result.lists[_REPLACED].append(f"{who}: {before} to {grade}")
    result.filled += 1
    if summary.stale:
        result.lists["Exported, but the files changed after they were marked"].append(who)


def _fill_feedback(
    row: Row, roster: Roster, record: Record, options: Options, result: Export
) -> None:
    who, comments = roster.describe(row), record.summary.comments if record.summary else ()
    if roster.feedback is None:
        if comments and not options.feedback:
            result.lists["The sheet has no feedback column for the TAs' comments"].append(who)
        return
    report = options.student_copy(record) if options.student_copy else None
    if feedback := feedback_cell.text(report, comments):
        if not row[roster.feedback]:
            row[roster.feedback] = feedback
        elif row[roster.feedback] != feedback:
            result.lists["The sheet has feedback already, which was kept"].append(who)


def _disarm_formulas(roster: Roster, result: Export) -> None:
    """Students choose their names, and the sheet will be opened. Ids must stay as they are."""
    for row in roster.rows:
        for column, value in enumerate(list(row)):
            if column not in roster.ids and as_text(value) != value:
                result.lists["An apostrophe keeps this from running as a formula"].append(value)
                row[column] = as_text(value)
