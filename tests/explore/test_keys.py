import os
import subprocess
import sys

import grader
from grader import answers
from tests.support.bank import CHECKS, REFERENCE, changed, files

RECORD = """
import sys
from grader import answers, spec
print(answers.encode("", answers.record(spec.load(sys.argv[1]))))
"""


def test_the_key_is_the_same_whatever_the_hash_seed(make_assignment):
    folder = make_assignment(files()).folder
    keys = {
        subprocess.check_output(
            [sys.executable, "-c", RECORD, folder], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(keys) == 1
    assert b"withdraw" in keys.pop()


def test_the_key_is_rebuilt_only_when_the_reference_or_the_suite_changes(
    make_assignment, monkeypatch, tmp_path
):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    recordings, record = [], answers.record
    monkeypatch.setattr(answers, "record", lambda one: recordings.append(one) or record(one))
    make_assignment(files())
    folder = make_assignment(files()).folder
    assert len(recordings) == 1

    dearer = changed(REFERENCE, "fee = 2", "fee = 5")
    (folder / "model" / "account.py").write_text(dearer, encoding="utf-8")
    (tmp_path / "account.py").write_text(dearer, encoding="utf-8")
    assert grader.check(folder, tmp_path / "account.py").score == 30
    assert len(recordings) == 2

    make_assignment(files(checks=changed(CHECKS, "watch: deposit", "watch: deposit, budget: 50")))
    assert len(recordings) == 3
