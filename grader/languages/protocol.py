"""What the grader and a language's host say to each other.

A host runs in the sandbox beside the submission. Both sides write lines of ASCII JSON: the
grader to the host's standard input, the host to its standard output.

The grader's first line is

    {"token": "3f9a", "setup": <the language's own>, "value_bytes": N, "output_bytes": N}

and each later line is a script:

    {"calls": [[owner, member, receiver, args, bind], ...], "scenarios": [[0, 1, 1], ...],
     "step": false}

A scenario lists indexes into `calls`, as `model.calls.Call.encode` writes them. It
starts from fresh state. At the end of its input the host exits.

The host writes each message as a newline, the token, a JSON object and a newline. Lines without
the token are ignored. It sends `{}` before it touches the submission, so that a host that cannot
start is known to be the machine's fault. Every key of a message is optional:

    "note": anything     Progress while it loads, for the language's own use.
    "ready": anything    It has loaded, and waits for scripts.
    "replies": [...]     The next replies: one for each call, running on across scenarios. The
                         script is over once every call has one.
    "printed": [[i, text], ...]
                         What the script's i-th call, counted from 0 across scenarios, wrote to
                         standard output; sent no later than its reply. Pieces are joined. A host
                         keeps 16,000 characters a call and 1,000,000 a script.
    "at": place          A heartbeat: every reply so far has been sent, and the next call is here.
    "warming": true      With a heartbeat: the language's runtime is setting itself up, so the
                         call's time starts again. The check's time runs on.
    "stopped": {"reason": ..., "description": ..., "at": place, "slow": false}
                         The next call, or loading, cannot go on; the grader ends the process.
                         See `model.calls.Stopped`. The description may be left out. The reason is
                         "output" once a scenario has printed more than `output_bytes`.
    "retire": true       Sent with a scenario's last reply: the process is spoilt, as by a thread
                         left running, so later scenarios need a new one.

A place is `[file, line]` or null. A host may hold replies back, but while it works it sends a
heartbeat about every 20 ms. The grader keeps the time. If a host dies or falls silent, the grader
runs the unfinished scenarios again with "step" true, which asks for each reply at once.

A value is null, a boolean, a number (NaN and Infinity too), text, a list, or
`{"map": [[key, value], ...]}`. Among arguments there is also `{"ref": name}`.
A reply is a value (null for a constructor or a void method), or one of

    {"opaque": "an object of class Score"}      also for a value of more than `value_bytes`
    {"raised": ["KeyError", "LookupError"], "message": "...", "at": place}
    {"broke": "changed its argument xs"}        completes "the call ..."; see `keeps` and `hashed`

Values carry no types. A host gets each member's declaration in its setup, converts arguments to
the declared types (`model.types`), and results back:

    tuple, set       A list. A set's order means nothing.
    iterator         A list. Of a result, anything that can be iterated, the first 200 items.
    record           A list of its fields. It is made by its class's constructor, which takes them
                     in order, and read by field, accessor or getter.
    char             Text of one character.
    enum             The constant's name, as text.
    function         The name of one of `GIVEN_FUNCTIONS`, as text. Only as an argument.
    T | null         null or the value, also where the language wraps it, as in an `Optional`.

These keys of `model.assignment.Method` are the host's to carry out:

    defaults         `args` may lack them. A language without defaults passes `with_defaults`.
    keywords         They are in `args` by position, and are passed by name where that can be.
    changes          The reply is the list of the result, unless void, and of each named argument
                     as the call left it. A list of one is sent as its item.
    keeps            If such an argument differs after the call, the reply is "broke".
    hashed           If the result is true, and the receiver and the argument differ in their
                     hashes, the reply is "broke".
    lazy             A result that is a collection is "opaque".

A call's row may end with a sixth item, the text of its standard input. What the call leaves unread
is dropped. It may read to the end, but is stopped for "input" if it fails for want of more, or
asks there 100 times. A call with no such item is stopped as soon as it reads.

A call that raises binds nothing, and a call that needs the missing name raises too.
"""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from typing import Any
from weakref import WeakKeyDictionary

from grader.model.calls import BROKEN_RULE, Call, Opaque, Raised, Reply, Script, Stopped, Value
from grader.model.outcomes import Location
from grader.model.types import as_key

DESCRIPTIONS = {
    "timeout": "did not finish",
    "input": "waited for keyboard input",
    "recursion": "kept calling itself until the stack was full",
    "memory": "used more memory than is allowed",
    "output": "printed more than is allowed",
    "exit": "ended the program",
    "crash": "crashed the program",
}

PRINTED_PER_SCRIPT = 1_000_000
MOST_ITEMS = 200
"""How much of an iterator a host reads."""

