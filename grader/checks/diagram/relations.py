"""Judge the lines between classes."""

import re
from math import inf

from grader.checks.diagram.casting import Cast
from grader.checks.diagram.drawing import End, Head, Link
from grader.checks.diagram.expected import Relation
from grader.checks.diagram.remarks import Remark, Verdict, missing_class

_MULTIPLICITY = re.compile(r"(\d+|\*)(?:\s*(?:\.{2,}|…|-|–)\s*(\d+|\*|n\b))?")
_PLAIN_ENDS = (Head.NONE, Head.OPEN_ARROW)


def judge_relation(cast: Cast, relation: Relation) -> Remark:
    for name in relation.ends:
        if not cast.boxes[name]:
            return cast.hedged(missing_class(name, Verdict.MOOT), name)
    verdict, finding = _judge(cast, relation)
    remark = Remark(verdict, f"relation:{relation}", f"{relation}: {finding}.")
    return cast.hedged(remark, *relation.ends)


def _judge(cast: Cast, relation: Relation) -> tuple[Verdict, str]:
    headed, plain = relation.ends
    head = relation.notation.head
    lines = [
        (link, *link.seen_from(box))
        for link in cast.drawing.links
        for box in cast.boxes[headed]
        if link.seen_from(box)[0].box is box and link.seen_from(box)[1].box in cast.boxes[plain]
    ]
    right = [(link, here, there) for link, here, there in lines if here.head is head]
    backwards = any(there.head is head for _, _, there in lines)

    if right and backwards:
        return Verdict.UNSURE, f"there is {head} at both classes"
    if right:
        judged = [_judge_details(cast, relation, *line) for line in right]
        return next((each for each in judged if each[0] is Verdict.RIGHT), judged[0])
    if backwards:
        return Verdict.WRONG, f"the line is reversed, with {head} at {plain} and not at {headed}"

    finding = "no line joins them"
    if lines:
        finding = f"the line has {lines[0][1].head} at {headed}, where it needs {head}"
    boxes = {*cast.boxes[headed], *cast.boxes[plain]}
    if any(boxes.intersection(line.near) for line in cast.drawing.loose):
        return Verdict.UNSURE, f"{finding}, but a line or shape nearby is not attached"
    if any(here.head is Head.OTHER for _, here, _ in lines):
        return Verdict.UNSURE, finding
    return Verdict.WRONG, finding


def _judge_details(
    cast: Cast, relation: Relation, link: Link, headed: End, plain: End
) -> tuple[Verdict, str]:
    """For a line that has the right head at the right end."""
    found = f"the line has {headed.head} at {relation.ends[0]}"
    if link.dashed != relation.notation.dashed:
        return Verdict.WRONG, f"{found}, but must be {'solid' if link.dashed else 'dashed'}"
    if plain.head not in _PLAIN_ENDS:
        # draw.io gives every new line a filled arrowhead, which may be meant as navigation.
        navigation = relation.notation.at_subject and plain.head is Head.FILLED_ARROW
        if not navigation:
            return Verdict.UNSURE, f"{found}, and also {plain.head} at {relation.ends[1]}"
    if relation.multiplicity is None:
        return Verdict.RIGHT, found
    subject, object = (headed, plain) if relation.notation.at_subject else (plain, headed)
    verdict, finding = _judge_multiplicity(cast, relation, link, subject, object)
    return verdict, f"{found}, {finding}"


def _judge_multiplicity(
    cast: Cast, relation: Relation, link: Link, subject: End, object: End
) -> tuple[Verdict, str]:
    wanted = relation.multiplicity or ""

    def among(texts: tuple[str, ...]) -> bool:
        return any(_multiplicities(wanted) <= _multiplicities(text) for text in texts)

    if among(object.labels):
        return Verdict.RIGHT, f"and {wanted} at {relation.object}"
    if among(link.labels) and not any(map(_multiplicities, object.labels)):
        return Verdict.RIGHT, f"and {wanted} on the line"
    nearer = (
        text for text, gap in object.box.beside.items() if gap < subject.box.beside.get(text, inf)
    )
    if among(tuple(filter(_MULTIPLICITY.fullmatch, nearer))):
        return Verdict.RIGHT, f"and {wanted} beside {relation.object}"
    if among(subject.labels):
        return Verdict.WRONG, f"but the {wanted} is at {relation.subject}, not {relation.object}"
    missing = f"but no {wanted} at {relation.object}"
    if among((*cast.drawing.stray_text, *link.labels, subject.box.text, object.box.text)):
        return Verdict.UNSURE, f"{missing}; one is written elsewhere"
    return Verdict.WRONG, missing


def _multiplicities(text: str) -> set[tuple[str, str]]:
    """Each as its bounds, so that `5` equals `5..5` and `*` equals `0..n`."""
    return {
        ("0" if low == "*" else low, (high or low).replace("n", "*"))
        for low, high in _MULTIPLICITY.findall(text)
    }
