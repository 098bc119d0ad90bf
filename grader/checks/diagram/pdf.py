"""Find the copy of its model that draw.io leaves in a PDF.

This is one pass over the bytes, as in draw.io itself. A full PDF parser follows references,
which a file can tie in loops, and gives up on damage that does not touch the model.
"""

import re
import zlib
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote

from grader.checks.diagram.limits import MAX_BYTES, Inflater, TooLarge, Unreadable
from grader.intake.formats import SIGNATURES

_MAX_PLACES = 20_000
_DICTIONARY_BYTES = 1024

# The Subject is written in place, or as an object of its own.
_PLACE = re.compile(rb"(?:/Subject|\bobj)\s{0,16}(?P<string>\(|<(?!<))|\bstream\r?\n")
_LITERAL_PART = re.compile(rb"(?:[^\\()]++|\\.)*+([()])", re.DOTALL)
_HEX = re.compile(rb"[0-9A-Fa-f\s]*")
_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|\r\n?|\n|(.))", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}
_MODEL = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:mxfile|mxGraphModel)\b")


def is_pdf(data: bytes) -> bool:
    return bool(re.search(SIGNATURES["pdf"], data[:1024]))


def embedded_model(data: bytes) -> str:
    """The model's XML. Of several, the last: a PDF is edited by appending to it."""
    texts = list(islice(_texts(data, Inflater()), _MAX_PLACES))
    if len(texts) == _MAX_PLACES:
        raise TooLarge
    for text in reversed(texts):
        if _MODEL.match(text):
            return text
    if b"/Encrypt" in data:
        raise Unreadable("is encrypted")
    if b"%%EOF" not in data[-2048:]:
        raise Unreadable("is a damaged PDF")
    raise Unreadable("holds no draw.io model, as with a scan or another tool's export")


def _texts(data: bytes, inflater: Inflater, *, nested: bool = False) -> Iterator[str]:
    """What each string or stream holds, with "" for those that cannot be a model."""
    position = 0
    while place := _PLACE.search(data, position):
        start = place.end()
        if place["string"]:
            read = _literal_string if place["string"] == b"(" else _hex_string
            string, position = read(data, start)
            yield _subject(string)
            continue
        dictionary = data[max(position, start - _DICTIONARY_BYTES) : start].rpartition(b"endobj")[2]
        position = data.find(b"endstream", start)
        if position < 0 or nested:
            return
        if b"/ObjStm" in dictionary:
            objects = _unpacked(data[start:position], dictionary, inflater)
            yield ""
            yield from _texts(objects, inflater, nested=True)
        elif b"/EmbeddedFile" in dictionary:
            attached = _unpacked(data[start:position], dictionary, inflater)
            yield attached.decode("utf-8-sig", errors="replace")
        else:
            yield ""


def _unpacked(stream: bytes, dictionary: bytes, inflater: Inflater) -> bytes:
    if b"/FlateDecode" not in dictionary:
        return stream
    try:
        return inflater.inflate(stream, header=True)
    except zlib.error:
        return b""


def _literal_string(data: bytes, start: int) -> tuple[bytes, int]:
    depth, position = 1, start
    while depth:
        part = _LITERAL_PART.match(data, position)
        if part is None:
            return b"", len(data)
        depth += 1 if part[1] == b"(" else -1
        position = part.end()
        if position - start > MAX_BYTES or depth > _MAX_PLACES:
            raise TooLarge
    return _ESCAPE.sub(_unescaped, data[start : position - 1]), position


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape[1]:
        return bytes([int(escape[1], 8) % 256])
    return _ESCAPED.get(escape[2], escape[2] or b"")


def _hex_string(data: bytes, start: int) -> tuple[bytes, int]:
    run = _HEX.match(data, start)
    assert run, "the pattern matches nothing too"
    digits = run[0].translate(None, b" \t\r\n\f\v").decode("ascii")
    return bytes.fromhex(digits + "0" * (len(digits) % 2)), run.end()


def _subject(string: bytes) -> str:
    if len(string) > MAX_BYTES:
        raise TooLarge
    text = string.decode("utf-16" if string.startswith(b"\xfe\xff") else "utf-8-sig", "replace")
    if not text.startswith("%3C"):
        return text
    # draw.io escapes brackets once more than the PDF format asks.
    return unquote(text.replace("\\(", "(").replace("\\)", ")"))
