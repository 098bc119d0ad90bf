"""The numbers and words that a reference's source mentions. Its boundaries lie near them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pygments.lexers import get_lexer_by_name
from pygments.token import Number, String

from grader.model.submission import Submission

LONGEST_WORD = 20
"""Longer text is a message, and no input."""
LARGEST_NUMBER = 10**9


@dataclass(frozen=True)
class Constants:
    numbers: tuple[float, ...]
    """Sorted, with 0 among them."""
    words: tuple[str, ...]


def read_constants(reference: Submission) -> Constants:
    numbers: set[float] = {0}
    words: set[str] = set()
    lexer = get_lexer_by_name(reference.language or "text")
    for source in reference.sources:
        previous = ""
        for kind, text in lexer.get_tokens(source.text):
            if kind in Number:
                numbers.update(_numbers(text, negated=previous == "-"))
            elif kind in (String, String.Single, String.Double, String.Char):
                words.add(text.strip("\"'"))
            previous = text
    return Constants(
        tuple(sorted(number for number in numbers if abs(number) <= LARGEST_NUMBER)),
        tuple(sorted(word for word in words if 0 < len(word) <= LONGEST_WORD and _plain(word))),
    )


def _numbers(literal: str, negated: bool) -> Iterator[float]:
    with suppress(ValueError):
        number = float(re.sub(r"_|[lLfFdD]$", "", literal))
        yield number
        if negated:
            yield -number


def _plain(word: str) -> bool:
    return word.isascii() and word.isprintable() and "\\" not in word
