"""Code in any language as tokens whose shapes outlast renaming, layout and small rewrites."""

import re
from bisect import bisect_right
from typing import NamedTuple

from grader.languages.lexers import language_name, lexemes


class Token(NamedTuple):
    kind: str
    """comment, text, number, keyword, name or sign."""
    shape: str
    """The same for all names, for all texts, and for spellings that mean much the same."""
    text: str
    line: int


class Tokens(NamedTuple):
    code: list[Token]
    comments: list[Token]
    language: str


# What can be added or left out with little thought.
_DROPPED = "{ } ; : public private protected static final const let var inline unsigned signed pass"
_ALIKE = {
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
_SHAPES = dict.fromkeys(_DROPPED.split(), "") | {
    word: shape for shape, words in _ALIKE.items() for word in words.split()
}
_SELF = ("self", "this")
_ARITHMETIC = ("+", "-", "*", "/", "%", "//")
_LONGEST_TARGET = 8


def tokens(name: str, text: str) -> Tokens:
    """`name` tells the language. `x++`, `++x`, `x += 1` and `x = x + 1` come out the same."""
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    code: list[Token] = []
    comments = []
    for kind, characters, offset in lexemes(name, text):
        line = bisect_right(starts, offset)
        if kind == "comment":
            comments.append(Token(kind, kind, characters, line))
            continue
        shape = _SHAPES.get(characters, characters) if kind in ("sign", "keyword") else kind
        if shape == "." and code and code[-1].text in _SELF:
            code.pop()
        elif shape in ("++", "--"):
            sign = f"{shape[0]}="
            step = [Token(kind, sign, sign, line), Token("number", "number", "1", line)]
            follows = text[max(0, offset - 40) : offset].rstrip(" ")[-1:]
            if follows.isalnum() or follows in ("]", "_") or not _starts_name(text, offset + 2):
                code += step
            else:
                code.append(Token("prefix", sign, sign, line))
        elif kind == "name" and code and code[-1].kind == "prefix" and characters not in _SELF:
            step = [code.pop()._replace(kind="sign"), Token("number", "number", "1", line)]
            code += [Token(kind, shape, characters, line), *step]
        elif shape in _ARITHMETIC and (size := _repeated_target(code)):
            code[-size - 1 :] = [Token(kind, f"{shape}=", f"{shape}=", line)]
        elif shape == "if" and code and code[-1].shape == "else" and code[-1].line == line:
            code[-1] = Token(kind, "elif", "elif", line)
        elif shape:
            code.append(Token(kind, shape, characters, line))
    return Tokens(code, comments, language_name(name, text))


def _starts_name(text: str, offset: int) -> bool:
    return text[offset : offset + 40].lstrip(" ")[:1].isidentifier()


def _repeated_target(code: list[Token]) -> int:
    """The number of tokens in `x`, where the code ends in `x = x`."""
    for size in range(1, min(_LONGEST_TARGET, (len(code) - 1) // 2) + 1):
        if code[-size - 1].shape == "=":
            before, after = code[-2 * size - 1 : -size - 1], code[-size:]
            return size if [one.text for one in before] == [one.text for one in after] else 0
    return 0
