"""Tells a program's prompts from its answers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from grader.sandbox import Result, Turn
from grader.sandbox.turns import can_be_typed

_ASKS = re.compile(
    r"[:?>]\s*\Z|\A\W*(please|enter|type|input|insert|give|choose|select)\b", re.IGNORECASE
)
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)*")
_SIGNS = re.compile(r"[^\w\0]+")
_PROMPT_END = re.compile(r"[:?>]+\s*")
_WORD_START = re.compile(r"(?<=\s)\S|(?<=[^\W\d])[-\dA-Z]|(?<=[^\w\s.,-])\S|(?<=\D\.)\S")
_NEGATION = re.compile(r"(\b(not|no|non)|n't)\W*(an? )?\Z", re.IGNORECASE)
_LABEL = re.compile(r"(?<![^\n:?> ])[^\n:?>]{0,200}[:?>]+(?!\S) ?\n?")
_PROMPT_WITH_NUMBER = re.compile(r"^[^\n:?>\d]{0,200}\d[^\n:?>]{0,200}[:?>]+(?!\S) ?\n?", re.M)
_BLANK_START = re.compile(r"\A\s*\n")
_LONGEST_LINE = 1000


@dataclass(frozen=True)
class Reads:
    """All that a run printed, and how much of that before each line that it read."""

    text: str
    offsets: tuple[int, ...]
    past_end: bool

    @classmethod
    def of(cls, result: Result) -> "Reads | None":
        if result.turns is None:
            return None
        offsets = tuple(accumulate(len(turn.printed) for turn in result.turns))
        return cls(_text(result), offsets, result.read_past_end is not None)


def is_question(printed: str) -> bool:
    """Whether its last line reads as a prompt."""
    return bool(_ASKS.search(printed.rstrip().rpartition("\n")[2]))


def without_prompts(result: Result) -> str:
    """The output, less the prompt before each read. Where the reads are unknown, all of it.

    A prompt is the unfinished line before a read, or else the line before it if that asks.
    """
    return _less(result, is_question)


def with_turns(result: Result, stdin: str, run: Callable[[str], Result]) -> Result:
    """A reference's run with its turns, on any system. Raises `ValueError` if they cannot be found.

    Given only the first lines, a program that fails for want of the next shows where it reads it.
    """
    if result.turns is not None or result.limit or not can_be_typed(stdin.encode()):
        return result
    text, lines = _text(result), stdin.splitlines(keepends=True)
    turns, start = [], 0
    for count, line in enumerate(lines):
        short = run("".join(lines[:count]))
        before = _text(short)
        if short.status and text.startswith(before):
            turns.append(Turn(before[start:], line))
            start = len(before)
        elif _PROMPT_END.search(text[start:]) and (before != text or not turns):
            raise ValueError(
                "This system does not show where it reads, which `ignore: [prompts]` needs. Record "
                "on Linux, or make it exit with status 1, printing nothing, when its input ends"
            )
        else:
            break
    unread = "".join(lines[len(turns) :])
    return replace(result, turns=tuple(turns), final=text[start:], unread=unread)


def readings(result: Result, expected: str, stdin: str) -> Iterator[str]:
    """What the answers may be, likeliest first. The output is right if any of them is.

    One line before a read may be a prompt in any words, unless it looks like an expected line.
    """
    answers = set(map(_shape, expected.split("\n")))

    def is_own(line: str) -> bool:
        return _shape(line) not in answers and bool(_LETTER.search(line))

    if result.turns is not None:
        yield _less(result, lambda line: is_own(line) and is_question(line))
        # What a program says only after some input is an answer, if it never asked before.
        first = result.turns[0].printed.rstrip("> \t\n").rpartition("\n")[2] if result.turns else ""
        if is_own(first):
            yield _less(result, is_own)
            yield _less(result, lambda line: line.strip() == first.strip())
        yield _less(result, lambda line: False)
        whole = (turn.printed[: turn.printed.rfind("\n") + 1] for turn in result.turns)
        yield "".join(whole) + result.final
    if result.turns is None or _held_back(result):
        text, reads = _text(result), len(stdin.splitlines())
        yield _by_answers(text, expected, reads, is_own)
        if reads:
            # Where the answers' words are free too, only its sign tells a prompt.
            yield _LABEL.sub("", text, count=reads)
            if first_label := _LABEL.search(text):
                alike = _shape(first_label[0])
                yield _LABEL.sub(lambda one: "" if _shape(one[0]) == alike else one[0], text)
            yield _PROMPT_WITH_NUMBER.sub("", text, count=reads)
    yield _text(result)


def _text(result: Result) -> str:
    return result.stdout.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def _held_back(result: Result) -> bool:
    """Some languages print nothing into a pipe until they end, so their prompts come last."""
    silent = bool(result.turns) and not any(turn.printed for turn in result.turns or ())
    return silent and bool(_PROMPT_END.search(result.final))


def _less(result: Result, is_prompt: Callable[[str], bool]) -> str:
    if result.turns is None:
        return _text(result)
    pieces, rest = [turn.printed for turn in result.turns], result.final
    if (end := result.read_past_end) is not None:
        pieces, rest = [*pieces, rest[:end]], rest[end:]
    prompts = bool(pieces and pieces[0].strip())
    answers = "".join(_answers(piece, is_prompt, prompts) for piece in pieces)
    return answers + (_BLANK_START.sub("", rest) if prompts else rest)


def _answers(printed: str, is_prompt: Callable[[str], bool], prompts: bool) -> str:
    """`prompts` says that the program printed something before its first read."""
    lines, end, unfinished = printed.rpartition("\n")
    if any(map(str.isalnum, unfinished)):
        is_answer = not prompts or unfinished.rstrip()[-1].isdigit()
        if is_answer and not (is_question(unfinished) or is_prompt(unfinished)):
            return printed
        return _tidy(lines + end)
    # A bare `> ` may stand under the question.
    before, end, last = lines.rstrip().rpartition("\n")
    return _tidy(before + end if last and is_prompt(last) else lines + "\n")


def _tidy(text: str) -> str:
    """Empty lines around a prompt belong to it."""
    return _BLANK_START.sub("", text).rstrip() + "\n" if text.strip() else ""


def _shape(line: str) -> str:
    return _SIGNS.sub("", _NUMBER.sub("\0", line.casefold()))


def _by_answers(text: str, expected: str, reads: int, is_own: Callable[[str], bool]) -> str:
    """Without the reads: as many prompts as lines of input may stand above or before answers."""
    shapes = [shape for line in expected.split("\n") if (shape := _shape(line))]
    lines = text.rstrip("\n").split("\n")
    kept: list[str] = []
    found = 0
    for line in lines:
        start = _answer_start(line, shapes[found]) if found < len(shapes) else None
        if start is not None and (reads or not _LETTER.search(line[:start])):
            kept.append(line[start:])
            found += 1
            reads -= bool(_LETTER.search(line[:start]))
        elif not line.strip():
            kept += [line] * ("\n\n" in expected.strip())
        elif reads and is_own(line) and (found < len(shapes) or _ASKS.search(line)):
            reads -= 1
        else:
            kept.append(line)
    return "\n".join(kept)


def _answer_start(line: str, shape: str) -> int | None:
    """Where the end of the line has that shape, after a prompt's sign if that can be."""
    if len(line) > _LONGEST_LINE:
        return 0 if _shape(line) == shape else None
    signs = [found.end() for found in _PROMPT_END.finditer(line)]
    for start in (*signs[:1], 0) if line.startswith(">") else (0, *signs):
        if _shape(line[start:]) == shape:
            return start
    for found in _WORD_START.finditer(line):
        start = found.start()
        since = line[max((at for at in signs if at <= start), default=0) : start]
        # In `Number: not prime`, the word after the prompt is part of the answer.
        if _shape(line[start:]) == shape and not _NEGATION.search(since):
            return start
    return None
