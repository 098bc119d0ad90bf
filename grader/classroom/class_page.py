"""`index.html`: the class and its most common faults, on one page that needs no network."""

import hashlib
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain
from statistics import median
from typing import NamedTuple
from urllib.parse import quote

from grader.classroom import gradebook
from grader.classroom.group_copies import by_group
from grader.classroom.records import Concern, Course, Member, Record, StoredCause, Summary
from grader.classroom.store import Store
from grader.locations import TEMPLATES
from grader.model.outcomes import Level
from grader.model.report import LevelScore, format_points
from grader.render.wording import counted

_SAME_STUDENTS = 0.8
"""Causes that share this much of their students are taken for the signs of one fault."""
_EXAMPLES_TRIED = 10
_OTHER_TITLES = 5
_BINS = 10
_FAULTS_SHOWN = 25
_FEWEST_DOUBTERS = 3
_DOUBTERS_SHARE = 0.1
"""Of the submissions with no fault besides."""


@dataclass
class CommonFault:
    example: StoredCause
    costs: dict[str, Decimal]
    """By submission, as its own report gives it."""
    other_titles: list[tuple[str, int]]
    """How it reads for the rest of them, and for how many."""
    untold: int = 0
    """The submissions whose titles are too rare to be among those."""
    companions: list["CommonFault"] = field(default_factory=list)
    doubters: int = 0
    """Where they are many: the submissions that fail nothing but this found scenario."""

    @property
    def submissions(self) -> set[str]:
        return set(self.costs)

    @property
    def cost(self) -> str:
        least, most = min(self.costs.values()), max(self.costs.values())
        start = "" if least == most else f"{format_points(least)} to "
        return start + counted(most, "point")


class _Sighting(NamedTuple):
    submission: str
    title: str
    points: Decimal

    @property
    def wording(self) -> str:
        """The same for `getName` and `get_name`, and for `true` and `True`."""
        return self.title.replace("_", "").casefold()


def most_common(store: Store, limit: int) -> list[CommonFault]:
    """By the number of submissions, and then by what the fault costs them."""
    seen: dict[str, list[_Sighting]] = defaultdict(list)
    titles = store.headings()
    for cause, submission, points in store.causes():
        seen[cause].append(_Sighting(submission, titles[cause, submission], points))
    faults_had = Counter(each.submission for had in seen.values() for each in had)
    groups = [(cause, group) for cause in sorted(seen) for group in _by_title(seen[cause])]
    groups.sort(key=lambda pair: (-len(pair[1]), -sum(each.points for each in pair[1])))
    faults: list[CommonFault] = []
    for cause, group in groups:
        costs = {each.submission: each.points for each in group}
        same = next((fault for fault in faults if _alike(fault.submissions, set(costs))), None)
        if same is None and len(faults) == limit:
            continue
        spellings = Counter(each.title for each in group if each.wording == group[0].wording)
        [(title, _)] = spellings.most_common(1)
        titled = (each.submission for each in group if each.title == title)
        others = Counter(each.title for each in group if each.wording != group[0].wording)
        # Whoever has little else wrong shows the fault most clearly. A lecture may show it
        # only if its check is public.
        clearest = sorted(titled, key=lambda submission: (faults_had[submission], submission))
        examples = [store.symptom(each, cause) for each in clearest[:_EXAMPLES_TRIED]]
        example = min(examples, key=lambda one: (one.hidden, len("".join(one.transcript))))
        told = others.most_common(_OTHER_TITLES)
        fault = CommonFault(example, costs, told, others.total() - sum(n for _, n in told))
        (same.companions if same else faults).append(fault)
    return faults


def _count_doubters(faults: list[CommonFault], store: Store, graded: int) -> None:
    """A found scenario that good students fail alike may ask what the handout does not."""
    had: dict[str, set[str]] = defaultdict(set)
    for cause, submission, points in store.causes():
        if points:
            had[submission].add(cause)
    for fault in faults:
        causes = {one.example.id for one in (fault, *fault.companions)}
        count = sum(
            bool(had.get(one))
            and had[one] <= causes
            and all(store.symptom(one, cause).explored for cause in had[one])
            for one in fault.submissions
        )
        if count >= max(_FEWEST_DOUBTERS, _DOUBTERS_SHARE * (count + graded - len(had))):
            fault.doubters = count


def _by_title(sightings: list[_Sighting]) -> Iterator[list[_Sighting]]:
    """Groups in which at least half see the title of the first."""
    alike: dict[str, list[_Sighting]] = defaultdict(list)
    for each in sorted(sightings):
        alike[each.wording].append(each)
    groups = sorted(alike.values(), key=len, reverse=True)
    if 2 * len(groups[0]) >= len(sightings):
        yield list(chain.from_iterable(groups))
    else:
        yield from groups


def _alike(some: set[str], others: set[str]) -> bool:
    # One student's faults may have nothing to do with each other.
    return len(others) > 1 and len(some & others) >= _SAME_STUDENTS * len(some | others)


@dataclass(frozen=True)
class Bin:
    label: str
    count: int


@dataclass(frozen=True)
class PassRate:
    level: Level
    passed: int
    failed: int
    pending: int
    """The students who have lost nothing in the level so far."""


@dataclass(frozen=True)
class Median:
    """Of students who have the same points decided, so that their totals can be compared."""

    score: Decimal
    decided: Decimal
    students: int


