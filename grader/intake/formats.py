"""What a file really is, judged by its first bytes and then by its name."""

import re
from pathlib import PurePosixPath
from typing import Literal, TypeAlias

from grader.intake.notebooks import notebook_stem
from grader.intake.refusals import refusal
from grader.intake.text import decode
from grader.model.submission import Refusal, SubmittedFile

SIGNATURES = {
    "png": rb"\x89PNG\r\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
    "image": rb"II\*\x00|MM\x00\*|....ftyp(heic|avif)|BM....\x00\x00\x00\x00",
    "pdf": rb"\s*(\xef\xbb\xbf)?%PDF-",
    "rtf": rb"\{\\rtf",
    "office": rb"\xd0\xcf\x11\xe0",
    "class": rb"\xca\xfe\xba\xbe",
    "zip": rb"PK\x03\x04",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "RAR": rb"Rar!\x1a\x07",
    "gzip": rb"\x1f\x8b\x08",
    "xz": rb"\xfd7zXZ\x00",
    "tar": rb"(?=.{0,256}\x00).{257}ustar[\x00 ]",
}
_DOCUMENTS = {
    "pdf": "a PDF",
    "rtf": "a Rich Text document",
    "office": "an Office document",
    "png": "a picture",
    "jpeg": "a picture",
}
_DOCUMENT_SUFFIXES = {
    ".doc": "a Word document",
    ".docx": "a Word document",
    ".odt": "an OpenDocument text",
    ".pages": "a Pages document",
    ".pdf": "a PDF",
    ".rtf": "a Rich Text document",
    ".xlsx": "a spreadsheet",
}
_OFFICE_MEMBERS = (b"[Content_Types].xml", b"mimetypeapplication/vnd.oasis")
FileType: TypeAlias = Literal["text", "png", "jpeg", "gif", "pdf", "zip"]
IMAGES = ("png", "jpeg", "gif", "webp", "image")
DESCRIPTIONS = {
    "text": "plain text",
    "png": "a PNG image",
    "jpeg": "a JPEG image",
    "gif": "a GIF image",
    "webp": "a WebP image",
    "image": "an image in another format",
    "pdf": "a PDF",
    "zip": "a zip archive or an Office document",
    "rtf": "rich text (RTF)",
    "binary": "a binary file",
}
_SAMPLE_BYTES = 8192


def signature(data: bytes) -> str | None:
    """The key in `SIGNATURES` of the format that `data` starts as."""
    return next((name for name, start in SIGNATURES.items() if re.match(start, data, re.S)), None)


def is_zip_name(path: str) -> bool:
    return path.lower().endswith(".zip")


def is_compiled_name(path: str) -> bool:
    return path.lower().endswith((".class", ".pyc"))


def is_zip_in_disguise(file: SubmittedFile, or_jar: bool) -> bool:
    """A zip under another name, but not a document that is one inside."""
    is_jar = file.path.lower().endswith(".jar")
    return signature(file.data) == "zip" and not _document_kind(file) and (or_jar or not is_jar)


def unknown_archive(path: str, data: bytes) -> Refusal | None:
    if (kind := signature(data)) in ("7z", "RAR", "gzip", "xz", "tar"):
        return refusal("unknown-archive", f"{path} is a {kind} archive. Hand in a zip.")
    return None


def why_not_source(file: SubmittedFile, wanted: str) -> Refusal | None:
    """Why a file cannot be the source code that is `wanted`, if it cannot."""
    path, data = file.path, file.data
    if document := _document_kind(file):
        advice = f"Save the code as plain text from your code editor, and hand in {wanted}."
        return refusal("document", f"{path} is {document}, not source code. {advice}")
    if signature(data) == "class":
        return compiled(path, wanted)
    if archive := unknown_archive(path, data):
        return archive
    text = decode(data).text
    if text.count("\0", 0, 4096) > 2:
        return refusal("not-text", f"{path} holds binary data, not text. Hand in {wanted}.")
    if not text.strip():
        advice = "Save your work in the editor, and hand it in again."
        return refusal("empty-file", f"{path} is empty. {advice}")
    return None


def compiled(path: str, wanted: str) -> Refusal:
    return refusal("compiled", f"{path} is compiled code. Hand in its source, {wanted}.")


def _document_kind(file: SubmittedFile) -> str | None:
    if (kind := signature(file.data)) in _DOCUMENTS:
        return _DOCUMENTS[kind]
    if named := _DOCUMENT_SUFFIXES.get(PurePosixPath(file.path).suffix.lower()):
        return named
    if notebook_stem(file):
        return "a notebook"
    if kind == "zip" and any(name in file.data for name in _OFFICE_MEMBERS):
        return "an Office document"
    return None


def file_type(data: bytes) -> str:
    """A key of `DESCRIPTIONS`. Text may be in any encoding."""
    if (kind := signature(data)) in DESCRIPTIONS:
        return kind
    text = decode(data[:_SAMPLE_BYTES]).text
    controls = len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", text))
    return "binary" if "\0" in text or controls > len(text) / 20 else "text"
