"""From a console program's sample inputs to more of the same shape, sorted into parts to check.

A variation changes one number or word of a sample, or how many lines it has. The model is asked
about many, but one beyond the samples' range is kept only where the model has a rule for it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import islice, pairwise

_NUMBER = re.compile(r"(?<![\w.])-?[0-9]{1,15}(?:\.[0-9]{1,9})?(?!\w|\.[0-9])")
_FIELD = re.compile(rf"{_NUMBER.pattern}|(?<!\S)(?:[^\W\d][\w'-]*|[^\w\s])(?!\S)")
_PRINTED_NUMBER = re.compile(r"-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,3})?")
_NUMBER_IN_CODE = re.compile(r"(?<![\w.%])[0-9]{1,15}(?:\.[0-9]{1,9})?")
_WORD_IN_CODE = re.compile(r"""(["'])([^\W_]{1,20}|[^\w\s\\])\1""")
_REACH = 4
"""How many times the largest sample a number may be, unless the model's code names it."""
_NAMED_REACH = 100
_MOST_FIELDS = 8
_MOST_NAMED = 8
_MOST_COMPUTED = 2
"""Boundaries of one question that the code does not name. Rounding alone makes any number."""
_MOST_WORDS = 40


@dataclass(frozen=True)
class Answer:
    text: str
    """All that the model printed and wrote, less its prompts."""
    prompts: tuple[str, ...]
    """For each line of the input."""


Ask = Callable[[str], Answer | None]
"""None for an input that is no fair test."""


@dataclass(frozen=True)
class Part:
    """The inputs of one check."""

    name: str
    about: str
    inputs: tuple[str, ...]


@dataclass(frozen=True)
class _Field:
    """A number or word in an input."""

    input: str
    start: int
    end: int
    question: tuple[str, int]
    """The prompt, or else the line, and the place in the line. Fields that share it are alike."""

    @property
    def text(self) -> str:
        return self.input[self.start : self.end]

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))

    @property
    def label(self) -> str:
        prompt, place = self.question
        return f"value {place + 1} of {prompt}" if place else prompt

    def replaced(self, text: str) -> str:
        return self.input[: self.start] + text + self.input[self.end :]


