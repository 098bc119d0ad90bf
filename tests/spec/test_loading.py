import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import spec
from grader.spec import suites, yaml_tree
from grader.spec.loader import read_assignment
from tests.support.counter import ASSIGNMENT, changed, files, suite

CHECKS = """
    - {name: one, about: Café counts, api: [Counter.add], hint: Look again}
    - name: two
      about: It adds
      new: zero
      steps:
        - adds: ot
        - {call: copy, as: twin}
        - {call: absorb, args: [{ref: twin}], raises: [ValueError]}
        - expect: {getCount: {one_of: [3, 4]}, getHalf: {near: 1.5, within: 0.1}}
        - {call: show, prints: {pattern: Now.*}}
    - {name: three, about: It reads well, rubric: Clear names, needs: [one]}
"""


@pytest.mark.parametrize("text", ["no", "on", "yes", "1:30", "010", "0x1F", "1_000", "2026-01-31"])
def test_what_only_yaml_takes_for_a_number_stays_text(tmp_path, text):
    assert yaml_tree.parse(tmp_path, f"{text}: {text}", []).value == {text: text}


def test_numbers_booleans_and_merges_are_read(tmp_path):
    text = "a: &a {n: -3, x: 1e-3, t: true, q: '1', z: null}\nb: {<<: *a, n: 4}"
    value = yaml_tree.parse(tmp_path, text, []).value
    assert repr(value["b"]) == repr({"n": 4, "x": 0.001, "t": True, "q": "1", "z": None})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_how_yaml_is_saved_changes_nothing(make_assignment, encoding, line_end):
    plain = make_assignment(files(CHECKS))
    saved = make_assignment(
        {name: one.replace("\n", line_end).encode(encoding) for name, one in files(CHECKS).items()}
    )
    assert (saved.sha256, saved.checks) == (plain.sha256, plain.checks)


def test_a_changed_file_is_read_again(make_assignment):
    first = make_assignment(files(CHECKS))
    assert spec.load(first.folder).checks == first.checks
    (first.folder / "suite.yaml").write_text(suite(CHECKS, points=30), encoding="utf-8")
    assert spec.load(first.folder).max_score == 30


def test_loading_works_without_a_cache(make_assignment, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "file" / "cache"))
    assert make_assignment(files(CHECKS)).max_score == 10


def test_a_later_file_adds_checks_to_a_level(make_assignment):
    main = changed(ASSIGNMENT, "[suite.yaml]", "[suite.yaml, two.yaml, more.yaml]")
    two = suite("- {name: five, about: A, api: builds}", "L2", 1)
    more = "format: 1\nlevel: L1\nchecks: [{name: four, about: A, api: builds, points: 4}]"
    loaded = make_assignment(files(CHECKS, main) | {"two.yaml": two, "more.yaml": more})
    assert [(check.name, check.points) for check in loaded.checks] == [
        *(("one", 2), ("two", 2), ("three", 2), ("four", 4), ("five", 1))
    ]


@given(cents=st.integers(200, 10_000), count=st.integers(1, 200))
def test_shares_add_up_exactly_and_differ_by_a_hundredth_at_most(cents, count):
    total = Decimal(cents) / 100
    shares = suites.share(total, [None] * count)
    assert sum(shares) == total
    assert 0 < min(shares) >= max(shares) - suites.CENT


PIECES = [*"[]{}:,-&*!|>'\"#\n\t ", "", "null", "true", "0", "-1", "1e99", "[]", "{}", "[[1]]"]
PIECES += ["Counter", "new", "ref", "add", "zero", "<<", "../..", "é", '"\\0"', "void", "list["]


@settings(max_examples=400)
@given(data=st.data())
def test_damaged_yaml_loads_or_gives_mistakes_with_lines(tmp_path_factory, data):
    folder = tmp_path_factory.getbasetemp() / "damaged"
    (folder / "reference").mkdir(parents=True, exist_ok=True)
    contents = files(CHECKS)
    name = data.draw(st.sampled_from(["assignment.yaml", "suite.yaml"]))
    tokens = re.findall(r"[\w./]+|\W", contents[name])
    words = [position for position, token in enumerate(tokens) if not token.isspace()]
    for _ in range(data.draw(st.integers(1, 2))):
        tokens[data.draw(st.sampled_from(words))] = data.draw(st.sampled_from(PIECES))
    for file, text in (contents | {name: "".join(tokens)}).items():
        (folder / file).write_text(text, encoding="utf-8")
    try:
        assert read_assignment(folder).checks
    except spec.SpecError as error:
        assert error.mistakes
        assert all(mistake.line >= 1 and mistake.message for mistake in error.mistakes)
