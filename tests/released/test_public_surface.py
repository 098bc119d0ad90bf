"""What programs could call in the first release, they can still call."""

import re
import subprocess
import sys

import click
import pytest

import grader
from grader.cli import main
from tests.released.stored import RELEASED, read_json, restore_results
from tests.released.surface import command_breaks, describe_command, describe_name, name_breaks
from tests.support.review import TA, command

SURFACE = read_json(RELEASED / "surface.json")
CHECK = ("check", RELEASED / "kit", RELEASED / "class/throws")


@pytest.mark.parametrize("name", SURFACE["commands"])
def test_a_command_takes_what_it_took(name):
    found = main if name == "grader" else main.get_command(click.Context(main), name)
    assert found, f"`grader {name}` is gone"
    assert list(command_breaks(SURFACE["commands"][name], describe_command(found))) == []


def test_every_public_name_is_used_as_it_was():
    breaks = []
    for name, old in SURFACE["names"].items():
        try:
            breaks += [f"{name}: {how}" for how in name_breaks(old, describe_name(name))]
        except (ImportError, AttributeError):
            breaks.append(f"{name} is gone")
    assert breaks == []
    exported = {name.removeprefix("grader:") for name in SURFACE["names"] if "grader:" in name}
    assert exported <= set(grader.__all__)


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (lambda a, b=1, c=2, *, d=3: None, []),
        (lambda a, c=1: None, ["b is gone"]),
        (lambda a, c=2, b=1: None, ["b has moved"]),
        (lambda a, *, b=1: None, ["b is passed in another way"]),
        (lambda a, b: None, ["b is now required"]),
        (lambda a, b=1, *, c: None, ["c is now required"]),
    ],
)
def test_only_an_optional_addition_keeps_a_signature(changed, breaks, monkeypatch):
    described = []
    for function in (lambda a, b=1: None, changed):
        monkeypatch.setattr(click, "example", function, raising=False)
        described.append(describe_name("click:example"))
    assert list(name_breaks(*described)) == breaks


def test_the_pytest_options(tmp_path):
    options = [f"--assignment={RELEASED / 'jar'}", f"--submission={RELEASED / 'class/correct'}"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, "--show-hidden-checks"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "11 passed" in done.stdout


def test_the_variables_for_the_cache_isolation_and_colour(run_grader, tmp_path):
    env = {"GRADER_CACHE": str(tmp_path / "kept"), "GRADER_ISOLATION": "process"}
    coloured = run_grader(*CHECK, env=env | {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm"})
    assert any((tmp_path / "kept").iterdir())
    assert read_json(tmp_path / "grader-report/report.json")["isolation"] == "process"
    assert "\x1b[" in coloured.stdout
    plain = run_grader(*CHECK, env=env | {"FORCE_COLOR": "1", "NO_COLOR": "1", "TERM": "xterm"})
    assert plain.stdout == re.sub("\x1b\\[[0-9;]*m", "", coloured.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is part of Linux")
def test_the_variable_for_landlock(run_grader, tmp_path):
    run_grader(*CHECK, env={"GRADER_LANDLOCK": "0"})
    assert read_json(tmp_path / "grader-report/report.json")["isolation"] == "process"


def test_the_routes_of_the_review_page(tmp_path):
    with command(restore_results(tmp_path / "results")) as (_, address):
        ta = TA(address)
        files = re.search(r"/files/\w+/1/", ta.open(1))[0]
        assets = ["style.css", "review.css", "review.js", "review.forms.js", "review.sync.js"]
        statuses = dict.fromkeys(["", "1", "1/report", "1/marks", f"{files}0", *assets], 200)
        statuses |= {"/": 403, "next": 302, "next?after=1": 302}
        assert {path: ta.request(path).status for path in statuses} == statuses
        assert ta.request("1/marks").json.keys() >= {"html", "files"}
        assert ta.request("names", "").status == 204
        saved = ta.save(1, "comment:new", text="Neat", number="1", document=0, line="2")
        assert saved.keys() >= {"html", "files", "versions"}
        ta.save(1, "comment:new", restore=0)
        ta.save(1, "reuse:new", source="reusable:d")
        refused = ta.try_saving(1, {"key": "score:clear", "seen": 0, "number": "1"})
        assert refused.status == 409
        assert refused.json.keys() >= {"key", "version", "said"}
