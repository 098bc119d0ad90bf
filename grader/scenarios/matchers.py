"""What a call should do, as YAML writes it, and whether a reply fits. True is not 1."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Protocol, TypeGuard

from grader.kinds import Context, Where
from grader.model.assignment import Comparison, Method
from grader.model.calls import BROKEN_RULE, Opaque, Raised, Reply, Stopped, Value
from grader.model.errors import GraderError
from grader.model.outcomes import STUB_MESSAGE
from grader.model.types import ANY, TYPE_NAMES, Type
from grader.scenarios import texts
from grader.typos import unknown_name

Show = Callable[[Value], str]
"""Writes a value in the student's language."""
Named = Mapping[str, Any]
"""The results that earlier steps named."""
# These come from accidents, never from a decision to refuse.
_ACCIDENTS = {
    "NameError",
    "AttributeError",
    "NotImplementedError",
    "NullPointerException",
    BROKEN_RULE,
}
FROM_REFERENCE = {"from": "reference"}
_FORMS = (
    "near",
    "at_least",
    "at_most",
    "trimmed",
    "pattern",
    "phrases",
    "one_of",
    "equals",
    "same_as",
    "from",
)


class Matcher(Protocol):
    def fits(self, actual: Value, named: Named) -> bool: ...

    def describe(self, show: Show, named: Named) -> str:
        """Completes "expected ..."."""


@dataclass(frozen=True)
class Equals:
    value: Value
    compare: Comparison = field(default_factory=Comparison)
    type_: Type = ANY
    """Where it allows a float, 2.0 is 2."""

    @classmethod
    def result_of(cls, method: Method, value: Value) -> "Equals":
        return cls(method.result.convert(value), method.compare, method.result)

    def fits(self, actual: Value, named: Named) -> bool:
        return TYPE_NAMES.get(type(actual)) in self.compare.skip or self._same(
            self.value, actual, self.type_
        )

    def describe(self, show: Show, named: Named) -> str:
        if self.compare.sign and is_number(self.value) and self.value:
            return f"a number {'above' if self.value > 0 else 'below'} 0"
        if self.looks_for_numbers(self.value):
            tolerance = self.compare.tolerance
            within = f", give or take {tolerance:g}" * (tolerance > Comparison.tolerance)
            return texts.listed_numbers(str(self.value)) + within
        return show(self.value)

    def looks_for_numbers(self, expected: Value) -> bool:
        """A text without any is compared as text, or else every answer would do."""
        wanted = self.compare.look_for in ("numbers", "only_numbers")
        return wanted and isinstance(expected, str) and bool(texts.NUMBER.search(expected))

    def _same_text(self, expected: str, actual: str) -> bool:
        compare = self.compare
        if self.looks_for_numbers(expected):
            return not _wrong_numbers(expected, actual, compare)
        # `words` would split a number at its point, so numbers are compared before it is applied.
        if compare.look_for == "text_and_numbers":
            actual = texts.with_numbers_of(expected, actual, compare.tolerance)
        rules = compare.text, tuple(compare.replace.items()), compare.ignore
        return _essence(expected, *rules) == _essence(actual, *rules)

    def _same(self, expected: Any, actual: Any, type_: Type) -> bool:
        kinds = {type(expected), type(actual)}
        if self.compare.sign and kinds <= {int, float}:
            return (expected < 0, expected == 0, expected > 0) == (
                actual < 0,
                actual == 0,
                actual > 0,
            )
        if kinds <= {int, float} and float in kinds:
            numeric = "float" in type_.names or type(expected) is float
            return numeric and _close(expected, actual, self.compare.tolerance)
        if len(kinds) > 1:
            return False
        if isinstance(expected, str):
            return expected == actual or self._same_text(expected, actual)
        if isinstance(expected, list):
            if len(expected) != len(actual):
                return False
            return all(map(self._same, expected, actual, type_.items(len(actual)))) or (
                "set" in type_.names and self._same_in_any_order(expected, actual, type_.item)
            )
        if isinstance(expected, dict):
            due, got = (
                {type_.key.identify(k): v for k, v in one.items()} for one in (expected, actual)
            )
            return (
                len(expected) == len(actual)
                and due.keys() == got.keys()
                and all(self._same(value, got[key], type_.value) for key, value in due.items())
            )
        return bool(expected == actual)

    def _same_in_any_order(self, expected: list[Any], actual: list[Any], item: Type) -> bool:
        # Sorted, most items meet their match at once.
        left = sorted(actual, key=repr)
        for due in sorted(expected, key=repr):
            at = next((at for at, got in enumerate(left) if self._same(due, got, item)), None)
            if at is None:
                return False
            del left[at]
        return True


