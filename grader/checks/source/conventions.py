"""Rules on fields, accessors and doc comments."""

import re
from collections import defaultdict
from collections.abc import Iterator

from grader.checks.source.code import Breach, Code, spelling
from grader.languages import LANGUAGES
from grader.languages.facts import Doc, Function, Place
from grader.model.assignment import CONSTRUCTOR

_ACCESSOR = re.compile(r"(get|is|has)[A-Z_]")


def private_fields(code: Code) -> Iterator[Breach]:
    how = LANGUAGES[code.language].make_private
    for field in code.facts.fields:
        if not field.private:
            message = f"The field {field.name} is not private, so any code can change it. {how}"
            yield Breach(field.place, field.name, message)


def accessors_assign_nothing(code: Code) -> Iterator[Breach]:
    assignments = defaultdict(list)
    for use in code.facts.field_uses:
        if use.assigns:
            assignments[use.place.scope].append(use)
    for accessor in code.facts.functions:
        if not _is_accessor(accessor, code):
            continue
        name = accessor.place.method
        assigned: dict[str, Place] = {}
        for use in assignments[accessor.place.scope]:
            # The lines tell it from an overload, or a property's setter.
            if accessor.place.line <= use.place.line <= accessor.last_line:
                assigned.setdefault(use.name, use.place)
        for field, place in assigned.items():
            yield Breach(
                place,
                field,
                f"{name} assigns to the field {field}, but asking an object should never change "
                "it. Use a local variable, or assign to the field where the state changes.",
            )


def _is_accessor(function: Function, code: Code) -> bool:
    """A student's own `isOver` may be a helper that is meant to change something."""
    name = function.place.method
    prefix = _ACCESSOR.match(name)
    if prefix and spelling(name) in code.api_methods:
        return True
    is_getter = function.is_property or (prefix is not None and prefix[1] == "get")
    return is_getter and function.public and function.returns and not function.parameters


def doc_comments(code: Code) -> Iterator[Breach]:
    how = LANGUAGES[code.language].add_doc
    reported = set()
    for place, name, what, doc in _documentable(code):
        if doc is None:
            problem = f"{what} has no doc comment to say what it is for. {how}"
        elif doc.blank:
            problem = f"{what} has only empty tags in its doc comment. Say what it is for."
        elif doc.stray:
            problem = (
                f"The doc comment before {name} is a heading or stands apart, and does not "
                "mention it. Say what the field holds, directly above it."
            )
        else:
            continue
        # One comment serves `int a, b;`.
        if place not in reported:
            reported.add(place)
            yield Breach(place, name, problem)


def doc_tags(code: Code) -> Iterator[Breach]:
    for place, name, what, doc in _documentable(code):
        if doc is None or (doc.blank and "doc-comments" in code.rules):
            continue
        problems = []
        if doc.missing_tags:
            problems.append(f"lacks {', '.join(doc.missing_tags)}")
        if doc.empty_tags:
            problems.append(f"says nothing after {', '.join(doc.empty_tags)}")
        if problems:
            message = (
                f"{what} has a doc comment that {', and '.join(problems)}. "
                "Give each tag its own line, with a few words after it."
            )
            yield Breach(place, name, message, partial=True)


def fields(code: Code) -> list[Place]:
    return [field.place for field in code.facts.fields]


def accessors(code: Code) -> list[Place]:
    return [one.place for one in code.facts.functions if _is_accessor(one, code)]


def declarations(code: Code) -> set[Place]:
    """Those that take a doc comment."""
    return {place for place, *_ in _documentable(code)}


def _documentable(code: Code) -> Iterator[tuple[Place, str, str, Doc | None]]:
    for declared in code.facts.classes:
        if not declared.place.method:
            yield declared.place, declared.name, f"The class {declared.name}", declared.doc
    for function in code.facts.functions:
        name = function.place.method
        what = f"The {'method' if function.place.owner else 'function'} {name}"
        what = "The constructor" if function.api_name == CONSTRUCTOR else what
        yield function.place, name, what, function.doc
    for field in code.facts.fields:
        if field.takes_doc and not field.place.method:
            yield field.place, field.name, f"The field {field.name}", field.doc
