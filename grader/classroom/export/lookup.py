"""Find people in a sheet, by an id or by name."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.classroom.export.platforms import Roster
from grader.classroom.sheet import folded, id_key


@dataclass(frozen=True)
class Person:
    ids: tuple[str, ...]
    name: str = ""


@dataclass(frozen=True)
class Found:
    rows: frozenset[int]
    """Places in the roster's `rows`. One if it is `sure`, and otherwise all that may be meant."""
    sure: bool


class Lookup:
    """A kind of id is a place in the roster's `ids`. A row that is repeated counts as its first."""

    def __init__(self, roster: Roster) -> None:
        self.ids = [tuple(roster.ids_of(row)) for row in roster.rows]
        self.names = [roster.name_of(row) for row in roster.rows]
        self.kinds = range(len(roster.ids))
        seen: dict[object, int] = {}
        people = enumerate(zip(self.ids, self.names, strict=True))
        self.first = [seen.setdefault(person, row) for row, person in people]
        self._by_id: dict[tuple[int, str], set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for row in seen.values():
            for kind, cell in enumerate(self.ids[row]):
                if cell:
                    self._by_id[kind, id_key(cell)].add(row)
            for form in name_forms(self.names[row]):
                self._by_name[form].add(row)

    def with_id(self, written: str, kinds: Iterable[int]) -> set[int]:
        """`007` finds `7`, unless the column has a `007` too."""
        found = set()
        for kind in kinds:
            rows = self._by_id.get((kind, id_key(written)), set())
            found |= {r for r in rows if self.ids[r][kind] == written.removeprefix("#")} or rows
        return found

    def named(self, name: str) -> set[int]:
        """`Alder, Ada` is `Ada Alder`, and Canvas's `alderada`."""
        return self._by_name.get(letters(name), set())

    def locate(self, people: Sequence[Person], kinds: Sequence[int]) -> list[Found]:
        """For ids of unknown kind. A number counts only in the column that has most of them."""
        numbers = [each for person in people for each in person.ids if is_number(each)]
        hits = Counter(kind for each in numbers for kind in kinds if self.with_id(each, [kind]))
        likely = [kind for kind, count in hits.items() if 2 * count > max(hits.values())]
        return [self._locate(person, kinds, likely) for person in people]

    def _locate(self, person: Person, kinds: Sequence[int], likely: list[int]) -> Found:
        possible: set[int] = set()
        sure: set[int] = set()
        for each in person.ids:
            rows = self.with_id(each, kinds)
            possible |= rows
            if not is_number(each):
                sure |= rows
            elif all(self.with_id(each, [kind]) for kind in likely):
                rows = self.with_id(each, likely)
                if len(rows) > 1 or not any(self._is_another(person.name, row) for row in rows):
                    sure |= rows
        if len(sure) != 1:
            sure = possible & self.named(person.name)
        return Found(frozenset(sure if len(sure) == 1 else possible), len(sure) == 1)

    def _is_another(self, name: str, row: int) -> bool:
        ours, theirs = words(name), words(self.names[row])
        return bool(ours and theirs) and not {*ours} & {*theirs} and row not in self.named(name)


def is_number(written: str) -> bool:
    return id_key(written).isdecimal()


def letters(name: str) -> str:
    """Without the accents, spaces and punctuation that a file's name may lose."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", folded(name))))


def words(name: str) -> list[str]:
    return [word for word in map(letters, re.split(r"[\s,_]+", name)) if word]


def name_forms(name: str) -> set[str]:
    """Whichever of its words comes first."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}
