"""Ranking and evidence, in classes of about 20."""

import random
from dataclasses import replace

import pytest

from benchmarks.similar import generated
from benchmarks.solutions import SUFFIXES, Solution
from grader.model.submission import SourceFile
from grader.similarity.comparison import Comparison
from grader.similarity.works import Lines, Work, WrongAnswer

CLASS, _ = generated(18, 0, "python")
PARSER = """\
LIMIT = 86413
def parse(rows, table):
    # the quirky rows come from the old till
    with open(rows) as file:
        fields = {key.strip(): [*map(int, rest)] for key, *rest in file if key not in table}
    try:
        assert all(len(one) < LIMIT for one in fields.values()), "ragged ledger"
    except (KeyError, OSError) as error:
        raise SystemExit(error.args[0].upper()) from None
    yield from sorted(fields.items(), key=lambda item: -sum(item[1]))
"""


def adding(text, count, works=CLASS):
    """The class, with one more file in each of its first works."""
    more = SourceFile("more.py", text)
    return [replace(one, files=(*one.files, more)) for one in works[:count]] + works[count:]


def score(works, a="s0", b="s1", ignored=()):
    return next((p.score for p in Comparison(works, ignored).pairs if {p.a, p.b} == {a, b}), 0)


def evidence(works, ignored=()):
    comparison = Comparison(works, ignored)
    return comparison.evidence(next(p for p in comparison.pairs if (p.a, p.b) == ("s0", "s1")))


def work(id, text, **more):
    return Work(id=id, files=(SourceFile("a.py", text),), **more)


@pytest.mark.parametrize("language", SUFFIXES)
def test_disguised_copies_are_the_top_pairs(language):
    works, copied = generated(17, 3, language, seed=4)
    pairs = Comparison(works).pairs
    assert {frozenset((pair.a, pair.b)) for pair in pairs[:3]} == copied
    assert 1 >= pairs[2].score > 1.3 * pairs[3].score


def test_the_generated_solutions_and_their_disguises_are_correct():
    xs = [3, 8, 8, 1]
    for seed in range(40):
        lab = {}
        exec(Solution(seed).file("python", disguised=seed % 2).text, lab)
        assert [lab[f](xs, 4) for f in ("total", "largest", "evens", "ascending")] == [20, 8, 2, 0]
        assert [lab[f](xs, 4, 8) for f in ("occurrences", "position")] == [2, 1]
        assert [lab["digits"](409), lab["prime"](9), lab["prime"](7)] == [13, 0, 1]
        assert [lab["divisor"](12, 18), lab["power"](3, 5)] == [6, 243]


def test_a_ring_of_five_is_found():
    ring = [replace(CLASS[0], id=f"ring{number}") for number in range(5)]
    pairs = Comparison([*CLASS[1:16], *ring]).pairs
    assert all(pair.a.startswith("ring") and pair.b.startswith("ring") for pair in pairs[:10])


def test_a_class_of_two_is_compared():
    assert score([CLASS[0], replace(CLASS[0], id="s1")]) > 0.9


def test_given_code_counts_for_nothing():
    given = [SourceFile("starter.py", PARSER)]
    assert Comparison([work("a", PARSER), work("b", PARSER)], given).pairs == []
    assert score(adding(PARSER, 2), ignored=given) == score(CLASS, ignored=given)
    found = evidence(adding(PARSER, 2), given)
    assert "more.py" not in {one.a.file for one in (*found.passages, *found.rarities)}


def test_given_constants_count_for_nothing_once_they_are_used():
    starter = "".join(f"RATE_{number} = {number}.375\n" for number in range(6))
    names = ", ".join(f"RATE_{number}" for number in range(6))
    works = [work("a", f"{starter}def f(): g({names})"), work("b", f"{starter}def f(): g({names})")]
    comparison = Comparison(works, [SourceFile("starter.py", starter)])
    found = comparison.evidence(comparison.pairs[0])
    assert [passage.a for passage in found.passages] == [Lines("a.py", 7, 7)]
    assert found.rarities == ()


