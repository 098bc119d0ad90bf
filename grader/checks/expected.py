"""Reads an expected value as YAML writes it."""

import re
from dataclasses import replace
from typing import Any

from grader.checks.base import Context, Where, unknown_name
from grader.checks.matchers import (
    TYPE_NAMES,
    Between,
    Equals,
    Matcher,
    Near,
    OneOf,
    Pattern,
    SameAs,
    is_number,
)
from grader.model.assignment import Method, split_outside_brackets

FROM_REFERENCE = {"from": "reference"}

_FORMS = (
    "near",
    "at_least",
    "at_most",
    "trimmed",
    "pattern",
    "one_of",
    "equals",
    "same_as",
    "from",
)


def fits_type(value: Any, type_: str) -> bool:
    """Whether a value from YAML can be of the type. Only its outermost layer is looked at."""
    allowed = {one.partition("[")[0].strip() for one in split_outside_brackets(type_, "|")}
    if value is None:
        return not allowed <= {"int", "float", "bool"}
    kind = TYPE_NAMES[type(value)]
    return kind in allowed or "any" in allowed or (kind == "int" and "float" in allowed)


def type_remedy(value: Any, type_: str) -> str:
    if "text" in type_ and not isinstance(value, str | list | dict):
        return "Put text in double quotes."
    return "Write true or false." if type_ == "bool" else "Correct the value, or the type."


def read_matcher(
    where: Where, written: Any, method: Method, names: list[str], context: Context
) -> Matcher:
    """`names` are those of earlier results. After a complaint the result is of no use."""
    match written:
        case {"near": int() | float() as value, "within": int() | float() as within, **rest} if (
            not rest and within >= 0
        ):
            return Near(value, within)
        case dict() if _are_bounds(written):
            return Between(**written)
        case {"trimmed": str(text), **rest} if not rest:
            return Equals(text, replace(method.compare, text="trimmed"))
        case {"pattern": str(pattern), **rest} if not rest:
            try:
                re.compile(pattern)
            except re.error as error:
                context.complain(where, f"Mend the pattern: {error}.")
            return Pattern(pattern)
        case {"one_of": [_, *_] as choices, **rest} if not rest:
            return OneOf(tuple(read_matcher(where, c, method, names, context) for c in choices))
        case {"same_as": str(name), **rest} if not rest:
            context.known(where, "earlier result", name, names)
            return SameAs(name, method)
        case {"equals": value, **rest} if not rest:
            return _plain(where, value, method, context)
        case dict():
            context.complain(where, _mapping_remedy(written))
            return Equals(None)
    return _plain(where, written, method, context)


def _are_bounds(written: dict[str, Any]) -> bool:
    return bool(written) and all(
        key in ("at_least", "at_most") and is_number(value) for key, value in written.items()
    )


def _plain(where: Where, value: Any, method: Method, context: Context) -> Matcher:
    if method.returns == "void":
        context.complain(where, "This returns nothing. Declare `returns` in assignment.yaml.")
    elif not fits_type(value, method.returns) or TYPE_NAMES.get(type(value)) in method.compare.skip:
        remedy = type_remedy(value, method.returns)
        context.complain(where, f"This returns {method.returns}, not {value!r}. {remedy}")
    return Equals.result_of(method, value)


def _mapping_remedy(written: dict[str, Any]) -> str:
    key = next(iter(written), "")
    if key in _FORMS:
        return (
            "Write one of {near: 1.5, within: 0.1}, {at_least: 1, at_most: 2}, "
            "{trimmed: text}, {pattern: text}, "
            "{one_of: [a, b]}, {equals: value}, {same_as: name} or {from: reference}."
        )
    return (
        f"{unknown_name('comparison', key, _FORMS)} "
        'Write a map as {equals: {...}}, and put text that holds ": " in double quotes.'
    )
