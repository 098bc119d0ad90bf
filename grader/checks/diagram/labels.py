"""A draw.io label, plain or HTML, as the lines that a reader sees."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass

_TAG = re.compile(r"(?<!<)<(/?)([a-zA-Z][\w:]*+)([^<>]*+)>")
_BREAKS = {"br", "div", "hr", "li", "p", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "pre"}
_EMPTY = {"br", "hr", "img", "meta", "col", "wbr"}
_FONT_STYLE = re.compile(r"font-style\s*:\s*(italic|oblique|normal)")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\u00ad]")


@dataclass(frozen=True)
class Line:
    text: str
    italic: str = ""
    """The parts of the text that are in italics."""


def label_lines(label: str, *, markup: bool, italic: bool) -> tuple[Line, ...]:
    runs = _styled_runs(label, italic) if markup else [(label, italic)]
    rows: list[list[tuple[str, bool]]] = [[]]
    for text, slanted in runs:
        first, *others = text.split("\n")
        rows[-1].append((first, slanted))
        rows.extend([(other, slanted)] for other in others)
    lines = (
        Line(_tidy(text for text, _ in row), _tidy(text for text, slanted in row if slanted))
        for row in rows
    )
    return tuple(line for line in lines if line.text)


def _tidy(parts: Iterable[str]) -> str:
    return " ".join(_INVISIBLE.sub("", "".join(parts)).split())


def _styled_runs(label: str, italic: bool) -> list[tuple[str, bool]]:
    runs = []
    slants = [italic]
    position = 0
    for tag in _TAG.finditer(label):
        runs.append((html.unescape(label[position : tag.start()]), slants[-1]))
        position = tag.end()
        closing, name = tag[1], tag[2].lower()
        if name in _BREAKS:
            runs.append(("\n", False))
        elif name == "td":
            runs.append((" ", False))
        if name in _EMPTY:
            continue
        if not closing:
            style = _FONT_STYLE.search(tag[3])
            slants.append(style[1] != "normal" if style else slants[-1] or name in ("i", "em"))
        elif len(slants) > 1:
            slants.pop()
    runs.append((html.unescape(label[position:]), slants[-1]))
    return runs
