import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from grader.classroom import cluster
from grader.model.errors import GraderError
from tests.support.classroom import all_ended, grade, saved, start, wait_until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def dask(tmp_path):
    """Starts a `dask` command, and returns its process and its log."""
    with ExitStack() as stack:

        def run(name, *args):
            log = tmp_path / f"{name}.log"
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, args), *LOOPBACK],
                cwd=tmp_path,
                stderr=stack.enter_context(log.open("w")),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process, log

        yield run


def test_the_gradebook_is_the_same_when_a_worker_is_killed(dask, counter, slow_class, tmp_path):
    card, out = tmp_path / "scheduler.json", tmp_path / "out"
    dask("scheduler", "scheduler", "--port", 0, "--scheduler-file", card)
    wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("\n}"))
    address = json.loads(card.read_text())["address"]
    options = ("--no-nanny", "--nthreads", 1, "--local-directory", tmp_path)
    workers = [dask(name, "worker", address, *options) for name in ("doomed", "spared")]
    wait_until(lambda: all("Registered to" in log.read_text() for _, log in workers))
    doomed, spared = (psutil.Process(process.pid) for process, _ in workers)

    with start(counter.folder, slow_class[0], "--out", out, "--scheduler", address) as grading:
        try:
            wait_until(lambda: doomed.children() and spared.children())
            wait_until(lambda: saved(out) >= 2)
            family = [*doomed.children(recursive=True), *spared.children(recursive=True)]
            doomed.kill()
            assert saved(out) < 20
            _, said = grading.communicate(timeout=200)
        finally:
            grading.kill()

    assert grading.returncode == 0, said
    assert (out / "gradebook.csv").read_bytes() == slow_class[1]
    reports = [json.loads(path.read_text()) for path in out.glob("students/*/report.json")]
    assert [report["isolation"] for report in reports] == ["confined"] * 20
    wait_until(lambda: all_ended(family))


def test_a_scheduler_that_is_not_running(counter, slow_class, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(GraderError, match="cannot be reached"):
            grade(counter, slow_class[0], tmp_path, scheduler=address)


def test_without_dask_the_extra_is_named(counter, slow_class, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(GraderError, match="extra `cluster`"):
        grade(counter, slow_class[0], tmp_path, scheduler="never-used")
