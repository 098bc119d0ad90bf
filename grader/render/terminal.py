"""The result on one screen: the score, the levels, and as many causes as fit."""

import os
import shutil
import textwrap
from dataclasses import dataclass
from typing import Any, Self, TextIO

import click

from grader.model.outcomes import Fault
from grader.model.report import Cause, LevelScore, Report
from grader.render import difference, wording
from grader.render.text import abridge, shown

BAR_CELLS = 20
MAX_CAUSES = 5
INDENT = "   "


@dataclass(frozen=True)
class Screen:
    columns: int = 80
    rows: int = 24
    colour: bool = False
    blocks: bool = False
    """The console can draw bars with block characters."""

    @classmethod
    def of(cls, stream: TextIO) -> Self:
        size = shutil.get_terminal_size()
        wanted = stream.isatty() or bool(os.environ.get("FORCE_COLOR"))
        refused = bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
        return cls(
            columns=min(max(size.columns, 60), 100),
            rows=max(size.lines, cls.rows),
            colour=wanted and not refused,
            blocks=(stream.encoding or "").lower().startswith("utf"),
        )

    def style(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self.colour and style else text

    def wrap(self, text: str, rows: int, indent: str = "", **style: Any) -> list[str]:
        """All text comes through here or `row`, so none of a student's can act on the terminal."""
        lines = [
            line
            for paragraph in shown(text, rows * self.columns).splitlines()
            for line in textwrap.wrap(paragraph, self.columns - len(indent), break_on_hyphens=False)
        ]
        if len(lines) > rows:
            lines[rows - 1 :] = [lines[rows - 1][: self.columns - len(indent) - 4] + " ..."]
        return [indent + self.style(line, **style) for line in lines]

    def row(self, text: str, indent: str, **style: Any) -> str:
        """One line whose spacing matters, so it is cut and never wrapped."""
        return indent + self.style(shown(text.expandtabs(4), self.columns - len(indent)), **style)


def render(report: Report, screen: Screen, footer: str = "") -> str:
    """The footer is never wrapped, so that a path in it can be copied."""
    bottom = shown(footer, 4096).splitlines()
    if report.subject.undecided and not wording.grader_errors(report):
        # How to choose is all that matters yet, so it stands alone.
        notices = [row for notice in report.notices[:3] for row in screen.wrap(notice, 6)]
        return "\n".join([*_score(report, screen), "", *notices, *bottom])
    top = [*_score(report, screen), *_levels(report, screen), *_remarks(report, screen)]
    # One row stays free for the prompt.
    rows = screen.rows - len(top) - len(bottom) - 1
    return "\n".join([*top, *_causes(report, screen, rows), *bottom])


def _score(report: Report, screen: Screen) -> list[str]:
    subject = report.subject
    who = shown(subject.submission_id, 30).replace("\n", " ")
    title = subject.title if who.lower() == subject.assignment else f"{subject.title}, {who}"
    return screen.wrap(f"{title}: {wording.headline(report)}", 2, bold=True)


def _levels(report: Report, screen: Screen) -> list[str]:
    names = max((len(level.name) for level in report.levels), default=0)
    scores = max((len(wording.level_score(level)) for level in report.levels), default=0)
    lines = []
    for level in report.levels:
        start = shown(f"  {level.name:{names}} ", screen.columns)
        end = f" {wording.level_score(level):{scores}}  {level.title}"
        room = screen.columns - len(start) - BAR_CELLS - 2
        lines.append(start + _bar(level, screen) + shown(end, 500)[:room].rstrip())
    return lines


def _bar(level: LevelScore, screen: Screen) -> str:
    earned, pending = (percent * BAR_CELLS // 100 for percent in wording.bar(level, BAR_CELLS))
    solid, shaded = "█░" if screen.blocks else "#?"
    colour = "green" if wording.is_clear(level) else "blue"
    filled = screen.style(solid * earned, fg=colour) + screen.style(shaded * pending, fg="yellow")
    return f"[{filled}{' ' * (BAR_CELLS - earned - pending)}]"


def _remarks(report: Report, screen: Screen) -> list[str]:
    lines = screen.wrap(wording.all_clear(report), 1, fg="green")
    lines += screen.wrap(" ".join(wording.adjustments(report)), 2, fg="yellow")
    lines += screen.wrap(wording.still_to_come(report), 2, fg="yellow")
    for message in wording.grader_errors(report)[:1]:
        lines += screen.wrap(f"The grader could not check everything: {message}", 6, fg="red")
    if why := wording.why_not_graded(report):
        lines += screen.wrap(f"Not graded: {why}", 4, fg="red", bold=True)
    if report.subject.commit:
        lines += screen.wrap(wording.graded_commit(report.subject.commit), 1)
    notices = report.notices
    for notice in notices[:2] if len(notices) <= 2 else notices[:1]:
        lines += screen.wrap(f"Note: {notice}", 2 if len(notices) == 1 else 1)
    if len(notices) > 2:
        lines.append(f"The report has {len(notices) - 1} more notes.")
    return lines


def _causes(report: Report, screen: Screen, rows: int) -> list[str]:
    """The first cause in full. Others follow in full or as a heading, while there is room."""
    causes = wording.to_fix(report)
    if not causes:
        return []
    lines = ["", screen.style("What to fix first", bold=True)]
    rows -= len(causes) > 1
    listed = 0
    for number, cause in enumerate(causes[:MAX_CAUSES], 1):
        heading = _heading(number, cause, screen)
        room = rows - len(lines) - len(heading)
        if number > 1 and room < 0:
            break
        body = _body(report, cause, screen, room if number == 1 else screen.rows)
        lines += heading + (body if number == 1 or len(body) <= room else [])
        listed = number
    if listed < len(causes):
        lines.append(f"... and {len(causes) - listed} more in the report.")
    return lines


def _heading(number: int, cause: Cause, screen: Screen) -> list[str]:
    """The cost follows the summary on its row if it fits there, and is never split."""
    rows = screen.wrap(wording.heading(cause), 3 if cause.when else 2, INDENT) or [INDENT]
    rows[0] = f"{number}. {rows[0].removeprefix(INDENT)}"
    cost = f"({wording.cost(cause)})"
    fits = len(rows[-1]) + len(cost) < screen.columns
    styled = [screen.style(row, fg="red", bold=True) for row in rows]
    return [*styled[:-1], f"{styled[-1]} {cost}"] if fits else [*styled, INDENT + cost]


def _body(report: Report, cause: Cause, screen: Screen, rows: int) -> list[str]:
    """What happened matters most, then where to look, the calls, the hint, and the code."""
    fault = cause.fault
    look = screen.wrap(wording.where_to_look(report, cause), 2, INDENT, fg="yellow")
    detail = _what_happened(report, fault, screen, rows - len(look))
    calls = wording.transcript(report, fault)
    rows_a_call = 4 if len(calls) == 1 else 2
    typed = tuple(row for call in calls for row in screen.wrap(call, rows_a_call, INDENT))
    room = rows - len(detail) - len(look)
    spare = room - min(len(typed), 4)
    hint = screen.wrap(cause.hint and f"Hint: {cause.hint}", 2, INDENT, fg="cyan")
    hint = hint if len(hint) <= spare else []
    rule = screen.wrap(cause.rule and f"Rule: {cause.rule}", 2, INDENT, fg="cyan")
    advice = rule + hint if len(rule + hint) <= spare else hint
    code = [screen.row(line, INDENT, bold=True) for line in wording.suspect_code(report, cause)]
    code = code[: max(0, spare - len(advice))]
    room -= len(advice) + len(code)
    if len(typed) > room:
        typed = abridge(typed, room, INDENT) if room >= 3 else ()
    return [*typed, *detail, *look, *code, *advice]


def _what_happened(report: Report, fault: Fault, screen: Screen, rows: int) -> list[str]:
    place = f"{wording.place(report, fault.location)}: " if fault.location else ""
    lines = screen.wrap(place + wording.detail(fault), max(2, min(rows - 1, 6)), INDENT)
    if code := wording.source_line(report, fault.location):
        lines += screen.wrap(code, 1, INDENT * 2, bold=True)
    width = screen.columns - len(INDENT) - difference.MARGIN
    # The calls and the carets need rows too.
    others = 3 if fault.dialogue else 6
    compared = wording.compared(fault, width, max(2, min(rows - len(lines) - others, 12)))
    if compared and not place and wording.detail(fault) != fault.detail:
        lines = []
    return lines + [screen.row(line, INDENT) for line in difference.plain(compared)]
