"""Turns the `>>>` examples in docstrings into a file of tests."""

import ast
import doctest
import textwrap
from collections.abc import Collection, Iterable, Iterator


def as_tests(module: str, trees: Iterable[ast.Module], private: Collection[str]) -> str | None:
    """A test for each docstring with examples, unless they use one of the `private` names."""
    bodies: dict[str, str] = {}
    for tree in trees:
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                body = _body(node, private)
                bodies.setdefault(body, getattr(node, "name", "module").strip("_"))
    bodies.pop("", None)
    if not bodies:
        return None
    names = list(bodies.values())
    parts = [f'"""The examples in the docstrings."""\n\nimport pytest\n\nfrom {module} import *']
    for position, (body, name) in enumerate(bodies.items()):
        number = f"_{names[:position].count(name) + 1}" if name in names[:position] else ""
        parts.append(f"def test_{name}{number}({'capsys' * ('capsys.' in body)}):\n{body}")
    return "\n\n\n".join(parts) + "\n"


def _body(node: ast.Module | ast.ClassDef | ast.FunctionDef, private: Collection[str]) -> str:
    prints = any(isinstance(one, ast.Name) and one.id == "print" for one in ast.walk(node))
    try:
        examples = doctest.DocTestParser().get_examples(ast.get_docstring(node) or "")
        # Options ask for a looser comparison than these tests make.
        if any(one.options for one in examples):
            return ""
        lines = [line for one in examples for line in _statements(one, prints)]
        body = textwrap.indent("\n".join(lines), "    ")
        tree = ast.parse(f"def test():\n{body}")
        compile(tree, "", "exec")
    except (SyntaxError, ValueError):
        return ""
    used = {getattr(one, "id", None) or getattr(one, "attr", "") for one in ast.walk(tree)}
    return body if used.isdisjoint(private) and any(one.want for one in examples) else ""


def _statements(example: doctest.Example, prints: bool) -> Iterator[str]:
    statements = ast.parse(example.source).body
    source, want = "\n".join(map(ast.unparse, statements)), example.want.rstrip("\n")
    if example.exc_msg:
        name = example.exc_msg.partition(":")[0].strip().rpartition(".")[2]
        yield f"with pytest.raises({name}):\n{textwrap.indent(source, '    ')}"
        return
    if not want:
        yield source
        return
    is_value = len(statements) == 1 and isinstance(statements[0], ast.Expr)
    if is_value and not prints and not source.startswith("print("):
        try:
            value = ast.literal_eval(want)
        except (SyntaxError, ValueError, TypeError):
            yield f"assert repr({source}) == {want!r}"
        else:
            due = f"pytest.approx({value!r})" if isinstance(value, float) else want
            called = isinstance(getattr(statements[0], "value", None), ast.Call | ast.Attribute)
            yield f"assert {source if called else f'({source})'} == {due}"
        return
    yield "capsys.readouterr()"
    yield f"if (shown := ({source})) is not None:\n    print(repr(shown))" if is_value else source
    yield f"assert capsys.readouterr().out.rstrip() == {want.replace('<BLANKLINE>', '').rstrip()!r}"
