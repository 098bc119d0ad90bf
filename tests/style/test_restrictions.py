"""In these tests a line with ◀ breaks the rule, and every other line is a near miss."""

import pytest

LOOPS = "source: ban, constructs: [loop], exempt: [toString, runSteps, main]"
PRINTS = "source: ban, constructs: [print], exempt: [main]"


def test_loops_in_python(judge):
    messages = judge(
        LOOPS,
        "python",
        '''
        class Shape:
            """Good for a while."""
            def grow(self, steps):
                # for step in steps:
                before = "for x in y: while True"
                for step in steps: pass◀
                while steps: steps -= 1◀
                self._a = [step for step in steps]◀
                self._b = f"{sum(step for step in steps)}"◀
                def inner():
                    return {a: a for a in steps}◀
            def __str__(self):
                return "".join(a for a in "ab")
            def run_steps(self, steps):
                for step in steps: pass
            def _run_steps(self, steps):
                for step in steps: pass◀
        if __name__ == "__main__":
            for n in range(3): pass
    ''',
    )
    assert "a comprehension" in messages


def test_loops_in_java(judge):
    messages = judge(
        LOOPS,
        "java",
        """
        public class Shape {
            /** Good for (a while). */
            void grow(int steps) {
                // for (;;) {}
                String before = "for (;;) while (true) do";
                for (int i = 0; i < steps; i++) { }◀
                for (char c : before.toCharArray()) { }◀
                while (steps > 0) steps--;◀
                do { steps++; }◀
                while (steps < 3);
                Runnable later = () -> { for (;;) { } };◀
            }
            void runSteps(String steps) { for (;;) { } } void other() { for (;;) { } }◀
            public static void main(String[] args) { while (true) { } }
        }
    """,
    )
    assert "a do-while loop" in messages


def test_printing_in_python(judge):
    judge(
        PRINTS,
        "python",
        """
        import sys
        from pprint import pprint as show
        from sys import stdout
        class Shape:
            def grow(self, log):
                print("a")◀
                print("a", file=sys.stderr)◀
                sys.stdout.write("a")◀
                stdout.write("a")◀
                show(self)◀
                print("a", file=log)
                log.write("print(1)")  # print(2)
                self.print()
        if __name__ == "__main__":
            print(Shape())
        print(Shape())◀
    """,
    )


def test_a_function_of_ones_own_called_print_is_no_output(judge):
    judge(PRINTS, "python", "def print(text):\n    pass\nclass Shape:\n    print(1)")


def test_printing_in_java(judge):
    judge(
        PRINTS,
        "java",
        """
        import static java.lang.System.err;
        public class Shape {
            void grow(java.io.PrintWriter out, java.util.List<String> all) {
                System.out.println("a");◀
                System . err . printf("a");◀
                err.print("a");◀
                all.forEach(System.out::println);◀
                out.println("System.out.println()"); // System.out.println();
                String.format("%d", System.nanoTime());
                print();
            }
            void print() { }
            public static void main(String[] args) { System.out.println(); }
        }
    """,
    )


@pytest.mark.parametrize(
    ("construct", "python", "java"),
    [
        ("for", "for a in b: pass", "for (;;) { }"),
        ("while", "while a: pass", "while (a) { }"),
        ("if", "if a: pass", "if (a) { }"),
        ("conditional", "a = b if c else d", "a = b ? c : d;"),
        ("switch", "match a:\n    case 1: pass", "switch (a) { case 1: break; }"),
        ("break", "while a: break", "while (a) { break; }"),
        ("continue", "while a: continue", "while (a) { continue; }"),
        ("try", "try: pass\nfinally: pass", "try { } finally { }"),
        ("throw", "raise a", "throw a;"),
        ("lambda", "a = lambda: 1", "a = () -> 1;"),
    ],
)
def test_a_construct_can_be_banned_or_required(judge, construct, python, java):
    for language, frame, code in (
        ("python", "{1}class Shape: pass\n{0}", python),
        ("java", "{1}class Shape {{ void grow() {{\n{0}\n}} }}", java),
    ):
        ban, require = (
            f"source: {rule}, constructs: ['{construct}']" for rule in ("ban", "require")
        )
        judge(ban, language, frame.format(f"◀{code}", ""))
        judge(ban, language, frame.format("", ""))
        judge(require, language, frame.format(code, ""))
        judge(require, language, frame.format("", "◀"))


def test_the_break_that_ends_a_case_is_no_break(judge):
    code = "class Shape { void grow() { while (a) { switch (b) { case 1: break; } } } }"
    judge("source: ban, constructs: [break]", "java", code)


def test_global(judge):
    code = "class Shape:\n    def grow(self):\n        global count◀\n        self.globals = 1"
    judge("source: ban, constructs: [global]", "python", code)


