"""Searches the reference, and writes one check's scenarios in the form that `key` reads."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from grader import intake
from grader.checks.explore import ExploreForm, Unexplored
from grader.checks.explore.oracle import Oracle
from grader.checks.explore.search import Search
from grader.checks.explore.selection import Choice, Selection, Watch
from grader.checks.explore.space import Space
from grader.checks.explore.tree import Node
from grader.model.calls import Call, Opaque, Raised
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Check
from grader.scenarios.matchers import raised_like
from grader.scenarios.members import require_members
from grader.scenarios.reference_states import changes_in, is_message
from grader.workspace import Workspace

Step = tuple[Call, dict[str, Any]]

_searches: WeakKeyDictionary[Workspace, dict[str, Search]] = WeakKeyDictionary()


def record(form: ExploreForm, space: Space, check: Check, reference: Workspace) -> dict[str, Any]:
    with _no_collection():
        search = _search(space, check, reference)
        watch = _watch(form, search)
        choices = Selection(search, watch, form.budget or space.budget).choose()
    if not choices:
        raise GraderError(
            f"No scenario of '{space.name}' shows {', '.join(form.watched)}. Raise its `depth` "
            "or `effort`, loosen `avoid` or `through`, or list `arguments` that it takes."
        )
    others = {
        member
        for one in reference.assignment.procedures.values()
        if isinstance(one, Unexplored) and one.form.explore == form.explore
        for member in one.form.watched
    }
    written = _Writer(form, search, watch, others).write(choices)
    if disputed := sorted(search.disputed, key=len):
        written["remark"] = (
            f"The references disagree on {len(disputed)} of the scenarios tried in "
            f"'{space.name}', which are dropped. The shortest: {disputed[0][:200]}"
        )
    return written


@contextmanager
def _no_collection() -> Iterator[None]:
    """The tree only grows, so the garbage collector would walk it again and again for nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _search(space: Space, check: Check, reference: Workspace) -> Search:
    """The checks of one exploration share a search."""
    searches = _searches.setdefault(reference, {})
    if space.name not in searches:
        program = reference.program(check)
        require_members(program, space.members())
        search = Search(
            space, program, reference.submission, list(_others(space, check, reference))
        )
        search.run()
        searches[space.name] = search
    return searches[space.name]


def _others(space: Space, check: Check, reference: Workspace) -> Iterator[Oracle]:
    """The other references. Without `examples` or `assume`, the first alone decides."""
    assignment = reference.assignment
    for path in assignment.references[1:] if space.domains else ():
        submission = intake.read(path, assignment)
        if submission.refusal:
            raise GraderError(f"{path}: {submission.refusal.detail}")
        try:
            program = reference.cleanup.enter_context(Workspace(assignment, submission)).program(
                check
            )
            require_members(program, space.members())
        except Blocked as blocked:
            raise GraderError(f"It cannot be compared with {path}: {blocked}") from None
        yield Oracle(program, submission)


def _watch(form: ExploreForm, search: Search) -> Watch:
    space = search.space
    for call in space.accessors:
        needed = [
            form.watched,
            *(t.matchers for t in (space.avoid, space.through, space.over) if t),
        ]
        if call not in search.accessors and any(call.member in names for names in needed):
            raise GraderError(
                f"{call.member}() changes the object, or differs from run to run, so it is no "
                f"accessor. If it changes the object, list it under `calls` in '{space.name}'."
            )
    places = tuple(at for at, call in enumerate(search.accessors) if call.member in form.watched)
    members = frozenset(form.watched) - {call.member for call in search.accessors}

    begun: set[Node] = set()
    for node in search.nodes:
        if form.after in (None, node.member) or node.parent in begun:
            begun.add(node)

    def may_look(node: Node) -> bool:
        # `unchanged` takes any value as `over` first holds, so there is nothing to see then.
        last = node if form.when_over == "unchanged" else node.parent
        if not form.past_over and last and last.over:
            return False
        return node.passes > 0 and node in begun and (form.at_start or node.depth > 0)

    return Watch(places, members, may_look)


