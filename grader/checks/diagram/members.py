"""Judge attributes and operations, and whether things are shown as abstract."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from grader.checks.diagram.casting import Cast, resembles
from grader.checks.diagram.expected import ANY_NAME
from grader.checks.diagram.notation import Member, is_collection, key, plain_type, words
from grader.checks.diagram.remarks import Remark, Verdict, missing_class

# Words that are seldom anything else. A comment on naming is free, so it may be missed.
_VERBS = {
    "add", "assign", "calculate", "compute", "create", "determine", "evaluate", "find", "get",
    "make", "remove", "update", "validate", "verify",
}  # fmt: skip
_NOUN_ENDINGS = ("tion", "ment", "ness", "ity")


def judge_members(cast: Cast, name: str, asked: Sequence[Member]) -> Iterator[Remark]:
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
        yield Remark(Verdict.COMMENT, f"comment:{name}.{number}", comment)


def judge_abstract(cast: Cast, name: str, operation: str) -> Remark:
    boxes = cast.boxes[name]
    if not boxes:
        return cast.hedged(missing_class(name, Verdict.MOOT), name)
    what, id = name, f"abstract:{name}"
    shown = any(box.abstract for box in boxes)
    if operation:
        what, id = f"{operation}() in {name}", f"{id}.{operation}"
        drawn = _drawn(cast, name)
        found = [each for each in drawn if _same_name(each, operation)]
        found = found or [each for each in drawn if each.is_operation]
        if not found:
            return Remark(Verdict.MOOT, id, f"{name} has no {operation}() to show as abstract.")
        shown = any(each.abstract for each in found)
    if shown:
        return Remark(Verdict.RIGHT, id, f"{what} is shown as abstract.")
    message = f"{what} is neither in italics nor marked {{abstract}}."
    if any("abstract" in key(text) for box in boxes for text in box.beside):
        return Remark(Verdict.UNSURE, id, f"{message} But 'abstract' is written near the box.")
    if any("interface" in key(box.text) for box in boxes):
        return Remark(Verdict.UNSURE, id, f"{message} But the box is marked as an interface.")
    return cast.hedged(Remark(Verdict.WRONG, id, message), name)


def _drawn(cast: Cast, name: str) -> list[Member]:
    members = (member for box in cast.boxes[name] for member in box.members)
    return list(dict.fromkeys(members))


def _same_name(member: Member, name: str) -> bool:
    return key(member.name) == key(name)


def _among(member: Member, asked: Sequence[Member]) -> bool:
    return any(_same_name(member, each.name) for each in asked if each.name != ANY_NAME)


def _kind(member: Member) -> str:
    return "operation" if member.is_operation else "attribute"


def _named(cast: Cast, name: str, asked: Member, spare: list[Member]) -> Remark:
    id = f"member:{name}.{asked.name}"
    namesakes = [each for each in _drawn(cast, name) if _same_name(each, asked.name)]
    if namesakes:
        remarks = [_compare(id, name, asked, each) for each in namesakes]
        return next((each for each in remarks if each.verdict is Verdict.RIGHT), remarks[0])

    missing = f"{name} has no {_kind(asked)} {asked.name}."
    if box := _misplaced_in(cast, asked):
        return Remark(Verdict.WRONG, id, f"{missing} It is in the box of {box}.")
    of_others = [member for _, member in cast.expected.members]
    candidates = [each for each in spare if resembles(each.name, asked.name)] or [
        each for each in spare if _kind(each) == _kind(asked) and not _among(each, of_others)
    ]
    if candidates:
        spare.remove(candidates[0])
        return Remark(Verdict.UNSURE, id, f"{missing} '{candidates[0].text}' may be meant for it.")
    if any(key(asked.name) in key(text) for box in cast.boxes[name] for text in box.beside):
        return Remark(Verdict.UNSURE, id, f"{missing} But it is written near the box.")
    return Remark(Verdict.WRONG, id, missing)


def _misplaced_in(cast: Cast, asked: Member) -> str | None:
    """A class that has the member without being asked for it, or for one of any name."""
    for other in cast.boxes:
        its_own = cast.expected.members_of(other)
        chosen = any(each.name == ANY_NAME and _kind(each) == _kind(asked) for each in its_own)
        if not chosen and not _among(asked, its_own) and _among(asked, _drawn(cast, other)):
            return other
    return None


def _compare(id: str, name: str, asked: Member, drawn: Member) -> Remark:
    has = f"{name} has '{drawn.text}'"
    if _kind(drawn) != _kind(asked):
        return Remark(Verdict.UNSURE, id, f"{has}, which should be an {_kind(asked)}.")
    if not _type_fits(asked.type, drawn.type):
        return Remark(Verdict.UNSURE, id, f"{has}, whose type should be {asked.type}.")
    wanted, given = asked.parameters or (), drawn.parameters or ()
    if not wanted:
        return Remark(Verdict.RIGHT, id, f"{has}.")
    should = f"{has}, which should read like '{asked.text}'."
    if len(given) != len(wanted):
        return Remark(Verdict.WRONG, id, should, weight=Decimal("0.5"))
    if all(_type_fits(ours.type, theirs.type) for ours, theirs in zip(wanted, given, strict=True)):
        return Remark(Verdict.RIGHT, id, f"{has}.")
    return Remark(Verdict.UNSURE, id, should)


def _type_fits(asked: str, drawn: str) -> bool:
    """A type that is left out, on either side, fits. Any collection fits another."""
    if not asked or not drawn:
        return True
    return is_collection(drawn) if is_collection(asked) else plain_type(drawn) == plain_type(asked)


def _freely_named(cast: Cast, name: str, asked: Member, spare: list[Member], id: str) -> Remark:
    parents = [
        r.object for r in cast.expected.relations if (r.subject, r.verb) == (name, "inherits")
    ]
    inherited = [member for parent in parents for member in cast.expected.members_of(parent)]
    of_its_kind = [each for each in spare if _kind(each) == _kind(asked)]
    if own := [each for each in of_its_kind if not _among(each, inherited)]:
        spare.remove(own[0])
        return Remark(Verdict.RIGHT, id, f"{name} has '{own[0].text}'.")
    count = sum(each == asked for each in cast.expected.members_of(name))
    missing = f"{name} needs {count} {_kind(asked)}{'s' * (count > 1)} of its own."
    # An attribute named like an operation, or several held in one collection.
    collections = [each for each in _drawn(cast, name) if is_collection(each.type)]
    if others := [each for each in spare if not _among(each, inherited)] + collections:
        return Remark(Verdict.UNSURE, id, f"{missing} '{others[0].text}' may stand for one.")
    return Remark(Verdict.WRONG, id, missing)


def _comments(cast: Cast, name: str, asked: Sequence[Member], spare: list[Member]) -> Iterator[str]:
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
