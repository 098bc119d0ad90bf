"""Source code as lines of HTML, with comments, strings, keywords and numbers marked.

Pygments is left out for its cost. On 220 lines of Python it took 50 ms of CPU to load and 16 ms
a file, which is half of what grading the file costs, where this takes 1 ms for each. One
expression a language also takes linear time on any text, valid code or not.
"""

import keyword
import re
from functools import cache
from html import escape
from pathlib import PurePosixPath

from markupsafe import Markup

from grader.render.text import visible

_JAVA_KEYWORDS = """
    abstract assert boolean break byte case catch char class continue default do double else enum
    extends false final finally float for if implements import instanceof int interface long
    native new null package private protected public record return short static super switch
    synchronized this throw throws transient true try var void volatile while
"""
_SYNTAX = {
    ".py": (r"#[^\n]*", keyword.kwlist),
    ".java": (r"//[^\n]*|/\*.*?(?:\*/|\Z)", _JAVA_KEYWORDS.split()),
}
"""By suffix: what a comment looks like, and the keywords."""

_STRING = "|".join(
    [rf"{quote * 3}(?:\\.|.)*?(?:{quote * 3}|\Z)" for quote in "\"'"]
    + [rf"{quote}(?:\\.|[^{quote}\\\n])*{quote}?" for quote in "\"'"]
)


def highlight(name: str, text: str) -> list[Markup]:
    """One entry for each line. A file of another language is escaped and left plain."""
    html = escape(visible(text), quote=False)
    suffix = PurePosixPath(name).suffix
    if suffix in _SYNTAX:
        html = _tokens(suffix).sub(_span, html)
    return [Markup(line) for line in html.split("\n")]


@cache
def _tokens(suffix: str) -> re.Pattern[str]:
    """Each group is named after its class in the stylesheet."""
    comment, keywords = _SYNTAX[suffix]
    words = "|".join(keywords)
    return re.compile(
        rf"(?P<c>{comment})|(?P<s>{_STRING})|\b(?:(?P<k>{words})\b|(?P<n>\d[\w.]*))", re.DOTALL
    )


def _span(token: re.Match[str]) -> str:
    start = f'<span class="{token.lastgroup}">'
    return start + token[0].replace("\n", f"</span>\n{start}") + "</span>"
