"""`junit` checks, on a real JDK with the system's JUnit and AssertJ."""

import json
import subprocess
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest

import grader
from grader.languages.java import jars
from grader.model.errors import GraderError

CART = """package shop;
public class Cart {
    private int total;
    public void add(int price) { total += price; }
    public int total() { return total; }
    public int half(int n) { return n / 2; }
    public String receipt() { return "Cart\\n" + total; }
}
"""
FIVE = """package shop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CartTest {
    Cart cart = new Cart();
    @Test void empty() { assertEquals(0, cart.total()); }
    @Disabled("Später")
    @Test void adds() {
        cart.add(3);
        assertThat(cart.total())
            .isEqualTo(3);
    }
    @ParameterizedTest @CsvSource({"2,1", "4,2", "6,3", "8,4"})
    void halves(int n, int half) { assertEquals(half, cart.half(n)); }
    @TestFactory Stream<DynamicTest> made() {
        return Stream.of(4, 8).map(n -> DynamicTest.dynamicTest("of " + n, () -> cart.half(n)));
    }
    @Nested class Printed {
        @Test void receipt() { assertEquals("Cart\\n0", Helper.print(cart)); }
    }
}
"""
FOUR = """package shop;
import static org.junit.Assert.*;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

public class CartTest {
    Cart cart = new Cart();
    @Test public void empty() { assertTrue(cart.total() == 0); }
    @Ignore @Test public void adds() { cart.add(3); assertEquals(3, cart.total()); }
    @Test public void made() { }
    public static class Printed {
        @Test public void receipt() { assertEquals("Cart\\n0", Helper.print(new Cart())); }
    }
    @RunWith(Parameterized.class) public static class Cases {
        @Parameterized.Parameters public static Object[] all() { return new Object[] {2, 4, 6, 8}; }
        @Parameterized.Parameter public int n;
        @Test public void halves() { assertEquals(n / 2, new Cart().half(n)); }
    }
}
"""
HELPER = "package shop; class Helper { static String print(Cart c) { return c.receipt(); } }"
both = pytest.mark.parametrize("tests", [FIVE, FOUR], ids=["5", "4"])


def write(folder, tests, keys="", settings="", more=""):
    home = folder / "cart"
    (home / "tests").mkdir(parents=True, exist_ok=True)
    (home / "tests" / "CartTest.java").write_text(tests, "utf-8")
    (home / "tests" / "Helper.java").write_text(HELPER)
    (home / "assignment.yaml").write_text(
        "format: 1\nname: cart\ntitle: Cart\n"
        f"languages: {{java: {{files: [Cart.java], package: shop{settings}}}}}\n"
        "suites: [checks.yaml]\n"
    )
    (home / "checks.yaml").write_text(
        "format: 1\nlevel: One\npoints: 100\nchecks:\n"
        "- {name: own, about: The tests pass, junit: tests/CartTest.java,"
        f" support: [tests/Helper.java]{keys}}}\n{more}"
    )
    return home


def grade(home, code=CART):
    path = home.parent / "Cart.java"
    path.write_text(code)
    return grader.check(grader.load_assignment(home), path).checks


def lost(outcome):
    return {one.id: one.points for one in outcome.findings}


@both
def test_a_right_cart_passes_and_a_wrong_one_is_shown_the_line(tmp_path, tests):
    home = write(tmp_path, tests, ", weights: {adds: 4}")
    assert grade(home)[0].score == 100
    (outcome,) = grade(home, CART.replace("+= price", "-= price"))
    assert lost(outcome) == {"adds": 50}
    assert (outcome.fault.expected, outcome.fault.actual) == ("3", "-3")
    line = "assertThat(cart.total()).isEqualTo(3);" if tests is FIVE else "cart.add(3); assertEq"
    assert f"adds failed: expected 3, got -3. The test's line: {line}" in outcome.fault.detail


@both
def test_a_missing_method_costs_only_the_tests_that_need_it(tmp_path, tests):
    (outcome,) = grade(write(tmp_path, tests), CART.replace("receipt", "bill"))
    assert lost(outcome) == {"Printed::receipt": 20}
    assert "shop.Cart has no method receipt()" in outcome.fault.detail


@both
def test_an_exit_costs_one_case(tmp_path, tests):
    code = CART.replace("return n / 2", "if (n == 4) System.exit(0); return n / 2")
    (outcome,) = grade(write(tmp_path, tests), code)
    five = {"halves[2: 4, 2]": 5, "made[of 4]": 10}
    assert lost(outcome) == (five if tests is FIVE else {"Cases::halves[1]": 5})


def test_a_hang_costs_one_test_and_a_crash_shows_its_line(tmp_path):
    code = CART.replace("total += price;", "while (true) Thread.onSpinWait();")
    code = code.replace('"Cart\\n" + total', '"" + 1 / total')
    (outcome,) = grade(write(tmp_path, FOUR, ", seconds: 0.5"), code)
    hang, crash = outcome.findings
    assert hang.message == "adds was still running after 0.5 s."
    assert "it threw ArithmeticException: / by zero" in crash.message
    assert (crash.location.line, outcome.score) == (7, 60)


