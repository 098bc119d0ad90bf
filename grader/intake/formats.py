"""What a file really is, judged by its first bytes and then by its name."""

from pathlib import PurePosixPath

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
