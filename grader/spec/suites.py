"""Suite files to levels, checks and their procedures."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from grader.checks import KINDS, Kind
from grader.checks.base import CheckForm, Context, Where, unknown_name
from grader.model.assignment import Procedure
from grader.model.outcomes import Check, Level
from grader.spec import points
from grader.spec.documents import Document
from grader.spec.forms import SuiteFile

_NAME = re.compile(r"\w[\w.-]*")
_NAME_RULE = "A name holds only letters, digits, dots, dashes and _. Put the rest in `{}`."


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
                shares = points.share(draft.points, draft.stated)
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
    marks = [key for key in keys if key in KINDS]
    if len(marks) == 1:
        return KINDS[marks[0]]
    for key in keys if not marks else ():
        if "Did you mean" in (offer := unknown_name("key", key, KINDS)):
            document.complain((*where, key), offer)
            return None
    choices = ", ".join(marks or KINDS)
    document.complain(where, f"A check is a mapping with exactly one of these keys: {choices}.")
    return None


def _stated_points(
    document: Document, where: Where, stated: float | None, draft: _Draft
) -> Decimal | None:
    try:
        return None if stated is None else points.exact(stated)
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
