import json
import ntpath
import os
import re
import shutil
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest
import yaml

import grader
from grader.delivery import files, packages
from grader.render import github
from grader.render import json as json_report
from tests.support.reports import NASTY, filled_with

WORKFLOW = ".github/workflows/check.yml"


def obeyed(log):
    """The lines that the runner takes for commands."""
    commands, resume = [], None
    for line in re.split("[\r\n]", log):
        if resume:
            resume = None if line.strip() == resume else resume
        elif line.startswith("::stop-commands::"):
            resume = f"::{line.removeprefix('::stop-commands::')}::"
        elif line.lstrip().startswith("::") or "##[" in line:
            commands.append(line)
    assert resume is None
    return commands


def test_the_workflow_passes_actionlint_and_only_reads(tennis, tmp_path):
    if not shutil.which("actionlint"):
        pytest.skip("needs actionlint on PATH")
    files.write(packages.for_github(tennis, Decimal(80)), tmp_path)
    done = subprocess.run(["actionlint", tmp_path / WORKFLOW], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
    assert yaml.safe_load((tmp_path / WORKFLOW).read_bytes())["permissions"] == {"contents": "read"}


def test_a_push_sets_itself_up_and_agrees_with_the_instructors_check(tennis, tmp_path):
    """One test for the kit's command and for the jobs, because installing is slow."""
    template, clone, summary = tmp_path / "template", tmp_path / "a clone", tmp_path / "summary"
    files.write(packages.for_github(tennis, Decimal(50)), template)
    code = tennis.references[0].read_text(encoding="utf-8")
    code = code.replace('"Deuce"', 'int("\\n::error::forged ##[error]forged")')
    (template / "tennis.py").write_text(code, encoding="utf-8")
    git = ["git", "-c", "user.name=Student", "-c", "user.email=student@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Work"], ["clone", ".", clone]):
        subprocess.run([*git, *command], cwd=template, check=True, capture_output=True)

    def run(script):
        runner = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(clone)}
        env = {**os.environ, **runner, "GITHUB_STEP_SUMMARY": str(summary)}
        shell = ["bash", "-e", "-c", script]
        return subprocess.run(shell, cwd=clone, env=env, capture_output=True, encoding="utf-8")

    steps = yaml.safe_load((clone / WORKFLOW).read_bytes())["jobs"]["check"]["steps"]
    (done,) = [run(step["run"]) for step in steps if "run" in step]
    assert done.returncode == 0, done.stdout + done.stderr
    line = code[: code.index("forged")].count("\n") + 1
    commands = obeyed(done.stdout)
    assert commands[0].startswith(f"::error file=tennis.py,line={line},title=1. ")
    assert all(re.match("::(error|warning|notice) file=tennis.py,", each) for each in commands)
    text = summary.read_text(encoding="utf-8")
    assert "| L3 |" in text
    assert text.index("Still to be graded") < text.index("## What to fix first")

    results = json.loads((clone / steps[-1]["with"]["path"] / "report.json").read_bytes())
    instructors = json.loads(json_report.render(grader.check(tennis, clone / "tennis.py")))
    for here, there in zip(results["checks"], instructors["checks"], strict=True):
        assert here["status"] == "not-run" if there["hidden"] else here == there

    job = yaml.safe_load((clone / ".gitlab-ci.yml").read_bytes())["check"]
    shutil.copy(tennis.starters[0], clone)
    again = run(*job["script"])
    assert (again.returncode, again.stderr) == (1, "")
    assert "is below the minimum of 50%" in again.stdout
    assert Path(clone, job["artifacts"]["reports"]["junit"]).is_file()
    assert run("git status --porcelain").stdout == " M tennis.py\n"


def test_work_on_another_windows_drive_is_annotated_without_a_file(tmp_path, monkeypatch):
    report = filled_with("text", checks=1, findings=0)
    source = report.subject.sources[0]
    (tmp_path / source.name).write_text(source.text, encoding="utf-8")
    with monkeypatch.context() as windows:
        windows.delenv("GITHUB_STEP_SUMMARY", raising=False)
        windows.setenv("GITHUB_WORKSPACE", r"Z:\work")
        windows.setattr(os.path, "relpath", ntpath.relpath)
        log = github.publish(report, tmp_path, "", "")
    assert obeyed(log)[0].startswith("::error title=")


def test_nothing_of_a_submission_acts_as_a_command():
    report = filled_with(NASTY, checks=15, findings=3)
    paths = {report.subject.sources[0].name: "a,b:c\n::error::d.py"}
    log = "\n".join([github.inert(NASTY), *github.annotations(report, paths)])
    commands = obeyed(log)
    assert len(commands) == 20
    assert "##[" not in "".join(commands)
    for command in commands:
        assert re.match(r"::(error|warning) file=a%2Cb%3Ac%0A%3A%3Aerror%3A%3Ad.py,line=", command)


def test_nothing_of_a_submission_acts_as_markdown():
    text = github.summary(filled_with(NASTY * 2000, checks=30, findings=3))
    assert len(text.encode()) < 1 << 20
    outside_code = re.sub(r"(?ms)^(`{3,})text\n.*?^\1$", "", text)
    assert "script" in outside_code
    assert not re.search(r"(?<!\\)[<\[]", outside_code)
