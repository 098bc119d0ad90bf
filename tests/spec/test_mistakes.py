import pytest

import grader
from grader.spec import SpecError
from tests.support.counter import ASSIGNMENT, changed, files, suite

GOOD = "- {name: one, about: It counts, new: zero, steps: [{expect: {getCount: 0}}]}\n"


@pytest.fixture
def mistakes(make_assignment):
    def load(contents):
        with pytest.raises(SpecError) as caught:
            make_assignment(contents)
        return [(one.file.name, one.line, one.message) for one in caught.value.mistakes]

    return load


@pytest.mark.parametrize(
    ("step", "remedy"),
    [
        ("expect: {getCont: 1}", "Did you mean 'getCount'?"),
        ("expekt: {getCount: 1}", "Did you mean 'expect'?"),
        ("add: oo", "Did you mean 'adds'?"),
        ("adds: oxo", "these letters: o, t"),
        ("expect: {getLabel: 15}", "Put text in double quotes"),
        ("expect: {getCount: true}", "returns int, not True"),
        ("expect: {getLabel: {Count: 1}}", 'holds ": " in double quotes'),
        ("expect: {getLabel: Count: 1}", 'holds ": "'),
        ("expect: {getHalf: {near: 1}}", "within"),
        ("expect: {getLabel: {pattern: '('}}", "Fix the pattern"),
        ("expect: {getCount: {same_as: before}}", "no earlier result 'before'"),
        ("expect: {getCount: 1, getCount: 2}", "already set on line 9"),
        ("expect: {getLabel: }", "'getLabel' has no value"),
        ("{call: add}", "gets 0 `args` here, and takes 1 (amount)"),
        ("{call: add, args: [no]}", "amount is int, not 'no'"),
        ("{call: add, args: [010]}", "amount is int, not '010'"),
        ("{call: add, args: [1], returns: 1}", "returns nothing"),
        ("{call: absorb, args: [{ref: countr}]}", "Did you mean 'counter'?"),
        ("{call: getCount, on: Counter}", "not static"),
        ("{call: getCount, raises: true, returns: 1}", "has no result"),
        ("{adds: o, expect: {getCount: 1}}", "Start each with `- `"),
        ("{adds: o, returns: 1}", "Only `on` goes with this step"),
        ("{new: zero}", "'counter' is taken"),
        ("!!python/object:os.system {call: show}", "Tags are not read"),
    ],
)
def test_a_wrong_step_gives_its_line_and_a_remedy(mistakes, step, remedy):
    checks = f"- name: one\n  about: It counts\n  new: zero\n  steps:\n  - {step}\n"
    [(file, line, message)] = mistakes(files(checks))
    assert (file, line) == ("suite.yaml", 9)
    assert remedy in message


@pytest.mark.parametrize(
    ("old", "new", "line", "remedy"),
    [
        ("format: 1", "format: 2", 1, "Upgrade"),
        ("format: 1\n", "", 1, "Add `format: 1`"),
        ("suites:", "suits:", 3, "Did you mean 'suites'?"),
        ("[suite.yaml]", "[suite.yml]", 3, "Did you mean 'suite.yaml'?"),
        ("reference/counter.py", "reference/countr.py", 4, "Did you mean 'counter.py'?"),
        ("python:", "pyton:", 6, "Did you mean 'python'?"),
        ("[counter.py]", "counter.py", 6, "must be a list"),
        ("call_seconds", "call_secs", 7, "Did you mean 'call_seconds'?"),
        ("0.2", "0", 7, "call_seconds must be more than 0"),
        ("0.2", "1:30", 7, 'must be a number, not "1:30"'),
        ("    constructor", "    extends: [Counter]\n    constructor", 10, "extends itself"),
        ("    constructor", "\tconstructor", 10, "not tabs"),
        ("returns: float", "returns: flaot", 17, "Did you mean 'float'?"),
        ("returns: float", "return: float", 17, "Did you mean 'returns'?"),
        ("args: [0]", "args: [0, 1]", 22, "takes 1 (start)"),
        ("call: add,", "call: ad,", 24, "Did you mean 'add'?"),
        ("name: counter", "name:\u00a0counter", 3, "no-break space"),
        ("name: counter", "name: counter\nencoding: klingon", 3, "no text encoding"),
        ("name: counter", "name: coun\x00ter", 2, "U+0000"),
    ],
)
def test_a_wrong_setting_gives_its_line_and_a_remedy(mistakes, old, new, line, remedy):
    [found] = mistakes(files(GOOD, changed(ASSIGNMENT, old, new)))
    assert found[:2] == ("assignment.yaml", line)
    assert remedy in found[2]


def test_all_mistakes_come_at_once(mistakes):
    checks = """
        - {name: one, about: A, api: [Counter.ad]}
        - {name: one, about: B, api: builds}
        - {name: three, abuot: C, api: builds}
        - {name: four, about: D, stps: []}
        - {name: five, about: E, api: builds, needs: [thre]}
        - {name: six, about: F, api: builds, points: 0.125}
    """
    found = mistakes(files(checks, changed(ASSIGNMENT, "returns: float", "returns: real")))
    assert [(file, line) for file, line, _ in found] == [
        ("assignment.yaml", 17),
        *(("suite.yaml", line) for line in range(5, 11)),
    ]


def test_points_that_do_not_add_up_are_refused(mistakes):
    [(_, line, message)] = mistakes(files("- {name: one, about: A, api: builds, points: 4}"))
    assert line == 3
    assert "add up to 4.00, not 10.00" in message


def test_a_public_check_cannot_need_a_hidden_one(mistakes):
    checks = """
        - {name: one, about: A, api: builds, hidden: true}
        - {name: two, about: B, api: builds, needs: [one]}
    """
    [(_, _, message)] = mistakes(files(checks))
    assert "no earlier public check 'one'" in message


def test_aliases_cannot_expand_without_limit(mistakes):
    layers = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    bomb = "\n".join([suite(GOOD), "a0: &a0 [x]", *layers])
    [(_, _, message)] = mistakes(files(GOOD) | {"suite.yaml": bomb})
    assert "Use fewer aliases" in message


def test_nesting_is_limited(mistakes):
    [(_, _, message)] = mistakes(files("- " + "[" * 200))
    assert "nested more than 40 deep" in message


def test_an_unknown_assignment_offers_the_nearest():
    with pytest.raises(grader.GraderError, match="Did you mean 'tennis'"):
        grader.load_assignment("tenis")
