"""`validate --mutants` on a Java reference."""

import grader
from grader.authoring.mutants import try_mutants
from grader.languages.java import JAVA
from grader.model.submission import SourceFile

FARE = """\
public class Fare {
    public static int fare(int age) {
        while (age < 0) throw new IllegalArgumentException("é " + (age + 1));
        return age < 18 ? 2 : 5;
    }
    public static void main(String[] args) { System.out.println(fare(3)); }
}
"""
ASSIGNMENT = """\
format: 1
name: fare
suites: [suite.yaml]
references: [Fare.java]
languages: {java: {files: [Fare.java]}}
functions: {fare: {params: {age: int}, returns: int}}
"""
SUITE = """\
format: 1
level: L1
points: 1
checks:
  - name: fares
    about: Children pay less
    steps:
      - {call: fare, args: [0], returns: 2}
      - {call: fare, args: [18], returns: 5}
      - {call: fare, args: [40], returns: 5}
      - {call: fare, args: [-1], raises: IllegalArgumentException}
      - {call: fare, args: [-2], raises: IllegalArgumentException}
"""


def test_mutants_change_one_thing_and_leave_messages_and_main_alone():
    mutants = JAVA.mutants(SourceFile("Fare.java", FARE))
    assert {one.scope for one in mutants} == {"Fare.fare"}
    assert all('"é " + (age + 1)' in one.apply(FARE) for one in mutants)
    assert {"return age <= 18 ? 2 : 5;", "return age < 18 ? 3 : 5;"} <= {
        one.becomes.strip() for one in mutants
    }


def test_the_untested_boundary_survives_and_what_does_not_compile_is_not_counted(tmp_path):
    for name, text in {
        "Fare.java": FARE,
        "assignment.yaml": ASSIGNMENT,
        "suite.yaml": SUITE,
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    result = try_mutants(grader.load_assignment(tmp_path), jobs=1)
    assert [one.becomes.strip() for one in result.survivors] == ["return age < 17 ? 2 : 5;"]
    unreachable = 2  # while (true), while (false)
    assert result.killed == len(JAVA.mutants(SourceFile("Fare.java", FARE))) - 1 - unreachable
