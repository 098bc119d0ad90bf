"""Values, handles and members, and programs that repeat the calls."""

import re
import subprocess
import textwrap

import pytest

from grader.languages.java.jdk import find_jdk
from grader.model.calls import Call, Handle, Raised, Script
from tests.support.java import replies

pytestmark = pytest.mark.java

CLASSES = """
Named: {given: true, methods: {name: {returns: text}}}
Shop:
  constructor: {title: text}
  methods:
    make: {params: {kind: text}, returns: Named}
    join: {params: {all: "list[Named]"}, returns: text}
    total: {params: {rows: "list[list[float]]"}, returns: float}
    invert: {params: {prices: "map[text, int]"}, returns: "map[int, text]"}
    letters: {params: {word: text}, returns: "list[text]"}
    scale: {params: {amount: int, mark: text}, returns: text}
    secret: {returns: int}
    fail: {}
    main: {static: true, params: {args: "list[text]"}}
"""
GIVEN = {
    "Named.java": "package shop; public interface Named { String name(); }",
    "motto.txt": "Prix réduits",
}
SHOP = """\
package shop;
import java.nio.file.*;
import java.util.*;
public class Shop {
    private static class Hidden implements Named { public String name() { return "private"; } }
    public Shop(String title) { }
    public Named make(String kind) {
        switch (kind) {
            case "private": return new Hidden();
            case "anonymous": return new Named() { public String name() { return kind; } };
            case "lambda": return () -> kind;
            default: return null;
        }
    }
    public String join(Named[] all) {
        String text = "";
        for (Named each : all) text += each.name() + ";";
        return text;
    }
    public double total(List<double[]> rows) {
        return rows.stream().flatMapToDouble(Arrays::stream).sum();
    }
    public Map<Long, String> invert(Map<String, Long> prices) {
        Map<Long, String> inverse = new TreeMap<>();
        prices.forEach((name, price) -> inverse.put(price, name));
        return inverse;
    }
    public char[] letters(String word) { return word.toCharArray(); }
    public String scale(long amount, char mark) { return "" + amount * 2 + mark; }
    private int secret() { return 42; }
    public void fail() { throw new NumberFormatException("no price"); }
    public static void main(String... args) throws Exception {
        System.out.println(args.length + " " + Files.readString(Path.of("motto.txt")));
    }
}
"""
NEW = Call("Shop", "new", args=('Zoë\'s "shop"\\\n😀',), bind="shop")


def on_shop(member, *args, bind=None):
    return Call("Shop", member, "shop", args, bind)


def name_of(receiver):
    return Call("Named", "name", receiver)


@pytest.fixture(scope="module")
def shop(build):
    files = {"Shop.java": SHOP, "motto.txt": "The student's own"}
    return build(files, CLASSES, "Shop.java", GIVEN, package="shop")


@pytest.mark.parametrize(
    ("call", "result"),
    [
        (on_shop("total", [[1, 2.5], []]), 3.5),
        (on_shop("invert", {"é": 2**40, "handle": 1}), {1: "handle", 2**40: "é"}),
        (on_shop("letters", 'é"\0'), ["é", '"', "\0"]),
        (on_shop("scale", 2**40, "€"), f"{2**41}€"),
    ],
)
def test_plain_values_become_the_declared_types_and_back(shop, call, result):
    assert replies(shop, NEW, call) == [None, result]


def test_a_name_can_be_bound_again_to_an_object_of_any_class(shop):
    kinds = ["private", "anonymous", "lambda"]
    calls = [call for kind in kinds for call in (on_shop("make", kind, bind="it"), name_of("it"))]
    assert replies(shop, NEW, *calls)[2::2] == kinds


def test_a_null_receiver_raises_and_the_scenario_goes_on(shop):
    *_, raised, after = replies(
        shop, NEW, on_shop("make", "nothing", bind="it"), name_of("it"), on_shop("secret")
    )
    assert (raised.types[0], raised.message, after) == ("NullPointerException", "it is null", 42)


def test_an_exception_has_its_ancestors_and_line_and_binds_nothing(shop):
    calls = (on_shop("make", "lambda", bind="it"), on_shop("fail", bind="it"), name_of("it"))
    *_, raised, unbound = replies(shop, NEW, *calls)
    assert raised.types[:2] == ("NumberFormatException", "IllegalArgumentException")
    assert (raised.message, raised.location.line) == ("no price", 31)
    assert isinstance(unbound, Raised)


def test_main_takes_a_list_and_finds_the_given_file(shop):
    [trace] = shop.run(Script(((Call("Shop", "main", args=(["a", ""],)),),)))
    assert trace.printed == {0: "2 Prix réduits\n"}


def test_a_program_repeats_the_calls_by_the_commands_at_its_top(shop, tmp_path):
    calls = [
        NEW,
        on_shop("total", [[1, 2.5]]),
        on_shop("invert", {"a": 1, "b": 2**40}),
        on_shop("scale", 3, "'"),
        on_shop("fail"),
        on_shop("secret", bind="class"),
        on_shop("make", "private", bind="it"),
        on_shop("make", "anonymous", bind="it"),
        on_shop("make", "lambda", bind="other"),
        on_shop("join", [Handle("it"), Handle("other")]),
    ]
    assert replies(shop, *calls)[-1] == "anonymous;lambda;"
    snippet = shop.snippet(calls, threw=[4])
    assert snippet.lines[-1] == "shop.join(new Named[] {it2, other})"
    for name, text in {"Shop.java": SHOP, "Reproduce.java": snippet.program, **GIVEN}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for tool, arguments in re.findall(r"^//   (\w+) (.*)", snippet.program, re.MULTILINE):
        command = [getattr(find_jdk(), tool), *arguments.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    assert done.stdout == "anonymous;lambda;\n"


@pytest.fixture(scope="module")
def flawed(build):
    classes = """
    Lamp:
      constructor: {watts: int}
      methods:
        isOn: {returns: bool}
        getWatts: {returns: int}
        dim: {params: {by: int}}
        count: {static: true, returns: int}
        flick: {}
        toString: {returns: text}
    """
    text = """\
    public class Lamp {
        public void Lamp(int watts) { }
        boolean isOn() { return true; }
        public String getWatts() { return ""; }
        public void dim(String by) { }
        public int count() { return 5; }
        public void flik() { }
    }
    """
    return build({"Lamp.java": textwrap.dedent(text)}, classes, "Lamp.java")


@pytest.mark.parametrize(
    ("member", "usable", "line", "words"),
    [
        ("new", False, 2, "A constructor has no return type"),
        ("isOn", True, 3, "must be public"),
        ("getWatts", True, 4, "must return int, not String"),
        ("dim", False, 5, "It has dim(String)"),
        ("count", True, 6, "must be static"),
        ("flick", False, 7, "Did you mean flik"),
        ("toString", False, 1, "only the one that every object inherits"),
    ],
)
def test_a_member_that_differs_is_explained(flawed, member, usable, line, words):
    found = flawed.find("Lamp", member)
    [flaw] = found.flaws
    assert (found.name is not None, flaw.location.line) == (usable, line)
    assert words in flaw.message


def test_a_method_that_should_be_static_is_called_all_the_same(flawed):
    assert replies(flawed, Call("Lamp", "count")) == [5]
