import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import grader
from grader import sandbox
from grader.classroom import codec
from grader.model.outcomes import Fault
from grader.render import html, terminal
from grader.render import json as as_json

REFERENCE = """\
due = 50
while due > 0:
    print("Amount due:", due)
    due -= int(input("Insert coin: "))
print("Change:", -due)
"""
ASK = 'int(input("Insert coin: "))'
SUITE = """\
format: 1
level: L1
points: 10
checks:
- name: coins
  about: Coins are taken until 50 is paid
  run: coke.py
  compare: {ignore: [prompts]}
  cases: [{stdin: "25\\n10\\n25\\n", prints: {from: reference}}]
"""
SCHEMA = Path(__file__).parents[2] / "reports" / "report.schema.json"


@pytest.fixture
def grade(make_assignment, tmp_path):
    def run(old, new, suite=SUITE):
        assignment = make_assignment(
            {
                "assignment.yaml": "format: 1\nname: coke\nsuites: [s.yaml]\nreferences: [ref]\n"
                "limits: {output_mb: 1}\n",
                "s.yaml": suite,
                "ref/coke.py": REFERENCE,
            }
        )
        assert old in REFERENCE
        (tmp_path / "work").mkdir(exist_ok=True)
        (tmp_path / "work" / "coke.py").write_text(REFERENCE.replace(old, new))
        return grader.check(assignment, tmp_path / "work")

    return run


@pytest.mark.parametrize("isolation", ["", "process"])
def test_prompts_are_free_and_answers_are_not(grade, monkeypatch, isolation):
    monkeypatch.setenv("GRADER_ISOLATION", isolation)
    for prompt in ("", "Coin (5, 10 or 25)? ", "A coin would be nice\\n", "Your coin\\n> "):
        assert grade("Insert coin: ", prompt).score == 10, prompt
    for old, new in (
        ('due:", due', 'due:", 50'),
        ('print("Amount due:", due)', "pass"),
        (ASK, 'int(input("Amount due: 7\\n"))'),
    ):
        assert grade(old, new).score == 0, new


C = r"""#include <stdio.h>
int main(void) { int n; for (int i = 0; i < 2; i++) { printf("N: "); scanf("%d", &n);
printf("%d\n", 2 * n); } }"""
JAVA = """class A { public static void main(String[] a) { for (int i = 0; i < 2; i++) {
System.out.print("N: ");
System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } } }"""
SHELL = 'for i in 1 2; do sleep 0.05; printf "N: "; read n; echo $((2 * n)); done'


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not show the reads")
@pytest.mark.parametrize(
    ("name", "source", "command"),
    [
        ("a.c", C, "./a.out"),
        ("a.sh", SHELL, "sh a.sh"),
    ],
    ids=["c", "shell"],
)
def test_each_line_is_placed_where_it_was_read(name, source, command):
    with sandbox.Scratch() as scratch:
        scratch.write(name, source.encode(), False)
        if name == "a.c":
            subprocess.run(["gcc", name], cwd=scratch.path, check=True)
        policy = sandbox.Policy(scratch=scratch.path)
        result = sandbox.run(
            ["sh", "-c", command], policy, stdin=b"1\n2\n3\n", seconds=60, typed=True
        )
    assert result.turns == (("N: ", "1\n"), ("2\nN: ", "2\n")), result.stderr
    assert (result.final, result.unread, result.read_past_end) == ("4\n", "3\n", None)


@pytest.mark.parametrize("isolation", ["", "process"])
def test_each_scanner_gets_its_line(make_assignment, tmp_path, monkeypatch, isolation):
    monkeypatch.setenv("GRADER_ISOLATION", isolation)
    suite = SUITE.partition("  run:")[0] + (
        "  run: A.java\n  compare: {ignore: [prompts]}\n"
        '  cases: [{stdin: "1\\n2\\n", prints: "2\\n4"}]\n'
    )
    files = {"assignment.yaml": "format: 1\nname: twice\nsuites: [s.yaml]\n", "s.yaml": suite}
    (tmp_path / "A.java").write_text(JAVA)
    assert grader.check(make_assignment(files), tmp_path / "A.java").score == 10


def test_a_program_that_never_waits_gets_its_input_at_once(grade):
    ready = "import select\nassert select.select([0], [], [], 0)[0]\ndue = 50"
    assert grade("due = 50", ready).score == 10


def test_more_and_less_input_are_said_in_those_words(grade):
    more = grade("due > 0", "due > -20").causes[0].fault
    assert more.summary == "coke.py asks for more input than there is"
    less = grade("due > 0", "due > 20").causes[0].fault
    assert less.summary == "coke.py asks for less input than there is"
    assert "2 of the 3 lines" in less.detail


def test_every_output_shows_the_dialogue(grade):
    report = grade(ASK, 'int(input("<b>Coin? ")) + (due == 25)')
    fault = report.causes[0].fault
    assert fault.detail == (
        'After "10" is typed, the program prints "Amount due: 14", '
        'where "Amount due: 15" is expected.'
    )
    assert codec.loads(Fault, codec.dumps(fault)) == fault
    screen = terminal.render(report, terminal.Screen())
    assert "| <b>Coin? [10]\n   expected| Amount due: 15" in screen
    assert "printf" not in screen
    page = html.render(report)
    assert "Amount due: <mark>14</mark>" in page
    assert "&lt;b&gt;Coin? <kbd>10</kbd>" in page
    data = as_json.as_data(report)
    jsonschema.validate(json.loads(as_json.render(report)), json.loads(SCHEMA.read_text()))
    assert data["causes"][0]["dialogue"]["rows"][1]["expected"]["printed"] == "Insert coin: "
