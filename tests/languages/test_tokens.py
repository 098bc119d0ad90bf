"""Tokens for comparing works: what a disguise changes, they do not see."""

import random

import pytest

from grader.languages import LANGUAGES
from grader.languages.tokens import tokens


def shapes(name, text):
    return sorted([token.shape for token in code] for code in tokens(name, text).sections)


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("a.py", "def f(a):\n  return a + 1 # up", 'def g(b):\n\t"""Up."""\n\treturn b\\\n+ 1'),
        ("a.py", "import os\nfrom a import (b,\n c)\nx = f(f'{y}')", 'z = g("")'),
        ("a.py", "self.n = self.n + 2", "n += 2"),
        ("a.py", "if a + 1 > b[0]: f()", "if b[0] < a + 1: f()"),
        ("a.py", "n = n + (a - b)\nreturn (n)", "n += a - b\nreturn n"),
        ("a.py", "unused = 0\nf(x)", "f(x)"),
        ("a.py", "for i in range(n):\n f(i)\ng()", "i = 0\nwhile i < n:\n f(i)\n i += 1\ng()"),
        ("a.py", "def f(): return 1\ndef g(a): a()", "def g(a): a()\ndef f(): return 1"),
        ("A.java", "import a.*; class A { private final int n; }", "class B {\nlong m; /* } */ }"),
        ("A.java", "i++; ++j; k--;", "i = i + 1; this.j += 1; --k;"),
        ("A.java", "if (a) { f(); } else { g(); }", "if (a) f(); else g();"),
        ("A.java", "for (int i = 0; i < n; i++) f(i);", "int i = 0; while (n > i) { f(i); i++; }"),
        (
            "A.java",
            "class A { int f() { return 1; } void g(B b) throws E { b.h(); } }",
            "class A { void g(B b) throws E { b.h(); } int f() { return 1; } }",
        ),
        ("a.c", '#include <a.h>\nint f(){ return p->x == "//"; }', 'int g(){ return "" == q.y; }'),
        ("a.cpp", "using namespace std; cout << a;", "std::cout << b; // out"),
        ("a.js", "let a = s.split(/['\"]/); f(a, `\n`)", "const b = t.split(''); f(b, '')"),
        ("a.rs", 'fn f(a: i32) { g(a, "x"); } // one', 'fn h(b: i64) {\n/* two */ k(b, "y z"); }'),
        ("a.hs", "f a = a * 2 -- twice", "{- double -}\ng b = b * 2"),
        ("a.pl", "print $a + 1; # up", "print $b\n + 1;"),
        ("run", "#!/usr/bin/env ruby\n=begin\nnote\n=end\nputs a", "#!/usr/bin/ruby\nputs b"),
        ("a.homemade", "if a then b(1) # one", "// two\nif c then d(2)"),
    ],
)
def test_a_disguise_leaves_the_shapes(name, one, other):
    assert shapes(name, one) == shapes(name, other) != []


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("a.py", "x = y + 1", "x += 1"),
        ("a.py", "x = (a + b) * c", "x = a + b * c"),
        ("a.py", "x = a // b", "x = a"),
        ("a.py", "n = 0\nf(n)", "f(n)"),
        ("a.py", "f(end='')", "f()"),
        ("a.py", "for i in range(n):\n f(i)\ng()", "for i in range(n):\n f(i)\n g()"),
        ("a.c", "if (a) f();", "while (a) f();"),
        ("a.js", "x = a / b / c", "x = a"),
        ("a.rs", "if a { f() }", "match a { f() }"),
    ],
)
def test_other_code_has_other_shapes(name, one, other):
    assert shapes(name, one) != shapes(name, other)


def test_a_notebook_reads_as_its_code_on_the_lines_of_its_text():
    text = LANGUAGES["python"].join_cells({2: "a = f(1)  # first", 5: "print(a)"})
    found = tokens("lab.ipynb", text)
    assert shapes("lab.ipynb", text) == shapes("lab.py", "a = f(1)\nprint(a)")
    assert [aside.text for aside in found.asides] == ["# first"]
    assert text.split("\n")[found.sections[0][-1].line - 1] == "print(a)"


@pytest.mark.parametrize("name", ["a.py", "A.java", "a.c", "a.js", "a.rb", "a.homemade"])
def test_any_text_can_be_read(name):
    parts = [*"()[]{};:,=<>+.x1'\"#é\0\n", "++", "==", "/*", "self", "def", "for x in range ("]
    dice = random.Random(name)
    for _ in range(200):
        text = " ".join(dice.choices([*parts, "for ("], k=20))
        sections, asides, _ = tokens(name, text)
        lines = {token.line for code in (*sections, asides) for token in code}
        assert lines <= {*range(1, text.count("\n") + 2)}
