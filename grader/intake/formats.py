"""What a file really is, judged by its first bytes and then by its name."""

from pathlib import PurePosixPath

from grader.intake.refusals import refusal
from grader.intake.text import decode
from grader.model.submission import Refusal, SubmittedFile

ZIP_START = b"PK\x03\x04"
COMPILED_SUFFIXES = (".class", ".pyc")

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
    ".ipynb": "a notebook",
}
_OFFICE_MEMBERS = (b"[Content_Types].xml", b"mimetypeapplication/vnd.oasis")
_OTHER_ARCHIVE_STARTS = (b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07")


def is_zip(file: SubmittedFile) -> bool:
    """A zip whatever it is called, but no document or library that is one inside."""
    suffix = PurePosixPath(file.path).suffix.lower()
    if suffix == ".zip":
        return file.data.startswith(b"PK") or not file.data or bool(_zip_end(file.data))
    return (
        file.data.startswith(ZIP_START) and suffix in ("", ".java", ".py") and not _is_office(file)
    )


def _zip_end(data: bytes) -> bool:
    return b"PK\x05\x06" in data[-70_000:]


def _is_office(file: SubmittedFile) -> bool:
    return any(member in file.data for member in _OFFICE_MEMBERS)


def unknown_archive(file: SubmittedFile) -> Refusal | None:
    if file.data.startswith(_OTHER_ARCHIVE_STARTS):
        return refusal("unknown-archive", f"{file.path} is a 7z or RAR archive. Hand in a zip.")
    return None


def why_not_source(file: SubmittedFile, wanted: str) -> Refusal | None:
    """Why a file cannot be the source code that is `wanted`, if it cannot."""
    path, data = file.path, file.data
    if document := _document_kind(file):
        advice = f"Save the code as plain text from your code editor, and hand in {wanted}."
        return refusal("document", f"{path} is {document}, not source code. {advice}")
    if path.lower().endswith((*COMPILED_SUFFIXES, ".jar")) or data.startswith(b"\xca\xfe\xba\xbe"):
        return compiled(path, wanted)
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
    return "an Office document" if file.data.startswith(ZIP_START) and _is_office(file) else None
