"""Time the grader beside pytest, JUnit 4 and gradescope-utils, on the same submissions.

    python -m benchmarks.peers [--count 400] [--rounds 3] [--only python|java]
                               [--rows one class tests memory] [--sample 400]

The grader runs all of Tennis: confined, with exploration, style and HTML reports. The peers run
the typed checks alone. For the row `tests`, the grader runs the peer's own test file, and is set
against the same run of the peer as for the row `class`.

The peers need `pip install gradescope-utils`, and JUnit 4 with Hamcrest on CLASSPATH or
where Debian's junit4 package puts them.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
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
ROWS = ("one", "class", "tests", "memory")
Tool = Callable[[Path], bool]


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
        for language, name in (("python", "test_tennis.py"), ("java", "TennisTest.java")):
            peer_suites.write_assignment(tennis, language, folder / name, folder / language)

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
        if run([sys.executable, "-m", "run_tests"], work, PYTHONPATH=str(self.folder)):
            sys.exit("gradescope-utils did not run. Install it: pip install gradescope-utils")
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


def check(assignment: str | Path, work: Path) -> bool:
    return not run([*GRADER, "check", assignment, work, "--out", work.parent / "report"], work)


def grade_command(assignment: str | Path, work: Path) -> list[str]:
    options = ["--out", work.parent / "results", "--jobs", JOBS]
    return list(map(str, [*GRADER, "grade", assignment, work, *options]))


def grade(assignment: str | Path, work: Path) -> None:
    subprocess.run(grade_command(assignment, work), capture_output=True, check=True)


def time_on_class(peer: Tool, work: Path, sample: int) -> float:
    """Two at a time. A peer starts anew for each submission, so a sample's time can be scaled."""
    folders = sorted(work.iterdir())
    chosen = random.Random(0).sample(folders, sample)
    with ThreadPoolExecutor(JOBS) as pool:
        return timed(lambda: list(pool.map(peer, chosen))) * len(folders) / sample


def peak_megabytes(work: Path) -> tuple[float, float]:
    """Of all processes together: each page counted once, and shared pages counted in each."""
    peak = (0, 0)
    quiet = subprocess.DEVNULL
    process = psutil.Popen(grade_command("tennis", work), stdout=quiet, stderr=quiet)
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


def show(work: str, ours: Sequence[float], peer: str, theirs: Sequence[float]) -> None:
    ratios = [other / own for other, own in zip(theirs, ours, strict=True)]
    own, other = statistics.median(ours), statistics.median(theirs)
    spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"| {work} | {own:.2f} s | {peer} | {other:.2f} s | {spread} |", flush=True)


def verify(language: str, tools: Mapping[str, Tool], tmp: Path) -> None:
    """This also warms every tool's caches."""
    for faults in ((), ("forty-all",)):
        code = cohort.solution(language, faults).encode()
        work = cohort.save({cohort.FILE_NAMES[language]: code}, tmp / f"{language}{len(faults)}")
        for name, tool in tools.items():
            if tool(copies(work, tmp)) == bool(faults):
                sys.exit(f"{name} misjudges the model solution with these faults: {faults}")


def compare_singly(language: str, peers: Mapping[str, Tool], whole: Path, tmp: Path) -> None:
    tools = {"grader": partial(check, "tennis"), **peers}
    times: dict[str, list[float]] = {name: [] for name in tools}
    for work in sorted(whole.iterdir())[:SINGLE_ROUNDS]:
        for name, tool in tools.items():
            times[name].append(timed(partial(tool, copies(work, tmp))))
    for name in peers:
        show(f"one {language.title()} submission", times["grader"], name, times[name])


def compare(
    language: str, peers: Mapping[str, Tool], own_tests: Path, given: argparse.Namespace, tmp: Path
) -> None:
    """The first of the `peers` runs the file that the assignment `own_tests` is made of."""
    rows, plain = set(given.rows), next(iter(peers))
    if not rows & {"one", "class"}:
        peers = {plain: peers[plain]}
    ours = {"grader": partial(check, "tennis")} if rows != {"tests"} else {}
    if "tests" in rows:
        ours["grader with the test file"] = partial(check, own_tests)
    verify(language, {**ours, **peers}, tmp)

    count = max(given.count, SINGLE_ROUNDS)
    whole = cohort.write(cohort.generate(count, language), tmp / language)
    if "one" in rows:
        compare_singly(language, peers, whole, tmp)

    sample = min(given.sample or count, count)
    times: dict[str, list[float]] = defaultdict(list)
    for _ in range(given.rounds):
        if "class" in rows:
            work = copies(whole, tmp)
            for name in ("class", "again"):
                times[name].append(timed(partial(grade, "tennis", work)))
        if "tests" in rows:
            times["tests"].append(timed(partial(grade, own_tests, copies(whole, tmp))))
        for name, peer in peers.items():
            if "class" in rows or ("tests" in rows and name == plain):
                times[name].append(time_on_class(peer, copies(whole, tmp), sample))
    title = f"{count} {language.title()} submissions"
    scaled = f", scaled from {sample}" if sample < count else ""
    if "class" in rows:
        for name in peers:
            show(title, times["class"], name + scaled, times[name])
        show("the same again", times["again"], "our first run", times["class"])
    if "tests" in rows:
        show(f"{title}, the peer's own test file", times["tests"], plain + scaled, times[plain])
    if "memory" in rows:
        once, in_each = peak_megabytes(copies(whole, tmp))
        print(f"| peak memory | {once:.0f} MB (PSS), {in_each:.0f} MB (RSS) | | | |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the grader beside its peers.")
    parser.add_argument("--count", type=int, default=400, help="the size of the class")
    parser.add_argument("--rounds", type=int, default=3, help="how often the class is graded")
    parser.add_argument("--only", choices=list(cohort.FILE_NAMES))
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, help="what to measure")
    parser.add_argument(
        "--sample", type=int, help="run the peers on this many of the class, and scale their time"
    )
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
            compare(language, by_language[language], peers.folder / language, given, tmp)


if __name__ == "__main__":
    main()
