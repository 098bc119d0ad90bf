"""What becomes of marks when a submission is graded again.

A mark judges one grading. That grading is kept, and each later one is compared with it. The
journal is not written to, so a mark that lapsed counts again if its outcome comes back.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeAlias

from grader.classroom import revisions
from grader.classroom.records import Attachment
from grader.classroom.revisions import Revision
from grader.kinds import kind_of
from grader.model.outcomes import Finding, Outcome, Outcomes, Status

_COUNT = re.compile(r":\d+\+*$")
"""Ends the id of a finding that may have twins: the second `print` of a method."""

FindingName: TypeAlias = tuple[str, str]
"""A check's name, and a finding's id."""


@dataclass(frozen=True)
class File:
    path: str
    content: str
    """Its text, or else a digest."""
    is_text: bool = True

    @classmethod
    def of(cls, attachment: Attachment, is_text: bool) -> "File":
        data = attachment.data
        content = data.decode() if is_text else hashlib.sha256(data).hexdigest()
        return cls(attachment.path, content, is_text)


@dataclass(frozen=True)
class Grading:
    """A submission as a TA saw it."""

    outcomes: Outcomes
    attachments: tuple[File, ...]

    @property
    def files(self) -> dict[str, File]:
        sources = (File(each.name, each.text) for each in self.outcomes.subject.sources)
        return {file.path: file for file in (*self.attachments, *sources)}

    @property
    def contents(self) -> dict[str, str]:
        return {path: file.content for path, file in self.files.items()}


@dataclass(frozen=True)
class Score:
    check: str
    score: Decimal


@dataclass(frozen=True)
class Difference:
    """How the present grading differs from one that was marked."""

    checks: tuple[str, ...] = ()
    """Those with another outcome."""
    repair: bool = False
    """Another error was repaired, or none."""
    revisions: tuple[Revision, ...] = ()
    scores: tuple[Score, ...] = ()
    """Those that the grader gives now, for marks whose own grading was never kept."""

    def revision(self, path: str | None) -> Revision | None:
        return next((each for each in self.revisions if each.old_path == path), None)


def difference(old: Grading, new: Grading) -> Difference:
    before, after = old.contents, new.contents
    revised = revisions.compare(before, after)
    now = {each.check.name: each for each in new.outcomes.checks}
    changed = tuple(
        each.check.name
        for each in old.outcomes.checks
        if each.check.name in now
        and not _same_outcome(each, now[each.check.name], revised, before == after)
    )
    return Difference(
        checks=changed,
        repair=before != after and _repaired(old.outcomes) != _repaired(new.outcomes),
        revisions=revised,
        scores=tuple(Score(name, each.score) for name, each in now.items() if each.score),
    )


def _same_outcome(
    old: Outcome, new: Outcome, revised: tuple[Revision, ...], same_files: bool
) -> bool:
    if new.status in (Status.ERROR, Status.NOT_RUN):
        return True  # Nothing new is known.
    if new.status is Status.NEEDS_REVIEW:
        return old.status is new.status or (old.status.pending and kind_of(new.check).manual)
    if not (old.status.lost and new.status.lost):
        return old.status is new.status
    if old.score * new.check.points != new.score * old.check.points:
        return False
    # The ids of faults are not compared for the same files, since a newer grader may have others.
    return same_files or (
        (old.fault and old.fault.id) == (new.fault and new.fault.id)
        and len(old.findings) == len(new.findings) == len(_successors(old, new, revised))
    )


def _repaired(outcomes: Outcomes) -> str:
    """Without numbers, since the error's line may have moved."""
    return re.sub(r"\d+", "", outcomes.repair.fault.detail) if outcomes.repair else ""


def keep_ids(new: Grading, overruled: Iterable[tuple[Grading, set[FindingName]]]) -> Outcomes:
    """Give each finding that was ever overruled the id that it had then, and no other that id.

    The grader counts twins from the top, so without this, deleting the first of two would hand
    its overrule to the second. Of two claims on one finding, the later wins.
    """
    now = {each.check.name: each for each in new.outcomes.checks}
    ids: dict[str, dict[str, str]] = defaultdict(dict)
    used: dict[str, set[str]] = defaultdict(set)
    for old, names in overruled:
        revised = revisions.compare(old.contents, new.contents)
        for check, finding in names:
            used[check].add(finding)
        for outcome in old.outcomes.checks:
            check = outcome.check.name
            if check in used and check in now:
                for old_id, new_id in _successors(outcome, now[check], revised).items():
                    if (check, old_id) in names:
                        others = {key: id for key, id in ids[check].items() if id != old_id}
                        ids[check] = others | {new_id: old_id}
    checks = (_renamed(each, ids[name], used[name]) for name, each in now.items())
    return replace(new.outcomes, checks=tuple(checks))


def _renamed(outcome: Outcome, ids: Mapping[str, str], used: set[str]) -> Outcome:
    def renamed(finding: Finding) -> Finding:
        id = finding.id
        while id in used and _COUNT.search(id):
            id += "+"
        return replace(finding, id=ids.get(finding.id, id))

    return replace(outcome, findings=tuple(map(renamed, outcome.findings)))


def _successors(old: Outcome, new: Outcome, revised: tuple[Revision, ...]) -> dict[str, str]:
    """The present id of each old finding that is still there."""
    by_path = {each.old_path: each for each in revised}
    were, are = _twins(old), _twins(new)
    found = {}
    for stem, twins in were.items():
        free = are[stem]
        alone = len(twins) == len(free) == 1
        for finding in twins:
            line = _line(finding)
            if finding.location and line and (revision := by_path.get(finding.location.file)):
                # Twins look alike, so only a finding without any may follow an edited line.
                kept = alone or line not in revision.edited
                line = (revision.line(line) if kept else None) or -1
            named = stem == finding.id
            if match := next((each for each in free if named or _line(each) == line), None):
                found[finding.id] = match.id
                free.remove(match)
    return found


def _twins(outcome: Outcome) -> dict[str, list[Finding]]:
    twins = defaultdict(list)
    for finding in outcome.findings:
        twins[_COUNT.sub("", finding.id)].append(finding)
    return twins


def _line(finding: Finding) -> int | None:
    return finding.location.line if finding.location else None
