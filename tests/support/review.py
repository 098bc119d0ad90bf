"""A small class to mark, and TAs who mark it over HTTP or in the browser."""

import http.client
import json
import re
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

from tests.support.classroom import gradebook

PATIENCE_MS = 60_000

ASSIGNMENT = {
    "assignment.yaml": """\
format: 1
name: greeting
title: Greeting
languages:
  python:
    files: [greet.py]
suites: [style.yaml, review.yaml]
""",
    "style.yaml": """\
format: 1
level: style
title: Style
checks:
  - {name: quiet, about: Nothing is printed, points: 4, each: 1, source: ban, constructs: [print]}
  - {name: flat, about: There are no loops, points: 1, source: ban, constructs: [loop]}
""",
    "review.yaml": """\
format: 1
level: review
title: Review
checks:
  - {name: clear, about: It is clear, points: 3, rubric: It reads well.}
  - {name: design, about: It is well designed, points: 12, rubric: Each part has one job.}
""",
}
"""Out of 20, with 15 left to a TA."""

TIDY = 'def greet(name):\n    return f"Hello, {name}"\n'
NOISY = 'def greet(name):\n    print("start")\n    print(name)\n    return f"Hello, {name}"\n'
CLASS = {"ann/greet.py": NOISY, "bob/greet.py": TIDY, "cyd/greet.py": TIDY}
ANN, BOB, CYD = 1, 2, 3


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    data: bytes

    @property
    def text(self):
        return self.data.decode()

    @property
    def json(self):
        return json.loads(self.data)


class Network:
    """Stands between one TA and their server, as a slow tunnel does."""

    def __init__(self, app):
        self.delay = 0
        """Seconds by which every answer is late, pages too."""
        self._app = app
        self._open = threading.Event()
        self._open.set()

    def __call__(self, environ, start_response):
        answer = self._app(environ, start_response)
        if not environ["PATH_INFO"].endswith((".js", ".css")):
            time.sleep(self.delay)
            self._open.wait()
        return answer

    @contextmanager
    def held(self):
        """Requests are carried out, but no answer comes until the block ends."""
        self._open.clear()
        try:
            yield
        finally:
            self._open.set()


@contextmanager
def losing_answers(page, requests_too=False):
    """The server gets the page's saves, unless `requests_too`, and the page hears nothing.

    Wait inside the block for what the page says about it.
    """

    def lose(route):
        # The block may end, and let the request go, while a poll is in here.
        with suppress(Error):
            if route.request.method == "POST" and not requests_too:
                route.fetch()
            route.abort()

    page.route("**/*", lose)
    try:
        yield
    finally:
        page.unroute("**/*", lose)


class TA:
    """Sends what the page's script would."""

    def __init__(self, address, network=None):
        self.address = address
        self.network = network
        self.home = urlsplit(address).path
        self.host = urlsplit(address).netloc
        self._files = {}
        self._seen = {}

    def request(self, path="", body=None, **headers):
        path = path if path.startswith("/") else self.home + path
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(http.client.HTTPConnection(self.host, timeout=120)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def open(self, number):
        page = self.request(str(number)).text
        self._files[number] = re.search('data-files="(.*?)"', page)[1]
        self._seen[number] = json.loads(re.search("data-versions='(.*?)'", page)[1])
        return page

    def try_saving(self, number, *edits, **headers):
        if number not in self._seen:
            self.open(number)
        seen = self._seen[number]
        edits = [{"seen": seen.get(edit["key"], 0), **edit} for edit in edits]
        body = json.dumps({"files": self._files[number], "edits": edits})
        answer = self.request(f"{number}/marks", body, **headers)
        if answer.status == 200:
            seen.update(answer.json["versions"])
        return answer

    def save(self, submission, key, **fields):
        answer = self.try_saving(submission, {"key": key, **fields})
        assert answer.status == 200, answer.text
        return answer.json

    def first_finding(self, number):
        return re.search('"(dismissal:.*?)"', self.request(f"{number}/marks").json["html"])[1]

    def finish(self, number):
        self.save(number, "score:clear", number="3")
        self.save(number, "score:design", number="12")

    def next(self, after=""):
        return self.request(f"next?after={after}").headers["Location"].removeprefix(self.home)


@contextmanager
def command(out, *options):
    """`grader review` in a process of its own, and the first address that it prints."""
    arguments = [sys.executable, "-m", "grader", "review", str(out), "--no-browser", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()


def report(out, student):
    return json.loads((out / "students" / student / "report.json").read_bytes())


def score(out, student):
    return gradebook(out)[student]["score"]


def visit(page, address):
    expect.set_options(timeout=PATIENCE_MS)
    page.set_default_timeout(PATIENCE_MS)
    page.goto(address)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def write(page, text):
    """A tab goes to the next field, and a lone space ticks a box."""
    for number, field in enumerate(text.split("\t")):
        if number:
            press(page, "Tab")
        if field == " ":
            press(page, "Space")
        elif field:
            page.keyboard.insert_text(field)


def arrive(page, label):
    expect(page.locator("h1")).to_have_text(label)
    page.wait_for_load_state()


def submit(page):
    press(page, "Enter")
    expect(page.locator("#form")).to_be_hidden()


def expect_total(page, points):
    expect(page.locator("#saving")).not_to_have_text("Saving…")
    expect(page.locator(".total strong")).to_have_text(points)
