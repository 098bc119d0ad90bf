"""Iterators, generic classes and the other values that courses use, in Java."""

from pathlib import Path

import pytest

import grader
from grader.model.calls import Call, Handle
from tests.support.java import NEW, replies

CASE = Path(__file__).parents[2] / "data/cases/authoring/anonymous-iterator-fails"


@pytest.mark.parametrize("name", ["anonymous", "renamed"])
def test_an_iterator_needs_no_class_of_its_own(name):
    report = grader.check(grader.load_assignment(CASE), CASE / name)
    assert [outcome.status.lost for outcome in report.checks] == [False]


GENERIC = """\
import java.util.*;
import java.util.function.*;
import java.util.stream.Stream;
abstract class Holder<T> {
    protected final List<T> items = new ArrayList<>();
    public void add(T item) { items.add(item); }
    @SafeVarargs public final void addAll(T... more) { items.addAll(List.of(more)); }
    public T first() { return items.get(0); }
}
public class Box extends Holder<Double> {
    public static class Spot {
        private final String name; final Optional<Box.Size> size;
        Spot(String name, Optional<Box.Size> size) { this.name = name; this.size = size; }
        public String getName() { return name; }
    }
    public enum Size { SMALL { }, LARGE }
    public double sum() { double sum = 0; for (double item : items) sum += item; return sum; }
    public Iterator<Integer> from(int n) { return Stream.iterate(n, i -> i + 1).iterator(); }
    public int second(Iterator<? extends Number> all) { all.next(); return all.next().intValue(); }
    public <K> Map<K, Spot> same(Map<K, Spot> spots) { return spots; }
    public long twice(UnaryOperator<Long> f, long n) { return f.apply(f.apply(n)); }
    public int fold(IntBinaryOperator f) { return f.applyAsInt(3, 4); }
}
"""
SPOTS = (
    "map[enum Size[SMALL, LARGE], record Spot[name: text, size: enum Size[SMALL, LARGE] | null]]"
)
GENERIC_API = f"""\
Box:
  constructor: {{}}
  methods:
    add: {{params: {{item: float}}}}
    addAll: {{params: {{more: "list[float]"}}}}
    first: {{returns: float}}
    sum: {{returns: float}}
    from: {{params: {{n: int}}, returns: "iterator[int]"}}
    second: {{params: {{all: "iterator[int]"}}, returns: int}}
    same: {{params: {{spots: "{SPOTS}"}}, returns: "{SPOTS}"}}
    twice: {{params: {{f: function, n: int}}, returns: int}}
    fold: {{params: {{f: function}}, returns: int}}
"""


@pytest.fixture(scope="module")
def generic(build):
    return build({"Box.java": GENERIC}, GENERIC_API)


def call(member, *args, bind=None):
    return Call("Box", member, "box", args, bind)


def test_a_type_variable_gets_the_declared_type(generic):
    calls = call("add", 1), call("addAll", [2, 0.5]), call("sum"), call("first")
    assert replies(generic, NEW, *calls)[-2:] == [3.5, 1.0]


def test_an_endless_iterator_is_cut_short_and_can_be_passed_on(generic):
    _, items, second = replies(
        generic, NEW, call("from", 5, bind="it"), call("second", Handle("it"))
    )
    assert (items, second) == (list(range(5, 205)), 6)


def test_nested_enums_and_plain_classes_get_there_and_back(generic):
    spots = {"SMALL": ["a", None], "LARGE": ["b", "SMALL"]}
    assert generic.find("Box", "same").flaws == ()
    assert replies(generic, NEW, call("same", spots))[-1] == spots


def test_a_function_returns_the_type_that_its_interface_asks_for(generic):
    assert replies(generic, NEW, call("twice", "square", 3), call("fold", "subtract"))[1:] == [
        81,
        -1,
    ]
