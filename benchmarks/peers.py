"""Time the grader beside pytest, JUnit 4 and gradescope-utils, on the same submissions.

    python -m benchmarks.peers [--count 400] [--rounds 3] [--only python|java]

The grader runs all of Tennis: confined, with exploration, style and HTML reports. The peers run
the typed checks alone. They need `pip install gradescope-utils`, and JUnit 4 with Hamcrest on
CLASSPATH or where Debian's junit4 package puts them.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil

import grader
from benchmarks import cohort, peer_suites

JOBS = 2
SINGLE_ROUNDS = 15
GRADER = [str(Path(sys.executable).with_name("grader"))]
JARS = os.environ.get("CLASSPATH") or "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar"
Times = Mapping[str, Sequence[float]]


def run(command: Sequence[object], folder: Path, **env: str) -> int:
    """Status 1 is a failed check. Any other trouble would make a timing meaningless."""
    done = subprocess.run(
        list(map(str, command)), cwd=folder, capture_output=True, text=True, env=os.environ | env
    )
    if done.returncode not in (0, 1):
        sys.exit(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.returncode


class Peers:
    """Each method grades the submission in a folder, and returns whether all tests passed."""

    def __init__(self, folder: Path) -> None:
        tennis = grader.load_assignment("tennis")
        self.folder = folder
        folder.mkdir()
        for name, language, dialect in (
            ("test_tennis.py", "python", peer_suites.PYTEST),
            ("run_tests.py", "python", peer_suites.GRADESCOPE),
            ("TennisTest.java", "java", peer_suites.JUNIT),
        ):
            (folder / name).write_text(peer_suites.write(tennis, language, dialect), "utf-8")

    def pytest(self, work: Path) -> bool:
        # Only the plugin that it needs, and one test file for all, whose bytecode stays cached.
        options = [
            "-q",
            "-p",
            "pytest_jsonreport.plugin",
            "-p",
            "no:cacheprovider",
            "--json-report",
        ]
        command = [sys.executable, "-m", "pytest", *options, self.folder / "test_tennis.py"]
        return not run(command, work, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")

    def gradescope_utils(self, work: Path) -> bool:
        run([sys.executable, "-m", "run_tests"], work, PYTHONPATH=str(self.folder))
        tests = json.loads((work / "results.json").read_bytes())["tests"]
        return all(test["status"] == "passed" for test in tests)

    def junit(self, work: Path) -> bool:
        sources = ["Tennis.java", self.folder / "TennisTest.java"]
        if run(["javac", "-encoding", "UTF-8", "-cp", JARS, "-d", "out", *sources], work):
            return False
        path = f"{JARS}{os.pathsep}out"
        return not run(["java", "-cp", path, "org.junit.runner.JUnitCore", "TennisTest"], work)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def copies(source: Path, scratch: Path) -> Path:
    """A fresh copy, so that no run finds what an earlier one left."""
    return Path(shutil.copytree(source, Path(tempfile.mkdtemp(dir=scratch)) / source.name))


def check(work: Path) -> bool:
    return not run([*GRADER, "check", "tennis", work, "--out", work.parent / "report"], work)


def grade_command(work: Path) -> list[str]:
    options = ["--out", work.parent / "results", "--jobs", JOBS]
    return list(map(str, [*GRADER, "grade", "tennis", work, *options]))


def grade(work: Path) -> None:
    subprocess.run(grade_command(work), capture_output=True, check=True)


def two_at_a_time(peer: Callable[[Path], bool], work: Path) -> None:
    with ThreadPoolExecutor(JOBS) as pool:
        list(pool.map(peer, sorted(work.iterdir())))


def peak_megabytes(work: Path) -> tuple[float, float]:
    """Of all processes together: each page counted once, and shared pages counted in each."""
    peak = (0, 0)
    quiet = subprocess.DEVNULL
    process = psutil.Popen(grade_command(work), stdout=quiet, stderr=quiet)
    while process.poll() is None:
        sizes = []
        for each in (process, *process.children(recursive=True)):
            try:
                sizes.append(each.memory_full_info())
            except psutil.Error:
                continue
        now = sum(size.pss for size in sizes), sum(size.rss for size in sizes)
        peak = max(peak[0], now[0]), max(peak[1], now[1])
        time.sleep(0.05)
    return peak[0] / 1e6, peak[1] / 1e6


def show(work: str, times: Times, ours: str = "grader") -> None:
    for peer in (name for name in times if name != ours):
        ratios = [theirs / own for theirs, own in zip(times[peer], times[ours], strict=True)]
        own, theirs = statistics.median(times[ours]), statistics.median(times[peer])
        spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"| {work} | {own:.2f} s | {peer} | {theirs:.2f} s | {spread} |", flush=True)


def compare(
    language: str, peers: Mapping[str, Callable[[Path], bool]], count: int, rounds: int, tmp: Path
) -> None:
    tools = {"grader": check, **peers}
    for faults in ((), ("forty-all",)):
        code = cohort.solution(language, faults).encode()
        work = cohort.save({cohort.FILE_NAMES[language]: code}, tmp / f"{language}{len(faults)}")
        for name, tool in tools.items():
            if tool(copies(work, tmp)) == bool(faults):
                sys.exit(f"{name} misjudges the model solution with these faults: {faults}")

    students = cohort.generate(max(count, SINGLE_ROUNDS), language)
    whole = cohort.write(students, tmp / language)
    single: dict[str, list[float]] = {name: [] for name in tools}
    for work in sorted(whole.iterdir())[:SINGLE_ROUNDS]:
        for name, tool in tools.items():
            single[name].append(timed(partial(tool, copies(work, tmp))))
    show(f"one {language.title()} submission", single)

    first: dict[str, list[float]] = {name: [] for name in tools}
    again = []
    for _ in range(rounds):
        work = copies(whole, tmp)
        first["grader"].append(timed(partial(grade, work)))
        again.append(timed(partial(grade, work)))
        for name, peer in peers.items():
            first[name].append(timed(partial(two_at_a_time, peer, copies(whole, tmp))))
    show(f"{len(students)} {language.title()} submissions", first)
    show("the same again", {"grader": again, "our first run": first["grader"]})
    once, in_each = peak_megabytes(copies(whole, tmp))
    print(f"| peak memory | {once:.0f} MB (PSS), {in_each:.0f} MB (RSS) | | | |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the grader beside its peers.")
    parser.add_argument("--count", type=int, default=400, help="the size of the class")
    parser.add_argument("--rounds", type=int, default=3, help="how often the class is graded")
    parser.add_argument("--only", choices=list(cohort.FILE_NAMES))
    given = parser.parse_args()
    # As on a user's machine: bytecode is cached, for the peers too.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        tmp = Path(folder)
        peers = Peers(tmp / "peers")
        by_language = {
            "python": {"pytest": peers.pytest, "gradescope-utils": peers.gradescope_utils},
            "java": {"javac and JUnit": peers.junit},
        }
        print("| Work | Grader | Peer | Peer's time | Peer ÷ grader: median (range) |")
        print("|---|---|---|---|---|")
        for language in [given.only] if given.only else by_language:
            compare(language, by_language[language], given.count, given.rounds, tmp)


if __name__ == "__main__":
    main()
