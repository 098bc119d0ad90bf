"""Undoes the small rewrites that disguise a copy, by giving each family of them one form.

The result is compared and never run, so it need only be the same for both forms.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple


class Token(NamedTuple):
    kind: str
    """comment, text, number, keyword, name or sign."""
    shape: str
    """The same for all names, for all texts, and for spellings that mean much the same."""
    text: str
    line: int


_SELF = ("self", "this")
_ARITHMETIC = {"+", "-", "*", "/", "%", "//"}
_TAKES_A_VALUE = {"=", "return", *(f"{sign}=" for sign in _ARITHMETIC)}
_COMPARES = ("<", "==")
_LITERALS = {"number", "text", "null", "true", "false"}
_VALUES = {"name", *_LITERALS}
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}
_IN_OPERANDS = {".", *_VALUES, *_ARITHMETIC, *_BRACKETS}
# In tokens. They keep the time linear on any text.
_LONGEST_OPERAND = 30
_LONGEST_TARGET = 8
_LONGEST_HEAD = 100


def normalized(code: list[Token], indents: Sequence[int]) -> list[Token]:
    """`indents` is by line number."""
    return _turned(_as_while(_unwrapped(_shorthand(code)), indents))


def without_idle(code: list[Token]) -> tuple[list[Token], list[Token]]:
    """The code without each `x = 5` whose `x` is never read, and the values of those."""
    stores, read = [], set()
    for at, token in enumerate(code):
        if token.kind == "name":
            if _stores_literal(code, at):
                stores.append(at)
            else:
                read.add(token.text)
    idle = [at for at in stores if code[at].text not in read]
    gone = {place for at in idle for place in range(at, at + 3)}
    gone.update(at - 1 for at in idle if code[at - 1].shape == "type")
    kept = [token for at, token in enumerate(code) if at not in gone]
    return kept, [code[at + 2] for at in idle]


def _stores_literal(code: list[Token], at: int) -> bool:
    return (
        at + 2 < len(code)
        and code[at + 1].shape == "="
        and code[at + 2].shape in _LITERALS
        and not (at and code[at - 1].shape in ("(", ",", "."))
        and _ends_statement(code, at + 2)
    )


def _ends_statement(code: list[Token], at: int) -> bool:
    return all(after.kind != "sign" or after.shape == ";" for after in code[at + 1 : at + 2])


def _shorthand(code: list[Token]) -> list[Token]:
    """`x++`, `++x`, `x = x + 1` and `this.x += 1` all become `x += 1`."""
    done: list[Token] = []
    step: list[Token] = []
    for token in code:
        shape = token.shape
        if shape == "." and done and done[-1].text in _SELF:
            done.pop()
        elif shape in ("++", "--"):
            step = _made(token, f"{shape[0]}=", "1")
            if done and done[-1].shape in ("name", "]"):
                done += step
                step = []
        elif step and shape == "name":
            done += (token, *step)
            step = []
        elif shape in _ARITHMETIC and (size := _repeated_target(done)):
            done[-size - 1 :] = _made(token, f"{shape}=")
        elif shape == "elif":
            done += _made(token, "else", "if")
        else:
            done.append(token)
    return done


def _repeated_target(code: list[Token]) -> int:
    """The number of tokens in `x`, where the code ends in `x = x`."""
    for size in range(1, min(_LONGEST_TARGET, (len(code) - 1) // 2) + 1):
        if code[-size - 1].shape == "=":
            before, after = code[-2 * size - 1 : -size - 1], code[-size:]
            return size if [one.text for one in before] == [one.text for one in after] else 0
    return 0


def _unwrapped(code: list[Token]) -> list[Token]:
    """Without the brackets in `x += (a - b)` and `return (a)`."""
    needless: set[int] = set()
    for at, (before, token) in enumerate(pairwise(code), 1):
        if token.shape == "(" and before.shape in _TAKES_A_VALUE:
            marks = _marks(code, at, ",")
            if len(marks) == 2 and _ends_statement(code, marks[1]):
                needless.update(marks)
    return [token for at, token in enumerate(code) if at not in needless] if needless else code


def _as_while(code: list[Token], indents: Sequence[int]) -> list[Token]:
    """A loop that counts becomes its start, a `while` loop, and its step at the body's end."""
    done: list[Token] = []
    by_braces: list[tuple[int, list[Token]]] = []
    by_indent: list[tuple[Token, list[Token]]] = []
    at = depth = 0
    while at < len(code):
        token = code[at]
        while by_indent and _is_outside(token, by_indent[-1][0], indents):
            done += _moved(by_indent.pop()[1], done[-1])
        if token.text == "for" and (marks := _range_marks(code, at)):
            name, bounds = code[at + 1], [code[a + 1 : b] for a, b in pairwise(marks)]
            start, stop = bounds[:2] if len(bounds) > 1 else (_made(token, "0"), bounds[0])
            is_down = len(bounds) > 2 and code[marks[2] + 1].shape == "-"
            test = [name, token._replace(kind="sign", shape="<", text="<>"[is_down]), *stop]
            done += (name, *_made(token, "="), *start, token, *test)
            by_indent.append((token, [name, *_made(token, "-=" if is_down else "+=", "1")]))
            at = marks[-1]
        elif token.text == "for" and len(marks := _marks(code, at + 1, ";")) == 4:
            start, test, step = (code[a + 1 : b] for a, b in pairwise(marks))
            done += (*start, token, code[marks[0]], *test, code[marks[-1]])
            by_braces.append((depth, [*step, *_made(token, ";")]))
            at = marks[-1]
        else:
            done.append(token)
            depth += (token.shape == "{") - (token.shape == "}")
            while by_braces and token.shape in ("}", ";") and by_braces[-1][0] >= depth:
                done += _moved(by_braces.pop()[1], token)
        at += 1
    for _, step in reversed(by_indent):
        done += _moved(step, done[-1])
    return done


