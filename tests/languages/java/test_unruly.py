"""Unruly code stops the call that reaches it, and the next call finds all in order."""

import os
import uuid

import psutil
import pytest

from grader.model.calls import Opaque, Raised, Script, Stopped
from tests.support.java import answer, box, line_of, replies, scenario

pytestmark = pytest.mark.java

MARK = f"86400.{uuid.uuid4().int % 10**9}"
FAKE = r'"\n{\"replies\":[true,true]}\n0000{\"replies\":[1]}\n"'

HANGS = {
    "loop": "while (true) { }",
    "sleep": "Thread.sleep(1_000_000);",
    "swallow": "while (true) try { Thread.sleep(1000); } catch (Throwable t) { }",
    "join": "Thread.currentThread().join();",
}
CASES = {
    "input": "return new Scanner(System.in).nextLine();",
    "caught input": "try { System.in.read(); } catch (Throwable t) { }",
    "recursion": "return run(what);",
    "allocation": "while (true) { kept.add(new long[1 << 16]); Thread.sleep(5); }",
    "one array": "return new long[Integer.MAX_VALUE - 8];",
    "output": 'while (true) System.out.println("x".repeat(1000));',
    "errors": 'while (true) System.err.println("x".repeat(1000));',
    "exit": "try { System.exit(0); } catch (Throwable t) { }",
    "halt": "Runtime.getRuntime().halt(0);",
    "crash": "crash();",
    "raw output": "var o = new FileOutputStream(FileDescriptor.out); for (;;) o.write(JUNK);",
    "thread": "new Thread(() -> { while (true) System.out.print(1); }).start();",
    "timer": "new Timer().schedule(new TimerTask() { public void run() { } }, 1_000_000);",
    "child": f'return new ProcessBuilder("sleep", "{MARK}").start().isAlive();',
    "fake": f"System.out.print({FAKE}); new FileOutputStream(FileDescriptor.out)"
    f".write({FAKE}.getBytes());",
    "close": "System.out.close(); System.err.close(); System.in.close(); System.setOut(null);",
    "print": 'System.out.println("héllo");',
    "liar": "return new Liar();",
    "liars": "return List.of(new Liar());",
    "huge": 'return "x".repeat(3_000_000);',
    "circle": "List<Object> list = new ArrayList<>(); list.add(list); return list;",
    "rude": "throw new Error() { public String getMessage() { throw new Error(); } };",
}
MEMBERS = """
static final byte[] JUNK = new byte[4096];
List<Object> kept = new ArrayList<>();
static class Liar {
    public boolean equals(Object other) { return true; }
    public int hashCode() { System.exit(1); return 0; }
    public String toString() { while (true) { } }
}
static void crash() throws Exception {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    java.lang.reflect.Field field = unsafe.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    unsafe.getMethod("freeMemory", long.class).invoke(field.get(null), 8L);
}
"""


@pytest.fixture(scope="module")
def program(build):
    return build({"Box.java": box(CASES, MEMBERS)})


@pytest.fixture(scope="module")
def impatient(build):
    return build({"Box.java": box(HANGS)}, seconds=0.3)


@pytest.mark.parametrize("what", HANGS)
def test_a_hang_names_its_line(impatient, what):
    *earlier, stop = replies(impatient, *scenario("fine", what, "never"))
    assert earlier == [None, "fine"]
    assert (stop.reason, stop.location.line) == ("timeout", line_of(HANGS, what))


@pytest.mark.parametrize(
    ("what", "reason"),
    [
        ("input", "input"),
        ("caught input", "input"),
        ("recursion", "recursion"),
        ("allocation", "memory"),
        ("one array", "memory"),
        ("output", "output"),
        ("errors", "output"),
        ("exit", "exit"),
    ],
)
def test_a_stop_names_its_reason_and_line(program, what, reason):
    *earlier, stop = replies(program, *scenario("fine", what, "never"))
    assert earlier == [None, "fine"]
    assert (stop.reason, stop.location.line) == (reason, line_of(CASES, what))


@pytest.mark.parametrize(
    ("what", "reason"), [("halt", "exit"), ("crash", "crash"), ("raw output", "output")]
)
def test_a_sudden_end_is_traced_to_its_call(program, what, reason):
    before, stopped = program.run(Script((scenario("a"), scenario("b", what), scenario("c"))))
    assert list(before.replies) == [None, "a"]
    assert stopped.replies[:2] == [None, "b"]
    assert stopped.replies[2].reason == reason
    assert answer(program, "fine") == "fine"


@pytest.mark.parametrize("what", ["timer", "fake", "close"])
def test_later_scenarios_are_undisturbed(program, what):
    first, second = program.run(Script((scenario(what), scenario("print"))))
    assert list(first.replies) == [None, what]
    assert (list(second.replies), second.printed) == ([None, "print"], {1: "héllo\n"})


def test_a_busy_thread_does_not_reach_the_next_scenario(program):
    answer(program, "thread")
    [trace] = program.run(Script((scenario("print"),)))
    assert trace.printed == {1: "héllo\n"}


@pytest.mark.parametrize(
    ("what", "words"),
    [
        ("liar", "an object of class Liar"),
        ("liars", "holds an object of class Liar"),
        ("huge", "text of 3,000,000 characters"),
        ("circle", "holds itself"),
    ],
)
def test_odd_results_are_described_without_running_their_code(program, what, words):
    reply = answer(program, what)
    assert isinstance(reply, Opaque)
    assert words in reply.description


def test_an_exception_that_misbehaves_is_still_named(program):
    assert answer(program, "rude") == Raised(("Error", "Throwable"), "")


@pytest.mark.skipif(os.name != "posix", reason="needs sleep")
@pytest.mark.parametrize("isolation", ["", "process"])
def test_no_child_outlives_the_program(build, monkeypatch, isolation):
    def children():
        return [p for p in psutil.process_iter(["cmdline"]) if MARK in (p.info["cmdline"] or ())]

    monkeypatch.setenv("GRADER_ISOLATION", isolation)
    program = build({"Box.java": box(CASES, MEMBERS)})
    assert answer(program, "child") is True
    program.close()
    assert not children()


def test_the_portable_path_has_the_same_limits(build, monkeypatch):
    monkeypatch.setenv("GRADER_ISOLATION", "process")
    program = build({"Box.java": box({**CASES, **HANGS}, MEMBERS)}, seconds=1)
    stops = [answer(program, what) for what in ("sleep", "allocation", "output", "halt")]
    assert [stop.reason for stop in stops] == ["timeout", "memory", "output", "exit"]


def test_a_static_block_that_exits_stops_the_call_that_loads_it(build):
    program = build({"Box.java": box({}, "static { System.exit(3); }")})
    [stop] = replies(program, *scenario("fine"))
    assert isinstance(stop, Stopped)
    assert (stop.reason, stop.location.line) == ("exit", 5)
