"""An assignment's checks as pytest items. The submission is graded once, for all of them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import grader
from grader.model.errors import GraderError
from grader.model.outcomes import Check, Outcome, Status
from grader.model.report import Report
from grader.render import json, wording
from grader.render.text import visible


class Grading:
    """The hooks of a run that has both options."""

    def __init__(self, config: pytest.Config) -> None:
        self._options = config.option
        if not (self._options.assignment and self._options.submission):
            raise pytest.UsageError("Give both --assignment and --submission.")
        self.submission = config.invocation_params.dir / self._options.submission
        if not self.submission.exists():
            raise pytest.UsageError(f"--submission: there is no {self._options.submission}.")
        try:
            self.assignment = grader.load_assignment(self._options.assignment)
        except GraderError as error:
            raise pytest.UsageError(str(error)) from error
        for level in self.assignment.levels:
            config.addinivalue_line("markers", f"{level.name}: {level.title}")
        self._started = False
        self._report: Report | None = None

    def report(self) -> Report:
        if self._report is None:
            show_hidden = self._options.show_hidden_checks
            try:
                self._report = grader.check(
                    self.assignment, self.submission, show_hidden=show_hidden
                )
            except GraderError as error:
                pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
        return self._report

    def outcome(self, check: Check) -> Outcome:
        return next(each for each in self.report().checks if each.check.name == check.name)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Any:
        """The checks take the place of whatever test files lie about."""
        if not isinstance(collector, pytest.Session):
            return None
        name = self.assignment.name
        checks = Checks.from_parent(collector, name=name, nodeid=name, grading=self)
        return pytest.CollectReport(collector.nodeid, "passed", None, [checks])

    def pytest_runtest_logstart(self) -> None:
        self._started = True

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._report and self._report.subject.refused and not session.exitstatus:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._started:
            report = self.report()
            terminalreporter.section(visible(f"{report.subject.title}: {wording.headline(report)}"))
            for line in filter(None, [wording.still_to_come(report), *report.notices]):
                terminalreporter.line(visible(line))

    @pytest.hookimpl(optionalhook=True)
    def pytest_json_runtest_metadata(self, item: pytest.Item) -> dict[str, Any]:
        if not isinstance(item, CheckItem):
            return {}
        outcome = self.outcome(item.check)
        return {
            "level": item.check.level,
            "status": outcome.status.value,
            "score": json.number(outcome.score),
            "max_score": json.number(item.check.points),
        }

    @pytest.hookimpl(optionalhook=True)
    def pytest_json_modifyreport(self, json_report: dict[str, Any]) -> None:
        if self._started:
            data = json.as_data(self.report())
            json_report["grader"] = {key: data[key] for key in data if key != "checks"}


class Checks(pytest.Collector):
    def __init__(self, *, grading: Grading, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.grading = grading

    def collect(self) -> Iterator[pytest.Item]:
        for check in self.grading.assignment.checks:
            yield CheckItem.from_parent(self, name=check.name, check=check, grading=self.grading)


class CheckItem(pytest.Item):
    """Lost points fail, pending points are skipped, and the grader's own fault is an error."""

    def __init__(self, *, check: Check, grading: Grading, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.check = check
        self.grading = grading
        self.add_marker(check.level)

    def setup(self) -> None:
        outcome = self.grading.outcome(self.check)
        if outcome.status is Status.ERROR:
            pytest.fail(visible(outcome.message), pytrace=False)
        if outcome.status.pending:
            pytest.skip(f"{outcome.status}: {visible(outcome.message)}")

    def runtest(self) -> None:
        outcome = self.grading.outcome(self.check)
        if outcome.status.lost:
            pytest.fail(wording.explain(self.grading.report(), outcome), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.grading.assignment.folder, 0, self.name
