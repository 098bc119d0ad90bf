"""Unruly code fails the checks that reach it, and no others."""

import pytest

from tests.support.lamp import FIRST_LINE, SOLUTION, describing, lost

LATE = "was still running after 0.3 s"
MEMORY = "used more than 96 MB of memory"

# The code, what the report says of describe(), and whether it can name the line.
STOPPED = {
    "loop": ("while True: pass", LATE, True),
    "loop that catches everything": (
        "exec('while True:\\n try:\\n  while True: pass\\n except BaseException: pass')",
        *(LATE, True),
    ),
    "loop inside the interpreter": ("sum(range(10**15))", LATE, True),
    "sleep": ("time.sleep(1000)", LATE, True),
    "short sleeps": ("while True: time.sleep(0.001)", LATE, True),
    "deadlock": ("threading.Event().wait()", LATE, True),
    "input": ("input('Name? ')", "waited for keyboard input", True),
    "stdin": ("for line in sys.stdin: pass", "waited for keyboard input", True),
    "recursion": ("self.describe()", "kept calling itself until the stack was full", True),
    "one allocation": ("data = b'x' * 10**9", MEMORY, False),
    "allocation": ("data = [b'x' * 10**7 for _ in range(100)]", MEMORY, False),
    "output": ("while True: print('x' * 1000)", "printed more than 2 MB", True),
    "error output": ("while True: sys.stderr.write('x' * 1000)", "printed more than 2 MB", True),
    "raw output": ("while True: os.write(1, b'x' * 1000)", LATE, True),
    "sys.exit": ("sys.exit(0)", "ended the program with exit()", True),
    "quit": ("quit()", "ended the program with exit()", True),
    "os._exit": ("os._exit(0)", "ended the program with os._exit()", True),
    "the real _exit": (
        "__import__(os.name)._exit(3)",
        "ended the program with exit status 3",
        False,
    ),
    "abort": ("os.abort()", "crashed (Aborted)", True),
    "segfault": ("__import__('ctypes').string_at(0)", "crashed (Segmentation fault)", True),
    "closed channel": ("os.closerange(0, 100)", "ended the program with exit status 1", False),
}


@pytest.mark.parametrize("case", STOPPED)
def test_a_call_that_never_returns_costs_only_its_check(grade, isolation, case):
    code, words, has_line = STOPPED[case]
    report = grade(describing(code))
    assert report.subject.isolation == isolation
    failures = lost(report)
    assert list(failures) == ["describe"]
    assert failures["describe"].status == "failed"
    fault = failures["describe"].fault
    assert fault.detail == f"describe() {words}"
    if has_line:
        assert str(fault.location) == f"lamp.py, line {FIRST_LINE}"


def test_confined_allocation_names_its_line(grade):
    code = "data = []\nwhile True: data.append([0] * 100_000)"
    fault = lost(grade(describing(code)))["describe"].fault
    assert (fault.detail, fault.location.line) == (f"describe() {MEMORY}", FIRST_LINE + 1)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("for n in range(99): open(f'{n}', 'wb').write(bytes(8 << 20))", "wrote too many files"),
        ("for n in range(99): os.spawnlp(os.P_NOWAIT, 'sleep', 'sleep', '99')", "started more"),
    ],
)
def test_the_disk_and_processes_are_limited(grade, make_assignment, code, words):
    from tests.support.lamp import ASSIGNMENT, FILES

    patient = ASSIGNMENT.replace("0.3, check_seconds: 2, memory_mb: 96", "20, check_seconds: 20")
    assignment = make_assignment({**FILES, "assignment.yaml": patient})
    failures = lost(grade(describing(f"{code}\ntime.sleep(99)"), assignment=assignment))
    assert list(failures) == ["describe"]
    assert words in failures["describe"].fault.detail


ODD_RESULTS = {
    "equals everything": (
        "return type('Any', (), {'__eq__': lambda *_: True})()",
        "an object of class Any",
    ),
    "text that equals everything": (
        "return type('Any', (str,), {'__eq__': lambda *_: True, '__str__': lambda _: 'Level 1'})()",
        '""',
    ),
    "huge text": ("return 'x' * 9_000_000", "text of 9,000,000 characters"),
    "huge list": ("return [0] * 1_000_000", "a value of more than 256 KB"),
    "huge number": ("return 7 ** 20_000", "a number with thousands of digits"),
    "holds itself": (
        "loop = []; loop.append(loop); return loop",
        "a collection that holds itself, or is nested too deep",
    ),
    "__str__ hangs": (
        "return type('Odd', (), dict.fromkeys(['__str__', '__repr__'], lambda _: time.sleep(9)))()",
        "an object of class Odd",
    ),
    "endless generator": ("return (x for x in iter(int, 1))", "an object of class generator"),
    "lone surrogate": ("return '\\ud800'", '"\ufffd"'),
}


