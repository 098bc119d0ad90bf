"""What `pytest` and `junit` checks share: their keys, and how tests become points and words."""

import math
import posixpath
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest

from grader.kinds import CheckForm, Context
from grader.model.errors import GraderError
from grader.model.outcomes import Check, Fault, Finding, Location, Outcome, failed, fault_id, passed
from grader.workspace import Workspace

SKIPPED = "was skipped, which earns nothing."
TAMPERED = "The code wrote over the channel that carries results."
_LONGEST_LINE = 240


@dataclass(frozen=True)
class Suite:
    file: str
    files: Mapping[str, bytes]
    """The test file and its support, by their paths beside the submission."""
    selected: tuple[str, ...]
    seconds: float


@dataclass(frozen=True, kw_only=True)
class FileOfTestsForm(CheckForm):
    tests: tuple[str, ...] = ()
    """The tests and classes to run: `test_a`, `TestB`, `TestB::test_c`. By default all."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """Tests share the check's points by weight. One that is not named here weighs 1."""
    support: tuple[str, ...] = ()
    """Other files that the tests need, such as helpers or data."""
    seconds: float = 2.0
    """The time for one test."""

    def __post_init__(self) -> None:
        if self.seconds <= 0 or any(weight <= 0 for weight in self.weights.values()):
            raise ValueError("seconds and weights must be more than 0")

    def read_suite(self, context: Context, key: str, path: str, language: str) -> Suite:
        if list(context.languages) != [language]:
            context.complain((key,), f"These tests need `languages` to list {language} alone.")
        name = posixpath.basename(path)
        files = {name: context.read((key,), path)}
        for position, other in enumerate(self.support):
            files[_beside(path, other)] = context.read(("support", position), other)
        handed_in = {file for settings in context.languages.values() for file in settings.files}
        for clash in sorted(handed_in & set(files)):
            context.complain((key,), f"{clash} would replace the student's file. Drop it.")
        return Suite(name, files, self.tests, self.seconds)

    def verify_names(self, context: Context, names: Collection[str]) -> None:
        for position, name in enumerate(self.tests):
            context.known(("tests", position), "test", name, names)
        for name in self.weights:
            context.known(("weights", name), "test", name, names)


def _beside(tests: str, path: str) -> str:
    folder = posixpath.join(posixpath.dirname(posixpath.normpath(tests)), "")
    inner = posixpath.normpath(path).removeprefix(folder)
    return posixpath.basename(inner) if inner.startswith(("../", "/")) else inner


@dataclass(frozen=True)
class Result:
    name: str
    """`test_a`, `TestB::test_c` or, for one case of many, `test_d[2-3]`."""
    problem: str = ""
    """Completes "the test ...". Empty if it passed."""
    location: Location | None = None
    """In the student's code."""
    statement: str = ""
    """The test's own line that failed."""
    values: tuple[str, str] | None = None
    """Expected and actual, as code."""
    texts: tuple[str, str] | None = None
    """Expected and actual, where they are text of several lines."""

    @property
    def function(self) -> str:
        return self.name.partition("[")[0]

    @property
    def message(self) -> str:
        problem = f"failed: {_first_difference(*self.texts)}" if self.texts else self.problem
        if not self.statement:
            return f"{self.name} {problem}"
        line = " ".join(self.statement.split())
        line = line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
        return f"{self.name} {problem.removesuffix('.')}. The test's line: {line}"


def _first_difference(expected: str, actual: str) -> str:
    pairs = enumerate(zip_longest(expected.split("\n"), actual.split("\n")), 1)
    number, lines = next((at, pair) for at, pair in pairs if pair[0] != pair[1])
    due, got = ("nothing" if line is None else repr(line[:200]) for line in lines)
    return f"in line {number} of the text, expected {due}, got {got}"


def several_lines(expected: str, actual: str) -> tuple[str, str] | None:
    differ = expected != actual and "\n" in expected.strip() + actual.strip()
    return (expected, actual) if differ else None


class Unfinished(Exception):
    """The submission kept the tests from giving any result."""

    def __init__(self, problem: str, location: Location | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.location = location


def is_named(function: str, name: str) -> bool:
    return function == name or function.startswith(f"{name}::")


def not_run_after(stops: int) -> str:
    return f"was not run, after {stops} tests had stopped the program."


def count_hang(check: Check, workspace: Workspace, stop: str) -> None:
    hang = Fault(id=fault_id(check.kind, "hang"), summary="A test does not finish", detail=stop)
    workspace.hangs(check).add(check, hang)


@dataclass(frozen=True)
class FileOfTests:
    """A procedure. Each runner supplies `results`."""

    suite: Suite
    weights: Mapping[str, float]

    def results(self, check: Check, workspace: Workspace) -> list[Result]:
        """In the order of the file. Raises `Unfinished`."""
        raise NotImplementedError

    def needs_program(self, workspace: Workspace) -> bool:
        """Whether code that does not compile or load leaves the tests nothing to do."""
        return True

    def run(self, check: Check, workspace: Workspace) -> Outcome:
        if self.needs_program(workspace):
            workspace.program(check)  # A syntax error is reported once, as for any other check.
        workspace.hangs(check).guard(check)
        try:
            results = self.results(check, workspace)
        except Unfinished as why:
            fault = Fault(
                id=fault_id(check.kind, self.suite.file),
                summary=f"The tests in {self.suite.file} could not be run",
                detail=why.problem,
                location=why.location,
            )
            return failed(check, fault)
        if not results:
            raise GraderError(f"{check.kind} finds no test for {check.name} in {self.suite.file}.")
        findings = self._findings(check, results)
        if not findings:
            return passed(check)
        first = next(result for result in results if result.problem)
        tally = f"{len(findings)} of {len(results)} tests did not pass. " * (len(results) > 1)
        due, got = first.values or (None, None)
        due_text, got_text = first.texts or (None, None)
        fault = Fault(
            id=fault_id(check.kind, self.suite.file, first.name),
            summary=f"The test {first.name} does not pass",
            detail=tally + first.message,
            location=first.location,
            expected=due,
            actual=got,
            expected_text=due_text,
            actual_text=got_text,
        )
        return failed(check, fault, findings, check.points - sum(one.points for one in findings))

    def _findings(self, check: Check, results: Sequence[Result]) -> tuple[Finding, ...]:
        """One for each test that did not pass. Their points add up to the loss, rounded up."""
        cases = Counter(result.function for result in results)
        weights = [self._weight(one.function) / cases[one.function] for one in results]
        cents_per_weight = int(check.points * 100) / sum(weights, Fraction(0))
        findings, lost = [], Fraction(0)
        for result, weight in zip(results, weights, strict=True):
            if result.problem:
                before, lost = lost, lost + weight * cents_per_weight
                points = Decimal(math.ceil(lost) - math.ceil(before)) / 100
                findings.append(Finding(result.message, result.location, points, id=result.name))
        return tuple(findings)

    def _weight(self, function: str) -> Fraction:
        """A method's own weight wins over its class's."""
        nearest = max((one for one in self.weights if is_named(function, one)), key=len, default="")
        return Fraction(str(self.weights.get(nearest, 1)))
