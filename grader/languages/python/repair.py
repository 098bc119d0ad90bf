"""What to try on each of Python's syntax errors. Compiling runs none of the code."""

import builtins
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from grader.languages.python import PYTHON
from grader.languages.python.members import spellings
from grader.languages.python.program import syntax_message
from grader.languages.python.versions import used_files
from grader.languages.repair import MOST_CHARACTERS, CompileError, Repairer, Stage
from grader.languages.token_edits import Edit, Text
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Finding, Location
from grader.model.submission import SourceFile, Submission

_TOKENS = re.compile("unterminated|unmatched|does not match opening|invalid (non-printable )?char")
_HEADS = ("def", "class", "if", "elif", "else", "for", "while", "try", "except", "finally", "with")


class PythonRepairer(Repairer):
    def __init__(self, assignment: Assignment) -> None:
        api = assignment.api
        members = (member for owner in api.classes for member in api.members(owner))
        self._known = {*PYTHON.keywords, *dir(builtins), *api.classes}.union(
            *map(spellings, members)
        )

    def first_error(self, submission: Submission) -> CompileError | None:
        return next(filter(None, map(_first_error, used_files(submission))), None)

    def edits(self, text: Text, error: CompileError) -> Iterator[Edit]:
        line, column = error.line, error.column
        yield from text.pasted(line)
        if error.stage is Stage.TOKENS:
            yield from _docstring_ends(text)
        if quotes := text.quotes(line, self._known):
            yield from quotes
            return
        if "indent" in error.code:
            yield from _indentations(text, line)
            return
        yield from text.brackets(line, column, ("()", "[]", "{}"), self._known)
        if opened := re.search(r"on line (\d+)", error.code):
            yield from text.brackets(int(opened[1]), 0, ("()", "[]", "{}"), self._known)
        if never_closed := re.match(r"'(.)' was never closed", error.code):
            yield from _late_closings(text, line, ")]}"["([{".index(never_closed[1])])
        tokens = text.on_line(line)
        if tokens and tokens[-1].text == ";":
            yield text.replacing(tokens[-1], ":")
        if tokens:
            yield text.adding(tokens[-1].end, ":")
        if [token.text for token in tokens[:2]] == ["else", "if"]:
            yield text.splice(tokens[0].start, tokens[1].end, "elif", "changed `else if` to `elif`")
        yield from text.keywords(line, column, PYTHON.keywords)
        if tokens and tokens[0].text in ("if", "elif", "while"):
            yield from (text.replacing(token, "==") for token in tokens if token.text == "=")
        yield from text.strays(line, column)
        for token, after in pairwise(tokens):
            if re.match(r"""[\w"')\]] +[\w"']""", text.text[token.end - 1 : after.end]):
                yield from (text.adding(token.end, mark) for mark in ",:")
        if tokens and "comma" in error.code:
            yield text.adding(tokens[-1].end, ",")
        # A line that has left its block shows as `else` without `if`, or `return` outside `def`.
        yield from _indentations(text, line)

    def stubs(self, text: Text, error: CompileError, message: str) -> Iterator[Edit]:
        heads = re.finditer(
            r"(?m)^([ \t]*)def +(\w+) *\([^#]*?\)[^:\n]*: *$", PYTHON.code_only(text.text)
        )
        for head in heads:
            body = [token for token in text.tokens if token.start >= head.end()]
            outside = (
                token
                for token in body
                if token.start - text.offset(token.line) <= len(head[1]) and token.text not in ")]}"
            )
            end = next((text.offset(token.line) - 1 for token in outside), len(text.text))
            body = [token for token in body if token.end <= end]
            if not body or not body[0].line <= error.line <= text.line_at(end):
                continue
            indent = text.indent(body[0].line)
            if len(body) > 1 and body[0].text.startswith(('"""', "'''")):
                body = body[1:]
            start, end = text.offset(body[0].line), body[-1].end
            stub = f'{indent}raise NotImplementedError("{message}")'
            stub += "\n" * text.text.count("\n", start, end)
            edit = text.splice(start, end, stub, f"left out the body of `{head[2]}`")
            yield replace(edit, line=error.line)

    def load_edit(self, text: Text, failure: Finding) -> Edit | None:
        name = re.search(r"NameError: name '(\w+)'", failure.message)
        if not (name and failure.location and failure.location.line):
            return None
        uses = [token for token in text.on_line(failure.location.line) if token.text == name[1]]
        edits = list(text.respellings(uses[0], self._known)) if uses else []
        return edits[0] if len(edits) == 1 else None