def test_recursion_in_python(judge):
    judge(
        "source: ban, constructs: [recursion]",
        "python",
        """
        class Shape:
            def grow(self, steps):
                self.grow(steps - 1)◀
                self._even(steps)
            def _even(self, n):
                return self._odd(n - 1)◀
            def _odd(self, n):
                return self._even(n - 1)◀
            def sort(self):
                self._cells.sort()
            def max(self):
                return max(self._cells)
    """,
    )


def test_recursion_in_java(judge):
    judge(
        "source: ban, constructs: [recursion]",
        "java",
        """
        class Shape {
            void grow(int steps) { this.grow(steps - 1); }◀
            boolean even(int n) { return odd(n - 1); }◀
            boolean odd(int n) { return even(n - 1); }◀
            void sort() { cells.sort(); }
            void add(int n) { add("" + n); }
            void add(String n) { }
            public String toString() { return super.toString(); }
        }
    """,
    )


def test_a_method_may_meet_a_requirement_through_a_helper(judge):
    keys = "source: require, constructs: [recursion], within: [Shape.getArea, grow]"
    judge(
        keys,
        "python",
        """
        class Shape:
            def get_area(self):
                return self._root.total()
            def grow(self, steps):◀
                self._parts.append(steps)
        class Part:
            def total(self):
                return 1 + self._next.total()
    """,
    )
    judge(
        keys,
        "java",
        """
        class Shape {
            int getArea() { return total(3); }
            void grow(int steps) { parts.add(steps); }◀
            int total(int n) { return n + total(n - 1); }
        }
    """,
    )


def test_a_ban_can_be_kept_to_some_methods(judge):
    keys = "source: ban, calls: [getArea], within: [isRound], instead: Use the field."
    messages = judge(
        keys,
        "python",
        """
        class Shape:
            def get_area(self): pass
            def is_round(self): self.get_area()◀
            def grow(self): self.get_area()
    """,
    )
    assert messages.endswith("not allowed in is_round. Use the field.")
    judge(
        keys,
        "java",
        """
        class Shape {
            int getArea() { }
            boolean isRound() { getArea(); }◀
            void grow() { getArea(); }
        }
    """,
    )


def test_calls_in_python(judge):
    judge(
        "source: ban, calls: [sorted, reverse, 'math.*', random.choice]",
        "python",
        """
        import math as m
        from math import sqrt as root
        from random import *
        def reverse(cells): pass
        class Shape:
            def grow(self, cells):
                sorted(cells)◀
                cells[0].reverse()◀
                m.floor(1)◀
                root(2)◀
                choice(cells)◀
                reverse(cells)
                is_sorted("sorted(cells)", m.pi)
                cells.choice()
    """,
    )


def test_calls_in_java(judge):
    judge(
        "source: ban, calls: [Arrays.sort, reverse, 'Math.*', ArrayList]",
        "java",
        """
        import static java.lang.Math.sqrt;
        class Shape {
            void grow(int[] cells) {
                java.util.Arrays.sort(cells);◀
                new StringBuilder().reverse();◀
                sqrt(Math.PI);◀
                new ArrayList<Integer>();◀
                reverse(cells);
                sort();
                MyArrays.sort("Math.abs(1)");
            }
            void reverse(int[] cells) { }
            void sort() { }
        }
    """,
    )


def test_imports_in_python(judge):
    judge(
        "source: ban, imports: [re, os.path, collections.Counter]",
        "python",
        """
        import re◀
        from os import path◀
        from re import *◀
        import reprlib, collections
        from collections import deque
        class Shape:
            text = "import re"
    """,
    )


def test_imports_in_java(judge):
    judge(
        "source: ban, imports: [java.util.List, java.time, java.io.File]",
        "java",
        """
        import java.util.*;◀
        import java.io.*;
        import java.util.ListIterator;
        class Shape {
            List<String> names;
            java.time.Instant born;◀
            Object now() { return java.time.Instant.now(); }◀
        }
    """,
    )


@pytest.mark.parametrize("what", ["imports: [math]", "calls: [math.sqrt]"])
def test_requiring_an_import_or_a_call_in_python(judge, what):
    judge(f"source: require, {what}", "python", "from math import *\nclass Shape: a = sqrt(2)")
    judge(f"source: require, {what}", "python", "class Shape: a = sqrt(2)◀  # import math")


@pytest.mark.parametrize("what", ["imports: [java.util.Arrays]", "calls: [Arrays.fill]"])
def test_requiring_an_import_or_a_call_in_java(judge, what):
    frame = "import java.util.*;{} class Shape {{ void grow() {{ {} }} }}"
    judge(f"source: require, {what}", "java", frame.format("", "Arrays.fill(a, 1);"))
    judge(f"source: require, {what}", "java", frame.format("◀", "fill(a); /* Arrays.fill */"))
