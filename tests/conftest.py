import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import grader

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "java: needs a JDK")


def pytest_runtest_setup(item):
    if item.get_closest_marker("java") and not shutil.which("javac"):
        pytest.skip("needs a JDK")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GRADER_TESTS_MUST_RUN"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped here. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for the whole run, so tests neither read nor fill the user's."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_CACHE", os.environ.get("GRADER_CACHE") or str(shared / "cache"))
        yield


@pytest.fixture(scope="session")
def tennis():
    return grader.load_assignment("tennis")


@pytest.fixture(scope="session")
def outside_data():
    """Real matches, situations and diagrams, whose licences keep them out of the project."""
    folder = Path(os.environ.get("GRADER_TEST_DATA") or ROOT.parent / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("needs the outside data: set GRADER_TEST_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        pytest.skip("needs Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def run_grader(tmp_path):
    """Run the command in a process of its own. `env` adds to the environment."""

    def run(*args, cwd=tmp_path, env=None):
        return subprocess.run(
            [sys.executable, "-m", "grader", *map(str, args)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )

    return run


@pytest.fixture
def make_assignment(tmp_path_factory):
    """Write files, given as {name: text or bytes}, and load them as an assignment."""

    def make(files):
        folder = tmp_path_factory.mktemp("assignment")
        for name, content in files.items():
            data = content if isinstance(content, bytes) else textwrap.dedent(content).encode()
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return grader.load_assignment(folder)

    return make
