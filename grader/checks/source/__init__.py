"""`source` checks: rules of style, and restrictions, on the syntax tree."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from grader.checks.source import conventions, layout, restrictions, staff_notes
from grader.checks.source.code import Breach, Code, Options, read_code
from grader.checks.source.headings import heading
from grader.kinds import CheckForm, Context
from grader.languages.facts import UNUSED_IMPORT, Place, Unparsed
from grader.model.assignment import FUNCTIONS, Assignment, Procedure
from grader.model.cells import Places
from grader.model.errors import GraderError
from grader.model.outcomes import (
    Blocked,
    Check,
    Fault,
    Finding,
    Location,
    Outcome,
    Status,
    failed,
    fault_id,
    needs_review,
    passed,
)
from grader.workspace import Workspace

RULES: dict[str, Callable[[Code], Iterable[Breach]]] = {
    "ban": restrictions.ban,
    "require": restrictions.require,
    "no-outside-libraries": restrictions.no_outside_libraries,
    "no-extra-classes": restrictions.no_extra_classes,
    "no-extra-files": restrictions.no_extra_files,
    "private-fields": conventions.private_fields,
    "accessors-assign-nothing": conventions.accessors_assign_nothing,
    "doc-comments": conventions.doc_comments,
    "doc-tags": conventions.doc_tags,
    "indentation": layout.indentation,
    "comment-placement": layout.comment_placement,
    "unread-fields": staff_notes.unread_fields,
    "one-method-fields": staff_notes.one_method_fields,
    "duplicated-blocks": staff_notes.duplicated_blocks,
    "one-letter-names": staff_notes.one_letter_names,
}

_JUDGED: dict[str, Callable[[Code], Iterable[Place]]] = {
    "private-fields": conventions.fields,
    "accessors-assign-nothing": conventions.accessors,
    "doc-comments": conventions.declarations,
    "doc-tags": conventions.declarations,
    "indentation": layout.methods,
    "comment-placement": layout.methods,
}
"""What a `proportional` check divides its points among."""

_RULES_OF_KEY = {
    "constructs": ("ban", "require"),
    "imports": ("ban", "require"),
    "calls": ("ban", "require"),
    "within": ("ban", "require"),
    "instead": ("ban",),
    "allow_subtypes_of": ("no-extra-files",),
}
_MOST_SHOWN = 50
"""Findings of one check, or twice as many as use up its points, since a TA may overrule some."""
_OUTSIDE = "no-outside-libraries:"
_CENT = Decimal("0.01")

_UNWRITTEN = Fault(
    id=fault_id("source", "unwritten"),
    summary="There is no code of your own to judge yet",
    detail="These points come once a method holds some code of your own.",
    is_off_topic=True,
)


@dataclass(frozen=True, kw_only=True)
class SourceForm(CheckForm, Options):
    source: str | tuple[str, ...]
    """A rule, or several that share the check's points."""
    each: float | None = None
    """What one finding costs. Left out, it costs all of the check's points."""
    proportional: bool = False
    """Instead of `each`: the points are divided among the fields or methods that are judged."""
    staff_only: bool = False
    """The findings are notes for the TA. Students do not see them, and they cost nothing."""

    @property
    def rules(self) -> tuple[str, ...]:
        return (self.source,) if isinstance(self.source, str) else self.source

    def prepare(self, context: Context) -> Procedure:
        if not context.languages:
            context.complain(("source",), "A source check needs `languages` in assignment.yaml.")
        if not self.rules:
            context.complain(("source",), "Name at least one rule.")
        for position, rule in enumerate(self.rules):
            context.known(("source", position), "rule", rule, RULES)
        if RULES.keys() >= set(self.rules):
            self._verify_options(context)
        if self.each is not None and not (0 < self.each == round(self.each, 2) <= 1_000_000):
            context.complain(("each",), "`each` must be more than 0, with at most two decimals.")
        if self.proportional and self.each is not None:
            context.complain(("proportional",), "Give either `each` or `proportional`, not both.")
        if self.staff_only and (self.points != 0 or self.each):
            context.complain(("staff_only",), "Notes cost nothing. Give `points: 0` and no `each`.")
        return self

    def _verify_options(self, context: Context) -> None:
        for key, rules in _RULES_OF_KEY.items():
            if getattr(self, key) and not set(rules).intersection(self.rules):
                context.complain((key,), f"`{key}` goes with `source: {'` or `'.join(rules)}`.")
        if self.proportional and (others := [one for one in self.rules if one not in _JUDGED]):
            problem = f"`{others[0]}` has nothing to divide the points among. Give `each` instead."
            context.complain(("proportional",), problem)
        restricting = {"ban", "require"}.intersection(self.rules)
        if len(restricting) > 1:
            context.complain(("source",), "Give `ban` and `require` a check each.")
        elif restricting and not (self.constructs or self.imports or self.calls):
            context.complain(("source",), "Say what, with `constructs`, `imports` or `calls`.")
        for position, name in enumerate(self.constructs):
            context.known(("constructs", position), "construct", name, restrictions.CONSTRUCTS)
        methods = [
            name
            for owner in context.api.classes
            for member in context.api.members(owner)
            for name in (member, member if owner == FUNCTIONS else f"{owner}.{member}")
        ]
        for position, name in enumerate(self.within):
            context.known(("within", position), "method", name, methods)

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        code = read_code(
            workspace.assignment, workspace.submission, self, _scored_rules(workspace.assignment)
        )
        places = Places((*workspace.submission.sources, *workspace.submission.extras))
        if isinstance(code, Unparsed):
            at = code.location
            line = f" (see {places.lines(at.file, at.line)})" if at.line else ""
            why = f"{code.location.file} {_reason(code, check, workspace)}{line}"
            if self.staff_only:
                return passed(check, f"There are no notes, since {why}.")
            return needs_review(check, f"{why}, so a TA will judge this.")
        if check.points and code.is_unwritten():
            # Not failed: "There are no loops: failed" would say that the starter has loops.
            message = f"{_UNWRITTEN.summary}. {_UNWRITTEN.detail}"
            return Outcome(check, Status.BLOCKED, message=message, fault=_UNWRITTEN)
        findings = self._findings(code, self._cost(check, code), places)
        if any(one.id.startswith(_OUTSIDE) for one in findings):
            # An import that an editor added has cost `api: clean`, and costs nothing more.
            slips = _slips(check, workspace) or ()
            paid = {slip.location for slip in slips if slip.id.startswith(UNUSED_IMPORT)}
            findings = [
                one
                for one in findings
                if not (one.id.startswith(_OUTSIDE) and one.location in paid)
            ]
        totals = list(accumulate(one.points for one in findings))
        shown = tuple(findings[: max(_MOST_SHOWN, bisect_left(totals, 2 * check.points) + 1)])
        if self.staff_only or not findings:
            return passed(check, findings=shown)
        score = max(Decimal(0), check.points - totals[-1])
        return failed(check, _fault(check, findings), shown, score)

    def _cost(self, check: Check, code: Code) -> Decimal:
        if self.proportional:
            counts = (
                sum(not code.is_exempt(place) for place in _JUDGED[rule](code))
                for rule in self.rules
            )
            return check.points / max(1, *counts)
        return check.points if self.each is None else min(check.points, Decimal(str(self.each)))

    def _findings(self, code: Code, cost: Decimal, places: Places) -> list[Finding]:
        """An id holds no line number, so it outlasts edits to other methods."""
        breaches = dict.fromkeys(
            (breach, rule)
            for rule in self.rules
            for breach in RULES[rule](code)
            if not code.is_exempt(breach.place)
        )
        findings = []
        seen: Counter[str] = Counter()
        due = charged = Decimal(0)
        for (place, subject, message, partial), rule in sorted(breaches):
            id = f"{rule}:{place.file}:{place.owner}.{place.method}:{subject}"
            seen[id] += 1
            location = Location(place.file, place.line or None)
            message = places.reworded(place.file, message)
            points = cost
            if self.proportional:
                # The running total is rounded, so that the errors do not add up.
                due += cost / 2 if partial else cost
                points = due.quantize(_CENT) - charged
                charged += points
            findings.append(Finding(message, location, points, f"{id}:{seen[id]}", self.staff_only))
        return findings


