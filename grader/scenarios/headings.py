"""A sentence that says what is wrong in a failure's transcript."""

from difflib import SequenceMatcher

from grader.languages.base import Program
from grader.model.assignment import CONSTRUCTOR, Api, Method
from grader.model.calls import Call, Handle, Opaque, Raised, Stopped
from grader.model.outcomes import Fault
from grader.model.types import CONVERTED, TYPE_NAMES
from grader.scenarios.matchers import Equals, Pattern, SameAs
from grader.scenarios.members import label
from grader.scenarios.transcripts import Failure, has_wrong_type

_LONGEST_VALUE = 40


def heading(fault: Fault, failure: Failure, program: Program, api: Api) -> str:
    """Such as `getCallOut() gives "Forty-All" instead of "Deuce" after winPoint()`."""
    call, reply = failure.call, failure.reply
    expectation = failure.scenario.expectation(failure.mismatch.index)
    method = api.members(call.owner)[call.member]
    subject = _subject(call, method, program)
    actions = failure.scenario.actions(before=failure.mismatch.index)
    after = ""
    if expectation.look and actions:
        is_new = actions[-1].member == CONSTRUCTOR
        after = " at the start" if is_new else f" after {_name(actions[-1], program)}()"

    if failure.mismatch.in_output:
        return f"{subject} prints {_difference(fault) if failure.printed else 'nothing'}"
    if isinstance(reply, Stopped):
        return f"{subject} {'does not finish' if reply.reason == 'timeout' else reply.description}"
    if failure.broken_rule:
        return f"{subject} {failure.broken_rule}"
    if isinstance(reply, Raised):
        if expectation.raises:
            return f"{subject} throws {reply.types[0]} instead of {fault.expected}"
        return f"{subject} crashes with {reply.types[0]}{after}"
    if expectation.raises:
        return f"{subject} does not throw {fault.expected}"
    if len(method.changes) == 1 and method.returns == "void":
        is_short = max(len(fault.expected or ""), len(fault.actual or "")) <= _LONGEST_VALUE
        left = f"as {_difference(fault)}" if is_short else "with the wrong contents"
        return f"{subject} leaves {method.changes[0]} {left}"
    if has_wrong_type(failure, api) and not isinstance(reply, Opaque):
        returns = method.result
        got = "nothing" if reply is None else TYPE_NAMES[type(reply)]
        printed = ": it prints" * bool(reply is None and failure.printed)
        return f"{_name(call, program)}() returns {got} instead of {returns}{printed}"
    if isinstance(failure.matcher, SameAs) and after:
        return f"{subject} changes{after}, where it should stay the same"
    if isinstance(failure.matcher, Pattern):
        is_short = len(fault.actual or "") <= _LONGEST_VALUE
        return f"{subject} gives the wrong text{after}" + f": {fault.actual}" * is_short
    if fault.evidence and fault.evidence.stale and isinstance(failure.matcher, Equals):
        subject += " still"
    return f"{subject} gives {_difference(fault)}{after}"


def _name(call: Call, program: Program) -> str:
    return program.find(call.owner, call.member).name or call.member


def _subject(call: Call, method: Method, program: Program) -> str:
    if call.member == CONSTRUCTOR:
        return label(call.owner, CONSTRUCTOR)
    if not all(CONVERTED.isdisjoint(one.mentions()) for one in method.parameters.values()):
        return f"{_name(call, program)}(...)"  # Only the transcript can write these.
    plain = [
        arg
        for arg in call.args
        if not isinstance(arg, Handle | list | dict) or "Handle" not in repr(arg)
    ]
    shown = ", ".join(program.literal(arg) for arg in plain if not isinstance(arg, Handle))
    is_whole = len(plain) == len(call.args) and len(shown) <= _LONGEST_VALUE
    return f"{_name(call, program)}({shown if is_whole else '...'})"


def _difference(fault: Fault) -> str:
    """Of long texts, only the first words that differ."""
    expected, actual = fault.expected or "", fault.actual or ""
    if fault.expected_text is not None and fault.actual_text is not None:
        due, got = fault.expected_text.split(), fault.actual_text.split()
        changes = SequenceMatcher(None, due, got, autojunk=False).get_opcodes()
        _, a, b, c, d = next((one for one in changes if one[0] != "equal"), ("", 0, 0, 0, 0))
        expected, actual = (f'"{" ".join(words)}"' for words in (due[a:b], got[c:d]))
        if max(len(expected), len(actual)) > _LONGEST_VALUE or (a == b and c == d):
            return "the wrong text"
        if sorted(due) == sorted(got):
            return f"text with {expected if a < b else actual} in the wrong place"
        if a == b or c == d:
            return f"text without {expected}" if c == d else f"text with an extra {actual}"
        return f"text with {actual} instead of {expected}"
    if max(len(expected), len(actual)) > _LONGEST_VALUE:
        return "a wrong result"
    return f"{actual} instead of {expected}"
