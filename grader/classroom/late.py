"""Deadlines, extensions and the penalty for late work."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, tzinfo
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader.classroom import sheet
from grader.classroom.downloads.handins import Handin, Student
from grader.model.errors import GraderError
from grader.model.marks import Penalty
from grader.model.report import format_points

_TIME = re.compile(
    r"(?P<day>\d{4}[-/]\d+[-/]\d+|\d+\.\d+\.\d{4}|\d+[- ][A-Za-z]+[- ]\d{4})"
    r"(?:[T, ]+(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:\.\d+)?)?)(?: ?(?P<half>[AaPp])[Mm]\b)?)?"
    r" *(?:(?P<offset>Z|[+-]\d\d(?::?\d\d)?)|(?P<zone>[A-Za-z][\w/+-]*))?"
)
# Never 01/02/2026, which is another day in another country.
_DAYS = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d-%b-%Y", "%d %B %Y")
_EXAMPLE = "such as '2026-03-01 23:59 Europe/Oslo' or '2026-03-01T23:59+01:00'"
_COLUMNS = ("student", "days", "deadline", "submitted")
_DAY_SECONDS = 24 * 60 * 60
_LONGEST_EXTENSION_DAYS = 3650


def parse_deadline(text: str, zone: tzinfo | None = None) -> datetime:
    """The last moment that is on time: 23:59 lasts to the end of that minute."""
    match = _TIME.fullmatch(text.strip())
    if not match:
        raise ValueError(f"'{text}' is not a date and time, {_EXAMPLE}.")
    rest = match["rest"] or ":59"
    hour = int(match["hour"] or 23)
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"] in "Pp" else 0)
    clock = f"{hour:02}{rest}{':59' if len(rest) == len(':mm') else ''}"
    try:
        time = datetime.fromisoformat(f"{_day(match['day'])}T{clock}{match['offset'] or ''}")
    except ValueError as error:
        raise ValueError(f"'{text}' is not a date and time: {error}.") from None
    if match["zone"]:
        try:
            zone = ZoneInfo(match["zone"])
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"There is no time zone '{match['zone']}', {_EXAMPLE}.") from None
    if not (time.tzinfo or zone):
        raise ValueError(f"'{text}' needs a time zone, {_EXAMPLE}.")
    return time.replace(tzinfo=time.tzinfo or zone)


def _written(time: datetime) -> str:
    """With the zone's name, which an offset cannot replace across summer time."""
    if isinstance(time.tzinfo, ZoneInfo):
        return f"{time.replace(tzinfo=None)} {time.tzinfo.key}"
    return str(time)


def _day(text: str) -> date:
    for form in _DAYS:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    raise ValueError("there is no such day")


@dataclass(frozen=True)
class Extension:
    deadline: datetime
    submitted: datetime | None = None
    """Stands in where the download holds no time, or a wrong one."""


@dataclass(frozen=True)
class Lateness:
    penalty: Penalty | None = None
    remark: str = ""
    """For staff: late work that got no penalty, and why."""


@dataclass(frozen=True)
class StoredExtension:
    student: str
    deadline: str


@dataclass(frozen=True)
class StoredPolicy:
    """What a class keeps for work that is added later. Times are as `parse_deadline` reads them."""

    deadline: str
    percent_per_day: Decimal
    extensions: tuple[StoredExtension, ...]
    """Without the times of hand-in, which are those of the earlier work."""

    @property
    def options(self) -> str:
        """As they are typed, but for the sheet of extensions."""
        due, rate = f"--deadline '{self.deadline}'", format_points(self.percent_per_day)
        return f"{due} --late-penalty {rate}" if self.percent_per_day else due


