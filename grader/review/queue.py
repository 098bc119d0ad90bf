"""The class in marking order: how far that has come, and which TA has what open."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.files import write_whole
from grader.classroom.records import Course, Record, Summary
from grader.review import names

# A tab in the background may call in as rarely as once a minute.
_LASTS_SECONDS = 90


@dataclass(frozen=True)
class Position:
    record: Record
    summary: Summary
    label: str
    readers: list[str]
    """Other TAs who have it open."""


class Queue:
    """Every submission that has been graded."""

    def __init__(
        self,
        course: Course,
        records: Sequence[Record],
        readers: Mapping[int, list[str]],
        hide_names: bool,
    ) -> None:
        labels = names.labels(records, course, hide_names)
        places = (
            Position(each, each.summary, labels[each.number], readers.get(each.number, []))
            for each in records
            if each.summary
        )
        self.places = sorted(places, key=lambda place: place.label.casefold())
        self.reviewed = sum(place.summary.reviewed for place in self.places)
        self._index = {place.record.number: at for at, place in enumerate(self.places)}

    def beside(self, number: int, step: int) -> Position:
        return self.places[(self._index[number] + step) % len(self.places)]

    def label(self, number: int) -> str:
        return self.beside(number, 0).label

    def position(self, number: int) -> int:
        return self._index[number] + 1

    def next_unreviewed(self, after: int | None) -> Position | None:
        """Goes round the end of the class, and leaves for last what another TA has open."""
        start = self._index.get(after or 0, -1) + 1
        waiting = (
            place
            for place in self.places[start:] + self.places[:start]
            if not place.summary.reviewed and place.record.number != after
        )
        return min(waiting, key=lambda place: bool(place.readers), default=None)


class Presence:
    """Only a courtesy, so a failure here never stops anyone from marking."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / ".reviewing"

    def arrive(self, marker: str, number: int) -> None:
        with suppress(OSError):
            write_whole(self._file(marker), f"{number} {marker}".encode())

    def leave(self, marker: str) -> None:
        with suppress(OSError):
            self._file(marker).unlink()

    def others(self, marker: str) -> dict[int, list[str]]:
        """The other TAs, by the number of the submission that they have open."""
        found = defaultdict(list)
        for path in self._folder.glob("*.txt"):
            with suppress(OSError, ValueError):
                number, name = path.read_text(encoding="utf-8").split(" ", 1)
                if name != marker and time.time() - path.stat().st_mtime < _LASTS_SECONDS:
                    found[int(number)].append(name)
        return dict(found)

    def _file(self, marker: str) -> Path:
        return self._folder / f"{hashlib.sha256(marker.encode()).hexdigest()[:16]}.txt"
