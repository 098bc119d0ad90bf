"""Files that a run is given, and files that it must write."""

from pathlib import Path

import pytest

import grader
from grader.checks.run.writes import ExpectedFile
from grader.delivery import standalone
from grader.model.assignment import Comparison
from grader.model.errors import GraderError
from grader.sandbox.backend import Written
from grader.spec import SpecError

ASSIGNMENT = "format: 1\nname: copy\nsuites: [suite.yaml]\nreferences: [reference]\n"
COPY = '#!/bin/sh\ntest -s in.txt && cat in.txt >> out.txt\necho "Copied $(wc -l < in.txt)"\n'


@pytest.fixture
def load(make_assignment):
    def run(*checks):
        listed = (f"- {{name: c{n}, about: It works, run: p, {c}}}" for n, c in enumerate(checks))
        suite = "format: 1\nlevel: L1\npoints: 12\nchecks:\n" + "\n".join(listed)
        return make_assignment(
            {"assignment.yaml": ASSIGNMENT, "suite.yaml": suite, "reference/p": COPY}
        )

    return run


def test_given_files_reach_a_run_and_replace_the_students(tmp_path):
    case = Path(__file__).parents[1] / "data/cases/programs/given-file-missing-in-run"
    assert grader.check(case, case / "reference").score == 10
    (tmp_path / "show.py").write_bytes((case / "reference/show.py").read_bytes())
    (tmp_path / "data.txt").write_text("eight")
    assert grader.check(case, tmp_path).score == 10


def test_the_references_files_grade_from_a_kit(load, tmp_path):
    assignment = load(
        'variables: {n: 1}, files: {in.txt: "a\\n$n\\n"}, writes: {out.txt: {from: reference}},'
        " compare: {look_for: numbers}, generate: {vary: {n: [7]}, random: 1},"
        ' cases: [{prints: 2}, {files: {in.txt: ""}, prints: {phrases: [Copied]}}]'
    )
    kit, work = tmp_path / "kit", tmp_path / "work"
    for name, data in standalone.export(assignment, with_hidden=False).items():
        (kit / name).parent.mkdir(parents=True, exist_ok=True)
        (kit / name).write_bytes(data)
    work.mkdir()
    (work / "out.txt").write_text("a\n1\n7\n8\n")
    (work / "in.txt").write_text("my own trial\n")

    def graded(script):
        (work / "p").write_text(script)
        return grader.check(kit, work).checks[0]

    assert graded(COPY).status == "passed"
    assert "did not write out.txt" in graded(COPY.replace(">> out.txt", "> /dev/null")).message
    wrong = graded(COPY.replace("cat in.txt", "tr 7 8 < in.txt"))
    assert "The number 7 is missing" in wrong.message
    assert wrong.fault.transcript[:3] == ("$ cat in.txt", "a", "7")


def test_what_stands_in_a_files_place_is_named_and_not_read(load, tmp_path):
    (secret := tmp_path / "secret").write_text("right")
    ways = {
        "echo right > d/out.txt": "",
        "true": "The program did not write d/out.txt.",
        "echo right > d/Out.txt": "It wrote d/Out.txt: check the name.",
        "echo right > output.txt": "It wrote output.txt: check the name.",
        "kill -SEGV $$": "crashed with a segmentation fault",
        "touch d/out.txt": "d/out.txt is empty.",
        "head -c 300000 /dev/zero > d/out.txt": "d/out.txt is larger than 256 KB.",
        f"ln -s {secret} d/out.txt": "d/out.txt is a link",
        "mv d e; echo right > e/out.txt; ln -s e d": "d/out.txt is a link",
        "mkfifo d/out.txt": "d/out.txt is a pipe",
        "mkdir d/out.txt": "d/out.txt is a folder",
    }
    (work := tmp_path / "work").mkdir()
    (work / "p").write_text('#!/bin/sh\nmkdir d\neval "$1"\n')
    checks = (f"cases: [{{args: ['{way}'], writes: {{d/out.txt: right}}}}]" for way in ways)
    outcomes = grader.check(load(*checks), work).checks
    for words, outcome in zip(ways.values(), outcomes, strict=True):
        assert (outcome.status == "passed") == (not words)
        assert words in outcome.message


@pytest.mark.parametrize(
    ("format", "due", "got", "detail"),
    [
        ("text", "é\nb", "é\r\nb\r\n".encode("utf-16"), None),
        ("text", "Zoë", "Zoe\u0308".encode(), None),
        ("json", "[]", b"[" * 60 + b"]" * 60, "f is nested more than 50 deep."),
        ("text", "a\nb", b"a\nc", 'f, line 2: expected "b", got "c"'),
        ("text", "a\nb", b"a\n", 'f ends after line 1, but "b" should come next.'),
        ("text", "a", b"a\nb", 'f, line 2: expected the end of the file, got "b"'),
        ("csv", "a,2.50\nb,3", b'\xef\xbb\xbf"a", 2.5\r\r\n\nb,3.0\n', None),
        ("csv", "a,007", b"\na,7", 'f, line 2, column 2: expected "007", got "7"'),
        ("csv", '"a,b",1', b"a,b,1", 'f, line 1: expected "\\"a,b\\",1", got "a,b,1"'),
        ("json", '{"a": [1], "b": 2}', b'{"b":2.0,\n"a":[1]}', None),
        ("json", '{"a": [1]}', b'{"a": [true]}', 'f, at ["a"][0]: expected 1, got true'),
        ("json", '{"a": 1}', b'{"A": 1}', 'f: the key "a" is missing.'),
        ("json", "{}", b"{'a': 1}", "f is not JSON, from line 1, column 2."),
        ("json", "[]", b"[" * 100_000, "f is not JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_is_compared_in_its_format(format, due, got, detail):
    wrong = ExpectedFile("f", format, Comparison(), due).mismatch(Written("f", got))
    assert wrong.detail.startswith(detail) if detail else wrong is None


@pytest.mark.parametrize(
    ("check", "remedy"),
    [
        ("cases: [{files: {../a: x}, exits: 0}]", "must be a path from the top"),
        ("cases: [{writes: {/etc/a: x}}]", "must be a path from the top"),
        ("files: {a: x}, cases: [{files: {a/b: x}, exits: 0}]", "both a file and a folder"),
        ("cases: [{writes: {a.json: nope}}]", "This is not JSON"),
        ("cases: [{prints: {phrases: [2.50]}}]", "in double quotes"),
        ("compare: {ignore: [punctuation]}, cases: [{prints: {phrases: ['!']}}]", "Take it out"),
        ("compare: {tolerance: -1}, cases: [{prints: a}]", "must be 0 or more"),
    ],
)
def test_a_mistake_names_its_line_and_remedy(load, check, remedy):
    with pytest.raises(SpecError, match=r"suite\.yaml:5") as raised:
        load(check)
    assert remedy in str(raised.value)


def test_a_file_that_the_reference_never_writes_is_an_error(load):
    with pytest.raises(GraderError, match=r"never wrote uot\.txt"):
        load("cases: [{files: {in.txt: a}, writes: {uot.txt: {from: reference}}}]")
