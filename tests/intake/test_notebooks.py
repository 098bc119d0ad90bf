"""A notebook is a Python submission, and NumPy's and pandas' results are data."""

import json
import zipfile

import jsonschema
import pytest

import grader
from grader import intake
from grader.languages.python.notebook import join_cells
from grader.model.submission import SubmittedFile
from grader.render import json as report_json
from grader.render import wording
from tests.conftest import ROOT

DOUBLE = "def double(n):\n    return 2 * n"
SIGN = "def sign(n):\n    if n < 0:\n        return -1\n    return 1"
HEAD = "format: 1\nname: lab\nsuites: [t.yaml]\n"
SUITE = "format: 1\nlevel: L1\npoints: 10\nchecks:\n"


def notebook(*cells, output=""):
    """Cell 1 is text."""
    shown = [{"output_type": "display_data", "data": {"image/png": output}}]
    code = [
        {"cell_type": "code", "source": cell.splitlines(True), "outputs": shown} for cell in cells
    ]
    about = {"kernelspec": {"name": "python3", "language": "python"}}
    text = {"cell_type": "markdown", "source": ["# Lab"]}
    return json.dumps({"cells": [text, *code], "metadata": about, "nbformat": 4}, indent=1)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    files = {
        "assignment.yaml": HEAD
        + "references: [model]\nstarters: [start]\nlanguages: {python: {files: [lab.py]}}\n"
        "functions:\n"
        "  double: {params: {n: int}, returns: int}\n"
        "  sign: {params: {n: int}, returns: int}\n"
        "explorations: {signs: {calls: [sign]}}\n",
        "t.yaml": SUITE + "  - {name: clean, about: It loads, api: clean}\n"
        "  - {name: double, about: It doubles, steps: [{call: double, args: [4], returns: 8}]}\n"
        "  - {name: sign, about: It has a sign, explore: signs, watch: [sign]}\n"
        "  - {name: tests, about: It passes, pytest: test_lab.py}\n",
        "test_lab.py": "from lab import double\ndef test_it():\n    assert double(1) == 2\n",
        "model/lab.py": f"{DOUBLE}\n{SIGN}\n",
        "start/lab.ipynb": notebook("def double(n):\n    pass"),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return grader.load_assignment(folder)


def check(assignment, folder, *cells):
    (folder / "Untitled3.ipynb").write_text(notebook(*cells))
    return grader.check(assignment, folder)


def lost(report):
    return {one.check.name: one for one in report.checks if one.status != "passed"}


def read(assignment, files):
    held = [SubmittedFile(k, v if isinstance(v, bytes) else v.encode()) for k, v in files.items()]
    return intake.assemble("one", held, assignment)


def test_what_only_a_notebook_can_run_costs_nothing(lab, tmp_path):
    report = check(
        lab,
        tmp_path,
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "%matplotlib inline\n!echo don't (\npip install numpy\nlen?\nfound = !ls",
        "%%bash\nexit 1",
        "def double(n):\n    return 0",
        "from __future__ import annotations\nfrom IPython.display import display, clear_output",
        "%%time\ndef double(n: Later):\n    clear_output()\n    display(n)\n    return 2 * n",
        f"{SIGN}\nif True:\n    !ls\ndisplay(double(2))\nawait sign(3)",
    )
    assert not lost(report)


def test_cells_that_fail_cost_only_clean(lab, tmp_path):
    uses = [f"table{n + 1} = table{n}.strip()" for n in range(40)]
    cells = ("table0 = open('/content/x.csv').read()", *uses, "print(1", "input()", SIGN)
    cells += ("TWO = [table0 for table0 in [2]][0]", DOUBLE.replace("2", "TWO"))
    report = check(lab, tmp_path, *cells)
    assert list(lost(report)) == ["clean"]
    assert any("cell 2, line 1" in one and "x.csv" in one for one in report.notices)


def test_a_cell_that_does_not_parse_costs_what_it_defines(lab, tmp_path):
    report = check(lab, tmp_path, DOUBLE, SIGN.replace("0:", "0"))
    assert list(lost(report)) == ["clean", "sign"]
    fault = lost(report)["sign"].fault
    assert "Syntax error" in fault.detail
    assert wording.place(report, fault.location) == "cell 3, line 2"


def test_places_name_the_cell(lab, tmp_path):
    cells = ("%pwd", "def double(n):\n    return n / 0", SIGN.replace("-1", "-2"))
    report = check(lab, tmp_path, *cells)
    said = "\n".join(wording.describe(report, cause) for cause in report.causes)
    assert "In cell 3, line 2:" in said
    assert "A place to look: cell 4, line" in said
    grader.write_reports(report, tmp_path / "out")
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert ">cell 3, line 2</a>" in page
    assert "lab.py, line" not in page + said
    data = json.loads(report_json.render(report))
    jsonschema.validate(data, json.loads((ROOT / "reports/report.schema.json").read_text()))
    assert (3, 2) in [(one.get("cell"), one.get("cell_line")) for one in data["causes"]]


@pytest.mark.parametrize(
    "code",
    [
        "x = (7\n     % 2\n     != 0)",
        "x = '''\n!keep\n%this\nwhy?\n'''",
        "x = 7 \\\n    % 2",
        "cat = 1\ncat in [1]  # why?",
        "files = []\nfiles.append(1)",
    ],
)
def test_python_that_looks_like_a_magic_stays(code):
    assert join_cells({1: code}).endswith(f"cell 1\n{code}\n")


def test_the_notebook_is_found_however_it_comes(lab, tmp_path):
    good, old = notebook(DOUBLE, SIGN), notebook(DOUBLE.replace("2", "3"))
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as packed:
        packed.writestr("work/Copy of Lab 1.ipynb", notebook(DOUBLE, SIGN, output="A" * 1_000_000))
        packed.writestr("work/.ipynb_checkpoints/Copy of Lab 1-checkpoint.ipynb", old)
    expected = intake.read(tmp_path / "work.zip", lab).sources
    assert SIGN in expected[0].text
    for files in (
        {"a.ipynb": good, "a-checkpoint.ipynb": old},
        {"lab (1).ipynb": good, "Untitled.ipynb": old},
        {"mine.ipynb": good, "lab.ipynb": notebook("def double(n):\n    pass")},
        {"mine.ipynb": good, "Untitled.ipynb": ""},
        {"lab.py": good},
        {"lab.ipynb.txt": good.replace("\n", "\r\n").encode("utf-8-sig")},
        {"lab.IPYNB": good.encode("utf-16")},
    ):
        assert read(lab, files).sources == expected, list(files)
    assert read(lab, {"lab.py": DOUBLE, "lab.ipynb": good}).sources[0].text == DOUBLE
    assert read(lab, {"a.ipynb": good, "b.ipynb": old}).refusal.id == "several-candidates"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (notebook(DOUBLE)[:-40], "cut off"),
        ("", "is empty"),
        ("<!DOCTYPE html>", "web page"),
        ("{\n<<<<<<< HEAD\n", "merge conflict"),
        ('{"cells": [3]}', "cells cannot be read"),
        (notebook(), "no code"),
        (notebook("x <- 1").replace('"python"', '"R"'), "notebook in R"),
    ],
)
def test_a_damaged_notebook_is_refused(lab, text, words):
    assert words in read(lab, {"Untitled.ipynb": text, "data.csv": "1"}).refusal.detail


