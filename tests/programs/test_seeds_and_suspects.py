"""Whole programs: a seed for their random numbers, and the lines behind their failures."""

import random

import pytest

import grader

HEAD = "format: 1\nlevel: L1\ntitle: All\npoints: 12\nchecks:\n"
FARES = r"""
  - &fare
    name: short
    about: A short trip
    run: [fare.py, Fare.java]
    compare: {ignore: [prompts]}
    cases: [{stdin: "3\n30\n", prints: "Total: 6"}, {stdin: "9\n40\n", prints: "Total: 18"}]
  - {<<: *fare, name: ten, cases: [{stdin: "10\n30\n", prints: "Total: 15"}]}
  - {<<: *fare, name: tenOld, cases: [{stdin: "10\n70\n", prints: "Total: 14"}]}
  - {<<: *fare, name: long, cases: [{stdin: "20\n30\n", prints: "Total: 35"}]}
  - {<<: *fare, name: child, cases: [{stdin: "3\n5\n", prints: "Children ride free"}]}
  - {<<: *fare, name: baby, cases: [{stdin: "4\n1\n", prints: "Children ride free"}]}
  - {<<: *fare, name: secret, hidden: true, cases: [{stdin: "99\n99\n", prints: "Total: 0"}]}
"""
PYTHON = """\
import sys
km = int(input("How far? "))
age = int(input("How old? "))
if age < 12:
    print("Children ride fre")
    sys.exit()
fare = km * 2
if km > 10:
    fare -= 5
if age >= 65:
    fare -= 1
print("Total:", fare)
"""
JAVA = """\
public class Fare { static java.util.Scanner in = new java.util.Scanner(System.in);
  public static void main(String[] args) { System.out.print("How far? "); int km = in.nextInt();
    System.out.print("How old? "); int age = in.nextInt();
    if (age < 12) {
      System.out.println("Children ride fre");
      System.exit(0); }
    int fare = km * 2;
    if (km > 10)
      fare -= 5;
    if (age >= 65)
      fare -= 1;
    System.out.println("Total: " + fare);
} }
"""


def assignment_of(make_assignment, checks, more=""):
    main = f"format: 1\nname: console\nsuites: [checks.yaml]\n{more}"
    return make_assignment({"assignment.yaml": main, "checks.yaml": HEAD + checks})


def causes_of(assignment, folder, file, code):
    (folder / file).write_text(code)
    report = grader.check(assignment, folder, show_hidden=True)
    return {
        cause.checks: [n for one in cause.suspects for n in range(one.line, one.end_line + 1)]
        for cause in report.causes
    }


@pytest.mark.parametrize(
    ("file", "code"),
    [("fare.py", PYTHON), pytest.param("Fare.java", JAVA, marks=pytest.mark.java)],
    ids=["python", "java"],
)
def test_two_mistakes_are_two_causes_with_their_lines(make_assignment, tmp_path, file, code):
    causes = causes_of(assignment_of(make_assignment, FARES), tmp_path, file, code)
    assert causes.keys() == {("ten", "tenOld"), ("child", "baby"), ("secret",)}
    assert causes["ten", "tenOld"] == [8]
    assert causes["child", "baby"][0] == 5
    assert causes["secret",] == []


FILES = r"""
  - name: doubles
    about: It doubles
    run: twice.py
    cases:
      - {files: {in.txt: "3"}, writes: {out.txt: "6"}}
      - {files: {in.txt: "4"}, writes: {out.txt: "8"}}
"""
TWICE = "n = int(open('in.txt').read())\nm = n * 3\nout = open('out.txt', 'a')\nout.write(str(m))\n"


@pytest.mark.parametrize(
    ("code", "more", "lines"),
    [
        (TWICE, "", [2]),
        (TWICE, "suspects: false", []),
        (TWICE + "import os\nprint(os.urandom(8))\n", "", []),
    ],
    ids=["written file", "turned off", "never the same"],
)
def test_suspects_only_where_they_can_be_told(make_assignment, tmp_path, code, more, lines):
    assignment = assignment_of(make_assignment, FILES, more)
    assert causes_of(assignment, tmp_path, "twice.py", code) == {("doubles",): lines}


DICE = {
    "dice.py": "import random\nrandom.seed()\nprint(random.randint(1, 10**9))\n",
    "Dice.java": """import java.util.*; class Dice { public static void main(String[] a) {
        List<Integer> one = new ArrayList<>(List.of(1)); Collections.shuffle(one);
        System.out.println(new Random().nextInt()); Math.random(); } }""",
    "dice.c": """#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>
        int main(void) { srand(time(NULL)); printf("%d", rand()); }""",
    "dice.js": "console.log(Math.random())",
}


@pytest.mark.parametrize(
    ("file", "drawn"),
    [
        ("dice.py", random.Random(42).randint(1, 10**9)),
        pytest.param("Dice.java", -1170105035, marks=pytest.mark.java),
        ("dice.c", 71876166),
        ("dice.js", "{from: reference}"),
    ],
)
def test_a_seed_fixes_the_numbers(make_assignment, tmp_path, file, drawn):
    drawn = f"'{drawn}'" if isinstance(drawn, int) else drawn
    checks = f"""\
  - {{name: same, about: Same, run: {file}, seed: 42, cases: [{{prints: {drawn}}}]}}
  - {{name: other, about: Other, run: {file}, seed: 42, cases: [{{seed: 5, prints: x}}]}}
"""
    main = "format: 1\nname: dice\nsuites: [t.yaml]\nreferences: [model]\nsuspects: false\n"
    files = {"assignment.yaml": main, "t.yaml": HEAD + checks, f"model/{file}": DICE[file]}
    (tmp_path / file).write_text(DICE[file])
    same, other = grader.check(make_assignment(files), tmp_path).checks
    assert same.status == "passed", same.message
    assert "the seed 5" in other.message
    assert drawn.strip("'") not in other.fault.actual


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("run: dice.rb, seed: 1", "dice.rb cannot be given a `seed`"),
        ("run: [dice.py, dice.c], seed: 1", "gives dice.py and dice.c different numbers"),
        ("run: dice.py, seed: 0", "must be from 1"),
    ],
)
def test_a_seed_that_cannot_work_is_refused(make_assignment, keys, said):
    with pytest.raises(grader.GraderError, match=said):
        assignment_of(make_assignment, f"  - {{name: a, about: A, {keys}, cases: [{{exits: 0}}]}}")
