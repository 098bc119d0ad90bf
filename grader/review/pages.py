"""The HTML of the class list, of a submission and of its history."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from grader.classroom.journal import Change, FaultMark, Reusable, Reuse, SecondLook, Value
from grader.classroom.records import Record
from grader.classroom.results import Results
from grader.model.cells import Places
from grader.model.marks import Comment, Dismissal, Mark, Penalty
from grader.model.outcomes import Fault, Line
from grader.model.report import format_points
from grader.render import text, wording
from grader.render.html import Gallery, Room
from grader.render.templates import environment
from grader.render.wording import signed
from grader.review import fault_pages, names
from grader.review.changes import since_marked
from grader.review.faults import Sharers
from grader.review.guard import Marker
from grader.review.marking import LOOK, PENALTY, REPAIR, Marking, excerpts
from grader.review.queue import Queue

_TAKEN_BACK = {
    "score": "took back the score of {}",
    "dismissal": "restored a finding of {}",
    "penalty": "took back the penalty",
    "reusable": "deleted a comment from the bank",
    "look": "took back that the marks still stand",
}


class Pages:
    """As one TA sees them at one moment."""

    def __init__(self, results: Results, marker: Marker, roll: Queue, problem: str) -> None:
        self._results = results
        self._marker = marker
        self._roll = roll
        self._shared = {
            "course": results.course,
            "marker": marker,
            "roll": roll,
            "problem": problem,
            "home": f"/{marker.token}/",
        }

    def class_list(self) -> str:
        return self._render("class", authors=self._results.journal.authors())

    def submission(self, marking: Marking, files_address: str) -> str:
        return self._render(
            "submission",
            excerpts=list(excerpts(marking.documents, self._veil(marking.record))),
            files_address=files_address,
            changes=since_marked(self._results, marking, self._veil(marking.record)),
            latest=self._results.journal.latest(),
            **self._about(marking),
        )

    def marks(self, marking: Marking) -> str:
        """The parts of a submission's page that a mark can change."""
        return self._render("marks", **self._about(marking))

    def faults(self, index: Mapping[str, Sharers]) -> str:
        rows = fault_pages.fault_list(self._results, index, self._veil)
        return self._render("faults", rows=rows)

    def fault(self, fault: str, sharers: Sharers) -> str:
        values = fault_pages.fault_page(self._results, fault, sharers, self._roll, self._veil)
        return self._render("fault", **values)

    def _about(self, marking: Marking) -> dict[str, Any]:
        room, veil = Room(), self._veil(marking.record)
        return {
            "marking": marking,
            "label": self._roll.label(marking.record.number),
            "show": lambda words: veil(text.clip(words, room.characters)),
            "transcript": lambda fault: "\n".join(
                text.abridge(wording.transcript(marking.report, fault), room.items)
            ),
            "compared": lambda fault: wording.compared(_veiled(fault, veil)),
            "describe": partial(describe, bank=marking.bank, places=marking.places),
            "history": partial(history, marking),
            "gallery": Gallery(room.picture_bytes),
            "by_fault": fault_pages.beside_submission(marking),
            "wording": wording,
            "PENALTY": PENALTY,
            "LOOK": LOOK,
        }

    def _veil(self, record: Record) -> Callable[[str], str]:
        return names.veil(record, self._results.course, self._marker.hides_names)

    def _render(self, name: str, **values: Any) -> str:
        return environment().get_template(f"review.{name}.html.j2").render(self._shared | values)


def _veiled(fault: Fault, veil: Callable[[str], str]) -> Fault:
    """Before the text is cut into marked parts, which could split a name."""

    def veiled(line: Line | None) -> Line | None:
        if line is None or (printed := veil(line.printed)) == line.printed:
            return line
        return replace(line, printed=printed, mark=line.mark and (0, len(printed)))

    if talk := fault.dialogue:
        rows = tuple(replace(row, actual=veiled(row.actual)) for row in talk.rows)
        fault = replace(fault, dialogue=replace(talk, rows=rows))
    return replace(fault, actual_text=fault.actual_text and veil(fault.actual_text))


def history(marking: Marking) -> list[tuple[Change, str]]:
    """Each change in the words of its day, with those to bank comments while they were given."""
    bank: dict[str, Change] = {}
    own: dict[str, Change] = {}
    told = []
    for change in sorted((*marking.bank_history, *marking.history), key=lambda c: c.version):
        if change.key not in marking.bank:
            words = describe(change, bank, marking.places)
            taken = own[change.key].value if change.key in own and not change.value else None
            said = bank[taken.source].value if isinstance(taken, Reuse) else taken
            if isinstance(said, Comment | Reusable):
                words += f": {_words(said)}"
            told.append((change, words))
            own[change.key] = change
            continue
        if any(isinstance(c.value, Reuse) and c.value.source == change.key for c in own.values()):
            told.append((change, _bank_change(bank[change.key].value, change.value)))
        bank[change.key] = change
    return told


def _bank_change(old: Value | None, new: Value | None) -> str:
    was, now = (_words(each) if isinstance(each, Reusable) else "" for each in (old, new))
    if was and now:
        return f"changed a comment in the bank from “{was}” to “{now}”"
    return f"put back in the bank: {now}" if now else f"deleted a comment from the bank: {was}"


def describe(change: Change, bank: Mapping[str, Change], places: Places) -> str:
    """The sentence goes after the author's name."""
    match change.value:
        case Mark(check=check, score=score, reason=reason):
            return f"gave {format_points(score)} for {check}" + (f": {reason}" if reason else "")
        case Dismissal(check="", reason=reason):
            return f"overruled the penalty for the repair: {reason}"
        case None if change.key == REPAIR:
            return "restored the penalty for the repair"
        case Dismissal(check=check, reason=reason):
            return f"overruled a finding of {check}: {reason}"
        case Penalty(percent=percent, reason=reason):
            return f"took off {format_points(percent)}%: {reason}"
        case Comment() as comment:
            return f"commented{_line(comment, places)}: {_words(comment)}"
        case Reusable() as comment:
            return f"put in the bank: {_words(comment)}"
        case Reuse() as reuse:
            source = bank[reuse.source].value
            words = _words(source) if isinstance(source, Reusable) else "(since deleted)"
            return f"commented from the bank{_line(reuse, places)}: {words}"
        case FaultMark(title=title):
            return f"marked all who share a fault: {title}"
        case SecondLook():
            return "confirmed the marks for the new files"
        case None:
            kind, name, *_ = change.key.split(":")
            return _TAKEN_BACK.get(kind, "took back a comment").format(name)


def _line(comment: Comment | Reuse, places: Places) -> str:
    return f" on {places.lines(comment.file, comment.line)}" if comment.line else ""


def _words(comment: Comment | Reusable) -> str:
    return f"{comment.text} ({signed(comment.points)})" if comment.points else comment.text
