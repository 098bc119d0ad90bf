"""Splits code into comments, texts, numbers, words and signs. It need not compile.

Pygments knows hundreds of languages, and reads those that an assignment adds. The languages of
large classes each have one regular expression, which is several times as fast.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from grader.languages.java import JAVA
from grader.languages.python import PYTHON
from grader.languages.recipes import RECIPES
from grader.model import cells

if TYPE_CHECKING:
    from pygments.lexer import Lexer

Lexeme = tuple[str, str, int]
"""Its kind (comment, text, number, keyword, name or sign), its characters and its offset."""

_NUMBER = r"0[xXbB]\w+|(?:\d[\d_]*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?\w*"
_SIGN = r"[=!]==?|\+\+|--|&&|\|\||->|=>|::|(?:<<|>>|//|\*\*|[-+*/%&|^<>])=?|\S"
_QUOTED = r'"(?:\\.|[^"\\\n])*+"?' r"|'(?:\\.|[^'\\\n])*+'?"
_C_WORDS = """
    auto bool break case char const continue default do double else enum extern false float for goto
    if inline int long NULL register return short signed size_t sizeof static struct switch true
    typedef union unsigned void volatile while catch class constexpr delete namespace new nullptr
    operator private protected public template this throw try typename virtual
"""
_JAVASCRIPT_WORDS = """
    async await break case catch class const continue default delete do else extends false finally
    for function if in instanceof let new null of return static super switch this throw true try
    typeof undefined var void while yield
"""
# A slash starts a regular expression where no value stands before it.
_JAVASCRIPT_PATTERN = r"(?:(?<=[(,=:!&|])|(?<=[(,=:!&|] ))/(?:\\.|[^/\\\n]){1,200}+/"


@dataclass(frozen=True, eq=False)
class _Syntax:
    comment: str
    text: str
    keywords: Collection[str]
    imports: str = "(?!)"
    """Left out: they follow from the rest, and an editor writes them."""


_C = _Syntax(
    JAVA.comment,
    rf'R"\(.*?(?:\)"|\Z)|{_QUOTED}',
    _C_WORDS.split(),
    r"#[ \t]*(?:include[ \t]*[<\"][^>\"\n]*[>\"]?|pragma once)|using namespace \w+|std::",
)
_SYNTAXES = {
    "python": _Syntax(
        # A text that is a statement is a comment.
        rf"{PYTHON.comment}|^[ \t]*+[rR]?(?=\"{{3}}|'{{3}})(?:{PYTHON.string})",
        f"[rRbBfFuU]{{0,2}}(?:{PYTHON.string})",
        PYTHON.keywords,
        r"^[ \t]*+(?:from [\w.]+ )?import (?:\([\w\s,]*+\)|[^\n#;]*)",
    ),
    "java": _Syntax(
        JAVA.comment,
        JAVA.string,
        JAVA.keywords,
        r"(?:import|package)\s[\w.* ]{1,200};|@Override\b",
    ),
    "c": _C,
    "cpp": _C,
    "javascript": _Syntax(
        JAVA.comment,
        rf"`(?:\\.|[^`\\])*+`?|{_QUOTED}|{_JAVASCRIPT_PATTERN}",
        _JAVASCRIPT_WORDS.split(),
        r"^import\s[^\n;]*|^#![^\n]*|['\"]use strict['\"]",
    ),
}
_UNKNOWN = _Syntax(
    rf"{JAVA.comment}|#[^\n]*", _QUOTED, [*_C_WORDS.split(), *PYTHON.keywords, "end", "then"]
)


def lexemes(name: str, text: str) -> Iterator[Lexeme]:
    language = language_name(name, text)
    if language not in _SYNTAXES and (lexer := _lexer(language, PurePosixPath(name).suffix)):
        return _by_pygments(lexer, text)
    if cells.has_cells(text):
        text = cells.HEADING.sub(lambda found: " " * len(found[0]), text)
        text = "\n".rjust(len(cells.TITLE)) + text.removeprefix(cells.TITLE)
    return _by_expression(_SYNTAXES.get(language, _UNKNOWN), text)


def language_name(name: str, text: str) -> str:
    """By the file's suffix, or else by the program that its `#!` line names. Empty if unknown."""
    if cells.has_cells(text):
        return PYTHON.name
    suffix = PurePosixPath(name).suffix.lower()
    for recipe in RECIPES:
        if suffix in (*recipe.suffixes, *recipe.headers):
            return recipe.name
    program = re.match(r"#! ?\S*/(?:env +(?:-S +)?)?([a-z]+)", text)
    return program[1].replace("node", "javascript") if program else ""


@cache
def _expression(syntax: _Syntax) -> tuple[re.Pattern[str], frozenset[str]]:
    pattern = (
        rf"(?P<comment>{syntax.comment})|(?P<skip>{syntax.imports}|\\\n)|(?P<text>{syntax.text})"
        rf"|(?P<number>{_NUMBER})|(?P<name>[\w$]+)|(?P<sign>{_SIGN})"
    )
    # The first part spares trying each choice at each space.
    pattern = rf"(?:^|(?=\S))(?:{pattern})"
    return re.compile(pattern, re.DOTALL | re.MULTILINE), frozenset(syntax.keywords)


def _by_expression(syntax: _Syntax, text: str) -> Iterator[Lexeme]:
    expression, keywords = _expression(syntax)
    for found in expression.finditer(text):
        kind, characters = found.lastgroup or "skip", found[0]
        if kind != "skip":
            yield "keyword" if characters in keywords else kind, characters, found.start()


@lru_cache(maxsize=64)
def _lexer(language: str, suffix: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language) if language else get_lexer_for_filename(f"a{suffix}")
    except ClassNotFound:
        return None
    return lexer if lexer.name != "Text only" else None


def _by_pygments(lexer: "Lexer", text: str) -> Iterator[Lexeme]:
    """Lexers differ in how they split, so only comments, texts and keywords are taken from them."""
    at = 0
    parts = lexer.get_tokens_unprocessed(f"{text}\n")
    for kind, group in groupby(parts, lambda part: _kind(part[1])):
        characters = "".join(part[2] for part in group)
        if kind in ("comment", "text"):
            yield kind, characters, at
        else:
            for found in _PLAIN.finditer(characters):
                is_keyword = kind == "keyword" and found.lastgroup == "name"
                yield kind if is_keyword else str(found.lastgroup), found[0], at + found.start()
        at += len(characters)


_PLAIN = re.compile(rf"(?P<number>{_NUMBER})|(?P<name>[$@]?\w+)|(?P<sign>{_SIGN})")
_KINDS = {
    "Token.Comment.Preproc": "code",
    "Token.Comment": "comment",
    "Token.Literal.String.Doc": "comment",
    "Token.Literal.String.Symbol": "code",
    "Token.Literal.String": "text",
    "Token.Keyword.Type": "code",
    "Token.Keyword": "keyword",
    "Token.Operator.Word": "keyword",
}


@cache
def _kind(token_type: object) -> str:
    return next((kind for name, kind in _KINDS.items() if str(token_type).startswith(name)), "code")
