"""Finds the imports that a module can do without, such as one that an editor added."""

import ast
import builtins
import re
import symtable
from collections.abc import Collection, Iterator, Mapping


def drop(
    module: ast.Module,
    lines: Collection[int],
    file: str,
    texts: Mapping[str, str],
    api_names: Collection[str],
) -> bool:
    """Take the unused names out of the imports on these lines. Return whether there were any."""
    top = symtable.symtable(texts[file], file, "exec")
    read = set(_globals_read(top))
    bound = {one.get_name() for one in top.get_symbols() if one.is_local()}
    unexplained = {name for name in read - bound - set(vars(builtins)) if name[:2] != "__"}
    used = {*read, *api_names, *_taken_by_others(file, texts)}
    # A file that defines nothing is there to pass names on.
    if unexplained or not top.get_children():
        used.add("*")
    dropped = False
    for index, node in enumerate(module.body):
        if isinstance(node, ast.Import | ast.ImportFrom) and node.lineno in lines:
            kept = [one for one in node.names if (one.asname or one.name).split(".")[0] in used]
            dropped |= kept != node.names
            node.names = kept
            if not kept:
                module.body[index] = ast.copy_location(ast.Pass(), node)
    return dropped


def rewrite(
    lines: Collection[int], file: str, texts: Mapping[str, str], api_names: Collection[str]
) -> str:
    """The file's text after `drop`. Every line keeps its number."""
    module = ast.parse(texts[file])
    before = [ast.dump(node) for node in module.body]
    drop(module, lines, file, texts, api_names)
    rows = texts[file].encode().splitlines(keepends=True)
    for node, old in reversed(list(zip(module.body, before, strict=True))):
        if ast.dump(node) != old:
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            code = rows[first][: node.col_offset] + ast.unparse(node).encode()
            rest = rows[last][node.end_col_offset :]
            rows[first : last + 1] = [code + rest, *[b"\n"] * (last - first)]
    return b"".join(rows).decode()


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    for symbol in scope.get_symbols():
        if symbol.is_referenced() and symbol.is_global():
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _globals_read(inner)


def _taken_by_others(file: str, texts: Mapping[str, str]) -> Iterator[str]:
    """By their text alone, since another file may be one that does not parse and never runs."""
    stem = re.escape(file.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2])
    for text in (text for other, text in texts.items() if other != file):
        yield from re.findall(rf"\b{stem}\.(\w+)", text)
        for names in re.findall(rf"\b{stem} +import *(\([^)]*|.*)", text):
            yield from re.findall(r"\w+", text if "*" in names else names)
