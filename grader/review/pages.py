"""The HTML of the class list and of a submission."""

from collections.abc import Callable
from functools import partial
from typing import Any

from grader.classroom.records import Record
from grader.classroom.results import Results
from grader.render import text, wording
from grader.render.html import Gallery, Room
from grader.render.templates import environment
from grader.review import history, names
from grader.review.documents import excerpts
from grader.review.guard import Marker
from grader.review.marking import LOOK, PENALTY, Marking
from grader.review.roll import Roll


class Pages:
    """As one TA sees them at one moment."""

    def __init__(self, results: Results, marker: Marker, roll: Roll, problem: str) -> None:
        self._results = results
        self._marker = marker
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
            **self._about(marking),
        )

    def marks(self, marking: Marking) -> str:
        """The parts of a submission's page that a mark can change."""
        return self._render("marks", **self._about(marking))

    def _about(self, marking: Marking) -> dict[str, Any]:
        room, veil = Room(), self._veil(marking.record)
        return {
            "marking": marking,
            "label": names.label(marking.record, self._marker.hides_names),
            "show": lambda words: veil(text.clip(words, room.characters)),
            "transcript": lambda fault: "\n".join(
                text.abridge(wording.transcript(marking.report, fault), room.items)
            ),
            "describe": partial(history.describe, bank=marking.bank),
            "gallery": Gallery(room.picture_bytes),
            "wording": wording,
            "PENALTY": PENALTY,
            "LOOK": LOOK,
        }

    def _veil(self, record: Record) -> Callable[[str], str]:
        return names.veil(record, self._marker.hides_names)

    def _render(self, name: str, **values: Any) -> str:
        return environment().get_template(f"review.{name}.html.j2").render(self._shared | values)
