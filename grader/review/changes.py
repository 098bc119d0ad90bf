"""What a student changed since a TA last marked or confirmed their work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from grader.classroom import revisions
from grader.classroom.journal import Change, SecondLook, unconfirmed
from grader.classroom.regrading import File, Grading
from grader.classroom.results import Results
from grader.model.cells import Places
from grader.model.outcomes import Outcome
from grader.render.text import clip
from grader.review.marking import Marking

_CONTEXT_LINES = 2
_ROWS_A_FILE = 300
_LONGEST_LINE = 400


@dataclass(frozen=True)
class Row:
    sign: str
    """`+`, `−`, nothing for a line that stayed, or `…` for lines that are left out."""
    number: str = ""
    text: str = ""


@dataclass(frozen=True)
class ChangedFile:
    path: str
    what: str
    rows: list[Row]
    is_cut: bool = False


@dataclass(frozen=True)
class Changes:
    since: Change
    checks: list[tuple[Outcome, Outcome]]
    """Before and now."""
    files: list[ChangedFile]


def since_marked(results: Results, marking: Marking, veil: Callable[[str], str]) -> Changes | None:
    """None unless a second look is due and the earlier files were kept."""
    record = marking.record
    standing = [each.change for each in marking.standing.values() if each.change.value]
    due = unconfirmed(standing, record.files) if marking.stale else []
    if not due:
        return None
    looks = [change for change in standing if isinstance(change.value, SecondLook)]
    oldest = min(due, key=lambda change: change.made)
    since = max([oldest, *looks], key=lambda change: change.made)
    old = results.marked.seen_by(record.id, since)
    if old is None:
        return None
    new = results.marked.present(record.id)
    before = {each.check.name: each for each in old.outcomes.checks}
    pairs = ((before.get(each.check.name, each), each) for each in new.outcomes.checks)
    checks = [
        (was, now)
        for was, now in pairs
        if was.score != now.score or (was.status != now.status and not _both_lost(was, now))
    ]
    return Changes(since, checks, list(_files(old, new, veil)))


def _both_lost(was: Outcome, now: Outcome) -> bool:
    return was.status.lost and now.status.lost


def _files(old: Grading, new: Grading, veil: Callable[[str], str]) -> Iterator[ChangedFile]:
    before, after = old.files, new.files
    places = Places(old.outcomes.subject.sources), Places(new.outcomes.subject.sources)
    old_paths = {now: was for was, now in revisions.renames(old.contents, new.contents).items()}
    pairs: list[tuple[File, File, str]] = []
    for path, file in after.items():
        if path not in old_paths:
            pairs.append((File(path, ""), file, "is new"))
        elif (was := before[old_paths[path]]) != file:
            pairs.append((was, file, "changed" if was.path == path else f"was {was.path}"))
    gone = (file for path, file in before.items() if path not in old_paths.values())
    pairs += [(file, File(file.path, ""), "is gone") for file in gone]
    for was, now, what in pairs:
        is_text = was.is_text and now.is_text
        rows = list(islice(_rows(was, now, places, veil), _ROWS_A_FILE + 1)) if is_text else []
        yield ChangedFile(now.path, what, rows[:_ROWS_A_FILE], len(rows) > _ROWS_A_FILE)


def _rows(
    was: File, now: File, places: tuple[Places, Places], veil: Callable[[str], str]
) -> Iterator[Row]:
    def shown(line: str) -> str:
        return clip(veil(line.encode(errors="replace").decode()), _LONGEST_LINE)

    old, new = revisions.split(was.content), revisions.split(now.content)
    for index, group in enumerate(revisions.matcher(old, new).get_grouped_opcodes(_CONTEXT_LINES)):
        if index:
            yield Row("…")
        for tag, start, end, new_start, new_end in group:
            if tag != "equal":
                for at in range(start, end):
                    yield Row("−", places[0].number(was.path, at + 1), shown(old[at]))
            for at in range(new_start, new_end):
                sign = "" if tag == "equal" else "+"
                yield Row(sign, places[1].number(now.path, at + 1), shown(new[at]))
