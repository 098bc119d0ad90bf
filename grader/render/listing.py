"""The student's source, highlighted, with each remark beside its line.

Pygments is left out for its cost. On 220 lines of Python it took 50 ms of CPU to load and 16 ms
a file, which is half of what grading the file costs, where this takes 1 ms for each. One
expression a language also takes linear time on any text, valid code or not.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from html import escape
from itertools import groupby

from markupsafe import Markup

from grader.languages import language_of
from grader.languages.base import Language
from grader.model.cells import Places
from grader.model.outcomes import Location, Status
from grader.model.report import Report
from grader.render import wording
from grader.render.text import clip, visible

LINES_AROUND_A_NOTE = 2
_NOTED = ' class="noted"'


def highlight(name: str, text: str) -> list[Markup]:
    """One entry for each line. A file of another language is escaped and left plain."""
    html = escape(visible(text), quote=False)
    if language := language_of(name):
        html = _tokens(language).sub(_span, html)
    return [Markup(line) for line in html.split("\n")]


@cache
def _tokens(language: Language) -> re.Pattern[str]:
    """Each group is named after its class in the stylesheet."""
    comment, string, words = language.comment, language.string, "|".join(language.keywords)
    return re.compile(
        rf"(?P<c>{comment})|(?P<s>{string})|\b(?:(?P<k>{words})\b|(?P<n>\d[\w.]*))", re.DOTALL
    )


def _span(token: re.Match[str]) -> str:
    start = f'<span class="{token.lastgroup}">'
    return start + token[0].replace("\n", f"</span>\n{start}") + "</span>"


@dataclass(frozen=True)
class Note:
    label: str
    text: str
    tone: str
    """A class of the stylesheet."""
    points: Decimal = Decimal(0)


@dataclass(frozen=True)
class Passage:
    """Lines that follow one another, and the notes on the last of them."""

    html: Markup
    notes: list[Note]
    skipped: int
    """How many lines before it are left out."""


class Listing:
    """Every source file of a report. Of a very long one: its start, and the lines with notes."""

    def __init__(self, report: Report, *, lines: int, width: int, notes_a_check: int) -> None:
        self._width = width
        self.places = Places(report.subject.sources)
        self._notes: dict[Location, list[Note]] = defaultdict(list)
        for location, note in _notes(report, notes_a_check, width):
            if note not in self._notes[location]:
                self._notes[location].append(note)
        self._suspected = {
            Location(each.file, line)
            for cause in report.causes
            for each in cause.suspects
            for line in range(each.line, each.end_line + 1)
        }
        self._anchors: dict[Location, str] = {}
        self._lines: dict[str, dict[int, Markup]] = defaultdict(dict)
        self.files: list[tuple[str, list[Passage]]] = []
        sources = report.subject.sources
        for source in sources:
            passages = self._passages(source.name, source.text, lines // len(sources))
            self.files.append((source.name, list(passages)))

    def anchor(self, location: Location) -> str | None:
        """The id of the line's element, if it is shown, and is suspected or has a note."""
        return self._anchors.get(location)

    def excerpt(
        self, location: Location, end_line: int = 0, around: int = LINES_AROUND_A_NOTE
    ) -> Markup:
        """The lines among their neighbours. Empty if they are not shown."""
        lines, first = self._lines[location.file], location.line
        if first is None or first not in lines:
            return Markup()
        meant = range(first, max(first, end_line) + 1)
        near = range(meant.start - around, meant.stop + around)
        label = partial(self.places.number, location.file)
        rows = (
            _row(label(at), lines[at], _NOTED if at in meant else "") for at in near if at in lines
        )
        return Markup("".join(rows))

    def _passages(self, name: str, text: str, room: int) -> Iterator[Passage]:
        lines = text.removesuffix("\n").split("\n")
        noted = {at.line: notes for at, notes in self._notes.items() if at.file == name and at.line}
        for at in self._suspected:
            if at.file == name and at.line:
                noted.setdefault(at.line, [])
        kept = set(range(1, room + 1))
        for line in noted:
            kept.update(range(line - LINES_AROUND_A_NOTE, line + LINES_AROUND_A_NOTE + 1))
        skipped = 0
        for is_kept, group in groupby(range(1, len(lines) + 1), kept.__contains__):
            numbers = list(group)
            if not is_kept:
                skipped = len(numbers)
                continue
            code = "\n".join(clip(lines[number - 1], self._width) for number in numbers)
            shown = self._lines[name]
            shown.update(zip(numbers, highlight(name, code), strict=True))
            rows = []
            for number in numbers:
                marked = (
                    f'{_NOTED} id="{self._add_anchor(name, number)}"' if number in noted else ""
                )
                rows.append(_row(self.places.number(name, number), shown[number], marked))
                if marked or number == numbers[-1]:
                    yield Passage(Markup("".join(rows)), noted.get(number, []), skipped)
                    rows, skipped = [], 0
        if skipped:
            yield Passage(Markup(), [], skipped)

    def _add_anchor(self, name: str, line: int) -> str:
        anchor = self._anchors[Location(name, line)] = f"source-{len(self.files) + 1}-{line}"
        return anchor


def _row(number: str, html: Markup, attributes: str) -> str:
    return f'<div data-line="{number}"{attributes}>{html}</div>'


def _notes(report: Report, notes_a_check: int, width: int) -> Iterator[tuple[Location, Note]]:
    explained = set()
    for outcome in report.checks:
        for finding in outcome.findings[:notes_a_check]:
            if finding.location:
                explained.add((outcome.check.name, finding.location))
                costs = outcome.status is Status.FAILED and not finding.staff_only
                label = "For staff" if finding.staff_only else outcome.check.name
                tone = "failed" if costs else "needs-review"
                note = Note(label, clip(finding.message, width), tone, -finding.points)
                yield finding.location, note
    for number, cause in enumerate(report.causes, 1):
        location = cause.fault.location
        if location and not any((name, location) in explained for name in cause.checks):
            yield (
                location,
                Note(f"Fix {number}", clip(wording.detail(cause.fault), width), "failed"),
            )
        for suspect in wording.suspects(cause):
            label = f"{wording.LOOK} for fix {number}"
            heading = clip(wording.heading(cause), width)
            yield Location(suspect.file, suspect.end_line), Note(label, heading, "needs-review")
    for comment in report.comments:
        if comment.file:
            note = Note(comment.by or "Course staff", comment.text, "info", comment.points)
            yield Location(comment.file, comment.line), note
