"""Two texts of several lines, one under the other, with only their differences marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, zip_longest

from grader.render.text import visible

EXPECTED, YOURS = "expected", "yours"
MARGIN = len(EXPECTED) + 2
_CONTEXT = 3
_GAP = "..."
_WORDS = re.compile(r"\w+|\S")
_TOKENS = re.compile(r"\w+|.")


@dataclass(frozen=True)
class Row:
    label: str
    """`EXPECTED`, `YOURS`, or empty for a line that both have."""
    text: str
    marks: frozenset[int] = frozenset()
    """The columns that differ."""

    @property
    def parts(self) -> list[tuple[str, bool]]:
        """Its stretches, each with whether it is marked."""
        runs = groupby(enumerate(self.text), lambda each: each[0] in self.marks)
        return [("".join(letter for _, letter in run), marked) for marked, run in runs]


def compare(expected: str, actual: str, width: int, most: int) -> list[Row]:
    """At most `most` rows, in which the first difference is. Empty if the texts are equal."""
    rows = _rows(expected, actual)
    differing = [at for at, row in enumerate(rows) if row.label]
    if not differing:
        return []
    if len(rows) > most:
        rows = _shortened(rows, differing[0], most)
    return fitted(rows, width)


def fitted(rows: Sequence[Row], width: int) -> list[Row]:
    """Cut to the width, around the first mark."""
    first = next((min(row.marks) for row in rows if row.marks), 0)
    # All rows lose the same columns, so that they stay aligned.
    skip = first - width // 2 if first >= width - 2 * len(_GAP) else 0
    return [_cut(row, skip, width) for row in rows]


def plain(rows: Sequence[Row]) -> list[str]:
    """For where there is no colour: carets stand under the first line of yours that differs."""
    marked = [row for row in rows if row.marks]
    pointed = next((row for row in marked if row.label == YOURS), marked[0] if marked else None)
    lines = []
    for row in rows:
        lines.append(f"{row.label:>{MARGIN - 2}}| {row.text}".rstrip())
        if row is pointed:
            carets = "".join("^" if at in row.marks else " " for at in range(max(row.marks) + 1))
            lines.append(f"{'':{MARGIN - 2}}  {carets}")
    return lines


@lru_cache(maxsize=32)
def _rows(expected: str, actual: str) -> tuple[Row, ...]:
    """A check may ignore spacing, so that is marked only where nothing else differs."""
    texts = (expected, actual)
    if _words(expected) != _words(actual):
        flat = (visible(text.replace("\r\n", "\n")).expandtabs() for text in texts)
        due, got = (text.rstrip("\n").split("\n") for text in flat)
        return tuple(_aligned(due, got, _WORDS))
    spelt = [visible(text).replace("\t", "\\t") for text in texts]
    due, got = (text.split("\n") for text in spelt)
    trimmed = [[line.rstrip() for line in text.rstrip().split("\n")] for text in spelt]
    if trimmed[0] != trimmed[1]:
        due, got = trimmed
    return tuple(_aligned(due, got, _TOKENS))


def _words(text: str) -> list[list[str]]:
    return list(filter(None, map(_WORDS.findall, text.split("\n"))))


def _aligned(due: list[str], got: list[str], token: re.Pattern[str]) -> Iterator[Row]:
    keys = [[tuple(token.findall(line)) for line in lines] for lines in (due, got)]
    for tag, start, end, own_start, own_end in _opcodes(*keys):
        wanted, own = due[start:end], got[own_start:own_end]
        if tag == "equal" or (token is _WORDS and not "".join(wanted + own).strip()):
            yield from (Row("", line) for line in own)
            continue
        if token is _WORDS:
            wanted, own = ([line for line in one if line.strip()] for one in (wanted, own))
        for label, lines, others in ((EXPECTED, wanted, own), (YOURS, own, wanted)):
            for line, other in zip_longest(lines, others[: len(lines)], fillvalue=""):
                yield _marked(label, line, other, token)


def _opcodes(
    some: Sequence[object], others: Sequence[object]
) -> Sequence[tuple[str, int, int, int, int]]:
    """In a table or a picture, what repeats must not be taken for something that has moved."""
    matched = SequenceMatcher(None, some, others).get_opcodes()
    if len(some) != len(others):
        return matched
    in_place, at = [], 0
    for same, run in groupby(a == b for a, b in zip(some, others, strict=True)):
        end = at + len(list(run))
        in_place.append(("equal" if same else "replace", at, end, at, end))
        at = end
    costs = [
        sum(end - start for tag, start, end, _, _ in each if tag != "equal")
        for each in (in_place, matched)
    ]
    return in_place if costs[0] <= 2 * costs[1] else matched


def _marked(label: str, line: str, other: str, token: re.Pattern[str]) -> Row:
    if not line:
        return Row(label, "(an empty line)")
    found = list(token.finditer(line))
    marks: set[int] = set()
    for tag, start, end, _, _ in _opcodes([each[0] for each in found], token.findall(other)):
        if tag != "equal" and end > start:
            marks.update(range(found[start].start(), found[end - 1].end()))
    return Row(label, line, frozenset(marks))


def _shortened(rows: Sequence[Row], first: int, most: int) -> tuple[Row, ...]:
    """Long stretches give way, so that the first line of either text that differs is kept."""
    stretches = [list(run) for _, run in groupby(rows[first:], lambda row: row.label)]
    context = min(_CONTEXT, max(0, (most - 4) // 3))
    kept = list(rows[max(0, first - context) : first])
    if context and first > context:
        kept[0] = Row("", _GAP)
    room = max(1, (most - len(kept)) // 2 - 1)
    for stretch in stretches:
        gap = [Row(stretch[0].label, _GAP)] * (len(stretch) > room and most > 4)
        kept += stretch[:room] + gap
    return tuple(kept if len(kept) <= most else [*kept[: max(2, most - 1)], Row("", _GAP)])


def _cut(row: Row, skip: int, width: int) -> Row:
    text = _GAP + row.text[skip + len(_GAP) :] if skip and row.text else row.text
    room = width
    if len(text) > width:
        room -= len(_GAP)
        text = text[:room] + _GAP
    return Row(row.label, text, frozenset(at - skip for at in row.marks if 0 <= at - skip < room))
