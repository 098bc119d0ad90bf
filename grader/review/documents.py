"""The files of a submission, as the page shows them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from markupsafe import Markup

from grader.classroom.attachments import TEXT
from grader.classroom.store import Store
from grader.model.outcomes import Subject
from grader.render.highlight import highlight
from grader.render.text import clip

_LINES_A_FILE = 4000
_LINES_A_PAGE = 12_000
_LONGEST_LINE = 4000


@dataclass(frozen=True)
class Document:
    path: str
    media_type: str
    """Empty for a file that is only listed."""
    read: Callable[[], bytes]


@dataclass(frozen=True)
class Excerpt:
    lines: list[Markup]
    left_out: int


def documents(store: Store, submission: str, subject: Subject) -> list[Document]:
    """The graded sources, and then whatever else was handed in."""

    def source(name: str, text: str) -> Document:
        return Document(name, TEXT, lambda: text.encode(errors="replace"))

    def attachment(number: int, path: str, media_type: str) -> Document:
        def read() -> bytes:
            found = store.attachment(submission, number)
            return found.data if found else b""

        return Document(path, media_type, read)

    sources = [source(each.name, each.text) for each in subject.sources]
    return sources + [attachment(*each) for each in store.attachments(submission)]


def excerpts(files: Iterable[Document], veil: Callable[[str], str]) -> Iterator[Excerpt | None]:
    """One for each file: its highlighted lines if it is text, as far as the page has room."""
    room = _LINES_A_PAGE
    for file in files:
        if file.media_type != TEXT:
            yield None
            continue
        lines = file.read().decode().removesuffix("\n").split("\n")
        shown = [clip(line, _LONGEST_LINE) for line in lines[: min(room, _LINES_A_FILE)]]
        room -= len(shown)
        html = highlight(file.path, veil("\n".join(shown))) if shown else []
        yield Excerpt(html, len(lines) - len(shown))
