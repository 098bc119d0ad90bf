"""The numbers and words that a reference's source mentions. Its boundaries lie near them."""

import re
from dataclasses import dataclass

from grader.model.submission import Submission

LONGEST_WORD = 20
"""Longer text is a message, and no input."""
LARGEST_NUMBER = 10**9

_HASH_COMMENTS = r"#[^\n]*|'''.*?'''"
_SLASH_COMMENTS = r"//[^\n]*|/\*.*?\*/"
_LITERALS = (
    r'""".*?"""'
    r"""|(?P<quote>["'])(?P<text>(?:\\.|[^\\\n])*?)(?P=quote)"""
    r"|(?P<number>-?(?<![\w.])(?:\d[\d_]*\.?[\d_]*|\.\d+)(?:[eE][-+]?\d+)?)"
)


@dataclass(frozen=True)
class Constants:
    numbers: tuple[float, ...]
    """Sorted, with 0 among them."""
    words: tuple[str, ...]


def read_constants(reference: Submission) -> Constants:
    numbers: set[float] = {0}
    words: set[str] = set()
    comments = _HASH_COMMENTS if reference.language == "python" else _SLASH_COMMENTS
    for source in reference.sources:
        for token in re.finditer(f"{comments}|{_LITERALS}", source.text, re.DOTALL):
            if token["number"]:
                number = float(token["number"].replace("_", ""))
                numbers |= {number, abs(number)}
            elif token["text"]:
                words.add(token["text"])
    return Constants(
        tuple(sorted(number for number in numbers if abs(number) <= LARGEST_NUMBER)),
        tuple(sorted(word for word in words if 0 < len(word) <= LONGEST_WORD and _plain(word))),
    )


def _plain(word: str) -> bool:
    return word.isascii() and word.isprintable() and "\\" not in word
