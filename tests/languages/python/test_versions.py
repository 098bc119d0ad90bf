import sys
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

import grader
from grader.delivery import packages
from grader.languages.python import needs, versions
from grader.languages.python.needs import needs_of

CASES = Path(__file__).parents[2] / "data/cases/machine/python-version-gap"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x = 1\ntype X = int  # noqa", (2, 12, True)),
        ('f"{"a"}"', (1, 12, True)),
        ("def f[T](x: T): ...", (1, 12, True)),
        ('t"a"', (1, 14, True)),
        ("try: pass\nexcept OSError, KeyError: pass", (2, 14, True)),
        ("lazy import os", (1, 15, True)),
        ("type X = int\nif x\n    pass", (1, 12, False)),
        ("class A:\n    def f(self) -> A: ...", (2, 14, True)),
        ("class A:\n    next: A | None = None", (2, 14, True)),
        ("def f(*a: list[B]): ...\nclass B: ...", (1, 14, True)),
        ("if TYPE_CHECKING:\n    from b import B\ndef f(b: B): ...", (3, 14, True)),
        ("def f(a: Strr): ...", (1, 14, False)),
        ("from typing import override", (1, 12, True)),
        ("import itertools as it\ndef f(): it.batched([], 1)", (2, 12, False)),
    ],
)
def test_a_line_that_needs_a_newer_python(text, expected):
    assert [(one.line, one.version, one.is_decisive) for one in needs_of(text)] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "from __future__ import annotations\nclass A:\n    def f(self) -> A: ...",
        "from typing import *\ndef f() -> List: ...",
        "class A:\n    def f(self) -> 'A':\n        a: A = self",
        "class A:\n    class B: ...\n    def f(self) -> B: ...\ndef g(a: A): ...",
        "try:\n    from typing import override\nexcept ImportError:\n    pass",
        "import math\nif hasattr(math, 'fma'): math.fma(1, 2, 3)",
        "def batched(): ...\nbatched()",
        "def f(:",
        "\0",
        "x = " + "(" * 5000,
    ],
    ids=lambda text: repr(text[:30]),
)
def test_code_that_is_the_same_on_every_python(text):
    assert needs_of(text) == []


def with_version(assignment, version):
    python = replace(assignment.languages["python"], version=version)
    return replace(assignment, languages={**assignment.languages, "python": python})


@pytest.mark.parametrize("running", [11, 14])
@pytest.mark.parametrize("case", ["py-fstr", "py-fwd", "py312"])
def test_a_stated_version_gives_one_grade_everywhere(tennis, monkeypatch, case, running):
    monkeypatch.setattr(versions, "RUNNING", running)
    report = grader.check(with_version(tennis, "3.11"), CASES / case)
    assert report.score == 0
    assert "This assignment uses Python 3.11" in report.causes[0].fault.detail


@pytest.mark.parametrize("version", [None, "3.14"])
@pytest.mark.parametrize("case", ["py-fstr", "py-fwd", "py312"])
def test_an_older_python_takes_no_points(tennis, monkeypatch, case, version):
    monkeypatch.setattr(versions, "RUNNING", 11)
    report = grader.check(with_version(tennis, version), CASES / case)
    assert all(one.status.pending for one in report.checks)


def test_the_packages_install_the_stated_version(tennis):
    stated = with_version(tennis, "3.14")
    files = packages.for_github(stated, Decimal(100)) | packages.for_gradescope(stated)
    assert b'python-version: "3.14"' in files[".github/workflows/check.yml"]
    assert b"image: python:3.14" in files[".gitlab-ci.yml"]
    assert b"--python 3.14" in files["setup.sh"]


def test_the_listed_additions_agree_with_this_python():
    from pkgutil import resolve_name

    for name, version in needs.ADDED.items():
        try:
            exists = resolve_name(name) is not None
        except (ImportError, AttributeError):
            exists = False
        assert exists == (sys.version_info >= (3, version)), name
