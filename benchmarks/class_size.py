"""Grade classes of full size, and print what holds and what it costs.

    python -m benchmarks.class_size                          # everything, with 400 and 4,000
    python -m benchmarks.class_size scale --count 40         # one trial, with 40 and 400

Needs the extras `dev` and `cluster`, a JDK and Chromium. The exit status is 1 if a trial fails.
"""

import argparse
import csv
import json
import os
import platform
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path

import psutil

import grader
from benchmarks import cohort

MB = 1024 * 1024
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
SAMPLE_SECONDS = 0.25
KILLS = 3
MOST_TIME, MOST_MEMORY = 11, 2
"""What ten times the submissions may take."""
SLOWEST_RESPONSE_SECONDS = 1

Finding = tuple[str, bool]
"""A line to print, and whether it is as it should be."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    """Of the whole machine, since not every process of a sandbox is waited for."""
    megabytes: float
    """The peak of all its processes together, with each shared page counted once."""


@contextmanager
def started(*args: object, log: Path) -> Iterator[psutil.Popen]:
    """A Python module, which ends with the block."""
    with log.open("w") as output:
        command = [sys.executable, "-m", *map(str, args)]
        process = psutil.Popen(command, stdout=output, stderr=output, cwd=log.parent)
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()
            process.wait()


@contextmanager
def grading(submissions: Path, out: Path, *options: str) -> Iterator[psutil.Popen]:
    log = out.with_name(f"{out.name}.log")
    command = ("grader", "grade", "tennis", submissions, "--out", out, *options)
    with started(*command, log=log) as process:
        yield process
        if process.wait() not in (0, -signal.SIGKILL):
            sys.exit(log.read_text(encoding="utf-8"))


def grade(submissions: Path, out: Path) -> Cost:
    began, cpu, peak = time.perf_counter(), _machine_cpu(), 0
    with grading(submissions, out) as process:
        while not _ends_within(process, SAMPLE_SECONDS):
            peak = max(peak, _memory(process))
        return Cost(time.perf_counter() - began, _machine_cpu() - cpu, peak / MB)


def _ends_within(process: psutil.Popen, seconds: float) -> bool:
    try:
        process.communicate(timeout=seconds)
    except subprocess.TimeoutExpired:
        return False
    return True


def _machine_cpu() -> float:
    times = psutil.cpu_times()
    return times.user + times.system


def _memory(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += each.memory_full_info().pss
    return total


def wait_until(condition: Callable[[], object], process: psutil.Popen) -> None:
    while not condition():
        if process.poll() is not None:
            sys.exit(f"Ended too soon: {' '.join(process.args)}")
        time.sleep(0.02)


def reported(out: Path) -> int:
    return len(os.listdir(out / "students")) if (out / "students").is_dir() else 0


def wait_for_reports(out: Path, count: int, process: psutil.Popen) -> None:
    wait_until(lambda: reported(out) >= count, process)


@dataclass
class Trials:
    folder: Path
    count: int
    language: str
    seed: int

    @cached_property
    def students(self) -> list[cohort.Student]:
        return cohort.generate(self.count, self.language, unruly=True, seed=self.seed)

    def download(self, layout: str) -> Path:
        path = self.folder / f"{layout}.zip"
        return path if path.exists() else cohort.write(self.students, path, layout)

    def same_gradebook(self, out: Path) -> bool:
        """As that of a run which nothing disturbed."""
        grade(self.download("canvas"), self.folder / "canvas")
        books = (each / "gradebook.csv" for each in (out, self.folder / "canvas"))
        return len({book.read_bytes() for book in books}) == 1

    def layouts(self) -> Iterator[Finding]:
        tennis = grader.load_assignment("tennis")
        plain = cohort.write(self.students, self.folder / "plain")
        reports = (grader.check(tennis, plain / student.username) for student in self.students)
        expected = [(report.score, report.pending) for report in reports]
        for layout in cohort.PLATFORMS:
            cost = grade(self.download(layout), self.folder / layout)
            with open(self.folder / layout / "gradebook.csv", encoding="utf-8", newline="") as file:
                rows = list(csv.DictReader(file))
            found = {r["student"]: (Decimal(r["score"]), Decimal(r["pending"])) for r in rows}
            pairs = zip(self.students, expected, strict=True)
            equal = sum(found.get(student.id_in(layout)) == points for student, points in pairs)
            line = f"{layout}: {equal} of {len(rows)} scores equal check's, in {cost.seconds:.1f} s"
            yield line, equal == len(rows) == self.count

    def kill(self) -> Iterator[Finding]:
        out, dice = self.folder / "killed", random.Random(self.seed)
        moments = sorted(dice.sample(range(1, self.count * 3 // 4), KILLS))
        for moment in moments:
            with grading(self.download("canvas"), out) as process:
                wait_for_reports(out, moment, process)
                time.sleep(dice.random() / 20)
                process.kill()
        grade(self.download("canvas"), out)
        yield f"killed after {moments} reports and rerun: same gradebook", self.same_gradebook(out)

    def dask(self) -> Iterator[Finding]:
        out, card = self.folder / "dask", self.folder / "scheduler.json"
        with ExitStack() as stack:

            def start(name: str, *args: object) -> psutil.Popen:
                log = self.folder / f"{name}.log"
                return stack.enter_context(started("dask", *args, *LOOPBACK, log=log))

            scheduler = start("scheduler", "scheduler", "--port", 0, "--scheduler-file", card)
            wait_until(lambda: card.exists() and card.read_text().endswith("\n}"), scheduler)
            address = json.loads(card.read_text())["address"]
            options = ("worker", address, "--no-nanny", "--nthreads", 1)
            doomed, _ = start("doomed", *options), start("spared", *options)
            with grading(self.download("canvas"), out, "--scheduler", address) as process:
                wait_until(doomed.children, process)
                wait_for_reports(out, self.count // 2, process)
                doomed.kill()
                line = f"one of two workers killed after {reported(out)} reports: same gradebook"
        yield line, self.same_gradebook(out)

    def scale(self) -> Iterator[Finding]:
        """Well-behaved Python submissions, in a Canvas zip."""
        grader.load_assignment("tennis")  # Records the answer key, which only a first run does.
        costs = []
        for count in (self.count, self.count * 10):
            students = cohort.generate(count, seed=self.seed)
            download = cohort.write(students, self.folder / f"{count}.zip", "canvas")
            out = self.folder / f"scale-{count}"
            cost, again = grade(download, out), grade(download, out)
            costs.append(cost)
            yield (
                f"{count} submissions: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB, "
                f"{cost.cpu_seconds / count * 1000:.0f} ms of CPU each; "
                f"unchanged, {again.seconds:.2f} s",
                True,
            )
        small, large = costs
        slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
        yield f"ten times the class: {slower:.1f} times the time", slower <= MOST_TIME
        yield f"ten times the class: {larger:.2f} times the memory", larger <= MOST_MEMORY
        yield from use_page(out / "index.html", str(students[-1].number))


def use_page(path: Path, student: str) -> Iterator[Finding]:
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=executable).new_page()
        actions: dict[str, Callable[[], object]] = {
            f"opens ({path.stat().st_size / MB:.1f} MB)": lambda: page.goto(path.as_uri()),
            "sorts": lambda: page.click("#students th:nth-child(3)"),
            "filters": lambda: page.fill("#filter", student),
        }
        for name, action in actions.items():
            began = time.perf_counter()
            action()
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            seconds = time.perf_counter() - began
            yield f"the page {name} in {seconds:.2f} s", seconds <= SLOWEST_RESPONSE_SECONDS
        shown = page.locator("#students tbody td:nth-child(2)").all_text_contents()
        yield "the filter finds the last student", shown == [student]


TRIALS = {
    "scale": Trials.scale,
    "layouts": Trials.layouts,
    "kill": Trials.kill,
    "dask": Trials.dask,
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Grade classes of full size.")
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of {', '.join(TRIALS)}")
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--language", choices=["python", "java", "mixed"], default="mixed")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if unknown := set(given.trials) - set(TRIALS):
        parser.error(f"There is no trial {', '.join(unknown)}.")
    if given.count < 10:
        parser.error("--count must be at least 10.")
    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(Path(folder), given.count, given.language, given.seed)
        for name in given.trials or TRIALS:
            for line, holds in TRIALS[name](trials):
                print(f"{'ok  ' if holds else 'FAIL'} {name:8}{line}", flush=True)
                failed |= not holds
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
