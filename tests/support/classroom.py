"""Small classes, and ways to grade them and read what came out."""

import csv
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil

from benchmarks import cohort
from grader.classroom.run import Options, grade_class
from tests.support import toy

COUNTER = {
    **toy.FILES,
    "assignment.yaml": toy.FILES["assignment.yaml"].replace("call_seconds: 0.2", "call_seconds: 9"),
}
"""Out of 10, with 2 left to a TA. The solutions below get 8, 4 and 6."""
AUTOMATIC = {**COUNTER, "assignment.yaml": COUNTER["assignment.yaml"].replace(", review.yaml", "")}
SOLUTIONS = (toy.CORRECT, toy.FORGETS, toy.FAILS_HIDDEN)


class Listener:
    def __init__(self):
        self.warnings = []

    def warn(self, message):
        self.warnings.append(message)

    def progress(self, done, total):
        assert 0 <= done <= total


def grade(assignment, submissions, out, listener=None, **options):
    listener = listener or Listener()
    options |= {"on_warning": listener.warn, "on_progress": listener.progress}
    return grade_class(assignment, submissions, out, Options(**{"jobs": 1, **options}))


def save(path, files):
    """A folder or a zip, from text or bytes."""
    return cohort.save({n: d.encode() if isinstance(d, str) else d for n, d in files.items()}, path)


def counters(count, prelude=""):
    return {
        f"s{number:02}/counter.py": f"# {number}\n{prelude}{SOLUTIONS[number % 3]}"
        for number in range(count)
    }


def gradebook(out):
    with open(out / "gradebook.csv", encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def scores(out):
    return {student: row["score"] for student, row in gradebook(out).items()}


def start(*args, **popen):
    """`grader grade`, in a process group of its own as in a terminal."""
    return subprocess.Popen(
        [sys.executable, "-m", "grader", "grade", *map(os.fspath, args)],
        stdout=subprocess.PIPE,
        stderr=popen.pop("stderr", subprocess.PIPE),
        encoding="utf-8",
        start_new_session=True,
        # A shell's background job ignores Ctrl-C, and so would all that it starts.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **popen,
    )


def saved(out):
    """How many submissions are safely stored."""
    address = f"{(out / 'results.sqlite').as_uri()}?mode=rw"
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True)) as store:
        return store.execute("SELECT count(*) FROM outcomes").fetchone()[0]
    return 0


def wait_until(condition, patience=120):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def all_ended(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    return not any(map(lives, processes))