@both
def test_chosen_tests_and_text_of_several_lines(tmp_path, tests):
    home = write(tmp_path, tests, ", tests: ['CartTest::empty', Printed]")
    (outcome,) = grade(home, CART.replace('"Cart\\n"', '"Cart\\n$"'))
    assert lost(outcome) == {"Printed::receipt": 50}
    assert (outcome.fault.expected_text, outcome.fault.actual_text) == ("Cart\n0", "Cart\n$0")


def test_a_missing_class_in_fields_and_signatures(tmp_path):
    tests = """package shop;
        import org.junit.*;
        public class CartTest {
            Coupon coupon = new Coupon();
            @Test public void plain() throws Full { new Cart(); }
            @Test public void uses() { coupon.toString(); }
            @Test(expected = Full.class) public void full() { }
            @Test public void skips() { Assume.assumeTrue(false); }
        }"""
    (outcome,) = grade(write(tmp_path, tests))
    assert [one.message for one in outcome.findings] == [
        "uses does not compile with your code: there is no class Coupon.",
        "full does not compile with your code: there is no class Full.",
        "skips was skipped, which earns nothing.",
    ]
    assert outcome.score == 25


def test_each_check_loads_the_submission_afresh(tmp_path):
    more = "- {name: again, about: Again, junit: tests/CartTest.java, tests: [adds],"
    more += " support: [tests/Helper.java]}"
    home = write(tmp_path, FOUR, ", tests: [adds]", more=more)
    outcomes = grade(home, CART.replace("private int", "static int"))
    assert [one.score for one in outcomes] == [Decimal(50)] * 2


def test_a_course_library_serves_submission_and_tests_in_a_kit(tmp_path):
    home = write(tmp_path, FOUR, settings=", jars: [course.jar]")
    source = tmp_path / "Maths.java"
    source.write_text("package lib; public class Maths { public static int TWO = 2; }")
    subprocess.run(["javac", "--release", "11", "-d", tmp_path, source], check=True)
    with zipfile.ZipFile(home / "course.jar", "w") as jar:
        jar.write(tmp_path / "lib" / "Maths.class", "lib/Maths.class")
    code = CART.replace("n / 2", "n / lib.Maths.TWO")
    assert grade(home, code)[0].score == 100

    kit = tmp_path / "kit"
    command = [sys.executable, "-m", "grader"]
    subprocess.run([*command, "package", home, "--for", "students", "--out", kit], check=True)
    assert (kit / ".grader/grader/languages/java/jars/junit4.jar").is_file()
    licence = kit / ".grader/grader/languages/java/jars/junit4.licence.txt"
    assert licence.is_file() == Path("/usr/share/doc/junit4/copyright").is_file()
    (kit / "Cart.java").write_text(code)
    done = subprocess.run([sys.executable, "check.py"], cwd=kit, capture_output=True, text=True)
    assert "100 / 100" in done.stdout, done.stdout + done.stderr


def test_without_junit_it_says_what_to_get(tmp_path, monkeypatch):
    monkeypatch.setattr(jars, "FOLDERS", ())
    (outcome,) = grade(write(tmp_path, FIVE))
    assert outcome.status == "error"
    assert "sudo apt install junit5" in outcome.message


@pytest.mark.parametrize(
    ("tests", "keys", "said"),
    [(FIVE, ", tests: [ads]", "adds"), ("class CartTest {}", "", "has no test")],
    ids=["misspelt", "empty"],
)
def test_mistakes_in_the_yaml(tmp_path, tests, keys, said):
    with pytest.raises(GraderError, match=said):
        grader.load_assignment(write(tmp_path, tests, keys))


def test_inherited_tests_a_failed_setup_and_junits_own_timeout(tmp_path):
    tests = """package shop;
        import org.junit.jupiter.api.*;
        abstract class Base { @Test void shared() { new Cart(); } }
        class CartTest extends Base {
            @Test void slow() {
                Assertions.assertTimeoutPreemptively(java.time.Duration.ofMillis(20), () -> {
                    while (true) Thread.onSpinWait();
                });
            }
        }
        class Other extends Base {
            @BeforeAll static void start() { throw new IllegalStateException("no"); }
            @Test void own() { }
        }"""
    (outcome,) = grade(write(tmp_path, tests, ", weights: {shared: 2}"))
    assert lost(outcome) == {"slow": 20, "Other::shared": 20, "Other::own": 20}


def test_gradescope_runs_a_hidden_check_and_tells_nothing_of_it(tmp_path):
    home, root = write(tmp_path, FIVE, ", hidden: true"), tmp_path / "root"
    out = tmp_path / "out.zip"
    command = [sys.executable, "-m", "grader", "package", home, "--for", "gradescope", "--out", out]
    subprocess.run(command, check=True)
    with zipfile.ZipFile(out) as archive:
        archive.extractall(root / "source")
    for name in ("submission", "results"):
        (root / name).mkdir()
    (root / "submission" / "Cart.java").write_text(CART.replace("+= price", "-= price"))
    command = [sys.executable, "-m", "grader.delivery.autograder", "grade", root]
    done = subprocess.run(command, cwd=root / "source" / ".grader", capture_output=True, text=True)
    assert "expected 3, got -3" in done.stdout, done.stderr
    results = (root / "results" / "results.json").read_text()
    assert "isEqualTo" not in results
    assert sum(test.get("score", 0) for test in json.loads(results)["tests"]) == 80
