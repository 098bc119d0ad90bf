"""Only a language's package names it, and no code compares the name of a kind of check.

Comments and docstrings may give examples in any language.
"""

import ast
import re
from pathlib import Path

import pytest

from grader.kinds import KINDS
from grader.languages import LANGUAGES

ROOT = Path(__file__).resolve().parents[2]
SUBJECTS = {
    # The kinds that run one language's tests.
    "grader/checks/pytest/": {"python"},
    "grader/checks/junit/": {"java"},
    # The sandbox's own Python, and the system's files that any program may read.
    "grader/sandbox/": {"python"},
    "grader/sandbox/linux/access.py": {"java"},
    # A kit's launcher, and the scripts that install the grader's own Python.
    "grader/delivery/packages.py": {"python"},
    "reports/delivery/": {"python"},
}


def code_words(source):
    """Each name and string that the code uses, with its line."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if node not in docstrings:
            words = (value for _, value in ast.iter_fields(node) if isinstance(value, str | bytes))
            yield from ((node.lineno, str(word)) for word in words)


def languages_named(name, source):
    if name.endswith(".py"):
        words = list(code_words(source))
    else:
        comments = r"\{#.*?#\}|(?<!\S)/\*.*?\*/"
        code = re.sub(comments, lambda found: "\n" * found[0].count("\n"), source, flags=re.DOTALL)
        words = list(enumerate(code.split("\n"), 1))
    allowed = {one for start, names in SUBJECTS.items() if name.startswith(start) for one in names}
    return [
        f"{name}:{line} names {language.title}"
        for language in LANGUAGES.values()
        if language.name not in allowed
        for line, word in words
        if re.search(rf"(?i){language.name}(?!script)|{re.escape(language.suffix)}\b", word)
    ]


def kinds_compared(name, source):
    names = "|".join({*KINDS, *(kind.key for kind in KINDS.values())})
    kind = r"""(?:\bkind(?:\.name|\.key)?|\bkind["']\]|\bkind_of\(.*?\)\.(?:name|key))"""
    quoted = rf"""["'](?:{names})["']"""
    compares = r"\s*(?:[=!]==?|(?:not )?in\b)\s*"
    pattern = (
        rf"""{kind}{compares}[(\[{{]?\s*(?:["']\w+["'],\s*)*{quoted}|{quoted}{compares}[\w.]*{kind}"""
        rf"|\bcheck\.kind\s*[=!]=|\bmatch [\w.]*check\.kind:|\bKINDS(?:\[|\.get\(){quoted}"
    )
    lines = (source.count("\n", 0, found.start()) + 1 for found in re.finditer(pattern, source))
    return [f"{name}:{line} compares a kind's name" for line in lines]


def sources():
    templates = (path for path in (ROOT / "reports").rglob("*.*") if path.suffix != ".pyc")
    paths = [*(ROOT / "grader").rglob("*.py"), *filter(Path.is_file, templates)]
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def test_only_a_language_names_itself():
    outside = {n: text for n, text in sources().items() if not n.startswith("grader/languages/")}
    assert [found for one in outside.items() for found in languages_named(*one)] == []


def test_code_asks_for_a_kinds_properties():
    assert [found for one in sources().items() for found in kinds_compared(*one)] == []


def test_every_exception_is_needed():
    files = sources()
    for start, names in SUBJECTS.items():
        texts = " ".join(text for name, text in files.items() if name.startswith(start)).lower()
        assert all(name in texts or LANGUAGES[name].suffix in texts for name in names), start


@pytest.mark.parametrize(
    ("lint", "name", "source"),
    [
        (languages_named, "a.py", "name.endswith('.py')"),
        (languages_named, "a.py", "from grader.languages.java import jdk"),
        (languages_named, "grader/checks/pytest/a.py", "text = f'{name}.java'"),
        (languages_named, "a.j2", "{% if language == 'python' %}"),
        (kinds_compared, "a.py", "one.kind == 'rubric'"),
        (kinds_compared, "a.py", "'rubric' != one.check.kind"),
        (kinds_compared, "a.j2", "{% if kind not in ('other', 'explore') %}"),
        (kinds_compared, "a.js", "check.kind === wanted"),
    ],
)
def test_the_lints_find_what_they_should(lint, name, source):
    assert len(lint(name, source)) == 1