@dataclass(frozen=True)
class LatePolicy:
    deadline: datetime
    percent_per_day: Decimal = Decimal(0)
    extensions: Mapping[str, Extension] = field(default_factory=dict)
    """By a student's `sheet.id_key`."""
    warnings: tuple[str, ...] = ()
    """On the sheet of extensions."""

    @property
    def stored(self) -> StoredPolicy:
        days = (StoredExtension(key, _written(e.deadline)) for key, e in self.extensions.items())
        return StoredPolicy(_written(self.deadline), self.percent_per_day, tuple(days))

    def deadline_for(self, handin: Handin) -> datetime:
        """A group has the latest deadline of its members."""
        return max((e.deadline for e in self._extensions(handin)), default=self.deadline)

    def judge(self, handin: Handin) -> Lateness:
        time = self._time(handin)
        deadline = self.deadline_for(handin)
        if time is None:
            if handin.marked_late:
                return Lateness(remark="Marked late, but with no time, so nothing was deducted.")
            return Lateness()
        # Clock times, so that a day is a day when summer time starts.
        local = time.astimezone(deadline.tzinfo) if time.tzinfo else time
        overdue = local.replace(tzinfo=None, microsecond=0) - deadline.replace(tzinfo=None)
        days = math.ceil(overdue.total_seconds() / _DAY_SECONDS)
        if days <= 0:
            return Lateness()
        rate = f", at {format_points(self.percent_per_day)}% a day" if self.percent_per_day else ""
        reason = (
            f"{days} {'day' if days == 1 else 'days'} late{rate}: "
            f"handed in {local:%Y-%m-%d %H:%M}, "
            f"due {deadline:%Y-%m-%d %H:%M %Z}"
        )
        if not self.percent_per_day:
            return Lateness(remark=f"{reason}.")
        percent = min(days * self.percent_per_day, Decimal(100))
        return Lateness(Penalty(percent=percent, reason=reason))

    def doubts(self, handins: list[Handin], reads_git: bool) -> Iterator[str]:
        """Where the policy may not do what was meant."""
        yield from self.warnings
        known = {key for handin in handins for s in handin.students for key in _keys(s)}
        if unknown := [key for key in self.extensions if key not in known]:
            yield f"These extensions name nobody in the download: {', '.join(unknown)}."
        undated = sum(self._time(handin) is None for handin in handins)
        if undated and not reads_git:
            yield (
                f"The download does not say when {undated} of the submissions came in, so those "
                "get no penalty. Give times in a `submitted` column of --extensions."
            )

    def _time(self, handin: Handin) -> datetime | None:
        given = (e.submitted for e in self._extensions(handin) if e.submitted)
        return min(given, default=handin.time)

    def _extensions(self, handin: Handin) -> list[Extension]:
        keys = (key for student in handin.students for key in _keys(student))
        return [self.extensions[key] for key in keys if key in self.extensions]


def read_policy(
    deadline: str | None,
    percent: float | None,
    extensions: Path | None,
    earlier: StoredPolicy | None = None,
) -> LatePolicy | None:
    """`earlier` supplies whatever is not given."""
    if earlier:
        deadline = deadline or earlier.deadline
        percent = float(earlier.percent_per_day) if percent is None else percent
    if deadline is None:
        if percent is not None or extensions:
            raise GraderError("--late-penalty and --extensions need a --deadline.")
        return None
    try:
        due = parse_deadline(deadline)
    except ValueError as error:
        raise GraderError(f"--deadline: {error}") from None
    if not 0 <= (percent or 0) <= 100:
        raise GraderError(f"--late-penalty is a number from 0 to 100, not {percent}.")
    warnings: list[str] = []
    days = {
        each.student: Extension(max(due, parse_deadline(each.deadline)))
        for each in (earlier.extensions if earlier else ())
    }
    if extensions:
        days |= read_extensions(extensions, due, warnings.append)
    return LatePolicy(due, Decimal(str(percent or 0)), days, tuple(warnings))


def read_extensions(
    path: Path, deadline: datetime, warn: Callable[[str], None]
) -> dict[str, Extension]:
    """A sheet with a `student` column, and any of `days`, `deadline` and `submitted`."""
    table = sheet.read(
        path,
        lambda row, _: None not in (row.find("student"), row.find("days", "deadline", "submitted")),
        "'student' and one of 'days', 'deadline' and 'submitted'",
    )
    columns = [table.header.find(name) for name in _COLUMNS]
    for column, heading in enumerate(table.header):
        if column not in columns and (heading or any(row[column] for row in table.rows)):
            which = (
                f"the column '{heading}'" if heading else f"column {column + 1}, with no heading,"
            )
            why = (
                ", since an earlier one has that name" if sheet.folded(heading) in _COLUMNS else ""
            )
            warn(
                f"{path}, line {table.header.line}: {which} is ignored{why}. "
                f"The known columns are {', '.join(_COLUMNS)}. Rename it if it should count."
            )
    extensions: dict[str, Extension] = {}
    for row in table.rows:
        student, days, due, submitted = ("" if c is None else row[c] for c in columns)
        try:
            if not student:
                raise ValueError("The student's id is missing.")
            if sheet.id_key(student) in extensions:
                raise ValueError(f"{student} is listed twice. Keep one row.")
            extensions[sheet.id_key(student)] = Extension(
                _extended(deadline, days, due),
                parse_deadline(submitted, deadline.tzinfo) if submitted else None,
            )
        except ValueError as error:
            raise GraderError(f"{path}, line {row.line}: {error}") from None
    return extensions


def _extended(deadline: datetime, days: str, due: str) -> datetime:
    if days and due:
        raise ValueError("Give either days or a deadline.")
    if due:
        return parse_deadline(due, deadline.tzinfo).astimezone(deadline.tzinfo)
    count = sheet.number(days or "0")
    if count is None or not 0 <= count <= _LONGEST_EXTENSION_DAYS:
        raise ValueError(f"'{days}' is not a number of days.")
    return deadline + timedelta(days=float(count))


def _keys(student: Student) -> list[str]:
    return [sheet.id_key(key) for key in (student.id, *student.aliases)]
