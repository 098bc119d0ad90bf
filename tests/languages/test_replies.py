"""Whatever a host says, the grader ends with a result or a clear error."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader import engine, intake, sandbox
from grader.languages.protocol import DESCRIPTIONS, ProtocolError, decode_message, encode_script
from grader.languages.python.host import replies
from grader.model.calls import Call, Script
from grader.sandbox.usage import Usage
from grader.scoring import score
from tests.support.lamp import FILES, SOLUTION

WORDS = st.sampled_from(
    [
        *("replies", "printed", "at", "stopped", "retire", "ready", "note", "reason", "slow"),
        *("description", "map", "opaque", "raised", "message", "found", "ran_demo", "statement"),
        *("syntax", "column", "name", "members", "others", "problem", "lamp.py", "Lamp", "\ud800"),
        *DESCRIPTIONS,
    ]
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS
JUNK = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=8,
)


@given(PLAIN)
def test_plain_values_arrive_unchanged(value):
    line = json.dumps({"replies": [replies.result_reply(value, 1 << 18)]}).encode()
    assert repr(decode_message(line).replies) == repr([value])


@given(st.binary(max_size=40) | JUNK.map(lambda data: json.dumps(data).encode()))
def test_a_line_is_read_or_refused(line):
    with suppress(ProtocolError):
        assert decode_message(line).fields.keys() == json.loads(line).keys()


@pytest.mark.parametrize(
    "replies", ["[" * 100_000, "[" * 200 + "]" * 200, f"[{'9' * 5000}]", '[{"map": [[1, 2, 3]]}]']
)
def test_lines_that_would_strain_the_reader_are_refused(replies):
    with pytest.raises(ProtocolError):
        decode_message(f'{{"replies": {replies}}}'.encode())


MEMBERS = {name: {"name": name} for name in ("new", "turnUp", "getLevel", "describe")}
READY = {"found": {"Lamp": {"name": "Lamp", "others": {}, "members": MEMBERS}}, "ran_demo": False}
PLACE = ["lamp.py", 3]
HONEST = [
    {"ready": READY},
    {"ready": {**READY, "ran_demo": True}},
    {"ready": {**READY, "found": {"Lamp": {"others": {"lamp": None}, "members": {}}}}},
    {"note": {"statement": ["lamp.py", 2, 3], "raised": ["KeyError"], "message": "x"}},
    {"note": {"syntax": "bad", "column": 2}, "stopped": {"reason": "crash", "at": PLACE}},
    {"replies": [None, None, 2], "printed": [[1, "text"]]},
    {"replies": [None, {"raised": ["KeyError"], "message": "x", "at": PLACE}], "at": PLACE},
    {"replies": [None, {"opaque": "an object"}, {"map": [["a", [1]]]}], "retire": True},
    {"stopped": {"reason": "input", "description": "waited", "at": PLACE, "slow": True}},
]


@st.composite
def spoilt(draw, data):
    """The data, with one part replaced or left out."""
    if not data or not isinstance(data, dict | list) or draw(st.integers(0, 4)) == 4:
        return draw(JUNK)
    copy = data.copy()
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    copy[key] = draw(spoilt(data[key]))
    if draw(st.integers(0, 9)) == 9:
        del copy[key]
    return copy


MESSAGES = st.sampled_from(HONEST) | st.sampled_from(HONEST).flatmap(spoilt)


class Puppet:
    """A process that says these messages, and ends."""

    ending = sandbox.Ending(0, None, "ended", memory_mb=256, signalled_itself=False)

    def __init__(self, messages):
        self._messages = [{}, *messages]
        self._token = None

    def send(self, data, last=False):
        self._token = self._token or json.loads(data)["token"]

    def read(self):
        if not self._messages:
            return None
        return f"\n{self._token}{json.dumps(self._messages.pop(0))}\n".encode(), b""

    def usage(self):
        return Usage()

    def close(self):
        pass


def test_any_conversation_ends_in_a_report(make_assignment, tmp_path, monkeypatch):
    assignment = make_assignment(FILES)
    (tmp_path / "lamp.py").write_text(SOLUTION)
    submission = intake.read(tmp_path / "lamp.py", assignment)

    @settings(max_examples=120)
    @given(st.booleans(), st.lists(MESSAGES, max_size=5))
    def converse(loads, messages):
        said = HONEST[:1] * loads + messages
        monkeypatch.setattr(sandbox, "start", lambda command, policy: Puppet(said))
        report = score(engine.run(assignment, submission))
        assert [one.message for one in report.checks if one.status.pending] == []
        grader.write_reports(report, tmp_path / "out")

    converse()


def test_a_script_lists_each_call_once_and_tells_true_from_one():
    one, true, again = (Call("", "f", args=(value,)) for value in (1, True, 1))
    assert encode_script(Script(((one, true), (), (again,)))) == (
        b'{"calls":[["","f",null,[1],null],["","f",null,[true],null]],'
        b'"scenarios":[[0,1],[],[0]],"step":false}\n'
    )
