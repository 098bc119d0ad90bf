"""Hiding whose work a TA is reading."""

import hashlib
import re
from collections.abc import Callable, Iterator
from itertools import permutations

from grader.classroom.records import Member, Record

_HIDDEN = "[name]"
_SHORTEST = 3
_MOST_PARTS = 5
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
    forms = {form for member in record.enrolment.members for form in _forms(member)}
    choices = "|".join(sorted(forms, key=len, reverse=True)) or "(?!)"
    # A call such as max(a, b) is code, even in the work of someone called Max.
    names = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_]|\()")
    return lambda text: _BYLINE.sub(rf"\1{_HIDDEN}", names.sub(_HIDDEN, text))


def _forms(member: Member) -> Iterator[str]:
    """Part of a name counts only with a capital, since `long` and `will` are words too."""
    for whole in (member.id, member.name, *member.aliases):
        if len(whole) >= _SHORTEST and "\n" not in whole:
            yield f"(?i:{re.escape(whole)})"
    parts = re.findall(r"[^\W_]+", member.name)
    for first, second in permutations(parts[:_MOST_PARTS], 2):
        yield f"(?i:{first}[ ,._-]{{0,2}}{second})"
    for part in parts:
        if len(part) >= _SHORTEST:
            yield from map(re.escape, (part[0].upper() + part[1:], part.title(), part.upper()))