@dataclass(frozen=True)
class Near:
    value: float
    within: float

    def fits(self, actual: Value, named: Named) -> bool:
        return is_number(actual) and _close(self.value, actual, self.within)

    def describe(self, show: Show, named: Named) -> str:
        return f"{show(self.value)}, give or take {show(self.within)}"


@dataclass(frozen=True)
class Between:
    at_least: float = -math.inf
    at_most: float = math.inf

    def fits(self, actual: Value, named: Named) -> bool:
        return is_number(actual) and self.at_least <= actual <= self.at_most

    def describe(self, show: Show, named: Named) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        return " and ".join(f"{word} {show(n)}" for word, n in bounds.items() if math.isfinite(n))


@dataclass(frozen=True)
class Pattern:
    pattern: str
    means: str = ""
    """What students read in its place."""

    def fits(self, actual: Value, named: Named) -> bool:
        return isinstance(actual, str) and bool(re.fullmatch(self.pattern, actual, re.DOTALL))

    def describe(self, show: Show, named: Named) -> str:
        return self.means or texts.pattern_in_words(self.pattern)


@dataclass(frozen=True)
class Phrases:
    phrases: tuple[str, ...]
    compare: Comparison

    def fits(self, actual: Value, named: Named) -> bool:
        return isinstance(actual, str) and not why_not(self, actual)

    def describe(self, show: Show, named: Named) -> str:
        return "text with " + ", then ".join(map(show, self.phrases))


@dataclass(frozen=True)
class OneOf:
    choices: tuple[Matcher, ...]

    def fits(self, actual: Value, named: Named) -> bool:
        return any(choice.fits(actual, named) for choice in self.choices)

    def describe(self, show: Show, named: Named) -> str:
        return " or ".join(choice.describe(show, named) for choice in self.choices)


@dataclass(frozen=True)
class SameAs:
    name: str
    method: Method

    def fits(self, actual: Value, named: Named) -> bool:
        earlier = named[self.name]
        return not isinstance(earlier, Raised | Opaque) and Equals.result_of(
            self.method, earlier
        ).fits(actual, named)

    def describe(self, show: Show, named: Named) -> str:
        earlier = named[self.name]
        value = "" if isinstance(earlier, Raised | Opaque) else f" ({show(earlier)})"
        return f"the same as {self.name}{value}"


@dataclass(frozen=True)
class Raises:
    types: tuple[str, ...] = ()
    """Any of these, or a subclass. With none, any exception that is no plain accident."""

    def fits(self, raised: Raised) -> bool:
        if raised.message == STUB_MESSAGE:  # A stub earns nothing by throwing.
            return False
        if self.types:
            return any(name in self.types for name in raised.types)
        return _ACCIDENTS.isdisjoint(raised.types)

    def describe(self) -> str:
        return " or ".join(self.types) or "an exception"


@dataclass(frozen=True)
class Expectation:
    """A call with no expectation only has to return."""

    returns: Matcher | None = None
    raises: Raises | None = None
    prints: Matcher | None = None
    look: bool = False
    """The call only looks at state, so a transcript of a later failure can leave it out."""
    may_raise: bool = False
    """The reference throws here, but that is another check's concern."""
    refusal_apart: bool = False
    """Another check judges whether this call throws."""

    def leaves_to_another(self, reply: Reply) -> bool:
        """Whether it threw where the reference did not, or the reverse: later values follow."""
        if not self.refusal_apart or isinstance(reply, Stopped):
            return False
        if isinstance(reply, Raised):
            return not self.may_raise and Raises().fits(reply)
        return self.may_raise

    @cached_property
    def scalar(self) -> object:
        """The plain result that meets this in full. With none, something that equals no result."""
        if isinstance(self.returns, Equals) and not (self.prints or self.raises):
            return ... if isinstance(self.returns.value, list | dict) else self.returns.value
        return ...

    def allows(self, reply: Reply, named: Named) -> bool:
        """Whether the call ended as it should. What it printed is judged apart."""
        if isinstance(reply, Raised):
            return self.may_raise or (self.raises is not None and self.raises.fits(reply))
        if isinstance(reply, Stopped) or self.raises:
            return False
        if self.returns is None:
            return True
        return not isinstance(reply, Opaque) and self.returns.fits(reply, named)


def why_not(matcher: Matcher | None, actual: object) -> str:
    """Which phrase or number a text lacks, where only those are looked for."""
    if isinstance(actual, str) and isinstance(matcher, Phrases):
        return texts.missing_phrase(matcher.phrases, actual, matcher.compare)
    if isinstance(actual, str) and isinstance(matcher, Equals):
        looks = matcher.looks_for_numbers(matcher.value)
        return _wrong_numbers(str(matcher.value), actual, matcher.compare) if looks else ""
    return ""


