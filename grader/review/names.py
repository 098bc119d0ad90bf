"""Hiding whose work a TA is reading."""

import hashlib
import re
from collections.abc import Callable

from grader.classroom.records import Record

_HIDDEN = "[name]"
_SHORTEST = 3
_BYLINE = re.compile(
    r"(@author[ \t]+|__author__[ \t]*=[ \t]*[\"']|\bAuthors?:[ \t]*)[^\n*\"']+", re.IGNORECASE
)


def label(record: Record, hidden: bool) -> str:
    if not hidden:
        return record.enrolment.names
    # Not its number, which follows the alphabet.
    code = hashlib.sha256(record.id.encode(errors="replace")).hexdigest()[:6]
    return f"Submission {code.upper()}"


def veil(record: Record, hidden: bool) -> Callable[[str], str]:
    """Blanks bylines and the students' names and ids in a text, and keeps its lines."""
    if not hidden:
        return str
    words = {
        word
        for member in record.enrolment.members
        for word in (member.id, member.name, *member.aliases, *re.findall(r"\w+", member.name))
        if len(word) >= _SHORTEST and "\n" not in word
    }
    # A call such as max(a, b) is code, even in the work of someone called Max.
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    names = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_]|\()", re.IGNORECASE)
    return lambda text: _BYLINE.sub(rf"\1{_HIDDEN}", names.sub(_HIDDEN, text))
