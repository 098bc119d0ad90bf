"""What the pages about shared faults show."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup
from werkzeug.exceptions import NotFound

from grader.classroom.journal import BANK
from grader.classroom.records import Record
from grader.classroom.results import Results
from grader.model.outcomes import Suspect
from grader.render.text import clip
from grader.review import fault_marks
from grader.review.fault_marks import Given
from grader.review.faults import Occurrence, Sharers, occurrences, typical
from grader.review.marking import Marking, excerpts
from grader.review.queue import Queue

_CONTEXT_LINES = 2
_LONGEST_TEXT = 400

Veil = Callable[[Record], Callable[[str], str]]
"""Gives what hides a submission's names in a text."""


@dataclass(frozen=True)
class Row:
    """Of the list of faults."""

    id: str
    title: str
    hidden: bool
    sharers: Sharers
    given: list[Given]


@dataclass(frozen=True)
class Card:
    """One submission, on the page of a fault."""

    marking: Marking
    fault: Occurrence
    veil: Callable[[str], str]
    held: list[Given]
    offered: list[Given]

    def show(self, words: str) -> str:
        return clip(self.veil(words), _LONGEST_TEXT)

    @property
    def passages(self) -> Iterator[tuple[Suspect, list[tuple[int, Markup]]]]:
        """Each suspect, the likeliest first, with its lines and those around them."""
        paths = {suspect.file for suspect in self.fault.suspects}
        files = [file for file in self.marking.documents if file.path in paths]
        texts = zip(files, excerpts(files, self.veil), strict=True)
        code = {file.path: list(enumerate(text.lines, 1)) for file, text in texts if text}
        for suspect in self.fault.suspects:
            start = max(0, suspect.line - 1 - _CONTEXT_LINES)
            if lines := code.get(suspect.file, [])[start : suspect.end_line + _CONTEXT_LINES]:
                yield suspect, lines


def fault_list(results: Results, index: Mapping[str, Sharers], veil: Veil) -> list[Row]:
    """The most widely shared first. One that is marked stays listed, so that it can be undone."""
    given = fault_marks.given(results.journal.current(BANK))
    rows = (
        _row(fault, index.get(fault, []), given, veil)
        for fault in {*index, *(each.mark.fault for each in given)}
    )
    listed = (row for row in rows if len(row.sharers) > 1 or row.given)
    return sorted(listed, key=lambda row: (-len(row.sharers), row.title, row.id))


def fault_page(
    results: Results, fault: str, sharers: Sharers, roll: Queue, veil: Veil
) -> dict[str, Any]:
    bank = results.journal.current(BANK)
    given = fault_marks.given(bank, fault)
    version = fault_marks.version(bank, fault)
    if not (sharers or version):
        raise NotFound("No submission has this fault now.")
    cards = [_card(Marking(results, record), own, given, veil) for record, own in sharers]
    cards.sort(key=lambda card: (not card.offered, roll.position(card.marking.record.number)))
    got = {submission for each in given if each.source for submission in each.submissions}
    got -= {record.id for record, _ in sharers}
    others = (Marking(results, record) for record in results.store.records() if record.id in got)
    return {
        "row": _row(fault, sharers, given, veil),
        "version": version,
        "cards": cards,
        "fixed": [
            marking.record.number
            for marking in others
            if any(each.source and each.is_held_by(marking) for each in given)
        ],
    }


def beside_submission(marking: Marking) -> dict[str, Any]:
    """Its faults, the marks that others got for them, and comments on faults that it has fixed."""
    faults = occurrences(marking.outcomes)
    offered, outlived = [], []
    for each in fault_marks.given(marking.bank):
        if fault := faults.get(each.mark.fault):
            if each.is_offered_to(marking, fault):
                offered.append(each)
        elif each.source and marking.record.id in each.submissions and each.is_held_by(marking):
            outlived.append(each)
    return {"faults": list(faults.values()), "offered": offered, "outlived": outlived}


def _row(fault: str, sharers: Sharers, given: list[Given], veil: Veil) -> Row:
    own = [each for each in given if each.mark.fault == fault]
    title = own[0].mark.title if own else "Nobody has this fault now"
    if sharers:
        record, example = typical(sharers)
        title = veil(record)(example.title)
    hidden = any(each.hidden for _, each in sharers)
    return Row(fault, clip(title, _LONGEST_TEXT), hidden, sharers, own)


def _card(marking: Marking, fault: Occurrence, given: list[Given], veil: Veil) -> Card:
    return Card(
        marking,
        fault,
        veil(marking.record),
        [each for each in given if each.is_held_by(marking)],
        [each for each in given if each.is_offered_to(marking, fault)],
    )
