"""Guesses at what to try next. Repetition is what reaches deep states, so most guesses repeat."""

import math
from itertools import product
from typing import Any

from grader.checks.explore.arguments import Arguments
from grader.checks.explore.dice import Dice
from grader.checks.explore.space import Made, Parameter, Space
from grader.checks.explore.tree import Node
from grader.model.assignment import CONSTRUCTOR
from grader.model.calls import Call

LONGEST_RUN = 12
MOST_PROBES = 4
PROBE_LENGTH = 5


class Walks:
    def __init__(self, space: Space, arguments: Arguments, dice: Dice) -> None:
        self._space = space
        self._arguments = arguments
        self._dice = dice

    def opening(self, instance: Call | None = None) -> tuple[Call, ...]:
        """Make the objects that calls take as arguments, then the one that is explored."""
        space = self._space
        peers = tuple(map(self._construct, space.peers.values()))
        if space.instances:
            return (*peers, instance or self._dice.pick(space.instances))
        return (*peers, self._construct(space.subject)) if space.subject else peers

    def invent(self, start: Node) -> list[Call]:
        """A few stretches of calls that may follow `start`."""
        dice, last = self._dice, len(self._space.phases) - 1
        seen = _seen(start)
        phase = start.phase
        calls: list[Call] = []
        for _ in range(dice.between(1, 3) if self._space.phases else 0):
            if start.over:
                phase = dice.between(0, last)
            elif dice.chance(0.3):
                phase = dice.between(phase, last)
            calls += self._stretch(phase, seen)
        return calls

    def probes(self, start: Node) -> list[list[Call]]:
        """A run of each call that may follow `start`, or of a few where there are many."""
        runs = []
        for phase in self._space.phases[start.phase :]:
            for action in phase:
                choices = [_few_values(parameter) for parameter in action.parameters]
                if 0 < math.prod(map(len, choices)) <= MOST_PROBES:
                    tried, length = list(product(*choices)), PROBE_LENGTH
                else:
                    seen = _seen(start)
                    tried = [self._arguments.draw(action.parameters, seen) for _ in range(2)]
                    length = 1
                calls = (Call(action.owner, action.member, action.receiver, args) for args in tried)
                runs += [[call] * length for call in calls]
        return runs

    def _construct(self, made: Made) -> Call:
        args = self._arguments.draw(made.parameters, ())
        return Call(made.owner, CONSTRUCTOR, None, args, made.name)

    def _stretch(self, phase: int, seen: list[Any]) -> list[Call]:
        dice = self._dice
        first = self._call(phase, seen)
        match dice.between(0, 5):
            case 0:
                return [first]
            case 1:
                return [first] * dice.between(2, LONGEST_RUN)
            case 2:
                return [self._call(phase, seen) for _ in range(dice.between(2, LONGEST_RUN))]
        # Two calls that undo each other keep a contest level, in whichever order they come.
        others = (self._call(phase, seen) for _ in range(8))
        second = next((call for call in others if call != first), first)
        block = dice.pick((1, 1, 1, 2, 3, 4, 5))
        laps = dice.between(1, LONGEST_RUN if block == 1 else LONGEST_RUN // 2 + 1)
        disorder = dice.pick((0, 0.5))
        calls: list[Call] = []
        for _ in range(laps):
            if dice.chance(disorder):
                first, second = second, first
            calls += [first] * block + [second] * block
        return calls + [dice.pick((first, second))] * dice.between(0, 4)

    def _call(self, phase: int, seen: list[Any]) -> Call:
        action = self._dice.pick(self._space.phases[phase])
        args = self._arguments.draw(action.parameters, seen)
        return Call(action.owner, action.member, action.receiver, args)


def _few_values(parameter: Parameter) -> tuple[Any, ...]:
    """All the values that it takes, where they can be listed."""
    return parameter.choices or ((True, False) if parameter.type == "bool" else ())


def _seen(node: Node) -> list[Any]:
    """The values that a scenario has met, ending with how things stand now."""
    seen: list[Any] = [argument for call in node.opening for argument in call.args]
    for step in node.path()[-4:]:
        seen += [*(step.call.args if step.call else ()), step.reply]
    return [*seen, *node.view, *node.view]
