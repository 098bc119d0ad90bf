"""Grade correct but unusual solutions calmly, under load, and while their processes are killed.

    python -m benchmarks.killed --count 120

Needs Linux and a JDK. The exit status is 1 if a gradebook differs or a point is lost.
"""

import argparse
import csv
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from decimal import Decimal
from itertools import cycle, islice
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
MACHINE_CASES = sorted(file.parent for file in ROOT.glob("tests/data/cases/machine/**/[Tt]ennis.*"))
SAMPLES = sorted(ROOT.glob("samples/tennis/correct-*/*ennis.*"))


def make_class(folder: Path, solutions: Sequence[Path], count: int) -> Path:
    """Each solution is a file or a folder. They are taken in turn."""
    for number, solution in enumerate(islice(cycle(solutions), count)):
        top = solution if solution.is_dir() else solution.parent
        for file in solution.rglob("*.*") if solution.is_dir() else [solution]:
            copy = folder / f"s{number:03}" / file.relative_to(top)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())
    return folder


@contextmanager
def busy(count: int) -> Iterator[None]:
    """Processes that each keep a core busy, until the block or their parent ends."""
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: pass"
    with ExitStack() as stack:
        for _ in range(count):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        yield


class Killer:
    """Kills launchers, and what they started, below one run of the grader and nowhere else."""

    def __init__(self, seconds: float, once_a_worker: bool = False) -> None:
        """`seconds` is the mean pause. One kill for each worker never meets a second try."""
        self.kills = 0
        self._seconds = seconds
        self._once_a_worker = once_a_worker
        self._spared: set[psutil.Process] = set()
        self._random = random.Random(1)

    def strike(self, run: psutil.Process) -> None:
        time.sleep(self._random.uniform(0, 2 * self._seconds))
        with suppress(psutil.NoSuchProcess):
            victims = [
                (worker, victim)
                for worker in run.children()
                if worker not in self._spared
                for launcher in worker.children()
                if "grader.sandbox.linux.launcher" in launcher.cmdline()
                for victim in (launcher, *launcher.children(recursive=True))
            ]
            if victims:
                worker, victim = self._random.choice(victims)
                # psutil refuses an id that has since gone to another process.
                victim.send_signal(self._random.choice((signal.SIGKILL, signal.SIGTERM)))
                self.kills += 1
                if self._once_a_worker:
                    self._spared.add(worker)


def grade(
    submissions: Path, out: Path, *options: str, killer: Killer | None = None
) -> list[dict[str, str]]:
    """The rows of the gradebook."""
    command = [sys.executable, "-m", "grader", "grade", "tennis", str(submissions), "--out"]
    with subprocess.Popen([*command, str(out), *options], stdout=subprocess.DEVNULL) as run:
        process = psutil.Process(run.pid)
        while killer and run.poll() is None:
            killer.strike(process)
    with open(out / "gradebook.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _within_reach(row: dict[str, str]) -> Decimal:
    return Decimal(row["score"]) + Decimal(row["pending"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=120)
    parser.add_argument("--pause", type=float, default=0.2, help="mean seconds between kills")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, killer = Path(name), Killer(arguments.pause)
        students = make_class(folder / "class", [*SAMPLES, *MACHINE_CASES], arguments.count)
        calm = grade(students, folder / "calm", "--jobs", "1")
        with busy(os.cpu_count() or 1):
            loaded = grade(students, folder / "loaded", "--jobs", "8")
        killed = grade(students, folder / "killed", "--jobs", "8", killer=killer)
        again = grade(students, folder / "killed", "--jobs", "8")
    changed = [(old, new) for old, new in zip(calm, killed, strict=True) if old != new]
    lost = sum(_within_reach(new) < _within_reach(old) for old, new in changed)
    print(f"Scores with --jobs 1: {', '.join(sorted({row['score'] for row in calm}))}")
    print(f"The same with --jobs 8 under load: {loaded == calm}")
    print(f"After {killer.kills} kills, {len(changed)} rows differ, and {lost} lost points")
    print(f"The same after a rerun: {again == calm}")
    return int(bool(lost) or not calm == loaded == again)


if __name__ == "__main__":
    sys.exit(main())
