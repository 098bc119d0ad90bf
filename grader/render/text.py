"""Making a submission's text safe to show, and short enough."""

import re
from itertools import takewhile
from typing import NamedTuple

# Control characters but tab and line feed, what XML and UTF-8 cannot hold, and the invisible
# characters that break lines or reorder the text around them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
_CUT = " [...] "
_LONGEST_WORD = 16


def visible(text: str) -> str:
    """Spell out, as `\\x1b`, each character that a terminal would obey or a file could not hold."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def clip(text: str, limit: int) -> str:
    """Drop the middle of a long text, since a message often ends with what matters."""
    if len(text) <= limit:
        return text
    half = max(1, (limit - len(_CUT)) // 2)
    return text[:half] + _CUT + text[-half:]


def shown(text: str, limit: int) -> str:
    """Visible, and no longer than the limit even after that."""
    return clip(visible(clip(text, limit)), limit)


def abridge(lines: tuple[str, ...], limit: int, indent: str = "") -> tuple[str, ...]:
    """Keep a transcript's first line, which sets the scene, and its last ones."""
    if len(lines) <= max(limit, 3):
        return lines
    tail = lines[-max(limit - 2, 1) :]
    return (lines[0], f"{indent}... {len(lines) - len(tail) - 1} more lines ...", *tail)


class Contrast(NamedTuple):
    """A text, parted around the stretch in which it differs from another."""

    before: str
    different: str
    after: str


def contrast(text: str, other: str, limit: int) -> Contrast:
    """However long the texts are, the first difference is among what is kept."""
    start = _common_start(text, other)
    end = len(text) - _common_start(text[start:][::-1], other[start:][::-1])
    # Whole words are easier to read than the letters that happen to differ.
    start -= _letters_at_start(text[:start][::-1])
    end += _letters_at_start(text[end:])
    each = limit if len(text) <= limit else limit // 3
    return Contrast(clip(text[:start], each), clip(text[start:end], each), clip(text[end:], each))


def _common_start(text: str, other: str) -> int:
    pairs = enumerate(zip(text, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(text), len(other)))


def _letters_at_start(text: str) -> int:
    return sum(1 for _ in takewhile(str.isalnum, text[:_LONGEST_WORD]))
