"""A notebook is graded as one text, in which a heading stands before each cell.

Locations count the lines of that text. People are told the cell, and the line in it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from grader.model.outcomes import Location
from grader.model.submission import SourceFile

TITLE = "# %% notebook\n"
HEADING = re.compile(r"^# %% cell (\d{1,9})(, left out)?$", re.MULTILINE)


def heading(number: int, left_out: bool = False) -> str:
    return f"# %% cell {number}{', left out' * left_out}"


def has_cells(text: str) -> bool:
    return text.startswith(TITLE)


@lru_cache(maxsize=16)
def _headings(text: str) -> list[tuple[int, int]]:
    """The line of each, and its cell's number."""
    lines = enumerate(text.split("\n"), 1)
    return [(at, int(found[1])) for at, line in lines if (found := HEADING.match(line))]


class Places:
    """Words the places in some sources: `shape.py, line 9`, or `cell 4, line 2`."""

    def __init__(self, sources: Iterable[SourceFile]) -> None:
        self._cells = {one.name: _headings(one.text) for one in sources if has_cells(one.text)}

    def cell(self, file: str | None, line: int | None) -> tuple[int, int] | None:
        """The cell and the line in it, which is 0 for its heading. None outside a notebook."""
        headings = self._cells.get(file or "")
        if not (headings and line):
            return None
        start, number = headings[max(0, bisect_right(headings, line, key=lambda one: one[0]) - 1)]
        return number, max(0, line - start)

    def number(self, file: str, line: int) -> str:
        """What stands in the margin of a listing."""
        cell = self.cell(file, line)
        return str(cell[1] or "") if cell else str(line)

    def lines(self, file: str | None, line: int, end_line: int = 0) -> str:
        """`line 5`, `lines 5-7`, `cell 4, lines 1-2`."""
        prefix = ""
        if first := self.cell(file, line):
            last = self.cell(file, end_line) or first
            if last[0] > first[0]:
                return f"{self.lines(file, line)} to {self.lines(file, end_line)}"
            if not first[1]:
                return f"cell {first[0]}"
            prefix, line, end_line = f"cell {first[0]}, ", first[1], last[1]
        return prefix + (f"lines {line}-{end_line}" if end_line > line else f"line {line}")

    def name(self, location: Location, end_line: int = 0) -> str:
        file, line = location.file, location.line
        if not line:
            return file
        lines = self.lines(file, line, end_line)
        return lines if [*self._cells] == [file] else f"{file}, {lines}"

    def reworded(self, file: str, message: str) -> str:
        """For a sentence of the grader's that mentions lines of the file."""
        if file not in self._cells:
            return message
        return re.sub(r"\bline (\d{1,9})\b", lambda at: self.lines(file, int(at[1])), message)
