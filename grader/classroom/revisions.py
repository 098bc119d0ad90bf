"""Where the lines of a file went when it was handed in again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import PurePosixPath

_MOST_EQUAL_PAIRS = 30_000
"""With more, common lines anchor nothing, since they can make the search take seconds."""
_MOST_EDITED_PAIRS = 400
_LONGEST_COMPARED = 200
_ALIKE = 0.7


@dataclass(frozen=True)
class Revision:
    """One file, before and now."""

    old_path: str
    path: str
    lines: tuple[int, ...]
    """Where each old line is now, or 0."""
    edited: tuple[int, ...]
    """The old lines that were found again, but in other words."""

    def line(self, old: int) -> int | None:
        return (self.lines[old - 1] or None) if old <= len(self.lines) else None


def split(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def matcher(old: Sequence[str], new: Sequence[str]) -> "SequenceMatcher[str]":
    counts = Counter(new)
    pairs = sum(counts[line] for line in old)
    return SequenceMatcher(None, old, new, autojunk=pairs > _MOST_EQUAL_PAIRS)


def renames(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """The present path of each old file that has one. A folder or capitals may have changed."""
    paths = {path: path for path in old if path in new}
    for path in sorted(old.keys() - new.keys()):
        name = PurePosixPath(path).name.casefold()
        free = new.keys() - paths.values()
        alike = [p for p in free if PurePosixPath(p).name.casefold() == name or new[p] == old[path]]
        if len(alike) == 1:
            paths[path] = alike[0]
    return paths


def compare(old: Mapping[str, str], new: Mapping[str, str]) -> tuple[Revision, ...]:
    """From texts by path. A file that is as it was has no revision."""
    paths = renames(old, new)
    revisions = []
    for old_path, text in old.items():
        path = paths.get(old_path, old_path)
        if path != old_path or new.get(path) != text:
            revisions.append(Revision(old_path, path, *_follow(text, new.get(path, ""))))
    return tuple(revisions)


def _follow(before: str, after: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Blind to spacing. Lines that stayed come first, then those that moved, then the edited."""
    old, new = (["".join(line.split()) for line in split(text)] for text in (before, after))
    found: dict[int, int] = {}
    blocks = matcher(old, new).get_opcodes()
    for tag, start, end, new_start, new_end in blocks:
        if tag == "equal":
            found.update(zip(range(start, end), range(new_start, new_end), strict=True))

    taken = set(found.values())
    left = [at for at in range(len(old)) if at not in found]
    free = [at for at in range(len(new)) if at not in taken]
    were, are = Counter(old[at] for at in left), Counter(new[at] for at in free)
    places = {new[at]: at for at in free}
    found |= {at: places[old[at]] for at in left if were[old[at]] == are[old[at]] == 1}

    taken, edited = set(found.values()), []
    for _, start, end, new_start, new_end in blocks:
        left = [at for at in range(start, end) if at not in found]
        free = [at for at in range(new_start, new_end) if at not in taken]
        if len(left) * len(free) <= _MOST_EDITED_PAIRS:
            pairs = sorted((-_likeness(old[a], new[b]), a, b) for a in left for b in free)
            for likeness, a, b in pairs:
                if -likeness >= _ALIKE and a not in found and b not in taken:
                    found[a] = b
                    taken.add(b)
                    edited.append(a + 1)
    return tuple(found.get(at, -1) + 1 for at in range(len(old))), tuple(edited)


def _likeness(old: str, new: str) -> float:
    return SequenceMatcher(None, old[:_LONGEST_COMPARED], new[:_LONGEST_COMPARED], False).ratio()
