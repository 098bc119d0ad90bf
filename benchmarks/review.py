"""How long a TA waits for the server, in a generated class of Tennis.

python -m benchmarks.review --count 400
"""

import argparse
import http.client
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks import cohort

GRADER = (sys.executable, "-m", "grader")
SHARED = "reusable:benchmark"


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=400)
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as scratch:
        download, out = Path(scratch, "class"), Path(scratch, "out")
        cohort.write(cohort.generate(count), download)
        subprocess.run([*GRADER, "grade", "tennis", download, "--out", out], check=True)
        review = [*GRADER, "review", str(out), "--as", "TA", "--no-browser"]
        with subprocess.Popen(review, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            ta = TA(server.stdout.readline().split()[-1])
            try:
                mark_class(ta, count, out)
            finally:
                server.terminate()
    print("| Step | Median | Slowest |\n|---|---|---|")
    for what, waits in ta.waits.items():
        print(f"| {what} | {statistics.median(waits) * 1000:.0f} ms | {max(waits) * 1000:.0f} ms |")


if __name__ == "__main__":
    main()