class _Table:
    """Lists each item once, and names it by its index."""

    def __init__(self) -> None:
        self.items: list[Any] = []
        self._indexes: dict[str, int] = {}

    def index(self, item: Any) -> int:
        index = self._indexes.setdefault(repr(item), len(self.items))
        if index == len(self.items):
            self.items.append(item)
        return index


class _Writer:
    def __init__(self, form: ExploreForm, search: Search, watch: Watch, others: set[str]) -> None:
        """`others` holds what the exploration's other checks watch."""
        self._form = form
        self._search = search
        self._watch = watch
        self._calls = _Table()
        self._steps = _Table()
        # Where the reference never prints, a submission's debugging output costs nothing.
        self._printers = {node.member for node in search.nodes if node.printed}
        refused = (node for node in search.nodes if node.call and isinstance(node.reply, Raised))
        self._refusers = ({node.member for node in refused} & others) - watch.members

    def write(self, choices: list[Choice]) -> dict[str, Any]:
        accessors, space = self._search.accessors, self._search.space
        state = [at for at, call in enumerate(accessors) if not is_message(space.method(call))]
        scenarios = []
        for choice in choices:
            steps = [self._steps.index([self._call(c), due]) for c, due in self._scenario(choice)]
            views = [[node.view[at] for at in state] for node in choice.end.path() if node.view]
            scenarios.append([steps, changes_in(views) if state and views else []])
        return {
            "accessors": [self._call(accessors[at]) for at in state],
            "opening": len(choices[0].end.opening),
            "calls": self._calls.items,
            "steps": self._steps.items,
            "scenarios": scenarios,
        }

    def _call(self, call: Call) -> int:
        return self._calls.index(call.encode())

    def _scenario(self, choice: Choice) -> Iterator[Step]:
        yield from ((call, {}) for call in choice.end.opening[:-1])
        settled = False
        for node in choice.end.path():
            if call := node.last_call:
                yield call, self._result(node, call)
            if node.over and self._form.when_over == "unchanged":
                if not settled and node is not choice.end:
                    yield from self._remember()
                elif settled and node in choice.looks:
                    yield from self._compare()
                settled = True
            elif node in choice.looks and node.view:
                yield from self._look(node)

    def _result(self, node: Node, call: Call) -> dict[str, Any]:
        reply = node.reply
        if call.member not in self._watch.members or not self._watch.may_look(node):
            flags = {
                "may_raise": isinstance(reply, Raised),
                "refusal_apart": call.member in self._refusers,
            }
            return {name: True for name, is_set in flags.items() if is_set}
        due: dict[str, Any] = {"prints": node.printed} if call.member in self._printers else {}
        if isinstance(reply, Raised):
            return due | {"raises": list(raised_like(reply).types)}
        has_result = self._search.space.method(call).has_result
        plain = has_result and node.call and not isinstance(reply, Opaque)
        return due | {"returns": reply} if plain else due

    def _look(self, node: Node) -> Iterator[Step]:
        for place in self._watch.places:
            call, value = self._search.accessors[place], node.view[place]
            if isinstance(value, Raised):
                yield call, {"raises": list(raised_like(value).types), "look": True}
            elif not isinstance(value, Opaque):
                yield call, {"shows": value}

    def _remember(self) -> Iterator[Step]:
        for name, call in self._named_accessors():
            yield Call(call.owner, call.member, call.receiver, bind=name), {"look": True}

    def _compare(self) -> Iterator[Step]:
        for name, call in self._named_accessors():
            yield call, {"same_as": name}

    def _named_accessors(self) -> Iterator[tuple[str, Call]]:
        for number, place in enumerate(self._watch.places, 1):
            yield f"before{number if number > 1 else ''}", self._search.accessors[place]