def _slips(check: Check, workspace: Workspace) -> Sequence[Finding] | None:
    """None if the code does not build, or this machine cannot tell."""
    try:
        return workspace.program(check).slips
    except (Blocked, GraderError):
        return None


def _reason(unparsed: Unparsed, check: Check, workspace: Workspace) -> str:
    """A file that builds is valid, whatever the parser makes of it."""
    name = unparsed.location.file
    is_asked = any(file.name == name for file in workspace.submission.sources)
    if is_asked and unparsed == Unparsed(unparsed.location):
        slips = _slips(check, workspace)
        if slips is not None and all(slip.id.startswith(UNUSED_IMPORT) for slip in slips):
            return "is valid, but uses a form that the grader's style parser does not know"
    return unparsed.reason


def _scored_rules(assignment: Assignment) -> frozenset[str]:
    forms = (one for one in assignment.procedures.values() if isinstance(one, SourceForm))
    return frozenset(rule for form in forms if not form.staff_only for rule in form.rules)


def _fault(check: Check, findings: Sequence[Finding]) -> Fault:
    first = findings[0]
    more = f" That is the first of {len(findings)} findings." if len(findings) > 1 else ""
    return Fault(
        id=fault_id("source", check.name),
        summary=heading(first),
        detail=first.message + more,
        location=first.location,
    )
