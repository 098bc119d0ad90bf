"""What a file really is, judged by its first bytes and then by its name."""

import re
from pathlib import PurePosixPath
from typing import Literal, TypeAlias

from grader.intake.refusals import refusal
from grader.intake.text import decode
from grader.model.submission import Refusal, SubmittedFile

_ZIP_START = b"PK\x03\x04"
_CLASS_START = b"\xca\xfe\xba\xbe"
_DOCUMENT_STARTS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a Rich Text document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_DOCUMENT_SUFFIXES = {
    ".doc": "a Word document",
    ".docx": "a Word document",
    ".odt": "an OpenDocument text",
    ".pages": "a Pages document",
    ".pdf": "a PDF",
    ".rtf": "a Rich Text document",
    ".xlsx": "a spreadsheet",
    ".ipynb": "a notebook",
}
_OFFICE_MEMBERS = (b"[Content_Types].xml", b"mimetypeapplication/vnd.oasis")
_OTHER_ARCHIVE_STARTS = {
    b"7z\xbc\xaf\x27\x1c": "7z",
    b"Rar!\x1a\x07": "RAR",
    b"\x1f\x8b\x08": "gzip",
    b"\xfd7zXZ\x00": "xz",
}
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


def is_zip_name(path: str) -> bool:
    return path.lower().endswith(".zip")


def is_compiled_name(path: str) -> bool:
    return path.lower().endswith((".class", ".pyc"))


def is_zip_in_disguise(file: SubmittedFile, or_jar: bool) -> bool:
    """A zip under another name, but not a document that is one inside."""
    is_jar = file.path.lower().endswith(".jar")
    return file.data.startswith(_ZIP_START) and not _document_kind(file) and (or_jar or not is_jar)


def unknown_archive(path: str, data: bytes) -> Refusal | None:
    kinds = [kind for start, kind in _OTHER_ARCHIVE_STARTS.items() if data.startswith(start)]
    if data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]:
        kinds.append("tar")
    if kinds:
        return refusal("unknown-archive", f"{path} is a {kinds[0]} archive. Hand in a zip.")
    return None


def why_not_source(file: SubmittedFile, wanted: str) -> Refusal | None:
    """Why a file cannot be the source code that is `wanted`, if it cannot."""
    path, data = file.path, file.data
    if document := _document_kind(file):
        advice = f"Save the code as plain text from your code editor, and hand in {wanted}."
        return refusal("document", f"{path} is {document}, not source code. {advice}")
    if data.startswith(_CLASS_START):
        return compiled(path, wanted)
    if archive := unknown_archive(path, data):
        return archive
    start = decode(data[:4096]).text
    if start.count("\0") > 2:
        return refusal("not-text", f"{path} holds binary data, not text. Hand in {wanted}.")
    if not start.strip() and not decode(data).text.strip():
        advice = "Save your work in the editor, and hand it in again."
        return refusal("empty-file", f"{path} is empty. {advice}")
    return None


def compiled(path: str, wanted: str) -> Refusal:
    return refusal("compiled", f"{path} is compiled code. Hand in its source, {wanted}.")


def _document_kind(file: SubmittedFile) -> str | None:
    for start, kind in _DOCUMENT_STARTS.items():
        if file.data.startswith(start):
            return kind
    if named := _DOCUMENT_SUFFIXES.get(PurePosixPath(file.path).suffix.lower()):
        return named
    if file.data.startswith(_ZIP_START) and any(name in file.data for name in _OFFICE_MEMBERS):
        return "an Office document"
    return None


def file_type(data: bytes) -> str:
    """A key of `DESCRIPTIONS`. Text may be in any encoding."""
    for name, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return name
    text = decode(data[:_SAMPLE_BYTES]).text
    controls = len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", text))
    return "binary" if "\0" in text or controls > len(text) / 20 else "text"