@pytest.mark.parametrize("case", ODD_RESULTS)
def test_a_result_is_judged_as_plain_data(grade, case):
    code, shown = ODD_RESULTS[case]
    failures = lost(grade(describing(code)))
    assert list(failures) == ["describe"]
    assert failures["describe"].fault.detail == f'expected "Level 1", got {shown}'


@pytest.mark.parametrize("body", ["1 / 0", "5", "sys.exit()", "'x' * 10**6"])
def test_an_exception_whose_text_misbehaves_is_still_named(grade, body):
    code = f"raise type('Odd', (Exception,), {{'__str__': lambda _: {body}}})()"
    failures = lost(grade(describing(code)))
    assert list(failures) == ["describe"]
    assert "describe() threw Odd" in failures["describe"].fault.detail
    assert len(failures["describe"].fault.detail) < 1000


def test_text_that_looks_like_the_protocol_is_not_a_reply(grade, isolation):
    code = """
        line = '\\n{"replies": ["Level 1"]}\\n'
        print(line, flush=True)
        for stream in range(1, 10):
            try: os.write(stream, line.encode())
            except OSError: pass
        return "wrong"
    """
    failures = lost(grade(describing(code)))
    assert list(failures) == ["describe"]
    assert failures["describe"].fault.detail == 'expected "Level 1", got "wrong"'


HARMLESS = {
    "any bytes": "sys.stdout.buffer.write(bytes(range(256))); os.write(1, bytes(range(256)))",
    "any text": "print('\\0 \\x1b[2J é 🎾 \\ud800 \\r'); print('é', file=sys.stderr)",
    "closed streams": "sys.stdout.close(); sys.stderr.close(); sys.stdin.close()",
    "replaced streams": "import io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(1)",
    "no streams": "sys.stdout = sys.stderr = None",
    "logging": "import logging; logging.basicConfig(level=10); logging.debug('é')",
    "busy thread": "threading.Thread(target=lambda: [0 for _ in iter(int, 1) if _]).start()",
    "sleeping thread": "threading.Thread(target=time.sleep, args=[999]).start()",
    "child": "import subprocess; subprocess.Popen(['sleep', '999'])",
    "fork": "os.fork()",
    "replaced builtins": "import builtins; builtins.print = builtins.open = 0",
    "replaced library": "import json; json.dumps = json.loads = os.write = time.sleep = None",
    "low recursion limit": "sys.setrecursionlimit(40)",
    "another folder": "os.mkdir('in'); os.chdir('in')",
    "alarm": "import signal; signal.setitimer(signal.ITIMER_REAL, 999)",
}


@pytest.mark.parametrize("case", HARMLESS)
def test_a_right_answer_stands_whatever_came_with_it(grade, isolation, case):
    assert lost(grade(describing(HARMLESS[case]))) == {}


def test_what_the_failing_call_printed_is_shown(grade):
    fault = lost(grade(describing("print('level is', self._level)\nreturn ''")))["describe"].fault
    assert fault.printed == "level is 1\n"


def test_a_hang_in_a_destructor_costs_the_check_that_made_the_object(grade):
    hangs_later = SOLUTION + "    def __del__(self):\n        while self._level == 1: pass\n"
    assert list(lost(grade(hangs_later))) == ["describe"]


def test_an_interrupt_is_an_exception_like_any_other(grade):
    failures = lost(grade(describing("raise KeyboardInterrupt")))
    assert list(failures) == ["describe"]
    assert "describe() threw KeyboardInterrupt" in failures["describe"].fault.detail


@pytest.mark.parametrize(
    "case", ["loop", "loop inside the interpreter", "input", "the real _exit", "segfault"]
)
def test_a_file_that_is_slow_to_load_is_stopped_in_the_same_way(grade, case):
    code, words, has_line = STOPPED[case]
    failures = lost(grade(describing(code).replace("time\n", "time; time.sleep(0.1)\n", 1)))
    assert list(failures) == ["describe"]
    fault = failures["describe"].fault
    assert fault.detail == f"describe() {words}"
    assert (fault.location and fault.location.line) == (FIRST_LINE if has_line else None)