def render(course: Course, records: list[Record], store: Store, similar: str = "") -> str:
    """`similar` is the address of the page on similar work, where there is one."""
    from markupsafe import Markup

    from grader.render.templates import environment

    rows = gradebook.named_students(course, records)
    summaries = [record.summary for _, record in rows if record.summary]
    members = defaultdict(list)
    for member, record in rows:
        members[record.id].append(member)
    graded = {member for member, record in rows if record.summary}
    names = Counter(member.name for member, _ in rows)
    # One more than is shown tells whether the list is cut.
    found = most_common(store, _FAULTS_SHOWN + 1)
    common = found[:_FAULTS_SHOWN]
    _count_doubters(common, store, sum(bool(record.summary) for record in records))
    identical = _identical(records, course)
    copied = {submission: at for at, same in enumerate(identical, 1) for submission in chain(*same)}
    attention = _attention(rows)
    script = (TEMPLATES / "class.js").read_text(encoding="utf-8")
    page = environment().get_template("class.html.j2")
    return page.render(
        course=course,
        rows=rows,
        summaries=summaries,
        finished=store.is_finished(),
        medians=_medians(summaries),
        to_review=sum(not record.summary.reviewed for record in records if record.summary),
        bins=_distribution(summaries),
        pass_rates=[_pass_rate(level, summaries) for level in course.levels],
        more_faults=len(found) > len(common),
        identical=[
            [[m for one in group for m in members[one]] for group in same] for same in identical
        ],
        copied=copied,
        uncompared=sum(not one.summary or one.summary.code is None for one in records),
        similar=similar,
        faults=[(f, [m for s in sorted(f.submissions) for m in members[s]]) for f in common],
        attention=attention,
        needy=len({member for cases in attention.values() for member, _ in cases}),
        groups=lambda record: _groups(record, common),
        label=lambda m: f"{m.name} ({m.id})" if names[m.name] > 1 else m.name,
        concerns=_concerns,
        link=lambda m: f"students/{quote(m.folder)}/report.html" if m in graded else "",
        other_names=_other_names,
        script=Markup(script),
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _medians(summaries: list[Summary]) -> list[Median]:
    """The two that cover most students, with the more fully marked first."""
    totals = defaultdict(list)
    for summary in summaries:
        if decided := summary.max_score - summary.pending:
            totals[decided].append(summary.score)
    largest = sorted(totals, key=lambda decided: (len(totals[decided]), decided))[-2:]
    return [Median(median(totals[d]), d, len(totals[d])) for d in sorted(largest, reverse=True)]


def _identical(records: list[Record], course: Course) -> list[list[list[str]]]:
    """Sets with the same code beyond the starter files, the smallest first, each by group."""
    starters = set(course.starters)
    names = {record.id: record.enrolment.names for record in records}
    by_code = defaultdict(list)
    for record in records:
        if record.summary and (own := frozenset(record.summary.code or ()) - starters):
            by_code[own].append(record.id)
    sets = (list(by_group(course.layout, names, ids)) for ids in by_code.values() if ids[1:])
    return sorted((same for same in sets if len(same) > 1), key=len)


def _other_names(member: Member, record: Record) -> str:
    """What the filter finds a student by, beside what the row shows."""
    [given] = (one for one in record.enrolment.members if one.id == member.id)
    return " ".join(one for one in (given.name, *given.aliases) if one != member.name)


def _distribution(summaries: list[Summary]) -> list[Bin]:
    counts = Counter(map(_bin, summaries))
    step = 100 // _BINS
    labels = [*(f"{low}–{low + step - 1}" for low in range(0, 100, step)), "100"]
    return [Bin(label, counts[index]) for index, label in enumerate(labels)]


def _bin(summary: Summary) -> int | None:
    """Of the points decided so far, so that waiting for a TA does not look like failing."""
    decided = summary.max_score - summary.pending
    return min(_BINS, int(summary.score * _BINS / decided)) if decided else None


def _groups(record: Record, common: list[CommonFault]) -> str:
    """By these names the page's buttons pick out a row."""
    had = (f"fault-{at}" for at, fault in enumerate(common, 1) if record.id in fault.submissions)
    return " ".join((f"bin-{_bin(record.summary)}", *had)) if record.summary else ""


def _pass_rate(level: Level, summaries: list[Summary]) -> PassRate:
    scores = [each for s in summaries for each in s.levels if each.name == level.name]
    scores = [each for each in scores if each.max_score]
    passed, failed = sum(each.score >= each.max_score for each in scores), sum(map(_failed, scores))
    return PassRate(level, passed, failed, len(scores) - passed - failed)


def _failed(level: LevelScore) -> bool:
    return level.score + level.pending < level.max_score


def _concerns(record: Record) -> list[Concern]:
    if record.summary is None:
        return [Concern("Not graded yet", "Run `grader grade` again.")]
    concerns = list(record.summary.concerns)
    if record.summary.stale:
        concerns.append(Concern("Changed since it was marked", "Look again in `grader review`."))
    late = record.enrolment.lateness
    if late.penalty or late.remark:
        concerns.append(Concern("Late", late.penalty.reason if late.penalty else late.remark))
    return concerns


def _attention(rows: list[tuple[Member, Record]]) -> dict[str, list[tuple[Member, str]]]:
    """By heading, the smallest groups first, since they are the easiest to overlook."""
    groups = defaultdict(list)
    for member, record in rows:
        for concern in _concerns(record):
            groups[concern.heading].append((member, concern.detail))
    return dict(sorted(groups.items(), key=lambda group: (len(group[1]), group[0])))
