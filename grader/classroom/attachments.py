"""Choose what a TA must see of a submission beside its source, and keep that within limits."""

import re

from grader.classroom.records import Attachment
from grader.intake.entries import MB
from grader.intake.text import decode
from grader.model.submission import Submission, SubmittedFile

TEXT = "text/plain"
MOST_FILES = 60
MOST_BYTES = 40 * MB
MOST_TEXT_BYTES = MB // 2

# By content, since a name is the student's claim.
_SIGNATURES = {
    "application/pdf": re.compile(rb"\s*(?:\xef\xbb\xbf)?%PDF-"),
    "image/png": re.compile(rb"\x89PNG\r\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.S),
}
_SVG = "image/svg+xml"


def choose(submission: Submission, encoding: str) -> tuple[Attachment, ...]:
    """PDFs come first, then images, then text, each nearest the top folder first."""
    sources = {source.text for source in submission.sources}
    read = (_read(file, encoding) for file in submission.files)
    others = [a for a in read if a.media_type != TEXT or a.data.decode() not in sources]
    others.sort(key=lambda a: (not a.media_type, a.media_type[:5], a.path.count("/"), a.path))
    room = MOST_BYTES
    chosen = []
    for attachment in others[:MOST_FILES]:
        fits = len(attachment.data) <= room
        chosen.append(attachment if fits else Attachment(attachment.path, "", b""))
        room -= len(chosen[-1].data)
    if len(others) > MOST_FILES:
        chosen.append(Attachment(f"and {len(others) - MOST_FILES} more", "", b""))
    return tuple(chosen)


def _read(file: SubmittedFile, encoding: str) -> Attachment:
    for media_type, signature in _SIGNATURES.items():
        if signature.match(file.data):
            return Attachment(file.path, media_type, file.data)
    if file.path.lower().endswith(".svg"):
        return Attachment(file.path, _SVG, file.data)
    if len(file.data) <= MOST_TEXT_BYTES and "\0" not in (text := decode(file.data, encoding).text):
        return Attachment(file.path, TEXT, text.encode(errors="replace"))
    return Attachment(file.path, "", b"")
