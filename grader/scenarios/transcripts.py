"""Turns the first wrong reply of a scenario into a `Fault` that reads as the student's code."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal

from grader.kinds import Shorthand
from grader.languages.base import Program
from grader.model.assignment import CONSTRUCTOR, Api
from grader.model.calls import (
    BROKEN_RULE,
    Call,
    Handle,
    Opaque,
    Raised,
    Reply,
    Script,
    Stopped,
    Trace,
)
from grader.model.outcomes import Check, Evidence, Fault, fault_id
from grader.model.types import TYPE_NAMES, with_text_keys
from grader.scenarios.matchers import (
    Equals,
    Matcher,
    OneOf,
    Pattern,
    SameAs,
    Show,
    is_number,
    why_not,
)
from grader.scenarios.scenario import Mismatch, Scenario
from grader.workspace import Hangs

MAX_SHOWN = 400
"""Characters of a value in a report."""
_LONGEST_TEXT = 4000
_ACCIDENTS = (
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "TypeError",
    "NullPointerException",
)


@dataclass(frozen=True)
class Failure:
    number: int
    """Which of the check's scenarios it is."""
    scenario: Scenario
    trace: Trace
    mismatch: Mismatch

    @property
    def call(self) -> Call:
        return self.scenario.calls[self.mismatch.index]

    @property
    def unbound_call(self) -> Call:
        return replace(self.call, bind=None) if self.call.bind else self.call

    @property
    def reply(self) -> Reply:
        return self.trace.replies[self.mismatch.index]

    @property
    def broken_rule(self) -> str:
        """Completes "the call ...", where it did what its declaration forbids."""
        reply = self.reply
        return reply.message if isinstance(reply, Raised) and BROKEN_RULE in reply.types else ""

    @property
    def printed(self) -> str:
        return self.trace.printed.get(self.mismatch.index, "")

    @property
    def size(self) -> int:
        """Of the arguments of its first and its last call, which in a function's are the same."""
        return _size([*self.scenario.calls[0].args, *self.call.args]) + _size(self.call.stdin)

    def needed(self) -> list[Call]:
        """The earlier calls, without those that only look and give no name."""
        earlier = self.scenario.calls[: self.mismatch.index]
        return [
            call
            for index, call in enumerate(earlier)
            if call.bind or not self.scenario.expectation(index).look
        ]

    @property
    def matcher(self) -> Matcher | None:
        expectation = self.scenario.expectation(self.mismatch.index)
        return expectation.prints if self.mismatch.in_output else expectation.returns

    def expected(self, show: Show) -> str | None:
        expectation = self.scenario.expectation(self.mismatch.index)
        if matcher := self.matcher:
            named = self.scenario.named(self.trace, self.mismatch.index)
            return clip(matcher.describe(show, named))
        return expectation.raises.describe() if expectation.raises else None

    def actual(self, show: Show) -> str:
        reply = self.printed if self.mismatch.in_output else self.reply
        if self.broken_rule:
            return clip(f"a call that {self.broken_rule}")
        if isinstance(reply, Raised):
            return clip(f"{reply.types[0]}: {reply.message}".removesuffix(": "))
        if isinstance(reply, Opaque | Stopped):
            return clip(reply.description)
        return clip(show(reply))

    def texts(self) -> tuple[str, str] | tuple[None, None]:
        """What was due and what came, where both are text and either has several lines."""
        got = self.printed if self.mismatch.in_output else self.reply
        due = self.matcher.value if isinstance(self.matcher, Equals) else None
        if isinstance(self.matcher, SameAs):
            due = self.scenario.named(self.trace, self.mismatch.index)[self.matcher.name]
        if isinstance(due, str) and isinstance(got, str) and "\n" in due.strip() + got.strip():
            return due[:_LONGEST_TEXT], got[:_LONGEST_TEXT]
        return None, None