def _first_error(source: SourceFile) -> CompileError | None:
    if len(source.text) > MOST_CHARACTERS:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source.text, "<submission>", "exec", dont_inherit=True)
    except SyntaxError as error:
        line = min(error.lineno or 1, source.text.count("\n") + 1)
        message = syntax_message(error.msg, source.text.split("\n")[line - 1], error.offset)
        return CompileError(
            file=source.name,
            line=line,
            column=max((error.offset or 1) - 1, 0),
            stage=Stage.TOKENS if _TOKENS.search(error.msg) else Stage.SYNTAX,
            code=error.msg,
            finding=Finding(message, Location(source.name, line)),
        )
    except (ValueError, RecursionError, MemoryError) as error:
        raise GraderError(f"{source.name} is too much for the compiler.") from error
    return None


def _late_closings(text: Text, line: int, closing: str) -> Iterator[Edit]:
    """For a bracket that spans lines: after the last line that is indented further."""
    depth = len(text.indent(line))
    later = (token for token in text.tokens if token.line > line)
    inside = list(takewhile(lambda token: len(text.indent(token.line)) > depth, later))
    stops = [before for before, token in pairwise(inside) if token.text in ("->", ":")]
    for token in (*inside[-1:], *stops[:3]):
        yield text.adding(token.end, closing)


def _docstring_ends(text: Text) -> Iterator[Edit]:
    """One quote too few turns every later docstring inside out, so the error is at the last."""
    for found in re.finditer('""[“”]|[“”]""|"[“”]"(?!")', text.text):
        yield text.splice(*found.span(), '"""', "retyped pasted characters")
    for found in re.finditer(r'(?m)^[ \t]*""(?=\w)|(?<=[^"\s(=,])""?$|^[ \t]*""$', text.text):
        if found[0].endswith('""') or '"""' in text.line(text.line_at(found.start())):
            yield text.adding(found.end(), '"' * (3 - found[0].count('"')))


def _indentations(text: Text, line: int) -> Iterator[Edit]:
    """Move the line, or the one above it, to a depth that its neighbours have. The least first."""
    if "\t" in text.indent(line) + text.indent(text.line_before(line)):
        for size in (4, 8):
            spaced = "\n".join(
                text.indent(number).expandtabs(size) + written.lstrip(" \t")
                for number, written in enumerate(text.lines, 1)
            )
            yield Edit(spaced, line, "changed tabs to spaces")
    moves = []
    for number in (line, text.line_before(line)):
        above = text.line_before(number)
        below = min((t.line for t in text.tokens if t.line > number), default=number)
        written = text.indent(number)
        used = {text.indent(t.line) for t in text.tokens if t.line < number and t.text in _HEADS}
        step = min(filter(None, used), key=len, default="    ")
        depths = [text.indent(below), text.indent(above), text.indent(above) + step, *sorted(used)]
        for depth in dict.fromkeys(depths):
            if depth != written:
                # A depth that is no whole number of steps is the slip itself.
                odd = bool(len(written) % len(step))
                rank = (not odd, bool(len(depth) % len(step)), abs(len(depth) - len(written)))
                moves.append((rank, number, depth))
    for _, number, depth in sorted(moves, key=lambda move: move[0]):
        start = text.offset(number)
        yield text.splice(start, start + len(text.indent(number)), depth, "changed the indentation")
