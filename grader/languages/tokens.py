"""Code in any language as tokens, for comparing works. It need not compile."""

import re
from typing import NamedTuple

from grader.languages import language_of


class Token(NamedTuple):
    shape: str
    """What is left of it after renaming."""
    text: str
    line: int


def tokens(name: str, text: str) -> list[Token]:
    language = language_of(name)
    keywords = language.keywords if language else ()
    code = language.code_only(text) if language else text
    return [
        Token(word if word in keywords or not word.isidentifier() else "name", word, number)
        for number, line in enumerate(code.split("\n"), 1)
        for word in re.findall(r"\w+|\S", line)
    ]
