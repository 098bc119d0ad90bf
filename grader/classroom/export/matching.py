"""Whose grade belongs in which row of a sheet. A row that is in any doubt gets none.

Platforms number users, participants and groups from 1, so the same number often means two people.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom.downloads import PLAIN
from grader.classroom.downloads.handins import IdKind
from grader.classroom.export import groups
from grader.classroom.export.groups import Groups, group_key
from grader.classroom.export.lookup import Found, Lookup, Person, is_number, letters, words
from grader.classroom.export.platforms import Roster
from grader.classroom.records import Member, Record
from grader.model.errors import GraderError

_OWN_NUMBERS = ("canvas", "moodle", "d2l")
"""Downloads whose ids mean nothing outside that platform."""
_LONGEST_GROUP_NUMBER = 3
_BEYOND_CHANCE = 5


@dataclass(frozen=True)
class Match:
    member: Member
    record: Record
    by_name: bool = False

    @property
    def name(self) -> str:
        """Empty where the download gives only an id."""
        return "" if self.member.name == self.member.id else self.member.name

    def __str__(self) -> str:
        return f"{self.name} ({self.member.id})" if self.name else self.member.id


@dataclass(frozen=True)
class Matching:
    matches: list[Match | None]
    """One for each row of the roster."""
    doubts: list[str]
    """For each row too: why it has no match, though some work may be that student's."""
    lists: Mapping[str, list[str]]


def match(
    roster: Roster,
    students: list[tuple[Member, Record]],
    layout: str,
    pairs: Mapping[str, str],
    groups_sheet: Path | None,
) -> Matching:
    everyone = [Match(member, record) for member, record in students]
    claims = _Claims(roster, layout)
    lookup = claims.lookup
    claims.choose(everyone, pairs)
    teams: Groups = {}
    if groups_sheet:
        teams, unknown = groups.read(groups_sheet, lookup, roster.platform == "canvas")
        claims.lists["In --groups, but left out"] = unknown
    # A Moodle assignment is handed in by groups only, or by people only.
    only_groups = False
    if layout == roster.platform == "moodle":
        own = sum(bool(claims.participants(each)) for each in everyone)
        listed = groups.in_worksheet(roster, lookup, [e.member.name for e in everyone], own)
        teams, only_groups = teams or listed, bool(listed)
    named = claims.named_after(teams, everyone)
    if not only_groups:
        taken = {each.member for work in named.values() for each in work}
        claims.people([each for each in everyone if each.member not in taken], teams)
    for team, rows in teams.items():
        claims.group(team, rows, named[group_key(team)], teams)
    return claims.settle(list_groups=not teams)


