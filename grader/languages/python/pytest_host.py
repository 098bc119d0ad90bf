"""Runs in the sandbox: starts pytest, and tells the grader of each test and of the report.

Where the setup does not bring the file `compiled`, it only compiles it and reports the code.
"""

import _imp
import ast
import json
import marshal
import os
import site
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from traceback import walk_tb
from typing import Any

from grader.languages.python.host.loader import installed_spec
from grader.languages.python.host.startup import confined_multiprocessing

_OPTIONS = (
    *("-c", "grader.ini", "--rootdir=.", "--confcutdir=.", "--tb=short", "--no-summary", "-qq"),
    *("-p", "no:cacheprovider", "-p", "pytest_jsonreport.plugin"),
    *("--json-report", "--json-report-file=none"),
    *("--json-report-omit", "log", "streams", "warnings", "keywords"),
)
_LONGEST_TEXT = 4000
_COMPARISONS = {
    "assertEqual": ("first", "second"),
    "assertAlmostEqual": ("first", "second"),
    "assertMultiLineEqual": ("first", "second"),
    "assertIs": ("expr1", "expr2"),
    "assertListEqual": ("list1", "list2"),
    "assertTupleEqual": ("tuple1", "tuple2"),
    "assertDictEqual": ("d1", "d2"),
}
"""unittest's methods, with the parameters that they compare."""


def import_libraries(packages: dict[str, str]) -> None:
    """In the warm process. Only what pytest imports before it looks at any test."""
    finder = _Packages(packages)
    sys.meta_path.insert(0, finder)
    with suppress(Exception):  # Each fork meets it again, and can say what is wrong.
        __import__("pytest_jsonreport.plugin")
        for name in sys.modules["_pytest.config"].default_plugins:
            __import__(f"_pytest.{name}")
        __import__("pdb")
    sys.meta_path.remove(finder)


def main() -> None:
    setup = json.loads(sys.stdin.buffer.read())
    prepare_interpreter(setup["packages"])
    __import__("pytest_jsonreport.plugin")
    file = Path(setup["file"]).absolute()
    if "compiled" not in setup:
        print(json.dumps({"report": {"compiled": _compile(file).hex()}}), flush=True)
        return
    progress = _Progress(setup["selected"], setup["left_out"])
    if setup["compiled"]:
        _use_compiled(file, bytes.fromhex(setup["compiled"]))
    _quote_no_source()
    # An empty configuration, so that none of the student's is read.
    with open("grader.ini", "w", encoding="utf-8") as configuration:
        configuration.write("[pytest]\n")
    progress.send(ready=True)
    os._exit(sys.modules["pytest"].main([f"./{setup['file']}", *_OPTIONS], plugins=[progress]))


# These three reach into pytest. With a version that differs, the tests are only slower.


def _compile(file: Path) -> bytes:
    """With its assertions rewritten, as pytest would keep it in `__pycache__`."""
    source = file.read_bytes()
    tree = ast.parse(source, file.name)
    sys.modules["_pytest.assertion.rewrite"].rewrite_asserts(tree, source, file.name)
    return marshal.dumps(compile(tree, file.name, "exec", dont_inherit=True))


def _use_compiled(file: Path, compiled: bytes) -> None:
    code = marshal.loads(compiled)
    _imp._fix_co_filename(code, str(file))  # type: ignore[attr-defined]

    def read_pyc(source: Path, *args: Any, **named: Any) -> Any:
        return code if source == file else None

    vars(sys.modules["_pytest.assertion.rewrite"])["_read_pyc"] = read_pyc


def _quote_no_source() -> None:
    """pytest parses the whole file anew for each failure, to quote lines that we do not read."""
    for name in ("ExceptionInfoFormatter", "FormattedExcinfo"):
        if formatter := vars(sys.modules["_pytest._code.code"]).get(name):
            formatter._getentrysource = lambda self, entry: None


def prepare_interpreter(packages: dict[str, str]) -> None:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = True
    site.setquit()
    if sys.platform == "linux":
        confined_multiprocessing.install()
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    sys.meta_path.insert(0, _Packages(packages))


class _Packages:
    """Finds each package by its own path. The folder around them holds the grader, and is shut."""

    def __init__(self, paths: dict[str, str]) -> None:
        self._paths = paths

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        location = self._paths.get(name)
        return installed_spec(name, location) if location else None


class _Progress:
    """A pytest plugin. It takes over standard output, and sends the rest to standard error."""

    def __init__(self, selected: list[str], left_out: list[str]) -> None:
        self._selected = tuple(f"{name}::" for name in selected) or ("",)
        self._left_out = set(left_out)
        self._first_failures: dict[str, Any] = {}
        self._compared: list[Any] = []
        self._details: dict[str, dict[str, Any]] = {}
        self._channel = os.fdopen(os.dup(1), "w", encoding="ascii")
        os.dup2(2, 1)
        # The scratch folder's name differs on every run, and means nothing to the student.
        self._folder = json.dumps(os.path.join(os.getcwd(), ""))[1:-1]

    def send(self, **message: Any) -> None:
        line = json.dumps(message, default=str).replace(self._folder, "")
        self._channel.write(f"{line}\n")
        self._channel.flush()

    def pytest_configure(self, config: Any) -> None:
        self._config = config

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        chosen = [item for item in items if self._is_selected(item.nodeid)]
        self.send(collected=[item.nodeid for item in chosen])
        items[:] = [item for item in chosen if item.nodeid not in self._left_out]

    def _is_selected(self, node_id: str) -> bool:
        function = node_id.partition("::")[2].partition("[")[0]
        return f"{function}::".startswith(self._selected)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._compared = []
        self.send(started=nodeid)

    def pytest_assertrepr_compare(self, op: str, left: Any, right: Any) -> None:
        self._compared = [left, right] if op in ("==", "is") else []

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        """Keep the two values that a failed assertion compared, which pytest's message cuts."""
        # pytest keeps unittest's failures on the item until it makes the report.
        failure = call.excinfo or next(iter(getattr(item, "_excinfo", None) or ()), None)
        if failure is None or not failure.errisinstance(AssertionError):
            return
        values, note = self._compared, ""
        if values and not str(failure.value).startswith("assert "):
            note = str(failure.value).partition("\nassert ")[0]
        for frame, _ in walk_tb(failure.tb):
            if "__unittest" in frame.f_globals and frame.f_code.co_name.startswith("assert"):
                names = _COMPARISONS.get(frame.f_code.co_name, ())
                values = [frame.f_locals[name] for name in names]
                note = str(frame.f_locals.get("msg") or "")
                break
        with suppress(Exception):  # The student's `__repr__` may fail.
            sides = [_describe(value) for value in values]
            self._details.setdefault(item.nodeid, {"compared": sides, "note": note[:_LONGEST_TEXT]})

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed:
            self._first_failures.setdefault(report.nodeid, report)

    def pytest_json_modifyreport(self, json_report: dict[str, Any]) -> None:
        # The report keeps a test's last outcome, which would hide a subtest that failed.
        for test in json_report["tests"]:
            test |= self._details.get(test["nodeid"], {})
            if failure := self._first_failures.get(test["nodeid"]):
                stage = self._config.hook.pytest_json_runtest_stage(report=failure)
                test |= {"outcome": "failed", failure.when: stage}
            elif "teardown" not in test:
                test["outcome"] = "interrupted"
        self.send(report=json_report)


def _describe(value: Any) -> dict[str, str | None]:
    text = value[:_LONGEST_TEXT] if type(value) is str else None
    return {"code": repr(value)[:_LONGEST_TEXT], "text": text}
