import errno
import json

import pytest

import grader
from grader import answers, spec
from grader.checks.api import Builds
from tests.support.counter import ASSIGNMENT, SOLUTION, changed, files

CHECKS = """
    - {name: builds, about: It loads, api: builds}
    - {name: declares, about: It has the methods, api: [Counter.getHalf, Counter.getLabel]}
    - {name: count, about: It counts, new: zero, steps: [{adds: t}, {expect: {getCount: 2}}]}
    - {name: label, about: It labels, new: zero, steps: [{expect: {getLabel: "Count: 0"}}]}
    - {name: half, about: It halves, new: zero, needs: [count], steps: [{expect: {getHalf: 0}}]}
"""


def statuses(report):
    return {one.check.name: one.blocked_by or one.status.value for one in report.checks}


def test_a_missing_method_blocks_only_what_needs_it(grade):
    report = grade(CHECKS, "def get_label", "def get_lable")
    assert statuses(report) == {
        **dict.fromkeys(["builds", "count", "half"], "passed"),
        "declares": "failed",
        "label": "declares",
    }
    [cause] = report.causes
    assert "get_lable" in cause.fault.detail
    assert cause.points == 4


def test_a_syntax_error_is_reported_once_with_its_line(grade):
    report = grade(CHECKS, "def copy(self):", "def copy(self)")
    assert list(statuses(report).values()) == ["failed", *["builds"] * 4]
    [cause] = report.causes
    assert (cause.fault.location.line, cause.points) == (17, 10)


def test_a_check_is_blocked_by_one_that_it_needs(grade):
    assert statuses(grade(CHECKS, "append(amount)", "append(1)"))["half"] == "count"


def test_a_hang_is_paid_for_once_and_a_level_has_a_budget(grade):
    checks = """
        - {name: first, about: A, new: zero, steps: [{call: add, args: [7]}]}
        - {name: again, about: A, new: zero, steps: [{call: add, args: [7]}, {adds: o}]}
        - {name: spared, about: A, new: zero, steps: [{adds: o}]}
        - {name: second, about: A, new: zero, steps: [{call: add, args: [8]}]}
        - {name: late, about: A, new: zero, steps: [{adds: t}]}
    """
    report = grade(checks, "if amount < 0:", "while amount > 5: pass\n        if amount < 0:")
    assert list(statuses(report).values()) == ["failed", "first", "passed", "failed", "second"]
    assert "2 checks of L1 ran out of time" in report.checks[-1].message


def test_the_graders_own_failure_is_pending_not_zero(grade, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Builds, "run", fill_the_disk)
    report = grade(CHECKS)
    assert (report.score, report.pending, report.exit_status) == (8, 2, 2)
    assert "is full. Free some space" in report.checks[0].message


def test_checks_beyond_the_level_are_pending(tennis):
    report = grader.check(tennis, tennis.references[0], level="L1")
    assert (report.score, report.pending, report.exit_status) == (17, tennis.max_score - 17, 0)
    with pytest.raises(grader.GraderError, match="Did you mean 'L1'"):
        grader.check(tennis, tennis.references[0], level="l1")


def test_a_hidden_checks_values_reach_no_student_output(grade, tmp_path):
    checks = """
        - name: secret
          about: Adding 48151623 works
          hint: Try large numbers
          hidden: true
          new: zero
          steps: [{call: add, args: [48151623]}]
        - {name: echo, about: It labels, new: zero, steps: [{expect: {getLabel: "Count: 0"}}]}
    """
    telltale = """\
class Counter:
    def __init__(self, start):
        self.start = start

    def add(self, amount):
        import builtins
        builtins.remembered = amount
        open("note", "w").write(str(amount))
        print(amount)
        raise ValueError(amount)

    def get_label(self):
        import builtins, os
        return repr([getattr(builtins, "remembered", 0), os.path.exists("note") and open("note").read()])
"""  # noqa: E501
    assert "48151623" in repr(grade(checks, SOLUTION, telltale, show_hidden=True).causes)
    report = grade(checks, SOLUTION, telltale)
    assert statuses(report) == {"secret": "failed", "echo": "failed"}
    grader.write_reports(report, tmp_path / "out")
    written = [path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()]
    assert not any("48151623" in text for text in (repr(report), *written))
    assert all("Try large numbers" in text for text in written)


RECORDED = "- {name: a, about: A, new: zero, steps: [{expect: {getLabel: {from: reference}}}]}"


def test_the_key_follows_the_reference(make_assignment):
    assignment = make_assignment(files(RECORDED))
    assert answers.find(spec.load(assignment.folder)) == {
        "a": [{"values": [{"returns": "Count: 0"}]}]
    }
    assignment.references[0].write_text(changed(SOLUTION, "Count: ", "Sum: "), encoding="utf-8")
    assert answers.find(spec.load(assignment.folder)) == {
        "a": [{"values": [{"returns": "Sum: 0"}]}]
    }


def test_a_broken_reference_is_named(make_assignment):
    with pytest.raises(grader.GraderError, match=r"counter\.py: the reference cannot answer a\."):
        make_assignment(files(RECORDED) | {"reference/counter.py": "class Counter(:\n"})


def test_a_key_file_grades_with_no_reference(make_assignment):
    full = make_assignment(files(RECORDED))
    recorded = answers.find(spec.load(full.folder))
    without = changed(ASSIGNMENT, "references: [reference/counter.py]\n", "")
    (full.folder / "assignment.yaml").write_text(without, encoding="utf-8")
    key = json.loads(answers.encode(spec.load(full.folder).sha256, recorded))
    for content, problem in [
        (None, "is missing"),
        ("[1", "is damaged"),
        (json.dumps(key | {"format": answers.FORMAT + 1}), "Upgrade"),
        (json.dumps(key | {"suite_sha256": "other"}), "the checks changed"),
    ]:
        if content:
            (full.folder / answers.KEY_FILE).write_text(content, encoding="utf-8")
        with pytest.raises(grader.GraderError, match=problem):
            grader.load_assignment(full.folder)
    (full.folder / answers.KEY_FILE).write_text(json.dumps(key), encoding="utf-8")
    assert grader.check(full.folder, full.references[0]).score == 10