def test_what_much_of_the_class_shares_counts_for_nothing():
    assert score(adding(PARSER, 2)) > score(adding(PARSER, 5)) > score(CLASS) + 0.1
    assert score(adding(PARSER, 8)) <= score(CLASS)


def test_what_all_who_chose_a_language_share_counts_for_nothing():
    few = [work(f"few{number}", PARSER) for number in range(4)]
    pairs = Comparison([*generated(16, 0, "java")[0], *few]).pairs
    assert pairs
    assert not any(pair.a.startswith("few") and pair.b.startswith("few") for pair in pairs)


@pytest.mark.parametrize(
    ("line", "kind", "text"),
    [
        ("seed = 86413", "number", "86413"),
        ("# dont touch, it brakes", "comment", "# dont touch, it brakes"),
        ("print('Wrong imput')", "text", "'Wrong imput'"),
    ],
)
def test_a_rare_thing_counts_and_is_named(line, kind, text):
    works = adding(f"\n{line}\n", 2)
    assert score(works) > score(CLASS) + 0.04
    first = evidence(works).rarities[0]
    place = Lines("more.py", 2, 2)
    assert (first.kind, first.text, first.works, first.a, first.b) == (kind, text, 2, place, place)


def test_only_unusual_wrong_answers_count():
    def failing(count):
        wrong = (WrongAnswer("total", "expected 20, got 19"),)
        return [replace(one, wrong_answers=wrong) for one in CLASS[:count]] + CLASS[count:]

    assert score(failing(2)) > score(CLASS) + 0.05
    assert score(failing(9)) == score(CLASS)
    first = evidence(failing(2)).rarities[0]
    assert (first.kind, first.text) == ("wrong answer", "total: expected 20, got 19")


def test_passages_follow_a_function_to_its_new_place():
    one = "def walk(a):\n    while a.next and not a.done[0]:\n        a = a.next.step(-1, [])\n"
    parser = PARSER.partition("\n")[2]
    disguised = (one + "\n\n" + parser).replace("fields", "cells").replace("a.", "node.")
    found = evidence([work("s0", parser + one), work("s1", disguised)])
    assert [(p.a.first, p.a.last, p.b.first, p.b.last) for p in found.passages] == [
        (1, 9, 6, 14),
        (10, 12, 1, 3),
    ]


def test_outside_works_pair_only_with_the_class():
    copy = (Solution(0).file("python", disguised=True),)
    outside = [Work(id=id, files=copy, is_outside=True) for id in ("a-site", "b-site")]
    pairs = Comparison([*outside, *CLASS]).pairs
    assert [(pair.a, pair.b) for pair in pairs[:2]] == [("s0", "a-site"), ("s0", "b-site")]
    assert not any(pair.a.endswith("site") for pair in pairs)


def test_members_of_a_group_are_no_pair_and_count_as_one():
    def group(name, files):
        return [Work(id=f"{name}{n}", files=files, authors=frozenset(name)) for n in range(4)]

    files = [CLASS[0].files, *(one.files for one in CLASS[:4])]
    pairs = Comparison([w for one in zip("abcde", files, strict=True) for w in group(*one)]).pairs
    assert {(pair.a[0], pair.b[0]) for pair in pairs[:16]} == {("a", "b")}
    assert pairs[15].score > 0.9
    assert all(pair.a[0] != pair.b[0] for pair in pairs)


def test_the_order_of_the_works_changes_nothing_and_a_limit_keeps_the_closest():
    shuffled = random.Random(1).sample(CLASS, len(CLASS))
    assert Comparison(shuffled, limit=7).pairs == Comparison(CLASS).pairs[:7]


def test_nothing_to_compare_gives_no_pairs():
    assert Comparison([]).pairs == []
    assert Comparison([work("a", ""), work("b", "\n"), Work(id="c", files=())]).pairs == []