def describe(
    check: Check,
    failure: Failure,
    program: Program,
    api: Api,
    shorthands: Mapping[str, Shorthand],
    hangs: Hangs,
) -> Fault:
    reply = failure.reply
    expected, actual = failure.expected(program.literal), failure.actual(program.literal)
    calls, replies = _shortest_calls(failure, program, shorthands, hangs)
    snippet = program.snippet(calls, [at for at, one in enumerate(replies) if type(one) is Raised])
    evidence = evidence_of(failure)
    expected_text, actual_text = failure.texts()
    return Fault(
        id=fault_id(check.name, evidence.member, evidence.actual),
        summary=check.about,
        detail=_detail(failure, program, expected, actual),
        location=reply.location if isinstance(reply, Raised | Stopped) else None,
        transcript=snippet.lines,
        reproduce=snippet.program,
        expected=expected,
        actual=actual,
        printed=clip(failure.printed),
        evidence=evidence,
        is_off_topic=_is_accident(failure, api),
        expected_text=expected_text,
        actual_text=actual_text,
    )


def _is_accident(failure: Failure, api: Api) -> bool:
    call, reply = failure.call, failure.reply
    if failure.scenario.expectation(failure.mismatch.index).raises or failure.mismatch.in_output:
        return False
    if isinstance(reply, Raised | Stopped):
        return call.member == CONSTRUCTOR or (
            isinstance(reply, Raised) and reply.types[0] in _ACCIDENTS
        )
    return has_wrong_type(failure, api)


def has_wrong_type(failure: Failure, api: Api) -> bool:
    returns = api.members(failure.call.owner)[failure.call.member].result
    reply = failure.reply
    return (
        type(reply) in TYPE_NAMES and returns.name not in api.classes and not returns.accepts(reply)
    )


def clip(text: str) -> str:
    over = len(text) - MAX_SHOWN
    return text if over <= 0 else f"{text[:MAX_SHOWN]}... ({over:,} more characters)"


def _detail(failure: Failure, program: Program, expected: str | None, actual: str) -> str:
    call, reply = failure.call, failure.reply
    name = call.owner if call.member == CONSTRUCTOR else program.find(call.owner, call.member).name
    why = why_not(failure.matcher, failure.printed if failure.mismatch.in_output else reply)
    lack = f". {why}." if why else ""
    if failure.mismatch.in_output:
        return f"expected {name}() to print {expected}, got {actual}{lack}"
    if isinstance(reply, Stopped) or failure.broken_rule:
        return f"{name}() {failure.broken_rule or actual}"
    if isinstance(reply, Raised):
        thrown = f"{name}() threw {actual}"
        return f"expected {expected}, but {thrown}" if expected else thrown
    if reply is None and failure.scenario.expectation(failure.mismatch.index).raises:
        return f"expected {expected}, but {name}() returned normally"
    return f"expected {expected}, got {actual}{lack}"


def evidence_of(failure: Failure) -> Evidence:
    reply = failure.printed if failure.mismatch.in_output else failure.reply
    ending: Literal["returned", "raised", "stopped"] = "returned"
    if isinstance(reply, Raised):
        ending, actual = "raised", f"threw {reply.types[0]}"
    elif isinstance(reply, Stopped):
        ending, actual = "stopped", f"stopped: {reply.reason}"
    else:
        actual = failure.actual(_neutral)
    actions = failure.scenario.actions(before=failure.mismatch.index)
    distinct = {id(call): call for call in actions}.values()
    flagged = {call.member for call in distinct if all(type(arg) is bool for arg in call.args)}
    words = {word for call in distinct for word in _words_in(call.args)}
    return Evidence(
        actions=tuple(map(_once_each(_neutral_call), actions)),
        member=failure.call.member,
        expected=failure.expected(_neutral) or "",
        actual=actual,
        ending=ending,
        is_text=isinstance(reply, str | None) and _wants_text(failure.matcher),
        is_pattern=isinstance(failure.matcher, Pattern),
        last_action=actions[-1].member if actions else "",
        flag_actions=tuple(sorted(flagged)),
        argument_words=tuple(sorted(words)),
        error="" if actions or ending != "returned" else _error(failure, reply),
        size=failure.size,
        call=_neutral_call(failure.call) if failure.call.args or failure.call.stdin else "",
    )


