"""`pytest` checks: an instructor's own test file, run on a Python submission."""

import ast
import math
import posixpath
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest

from grader.checks.pytest.runner import PytestResult, Suite, Unfinished, is_named, run_suite
from grader.intake.text import decode
from grader.kinds import CheckForm, Context
from grader.model.assignment import Procedure
from grader.model.errors import GraderError
from grader.model.outcomes import Check, Fault, Finding, Outcome, failed, fault_id, passed
from grader.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class PytestForm(CheckForm):
    pytest: str
    """A file of pytest or unittest tests, which imports the submission by its name."""
    tests: tuple[str, ...] = ()
    """The functions and classes to run: `test_a`, `TestB`, `TestB::test_c`. By default all."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """Tests share the check's points by weight. One that is not named here weighs 1."""
    support: tuple[str, ...] = ()
    """Other files that the tests need, such as conftest.py or data."""
    seconds: float = 2.0
    """The time for one test."""

    def __post_init__(self) -> None:
        if self.seconds <= 0 or any(weight <= 0 for weight in self.weights.values()):
            raise ValueError("seconds and weights must be more than 0")

    def prepare(self, context: Context) -> Procedure:
        if list(context.languages) != ["python"]:
            context.complain(("pytest",), "These tests need `languages` to list python alone.")
        source = context.read(("pytest",), self.pytest)
        if source:
            self._verify_names(source, context)
        name = posixpath.basename(self.pytest)
        files = {name: source}
        for position, path in enumerate(self.support):
            files[self._beside_the_tests(path)] = context.read(("support", position), path)
        handed_in = {file for settings in context.languages.values() for file in settings.files}
        for clash in sorted(handed_in & set(files)):
            context.complain(("pytest",), f"{clash} would replace the student's file. Drop it.")
        return Tests(Suite(name, files, self.tests, self.seconds), self.weights)

    def _beside_the_tests(self, path: str) -> str:
        folder = posixpath.join(posixpath.dirname(posixpath.normpath(self.pytest)), "")
        inner = posixpath.normpath(path).removeprefix(folder)
        return posixpath.basename(inner) if inner.startswith(("../", "/")) else inner

    def _verify_names(self, source: bytes, context: Context) -> None:
        try:
            names = _definitions(ast.parse(decode(source).text))
        except (SyntaxError, ValueError) as error:
            context.complain(("pytest",), f"Fix {self.pytest} first: {error}.")
            return
        for position, name in enumerate(self.tests):
            context.known(("tests", position), "test", name, names)
        for name in self.weights:
            context.known(("weights", name), "test", name, names)


def _definitions(module: ast.Module) -> list[str]:
    """What may be named. pytest decides what runs, since a class can inherit its tests."""
    names = []
    for node in module.body:
        if isinstance(node, ast.ClassDef):
            names += [node.name, *(f"{node.name}::{one.name}" for one in _tests(node.body))]
    return [one.name for one in _tests(module.body)] + names


def _tests(body: list[ast.stmt]) -> list[ast.FunctionDef]:
    return [one for one in body if isinstance(one, ast.FunctionDef) and one.name.startswith("test")]


@dataclass(frozen=True)
class Tests:
    suite: Suite
    weights: Mapping[str, float]

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        workspace.program(check)  # A syntax error is reported once, as for any other check.
        try:
            results = run_suite(self.suite, check, workspace)
        except Unfinished as why:
            fault = Fault(
                id=fault_id("pytest", self.suite.file),
                summary=f"The tests in {self.suite.file} could not be run",
                detail=why.problem,
                location=why.location,
            )
            return failed(check, fault)
        if not results:
            raise GraderError(f"pytest finds no test for {check.name} in {self.suite.file}.")
        findings = self._findings(check, results)
        if not findings:
            return passed(check)
        first = next(result for result in results if result.problem)
        tally = f"{len(findings)} of {len(results)} tests did not pass. " * (len(results) > 1)
        due, got = self._sides(first.texts) if first.texts else (None, None)
        fault = Fault(
            id=fault_id("pytest", self.suite.file, first.name),
            summary=f"The test {first.name} does not pass",
            detail=tally + findings[0].message,
            location=first.location,
            expected_text=due,
            actual_text=got,
        )
        return failed(check, fault, findings, check.points - sum(one.points for one in findings))

    def _findings(self, check: Check, results: Sequence[PytestResult]) -> tuple[Finding, ...]:
        """One for each test that did not pass. Their points add up to the loss, rounded up."""
        cases = Counter(result.function for result in results)
        weights = [self._weight(one.function) / cases[one.function] for one in results]
        cents_per_weight = int(check.points * 100) / sum(weights, Fraction(0))
        findings, lost = [], Fraction(0)
        for result, weight in zip(results, weights, strict=True):
            if result.problem:
                before, lost = lost, lost + weight * cents_per_weight
                points = Decimal(math.ceil(lost) - math.ceil(before)) / 100
                message = f"{result.name} {self._problem(result)}"
                findings.append(Finding(message, result.location, points, id=result.name))
        return tuple(findings)

    def _problem(self, result: PytestResult) -> str:
        if not result.texts:
            return result.problem
        pairs = enumerate(zip_longest(*(text.split("\n") for text in self._sides(result.texts))), 1)
        number, lines = next((at, pair) for at, pair in pairs if pair[0] != pair[1])
        due, got = ("nothing" if line is None else repr(line[:200]) for line in lines)
        return f"failed: in line {number} of the text, expected {due}, got {got}"

    def _sides(self, texts: tuple[str, str]) -> tuple[str, str]:
        """The expected text is on the right, unless only the left one is written in the tests."""
        nodes = ast.walk(ast.parse(decode(self.suite.files[self.suite.file]).text))
        written = {node.value for node in nodes if isinstance(node, ast.Constant)}
        left, right = texts
        return (left, right) if left in written and right not in written else (right, left)

    def _weight(self, function: str) -> Fraction:
        """A method's own weight wins over its class's."""
        nearest = max((one for one in self.weights if is_named(function, one)), key=len, default="")
        return Fraction(str(self.weights.get(nearest, 1)))
