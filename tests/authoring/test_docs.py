"""Runs the examples of the guide and the reference.

A fenced block with `file=NAME` is saved under that name, or applied to it if it is a diff. In a
`console` block each `$` line is run, and must print the lines below it; `...` stands for any.
"""

import re
import shlex
import subprocess
from pathlib import Path

from grader.authoring.schemas import schemas
from grader.model.assignment import Limits

DOCS = Path(__file__).resolve().parents[2] / "docs"
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)

SHOP = """\
class Cart:
    def __init__(self, owner):
        self.owner, self.items = owner, []

    def add(self, item, price):
        if price < 0:
            raise ValueError(price)
        self.items.append((item, price))

    def merge(self, other):
        self.items += other.items

    def get_size(self):
        return len(self.items)

    def get_total(self):
        return sum(price for _, price in self.items)

    def get_prices(self):
        return dict(self.items)

    def print_receipt(self):
        print(f"{self.owner} owes {self.get_total():.2f}")

def with_tax(price):
    return price * 1.2
"""


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def apply_diff(path, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, diff
    save(path, text.replace(old, new))


def run_console(block, folder, run_grader):
    for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *shown = entry.splitlines()
        program, *args = shlex.split(command)
        if program != "grader":
            subprocess.run([program, *args], cwd=folder, check=True)
            continue
        result = run_grader(*args, cwd=folder, env={"COLUMNS": "100"})
        assert result.returncode == (args[0] == "check"), result.stdout + result.stderr
        printed = "".join(" ".join(line.split()) + "\n" for line in result.stdout.splitlines())
        pattern = re.escape("".join(" ".join(line.split()) + "\n" for line in shown))
        pattern = pattern.replace(re.escape("...\n"), r"(.*\n)*").replace(re.escape("..."), ".*")
        assert re.match(pattern, printed), result.stdout


def follow(page, folder, run_grader):
    for kind, name, body in BLOCK.findall((DOCS / page).read_text(encoding="utf-8")):
        if kind == "console":
            run_console(body, folder, run_grader)
        elif kind == "diff":
            apply_diff(folder / name, body)
        elif name:
            save(folder / name, body)


def test_the_guide_can_be_followed(tmp_path, run_grader):
    follow("writing-an-assignment.md", tmp_path, run_grader)
    kit = b"".join(one.read_bytes() for one in (tmp_path / "bank-kit").rglob("*") if one.is_file())
    assert b"The whole balance can be withdrawn" in kit
    assert b"the balance is too low" not in kit
    assert b"The balance follows a run of calls" not in kit


def test_the_references_example_validates(tmp_path, run_grader):
    follow("yaml.md", tmp_path, run_grader)
    save(tmp_path / "reference/shop.py", SHOP)
    save(tmp_path / "samples/no-tax/shop.py", SHOP.replace(" * 1.2", ""))
    result = run_grader("validate", ".", "--jobs", 1)
    assert "The suite holds: 2 of 2" in result.stdout, result.stdout + result.stderr


def test_the_reference_gives_the_true_default_limits():
    text = (DOCS / "yaml.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| `(\w+)` \| (\d+) \|", text, re.MULTILINE)
    assert {name: int(value) for name, value in stated} == vars(Limits())


def keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from keys_in(part)


def test_every_key_is_named_in_the_docs():
    named = set()
    for page in DOCS.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        named.update(re.findall(r"`(\w+)[`:]", text))
        for kind, _, body in BLOCK.findall(text):
            named.update(re.findall(r"(\w+):", body) if kind == "yaml" else ())
    keys = set(keys_in(schemas()))
    assert len(keys) > 100
    assert sorted(keys - named) == []