def _error(failure: Failure, got: Any) -> str:
    due: Any = failure.matcher.value if isinstance(failure.matcher, Equals) else None
    if is_number(due) and is_number(got):
        return "the wrong sign" if got == -due else "too high" if got > due else "too low"
    if type(due) is not type(got) or type(got) is bool:
        return str(got) if type(got) is bool else f"a {type(got).__name__}"
    if not isinstance(due, str | list | dict):
        return "wrong"
    if len(due) != len(got):
        return "too long" if len(got) > len(due) else "too short"
    return "out of order" if sorted(map(repr, due)) == sorted(map(repr, got)) else "wrong"


def _size(value: object) -> int:
    """Items count for more than digits, and a minus sign for a little."""
    if isinstance(value, dict):
        return _size(list(value.items()))
    if isinstance(value, list | tuple):
        return sum(100 + _size(item) for item in value)
    if is_number(value):
        return min(int(abs(value) + 0.99) if abs(value) < 9 else 9 + len(repr(value)), 49) * 2 + (
            value < 0
        )
    return 100 * len(value) if isinstance(value, str) else 0


def _wants_text(matcher: Matcher | None) -> bool:
    if isinstance(matcher, OneOf):
        return _wants_text(matcher.choices[0])
    return isinstance(matcher, Equals) and isinstance(matcher.value, str)


def _words_in(value: object) -> list[str]:
    if isinstance(value, dict):
        return _words_in(list(value.items()))
    if isinstance(value, list | tuple):
        return [word for item in value for word in _words_in(item)]
    return re.findall(r"\w+", value) if isinstance(value, str) else []


def _once_each(write: Callable[[Call], str]) -> Callable[[Call], str]:
    """Long scenarios repeat a few `Call` objects, which may not be hashable."""
    written: dict[int, str] = {}
    return lambda call: written.get(id(call)) or written.setdefault(id(call), write(call))


def _neutral(value: object) -> str:
    return json.dumps(
        with_text_keys(value),
        ensure_ascii=False,
        default=lambda one: one.name if isinstance(one, Handle) else "",
    )


def _neutral_call(call: Call) -> str:
    args = ", ".join(map(_neutral, call.args))
    typed = f" reading {_neutral(call.stdin)}" if call.stdin else ""
    return f"{call.receiver or call.owner}.{call.member}({args}){typed}"


def _shortest_calls(
    failure: Failure, program: Program, shorthands: Mapping[str, Shorthand], hangs: Hangs
) -> tuple[Sequence[Call], Sequence[Reply]]:
    """The briefest scenario that is seen to go wrong in the same way, with its replies.

    A shorter one may not: the student's accessor may change state, or the method that a
    shorthand is shown as may be broken.
    """
    last = failure.unbound_call
    whole = (*failure.scenario.calls[: failure.mismatch.index], last)
    actions = failure.needed()
    briefer = [(*_folded(actions, program, shorthands), last), (*actions, last)]
    seen = failure.trace.replies
    if isinstance(failure.reply, Stopped):
        # Seeing it again would cost another hang.
        return (whole, seen) if Raised in map(type, seen) else (briefer[0], ())
    for calls in briefer:
        if calls == whole or hangs.retry_stopped:
            break
        trace = program.run(Script((calls,)))[0]
        hangs.retry_stopped = isinstance(trace.replies[-1], Stopped)
        if repr(trace.replies[-1]) == repr(failure.reply) and (
            trace.printed.get(len(calls) - 1, "") == failure.printed
        ):
            return calls, trace.replies
    return whole, seen


def _folded(
    calls: Sequence[Call], program: Program, shorthands: Mapping[str, Shorthand]
) -> list[Call]:
    """Replace each run of a shorthand's calls with one call of the method that it is shown as."""
    by_method = {one.call: one for one in shorthands.values() if one.shown_as}
    folded: list[Call] = []
    runs = groupby(calls, lambda call: (call.owner, call.member, call.receiver, call.bind))
    for (owner, member, receiver, bind), group in runs:
        run, shorthand = list(group), by_method.get(member)
        if shorthand and shorthand.shown_as and receiver and not bind:
            letter_of = {repr(args): letter for letter, args in shorthand.letters.items()}
            letters = "".join(letter_of.get(repr(call.args), "") for call in run)
            is_plain = len(letters) == len(run) and all(call.stdin is None for call in run)
            if is_plain and program.find(owner, shorthand.shown_as).name:
                run = [Call(owner, shorthand.shown_as, receiver, (letters,))]
        folded += run
    return folded
