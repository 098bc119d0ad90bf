"""Text read as a person marks it: for its words, its numbers, or some phrases."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Context, Decimal
from itertools import product

from grader.model.assignment import Comparison

# The dash of "3-5" is no sign, and the dot of "is.5" or "1.2.3" starts no fraction.
_SIGN = r"(?:(?<![\w)-])[-−][$£€]?)?"
_REST = r"(?:\.[0-9]+)?|(?<![\w.])\.[0-9]+)(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?"
NUMBER = re.compile(rf"{_SIGN}(?:[0-9]+{_REST}")
_GROUPED = re.compile(rf"{_SIGN}(?:(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,9}}(?![0-9])|[0-9]+){_REST}")
_TOKEN = re.compile(rf"{NUMBER.pattern}|[^\W0-9]+|\S")
_PUNCTUATION = re.compile(rf"({NUMBER.pattern})|[-.,:;!?\"()–—…“”«»¡¿]")
_APOSTROPHE = re.compile("['‘’]")
_NEVER_RAISES = Context(traps=[])
_SPARE_NUMBERS = 10
"""With three for each expected one. More would let a program print every likely answer."""
_LISTED = 12


def loosened(text: str, ignore: Sequence[str]) -> str:
    """A number keeps its sign and its point. Symbols such as * and < are no punctuation."""
    if "case" in ignore:
        text = unicodedata.normalize("NFC", text.casefold())
    if "punctuation" in ignore:
        text = _PUNCTUATION.sub(lambda found: found[1] or " ", _APOSTROPHE.sub("", text))
        text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
    return text


def same_number(expected: str, actual: str, tolerance: float) -> bool:
    """In decimal, so that 2.51 is within 0.01 of 2.5, and long integers keep every digit."""
    gap = _NEVER_RAISES.subtract(_value(expected), _value(actual))
    return gap.copy_abs() <= Decimal(repr(tolerance))


def _value(number: str) -> Decimal:
    return Decimal(re.sub("[,$£€]", "", number).replace("−", "-"))


def with_numbers_of(expected: str, actual: str, tolerance: float) -> str:
    """`actual`, with each number that is near enough spelt as in `expected`."""
    numbers = iter(NUMBER.findall(expected))

    def spelt(found: re.Match[str]) -> str:
        due = next(numbers, None)
        return due if due and same_number(due, found[0], tolerance) else found[0]

    return NUMBER.sub(spelt, actual)


def listed_numbers(text: str) -> str:
    found = _GROUPED.findall(text)
    shown = ", ".join(found[:_LISTED]) + ", …" * (len(found) > _LISTED)
    return f"the number{'s' * (len(found) > 1)} {shown}"


def wrong_numbers(expected: str, actual: str, compare: Comparison) -> str:
    """What is amiss, or nothing. 1,234 may be one number or two."""
    readings = [_GROUPED, NUMBER] if re.search("[0-9],[0-9]{3}", expected + actual) else [NUMBER]
    remarks = [
        _wrong_numbers(one.findall(expected), other, actual, compare)
        for one, other in product(readings, repeat=2)
    ]
    return remarks[0] if all(remarks) else ""


def _wrong_numbers(due: list[str], number: re.Pattern[str], text: str, compare: Comparison) -> str:
    got = number.findall(text)
    left = iter(got)
    for at, one in enumerate(due):
        if not any(same_number(one, other, compare.tolerance) for other in left):
            if one in due[:at]:
                return f"The number {one} should come again, after {due[at - 1]}"
            if at and any(same_number(one, other, compare.tolerance) for other in got):
                return f"The number {one} should come after {due[at - 1]}"
            return f"The number {one} is missing"
    most = len(due) if compare.look_for == "only_numbers" else 3 * len(due) + _SPARE_NUMBERS
    # A sentence may mention other numbers, but a bare one is an answer: a loop ran once too often.
    bare = sum(
        len(number.findall(line))
        for line in text.split("\n")
        if not number.sub("", line).strip(" \t,[]")
    )
    if len(got) > most or bare > len(due):
        return f"There are {len(got)} numbers, and there should be {len(due)}"
    return ""


def missing_phrase(phrases: Sequence[str], actual: str, compare: Comparison) -> str:
    """What is amiss, or nothing. "valid" is not found in "invalid", nor "5" in "15" or "-5"."""
    got, start = tokens(actual, compare), 0
    for at, phrase in enumerate(phrases):
        due = tokens(phrase, compare)
        end = _end_of(due, got, start, compare)
        if end is None:
            if phrase in phrases[:at]:
                return f'"{phrase}" should come {phrases.count(phrase)} times'
            if at and _end_of(due, got, 0, compare) is not None:
                return f'"{phrase}" should come after "{phrases[at - 1]}"'
            return f'"{phrase}" is missing'
        start = end
    return ""


def tokens(text: str, compare: Comparison) -> list[str]:
    for pattern, replacement in compare.replace.items():
        text = re.sub(pattern, replacement, text)
    return _TOKEN.findall(loosened(unicodedata.normalize("NFC", text), compare.ignore))


def _end_of(due: list[str], got: list[str], start: int, compare: Comparison) -> int | None:
    def same(one: str, other: str) -> bool:
        return one == other or (
            compare.look_for != "text"
            and bool(NUMBER.fullmatch(one) and NUMBER.fullmatch(other))
            and same_number(one, other, compare.tolerance)
        )

    for at in range(start, len(got) - len(due) + 1):
        if all(map(same, due, got[at : at + len(due)])):
            return at + len(due)
    return None


_PIECE = re.compile(r"(\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.)([*+?]|\{[0-9,]+\})?\??", re.DOTALL)
_CLASSES = {
    ".": ("any character", "any text"),
    r"[^\n]": ("any character", "any text on one line"),
    r"\d": ("a digit", "digits"),
    "[0-9]": ("a digit", "digits"),
    r"\w": ("a letter or digit", "a word"),
    r"\s": ("a space", "spaces"),
    " ": ("a space", "spaces"),
    r"\S": ("a visible character", "visible characters"),
    r"\n": ("a new line", "new lines"),
}
_ANY_FORM = "text in the form that the assignment describes"


def pattern_in_words(pattern: str) -> str:
    """Students never see a regular expression. One with groups or choices gets general words."""
    flag = "(?i)"
    any_case, pattern = pattern.startswith(flag), pattern.removeprefix(flag).removeprefix("^")
    parts: list[str] = []
    for atom, count in _PIECE.findall(re.sub(r"(?<!\\)\$\Z", "", pattern)):
        is_plain = re.fullmatch(r"\\\W|[^.()|^$\\]", atom)
        if is_plain and not count:
            joins = parts and parts[-1].startswith('"')
            parts.append((parts.pop()[:-1] if joins else '"') + f'{atom[-1]}"')
        elif is_plain and count == "?":
            parts.append(f'perhaps "{atom[-1]}"')
        elif atom in _CLASSES and not count.startswith("{"):
            one, many = _CLASSES[atom]
            optional = count == "?" or (count == "*" and not many.startswith("any"))
            parts.append("perhaps " * optional + (many if count in ("*", "+") else one))
        elif atom in (r"\d", "[0-9]") and count[1:-1].isdigit():
            parts.append(f"{count[1:-1]} digits")
        else:
            return _ANY_FORM
    match parts:
        case ["any text", "a visible character", "any text"]:
            words = "text that is not blank"
        case ["any text on one line", "a visible character", "any text on one line", *rest] if (
            rest in ([], ["perhaps spaces"])
        ):
            words = "one line of text that is not blank"
        case ["any text", middle, "any text"]:
            words = f"text that contains {middle}"
        case [first, "any text"]:
            words = f"text that starts with {first}"
        case ["any text", last]:
            words = f"text that ends with {last}"
        case _:
            words = ", then ".join(parts) or "empty text"
    return words + ", in upper or lower case" * any_case
