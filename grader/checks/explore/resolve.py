"""Looks up the names in an exploration, and complains of each that is wrong."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grader.checks.explore.assumed import Assumption
from grader.checks.explore.space import (
    Action,
    Condition,
    Domain,
    Exploration,
    Made,
    Parameter,
    Space,
    Test,
)
from grader.kinds import Context, Where
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS, Method
from grader.model.calls import Call
from grader.model.types import Type
from grader.scenarios.matchers import read_matcher, type_remedy
from grader.scenarios.reference_states import accessors_of
from grader.scenarios.steps import instance_name

OBJECT_DEPTH = 12
"""Calls in a scenario, unless the exploration says. Functions get one."""


def verify_explorations(context: Context) -> None:
    """Complain with places in assignment.yaml."""
    for name in context.explorations:
        _Resolver(name, context).space()


def resolve(name: str, context: Context) -> Space | None:
    """None if the exploration has a mistake, which `verify_explorations` reports."""
    mistakes: list[str] = []
    quiet = replace(context, complain=lambda _, message: mistakes.append(message))
    space = _Resolver(name, quiet).space()
    return None if mistakes else space


class _Resolver:
    def __init__(self, name: str, context: Context) -> None:
        self.name = name
        self.plan: Exploration = context.explorations[name]
        self.context = context
        self.api = context.api
        self.where: Where = ("explorations", name)
        self.peers: dict[str, Made] = {}
        self.parameter_names: list[str] = []

    def space(self) -> Space | None:
        plan, owner = self.plan, self._owner()
        if owner is None:
            return None
        members = self.api.members(owner)
        subject = self._subject(owner)
        phases = self._phases(owner, subject)
        called = {action.member for phase in phases for action in phase}
        accessors = [
            call
            for made in (*self.peers.values(), subject)
            if made and made.owner == owner
            for call in accessors_of(self.api, owner, made.name)
            if call.member not in called
        ]
        for key, settings in (("arguments", plan.arguments), ("ranges", plan.ranges)):
            for name in settings:
                self.context.known(
                    (*self.where, key, name), "parameter", name, self.parameter_names
                )
        given = members[CONSTRUCTOR].params if subject else {}
        facts = {name: Method(returns=type_) for name, type_ in given.items()}
        facts |= {call.member: members[call.member] for call in accessors}
        drawn = [(owner, action.member) for phase in phases for action in phase]
        drawn += [(made.owner, CONSTRUCTOR) for made in (*self.peers.values(), subject) if made]
        self._verify_names([member for _, member in drawn], [one.member for one in accessors])
        drawn += [(call.owner, call.member) for call in accessors]
        return Space(
            domains={
                one: self._domain(*one, facts) for one in drawn if plan.examples or plan.assume
            },
            name=self.name,
            api=self.api,
            owner=owner,
            peers=self.peers,
            subject=subject,
            instances=tuple(
                Call(
                    owner,
                    CONSTRUCTOR,
                    None,
                    members[CONSTRUCTOR].arguments(self.context.instances[name].args),
                    subject.name,
                )
                for name in plan.instances
                if subject
            ),
            phases=phases,
            accessors=tuple(accessors),
            avoid=self._test(("avoid",), plan.avoid, facts),
            through=self._test(("through",), plan.through, facts),
            over=self._test(("over",), plan.over, facts),
            depth=plan.depth or (OBJECT_DEPTH if subject else 1),
            budget=plan.budget,
            effort=plan.effort,
        )

    def _verify_names(self, called: list[str], accessors: list[str]) -> None:
        known = self.context.known
        for name in self.plan.examples:
            known((*self.where, "examples", name), "call", name, called + accessors)
        for name, one in self.plan.assume.items():
            where = (*self.where, "assume", name)
            if one.is_about_call:
                known(where, "call", name, called + accessors)
            if one.is_about_parameter:
                known(where, "parameter", name, self.parameter_names)
            if not one.vary and not self.plan.examples.get(name):
                self.context.complain(where, f"With `vary: false`, list `examples` for {name}.")

    def _domain(self, owner: str, member: str, facts: Mapping[str, Method]) -> Domain:
        plan, method = self.plan, self.api.members(owner)[member]
        assumed = {}
        for name in method.params:
            key = f"{member}.{name}" if f"{member}.{name}" in plan.assume else name
            if one := plan.assume.get(key):
                choices = tuple(map(method.parameters[name].convert, one.one_of))
                assumed[name] = replace(one, one_of=choices)
                for relation, other in one.relations().items():
                    where = (*self.where, "assume", key, relation)
                    self.context.known(where, f"parameter of {member} named", other, method.params)
        # Another class's constructor, made for an argument, does not share this one's examples.
        examples = plan.examples.get(member, ()) if owner == self._owner() else ()
        for at, args in enumerate(examples):
            self._verify_example((*self.where, "examples", member, at), method, args)
        call = plan.assume.get(member, Assumption())
        not_when = self._test(("assume", member, "not_when"), call.not_when, facts)
        examples = tuple(map(method.arguments, examples))
        may_give_null = member == CONSTRUCTOR or bool(method.result.names & {"null", "any", "void"})
        return Domain(tuple(method.params), examples, assumed, call, not_when, may_give_null)

    def _verify_example(self, where: Where, method: Method, args: tuple[Any, ...]) -> None:
        if not method.required <= len(args) <= len(method.params):
            self.context.complain(where, f"List its arguments as [{', '.join(method.params)}].")
        for (name, type_), value in zip(method.parameters.items(), args, strict=False):
            if not type_.accepts(value):
                problem = f"{name} is {type_}, not {value!r}. {type_remedy(value, type_)}"
                self.context.complain(where, problem)

    def _owner(self) -> str | None:
        context, plan = self.context, self.plan
        if plan.of is not None:
            known = context.known(
                (*self.where, "of"), "class", plan.of, filter(None, self.api.classes)
            )
            return plan.of if known else None
        if not plan.instances:
            if FUNCTIONS in self.api.classes:
                return FUNCTIONS
            context.complain(self.where, "Say what to explore: add `of` or `instances`.")
            return None
        where = (*self.where, "instances")
        known_names = [
            context.known((*where, at), "instance", name, context.instances)
            for at, name in enumerate(plan.instances)
        ]
        if not all(known_names):
            return None
        owners = {context.instances[name].new for name in plan.instances}
        if len(owners) > 1:
            context.complain(where, "These are of different classes. Explore each class apart.")
            return None
        owner = owners.pop()
        return owner if owner in self.api.classes else None

    def _subject(self, owner: str) -> Made | None:
        constructor = self.api.members(owner).get(CONSTRUCTOR)
        if constructor is None:
            return None
        if self.plan.instances:
            name = self.context.instances[self.plan.instances[0]].name
            return Made(owner, name or instance_name(owner), ())
        return Made(owner, instance_name(owner), self._parameters(CONSTRUCTOR, constructor))

    def _phases(self, owner: str, subject: Made | None) -> tuple[tuple[Action, ...], ...]:
        plan = self.plan
        methods = {
            name: one for name, one in self.api.members(owner).items() if name != CONSTRUCTOR
        }
        listed: dict[Where, tuple[str, ...]] = {
            (*self.where, "phases", at): names for at, names in enumerate(plan.phases)
        } or {(*self.where, "calls"): plan.calls}
        phases = []
        for where, names in listed.items():
            actions: list[Action] = []
            for name in names:
                if not self.context.known(where, "method" if owner else "function", name, methods):
                    continue
                free = methods[name].static or owner == FUNCTIONS
                if not (free or subject):
                    self.context.complain(
                        where, f"{name} needs an object. Declare a `constructor`."
                    )
                receiver = None if free or not subject else subject.name
                actions.append(Action(owner, name, receiver, self._parameters(name, methods[name])))
            phases.append(tuple(actions))
        if not (subject or plan.calls or plan.phases):
            self.context.complain(self.where, "List the functions to explore under `calls`.")
        return tuple(filter(None, phases))

    def _parameters(
        self, member: str, method: Method, nested: bool = False
    ) -> tuple[Parameter, ...]:
        parameters = []
        for name, type_ in method.parameters.items():
            full = f"{member}.{name}"
            self.parameter_names += [name, full]
            key = full if full in self.plan.arguments else name
            choices = self.plan.arguments.get(key, ())
            for value in choices:
                if not type_.accepts(value):
                    problem = f"{name} is {type_}, not {value!r}. {type_remedy(value, type_)}"
                    self.context.complain((*self.where, "arguments", key), problem)
            if not choices:
                self._make_peers(full, type_, nested)
            limits = self.plan.ranges.get(full, self.plan.ranges.get(name))
            choices = tuple(map(type_.convert, choices))
            parameters.append(Parameter(type_, choices, limits, name in method.defaults))
        return tuple(parameters)

    def _make_peers(self, parameter: str, type_: Type, nested: bool) -> None:
        for word in type_.mentions():
            if word in self.peers or word not in (*self.api.classes, "void"):
                continue
            constructor = None if word == "void" else self.api.members(word).get(CONSTRUCTOR)
            if constructor is None or nested:
                self.context.complain(
                    self.where,
                    f"An exploration cannot make a {word} for {parameter}. "
                    "Leave that call out, and check it with `steps`.",
                )
            else:
                parameters = self._parameters(CONSTRUCTOR, constructor, nested=True)
                self.peers[word] = Made(word, f"other{word}", parameters)

    def _test(self, key: Where, condition: Condition, facts: Mapping[str, Method]) -> Test | None:
        matchers = {
            name: read_matcher((*self.where, *key, name), written, facts[name], [], self.context)
            for name, written in condition.items()
            if self.context.known(
                (*self.where, *key, name), "accessor or constructor parameter", name, facts
            )
        }
        return Test(matchers) if matchers else None