def _is_outside(token: Token, loop: Token, indents: Sequence[int]) -> bool:
    return token.line > loop.line and indents[token.line] <= indents[loop.line]


def _range_marks(code: list[Token], at: int) -> list[int]:
    """As `_marks`, for `for x in range(...):`."""
    if [token.text for token in code[at + 2 : at + 4]] != ["in", "range"]:
        return []
    marks = _marks(code, at + 4, ",")
    return marks if marks and marks[-1] + 1 < len(code) and code[marks[-1] + 1].text == ":" else []


def _marks(code: list[Token], bracket: int, separator: str) -> list[int]:
    """The places of a bracket, of the separators in it, and of its end. Empty if it has none."""
    marks, depth = [bracket], 0
    for at, token in enumerate(code[bracket : bracket + _LONGEST_HEAD], bracket):
        depth += _BRACKETS.get(token.shape, 0)
        if depth < 1:
            return [*marks, at] if at > bracket else []
        if depth == 1 and token.shape == separator:
            marks.append(at)
    return []


def _turned(code: list[Token]) -> list[Token]:
    """Puts the sides of each comparison in one order, so that `b > a` is `a < b`."""
    for at in [at for at, token in enumerate(code) if token.shape in _COMPARES]:
        if code[at].shape in _COMPARES:
            start, end = _operand(code, at, -1), _operand(code, at, 1) + 1
            left, right = code[start:at], code[at + 1 : end]
            shapes = [[token.shape for token in side] for side in (left, right)]
            is_turned = shapes[0] > shapes[1] or (shapes[0] == shapes[1] and ">" in code[at].text)
            if left and right and is_turned:
                code[start:end] = (*right, code[at], *left)
    return code


def _operand(code: list[Token], sign: int, step: int) -> int:
    """The far end of the value on one side of a sign."""
    at, depth = sign, 0
    while 0 <= at + step < len(code) and abs(at - sign) < _LONGEST_OPERAND:
        shape = code[at + step].shape
        if not depth:
            first, second = (code[at].shape, shape)[::step]
            starts_anew = second in _VALUES and (first in _VALUES or first in (")", "]"))
            if starts_anew or shape not in _IN_OPERANDS:
                break
        depth += _BRACKETS.get(shape, 0) * step
        if depth < 0:
            break
        at += step
    return at


def _made(beside: Token, *texts: str) -> list[Token]:
    return [
        Token("number", "number", text, beside.line)
        if text.isdigit()
        else Token("sign", text, text, beside.line)
        for text in texts
    ]


def _moved(code: list[Token], beside: Token) -> list[Token]:
    return [token._replace(line=beside.line) for token in code]
