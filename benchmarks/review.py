"""How long a TA waits for the server, in a generated class of Tennis.

python -m benchmarks.review --count 400
python -m benchmarks.review --count 400 --by-fault
"""

import argparse
import http.client
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks import cohort

GRADER = (sys.executable, "-m", "grader")
SHARED = "reusable:benchmark"
FAULT, FAULT_TITLE, FAULT_SHARE = "forty-all", "Forty-All", 0.15
COMMENT = "Three points each is called Deuce."
PATIENCE_SECONDS = 300


class TA:
    def __init__(self, address: str) -> None:
        self.waits: dict[str, list[float]] = defaultdict(list)
        self._address = urlsplit(address)

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.waits[what].append(time.perf_counter() - started)

    def fetch(self, path: str, body: str | None = None) -> str:
        with closing(http.client.HTTPConnection(self._address.netloc)) as connection:
            connection.request("POST" if body else "GET", self._address.path + path, body)
            response = connection.getresponse()
            text = response.read().decode()
        if response.status == http.HTTPStatus.FOUND:
            return self.fetch(response.headers["Location"].removeprefix(self._address.path))
        if response.status != http.HTTPStatus.OK:
            raise SystemExit(text)
        return text

    def save(self, page: str, **edit: object) -> None:
        ((number, files),) = re.findall(r'/(\d+)/marks" data-files="(\w+)"', page)
        self.fetch(f"{number}/marks", json.dumps({"files": files, "edits": [{"seen": 0, **edit}]}))


def mark_class(ta: TA, count: int, out: Path) -> None:
    page = ta.fetch("next")
    ta.save(page, key=SHARED, text="Name this", number="-1")
    for number in range(count):
        with ta.timing("Open the next submission"):
            page = ta.fetch(f"next?after={number}")
        with ta.timing("Save a score"):
            ta.save(page, key="score:simpleAndDirect", number="5")
        with ta.timing("Give a comment from the bank"):
            ta.save(page, key="reuse:a", source=SHARED, document=0, line="1")
    with ta.timing("Open the class list"):
        ta.fetch("")
    with ta.timing("Change a comment that everyone got: all files follow"):
        with ta.timing("Change a comment that everyone got: saved"):
            ta.save(page, key=SHARED, seen=1, text="Rename this", number="-2")
        with ta.timing("Save a score meanwhile"):
            ta.save(page, key="score:meaningfulNames", number="3")
        while "Name this" in (out / "gradebook.csv").read_text(encoding="utf-8"):
            time.sleep(0.05)


def with_one_shared_fault(students: list[cohort.Student]) -> tuple[list[cohort.Student], set[str]]:
    """The class, in which the first 15% to have `FAULT` keep it, and who they are."""
    having = [each.username for each in students if FAULT in each.faults]
    sharers = set(having[: round(len(students) * FAULT_SHARE)])
    right, wrong = (code.encode() for code in cohort.FAULTS[FAULT]["python"])

    def fixed(student: cohort.Student) -> cohort.Student:
        files = {name: code.replace(wrong, right) for name, code in student.files.items()}
        return replace(student, files=files)

    return [each if each.username in sharers else fixed(each) for each in students], sharers


def mark_by_fault(ta: TA, address: str, sharers: set[str], out: Path) -> None:
    """From the class list, by keyboard in Chromium."""
    from playwright.sync_api import sync_playwright

    def showing() -> set[str]:
        reports = out.glob("students/*/report.html")
        return {each.parent.name for each in reports if COMMENT.encode() in each.read_bytes()}

    def press(*pressed: str) -> None:
        for key in pressed:
            keys.append(key)
            page.keyboard.press(key)

    keys: list[str] = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(address)
        with ta.timing("Open the list of faults, the first time"):
            press("m")
            digit = page.get_by_role("link", name=FAULT_TITLE).first.get_attribute("data-key")
        if not digit:
            raise SystemExit("The fault is not among the first nine.")
        with ta.timing("Open the fault"):
            press(digit)
            page.wait_for_selector("#fault")
        press("c")
        page.keyboard.insert_text(COMMENT)
        press("Tab", "-", "1")
        deadline = time.monotonic() + PATIENCE_SECONDS
        with ta.timing("Give the comment: all reports follow"):
            with ta.timing("Give the comment: saved and shown"):
                press("Enter")
                print(page.locator("#outcome.passed").inner_text())
            while len(showing()) < page.locator(".sharer").count() and time.monotonic() < deadline:
                time.sleep(0.5)
    shown = showing()
    print(f"{len(keys)} keys besides the comment's text: {' '.join(keys)}")
    print(f"Reports that show it: {len(shown & sharers)} of the {len(sharers)} with the fault,")
    print(f"and {len(shown - sharers)} of the others.")
    if shown != sharers:
        raise SystemExit(f"Wrong for {', '.join(sorted(shown ^ sharers))}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--by-fault", action="store_true", help="mark one fault, in Chromium")
    given = parser.parse_args()
    students = cohort.generate(given.count)
    if given.by_fault:
        students, sharers = with_one_shared_fault(students)
    with tempfile.TemporaryDirectory() as scratch:
        download, out = Path(scratch, "class"), Path(scratch, "out")
        cohort.write(students, download)
        subprocess.run([*GRADER, "grade", "tennis", download, "--out", out], check=True)
        review = [*GRADER, "review", str(out), "--as", "TA", "--no-browser"]
        with subprocess.Popen(review, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            ta = TA(address)
            try:
                if given.by_fault:
                    mark_by_fault(ta, address, sharers, out)
                else:
                    mark_class(ta, given.count, out)
            finally:
                server.terminate()
    print("| Step | Median | Slowest |\n|---|---|---|")
    for what, waits in ta.waits.items():
        print(f"| {what} | {statistics.median(waits) * 1000:.0f} ms | {max(waits) * 1000:.0f} ms |")


if __name__ == "__main__":
    main()
