"""What a file really is, whatever its name says."""

import re
from typing import Literal, TypeAlias

from grader.intake.text import decode

FileType: TypeAlias = Literal["text", "png", "jpeg", "gif", "pdf", "zip"]

IMAGES = ("png", "jpeg", "gif", "image")
DESCRIPTIONS = {
    "text": "plain text",
    "png": "a PNG image",
    "jpeg": "a JPEG image",
    "gif": "a GIF image",
    "image": "an image in another format",
    "pdf": "a PDF",
    "zip": "a zip archive or an Office document",
    "rtf": "rich text (RTF)",
    "binary": "a binary file",
}
_SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "image": rb"RIFF....WEBP|II\*\x00|MM\x00\*|....ftyp(heic|avif)|BM....\x00\x00\x00\x00",
    "pdf": rb"%PDF-",
    "zip": rb"PK\x03\x04",
    "rtf": rb"\{\\rtf",
}
_SAMPLE_BYTES = 8192


def file_type(data: bytes) -> str:
    """A key of `DESCRIPTIONS`. Text may be in any encoding."""
    for name, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return name
    text = decode(data[:_SAMPLE_BYTES]).text
    controls = len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", text))
    return "binary" if "\0" in text or controls > len(text) / 20 else "text"
