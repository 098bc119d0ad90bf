"""Arguments for a call: from its types, the reference's constants and earlier values."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.checks.explore.assumed import ANYTHING, Shape, all_hold, column, is_distinct
from grader.checks.explore.space import Domain, Parameter, Space
from grader.checks.explore.variation import Variation
from grader.checks.seeded import Seeded
from grader.languages import LANGUAGES
from grader.model.calls import Handle
from grader.model.errors import GraderError
from grader.model.submission import Submission
from grader.model.types import Type, as_key

LONGEST_WORD = 20
"""Longer text is a message, and no input."""
LARGEST_NUMBER = 10**9
_NUMBER = r"-?(?<![\w.])(?:\d[\d_]*\.?[\d_]*|\.\d+)(?:[eE][-+]?\d+)?"
TEXTS = (
    *("Ada", "Bo", "Grace"),
    *("", "a", "Z", "7", " ", "abc", "level", "Noon", "banana", "AEIOU", "2024", "Passw0rd!"),
    *("hello world", "The quick brown fox", "one two one", " padded ", "x, y. z?"),
)
_USUAL_CONTENTS = {"map": (Type("text"), Type("int"))}
TRIES = 2000
TRIES_NEAR_EXAMPLES = 12
SMALL = 12
"""Numbers stay this small unless the reference suggests others: its time may grow with them."""


@dataclass(frozen=True)
class Constants:
    numbers: tuple[float, ...]
    """Sorted, with 0 among them."""
    words: tuple[str, ...]


def read_constants(reference: Submission) -> Constants:
    numbers: set[float] = {0}
    words: set[str] = set()
    language = LANGUAGES[reference.language or ""]
    tokens = f"{language.comment}|(?P<string>{language.string})|(?P<number>{_NUMBER})"
    for source in reference.sources:
        for token in re.finditer(tokens, source.text, re.DOTALL):
            if token["number"]:
                number = float(token["number"].replace("_", ""))
                numbers |= {number, abs(number)}
            elif (string := token["string"]) and string[:3] != string[0] * 3:
                words.add(string[1:-1])
    return Constants(
        tuple(sorted(number for number in numbers if abs(number) <= LARGEST_NUMBER)),
        tuple(sorted(word for word in words if 0 < len(word) <= LONGEST_WORD and _plain(word))),
    )


def _plain(word: str) -> bool:
    return word.isascii() and word.isprintable() and "\\" not in word


class Arguments:
    def __init__(self, space: Space, constants: Constants, random: Seeded) -> None:
        self._space = space
        self._constants = constants
        self._random = random
        self._variation = Variation(random, constants.numbers, constants.words)

    def draw(
        self, owner: str, member: str, parameters: Sequence[Parameter], seen: Sequence[Any]
    ) -> tuple[Any, ...]:
        """`seen` holds what the scenario has passed and been given so far, the latest last."""
        domain = self._space.domains.get((owner, member))
        if domain is None:
            return self._from_types(parameters, seen)
        if domain.examples and (not domain.call.vary or self._random.chance(0.1)):
            return self._random.pick(domain.examples)
        for _ in range(TRIES_NEAR_EXAMPLES if domain.examples else TRIES):
            if domain.examples:
                args = self._from_examples(domain, seen)
            else:
                args = self._from_types(parameters, seen)
            given = dict(zip(domain.names, args, strict=False))
            given = self._variation.fit_all(domain.assumed, given)
            args = tuple(given.values())
            if all_hold(domain.assumed, given) and all(map(_allows, parameters, args)):
                return args
        if domain.examples:
            return self._random.pick(domain.examples)
        raise GraderError(
            f"No arguments for {member} were found that keep to `assume` in '{self._space.name}'. "
            "Add `examples` to start from, or assume less."
        )

    def _from_examples(self, domain: Domain, seen: Sequence[Any]) -> tuple[Any, ...]:
        random = self._random
        args = list(random.pick(domain.examples))
        for _ in range(random.pick((1, 1, 2, 3, 5, 8)) if args else 0):
            at = random.between(0, len(args) - 1)
            shape = domain.assumed.get(domain.names[at], ANYTHING)
            near = _flatten([*seen[-6:], *args])
            args[at] = self._variation.vary(args[at], shape, column(domain.examples, at), near)
        return tuple(args)

    def _from_types(self, parameters: Sequence[Parameter], seen: Sequence[Any]) -> tuple[Any, ...]:
        drawn: list[Any] = []
        for parameter in parameters:
            if parameter.has_default and self._random.chance(0.3):
                break
            if parameter.choices:
                drawn.append(self._random.pick(parameter.choices))
            else:
                drawn.append(self._value(parameter.type, parameter, [*seen, *drawn]))
        return tuple(drawn)

    def _value(self, type_: Type, parameter: Parameter, seen: list[Any]) -> Any:
        option = self._random.pick(type_.options)
        if option.choices:
            return self._random.pick(option.choices)
        if option.is_fixed:
            return [self._value(part, parameter, seen) for part in option.parts]
        inner = option.parts or _USUAL_CONTENTS.get(option.name, (Type("int"),))
        match option.name:
            case "bool":
                return self._random.chance(0.5)
            case "int" | "any":
                return self._number(parameter, seen, whole=True)
            case "float":
                return float(self._number(parameter, seen, whole=False))
            case "text":
                return self._text(seen)
            case "null":
                return None
            case "char":
                return self._random.pick(self._text(seen) or "a")
            case "list" | "tuple" | "iterator":
                return self._list(inner[0], parameter, seen)
            case "set":
                items = self._list(inner[0], parameter, seen)
                return [item for at, item in enumerate(items) if item not in items[:at]]
            case "map":
                keys = self._list(inner[0], parameter, seen)
                return {as_key(key): self._value(inner[1], parameter, seen) for key in keys}
        return Handle(self._space.peers[option.name].name)

    def _list(self, item_type: Type, parameter: Parameter, seen: list[Any]) -> list[Any]:
        items: list[Any] = []
        for _ in range(self._random.pick((0, 1, 2, 2, 3, 3, 4, 5, 8))):
            items.append(self._value(item_type, parameter, [*seen, *items]))
        if item_type.name in ("int", "float", "text") and self._random.chance(0.2):
            items.sort(reverse=self._random.chance(0.3))
        return items

    def _number(self, parameter: Parameter, seen: list[Any], whole: bool) -> float:
        least, greatest = parameter.range or (-math.inf, math.inf)
        for _ in range(8):
            number = self._round(self._near_a_boundary(parameter, seen, whole), whole)
            if least <= number <= greatest:
                return number
        return math.ceil(least) if whole else least

    def _round(self, number: float, whole: bool) -> float:
        """Quarters add up exactly, so a solution that counts in cents agrees at every boundary."""
        if whole:
            return math.floor(number)
        if self._space.depth == 1 and number in self._constants.numbers:
            return number
        return round(number * 4) / 4

    def _near_a_boundary(self, parameter: Parameter, seen: list[Any], whole: bool) -> float:
        random = self._random
        constant = random.pick(self._constants.numbers + (parameter.range or ()))
        earlier = [item for item in _flatten(seen) if type(item) in (int, float)][-6:]
        recent: float = random.pick(earlier) if earlier else constant
        step = random.pick((0, 0, 1, -1)) * (1 if whole else random.pick((1, 0.25)))
        match random.between(0, 9):
            case 0 | 1:
                return constant + step
            case 2 | 3 | 4:
                return recent + step
            case 5:
                return random.pick((recent + constant, recent - constant, constant - recent)) + step
            case 6:
                return constant * random.between(2, 5)
            case 7:
                reach = parameter.range or (0, max(SMALL, 2 * self._constants.numbers[-1]))
                return random.between(math.floor(reach[0]), math.ceil(reach[1]))
        return random.between(-2, SMALL) + step

    def _text(self, seen: list[Any]) -> str:
        random = self._random
        words = self._constants.words or TEXTS
        earlier = [item for item in _flatten(seen) if isinstance(item, str) and len(item) < 40]
        match random.between(0, 9):
            case 0 | 1 | 2 if earlier:
                return random.pick(earlier[-6:])
            case 3 | 4:
                return random.pick(words)
            case 5:
                return random.pick((str.upper, str.lower, str.title))(random.pick(words))
            case 6:
                return "".join(random.pick(words) for _ in range(random.between(2, 4)))
            case 7:
                letters = random.pick(words) + random.pick(TEXTS) or TEXTS[0]
                return "".join(random.pick(letters) for _ in range(random.between(1, SMALL)))
        return random.pick(TEXTS)


def _allows(parameter: Parameter, value: Any) -> bool:
    """Whether its type, `arguments` and `ranges` do."""
    if parameter.choices:
        return value in parameter.choices
    return _is_of(parameter.type, value, Shape(range=parameter.range))


def _is_of(type_: Type, value: Any, numbers: Shape) -> bool:
    """At every depth, since a variation knows no types."""
    if isinstance(value, Handle):
        return True
    if isinstance(value, tuple):
        value = list(value)
    if not (type_.accepts(value) and numbers.holds(value)):
        return False
    if isinstance(value, dict):
        inner = [(type_.key, key) for key in value] + [(type_.value, v) for v in value.values()]
    elif isinstance(value, list):
        if "set" in type_.names and not is_distinct(value):
            return False
        inner = list(zip(type_.items(len(value)), value, strict=True))
    else:
        return True
    return all(_is_of(*one, numbers) for one in inner)


def _flatten(values: Sequence[Any]) -> list[Any]:
    """The values, with each list or map giving way to its size and its contents."""
    flat: list[Any] = []
    for value in values:
        if isinstance(value, list | dict):
            flat += [*_flatten(list(value)), len(value)]
        else:
            flat.append(value)
    return flat
