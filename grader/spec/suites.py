"""Suite files to levels, checks with their points, and procedures."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from grader.kinds import KINDS, CheckForm, Context, Kind, Where
from grader.model.assignment import Procedure
from grader.model.outcomes import Check, Level
from grader.spec.documents import Document
from grader.spec.forms import SuiteFile
from grader.typos import unknown_name

_NAME = re.compile(r"\w[\w.-]*")
_NAME_RULE = "A name holds only letters, digits, dots, dashes and _. Put the rest in `{}`."
CENT = Decimal("0.01")
MAX_POINTS = 1_000_000


@dataclass
class _Draft:
    """A level whose points are not shared out yet."""

    level: Level
    document: Document
    points: Decimal | None
    checks: list[Check] = field(default_factory=list)
    stated: list[Decimal | None] = field(default_factory=list)
    whole: bool = True
    """False once a check could not be read, as the points then cannot add up."""


class Suites:
    """Collects the suite files of one assignment."""

    def __init__(self, context_at: Callable[[Document, Where], Context] | None) -> None:
        """With no context, as when assignment.yaml is unsound, only the shapes are verified."""
        self.procedures: dict[str, Procedure] = {}
        self._context_at = context_at
        self._drafts: dict[str, _Draft] = {}
        self._places: dict[str, str] = {}

    @property
    def levels(self) -> tuple[Level, ...]:
        return tuple(draft.level for draft in self._drafts.values())

    def add(self, document: Document) -> None:
        suite = document.form(SuiteFile)
        draft = self._level(document, suite) if suite else None
        listed = document.root.value.get("checks")
        for position in range(len(listed) if isinstance(listed, list) else 0):
            self._add_check(document, ("checks", position), draft)

    def checks(self) -> tuple[Check, ...]:
        """Level by level, with their points."""
        checks: list[Check] = []
        for draft in self._drafts.values():
            try:
                shares = share(draft.points, draft.stated)
            except ValueError as error:
                if draft.whole:
                    draft.document.complain(("points",), str(error))
                continue
            checks += [replace(c, points=p) for c, p in zip(draft.checks, shares, strict=True)]
        return tuple(checks)

    def _level(self, document: Document, suite: SuiteFile) -> _Draft:
        if not _NAME.fullmatch(suite.level):
            document.complain(("level",), _NAME_RULE.format("title"))
        if draft := self._drafts.get(suite.level):
            if suite.title or suite.points is not None:
                first = draft.document.path.name
                document.complain(("level",), f"Give the title and points in {first} only.")
            return draft
        draft = _Draft(Level(suite.level, suite.title), document, None)
        draft.points = _stated_points(document, (), suite.points, draft)
        return self._drafts.setdefault(suite.level, draft)

    def _add_check(self, document: Document, where: Where, draft: _Draft | None) -> None:
        kind = _kind(document, where)
        form = document.form(kind.form(), where) if kind else None
        if form and self._context_at:
            self.procedures[form.name] = form.prepare(self._context_at(document, where))
        if form:
            self._verify_needs(document, where, form, draft)
        self._claim_name(document, where)
        if draft and kind and form:
            draft.checks.append(_check(form, kind, draft.level))
            draft.stated.append(_stated_points(document, where, form.points, draft))
        elif draft:
            draft.whole = False

    def _claim_name(self, document: Document, where: Where) -> None:
        node = document.node(where).children.get("name")
        if node is None or not isinstance(node.value, str):
            return
        if not _NAME.fullmatch(node.value):
            document.complain((*where, "name"), _NAME_RULE.format("about"))
        if place := self._places.get(node.value):
            document.complain((*where, "name"), f"{place} has the name {node.value}. Rename one.")
        self._places.setdefault(node.value, f"{document.path.name}:{node.line}")

    def _verify_needs(
        self, document: Document, where: Where, form: CheckForm, draft: _Draft | None
    ) -> None:
        if not form.needs:
            return
        drafts = list(self._drafts.values())
        later = drafts[drafts.index(draft) + 1 :] if draft else []
        unusable = {check.name for one in later for check in one.checks}
        if not form.hidden:
            unusable |= {check.name for one in drafts for check in one.checks if check.hidden}
        usable = [name for name in self._places if name not in unusable]
        what = "earlier check" if form.hidden else "earlier public check"
        for name in form.needs:
            if name not in usable:
                document.complain((*where, "needs"), unknown_name(what, name, usable))


def _kind(document: Document, where: Where) -> Kind | None:
    mapping = document.node(where).value
    keys = list(mapping) if isinstance(mapping, dict) else []
    by_key = {kind.key: kind for kind in KINDS.values()}
    marks = [key for key in keys if key in by_key]
    shared = {key for mark in marks for key in by_key[mark].shares}
    marks = [key for key in marks if key not in shared]
    if len(marks) == 1:
        return by_key[marks[0]]
    for key in keys if not marks else ():
        if "Did you mean" in (offer := unknown_name("key", key, by_key)):
            document.complain((*where, key), offer)
            return None
    choices = ", ".join(marks or by_key)
    document.complain(where, f"A check is a mapping with exactly one of these keys: {choices}.")
    return None


def _stated_points(
    document: Document, where: Where, stated: float | None, draft: _Draft
) -> Decimal | None:
    try:
        return None if stated is None else exact(stated)
    except ValueError as error:
        document.complain((*where, "points"), str(error))
        draft.whole = False
        return None


def _check(form: CheckForm, kind: Kind, level: Level) -> Check:
    return Check(
        name=form.name,
        kind=kind.name,
        level=level.name,
        about=form.about.strip(),
        points=Decimal(0),
        hint=form.hint.strip(),
        hidden=form.hidden,
        needs=form.needs,
    )


def exact(points: float) -> Decimal:
    """Raises `ValueError` for points that could not be added up and shown exactly."""
    if not 0 <= points <= MAX_POINTS:
        raise ValueError(f"Points must lie between 0 and {MAX_POINTS:,}.")
    value = Decimal(str(points))
    if value != value.quantize(CENT):
        raise ValueError("Give points with at most two decimals.")
    return value.quantize(CENT)


def share(total: Decimal | None, stated: Sequence[Decimal | None]) -> list[Decimal]:
    """Checks with no points of their own split the rest; the first get the odd hundredths."""
    fixed = sum((points for points in stated if points is not None), Decimal(0))
    unstated = stated.count(None)
    if total is None and unstated:
        raise ValueError("Give `points` to the level, or to each of its checks.")
    rest = 0 if total is None else int((total - fixed) / CENT)
    if rest < 0 or (rest and not unstated):
        raise ValueError(f"The checks' points add up to {fixed}, not {total}. Make them agree.")
    if rest < unstated:
        raise ValueError(f"Too few points remain for {unstated} checks. Raise the level's points.")
    each, odd = divmod(rest, unstated or 1)
    shares = ((each + (position < odd)) * CENT for position in range(unstated))
    return [next(shares) if points is None else points for points in stated]
