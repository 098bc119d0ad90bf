"""Hints of needless or unclear code. Each can be right as it is, so they suit notes for a TA."""

from collections import defaultdict
from collections.abc import Iterator

from grader.checks.source.code import Breach, Code
from grader.languages.facts import FieldUse, Statement
from grader.model.assignment import CONSTRUCTOR

_SHORTEST_DUPLICATE = 4
"""In statements."""


def unread_fields(code: Code) -> Iterator[Breach]:
    read = {use.name for use in code.facts.field_uses if use.reads}
    for field in code.facts.fields:
        if field.name not in read:
            message = f"The field {field.name} is never read, so the class can do without it."
            yield Breach(field.place, field.name, message)


def one_method_fields(code: Code) -> Iterator[Breach]:
    """A field that carries a value from the constructor to one method is needed."""
    constructors = code.places_of([CONSTRUCTOR])
    uses: defaultdict[str, list[FieldUse]] = defaultdict(list)
    for use in code.facts.field_uses:
        uses[use.name].append(use)
    for field in code.facts.fields:
        own = uses[field.name]
        later = [use for use in own if use.reads or use.place.scope not in constructors]
        methods = {use.place.method for use in later}
        if len(methods) != 1 or not any(use.reads for use in later):
            continue
        method = methods.pop()
        if method and any(use.assigns and use.place.method == method for use in own):
            yield Breach(
                field.place,
                field.name,
                f"Only {method} uses the field {field.name}. Unless it must last from one call "
                "to the next, a local variable would do.",
            )


def duplicated_blocks(code: Code) -> Iterator[Breach]:
    methods: defaultdict[tuple[str, str, str], list[Statement]] = defaultdict(list)
    for statement in sorted(code.facts.statements):
        place = statement.place
        if place.method and statement.role == "work" and not code.is_exempt(place):
            methods[place.file, place.owner, place.method].append(statement)
    first: dict[tuple[str, ...], list[Statement]] = {}
    for statements in methods.values():
        repeats_until = -1
        for start in range(len(statements) - _SHORTEST_DUPLICATE + 1):
            run = statements[start : start + _SHORTEST_DUPLICATE]
            original = first.setdefault(tuple(one.text for one in run), run)
            if run[0] in original:
                continue
            if start > repeats_until:
                where = original[0].place
                yield Breach(
                    run[0].place,
                    where.method,
                    f"These statements repeat those of {where.method}, from line {where.line}. "
                    "One method could serve both places.",
                )
            repeats_until = start + _SHORTEST_DUPLICATE - 1


def one_letter_names(code: Code) -> Iterator[Breach]:
    facts = code.facts
    named = [(one.place, one.name) for one in facts.fields]
    named += [(one.place, one.name) for one in facts.variables]
    named += [(one.place, one.place.method) for one in facts.functions]
    reported = set()
    for place, name in sorted(named):
        if len(name) == 1 and name.isalpha() and (place.scope, name) not in reported:
            reported.add((place.scope, name))
            yield Breach(place, name, f"The name {name} does not say what it stands for.")
