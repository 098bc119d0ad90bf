"""Judges a drawn diagram: its classes, their members and the lines between them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import inf

from grader.checks.diagram.drawing import End, Head, Link
from grader.checks.diagram.expected import ANY_NAME, Relation
from grader.checks.diagram.match_classes import (
    ClassMatch,
    Judgement,
    Remark,
    missing_class,
    resembles,
)
from grader.checks.diagram.notation import DrawnMember, is_collection, key, plain_type, words

# Words that are seldom anything else. A comment on naming is free, so it may be missed.
_VERBS = {
    "add", "assign", "calculate", "compute", "create", "determine", "evaluate", "find", "get",
    "make", "remove", "update", "validate", "verify",
}  # fmt: skip
_NOUN_ENDINGS = ("tion", "ment", "ness", "ity")
_MULTIPLICITY = re.compile(r"(\d+|\*)(?:\s*(?:\.{2,}|…|-|–)\s*(\d+|\*|n\b))?")
_PLAIN_ENDS = (Head.NONE, Head.OPEN_ARROW)


def judge_members(cast: ClassMatch, name: str, asked: Sequence[DrawnMember]) -> Iterator[Remark]:
    """One verdict for each member asked for, then comments."""
    drawn = _drawn(cast, name)
    spare = [each for each in drawn if not _among(each, cast.expected.members_of(name))]
    named_first = sorted(enumerate(asked, start=1), key=lambda pair: pair[1].name == ANY_NAME)
    for number, member in named_first:
        if not cast.boxes[name]:
            remark = missing_class(name)
        elif member.name == ANY_NAME:
            remark = _freely_named(cast, name, member, spare, f"member:{name}.{number}")
        else:
            remark = _named(cast, name, member, spare)
        yield cast.hedged(remark, name)
    for number, comment in enumerate(_comments(cast, name, asked, spare), start=1):
        yield Remark(Judgement.COMMENT, f"comment:{name}.{number}", comment)


def judge_abstract(cast: ClassMatch, name: str, operation: str) -> Remark:
    boxes = cast.boxes[name]
    if not boxes:
        return cast.hedged(missing_class(name, Judgement.MOOT), name)
    what, id = name, f"abstract:{name}"
    shown = any(box.abstract for box in boxes)
    if operation:
        what, id = f"{operation}() in {name}", f"{id}.{operation}"
        drawn = _drawn(cast, name)
        found = [each for each in drawn if _same_name(each, operation)]
        found = found or [each for each in drawn if each.is_operation]
        if not found:
            return Remark(Judgement.MOOT, id, f"{name} has no {operation}() to show as abstract.")
        shown = any(each.abstract for each in found)
    if shown:
        return Remark(Judgement.RIGHT, id, f"{what} is shown as abstract.")
    message = f"{what} is neither in italics nor marked {{abstract}}."
    if any("abstract" in key(text) for box in boxes for text in box.beside):
        return Remark(Judgement.UNSURE, id, f"{message} But 'abstract' is written near the box.")
    if any("interface" in key(box.text) for box in boxes):
        return Remark(Judgement.UNSURE, id, f"{message} But the box is marked as an interface.")
    return cast.hedged(Remark(Judgement.WRONG, id, message), name)


def _drawn(cast: ClassMatch, name: str) -> list[DrawnMember]:
    members = (member for box in cast.boxes[name] for member in box.members)
    return list(dict.fromkeys(members))


def _same_name(member: DrawnMember, name: str) -> bool:
    return key(member.name) == key(name)


def _among(member: DrawnMember, asked: Sequence[DrawnMember]) -> bool:
    return any(_same_name(member, each.name) for each in asked if each.name != ANY_NAME)


def _kind(member: DrawnMember) -> str:
    return "operation" if member.is_operation else "attribute"


def _named(cast: ClassMatch, name: str, asked: DrawnMember, spare: list[DrawnMember]) -> Remark:
    id = f"member:{name}.{asked.name}"
    namesakes = [each for each in _drawn(cast, name) if _same_name(each, asked.name)]
    if namesakes:
        remarks = [_compare(id, name, asked, each) for each in namesakes]
        return next((each for each in remarks if each.verdict is Judgement.RIGHT), remarks[0])

    missing = f"{name} has no {_kind(asked)} {asked.name}."
    if box := _misplaced_in(cast, asked):
        return Remark(Judgement.WRONG, id, f"{missing} It is in the box of {box}.")
    of_others = [member for _, member in cast.expected.members]
    candidates = [each for each in spare if resembles(each.name, asked.name)] or [
        each for each in spare if _kind(each) == _kind(asked) and not _among(each, of_others)
    ]
    if candidates:
        spare.remove(candidates[0])
        return Remark(
            Judgement.UNSURE, id, f"{missing} '{candidates[0].text}' may be meant for it."
        )
    if any(key(asked.name) in key(text) for box in cast.boxes[name] for text in box.beside):
        return Remark(Judgement.UNSURE, id, f"{missing} But it is written near the box.")
    return Remark(Judgement.WRONG, id, missing)


def _misplaced_in(cast: ClassMatch, asked: DrawnMember) -> str | None:
    """A class that has the member without being asked for it, or for one of any name."""
    for other in cast.boxes:
        its_own = cast.expected.members_of(other)
        chosen = any(each.name == ANY_NAME and _kind(each) == _kind(asked) for each in its_own)
        if not chosen and not _among(asked, its_own) and _among(asked, _drawn(cast, other)):
            return other
    return None


def _compare(id: str, name: str, asked: DrawnMember, drawn: DrawnMember) -> Remark:
    has = f"{name} has '{drawn.text}'"
    if _kind(drawn) != _kind(asked):
        return Remark(Judgement.UNSURE, id, f"{has}, which should be an {_kind(asked)}.")
    if not _type_fits(asked.type, drawn.type):
        return Remark(Judgement.UNSURE, id, f"{has}, whose type should be {asked.type}.")
    wanted, given = asked.parameters or (), drawn.parameters or ()
    if not wanted:
        return Remark(Judgement.RIGHT, id, f"{has}.")
    should = f"{has}, which should read like '{asked.text}'."
    if len(given) != len(wanted):
        return Remark(Judgement.WRONG, id, should, weight=Decimal("0.5"))
    if all(_type_fits(ours.type, theirs.type) for ours, theirs in zip(wanted, given, strict=True)):
        return Remark(Judgement.RIGHT, id, f"{has}.")
    return Remark(Judgement.UNSURE, id, should)


def _type_fits(asked: str, drawn: str) -> bool:
    """A type that is left out, on either side, fits. Any collection fits another."""
    if not asked or not drawn:
        return True
    return is_collection(drawn) if is_collection(asked) else plain_type(drawn) == plain_type(asked)


def _freely_named(
    cast: ClassMatch, name: str, asked: DrawnMember, spare: list[DrawnMember], id: str
) -> Remark:
    parents = [
        r.object for r in cast.expected.relations if (r.subject, r.verb) == (name, "inherits")
    ]
    inherited = [member for parent in parents for member in cast.expected.members_of(parent)]
    of_its_kind = [each for each in spare if _kind(each) == _kind(asked)]
    if own := [each for each in of_its_kind if not _among(each, inherited)]:
        spare.remove(own[0])
        return Remark(Judgement.RIGHT, id, f"{name} has '{own[0].text}'.")
    count = sum(each == asked for each in cast.expected.members_of(name))
    missing = f"{name} needs {count} {_kind(asked)}{'s' * (count > 1)} of its own."
    # An attribute named like an operation, or several held in one collection.
    collections = [each for each in _drawn(cast, name) if is_collection(each.type)]
    if others := [each for each in spare if not _among(each, inherited)] + collections:
        return Remark(Judgement.UNSURE, id, f"{missing} '{others[0].text}' may stand for one.")
    return Remark(Judgement.WRONG, id, missing)


def _comments(
    cast: ClassMatch, name: str, asked: Sequence[DrawnMember], spare: list[DrawnMember]
) -> Iterator[str]:
    for each in spare:
        yield f"{name} also has '{each.text}', which was not asked for."
    for each in _drawn(cast, name):
        first, last = (words(each.name) or [""])[0], each.name.casefold()
        if not each.is_operation and first in _VERBS:
            yield f"The attribute '{each.name}' is named with a verb; a noun suits it better."
        if each.is_operation and first not in _VERBS and last.endswith(_NOUN_ENDINGS):
            yield f"The operation '{each.name}' is named with a noun; a verb suits it better."
        if any(not parameter.name for parameter in each.parameters or ()):
            yield f"A parameter of '{each.text}' has a type but no name."
        typed = (member for member in asked if member.type and _same_name(each, member.name))
        if not each.type and (member := next(typed, None)):
            yield f"'{each.text}' could show its type, {member.type}."


def judge_relation(cast: ClassMatch, relation: Relation) -> Remark:
    for name in relation.ends:
        if not cast.boxes[name]:
            return cast.hedged(missing_class(name, Judgement.MOOT), name)
    verdict, finding = _judge(cast, relation)
    remark = Remark(verdict, f"relation:{relation}", f"{relation}: {finding}.")
    return cast.hedged(remark, *relation.ends)


def _judge(cast: ClassMatch, relation: Relation) -> tuple[Judgement, str]:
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
        return Judgement.UNSURE, f"there is {head} at both classes"
    if right:
        judged = [_judge_details(cast, relation, *line) for line in right]
        return next((each for each in judged if each[0] is Judgement.RIGHT), judged[0])
    if backwards:
        return Judgement.WRONG, f"the line is reversed, with {head} at {plain} and not at {headed}"

    finding = "no line joins them"
    if lines:
        finding = f"the line has {lines[0][1].head} at {headed}, where it needs {head}"
    boxes = {*cast.boxes[headed], *cast.boxes[plain]}
    if any(boxes.intersection(line.near) for line in cast.drawing.loose):
        return Judgement.UNSURE, f"{finding}, but a line or shape nearby is not attached"
    if any(here.head is Head.OTHER for _, here, _ in lines):
        return Judgement.UNSURE, finding
    return Judgement.WRONG, finding


def _judge_details(
    cast: ClassMatch, relation: Relation, link: Link, headed: End, plain: End
) -> tuple[Judgement, str]:
    """For a line that has the right head at the right end."""
    found = f"the line has {headed.head} at {relation.ends[0]}"
    if link.dashed != relation.notation.dashed:
        return Judgement.WRONG, f"{found}, but must be {'solid' if link.dashed else 'dashed'}"
    if plain.head not in _PLAIN_ENDS:
        # draw.io gives every new line a filled arrowhead, which may be meant as navigation.
        navigation = relation.notation.at_subject and plain.head is Head.FILLED_ARROW
        if not navigation:
            return Judgement.UNSURE, f"{found}, and also {plain.head} at {relation.ends[1]}"
    if relation.multiplicity is None:
        return Judgement.RIGHT, found
    subject, object = (headed, plain) if relation.notation.at_subject else (plain, headed)
    verdict, finding = _judge_multiplicity(cast, relation, link, subject, object)
    return verdict, f"{found}, {finding}"


def _judge_multiplicity(
    cast: ClassMatch, relation: Relation, link: Link, subject: End, object: End
) -> tuple[Judgement, str]:
    wanted = relation.multiplicity or ""

    def among(texts: tuple[str, ...]) -> bool:
        return any(_multiplicities(wanted) <= _multiplicities(text) for text in texts)

    if among(object.labels):
        return Judgement.RIGHT, f"and {wanted} at {relation.object}"
    if among(link.labels) and not any(map(_multiplicities, object.labels)):
        return Judgement.RIGHT, f"and {wanted} on the line"
    nearer = (
        text for text, gap in object.box.beside.items() if gap < subject.box.beside.get(text, inf)
    )
    if among(tuple(filter(_MULTIPLICITY.fullmatch, nearer))):
        return Judgement.RIGHT, f"and {wanted} beside {relation.object}"
    if among(subject.labels):
        return Judgement.WRONG, f"but the {wanted} is at {relation.subject}, not {relation.object}"
    missing = f"but no {wanted} at {relation.object}"
    if among((*cast.drawing.stray_text, *link.labels, subject.box.text, object.box.text)):
        return Judgement.UNSURE, f"{missing}; one is written elsewhere"
    return Judgement.WRONG, missing


def _multiplicities(text: str) -> set[tuple[str, str]]:
    """Each as its bounds, so that `5` equals `5..5` and `*` equals `0..n`."""
    return {
        ("0" if low == "*" else low, (high or low).replace("n", "*"))
        for low, high in _MULTIPLICITY.findall(text)
    }
