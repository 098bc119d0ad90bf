"""`explore` checks: scenarios found in the reference, and replayed on submissions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from grader.checks.explore import key
from grader.checks.explore.space import Space, verify_count
from grader.kinds import CheckForm, Context, Recorded, Shorthand
from grader.model.assignment import CONSTRUCTOR, Procedure
from grader.model.outcomes import Check
from grader.scenarios.replay import Replay
from grader.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class ExploreForm(CheckForm):
    explore: str
    """An exploration of assignment.yaml."""
    watch: str | tuple[str, ...]
    """Accessors to read along the way, or calls of the exploration whose results count."""
    at_start: bool = True
    """Whether accessors are read before the first call too."""
    after: str | None = None
    """Nothing is watched until this method has been called. Earlier calls only set the scene."""
    when_over: Literal["same", "unchanged"] = "same"
    """Once `over` holds: the same as the reference's, or any value that no longer changes."""
    past_over: bool = True
    """Whether calls go on once `over` holds. If not, a scenario ends there at the latest."""
    budget: int | None = None
    """The most calls that it makes of a submission, instead of the exploration's."""

    def __post_init__(self) -> None:
        if self.budget is not None:
            verify_count("budget", self.budget)

    @property
    def watched(self) -> tuple[str, ...]:
        return (self.watch,) if isinstance(self.watch, str) else self.watch

    def prepare(self, context: Context) -> Procedure:
        from grader.checks.explore.resolve import resolve

        known = context.known(("explore",), "exploration", self.explore, context.explorations)
        space = resolve(self.explore, context) if known else None
        if space:
            self._verify(space, context)
        return Unexplored(self, space, context.shorthands)

    def _verify(self, space: Space, context: Context) -> None:
        watchable = dict.fromkeys(
            member for owner, member in space.members() if owner == space.owner
        )
        if not space.subject:
            watchable.pop(CONSTRUCTOR, None)
        if not self.watched:
            context.complain(("watch",), "Name at least one accessor or call to watch.")
        for name in self.watched:
            context.known(
                ("watch",), f"accessor or call in '{self.explore}' named", name, watchable
            )
        if self.after is not None:
            called = dict.fromkeys(action.member for phase in space.phases for action in phase)
            context.known(("after",), f"call in '{self.explore}' named", self.after, called)
        if self.when_over == "unchanged" and not space.over:
            context.complain(("when_over",), f"Say in '{self.explore}' when it is `over`.")
        if not self.past_over and not space.over:
            context.complain(("past_over",), f"Say in '{self.explore}' when it is `over`.")


@dataclass(frozen=True)
class Unexplored(Recorded):
    """An `explore` check that waits for its part of the answer key."""

    form: ExploreForm
    space: Space | None
    """None only in an assignment that the loader goes on to refuse."""
    shorthands: Mapping[str, Shorthand]

    def record(self, check: Check, reference: Workspace) -> dict[str, Any]:
        from grader.checks.explore.recording import record

        assert self.space
        return record(self.form, self.space, check, reference)

    def with_answers(self, answers: dict[str, Any]) -> Procedure:
        assert self.space
        return Replay(key.read(answers, self.space), self.shorthands)