def _wrong_numbers(expected: str, actual: str, compare: Comparison) -> str:
    for pattern, replacement in compare.replace.items():
        expected, actual = (re.sub(pattern, replacement, text) for text in (expected, actual))
    return texts.wrong_numbers(expected, actual, compare)


def verify_comparison(where: Where, compare: Comparison, context: Context) -> None:
    if not compare.tolerance >= 0:
        context.complain(where, "`tolerance` must be 0 or more.")
    for pattern, replacement in compare.replace.items():
        try:
            re.sub(pattern, replacement, "")
        except (re.error, IndexError) as error:
            context.complain(where, f"Fix the pattern '{pattern}': {error}.")


def is_number(value: object) -> TypeGuard[float]:
    return type(value) in (int, float)


def raised_like(raised: Raised) -> Raises:
    """What to expect where the reference threw. Its class is seldom in the handout."""
    if BROKEN_RULE in raised.types:
        raise GraderError(f"A call of the reference {raised.message}. Fix it, or its declaration.")
    return Raises() if Raises().fits(raised) else Raises(raised.types[:1])


def printed_text(text: str) -> Equals:
    """Printed output is the same whatever ends its lines, the last one too."""
    return Equals(text, Comparison(replace={r"[ \t\r]+(?=\n|\Z)": "", r"\n+\Z": ""}))


def _close(expected: Any, actual: Any, tolerance: float) -> bool:
    try:
        both_nan = math.isnan(expected) and math.isnan(actual)
        return both_nan or math.isclose(expected, actual, rel_tol=1e-12, abs_tol=tolerance)
    except OverflowError:
        return False


def _essence(
    text: str, mode: str, replacements: tuple[tuple[str, str], ...], ignore: tuple[str, ...]
) -> object:
    # Only short texts are remembered, so a submission cannot fill the grader's memory.
    return (_remembered if len(text) < 400 else _reduce)(text, mode, replacements, ignore)


def _reduce(
    text: str, mode: str, replacements: tuple[tuple[str, str], ...], ignore: tuple[str, ...]
) -> object:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    text = texts.loosened(text, ignore)
    if mode == "words":
        lines = (" ".join(re.findall(r"\w+|\S", line)) for line in text.splitlines())
        return "\n".join(filter(None, lines))
    return text.strip() if mode == "trimmed" else text


_remembered = lru_cache(maxsize=16384)(_reduce)


def type_remedy(value: Any, type_: Type) -> str:
    if "text" in type_.names and not isinstance(value, str | list | dict):
        return "Put text in double quotes."
    if type_.choices:
        return f"Write one of: {', '.join(type_.choices)}."
    return "Write true or false." if type_.name == "bool" else "Correct the value, or the type."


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
        case {"pattern": str(pattern), **rest} if set(rest) <= {"means"}:
            try:
                re.compile(pattern)
            except re.error as error:
                context.complain(where, f"Fix the pattern: {error}.")
            return Pattern(pattern, str(rest.get("means") or ""))
        case {"phrases": [_, *_] as phrases, **rest} if not rest:
            for phrase in phrases:
                if not isinstance(phrase, str):
                    context.complain(where, f"Put the phrase {phrase!r} in double quotes.")
                elif not texts.tokens(phrase, replace(method.compare, replace={})):
                    context.complain(where, f"Any text holds the phrase {phrase!r}. Take it out.")
            return Phrases(tuple(map(str, phrases)), method.compare)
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
    if not method.has_result:
        context.complain(where, "This returns nothing. Declare `returns` in assignment.yaml.")
    elif not method.result.accepts(value) or TYPE_NAMES.get(type(value)) in method.compare.skip:
        remedy = type_remedy(value, method.result)
        context.complain(where, f"This returns {method.result}, not {value!r}. {remedy}")
    return Equals.result_of(method, value)


def _mapping_remedy(written: dict[str, Any]) -> str:
    key = next(iter(written), "")
    if key in _FORMS:
        return (
            "Write one of {near: 1.5, within: 0.1}, {at_least: 1, at_most: 2}, "
            "{trimmed: text}, {pattern: text, means: words}, {phrases: [a, b]}, "
            "{one_of: [a, b]}, {equals: value}, {same_as: name} or {from: reference}."
        )
    return (
        f"{unknown_name('comparison', key, _FORMS)} "
        'Write a map as {equals: {...}}, and put text that holds ": " in double quotes.'
    )
