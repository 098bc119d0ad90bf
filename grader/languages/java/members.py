"""Finds the API's classes and members in a compiled submission, and says how they differ."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.languages.base import Found
from grader.languages.java.classes import (
    INITIALISER,
    OBJECT,
    Classes,
    Fit,
    JavaClass,
    JavaMethod,
    TypeMatcher,
    spell,
    unusualness,
)
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS, Assignment, Method
from grader.model.outcomes import Finding
from grader.model.types import Type
from grader.typos import nearest


@dataclass(frozen=True)
class JavaMember:
    found: Found
    overloads: tuple[JavaMethod, ...] = ()
    """Those that a call may mean, the likeliest first. Empty where it cannot be called."""


class Members:
    def __init__(
        self,
        assignment: Assignment,
        outline: Classes,
        aliases: Mapping[str, str],
        lost: Mapping[str, Finding],
    ) -> None:
        """`lost` has the compile error for each class that was left out because of one."""
        self._lost = lost
        self._api = assignment.api
        self._main_file = PurePosixPath(assignment.languages["java"].files[0]).name
        self.outline = outline
        self._aliases = aliases
        self._matcher = TypeMatcher(outline, self._binary_name)
        self._classes = {owner: self._search(owner) for owner in self._api.classes}
        self.all = {
            (owner, name): self._member(owner, name, method)
            for owner in self._api.classes
            for name, method in self._api.members(owner).items()
        }

    def class_of(self, owner: str) -> JavaClass | None:
        return self._classes.get(owner)

    def find(self, owner: str, member: str | None = None) -> Found:
        if member is not None:
            return self.all[owner, member].found
        if found := self._classes[owner]:
            return Found(found.type.simple, tuple(self._class_flaws(owner, found)))
        return Found(None, (self._missing_class(owner),))

    def declared(self, owner: str, member: str) -> Method:
        return self._api.members(owner)[member]

    def bound(self, neutral: Type) -> Type:
        """With each enum and record under the binary name that it has in the submission."""
        found = self.outline.named(neutral.label) if neutral.label else None
        label = found.type.name if found else neutral.label
        return replace(neutral, label=label, parts=tuple(map(self.bound, neutral.parts)))

    def _class_name(self, owner: str) -> str:
        return self._main_file.removesuffix(".java") if owner == FUNCTIONS else owner

    def _binary_name(self, owner: str) -> str | None:
        found = self._classes.get(owner)
        return found.type.name if found else None

    def _search(self, owner: str) -> JavaClass | None:
        name = self._class_name(owner)
        alias = self._aliases.get(name, name)
        alike = (each for each in self._unclaimed() if each.casefold() == name.casefold())
        names = [name, *([] if alias in self._api.classes else [alias]), *alike]
        found = filter(None, map(self.outline.named, names))
        # The JDK's List does not stand in for one that the student was to write.
        return next((one for one in found if one.location or self._api.classes[owner].given), None)

    def _unclaimed(self) -> dict[str, JavaClass]:
        """The compiled classes that the API does not name."""
        return {
            each.type.simple: each
            for each in self.outline.classes.values()
            if each.location and each.type.simple not in self._api.classes
        }

    def _missing_class(self, owner: str) -> Finding:
        name, others = self._class_name(owner), self._unclaimed()
        if error := self._lost.get(name):
            return error
        if near := nearest(name, others):
            message = f"There is no class {name}. Did you mean {near} to be {name}?"
            return Finding(message, others[near].location)
        return Finding(f"There is no class {name}.")

    def _class_flaws(self, owner: str, found: JavaClass) -> Iterator[Finding]:
        declared, name = self._api.classes[owner], self._class_name(owner)
        if declared.given:
            return
        # A public class that is not named after its file has been reported as a slip.
        if found.type.simple not in (name, self._aliases.get(name)):
            yield Finding(f"The class {found.type.simple} must be named {name}.", found.location)
        if declared.public and "public" not in found.modifiers:
            yield Finding(f"The class {name} must be public.", found.location)
        for parent in declared.extends:
            wanted = self._classes.get(parent)
            if not (wanted and self.outline.descends(found.type.name, wanted.type.name)):
                verb = "implement" if wanted and wanted.is_interface else "extend"
                yield Finding(f"{name} must {verb} {parent}.", found.location)

    def _member(self, owner: str, name: str, wanted: Method) -> JavaMember:
        holder = self._classes[owner]
        if holder is None:
            return _unusable(self._missing_class(owner))
        methods = self.outline.methods(holder)
        named = [method for method in methods if method.name in spellings(name)]
        if wanted.hashed:
            # Collections call equals(Object), whatever other overloads there are.
            named = [one for one in named if [each.name for each in one.params] == [OBJECT]]
        overloads = self._best(named, wanted)
        if not overloads:
            return self._missing_member(owner, name, holder, named)
        first = overloads[0]
        if first.owner.name == OBJECT and not self._api.classes[owner].given:
            missing = self._missing_member(owner, name, holder, ())
            if missing.found.misspelt:
                return missing
        static = wanted.static or owner == FUNCTIONS
        spelling = holder.type.simple if first.is_constructor else first.name
        if self._api.classes[owner].given:
            return JavaMember(Found(spelling), overloads)
        if obstacle := _obstacle(holder, first, static):
            return _unusable(Finding(obstacle, first.location or holder.location))
        flaws = self._member_flaws(holder, first, wanted, static)
        where = first.location or holder.location
        return JavaMember(Found(spelling, tuple(Finding(flaw, where) for flaw in flaws)), overloads)

    def _best(self, methods: Sequence[JavaMethod], wanted: Method) -> tuple[JavaMethod, ...]:
        fits = {method: self._params_fit(method, wanted) for method in methods}
        best = max(fits.values(), default=Fit.NONE)
        chosen = [method for method, fit in fits.items() if fit == best != Fit.NONE]
        chosen.sort(key=lambda m: ("public" not in m.modifiers, sum(map(unusualness, m.params))))
        return tuple(chosen)

    def _params_fit(self, method: JavaMethod, wanted: Method) -> Fit:
        if len(method.params) != len(wanted.params):
            return Fit.NONE
        if method.name == "equals" and [each.name for each in method.params] == [OBJECT]:
            return Fit.EXACT
        return min(
            map(self._matcher.fit, wanted.parameters.values(), method.params), default=Fit.EXACT
        )

    def _member_flaws(
        self, holder: JavaClass, method: JavaMethod, wanted: Method, static: bool
    ) -> Iterator[str]:
        # The constructor that Java adds is as public as its class, which is judged apart.
        implied = method.is_constructor and method.location == holder.location
        if wanted.public and "public" not in method.modifiers and not implied:
            yield f"{method} must be public."
        if self._params_fit(method, wanted) != Fit.EXACT:
            yield f"{method} must take ({_params(wanted)})."
        if method.is_constructor:
            return
        if static != ("static" in method.modifiers):
            yield f"{method} must {'' if static else 'not '}be static."
        if self._matcher.fit(wanted.returned, method.returns, result=True) != Fit.EXACT:
            yield f"{method} must return {spell(wanted.returned)}, not {method.returns}."

    def _missing_member(
        self, owner: str, name: str, holder: JavaClass, named: Sequence[JavaMethod]
    ) -> JavaMember:
        members, simple = self._api.members(owner), holder.type.simple
        spelling = simple if name == CONSTRUCTOR else spellings(name)[-1]
        kind = "constructor" if name == CONSTRUCTOR else "method"
        missing = f"{simple} has no {kind} {spelling}({_params(members[name])})."
        taken = {each for member in members for each in spellings(member)}
        others = {method.name: method for method in holder.methods if method.name not in taken}
        if name == CONSTRUCTOR and (mistaken := others.get(simple)):
            advice = f"A constructor has no return type: remove `{mistaken.returns}`."
            return _unusable(Finding(f"{missing} {advice}", mistaken.location))
        if named := [method for method in named if method.location]:
            has = " and ".join(map(str, named))
            return _unusable(Finding(f"{missing} It has {has}.", named[0].location))
        if near := nearest(spelling, others):
            advice = f"Did you mean {near} to be {spelling}?"
            flaw = Finding(f"{missing} {advice}", others[near].location)
            return JavaMember(Found(None, (flaw,), (near, spelling)))
        return _unusable(Finding(missing, holder.location))


def _obstacle(holder: JavaClass, method: JavaMethod, static: bool) -> str | None:
    """Why a member whose name and parameters are right cannot be called."""
    name = holder.type.simple
    if method.owner.name == OBJECT:
        return f"{name} has no {method} of its own, only the one that every object inherits."
    if method.is_constructor and "abstract" in holder.modifiers:
        return f"{name} is abstract, so no object of it can be made."
    if method.is_constructor and holder.is_nested and "static" not in holder.modifiers:
        return f"{name} lies inside another class. Move it out, so that objects of it can be made."
    constructible = any(each.is_constructor and not each.params for each in holder.methods)
    if static and "static" not in method.modifiers and not constructible:
        return f"{method} must be static."
    return None


def _unusable(flaw: Finding) -> JavaMember:
    return JavaMember(Found(None, (flaw,)))


def spellings(name: str) -> tuple[str, ...]:
    """A name as the API has it, then in camelCase."""
    if name == CONSTRUCTOR:
        return (INITIALISER,)
    return name, re.sub(r"(?<=[^_])_([^_])", lambda found: found[1].upper(), name)


def _params(method: Method) -> str:
    return ", ".join(map(spell, method.parameters.values()))
