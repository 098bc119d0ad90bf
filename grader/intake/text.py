"""Bytes to text, by rule and never by a detector, which guesses wrongly on short files."""

import codecs
from dataclasses import dataclass

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32LE"),
    (codecs.BOM_UTF32_BE, "UTF-32BE"),
    (codecs.BOM_UTF16_LE, "UTF-16LE"),
    (codecs.BOM_UTF16_BE, "UTF-16BE"),
)
_END_OF_FILE_MARKS = "\x1a\0"


@dataclass(frozen=True)
class Decoded:
    text: str
    """With LF line ends and no byte-order mark."""
    assumed: str | None = None
    """The encoding that was used, where the file is neither UTF-8 nor marked."""


def decode(data: bytes, fallback: str = "cp1252") -> Decoded:
    """Try a byte-order mark, then UTF-8, then `fallback`. Never fails."""
    for mark, encoding in WIDE_MARKS:
        if data.startswith(mark):
            return Decoded(_tidy(data.decode(encoding, "replace")))
    if wide := _unmarked_utf16(data):
        return Decoded(_tidy(data.decode(wide, "replace")), wide)
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return Decoded(_tidy(data.decode("utf-8")))
    except UnicodeDecodeError:
        return Decoded(_tidy(data.decode(fallback, "replace")), fallback)


def _unmarked_utf16(data: bytes) -> str | None:
    """In mostly Latin text, every other byte of UTF-16 is zero."""
    even, odd = data[:4096:2], data[1:4096:2]
    for high, low, encoding in ((odd, even, "UTF-16LE"), (even, odd, "UTF-16BE")):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 20:
            return encoding
    return None


def _tidy(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip(_END_OF_FILE_MARKS)
    # CR CR LF is one line end that was converted twice.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
