"""Tennis's typed checks, as users of pytest, JUnit 4 and gradescope-utils would write them."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from grader import intake
from grader.checks.api import Declares
from grader.languages import LANGUAGES
from grader.languages.base import Program
from grader.model.assignment import CONSTRUCTOR, Assignment, Comparison
from grader.model.calls import Call
from grader.model.outcomes import Check
from grader.scenarios.matchers import Equals, Matcher, OneOf, Pattern, SameAs
from grader.scenarios.replay import Replay
from grader.workspace import Workspace

TYPED = ("api", "calls")


@dataclass(frozen=True)
class Dialect:
    """Format strings for one test framework."""

    head: str
    test: str
    foot: str
    indent: str
    statement: str
    equal: str
    one_of: str
    matches: str
    declares: str


_PYTHON_HEAD = """import re
from tennis import Tennis

def tidy(text):
    return re.sub("[-–]+", "-", "".join(str(text).split()))
"""
PYTEST = Dialect(
    head=_PYTHON_HEAD,
    test="\ndef {name}():\n{body}\n",
    foot="",
    indent=" " * 4,
    statement="{}",
    equal="assert {actual} == {expected}",
    one_of="assert {actual} in [{expected}]",
    matches="assert re.fullmatch({expected}, {actual}, re.S)",
    declares='assert hasattr(Tennis, "{}")',
)
GRADESCOPE = Dialect(
    head=f"""import unittest
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
{_PYTHON_HEAD}
class TennisTest(unittest.TestCase):""",
    test="\n    @weight({points})\n    def {name}(self):\n{body}\n",
    foot="""
with open("results.json", "w") as results:
    tests = unittest.defaultTestLoader.loadTestsFromTestCase(TennisTest)
    JSONTestRunner(stream=results).run(tests)
""",
    indent=" " * 8,
    statement="{}",
    equal="self.assertEqual({actual}, {expected})",
    one_of="self.assertIn({actual}, [{expected}])",
    matches="self.assertTrue(re.fullmatch({expected}, {actual}, re.S))",
    declares='self.assertTrue(hasattr(Tennis, "{}"))',
)
JUNIT = Dialect(
    head="""import static org.junit.Assert.*;
import hw2.Tennis;
import java.util.*;
import org.junit.Test;

public class TennisTest {
    static String tidy(Object text) {
        return text.toString().replaceAll("\\\\s", "").replaceAll("[-\\u2013]+", "-");
    }

    static boolean declares(String name) {
        return Arrays.stream(Tennis.class.getMethods()).anyMatch(m -> m.getName().equals(name));
    }
""",
    test="\n    @Test\n    public void {name}() {{\n{body}\n    }}\n",
    foot="}\n",
    indent=" " * 8,
    statement="{};",
    equal="assertEquals({expected}, {actual});",
    one_of="assertTrue(List.of({expected}).contains({actual}));",
    matches='assertTrue({actual}.matches("(?s)" + {expected}));',
    declares='assertTrue(declares("{}"));',
)


_ASSIGNMENT = """format: 1
name: tennis-tests
title: Tennis
languages:
  {language}: {settings}
references: [{reference}]
suites: [tests.yaml]
"""
_SUITE = """format: 1
level: L1
title: The course's tests
checks:
  - name: ownTests
    about: Tennis passes the course's tests
    points: 100
    {kind}: {file}
"""
_SETTINGS = {
    "python": "{files: [tennis.py]}",
    "java": "{files: [Tennis.java], package: hw2, release: 11}",
}


def write_assignment(tennis: Assignment, language: str, tests: Path, folder: Path) -> None:
    """An assignment whose one check runs the file `tests`."""
    adapter = LANGUAGES[language]
    reference = next(one for one in tennis.references if one.suffix == adapter.suffix)
    folder.mkdir()
    for file in (tests, reference):
        shutil.copy(file, folder)
    settings = _SETTINGS[language]
    assignment = _ASSIGNMENT.format(language=language, settings=settings, reference=reference.name)
    (folder / "assignment.yaml").write_text(assignment, "utf-8")
    suite = _SUITE.format(kind=adapter.test_kind, file=tests.name)
    (folder / "tests.yaml").write_text(suite, "utf-8")


def write(assignment: Assignment, language: str, dialect: Dialect) -> str:
    """One test a check. The reference supplies the spelling of each call."""
    references = (intake.read(path, assignment) for path in assignment.references)
    reference = next(one for one in references if one.language == language)
    tests = []
    with Workspace(assignment, reference) as workspace:
        for check in (check for check in assignment.checks if check.kind in TYPED):
            lines = _body(assignment, check, workspace.program(check), dialect)
            body = "\n".join(dialect.indent + line for line in lines)
            tests.append(dialect.test.format(name=check.name, points=check.points, body=body))
    return dialect.head + "".join(tests) + dialect.foot


def _body(
    assignment: Assignment, check: Check, program: Program, dialect: Dialect
) -> Iterator[str]:
    procedure = assignment.procedures[check.name]
    if not isinstance(procedure, Replay):
        parts = procedure.parts if isinstance(procedure, Declares) else ()
        methods = [part for part in parts if part[1] not in (None, CONSTRUCTOR)]
        for part in methods or [("Tennis", "toString")]:
            yield dialect.declares.format(program.find(*part).name)
        return
    [scenario] = procedure.scenarios
    made: list[Call] = []
    for judged, group in groupby(
        enumerate(scenario.calls), lambda c: c[0] in scenario.expectations
    ):
        indexes, calls = zip(*group, strict=True)
        for index, call in zip(
            indexes, calls if judged else _folded(calls, procedure), strict=False
        ):
            made.append(call)
            if matcher := judged and scenario.expectation(index).returns:
                yield _assertion(program.snippet(made).lines[-1], matcher, program, dialect)
            else:
                line = program.snippet([*made, call]).lines[-2]
                yield dialect.statement.format(line.removesuffix(";"))


def _folded(calls: Sequence[Call], procedure: Replay) -> Iterator[Call]:
    """Four calls of winPoint become one of runPoints, as a person would write them."""
    shorthands = {one.call: one for one in procedure.shorthands.values()}
    for (member, receiver), group in groupby(calls, lambda call: (call.member, call.receiver)):
        if (shorthand := shorthands.get(member)) and shorthand.shown_as:
            letters = {args: letter for letter, args in shorthand.letters.items()}
            text = "".join(letters[call.args] for call in group)
            yield Call("Tennis", shorthand.shown_as, receiver, (text,))
        else:
            yield from group


def _assertion(actual: str, matcher: Matcher, program: Program, dialect: Dialect) -> str:
    if isinstance(matcher, Pattern):
        return dialect.matches.format(actual=actual, expected=program.literal(matcher.pattern))
    if isinstance(matcher, SameAs):
        return dialect.equal.format(actual=actual, expected=matcher.name)
    choices = matcher.choices if isinstance(matcher, OneOf) else (matcher,)
    values = [one for one in choices if isinstance(one, Equals)]
    if len(values) < len(choices):
        raise NotImplementedError(f"The peers have no assertion for {matcher}")
    tidied = "{}" if values[0].compare == Comparison() else "tidy({})"
    expected = ", ".join(tidied.format(program.literal(one.value)) for one in values)
    template = dialect.one_of if len(values) > 1 else dialect.equal
    return template.format(actual=tidied.format(actual), expected=expected)
