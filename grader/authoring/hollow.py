"""Finds where a suite gives points for no work. It reads the answer key, and runs nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader import intake
from grader.checks.run import RunCheck
from grader.kinds import Recorded, kind_of
from grader.languages import LANGUAGES
from grader.model.assignment import CONSTRUCTOR, Api, Assignment, Procedure
from grader.model.outcomes import Check
from grader.scenarios.matchers import Equals, Expectation, SameAs
from grader.scenarios.replay import Replay

Member = tuple[str, str]
"""The owner and the name."""

_UNNAMED = {"tostring", "equals", "hashcode", "compareto", "iterator", "hasnext", "next"}
"""A test reaches these through `str`, `==`, sorting or a loop, without their names."""
_EXCUSE = "If that is meant, list it under `excused` in the `samples` file."


@dataclass(frozen=True)
class Hollow:
    problem: str
    """What is wrong and what to do, in sentences."""
    part: str = ""
    """The member of the API, as `Class.method` or `function`, or a program. Empty for the suite."""
    checks: tuple[str, ...] = ()
    """The checks that a constant answer earns. Empty where a check is missing."""


def find_hollows(
    assignment: Assignment, answered: Mapping[str, Procedure] | None = None
) -> list[Hollow]:
    """No check of behaviour, constant answers that pass, and members that nothing calls.

    For a draft without an answer key, `answered` has what `with_answers` gave, by the check's
    name. A check that still waits for its answers counts as switched off.
    """
    procedures = {**assignment.procedures, **(answered or {})}
    checks = {
        check: procedures[check.name]
        for check in assignment.checks
        if kind_of(check).behaviour and not isinstance(procedures[check.name], Recorded)
    }
    required = required_members(assignment.api)
    if required and not any(check.points for check in checks):
        problem = (
            "No check of behaviour has points, so code that does nothing loses none. "
            "Add a check with `steps`, `explore` or a file of tests."
        )
        return [Hollow(problem)]
    replays = {
        check: replay
        for check, procedure in checks.items()
        if isinstance(replay := getattr(procedure, "replay", procedure), Replay)
    }
    others = [check for check in checks if check not in replays]
    if any(kind_of(check).names_files for check in others):
        tested = set(required)  # A whole program may call anything.
    else:
        tested = _named_in_tests(assignment, required) if others else set()
    called = {member for replay in replays.values() for member in replay.members}
    # A statistic judges its values elsewhere than in its scenario.
    tested |= {m for c, one in replays.items() if one is not checks[c] for m in one.members}
    plain = {check: one for check, one in replays.items() if one is checks[check]}
    return [
        *_constants(assignment, plain, tested, alone=len(plain) == len(checks)),
        *_unchecked(assignment, required, called | tested),
        *_constant_outputs(checks),
    ]


def _constant_outputs(checks: Mapping[Check, Procedure]) -> Iterator[Hollow]:
    """A program that ignores its input must not earn most of the points that judge it."""
    programs: dict[str, dict[Check, RunCheck]] = defaultdict(dict)
    for check, procedure in checks.items():
        if isinstance(procedure, RunCheck):
            programs[procedure.deliverables[0]][check] = procedure
    for name, runs in programs.items():
        if len({case.input for one in runs.values() for case in one.cases}) < 2:
            continue
        by_answer: dict[str, list[Check]] = defaultdict(list)
        for check, one in runs.items():
            due = {repr((case.prints, case.writes, case.exits or 0)) for case in one.cases}
            if len(due) == 1:
                by_answer[due.pop()].append(check)
        for passed in by_answer.values():
            if 2 * sum(check.points for check in passed) > sum(check.points for check in runs):
                names = tuple(check.name for check in passed)
                yield Hollow(
                    f"If {name} always prints the same, it passes {_listed(names)}, which is most "
                    f"of its points. Add an input with another answer. {_EXCUSE}",
                    name,
                    names,
                )


def _listed(names: tuple[str, ...]) -> str:
    return names[0] + f" and {len(names) - 1} more" * (len(names) > 1)


def required_members(api: Api) -> list[Member]:
    """What the student writes, each under the class that declares it."""
    return [
        (owner, name)
        for owner, one in api.classes.items()
        if not one.given
        # A constructor with nothing to take, or nothing to show it by, cannot be got wrong.
        for name in [*[CONSTRUCTOR] * bool(one.constructor and one.methods), *one.methods]
    ]


def part_name(member: Member) -> str:
    return ".".join(filter(None, member))


def _unchecked(
    assignment: Assignment, required: list[Member], reached: set[Member]
) -> Iterator[Hollow]:
    for owner, name in required:
        called = any(name == other and _related(assignment.api, owner, by) for by, other in reached)
        if not called and not _written_in_starter(assignment, name):
            part = part_name((owner, name))
            remedy = "Add a check that does, or take it out of the API."
            yield Hollow(f"No check of behaviour calls {part}. {remedy} {_EXCUSE}", part)


def _written_in_starter(assignment: Assignment, name: str) -> bool:
    """A helper that students get ready made, as the reference has it, is not their work."""
    starters = {text for path in assignment.starters for text in _bodies(assignment, path, name)}
    return any(starters & _bodies(assignment, path, name) for path in assignment.references)


def _bodies(assignment: Assignment, path: Path, name: str) -> set[str]:
    """Each definition of the name with what is indented under it, less comments and spacing."""
    submission = intake.read(path, assignment)
    if submission.language is None:
        return set()
    code_only = LANGUAGES[submission.language].code_only
    spelt = "_?".join(map(re.escape, _folded(name)))
    head = rf"^([ \t]*)(?!if |while |return )\w[\w<>\[\], ]* {spelt} *\([^()]*\)[^:{{;\n]*\s*[:{{]"
    definition = re.compile(
        head + r"(.*(?:\n(?:\1[ \t].*|[ \t]*$))*)", re.IGNORECASE | re.MULTILINE
    )
    return {
        "".join(found[2].split())
        for source in (*submission.sources, *submission.extras)
        for found in definition.finditer(code_only(source.text))
    }


def _related(api: Api, one: str, other: str) -> bool:
    """A call on a class may run the method of its parent, or of its child."""

    def descends(child: str, parent: str) -> bool:
        return child == parent or any(descends(up, parent) for up in api.classes[child].extends)

    return descends(one, other) or descends(other, one)


def _named_in_tests(assignment: Assignment, required: list[Member]) -> set[Member]:
    given = {path for one in assignment.languages.values() for path in one.given}
    starters = [path.resolve() for path in assignment.starters]
    suffixes = tuple(LANGUAGES[name].suffix for name in assignment.languages)
    words = {
        _folded(word)
        for path, data in assignment.resources.items()
        if path.endswith(suffixes) and path not in given
        if not any(map((assignment.folder / path).resolve().is_relative_to, starters))
        for word in re.findall(r"\w+", data.decode("utf-8", "replace"))
    }

    def is_named(name: str) -> bool:
        implicit = name == CONSTRUCTOR or name.startswith("__") or not name.isidentifier()
        return implicit or _folded(name) in _UNNAMED or _folded(name) in words

    return {member for member in required if is_named(member[1])}


def _folded(name: str) -> str:
    return name.replace("_", "").lower()


@dataclass
class _Demands:
    """What one check expects of one member."""

    answers: list[Expectation] = field(default_factory=list)
    """The first two that differ: two are enough to fail a constant."""
    inputs: set[str] = field(default_factory=set)
    must_return: bool = False

    @property
    def constant(self) -> Expectation | None:
        if len(self.answers) != 1 or (self.answers[0].raises and self.must_return):
            return None
        return self.answers[0]


def _demands(replay: Replay) -> dict[Member, _Demands]:
    found: dict[Member, _Demands] = defaultdict(_Demands)
    nothing = Expectation()
    for scenario in replay.scenarios:
        for index, call in enumerate(scenario.calls):
            demands = found[call.owner, call.member]
            if len(demands.answers) > 1:
                continue
            due = scenario.expectation(index)
            demands.must_return |= not (due.raises or due.may_raise)
            answer = replace(due, look=False, may_raise=False, refusal_apart=False)
            if answer != nothing and not isinstance(answer.returns, SameAs):
                demands.inputs.add(repr(call.args))
                if answer not in demands.answers:
                    demands.answers.append(answer)
    return found


def _constants(
    assignment: Assignment, replays: Mapping[Check, Replay], tested: set[Member], alone: bool
) -> Iterator[Hollow]:
    """`tested` members are judged by other kinds too. `alone` says that there are no such kinds."""
    demands = {check: _demands(replay) for check, replay in replays.items()}
    judged: dict[Member, dict[Check, _Demands]] = defaultdict(dict)
    for check, members in demands.items():
        for member, one in members.items():
            if one.answers:
                judged[member][check] = one

    def earned(member: Member, answer: Expectation) -> list[Check]:
        """The checks that find no fault with this answer."""
        refused = answer.raises and any(
            member in one and one[member].must_return for one in demands.values()
        )
        return [c for c, one in judged[member].items() if one.constant == answer and not refused]

    firsts = {member: next(iter(by.values())).answers[0] for member, by in judged.items()}
    fixed = {m for m, answer in firsts.items() if len(earned(m, answer)) == len(judged[m])}
    nothing_varies = alone and fixed == set(judged)
    for member, by_check in judged.items():
        explored = [one.constant for check, one in by_check.items() if kind_of(check).explored]
        answer = next(filter(None, explored), firsts[member])
        passed = earned(member, answer)
        if any(kind_of(check).explored for check in passed):
            # One narrow search among others is sound, unless most of the points are on it.
            hollow = 2 * sum(c.points for c in passed) > sum(c.points for c in by_check)
        else:
            # One typed example proves little, and claims no more.
            several = len(set().union(*(one.inputs for one in by_check.values()))) > 1
            hollow = member in fixed and member not in tested and (several or nothing_varies)
        if hollow and _should_vary(assignment, member, answer):
            yield _constant(member, answer, passed)


def _should_vary(assignment: Assignment, member: Member, answer: Expectation) -> bool:
    """Some members are meant to be constant, such as a square's `sides()`."""
    owner, name = member
    method = assignment.api.members(owner)[name]
    if assignment.api.classes[owner].given or name == CONSTRUCTOR:
        return False
    if not method.params:
        value = answer.returns.value if isinstance(answer.returns, Equals) else ...
        if not owner or method.static or method.attribute or (value and value is not True):
            return False
    return not _returns_a_literal(assignment, name)


def _returns_a_literal(assignment: Assignment, name: str) -> bool:
    """Whether the reference's own body is no more than `return 4`."""
    literal = r"return(-?[\d.]+|true|false|none|null|\[\]|\{\})?(;\}?)?"
    return any(
        re.fullmatch(literal, body, re.IGNORECASE)
        for path in assignment.references[:1]
        for body in _bodies(assignment, path, name)
    )


def _constant(member: Member, answer: Expectation, passed: list[Check]) -> Hollow:
    part, names = part_name(member), tuple(check.name for check in passed)
    if answer.raises:
        does = "always throws"
    elif answer.returns:
        does = f"always returns {answer.returns.describe(repr, {})[:30]}"
    else:
        does = "always does the same"
    where = "under `examples` in its exploration" if kind_of(passed[0]).explored else "in `steps`"
    remedy = f"Give an input with another answer {where}, and see that its types are right."
    return Hollow(f"If {part} {does}, it passes {_listed(names)}. {remedy} {_EXCUSE}", part, names)
