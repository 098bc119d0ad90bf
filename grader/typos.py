"""Help with typing mistakes: "did you mean", and characters that come from pasting."""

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
