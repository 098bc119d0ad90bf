"""Code in any language as tokens whose shapes outlast renaming, layout and small rewrites."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.languages.lexers import language_name, lexemes
from grader.languages.rewrites import Token, normalized, without_idle


class Tokens(NamedTuple):
    sections: list[list[Token]]
    """The code, cut between functions, so that their order does not matter."""
    asides: list[Token]
    """Comments, and values that are stored and never read."""
    language: str


_ALIKE = {
    # What can be added or left out with little thought.
    "": "public private protected static final const let var inline unsigned signed",
    "type": "int long short byte float double char bool boolean size_t auto void",
    "loop": "for while",
    "<": "> <= >=",
    "==": "=== != !==",
    "&&": "and",
    "||": "or",
    "!": "not",
    ".": "-> ::",
    "true": "True",
    "false": "False",
    "null": "None NULL nullptr nil undefined",
}
_SHAPES = {word: shape for shape, words in _ALIKE.items() for word in words.split()}
_PUNCTUATION = {"{", "}", ";", ":", "pass"}
_DEFINES = {"def", "class", "function", "fn", "func", "fun", "sub"}


def tokens(name: str, text: str, keep_idle: bool = False) -> Tokens:
    """`name` tells the language. `keep_idle` leaves values that are never read in the code."""
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    indents = [0, *(len(line) - len(line.lstrip()) for line in text.split("\n"))]
    code: list[Token] = []
    comments: list[Token] = []
    for kind, characters, offset in lexemes(name, text):
        shape = _SHAPES.get(characters, characters) if kind in ("sign", "keyword") else kind
        if shape:
            # Twice as fast as `Token(...)`, in the loop that takes most of a comparison's time.
            token = tuple.__new__(Token, (kind, shape, characters, bisect_right(starts, offset)))
            (comments if kind == "comment" else code).append(token)
    code, idle = (code, []) if keep_idle else without_idle(code)
    sections = (
        [token for token in normalized(section, indents) if token.shape not in _PUNCTUATION]
        for section in _sections(code)
    )
    return Tokens([*filter(None, sections)], comments + idle, language_name(name, text))


def _sections(code: list[Token]) -> Iterator[list[Token]]:
    """Cuts before a word such as `def`, and around `name(...) {...}`."""
    cuts = {0, len(code)}
    statement = 0
    opened: list[int] = []
    before_bracket = ""
    is_function: list[bool] = []
    for at, (_, shape, _, _) in enumerate(code):
        if shape in _DEFINES:
            cuts.add(at)
        elif shape == "(":
            opened.append(at)
        elif shape == ")" and opened:
            before_bracket = code[opened.pop() - 1].shape
        elif shape in ("{", "}", ";") and not opened:
            if shape == "{":
                ends_head = code[at - 1].shape in ("name", "type", ")")
                is_function.append(before_bracket == "name" and ends_head)
                if is_function[-1]:
                    cuts.add(statement)
            elif shape == "}" and is_function and is_function.pop():
                cuts.add(at + 1)
            statement, before_bracket = at + 1, ""
    return (code[start:end] for start, end in pairwise(sorted(cuts)))
