"""Edits that undo a slip of one token, in any language. The text need not compile."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from grader.languages.base import Language
from grader.typos import is_typo, retyped

_NAME = r"[^\W\d]\w*"
_OPERATOR = r"[-+*/%<>=!&|]=|&&|\|\||\+\+|--|->|::|\S"
_PUNCTUATION = frozenset(";:,.`\\$#@?")
_BEFORE_CLOSING_QUOTE = r"(?= [+%:] | if | else |[+,;:)\]}]|\.\w+\(|\s*$)"
_AFTER_OPENING_QUOTE = r"(?:[(\[{]|[=+,?:] ?|\b(?:return|case|else|in) )(?=[^\s=])"


@dataclass(frozen=True)
class Edit:
    text: str
    """The whole file, after it."""
    line: int
    change: str
    is_guess: bool = False
    """It chooses a name, and counts only if no other name would do."""


class Token(NamedTuple):
    text: str
    start: int
    end: int
    line: int


class Text:
    """A source file, and the edits of it."""

    def __init__(self, language: Language, text: str) -> None:
        self.language = language
        self.text = text
        self.lines = text.split("\n")
        self._starts = [0, *(found.end() for found in re.finditer("\n", text))]

    @cached_property
    def tokens(self) -> list[Token]:
        """Without the comments."""
        pattern = rf"(?P<comment>{self.language.comment})|{self.language.string}|\w+|{_OPERATOR}"
        return [
            Token(found[0], *found.span(), self.line_at(found.start()))
            for found in re.finditer(pattern, self.text, re.DOTALL)
            if not found["comment"]
        ]

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(token.text for token in self.tokens if token.text.isidentifier())

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def offset(self, line: int, column: int = 0) -> int:
        return self._starts[min(line, len(self.lines)) - 1] + column

    def line(self, number: int) -> str:
        return self.lines[min(number, len(self.lines)) - 1]

    def indent(self, line: int) -> str:
        text = self.line(line)
        return text[: len(text) - len(text.lstrip(" \t"))]

    def on_line(self, line: int) -> list[Token]:
        return [token for token in self.tokens if token.line == line]

    def line_before(self, line: int) -> int:
        """The nearest one above that has code, or else the line itself."""
        return max((token.line for token in self.tokens if token.line < line), default=line)

    def near(self, line: int, column: int) -> list[Token]:
        """The tokens of the line and of the one before, the nearest to the column first."""
        at = self.offset(line, column)
        tokens = {*self.on_line(self.line_before(line)), *self.on_line(line)}
        return sorted(tokens, key=lambda t: (t.line != line, abs(t.start - at), t.start))

    def splice(self, start: int, end: int, new: str, change: str) -> Edit:
        return Edit(self.text[:start] + new + self.text[end:], self.line_at(start), change)

    def adding(self, at: int, new: str) -> Edit:
        return self.splice(at, at, new, f"added `{new.strip()}`")

    def removing(self, token: Token) -> Edit:
        joins = re.fullmatch(r"\w.+\w", self.text[max(token.start - 1, 0) : token.end + 1])
        return self.splice(token.start, token.end, " " if joins else "", f"removed `{token.text}`")

    def replacing(self, token: Token, new: str) -> Edit:
        return self.splice(token.start, token.end, new, f"changed `{token.text}` to `{new}`")

    def renaming(self, old: str, new: str) -> Edit:
        """Every use of the name. The edit has the line that declares it, as far as can be told."""
        tokens = [token for token in self.tokens if token.text == old]
        text = self.text
        for token in reversed(tokens):
            text = text[: token.start] + new + text[token.end :]
        declaring = (t for t in tokens if self.line(t.line).rstrip().endswith(("{", ":")))
        return replace(self.replacing(next(declaring, tokens[0]), new), text=text)

    def pasted(self, line: int) -> Iterator[Edit]:
        """What comes from a slide or a chat: curly quotes, odd spaces, a fence of backticks."""
        written, start = self.line(line), self.offset(line)
        if re.fullmatch(r"\s*```\w*\s*", written):
            yield self.splice(start, start + len(written), "", "removed the line of backticks")
        if retyped(written) == written:
            return
        change = "retyped pasted characters"
        literal = f"{self.language.comment}|{self.language.string}"
        quoted = r"""[“”][^“”"\n]*[“”"]|"[^“”"\n]*[“”](?![^"\n]*")|[‘’][^‘’'\n]*[‘’']"""

        def plain(found: re.Match[str]) -> str:
            part = found[0]
            if found["quoted"]:
                return retyped(part[0]) + part[1:-1] + retyped(part[-1])
            return part if found["literal"] else retyped(part)

        pattern = f"(?P<quoted>{quoted})|(?P<literal>{literal})|[^ -~]"
        yield Edit(re.sub(pattern, plain, self.text, flags=re.DOTALL), line, change)
        yield self.splice(start, start + len(written), retyped(written), change)

    def quotes(self, line: int, known: Collection[str]) -> list[Edit]:
        """For a literal that is never closed. Those that leave no unknown name come first."""
        last = self.on_line(line)[-1:]
        if not last or (quote := last[0].text[0]) not in "\"'":
            return []
        if len(last[0].text) > 1 and last[0].text.endswith(quote):
            return []
        written, start = self.line(line), self.offset(line)
        places = [
            found.end()
            for pattern in (_BEFORE_CLOSING_QUOTE, _AFTER_OPENING_QUOTE, r"^\s*")
            for found in re.finditer(pattern, written)
        ]
        edits = [self.adding(start + place, quote) for place in places]
        edits.append(self.removing(Token(quote, last[0].start, last[0].start + 1, line)))
        elsewhere = {token.text for token in self.tokens if token.line != line}

        def unknown(edit: Edit) -> int:
            code = self.language.code_only(edit.text[start:].partition("\n")[0])
            names = set(re.findall(_NAME, code)).difference(elsewhere, known, "f")
            return len(names) + abs(
                len(re.findall(r"[(\[]", code)) - len(re.findall(r"[)\]]", code))
            )

        return sorted(edits, key=unknown)

    def brackets(
        self, line: int, column: int, pairs: Iterable[str], library: Collection[str]
    ) -> Iterator[Edit]:
        """For each of the pairs, such as `()`, whose halves do not come equally often."""
        near = self.near(line, column)
        for opening, closing in map(tuple, pairs):
            surplus = _surplus(self.tokens, opening, closing) or _surplus(near, opening, closing)
            extra = [token for token in near if token.text == (opening if surplus > 0 else closing)]
            if surplus > 0:
                yield from map(self.removing, filter(self._is_out_of_place, extra))
                for number in dict.fromkeys([token.line for token in extra] + [line]):
                    tokens = self.on_line(number)
                    ends = [t for t in reversed(tokens) if re.search(r"""[\w"')\]}(\[]$""", t.text)]
                    yield from (self.adding(token.end, closing) for token in ends[:8])
            elif surplus < 0:
                yield from self._openings(near, opening, library)
            if surplus:
                yield from map(self.removing, extra)

    def _is_out_of_place(self, bracket: Token) -> bool:
        """It follows a number, or a name that the file has elsewhere without such a bracket."""
        before = self.tokens[self.tokens.index(bracket) - 1].text
        return before.isdigit() or (
            self.names[before] > 1 and self._pairs[before, bracket.text] == 1
        )

    @cached_property
    def _pairs(self) -> Counter[tuple[str, str]]:
        return Counter(pairwise(token.text for token in self.tokens))

    def _openings(
        self, near: list[Token], opening: str, library: Collection[str]
    ) -> Iterator[Edit]:
        """After a keyword, or inside a word that is two known names: `maxgames` for `max(games`."""
        known = {*self.names, *library}
        for token in near:
            if self.names[token.text] == 1 and token.text not in library:
                for at in range(len(token.text) - 1, 0, -1):
                    head, tail = token.text[:at], token.text[at:]
                    if head in known and (tail in known or tail.isdigit()):
                        yield self.adding(token.start + at, opening)
        callees = {n for n in self.names if self.names[n] == 1 or self._pairs[n, opening]}
        callees.update(library)
        following = dict(zip(self.tokens, self.tokens[1:], strict=False))
        for token in near:
            after = following.get(token)
            if after and token.text in ("if", "while", "for", "switch", "catch"):
                yield self.adding(after.start, opening)
            elif after and after.text[0] in "\"')!" and token.text in callees:
                yield self.adding(token.end, opening)

    def keywords(self, line: int, column: int, words: Collection[str]) -> Iterator[Edit]:
        for token in self.near(line, column):
            if token.text.isidentifier() and token.text not in words and self.names[token.text] < 3:
                for word in sorted(words):
                    if is_typo(token.text, word, shortest=3):
                        yield self.replacing(token, word)

    def strays(self, line: int, column: int) -> Iterator[Edit]:
        """Removing a name or an operator would change the meaning, unless it is there twice."""
        before = dict(zip(self.tokens[1:], self.tokens, strict=False))
        for token in self.near(line, column):
            doubled = token in before and before[token].text == token.text
            if doubled or token.text in _PUNCTUATION:
                yield self.removing(token)

    def respellings(self, token: Token, fixed: Collection[str]) -> Iterator[Edit]:
        """For a name that is not declared. The `fixed` names are known to be spelt right."""
        alike = [name for name in sorted({*self.names, *fixed}) if is_typo(token.text, name)]
        same_letters = [name for name in alike if name.casefold() == token.text.casefold()]
        # `bolean` is `boolean` rather than `Boolean`.
        same_start = [name for name in alike if name[0] == token.text[0]]
        for name in same_letters or same_start or alike:
            if name in fixed:
                if token.text not in fixed:
                    yield replace(self.replacing(token, name), is_guess=True)
            elif token.text in fixed or self.names[name] == 1 < self.names[token.text]:
                yield replace(self.renaming(name, token.text), is_guess=True)
            else:
                yield replace(self.replacing(token, name), is_guess=True)


def _surplus(tokens: Iterable[Token], opening: str, closing: str) -> int:
    return sum((token.text == opening) - (token.text == closing) for token in tokens)