_SCALARS = frozenset({type(None), bool, int, float, str})
_SURROGATE = re.compile("[\ud800-\udfff]")
_AS_JSON = attrgetter("as_json")
_LONGEST_REMARK = 1000
_DEEPEST_VALUE = 100
_encoded: WeakKeyDictionary[Script, bytes] = WeakKeyDictionary()


class ProtocolError(Exception):
    """A line that no host sends, so the submission has tampered with it."""


@dataclass(slots=True)
class Message:
    fields: dict[str, Any]
    replies: list[Reply]
    printed: list[tuple[int, str]]
    at: Location | None
    stopped: Stopped | None


def encode_script(script: Script, first: int = 0, step: bool = False) -> bytes:
    """The line that asks for the scenarios from `first` on."""
    if first or step:
        return _encode(script.scenarios[first:], step)
    if (line := _encoded.get(script)) is None:
        line = _encoded[script] = _encode(script.scenarios, step)
    return line


def encode_line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode("ascii") + b"\n"


def _encode(scenarios: Sequence[Sequence[Call]], step: bool) -> bytes:
    """A call gets its index when it is first met. No line of Python runs for each call."""
    indexes: dict[str, str] = defaultdict(map(str, count()).__next__)
    lists = [",".join(map(indexes.__getitem__, map(_AS_JSON, calls))) for calls in scenarios]
    rows, listed = ",".join(indexes), ",".join([f"[{one}]" for one in lists])
    return f'{{"calls":[{rows}],"scenarios":[{listed}],"step":{json.dumps(step)}}}\n'.encode()


def decode_message(line: bytes) -> Message:
    """Read what follows the token. Nothing in it is trusted."""
    try:
        fields = json.loads(line.decode("ascii"))
    except (ValueError, RecursionError) as error:
        raise ProtocolError from error
    if type(fields) is not dict:
        raise ProtocolError
    replies = _list(fields.get("replies", []))
    if b"\\ud" in line or b"\\uD" in line:
        replies = [_reply(item) for item in replies]
    elif not _SCALARS.issuperset(map(type, replies)):
        replies = [item if type(item) in _SCALARS else _reply(item) for item in replies]
    return Message(
        fields,
        replies,
        [_printed(item) for item in _list(fields["printed"])] if "printed" in fields else [],
        decode_place(fields["at"]) if "at" in fields else None,
        _stopped(fields["stopped"]) if "stopped" in fields else None,
    )


def decode_place(data: object) -> Location | None:
    match data:
        case None:
            return None
        case [str(file), line] if line is None or type(line) is int:
            return Location(decode_remark(file), line if line and 0 < line < 2**31 else None)
    raise ProtocolError


def decode_remark(data: object) -> str:
    """Text that is fit to quote in a report."""
    if not isinstance(data, str):
        raise ProtocolError
    return _text(data if len(data) <= _LONGEST_REMARK else data[:_LONGEST_REMARK] + "…")


def _reply(data: Any) -> Reply:
    match data:
        case {"opaque": description}:
            return Opaque(decode_remark(description))
        case {"broke": rule}:
            return Raised((BROKEN_RULE,), decode_remark(rule))
        case {"raised": [_, *_] as types}:
            return Raised(
                tuple(map(decode_remark, types)),
                decode_remark(data.get("message") or ""),
                decode_place(data.get("at")),
            )
    return _value(data, 0)


def _value(data: Any, depth: int) -> Value:
    if depth > _DEEPEST_VALUE:
        raise ProtocolError
    match data:
        case str():
            return _text(data)
        case None | int() | float():
            return data
        case list():
            return [_value(item, depth + 1) for item in data]
        case {"map": list(pairs)} if all(map(_is_pair, pairs)):
            return {as_key(_value(key, depth + 1)): _value(item, depth + 1) for key, item in pairs}
    raise ProtocolError


def _stopped(data: Any) -> Stopped:
    if type(data) is not dict or data.get("reason") not in list(DESCRIPTIONS):
        raise ProtocolError
    reason = data["reason"]
    return Stopped(
        reason,
        decode_remark(data.get("description") or DESCRIPTIONS[reason]),
        decode_place(data.get("at")),
        slow=data.get("slow") is True or reason in ("timeout", "memory", "output"),
    )


def _printed(data: Any) -> tuple[int, str]:
    if not _is_pair(data) or type(data[0]) is not int or type(data[1]) is not str:
        raise ProtocolError
    return data[0], _text(data[1])


def _is_pair(data: object) -> bool:
    return type(data) is list and len(data) == 2


def _list(data: object) -> list[Any]:
    if type(data) is not list:
        raise ProtocolError
    return data


def _text(text: str) -> str:
    """Replace lone surrogates, which no file or terminal can hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