def test_a_notebook_is_run_as_a_program(make_assignment, tmp_path):
    cases = "[{stdin: '4', prints: '8'}]"
    run = f"  - {{name: t, about: It doubles, run: [twice.py, twice.c], cases: {cases}}}\n"
    twice = make_assignment({"assignment.yaml": HEAD, "t.yaml": SUITE + run})
    cells = ("!ls", "n = int(input())", "oops(")
    assert not lost(check(twice, tmp_path, *cells, "print(2 * n)"))
    report = check(twice, tmp_path, *cells, "n += 1\nprint(n / 0)")
    assert wording.place(report, report.causes[0].fault.location) == "cell 5, line 2"
    assert any("cell 4, line 1" in notice for notice in report.notices)


RESULTS = [
    ("np.arange(4).reshape(2, 2)", "list[list[int]]", "[[0, 1], [2, 3]]"),
    ("np.int64(3)", "int", "3"),
    ("np.array([1]).any()", "bool", "true"),
    ("np.array([1.5, np.nan], dtype='float32')", "list[float]", "{from: reference}"),
    ("frame.b[frame.b > 1]", "list[int]", "[2]"),
    ("frame.groupby('a').b.sum()", "map[text, int]", "{equals: {x: 1, z: 2}}"),
    ("pd.Series([5, 5]).value_counts()", "map[int, int]", "{equals: {5: 2}}"),
    ("pd.Series([1.5, None], dtype='Float64')", "list[float]", "{from: reference}"),
    ("frame", "list[map]", "[{a: x, b: 1}, {a: z, b: 2}]"),
    ("frame", "list[list]", "[[x, 1], [z, 2]]"),
    ("frame", "map[text, list]", "{equals: {a: [x, z], b: [1, 2]}}"),
    ("frame.columns", "list[text]", "[a, b]"),
    ("pd.Timestamp('2024-03-01')", "text", "'2024-03-01'"),
    ("frame.b", "list[int]", "[1, 3]"),
]


def test_numpy_and_pandas_results_are_data(make_assignment, tmp_path):
    rows = list(enumerate(RESULTS))
    assignment = make_assignment(
        {
            "model/lab.py": "def f3():\n    return [1.5, float('nan')]\nf7 = f3\n",
            "assignment.yaml": HEAD
            + "references: [model]\n"
            + "languages: {python: {files: [lab.py], allow: [numpy, pandas]}}\nfunctions:\n"
            + "".join(f"  f{n}: {{returns: '{row[1]}'}}\n" for n, row in rows),
            "t.yaml": SUITE
            + "".join(
                f"  - {{name: f{n}, about: Data, steps: [{{call: f{n}, returns: {row[2]}}}]}}\n"
                for n, row in rows
            ),
        }
    )
    report = check(
        assignment,
        tmp_path,
        "import numpy as np\nimport pandas as pd",
        "frame = pd.DataFrame({'a': ['x', 'z'], 'b': [1, 2]})\nframe.head()",
        *(f"def f{n}():\n    return {row[0]}" for n, row in rows),
    )
    wrong = {name: one.message for name, one in lost(report).items()}
    assert list(wrong) == [f"f{len(rows) - 1}"], wrong
    assert "got [1, 2]" in wrong.popitem()[1]
