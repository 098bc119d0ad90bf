"""The class in the order in which it is marked, and how far that has come."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from grader.classroom.records import Record, Summary
from grader.review import names


@dataclass(frozen=True)
class Place:
    record: Record
    summary: Summary
    label: str
    readers: list[str]
    """Other TAs who have it open."""


class Roll:
    """Every submission that has been graded."""

    def __init__(
        self, records: Iterable[Record], readers: Mapping[int, list[str]], hide_names: bool
    ) -> None:
        places = (
            Place(each, each.summary, names.label(each, hide_names), readers.get(each.number, []))
            for each in records
            if each.summary
        )
        self.places = sorted(places, key=lambda place: place.label.casefold())
        self.reviewed = sum(place.summary.reviewed for place in self.places)
        self._index = {place.record.number: at for at, place in enumerate(self.places)}

    def beside(self, number: int, step: int) -> Place:
        return self.places[(self._index[number] + step) % len(self.places)]

    def position(self, number: int) -> int:
        return self._index[number] + 1

    def next_unreviewed(self, after: int | None) -> Place | None:
        """Goes round the end of the class, and leaves for last what another TA has open."""
        start = self._index.get(after or 0, -1) + 1
        waiting = (
            place
            for place in self.places[start:] + self.places[:start]
            if not place.summary.reviewed and place.record.number != after
        )
        return min(waiting, key=lambda place: bool(place.readers), default=None)
