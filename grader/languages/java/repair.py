"""What to try on each of javac's errors."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from grader.languages.base import blank
from grader.languages.java import JAVA
from grader.languages.java.building import api_names, explain, misspelt_declaration
from grader.languages.java.compiler import Rejected
from grader.languages.java.imports import compile_without_unused
from grader.languages.java.jdk import find_jdk
from grader.languages.java.jvm import prepare
from grader.languages.java.sources import Unit, gather
from grader.languages.repair import CompileError, Repairer, Stage
from grader.languages.token_edits import Edit, Text, Token
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Finding
from grader.model.submission import Submission

_SYNTAX = re.compile(
    r"expected|illegal\.(start|char|dot|esc|line|nonascii|text)|premature|unclosed|not\.stmt"
    r"|without\.(if|try|catch)|orphaned|invalid\.meth\.decl|empty\.char|malformed|not\.allowed$"
    r"|feature|record\.|class\.public|class\.method\.or|statement\.not|extraneous|repeated\.mod"
)
_LIBRARY = """
    String StringBuilder System Math Integer Double Boolean Character Object Override List
    ArrayList Map HashMap out print println printf format length size equals charAt substring
    append isEmpty contains indexOf valueOf parseInt toString
"""
_MOST_BRACES = 8


class JavaRepairer(Repairer):
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._api = api_names(assignment)
        given = JAVA.code_only("\n".join(JAVA.given_code(assignment).values()))
        self._fixed = {*self._api, *JAVA.keywords, *_LIBRARY.split(), *re.findall(r"\w+", given)}

    def first_error(self, submission: Submission) -> CompileError | None:
        release = self._assignment.languages["java"].release
        sources = gather(self._assignment, submission)
        seconds = self._assignment.limits.build_seconds
        jvm, own = prepare(find_jdk(release)), {unit.name for unit in sources.written}
        error, _, _ = compile_without_unused(jvm, sources.units, own, release, seconds)
        if not isinstance(error, Rejected):
            if isinstance(error, Finding):
                # Trying on would cost the compiler's whole time limit for each edit.
                raise GraderError(error.message)
            return None
        written = next((unit for unit in sources.written if unit.name == error.file), None)
        compiled = next(unit for unit in sources.units if unit.name == error.file)
        finding = misspelt_declaration(error, sources.written, self._api)
        return CompileError(
            file=error.file,
            line=max(error.line, 1),
            column=_column(error, compiled, written or compiled),
            stage=Stage.SYNTAX if _SYNTAX.search(error.code) else Stage.MEANING,
            code=error.code.removeprefix("compiler.err."),
            finding=finding or explain(error, written, release),
        )

    def edits(self, text: Text, error: CompileError) -> Iterator[Edit]:
        line, column = error.line, error.column
        if error.stage is Stage.MEANING:
            yield from self._names(text, error)
            return
        yield from text.pasted(line)
        if quotes := text.quotes(line, self._fixed):
            yield from quotes
            return
        yield from _braces(text, error)
        at = text.offset(line, column)
        yield from text.brackets(line, column, ("()", "[]"), self._fixed)
        ends = [tokens[-1] for n in (line, text.line_before(line)) if (tokens := text.on_line(n))]
        for last in ends:
            if last.text in (":", ",", "."):
                yield text.replacing(last, ";")
            if last.text not in ";{":
                yield text.adding(last.end, ";")
        yield from text.keywords(line, column, {*JAVA.keywords, *self._assignment.api.classes})
        yield from text.strays(line, column)
        before = [token for token in text.tokens if token.end <= at][-1:]
        for token in (*before, *text.near(line, column)[:2]):
            yield from (text.adding(token.end, mark) for mark in ";,:")
            if token.text in (",", ";"):
                yield text.replacing(token, ";" if token.text == "," else ",")

    def _names(self, text: Text, error: CompileError) -> Iterator[Edit]:
        at = text.offset(error.line, error.column)
        names = (t for t in text.tokens if t.end > at and t.text.isidentifier())
        if error.code.startswith(("cant.resolve", "doesnt.exist")):
            if error.code == "doesnt.exist":  # `system.out.println` is blamed on its last dot.
                names = (t for t in text.on_line(error.line) if t.end <= at and t.text != "out")
                names = (t for t in [t for t in names if t.text.isidentifier()][-1:])
            for token in islice(names, 1):
                yield from text.respellings(token, self._fixed)
        elif error.code.startswith(("method.does.not.override", "does.not.override")):
            for name in sorted(self._api - text.names.keys()):
                yield from text.respellings(Token(name, at, at, error.line), self._fixed)

    def stubs(self, text: Text, error: CompileError, message: str) -> Iterator[Edit]:
        throw = f' throw new java.lang.Error("{message}");'
        for name, opening, closing in _methods(text):
            if not opening.line <= error.line <= closing.line:
                continue
            if error.code == "missing.ret.stmt":
                last = text.tokens[text.tokens.index(closing) - 1]
                change = f"made `{name}` throw an error where it returns nothing"
                edit = text.splice(last.end, last.end, throw, change)
                yield replace(edit, line=error.line)
            body = throw + blank(text.text[opening.end : closing.start])
            edit = text.splice(opening.end, closing.start, body, f"left out the body of `{name}`")
            yield replace(edit, line=error.line)


def _column(error: Rejected, compiled: Unit, written: Unit) -> int:
    """Counted from the line's end, since a package may have been put before it."""
    rest = compiled.text.encode("utf-16-le", "replace")[2 * max(error.position, 0) :]
    after = rest.decode("utf-16-le", "replace").partition("\n")[0]
    line = "".join(written.text.split("\n")[error.line - 1 : error.line])
    return max(len(line) - len(after), 0)


