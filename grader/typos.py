"""Help with typing mistakes: "did you mean", and characters that come from pasting."""

import re
import unicodedata
from collections.abc import Iterable

_PLAIN = {
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‘’‚‛′´", "'"),
    **dict.fromkeys("‐‑‒–—−", "-"),
    "…": "...",
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}


def nearest(wanted: str, names: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The name that was probably meant to be `wanted`. Leave out names that have another use."""
    from difflib import get_close_matches

    by_key = {_key(name): name for name in sorted(names, reverse=True)}
    matches = get_close_matches(_key(wanted), by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def unknown_name(what: str, name: str, names: Iterable[str]) -> str:
    """A wrong guess costs no points here, so a looser likeness will do."""
    choices = list(dict.fromkeys(names))
    if guess := nearest(name, choices, cutoff=0.6):
        return f"There is no {what} '{name}'. Did you mean '{guess}'?"
    remedy = f"Choose from: {', '.join(choices)}" if choices else "Declare it in assignment.yaml"
    return f"There is no {what} '{name}'. {remedy}."


def _key(name: str) -> str:
    return name.replace("_", "").casefold()


def is_typo(written: str, meant: str, shortest: int = 4) -> bool:
    """They differ in case or underscores, or by one letter, or by two that changed places.

    `scoreA` and `scoreB`, or `set1` and `set2`, are two names and no typo.
    """
    one, other = _key(written), _key(meant)
    if one == other or max(len(one), len(other)) < shortest:
        return one == other and written != meant
    start = _shared(one, other)
    end = _shared(one[start:][::-1], other[start:][::-1])
    was, becomes = one[start : len(one) - end], other[start : len(other) - end]
    if len(was) == len(becomes) == 1:
        labels = (re.findall(r"[A-Z\d]|(?<![^_])[a-z](?![^_])", name) for name in (written, meant))
        return next(labels) == next(labels)
    return len(was + becomes) == 1 or (len(was) == 2 and was == becomes[::-1])


def _shared(one: str, other: str) -> int:
    """The length of their common start."""
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def retyped(text: str) -> str:
    """With each pasted character as the keyboard has it, and without the invisible ones."""
    return "".join(
        _PLAIN.get(one, " " * (unicodedata.category(one) == "Zs")) if _is_odd(one) else one
        for one in text
    )


def odd_character(line: str, column: int | None = None) -> str | None:
    """Sentences on a pasted character in a line that did not compile, or None if it has none.

    Of several, it names the one nearest to `column`, which counts from 1.
    """
    places = [place for place, character in enumerate(line, 1) if _is_odd(character)]
    if not places:
        return None
    place = min(places, key=lambda place: abs(place - (column or 1)))
    character = line[place - 1]
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    if character in _PLAIN:
        return (
            f"Column {place} has {character} ({name}), which often comes from pasting. "
            f"Type {_PLAIN[character]} instead."
        )
    remedy = (
        "Type a plain space instead" if unicodedata.category(character) == "Zs" else "Delete it"
    )
    return f"Column {place} has an invisible character ({name}). {remedy}."


def _is_odd(character: str) -> bool:
    return character in _PLAIN or not (character.isprintable() or character in "\t\n\f")
