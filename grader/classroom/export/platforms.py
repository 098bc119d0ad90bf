"""Where each platform's sheet keeps ids, names and grades."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from grader.classroom import sheet
from grader.classroom.export import feedback_cell
from grader.classroom.records import Course
from grader.classroom.sheet import Row, Sheet, as_text, folded, readings
from grader.model.errors import GraderError

_AMOUNT = r"\d(?:[.,'’\s]?\d)*"
_CANVAS_COLUMN = re.compile(r"(?P<title>.*) \(\d+\)", re.S)
_BLACKBOARD_COLUMN = re.compile(
    rf"(?P<title>.*?) ?(?:\[[^\]\d]*(?P<maximum>{_AMOUNT})?[^\]]*\])? ?\|\d+", re.S
)
_BLACKBOARD_TOTALS = ("total", "weighted total", "overall grade")
_D2L_COLUMN = re.compile(
    rf"(?P<title>.*) Points Grade(?: <(?:.*Max ?Points: ?(?P<maximum>{_AMOUNT}))?.*>)?",
    re.I | re.S,
)
_PARTICIPANT = re.compile(r"\D+\d+")


@dataclass(frozen=True, kw_only=True)
class Roster:
    """Numbers stand for columns."""

    platform: str
    sheet: Sheet
    rows: list[Row]
    """Those of students."""
    ids: list[int]
    """The one that the download uses comes first."""
    bare_id: Callable[[int, str], str] = lambda column, cell: cell
    """Takes off what the platform writes around an id."""
    names: list[int]
    grade: int
    maximum: Decimal | None
    feedback: int | None = None
    group: int | None = None

    def ids_of(self, row: Row) -> list[str]:
        return [self.bare_id(column, row[column]) for column in self.ids]

    def name_of(self, row: Row) -> str:
        return " ".join(filter(None, (row[column] for column in self.names)))

    def describe(self, row: Row) -> str:
        own_id = next(filter(None, self.ids_of(row)), f"line {row.line}")
        return f"{self.name_of(row)} ({own_id})" if self.name_of(row) else own_id


def canvas(path: Path, course: Course, wanted: str | None) -> Roster:
    table = sheet.read(
        path,
        lambda row, _: row.find("id") is not None and len(row.cells) > 1,
        "Canvas's 'Student' and 'ID'",
    )
    ids = _columns(table, "id", "sis login id", "sis user id")
    if titles := _titled(table, _CANVAS_COLUMN):
        grade = _grade_column(table, titles, course, wanted)
    else:
        # Canvas makes a new assignment of a title that it does not know.
        title = wanted or course.title
        grade = table.header.find(folded(title)) or table.add_column(as_text(title))
    # Below the header, rows without an id hold the points possible and how grades are posted.
    notes = [row for row in table.rows if not any(row[column] for column in ids)]
    return Roster(
        platform="canvas",
        sheet=table,
        rows=[row for row in table.rows if any(row[column] for column in ids)],
        ids=ids,
        names=_columns(table, "student") or [c for c in range(ids[0]) if c != grade],
        grade=grade,
        maximum=_first_maximum(table, notes, grade, course),
    )


def moodle(path: Path, course: Course, wanted: str | None) -> Roster:
    table = sheet.read(path, _heads_worksheet, "Moodle's 'Identifier' and 'Grade'")
    identifier = table.header.find("identifier") or 0
    rows = [row for row in table.rows if row[identifier]]
    maximum = table.header.find("maximum grade") or _constant_column(table, rows)
    grade = None if wanted else table.header.find("grade")
    if grade is None:
        # In any language, the grade stands before its maximum.
        fits = maximum and all(not r[maximum - 1] or readings(r[maximum - 1]) for r in rows)
        grade = maximum - 1 if maximum and fits and not wanted else None
    if grade is None:
        grade = _grade_column(table, {}, course, wanted)
    if table.header.find("scale") is not None:
        raise GraderError(
            f"{path}: this assignment is graded on a scale of words. Set its grade type to "
            "'Point' in Moodle, and download the worksheet again."
        )
    return Roster(
        platform="moodle",
        sheet=table,
        rows=rows,
        ids=[identifier, *_columns(table, "username", "id number", "email address")],
        bare_id=lambda column, cell: re.sub(r"^\D+", "", cell) if column == identifier else cell,
        names=_columns(table, "full name") or _localised_name(table, identifier, grade),
        grade=grade,
        maximum=_first_maximum(table, rows, maximum, course) if maximum else None,
        feedback=feedback_cell.moodle_column(table, rows, grade),
        group=table.header.find("group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupp"),
    )


def blackboard(path: Path, course: Course, wanted: str | None) -> Roster:
    table = sheet.read(
        path,
        lambda row, _: (
            row.find("username") is not None or any(map(_BLACKBOARD_COLUMN.fullmatch, row))
        ),
        "Blackboard's 'Username'",
    )
    titled = _titled(table, _BLACKBOARD_COLUMN)
    own = {c: title for c, title in titled.items() if folded(title) not in _BLACKBOARD_TOTALS}
    grade = _grade_column(table, own, course, wanted)
    # In any language, the sheet starts with last name, first name and username.
    is_english = table.header.find("username") is not None
    return Roster(
        platform="blackboard",
        sheet=table,
        rows=table.rows,
        ids=_columns(table, "username", "student id") if is_english else [2],
        names=_columns(table, "first name", "last name") if is_english else [1, 0],
        grade=grade,
        maximum=_stated_maximum(_BLACKBOARD_COLUMN, table, grade, course),
        feedback=feedback_cell.blackboard_column(table, grade),
    )


def d2l(path: Path, course: Course, wanted: str | None) -> Roster:
    keys = ("orgdefinedid", "org defined id", "username")
    table = sheet.read(
        path, lambda row, _: row.find(*keys) is not None, "D2L's 'OrgDefinedId' or 'Username'"
    )
    grade = _grade_column(table, _titled(table, _D2L_COLUMN), course, wanted)
    return Roster(
        platform="d2l",
        sheet=table,
        rows=table.rows,
        ids=_columns(table, *keys, "email"),
        bare_id=lambda column, cell: cell.removeprefix("#"),
        names=_columns(table, "first name", "last name"),
        grade=grade,
        maximum=_stated_maximum(_D2L_COLUMN, table, grade, course),
    )


PLATFORMS = {"canvas": canvas, "moodle": moodle, "blackboard": blackboard, "d2l": d2l}


def _columns(table: Sheet, *headings: str) -> list[int]:
    return [column for column in map(table.header.find, headings) if column is not None]


def _titled(table: Sheet, pattern: re.Pattern[str]) -> dict[int, str]:
    found = enumerate(map(pattern.fullmatch, table.header))
    return {column: match["title"] for column, match in found if match}


def _stated_maximum(
    pattern: re.Pattern[str], table: Sheet, column: int, course: Course
) -> Decimal | None:
    match = pattern.fullmatch(table.header[column])
    written = (match and match["maximum"]) or ""
    # A heading has no zeros at the end of its decimals, so those of `1,000` are thousands.
    found = readings(written)
    if written.endswith("0") and found and ("," in written or found.get(".") != course.max_score):
        return max(found.values())
    # Saving a sheet again changes the decimal mark of its cells, but not of its headings.
    return _maximum(table, table.header, written, course)


def _first_maximum(table: Sheet, rows: list[Row], column: int, course: Course) -> Decimal | None:
    return next(filter(None, (_maximum(table, row, row[column], course) for row in rows)), None)


def _maximum(table: Sheet, row: Row, written: str, course: Course) -> Decimal | None:
    found = readings(written)
    values = set(found.values())
    if len(values) < 2:
        return values.pop() if values else None
    if course.max_score in values:
        return course.max_score
    if table.shown_mark and row is not table.header:
        return found[table.shown_mark]
    small, large = (f"{value.normalize():f}" for value in sorted(values))
    raise GraderError(
        f"{table.path}, line {row.line}: the maximum {written} may be {small} or {large}. "
        f"Write it there as {large} or as {min(values):.4f}."
    )


def _grade_column(table: Sheet, titles: dict[int, str], course: Course, wanted: str | None) -> int:
    """The column that is asked for, or the only one named after the assignment, or the only one."""
    exact = [c for c, text in enumerate(table.header) if wanted and folded(text) == folded(wanted)]
    if len(exact) > 1:
        raise GraderError(
            f"{table.path}, line {table.header.line}: {len(exact)} columns are called '{wanted}'. "
            "Remove all but one."
        )
    if exact:
        return exact[0]
    names = [folded(wanted)] if wanted else [folded(course.title), folded(course.assignment)]
    equal = [column for column, title in titles.items() if folded(title) in names]
    words = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    fitting = equal or [column for column in titles if words.search(folded(table.header[column]))]
    # One that has grades already may be another assignment's, as `Bank quiz` is not `Bank`.
    if len(fitting) == 1 and (equal or wanted or not _has_grades(table, *fitting)):
        return fitting[0]
    if not wanted and len(titles) == 1 and not _has_grades(table, *titles):
        return next(iter(titles))
    choices = [table.header[column] for column in fitting or titles] or list(table.header)
    raise GraderError(
        f"{table.path}, line {table.header.line}: it is not clear which column is for "
        f"'{wanted or course.title}'. Name it with --column: {' | '.join(choices)}"
    )


def _has_grades(table: Sheet, column: int) -> bool:
    rows = (row for row in table.rows if folded(row[0]) not in ("", "points possible"))
    return any(readings(row[column]) for row in rows)


def _heads_worksheet(row: Row, below: Row | None) -> bool:
    if row.find("identifier") is not None:
        return len(row.cells) > 1
    # In another language: words, above a row that starts like `Participant 12`.
    is_wide = sum(map(bool, row)) > 2
    return is_wide and not _is_participant(row) and below is not None and _is_participant(below)


def _is_participant(row: Row) -> bool:
    return bool(_PARTICIPANT.fullmatch(row[0]))


def _constant_column(table: Sheet, rows: list[Row]) -> int | None:
    """The last column in which every row has the same number."""
    for column in reversed(range(len(table.header.cells))):
        values = {row[column] for row in rows}
        if len(values) == 1 and any(readings(values.pop()).values()):
            return column
    return None


def _localised_name(table: Sheet, identifier: int, grade: int) -> list[int]:
    """The name follows the identifier, except under blind marking, where a status does."""
    is_english = table.header.find("identifier") is not None
    return [] if is_english or grade <= identifier + 2 else [identifier + 1]
