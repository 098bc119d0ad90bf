"""Bytes to text, for submissions, assignments and sheets alike."""

import codecs
from dataclasses import dataclass
from functools import lru_cache

from chardet import EncodingEra

# `chardet.detect` is this, and then a guess at the human language, for which it unpacks 23 MB of
# tables. The name is private, so chardet's version is pinned and a test compares the two.
from chardet.pipeline.orchestrator import _run_pipeline_core as detect

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_END_OF_FILE_MARKS = "\x1a\0"


@dataclass(frozen=True)
class Decoded:
    text: str
    """With LF line ends and no byte-order mark."""
    assumed: str | None = None
    """The encoding that was used, where the file is neither UTF-8 nor marked."""


# A file is decoded several times over while the work is looked for.
@lru_cache(maxsize=1)
def encoding_of(data: bytes, *legacy: str) -> str:
    """Unicode or one of `legacy`, the last if none fits. Its codec keeps a byte-order mark."""
    # cp1252 stands for any of `legacy`: chardet refuses some codecs, and swaps others for a
    # relative, such as a Shift JIS that reads a backslash as a yen sign.
    found = detect(
        data,
        EncodingEra.ALL,
        include_encodings=frozenset(("ascii", *_UNICODE, "cp1252")),
        no_match_encoding=None,
        max_bytes=len(data) + 1,
    )[0].encoding
    if found == "ascii":
        return "utf-8"
    if found in ("utf-16", "utf-32"):
        return f"{found}-le" if data.startswith(codecs.BOM_LE) else f"{found}-be"
    return found if found and found in (*_UNICODE, *legacy) else legacy[-1]


def decode(data: bytes, fallback: str = "cp1252") -> Decoded:
    """Never fails."""
    data = data.removeprefix(codecs.BOM_UTF8)
    encoding = encoding_of(data, fallback)
    text = data.decode(encoding, "replace")
    is_certain = encoding == "utf-8" or text.startswith("\ufeff")
    name = encoding.replace("utf-16-le", "UTF-16LE").replace("utf-16-be", "UTF-16BE")
    text = text.lstrip("\ufeff").rstrip(_END_OF_FILE_MARKS)
    # CR CR LF is one line end that was converted twice.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, None if is_certain else name)
