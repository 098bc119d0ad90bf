"""A work as sets of numbers, each of which stands for something small that it contains."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import chain
from zlib import crc32

from grader.languages.rewrites import Token
from grader.languages.tokens import Tokens
from grader.similarity.works import WrongAnswer

LONG_RUN = 8
_SHORT_RUN = 4
_SPELT_RUN = 3
_PHRASE = 2
_ODD_DIGITS = 3
_WORD = re.compile(r"\w+")


class Aspect(Enum):
    STRUCTURE = auto()
    """The same after renaming, and with other comments, texts and layout."""
    SPELLING = auto()
    """The code as it is written, with its names."""
    PROSE = auto()
    """Comments and texts."""
    CONSTANTS = auto()
    MISTAKES = auto()


Fingerprints = dict[Aspect, set[int]]


def fingerprints(files: Iterable[Tokens], wrong: Iterable[WrongAnswer] = ()) -> Fingerprints:
    prints: Fingerprints = {aspect: set() for aspect in Aspect}
    prints[Aspect.MISTAKES].update(map(of_mistake, wrong))
    for sections, asides, _ in files:
        for code in sections:
            shapes = shapes_of(code)
            prints[Aspect.STRUCTURE].update(
                runs(shapes, _SHORT_RUN), runs(shapes, LONG_RUN), _uses(code, shapes)
            )
            words = [of_word(token.text) for token in code]
            prints[Aspect.SPELLING].update(words, runs(words, _SPELT_RUN))
        for token in chain(asides, *sections):
            if token.kind in ("comment", "text"):
                prints[Aspect.PROSE].update(of_prose(token))
            elif token.kind == "number" and len(token.text) >= _ODD_DIGITS:
                prints[Aspect.CONSTANTS].update(of_constant(token.text))
    return prints


def shapes_of(code: Iterable[Token]) -> list[int]:
    return [of_word(token.shape) for token in code]


def runs(numbers: Sequence[int], length: int) -> Iterator[int]:
    """One for each place at which so many numbers start."""
    return map(hash, zip(*(numbers[start:] for start in range(length)), strict=False))


@lru_cache(maxsize=4096)
def of_word(text: str) -> int:
    """Unlike `hash`, the same in every process."""
    return crc32(text.encode(errors="replace"))


def of_prose(token: Token) -> list[int]:
    """First the whole, then its phrases, which last when it is edited or wrapped anew."""
    is_comment = token.kind == "comment"
    words = _WORD.findall(token.text.lower() if is_comment else token.text)
    if not words:
        return []
    whole = " ".join(words) if is_comment else token.text.strip("\"'`")
    return [of_word(whole), *runs([*map(of_word, words)], _PHRASE)]


def of_constant(number: str) -> list[int]:
    """Nothing for a number as plain as 12 or 0.5 or 1000."""
    plain = number.lower().replace("_", "").rstrip("lu")
    try:
        value = int(plain, 0) if plain.startswith(("0x", "0b")) else float(plain.rstrip("fdn"))
        digits = f"{value:.15e}".partition("e")[0].replace(".", "").rstrip("0")
    except (ValueError, OverflowError):
        return []
    return [hash(value)] if len(digits) >= _ODD_DIGITS else []


def of_mistake(wrong: WrongAnswer) -> int:
    return hash((of_word(wrong.check), of_word(wrong.answer)))


def _uses(code: Sequence[Token], shapes: list[int]) -> Iterator[int]:
    """Links each use of a name to the one before, whatever was put between them."""
    last: dict[str, int] = {}
    for token, around in zip(code, runs([0, *shapes, 0, 0], 4), strict=True):
        if token.kind == "name":
            if token.text in last:
                yield hash((last[token.text], around))
            last[token.text] = around