def _methods(text: Text) -> Iterator[tuple[str, Token, Token]]:
    """Each name with the braces of its body. A broken body ends where the indentation says."""
    code = JAVA.code_only(text.text)
    index = {token.end: number for number, token in enumerate(text.tokens)}
    for head in re.finditer(r"\b(\w+)\s*\([^(){};]*\)\s*(?:throws[\w\s,.]+)?\{", code):
        if head[1] in JAVA.keywords or head.end() not in index:
            continue
        opening, *rest = text.tokens[index[head.end()] :]
        indent, depth = text.indent(text.line_at(head.start())), 1
        for token in rest:
            depth += (token.text == "{") - (token.text == "}")
            aligned = indent and token.start == text.offset(token.line, len(indent))
            if token.text == "}" and (aligned or not depth):
                yield head[1], opening, token
                if not depth:
                    break


def _braces(text: Text, error: CompileError) -> Iterator[Edit]:
    """The compiler notices a missing brace far below it. The indentation tells where it was."""
    counts = [sum(token.text == brace for token in text.tokens) for brace in "{}"]
    misplaced = _misplaced(text)
    edits = [edit for at in misplaced[:_MOST_BRACES] for edit in _brace_edits(text, *at)]
    left = {edit: len(_misplaced(Text(JAVA, edit.text))) for edit in edits}
    yield from sorted((edit for edit in left if left[edit] < len(misplaced)), key=left.__getitem__)
    if counts[0] != counts[1]:
        surplus = "{" if counts[0] > counts[1] else "}"
        yield from (text.removing(t) for t in text.near(error.line, 0) if t.text == surplus)
    if counts[0] > counts[1]:
        line = error.line if error.code == "premature.eof" else text.line_before(error.line)
        yield from (text.adding(token.end, " }") for token in text.on_line(line)[-1:])
        yield from (text.adding(t.start, "}") for t in text.on_line(error.line) if t.text == ";")
    elif counts[0] < counts[1]:
        for line in (error.line, text.line_before(error.line)):
            yield from (text.adding(token.end, " {") for token in text.on_line(line)[-1:])
            yield from (text.adding(t.end, " {") for t in text.on_line(line) if t.text in "=])")


def _misplaced(text: Text) -> list[tuple[int, Token | None]]:
    """The index of each token whose indentation disagrees with the open brace, and that brace."""
    found: list[tuple[int, Token | None]] = []
    blocks: list[tuple[int, Token]] = []
    statement = 0
    for index, token in enumerate(text.tokens):
        previous = text.tokens[index - 1] if index else None
        if previous is None or previous.line < token.line:
            indent = _width(text, token.line)
            outer, brace = blocks[-1] if blocks else (-1, None)
            if token.text == "}":
                wrong = indent != outer
            else:
                wrong = indent <= outer and token.text not in ("case", "default", "{")
            if wrong:
                found.append((index, brace))
            if previous is None or previous.text in ";{}:" or indent < statement:
                statement = indent
        if token.text == "{":
            blocks.append((statement, token))
        elif token.text == "}" and blocks:
            blocks.pop()
        elif token.text == "}":
            found.append((index, None))
    return found + [(len(text.tokens), brace) for _, brace in blocks]


def _brace_edits(text: Text, index: int, opening: Token | None) -> Iterator[Edit]:
    """For a token that is out of place in the block that `opening` starts."""
    token = text.tokens[index] if index < len(text.tokens) else None
    if token and token.text == "}":
        # The head of its block is the last line above that is indented no further.
        width = _width(text, token.line)
        above = [t for t in text.tokens[:index] if _width(text, t.line) <= width]
        heads = text.tokens[text.tokens.index(above[-1]) : index] if above else []
        for head, after in islice(zip(heads, [*heads[1:], token], strict=False), 60):
            if head.text in ";{}":
                break
            if head.line < after.line:
                yield text.adding(head.end, " {")
        yield text.removing(token)
    if token and token.text in ("else", "catch", "finally"):
        yield text.adding(token.start, "} ")
    if index:
        yield text.adding(text.tokens[index - 1].end, " }")
    if opening:
        yield text.removing(opening)


def _width(text: Text, line: int) -> int:
    return len(text.indent(line).expandtabs(4))
