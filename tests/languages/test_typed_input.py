"""A step gives its call a standard input."""

import subprocess
import sys

import pytest

import grader

YAML = """
format: 1
name: asking
languages:
  python: {files: [ask.py]}
  java: {files: [Ask.java]}
functions:
  age: {returns: int}
  name: {returns: text}
  total: {returns: int}
  stubborn: {returns: int}
suites: [checks.yaml]
"""
CHECKS = r"""
format: 1
level: L1
title: Asking
points: 7
checks:
  - name: again
    about: It asks again
    cases: {typed: ["-3\n20", 7], age: [20, 7]}
    steps: [{call: age, stdin: {case: typed}, returns: {case: age}}]
  - name: turns
    about: Each call has its own lines
    steps:
      - {call: name, stdin: "Zoë\nunread", returns: Zoë, prints: "Name?"}
      - {call: name, stdin: Bo, returns: Bo}
  - {name: all, about: To the end, steps: [{call: total, stdin: "1\n2\n3", returns: 6}]}
  - {name: short, about: Too little, steps: [{call: age, stdin: "-1", raises: true}]}
  - {name: loops, about: It keeps asking, steps: [{call: stubborn, stdin: x, returns: 1}]}
  - {name: none, about: No input, steps: [{call: name, returns: Al}]}
  - name: wrong
    about: A wrong value
    steps: [{call: name, stdin: Al}, {call: age, stdin: "-1\n5", returns: 6}]
"""
PYTHON = """\
import sys

def age():
    while (number := int(input("Age? "))) < 0:
        pass
    return number

def name():
    return input("Name? ")

def total():
    return sum(map(int, sys.stdin))

def stubborn():
    while True:
        try:
            return int(input())
        except Exception:
            pass
"""
JAVA = """\
import java.util.Scanner;
public class Ask {
    static final Scanner IN = new Scanner(System.in);
    public static int age() { int n; do { n = IN.nextInt(); } while (n < 0); return n; }
    public static String name() { System.out.print("Name? "); return IN.nextLine(); }
    public static int total() {
        int sum = 0;
        while (IN.hasNextInt()) { sum += IN.nextInt(); }
        return sum;
    }
    public static int stubborn() {
        while (true) {
            try { return new Scanner(System.in).nextInt(); } catch (Exception e) { }
        }
    }
}
"""


@pytest.mark.parametrize(
    ("file", "code"),
    [("ask.py", PYTHON), pytest.param("Ask.java", JAVA, marks=pytest.mark.java)],
    ids=["python", "java"],
)
def test_a_call_reads_what_its_step_types(make_assignment, tmp_path, file, code):
    assignment = make_assignment({"assignment.yaml": YAML, "checks.yaml": CHECKS})
    (tmp_path / file).write_text(code)
    report = grader.check(assignment, tmp_path)
    faults = {one.check.name: one.fault for one in report.checks if one.fault}
    assert {name: fault.detail for name, fault in faults.items()} == {
        "short": "age() asked for more input than there is",
        "loops": "stubborn() asked for more input than there is",
        "none": "name() waited for keyboard input",
        "wrong": "expected 6, got 5",
    }
    assert faults["short"].location.line == 4
    assert faults["wrong"].transcript[-1].endswith(' typed: "-1", "5"')

    if file == "ask.py":
        command = [sys.executable, "-c", faults["wrong"].reproduce]
    else:
        (tmp_path / "Reproduce.java").write_text(
            faults["wrong"].reproduce
            + code.split("public", 1)[1].replace("Scanner", "java.util.Scanner")
        )
        command = ["java", "-XX:TieredStopAtLevel=1", "Reproduce.java"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.split()[-1] == "5"


def test_input_that_yaml_would_change_is_refused(make_assignment):
    with pytest.raises(grader.GraderError, match="`stdin` must be text"):
        make_assignment({"assignment.yaml": YAML, "checks.yaml": CHECKS.replace("Bo,", "2.50,")})
