"""Which drawn box stands for which expected class."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from difflib import SequenceMatcher
from enum import Enum, auto

from grader.checks.diagram.drawing import Box, Drawing
from grader.checks.diagram.expected import ANY_NAME, Expected
from grader.checks.diagram.notation import key, words

_SIMILAR = 0.8


class Judgement(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNSURE = auto()
    """A person decides."""
    MOOT = auto()
    """It hangs on a mistake that another check charges for."""
    COMMENT = auto()
    """Beside the verdict, and free."""


@dataclass(frozen=True)
class Remark:
    verdict: Judgement
    id: str
    """Names what was asked for, never what was drawn, so it is the same for every student."""
    message: str
    weight: Decimal = Decimal(1)
    """How much of the item's share is lost, if it is wrong."""


def missing_class(name: str, verdict: Judgement = Judgement.WRONG) -> Remark:
    return Remark(verdict, f"class:{name}", f"The diagram has no class {name}.")


def resembles(name: str, other: str) -> bool:
    """Whether one could be a misspelling of the other, or the other with a word added."""
    first, second = key(name), key(other)
    if min(len(first), len(second)) >= 3 and (first in second or second in first):
        return True
    return SequenceMatcher(None, first, second).ratio() >= _SIMILAR


@dataclass
class ClassMatch:
    drawing: Drawing
    expected: Expected
    """By all the checks on this diagram together."""
    boxes: dict[str, list[Box]] = field(default_factory=dict)
    """More than one where a class is drawn twice."""
    doubts: dict[str, str] = field(default_factory=dict)
    """Why nothing may be deducted for a class without a person's look."""

    def __post_init__(self) -> None:
        for name in self.expected.names:
            self.boxes[name] = [box for box in self.drawing.boxes if key(box.name) == key(name)]
        for name in self.expected.names:
            if not self.boxes[name] and (box := self._stand_in(name)):
                self.boxes[name] = [box]
        for name in self.expected.names:
            if doubt := self._doubt(name):
                self.doubts[name] = doubt

    @property
    def unasked(self) -> list[Box]:
        cast = {box for boxes in self.boxes.values() for box in boxes}
        return [box for box in self.drawing.boxes if box not in cast]

    def hedged(self, remark: Remark, *names: str) -> Remark:
        """Leave a deduction to a person if one of its classes was not read with confidence."""
        doubt = next((self.doubts[name] for name in names if name in self.doubts), None)
        if doubt is None or remark.verdict not in (Judgement.WRONG, Judgement.MOOT):
            return remark
        return replace(remark, verdict=Judgement.UNSURE, message=f"{remark.message} But {doubt}.")

    def judge_class(self, name: str) -> Remark:
        if not self.boxes[name]:
            return self.hedged(missing_class(name), name)
        drawn = self.boxes[name][0].name
        if key(drawn) == key(name):
            return Remark(Judgement.RIGHT, f"class:{name}", f"There is a class {drawn}.")
        message = f"There is no class {name}, but '{drawn}' may be meant for it."
        return Remark(Judgement.UNSURE, f"class:{name}", message)

    def _stand_in(self, name: str) -> Box | None:
        likeness = {box: self._likeness(box, name) for box in self.unasked}
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is None or not likeness[best]:
            return None
        rivals = (other for other in self.expected.names if not self.boxes[other])
        return None if any(self._likeness(best, it) > likeness[best] for it in rivals) else best

    def _likeness(self, box: Box, name: str) -> float:
        """Above zero if the name, a member or a relation suggests that the box is that class."""
        asked = {key(member.name) for member in self.expected.members_of(name)} - {ANY_NAME}
        signs = len(asked & {key(member.name) for member in box.members})
        signs += self._shares_a_relation(box, name) + 2 * resembles(box.name, name)
        return signs and signs + SequenceMatcher(None, key(box.name), key(name)).ratio()

    def _shares_a_relation(self, box: Box, name: str) -> bool:
        for link in self.drawing.links:
            here, there = link.seen_from(box)
            for relation in self.expected.relations if here.box is box else ():
                headed, plain = relation.ends
                head = relation.notation.head
                if name == headed and here.head is head and there.box in self.boxes[plain]:
                    return True
                if name == plain and there.head is head and there.box in self.boxes[headed]:
                    return True
        return False

    def _doubt(self, name: str) -> str | None:
        boxes = self.boxes[name]
        if not boxes:
            # A box that was misread as another's compartment has the name as a bare member.
            rows = (member.text for box in self.drawing.boxes for member in box.members)
            strays = (f" {' '.join(words(text))} " for text in self.drawing.stray_text)
            phrase = f" {' '.join(words(name))} "
            if key(name) in map(key, rows) or any(phrase in text for text in strays):
                return f"'{name}' is written outside a box that could be read as a class"
            if self.drawing.has_pictures:
                return "the diagram includes a picture, which was not read"
            return None
        if len(boxes) > 1:
            return f"{name} is drawn more than once"
        if boxes[0].collapsed:
            return f"the box of {name} is folded"
        if not resembles(boxes[0].name, name):
            return f"'{boxes[0].name}' was only guessed to be {name}"
        return None