class _Axis:
    """One number of an input as it varies, counted in steps of the samples' last decimal place."""

    def __init__(self, field: _Field, seen: Sequence[str], ask: Ask) -> None:
        self._field, self._ask = field, ask
        self._places = max(len(text.partition(".")[2]) for text in seen)
        self._width = max(len(text) if re.match(r"0[0-9]", text) else 0 for text in seen)
        self.seen = [self.steps(text) for text in seen]
        self.own = self.steps(field.text)
        least = min(self.seen)
        self.low = _REACH * least if least <= 0 else 1
        self.high = _REACH * max(map(abs, self.seen))

    def steps(self, number: str) -> int:
        return int(Decimal(number).scaleb(self._places))

    def text(self, at: int) -> str:
        return f"{Decimal(at).scaleb(-self._places):f}".zfill(self._width)

    def input(self, at: int) -> str:
        return self._field.input if at == self.own else self._field.replaced(self.text(at))

    def answer(self, at: int) -> Answer | None:
        return self._ask(self.input(at)) if at >= self.low else None

    def boundaries(self, named: Sequence[str]) -> Iterator[tuple[int, bool, list[int]]]:
        """Where the model's rule changes, whether `named` has it, and the values that show it."""
        signed = {sign * self.steps(text) for text in named for sign in (1, -1)}
        if self.low < 0:
            self.low = min(self.low, -self.high)
        marks = {at for at in signed if self.low <= at <= self.high * _NAMED_REACH // _REACH}
        ends = {self.low, max(self.high, 2 * max(marks, default=0))}
        # A count of lines, or the value that ends the input, fits at no other value.
        if not any(self.answer(self.own + step) for step in (1, -1, 2)):
            return
        grid = [at for at in sorted(marks | ends | {self.own}) if self.answer(at)]
        if self._is_straight(*grid, *((a + b) // 2 for a, b in pairwise(grid))):
            return
        for at in grid:
            room = min((abs(at - other) for other in marks | ends if other != at), default=0)
            if values := self._around(at, room):
                yield at, at in marks, values
        for start, end in pairwise(grid):
            found = self._bisected(start + 1, end - 1)
            if found is not None and (values := self._around(found, end - start)):
                yield found, False, values

    def _around(self, at: int, room: int) -> list[int]:
        """Values on both sides, if the words change here, or the numbers jump or bend."""
        near = [one for one in (at - 1, at, at + 1) if self.answer(one)]
        if len({self._words(one) for one in near}) > 1:
            return near
        if len(near) < 3:
            return []
        for step in dict.fromkeys((1, max(1, room // 8))):
            left, right = at - 1 - step, at + 1 + step
            # A bend can be too slight to show in one step.
            if self._is_straight(left, *near, right) and self._is_straight(left, at, right):
                continue
            sides = ([at + way * (1 + n * step) for n in range(3)] for way in (-1, 1))
            # A curve bends everywhere, and has no boundary.
            if not all(self._is_straight(*side) for side in sides):
                return []
            if not self._is_straight(*near):
                return near
            if step > 1 and not self._is_straight(left, at, right):
                return [*near, right]
        return []

    def _bisected(self, start: int, end: int) -> int | None:
        def bends(a: int, b: int) -> bool:
            return not self._is_straight(a, (a + b) // 2, b)

        if end <= start or not bends(start, end):
            return None
        while end - start > 2:
            middle = (start + end) // 2
            first, half, last = map(self._words, (start, middle, end))
            if first != half or (half == last and bends(start, middle)):
                end = middle
            elif bends(middle, end):
                start = middle
            else:
                break
        return (start + end + 1) // 2

    def _words(self, at: int) -> frozenset[str] | None:
        answer = self.answer(at)
        return _words(answer) if answer else None

    def _is_straight(self, *values: int) -> bool:
        """The words stay, and each printed number lies on a line, but for its rounding."""
        answers = {at: answer for at in sorted(values) if (answer := self.answer(at))}
        if len(set(map(_words, answers.values()))) > 1:
            return False
        rows = [(at, _numbers(answer)) for at, answer in answers.items()]
        for (a, first), (b, second), (c, third) in zip(rows, rows[1:], rows[2:], strict=False):
            if len(first) == len(second) == len(third):
                for x, y, z in zip(first, second, third, strict=True):
                    place = min(int(one.as_tuple().exponent) for one in (x, y, z))
                    slack = Decimal(1).scaleb(max(place, -6)) if place < 0 else 0
                    if abs((y - x) * (c - a) - (z - x) * (b - a)) > slack * (c - a):
                        return False
        return True


def _words(answer: Answer) -> frozenset[str]:
    """What kind of answer it is, whatever its numbers and however often a line repeats."""
    return frozenset(re.findall(r"[^\W\d_]+", _PRINTED_NUMBER.sub(" ", answer.text)))


def _numbers(answer: Answer) -> list[Decimal]:
    return [Decimal(one.replace(",", "")) for one in _PRINTED_NUMBER.findall(answer.text)]


class Variations:
    """`ask` answers every sample. `code` is the model's source, for its numbers and words."""

    def __init__(self, samples: Sequence[str], code: str, ask: Ask) -> None:
        self._samples, self._code, self._ask = samples, code, cache(ask)
        self._seen: dict[tuple[str, int], list[_Field]] = defaultdict(list)
        for sample in samples:
            for field in self._fields(sample):
                self._seen[field.question].append(field)
        self._boundaries: dict[tuple[str, int], list[int]] = defaultdict(list)

    def parts(self) -> tuple[list[Part], list[Part]]:
        """One part for each sample, and one for each rule that the search found."""
        choices, lengths = list(self._choices()), list(self._lengths())
        starts = [*self._samples, *(part.inputs[0] for part in choices)]
        found = [*self._at_boundaries(starts), *choices, *lengths]
        examples = [
            Part(
                f"example {number}",
                f"Input like that of example {number}",
                (text, *self._nearby(text)),
            )
            for number, text in enumerate(self._samples, 1)
        ]
        return examples, found

    def _fields(self, text: str) -> list[_Field]:
        answer, fields, start = self._ask(text), [], 0
        prompts = answer.prompts if answer else ()
        for index, line in enumerate(text.split("\n")):
            prompt = _PRINTED_NUMBER.sub("N", prompts[index]) if index < len(prompts) else ""
            prompt = prompt.strip(" \t\n:?>=$")[:40]
            asked = f'"{prompt}"' if prompt else f"line {index + 1}"
            for place, found in enumerate(_FIELD.finditer(line)):
                fields.append(
                    _Field(text, start + found.start(), start + found.end(), (asked, place))
                )
            start += len(line) + 1
        return fields

    def _varied(self, text: str, numbers: bool) -> list[_Field]:
        """Two of each question are enough, however long a list is."""
        counts: Counter[tuple[str, int]] = Counter()
        fields = []
        for field in self._fields(text):
            if field.is_number == numbers:
                counts[field.question] += 1
                fields += [field] * (counts[field.question] <= 2)
        return fields[:_MOST_FIELDS]

    def _axis(self, field: _Field) -> _Axis:
        seen = [one.text for one in (field, *self._seen[field.question]) if one.is_number]
        return _Axis(field, seen, self._ask)

    def _at_boundaries(self, starts: Sequence[str]) -> Iterator[Part]:
        named = _NUMBER_IN_CODE.findall(self._code)
        counts: Counter[tuple[tuple[str, int], bool]] = Counter()
        for field in (one for text in starts for one in self._varied(text, numbers=True)):
            axis, known = self._axis(field), self._boundaries[field.question]
            found = sorted(axis.boundaries(named), key=lambda one: not one[1])
            for at, is_named, values in found:
                most = _MOST_NAMED if is_named else _MOST_COMPUTED
                if counts[field.question, is_named] >= most or {at - 1, at, at + 1} & set(known):
                    continue
                counts[field.question, is_named] += 1
                known.append(at)
                yield Part(
                    f"near {field.label} {axis.text(at)}",
                    f"Input near {axis.text(at)} for {field.label}",
                    tuple(map(axis.input, values)),
                )

    def _choices(self) -> Iterator[Part]:
        """Words of the model's code that it treats otherwise than nonsense."""
        in_code = dict.fromkeys(found[2] for found in _WORD_IN_CODE.finditer(self._code))
        tried: set[tuple[str, int]] = set()
        for field in (f for text in self._samples for f in self._varied(text, False)):
            if field.question in tried:
                continue
            tried.add(field.question)
            seen = {one.text for one in self._seen[field.question]}
            alike: dict[str, list[str]] = defaultdict(list)
            for word in islice((one for one in in_code if one not in seen), _MOST_WORDS):
                if word.isdigit() or not (answer := self._ask(field.replaced(word))):
                    continue
                nonsense = ("qzxj" * len(word))[: len(word)]
                other = self._ask(field.replaced(nonsense))
                if not other or other.text.lower().replace(nonsense, word.lower()) != (
                    answer.text.lower()
                ):
                    alike[answer.text].append(word)
            for words in islice(alike.values(), _MOST_NAMED):
                about = f'The answer "{words[0]}" for {field.label}'
                yield Part(f"choice {words[0]}", about, tuple(map(field.replaced, words[:3])))

    def _lengths(self) -> Iterator[Part]:
        fitting = (islice(filter(self._ask, _resized(text)), 4) for text in self._samples)
        found = sorted(dict.fromkeys(text for texts in fitting for text in texts), key=len)
        if found := [text for text in found if text not in self._samples]:
            inputs = tuple(dict.fromkeys((found[0], found[-1])))
            yield Part("length", "Input with fewer or more lines than the examples", inputs)

    def _nearby(self, sample: str) -> list[str]:
        """The sample with other numbers and the same rules, so that a copied answer fails."""
        text, original = sample, self._ask(sample)
        assert original
        # From the last, so that the places of those before it hold.
        for field in reversed(self._varied(sample, numbers=True)):
            axis = self._axis(_Field(text, field.start, field.end, field.question))
            for at in (axis.own * 3 // 4, axis.own - 1, min(axis.own + 1, max(axis.seen))):
                low, high = sorted((at, axis.own))
                if at == axis.own or any(
                    low <= b <= high for b in self._boundaries[field.question]
                ):
                    continue
                if (answer := axis.answer(at)) and _words(answer) == _words(original):
                    text = axis.input(at)
                    break
        return [text] * (text != sample)


def _resized(sample: str) -> Iterator[str]:
    """With a line or two repeated or left out. A first number may be the count of them."""
    lines = sample.splitlines(keepends=True)
    for size in (1, 2):
        for start in range(min(len(lines) - size + 1, 4)):
            before, block, after = lines[:start], lines[start : start + size], lines[start + size :]
            for change, rest in ((1, block * 2 + after), (-1, after)):
                # An empty list is a rule of its own, which the samples must show.
                if change < 0 and len(lines) - size < 2:
                    continue
                yield "".join(before + rest)
                if before and re.fullmatch(r"[0-9]{1,4}\n", before[0]):
                    yield "".join([f"{int(before[0]) + change}\n", *before[1:], *rest])
