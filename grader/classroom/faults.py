"""The class's most common faults."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from grader.classroom.records import Symptom
from grader.classroom.store import Store

_SAME_STUDENTS = 0.8
"""Causes that share this much of their students are taken for the signs of one fault."""
_EXAMPLES_TRIED = 10


@dataclass
class CommonFault:
    example: Symptom
    submissions: set[str]
    points: Decimal
    """Lost by all of them together."""
    other_titles: list[str]
    """How it reads for some of them: different mistakes can have one effect."""
    companions: list[Symptom] = field(default_factory=list)

    @property
    def average_points(self) -> Decimal:
        return round(self.points / len(self.submissions), 1)


def most_common(store: Store, limit: int) -> list[CommonFault]:
    """By the number of submissions, and then by what the fault costs them."""
    costs: dict[str, dict[str, Decimal]] = defaultdict(dict)
    for cause, submission, points in store.causes():
        costs[cause][submission] = points
    faults_had = Counter(submission for had in costs.values() for submission in had)
    faults: list[CommonFault] = []
    for cause in sorted(costs, key=lambda c: (-len(costs[c]), -sum(costs[c].values()), c)):
        had = costs[cause]
        same = next((fault for fault in faults if _alike(fault.submissions, set(had))), None)
        if same is None and len(faults) == limit:
            continue
        # Whoever has little else wrong shows the fault most clearly. A lecture may show it
        # only if its check is public.
        clearest = sorted(had, key=lambda submission: (faults_had[submission], submission))
        examples = [store.symptom(each, cause) for each in clearest[:_EXAMPLES_TRIED]]
        titles = Counter(each.summary for each in examples)
        example = min(
            examples,
            key=lambda one: (one.hidden, -titles[one.summary], len("".join(one.transcript))),
        )
        if same:
            same.companions.append(example)
            same.points += sum(had[each] for each in same.submissions.intersection(had))
        else:
            others = [title for title in titles if title != example.summary]
            faults.append(CommonFault(example, set(had), sum(had.values(), Decimal(0)), others))
    return faults


def _alike(some: set[str], others: set[str]) -> bool:
    # One student's faults may have nothing to do with each other.
    return len(others) > 1 and len(some & others) >= _SAME_STUDENTS * len(some | others)
