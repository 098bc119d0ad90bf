"""Steps as YAML writes them, to a `Scenario`."""

import keyword
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from grader.kinds import Context, Where
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS, Form, Method
from grader.model.calls import Call, Handle
from grader.scenarios.matchers import (
    FROM_REFERENCE,
    Expectation,
    Matcher,
    Raises,
    printed_text,
    read_matcher,
    type_remedy,
)
from grader.scenarios.scenario import Scenario

_ABSENT: Any = ...
"""Tells a key that was left out from one that is null."""


@dataclass(frozen=True, kw_only=True)
class Step(Form):
    """One of `new`, `call`, `expect` or a shorthand, with the keys that go with it."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {**Form.__pydantic_config__, "extra": "allow"}

    new: str | None = None
    """Construct an instance of assignment.yaml, or a class with `args`."""
    call: str | None = None
    """Call a method or function."""
    expect: Mapping[str, Any] | None = None
    """Accessors, each with the value that it should return."""
    on: str | None = None
    """The receiver: a named result, or a class for a static method. By default the first object."""
    args: tuple[Any, ...] = ()
    """`{ref: name}` passes a named result."""
    stdin: Any = None
    """What is typed at the keyboard during the call."""
    as_: str | None = None
    """Names the result, for later steps."""
    returns: Any = field(default_factory=lambda: _ABSENT)
    raises: bool | str | tuple[str, ...] = False
    """True for any exception, or the names of the classes that will do."""
    prints: Any = field(default_factory=lambda: _ABSENT)
    keeps: tuple[str, ...] = ()
    """Accessors whose values the call must not change: `getSize`, or `other.getSize`."""

    def for_case(self, where: Where, case: Mapping[str, Any], context: Context) -> "Step":
        """This step, with each `{case: name}` replaced by its value."""

        def fill(value: Any) -> Any:
            if isinstance(value, dict) and list(value) == ["case"]:
                context.known(where, "list under `cases`", str(value["case"]), case)
                return case.get(str(value["case"]))
            if isinstance(value, dict):
                return {key: fill(item) for key, item in value.items()}
            return type(value)(map(fill, value)) if isinstance(value, list | tuple) else value

        filled = copy(self)
        vars(filled).update({key: fill(value) for key, value in vars(self).items()})
        return filled


STEP_KEYS = tuple(one.name.removesuffix("_") for one in fields(Step))


@dataclass(frozen=True)
class Blank:
    """A value that a step leaves to the reference."""

    index: int
    method: Method
    printed: bool


def instance_name(class_name: str) -> str:
    name = class_name[:1].lower() + class_name[1:]
    return f"my{class_name}" if keyword.iskeyword(name) or name == class_name else name


def verify_arguments(
    where: Where, name: str, method: Method, args: Sequence[Any], context: Context
) -> None:
    if not method.required <= len(args) <= len(method.params):
        wanted = f"{len(method.params)} ({', '.join(method.params)})" if method.params else "none"
        wanted = f"{method.required} to {wanted}" if method.defaults else wanted
        context.complain(where, f"{name} gets {len(args)} `args` here, and takes {wanted}.")
        return
    for value, (parameter, type_) in zip(args, method.parameters.items(), strict=False):
        if not _is_reference(value) and not type_.accepts(value):
            remedy = type_remedy(value, type_)
            context.complain(where, f"{parameter} is {type_}, not {value!r}. {remedy}")


def _is_reference(value: Any) -> bool:
    return isinstance(value, dict) and list(value) == ["ref"]


class ScenarioBuilder:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.calls: list[Call] = []
        self.expectations: dict[int, Expectation] = {}
        self.blanks: list[Blank] = []
        self._types: dict[str, str | None] = {}
        """Of each named result. None after a mistake, which should not cause more."""
        self._subject: str | None = None

    def scenario(self) -> Scenario:
        return Scenario(tuple(self.calls), self.expectations)

    def add(self, where: Where, step: Step) -> None:
        declared = {one.name for one in fields(Step)}
        extra = {key: value for key, value in vars(step).items() if key not in declared}
        choices = [*self.context.shorthands, *STEP_KEYS]
        unknown = [
            key for key in extra if not self.context.known((*where, key), "step", key, choices)
        ]
        verbs = [key for key in ("new", "call", "expect") if getattr(step, key) is not None]
        if unknown:
            return
        if len(verbs) + len(extra) != 1:
            listed = ", ".join([*verbs, *extra] or ["new", "call", "expect", "or a shorthand"])
            self.context.complain(where, f"A step has one of: {listed}. Start each with `- `.")
        elif step.new is not None and not step.keeps:
            self._construct(where, step.new, step)
        elif step.call is not None:
            self._call_keeping(where, step.call, step)
        elif step != Step(expect=step.expect, on=step.on):
            self.context.complain(where, "Only `on` goes with this step. Use `call` for more.")
        elif step.expect is not None:
            for member, value in step.expect.items():
                look = Step(on=step.on, returns=value)
                self._call((*where, "expect", member), member, look, look=True)
        else:
            [(name, letters)] = extra.items()
            self._expand((*where, name), name, letters, step.on)

    def accessor(self, where: Where, written: str) -> Call | None:
        """A call of `getSize` or `other.getSize` that is not part of the scenario."""
        on, _, member = written.rpartition(".")
        if target := self._target(where, member, on or None):
            owner, receiver, method = target
            verify_arguments(where, member, method, (), self.context)
            return Call(owner, member, receiver)
        return None

    def _construct(self, where: Where, name: str, step: Step) -> None:
        classes, instances = self.context.api.classes, self.context.instances
        buildable = [owner for owner, one in classes.items() if one.constructor is not None]
        self.context.known((*where, "new"), "instance or class", name, [*instances, *buildable])
        instance = instances.get(name)
        owner = instance.new if instance else name
        bind = step.as_ or (instance and instance.name) or instance_name(owner)
        self._subject = self._subject or bind
        if owner not in buildable:
            self._types[bind] = None
            return
        method = self.context.api.members(owner)[CONSTRUCTOR]
        if instance is None:
            verify_arguments((*where, "args"), owner, method, step.args, self.context)
        elif step.args:
            self.context.complain((*where, "args"), f"{name} has its own args. Name the class.")
        args = method.arguments(self._resolved(where, instance.args if instance else step.args))
        call = Call(owner, CONSTRUCTOR, None, args, bind, self._typed(where, step))
        self._append(where, call, method, step, look=False)

    def _call_keeping(self, where: Where, member: str, step: Step) -> None:
        place = (*where, "keeps")
        comparisons: list[tuple[str, Step]] = []
        for written in step.keeps:
            receiver, _, accessor = written.rpartition(".")
            on, name = receiver or step.on, f"before{len(self.calls)}"
            self._call(place, accessor, Step(on=on, as_=name), look=True)
            comparisons.append((accessor, Step(on=on, returns={"same_as": name})))
        self._call(where, member, step, look=False)
        for accessor, comparison in comparisons:
            self._call(place, accessor, comparison, look=True)

    def _call(self, where: Where, member: str, step: Step, look: bool) -> None:
        target = self._target((*where, "call"), member, step.on)
        if target is None:
            self._types.update({step.as_: None} if step.as_ else {})
            return
        owner, receiver, method = target
        verify_arguments((*where, "args"), member, method, step.args, self.context)
        args = method.arguments(self._resolved(where, step.args))
        call = Call(owner, member, receiver, args, step.as_, self._typed(where, step))
        self._append(where, call, method, step, look)
        if method.returns in self.context.api.classes:
            self._subject = self._subject or step.as_

    def _typed(self, where: Where, step: Step) -> str | None:
        """Whole lines, as a keyboard gives them."""
        if step.stdin is None:
            return None
        if type(step.stdin) not in (str, int):
            remedy = 'Put it in quotes, with \\n between lines: "2.50\\nyes".'
            self.context.complain((*where, "stdin"), f"`stdin` must be text. {remedy}")
        text = str(step.stdin).replace("\r\n", "\n")
        return text and text.removesuffix("\n") + "\n"

    def _expand(self, where: Where, name: str, letters: Any, on: str | None) -> None:
        shorthand = self.context.shorthands[name]
        text = "".join(letters.split()) if isinstance(letters, str) else ""
        if not text or not set(text) <= set(shorthand.letters):
            allowed = ", ".join(shorthand.letters)
            self.context.complain(where, f"`{name}` takes text made of these letters: {allowed}.")
        elif target := self._target(where, shorthand.call, on):
            owner, receiver, method = target
            calls = {
                letter: Call(owner, shorthand.call, receiver, method.arguments(args))
                for letter, args in shorthand.letters.items()
            }
            self.calls += [calls[letter] for letter in text]

    def _target(
        self, where: Where, member: str, on: str | None
    ) -> tuple[str, str | None, Method] | None:
        """The owner, receiver and declaration of a member. None after a complaint."""
        api = self.context.api
        functions = api.members(FUNCTIONS) if FUNCTIONS in api.classes else {}
        if on is None and (member in functions or (functions and self._subject is None)):
            known = self.context.known(where, "function", member, functions)
            return (FUNCTIONS, None, functions[member]) if known else None
        name = on or self._subject
        if name is None:
            self.context.complain(where, "There is no object yet. Add `new`, or `on` with a class.")
            return None
        if not self.context.known(where, "name", name, [*self._types, *filter(None, api.classes)]):
            return None
        owner = self._types.get(name, name)
        if owner is None:
            return None
        if owner not in api.classes:
            self.context.complain(where, f"{name} is {owner}. Only a declared class has methods.")
            return None
        methods = dict(api.members(owner))
        methods.pop(CONSTRUCTOR, None)
        if not self.context.known(where, "method", member, methods):
            return None
        if name not in self._types and not methods[member].static:
            self.context.complain(where, f"{member} is not static. Call it `on` an object.")
        return owner, None if methods[member].static else name, methods[member]

    def _resolved(self, where: Where, args: Sequence[Any]) -> tuple[Any, ...]:
        def resolve(value: Any) -> Any:
            if _is_reference(value):
                name = str(value["ref"])
                self.context.known((*where, "args"), "earlier result", name, self._types)
                return Handle(name)
            if isinstance(value, dict):
                return {key: resolve(item) for key, item in value.items()}
            return [resolve(item) for item in value] if isinstance(value, list) else value

        return tuple(map(resolve, args))

    def _append(self, where: Where, call: Call, method: Method, step: Step, look: bool) -> None:
        if step.raises and (step.returns is not _ABSENT or step.as_):
            self.context.complain(where, "A call that `raises` has no result. Keep one of the two.")
        names = (step.raises,) if isinstance(step.raises, str) else step.raises
        expectation = Expectation(
            returns=self._matcher((*where, "returns"), step.returns, method, printed=False),
            raises=Raises(() if names is True else names) if names else None,
            prints=self._matcher((*where, "prints"), step.prints, method, printed=True),
            look=look,
        )
        if expectation != Expectation():
            self.expectations[len(self.calls)] = expectation
        self.calls.append(call)
        if call.bind:
            if call.bind in self._types or not call.bind.isidentifier():
                self.context.complain(
                    where, f"'{call.bind}' is taken or no name. Pick one by `as`."
                )
            self._types[call.bind] = method.returns

    def _matcher(self, where: Where, written: Any, method: Method, printed: bool) -> Matcher | None:
        if written == FROM_REFERENCE:
            self.blanks.append(Blank(len(self.calls), method, printed))
            return None
        if written is _ABSENT:
            return None
        if printed and isinstance(written, str):
            return printed_text(written)
        subject = Method(returns="text") if printed else method
        return read_matcher(where, written, subject, list(self._types), self.context)
