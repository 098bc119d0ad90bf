"""`report.html`: one file that needs no network and runs no script."""

from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from grader.model.outcomes import Location, Outcome, Picture, Status
from grader.model.report import Report
from grader.render import dialogue, text, wording
from grader.render.listing import Listing
from grader.render.templates import environment

MAX_BYTES = 1_000_000
_MANY_CHECKS = 1000
_MANY_CAUSES = 100


@dataclass(frozen=True)
class Room:
    """How much of what a submission produced the page shows."""

    characters: int = 2700
    items: int = 54
    """Of one list: findings, notices, or the lines of a transcript."""
    source_lines: int = 5400
    picture_bytes: int = 540_000
    checks: int | None = None
    causes: int | None = None


def _rooms(report: Report) -> Iterator[Room]:
    """Each is smaller. The far end of a long list goes before what the first causes show."""
    room = Room()
    yield room
    if len(report.checks) > _MANY_CHECKS or len(report.causes) > _MANY_CAUSES:
        room = replace(room, checks=_MANY_CHECKS, causes=_MANY_CAUSES)
        yield room
    while room.items:
        room = replace(
            room,
            characters=room.characters // 3,
            items=room.items // 3,
            source_lines=room.source_lines // 3,
            picture_bytes=room.picture_bytes // 3,
        )
        yield room
    yield replace(room, checks=50, causes=5)


@dataclass
class Gallery:
    """Turns pictures into addresses for `<img>`, in which no script of theirs can run."""

    bytes_left: int

    def hang(self, pictures: tuple[Picture, ...]) -> list[tuple[str, str]]:
        """Titles and addresses, of all the pictures or of none."""
        encoded = [b64encode(each.svg.encode(errors="replace")).decode() for each in pictures]
        size = sum(map(len, encoded))
        if size > self.bytes_left:
            return []
        self.bytes_left -= size
        return [
            (picture.title, f"data:image/svg+xml;base64,{data}")
            for picture, data in zip(pictures, encoded, strict=True)
        ]


@dataclass
class Section:
    """The checks of a level."""

    notable: list[Outcome] = field(default_factory=list)
    folded: dict[Status, list[Outcome]] = field(default_factory=lambda: defaultdict(list))
    """Those of which the status says nearly all."""

    @property
    def is_open(self) -> bool:
        """A long list of failures would bury the rest of the page, and the causes cover it."""
        news = [each for each in self.notable if _is_news(each)]
        return 0 < len(news) <= 6

    @property
    def tally(self) -> list[tuple[Status, int]]:
        counts = Counter(each.status for each in chain(self.notable, *self.folded.values()))
        return [(status, counts[status]) for status in Status if counts[status]]

    def add(self, outcome: Outcome) -> None:
        routine = outcome.status in (Status.BLOCKED, Status.NOT_RUN, Status.ERROR) or (
            outcome.status is Status.PASSED and not outcome.message and not outcome.findings
        )
        (self.folded[outcome.status] if routine else self.notable).append(outcome)


def _is_news(outcome: Outcome) -> bool:
    return outcome.status.lost or (outcome.status is Status.PASSED and bool(outcome.message))


def render(report: Report) -> str:
    """The page, with less of the submission's output each time that it comes out too large."""
    for room in _rooms(report):
        page = _render(report, room)
        if len(page.encode()) <= MAX_BYTES:
            break
    return page


def _render(report: Report, room: Room) -> str:
    sections: dict[str, Section] = defaultdict(Section)
    ranked = sorted(report.checks, key=lambda each: not each.status.lost)
    for outcome in ranked:
        sections[outcome.check.level].add(outcome)
    listed = {each.check.name for each in ranked[: room.checks]}
    checks = tuple(each for each in report.checks if each.check.name in listed)
    shown = replace(report, checks=checks, causes=report.causes[: room.causes])
    listing = Listing(
        shown, lines=room.source_lines, width=room.characters, notes_a_check=room.items
    )
    return (
        environment()
        .get_template("report.html.j2")
        .render(
            report=report,
            causes=shown.causes,
            listed=listed,
            sections=sections,
            listing=listing,
            room=room,
            gallery=Gallery(room.picture_bytes),
            clip=lambda words: text.clip(words, room.characters),
            Location=Location,
            talk=dialogue,
            text=text,
            wording=wording,
        )
    )