class _Claims:
    """The work that each row could get. Rows are places in the roster's `rows`."""

    def __init__(self, roster: Roster, layout: str) -> None:
        self.roster, self.layout, self.lookup = roster, layout, Lookup(roster)
        self.chosen: dict[int, Match] = {}
        self.claims: dict[int, dict[str, Match]] = defaultdict(dict)
        self.doubts: dict[int, str] = {}
        self.lists: dict[str, list[str]] = {}

    def choose(self, everyone: list[Match], pairs: Mapping[str, str]) -> None:
        by_id = {each.member.id: each for each in everyone}
        for row_id, student in pairs.items():
            given, path = f"--match {row_id}={student}", self.roster.sheet.path
            if student not in by_id:
                raise GraderError(f"{given}: gradebook.csv has no {student}.")
            found = (self.lookup.with_id(row_id, [kind]) for kind in self.lookup.kinds)
            rows = next(filter(None, found), set())
            if len(rows) != 1:
                raise GraderError(
                    f"{given}: {path} has {'more than one' if rows else 'no'} {row_id}."
                )
            self.chosen[rows.pop()] = by_id[student]

    def people(self, everyone: list[Match], teams: Groups) -> None:
        logins = [each for each in everyone if each.member.id_kind is IdKind.LOGIN]
        rest = [each for each in everyone if each.member.id_kind is not IdKind.LOGIN]
        # The first id of a Canvas or Moodle sheet is a number that the platform gave.
        others = self.lookup.kinds[self.roster.platform in ("canvas", "moodle") :]
        self._by_login([(each, (each.member.id,)) for each in logins], others)
        if self.layout == self.roster.platform == "canvas":
            self._canvas(rest, teams)
        elif self.layout == self.roster.platform == "moodle":
            self._moodle(rest)
        elif self.layout in _OWN_NUMBERS:
            self._by_login([(e, e.member.aliases) for e in self._by_number(rest)], others)
        else:
            self._by_any_id(rest)

    def _moodle(self, everyone: list[Match]) -> None:
        """The download does not say whether its ids are groups', so the name must fit too."""
        is_blind = len(everyone) > 1 and len({each.name for each in everyone}) == 1
        by_id = [self.lookup.with_id(each.member.id, [0]) for each in everyone]
        # There are fewer groups than participants, so ids that fill every row are not groups'.
        fills_sheet = all(by_id) and len(by_id) == len(self.lookup.first)
        for each, numbered in zip(everyone, by_id, strict=True):
            is_nameless = not any(self.lookup.names[row] for row in numbered)
            id_is_enough = is_blind or not each.name or (is_nameless and fills_sheet)
            if rows := numbered if id_is_enough else self.participants(each):
                self._claim(rows, each)
            elif is_nameless:
                self._doubt(numbered, f"the row has no name to show that {each} is no group")
            else:
                self._doubt(numbered, f"{each} has this number but another name, as a group would")

    def participants(self, each: Match) -> set[int]:
        """The rows with this id and name. Some sites put a login before the name."""
        return {
            row
            for row in self.lookup.with_id(each.member.id, [0])
            if row in self.lookup.named(each.name)
            or set() < set(words(self.lookup.names[row])) <= set(words(each.name))
            # Under blind marking, both say `Participant` in the site's language.
            or letters(each.name + each.member.id) == letters(self.roster.rows[row][0])
        }

    def _canvas(self, everyone: list[Match], teams: Groups) -> None:
        """A group's file has one member's id, so another name is no reason for doubt."""
        uses = Counter(each.name for each in everyone)
        team_of = {row: letters(team) for team, rows in teams.items() for row in rows}
        for each in everyone:
            rows = self.lookup.with_id(each.member.id, [0])
            stem, _, number = each.name.rpartition("_")
            unsure = each.member.id_kind is IdKind.UNSURE or (each.name and uses[each.name] > 1)
            in_team = any(team_of.get(row) == letters(each.name) for row in rows)
            # `alderada_11` is no group where user 11 is Ada Alder.
            rivals = self.lookup.with_id(number, [0]) if stem else set()
            if person := rivals & self.lookup.named(stem):
                self._claim(person, replace(each, by_name=True))
            elif any(team_of.get(row) == letters(stem) for row in rivals):
                self._doubt(rows | rivals, f"{each} may be from the group '{stem}'")
            elif rows & self.lookup.named(each.name) or in_team or not unsure:
                self._claim(rows, each)
            else:
                self._doubt(rows, f"the file of {each} does not show which id is a user's")

    def _by_number(self, everyone: list[Match]) -> list[Match]:
        """Some sites use one number everywhere, which the names then show. Returns who is left."""
        people = [Person((each.member.id,), each.name) for each in everyone]
        located = list(zip(everyone, self.lookup.locate(people, self.lookup.kinds), strict=True))
        # A name that one row has tells whether the numbers are the same.
        votes = [
            found == Found(frozenset(rows), True)
            for each, found in located
            if len(rows := self.lookup.named(each.name)) == 1
        ]
        shared = len(votes) >= _BEYOND_CHANCE and all(votes)
        left = []
        for each, found in located:
            fits = shared and found.rows <= self.lookup.named(each.name)
            if each.record.enrolment.added_from and not (each.name or shared):
                self._doubt(found.rows, f"--student {each} may be another kind of id")
            elif found.sure and (fits or not each.name):
                self._claim(found.rows, each)
            else:
                left.append(each)
        return left

    def _by_login(self, logins: list[tuple[Match, tuple[str, ...]]], kinds: Sequence[int]) -> None:
        """Or by a name that nobody shares, where the sheet does not have such logins."""
        located = self.lookup.locate([Person(ids, each.name) for each, ids in logins], kinds)
        has_logins = any(found.sure for found in located)
        left = []
        for (each, ids), found in zip(logins, located, strict=True):
            if found.sure:
                self._claim(found.rows, each)
            elif ids and has_logins:
                rows = found.rows | self.lookup.named(each.name)
                self._doubt(rows, f"{each} fits by only one of login and name")
            elif each.member not in {chosen.member for chosen in self.chosen.values()}:
                left.append(each)
        taken = {*self.claims, *self.chosen}
        for each in left:
            self._claim(self.lookup.named(each.name) - taken, replace(each, by_name=True))

    def _by_any_id(self, everyone: list[Match]) -> None:
        kinds = self.lookup.kinds
        # Blackboard's download has usernames, which may be numbers like its student ids.
        if self.layout == self.roster.platform and any(
            self.lookup.with_id(each.member.id, [0]) for each in everyone
        ):
            kinds = kinds[:1]
        people = [Person(self._ids(each.member), each.name) for each in everyone]
        for each, found in zip(everyone, self.lookup.locate(people, kinds), strict=True):
            if found.sure:
                self._claim(found.rows, each)
            else:
                self._doubt(found.rows, f"the id of {each} may be another student's")

    def _ids(self, member: Member) -> tuple[str, ...]:
        """The 2 of a folder `team-2` is no student's id."""
        aliases = member.aliases
        if self.layout == PLAIN:
            aliases = tuple(a for a in aliases if not is_number(a) or a[_LONGEST_GROUP_NUMBER:])
        return member.id, *aliases

    def named_after(self, teams: Groups, everyone: list[Match]) -> dict[str, list[Match]]:
        """The work that has a group's name. Canvas's has a member's id too, which says more."""
        named: dict[str, list[Match]] = {group_key(team): [] for team in teams}
        for each in everyone if self.layout not in ("canvas", "gradescope") else ():
            labels = {group_key(label) for label in (each.member.name, *each.member.aliases)}
            if self.layout not in _OWN_NUMBERS:
                labels.add(group_key(each.member.id))
            for label in labels & named.keys():
                named[label].append(each)
        return named

    def group(self, team: str, rows: set[int], named: list[Match], teams: Groups) -> None:
        if named:
            first = named[0].member
            namesakes = sum(group_key(other) == group_key(team) for other in teams) > 1
            ids = () if self.layout in _OWN_NUMBERS else self._ids(first)
            people = {row for each in ids for row in self.lookup.with_id(each, self.lookup.kinds)}
            if namesakes or people - rows:
                self._doubt(rows | people, f"'{first.name}' may not mean the group '{team}'")
                return
            for each in named:
                for row in rows:
                    self._claim({row}, each)
            return
        own = {row: self.chosen.get(row) or self._only_claim(row) for row in rows}
        work = {each.record.id: (row, each) for row, each in own.items() if each}
        waiting = {row for row, each in own.items() if not each}
        if len(work) > 1:
            self._doubt(waiting, f"several members of '{team}' handed in, and not this one")
        elif any(row in self.doubts or self.claims[row] for row in waiting):
            self._doubt(waiting, f"the work of a member of '{team}' is in doubt")
        elif work:
            ((row, each),) = work.values()
            if self._may_be_group(row, each) and letters(each.name) != letters(team):
                self._doubt(waiting, f"{each} is named after neither '{team}' nor a member")
                return
            for row in waiting:
                self._claim({row}, each)

    def settle(self, list_groups: bool) -> Matching:
        matches, doubts = [], []
        for row in self.lookup.first:
            found = self.chosen.get(row) or self._only_claim(row)
            rivals = " and ".join(map(str, self.claims[row].values()))
            matches.append(found)
            doubts.append("" if found else self.doubts.get(row, rivals and f"{rivals} fit alike"))
            if found and list_groups and self._may_be_group(row, found):
                heading = "Handed in under another name. If it is a group's, give --groups"
                who = self.roster.describe(self.roster.rows[row])
                self.lists.setdefault(heading, []).append(f"{who}: {found.name}")
        return Matching(matches, doubts, {said: who for said, who in self.lists.items() if who})

    def _may_be_group(self, row: int, each: Match) -> bool:
        is_canvas = self.layout == self.roster.platform == "canvas" and row not in self.chosen
        return (
            is_canvas
            and bool(each.name)
            and not each.by_name
            and row not in self.lookup.named(each.name)
        )

    def _only_claim(self, row: int) -> Match | None:
        claims = self.claims[row]
        return next(iter(claims.values())) if len(claims) == 1 and row not in self.doubts else None

    def _claim(self, rows: frozenset[int] | set[int], each: Match) -> None:
        if len(rows) > 1:
            self._doubt(rows, f"{each} fits more than one row")
        for row in rows:
            self.claims[row].setdefault(each.record.id, each)

    def _doubt(self, rows: Iterable[int], reason: str) -> None:
        for row in rows:
            self.doubts.setdefault(row, reason)
