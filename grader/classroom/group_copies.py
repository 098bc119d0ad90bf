"""Older Moodle gives each member a copy of a group's files, under a name like `Team 1-Ada Elm`.

Everyone has such a name then, and all who share its start have the same files. Neither holds where
Anne-Marie copied from Anne-Sophie, or for a tutorial group's own work.
"""

from collections.abc import Iterable, Iterator, Mapping


def by_group(layout: str, names: Mapping[str, str], copies: Iterable[str]) -> Iterator[list[str]]:
    """Sort the ids of submissions with the same files. `names` has the whole class, by id."""
    left = list(copies)
    has_groups = layout == "moodle" and all("-" in name for name in names.values())
    while left:
        group = _group_of(left, names) if has_groups else left[:1]
        yield group
        left = [one for one in left if one not in group]


def _group_of(copies: list[str], names: Mapping[str, str]) -> list[str]:
    """That of the first."""
    name = names[copies[0]]
    # The longest start first, so that `Team-A-` and `Team-B-` stay apart.
    for start in (name[: at + 1] for at in reversed(range(len(name))) if name[at] == "-"):
        group = [one for one in copies if names[one].startswith(start)]
        if 1 < len(group) == sum(other.startswith(start) for other in names.values()):
            return group
    return copies[:1]
