"""`pytest --assignment ASSIGNMENT --submission PATH` runs each check as a test.

Every pytest run in the environment imports this module, so it loads nothing until it is asked.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("level-grader", "grading a submission")
    group.addoption("--assignment", help="A bundled name, or a folder with an assignment.yaml.")
    group.addoption("--submission", metavar="PATH", help="The file, folder or zip to grade.")
    group.addoption(
        "--show-hidden-checks", action="store_true", help="Show what hidden checks found."
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    options = early_config.known_args_namespace
    if options.submission:
        # In the submission's folder, a conftest.py would be the student's code, run unconfined.
        options.noconftest = True


def pytest_configure(config: pytest.Config) -> None:
    if config.option.assignment or config.option.submission:
        from grader.pytest_checks import Grading

        config.pluginmanager.register(Grading(config), "level-grader-grading")
