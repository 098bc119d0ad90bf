"""A wrong run as a terminal would have shown it, beside the expected one."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, takewhile, zip_longest
from typing import NamedTuple, TypeAlias

from grader.checks.run.cases import Case, Output, WrongRun, printed, same_as_reference
from grader.checks.run.dialogue import Reads, is_question
from grader.model.outcomes import Dialogue, Exchange, Line
from grader.sandbox import Result
from grader.sandbox.turns import can_be_typed

Same: TypeAlias = Callable[[str, str], bool]
"""Whether the check takes the second text for the first."""

_LONGEST_TEXT = 50_000
_MOST_LINES = 5000
_LONGEST_MATCHED = 2000
_LONGEST_LINE = 300
_BEFORE, _AFTER = 24, 8
_TOKEN = re.compile(r"-?\d+(?:\.\d+)?|\w+|\S")
_PIECE = re.compile(r"\w+|.", re.DOTALL)
_NO_INPUT = re.compile(r"EOF|NoSuchElement|end of (file|input)")


class Misread(NamedTuple):
    heading: str
    detail: str


def misread(case: Case, result: Result, wrong: WrongRun) -> Misread | None:
    """Where the program asks for more input than there is, or for less."""
    if wrong.kind == "not-json":
        return None
    count = len(case.input.stdin.splitlines())
    lines = f"{count} line{'s' * (count != 1)}"
    if _asks_for_more(case, result):
        given = f"This run types {lines}, and then" if count else "This run types nothing, but"
        again = "keeps asking" if result.limit else "asks for another line"
        detail = f"The program asks for more input than there is. {given} the program {again}."
        return Misread("asks for more input than there is", detail)
    if result.turns is None or result.limit or result.status or not result.unread.strip():
        return None
    if case.reads:
        stops_early = len(result.turns) < len(case.reads.offsets)
    else:  # The input may go on after a word such as `quit`.
        stops_early = printed(result).strip().count("\n") <= (wrong.text or "").strip().count("\n")
    if not stops_early:
        return None
    first = result.unread.strip().splitlines()[0][:_LONGEST_LINE]
    detail = (
        f"The program asks for less input than there is. It ends after reading "
        f'{len(result.turns)} of the {lines}, and never reads "{first}".'
    )
    return Misread("asks for less input than there is", detail)


def _asks_for_more(case: Case, result: Result) -> bool:
    """Reading to the end of the input is no fault in itself."""
    ran_out = bool(result.status and _NO_INPUT.search(result.stderr.decode(errors="replace")))
    if result.turns is None or result.read_past_end is None:
        return ran_out and result.turns is None
    asked = is_question(result.final[: result.read_past_end])
    goes_on = bool(result.limit) and len(result.final) > result.read_past_end
    return ran_out or goes_on or (asked and case.reads is not None and not case.reads.past_end)


def dialogue(case: Case, result: Result, wrong: WrongRun, output: Output) -> Dialogue | None:
    """None where nothing is typed, or where the input or what is wrong is data and not talk."""
    stdin, more = case.input.stdin, _asks_for_more(case, result)
    if output == "json" or wrong.file or not (stdin or more):
        return None
    if not can_be_typed(stdin.encode(errors="replace")):
        return None
    typed = stdin.replace("\r\n", "\n").removesuffix("\n").split("\n") if stdin else []
    got, due = printed(result)[:_LONGEST_TEXT], case.text if wrong.kind != "status" else None
    shown = case.reads.text if case.reads else due or ""
    own, theirs = Reads.of(result), case.reads
    # Where only one side's reads are known, the other's are taken to be at the like places.
    at = own.offsets if own else _moved(theirs, got) if theirs else [0] * len(typed)
    due_at = theirs.offsets if theirs else _moved(own, shown) if own else at
    if own and not theirs:
        due_at = _continued(list(due_at), shown, len(typed))
    actual = _lines(got, at, typed)
    expected = _lines(shown[:_LONGEST_TEXT], due_at, typed) if due is not None else []
    if more and own and result.read_past_end is not None:
        asked = sum(len(turn.printed) for turn in result.turns or ()) + result.read_past_end
        actual = _lines(got[:asked], at, typed)
    ending = "waits for input, but there is no more" if more else _ending(result)

    def same(one: str, other: str) -> bool:
        return same_as_reference(one, output, case.compare).fits(other, {})

    actual.append(Line(note=ending))
    if due is not None:
        expected.append(Line(note="ends"))
        answers = None
        if "prompts" in case.compare.ignore:
            answers = due, _closest(due, case.answers(result), same)
        _mark(expected, actual, answers, same)
    if not any(line.mark for line in actual) and (more or result.status != 0):
        actual[-1] = replace(actual[-1], mark=(0, 0))
    rows = _window(list(_paired(expected, actual)))
    return Dialogue(rows, placed=own is not None, free_prompts="prompts" in case.compare.ignore)


def typed_lines(case: Case, result: Result, output: Output) -> tuple[str, ...]:
    """The run up to its last read, for a fault that is not in what it printed."""
    stdin = case.input.stdin
    if output == "json" or not stdin or not can_be_typed(stdin.encode(errors="replace")):
        return ()
    typed, reads = stdin.splitlines(), Reads.of(result)
    lines = (
        _lines(reads.text[: reads.offsets[-1]], reads.offsets, typed)
        if reads and reads.offsets
        else []
    )
    lines += [Line("", keys) for keys in typed[len(reads.offsets) if reads else 0 :]]
    return tuple(
        line.printed + ("" if line.typed is None else f"[{line.typed}]")
        for line in map(_cut, lines)
    )


def _ending(result: Result) -> str:
    if result.status == 0:
        return "ends without reading the rest" if result.unread.strip() else "ends"
    return "is stopped" if result.limit else "ends in an error"


def _moved(reads: Reads, text: str) -> list[int]:
    """The places in `text` that answer to those of the reads."""
    pieces = [_PIECE.findall(one.lower())[:_LONGEST_MATCHED] for one in (reads.text, text)]
    old, new = ([0, *accumulate(map(len, some))] for some in pieces)
    blocks = SequenceMatcher(
        None, pieces[0], pieces[1], autojunk=len(pieces[1]) > 500
    ).get_opcodes()
    moved = []
    for offset in reads.offsets:
        place = 0
        for tag, start, end, own_start, own_end in blocks:
            if old[start] < offset:
                place = new[own_start] + (offset - old[start]) * (tag == "equal")
                if offset >= old[end]:
                    place = new[own_end]
        line = text[text.rfind("\n", 0, place) + 1 : place]
        if text[place : place + 1] == " ":
            place += 1
        elif not is_question(line) and text[place : place + 1] in ("\n", ""):
            place += bool(line)
        moved.append(place if is_question(line) or place >= len(text) else _line_start(text, place))
    return list(accumulate(moved, max))


def _line_start(text: str, place: int) -> int:
    return text.rfind("\n", 0, place) + 1


def _continued(offsets: list[int], text: str, count: int) -> list[int]:
    """Lines that the program left unread go after the repeats of its last prompt."""
    prompt = text[_line_start(text, offsets[-1]) : offsets[-1]] if offsets else ""
    while prompt.strip() and len(offsets) < count and (at := text.find(prompt, offsets[-1])) >= 0:
        offsets.append(at + len(prompt))
    return offsets


def _lines(text: str, offsets: Sequence[int], typed: Sequence[str]) -> list[Line]:
    lines, start = [], 0
    for end, keys in zip(offsets, typed, strict=False):
        *whole, prompt = text[start:end].split("\n")
        lines += [*map(Line, whole), Line(prompt, keys)]
        start = end
    rest = text[start:].rstrip("\n")
    return lines + [Line(line) for line in rest.split("\n")[:_MOST_LINES] if rest]


def _closest(due: str, texts: Iterator[str], same: Same) -> str:
    def agreement(text: str) -> int:
        pairs = zip(due.split("\n"), text.split("\n"), strict=False)
        return sum(1 for _ in takewhile(lambda pair: same(*pair), pairs))

    return max(texts, key=agreement)


def _mark(
    expected: list[Line], actual: list[Line], answers: tuple[str, str] | None, same: Same
) -> None:
    """Mark the first pair of lines that the check tells apart. Empty lines come last in that."""
    sides = (expected, actual)
    compared = [
        list(_compared(lines, text))
        for lines, text in zip(sides, answers or (None, None), strict=True)
    ]
    for all_count in (False, True):
        kept = [[one for one in some if all_count or not same("", one[2])] for some in compared]
        ends = [(len(lines) - 1, 0, "") for lines in sides]
        for due, got in zip_longest(*kept):
            if due and got and same(due[2], got[2]):
                continue
            pair = (due or ends[0], got or ends[1])
            spans = _spans(pair[0][2], pair[1][2], same)
            for lines, (row, column, _), (start, end) in zip(sides, pair, spans, strict=True):
                lines[row] = replace(lines[row], mark=(column + start, column + end))
            return


def _compared(lines: Sequence[Line], answers: str | None) -> Iterator[tuple[int, int, str]]:
    """The row, column and text of each line that counts."""
    if answers is None:
        for row, line in enumerate(lines):
            if line.printed or (line.typed is None and not line.note):
                yield row, 0, line.printed
        return
    row = 0
    for answer in filter(str.strip, answers.split("\n")):
        later = range(row, len(lines))
        found = next((at for at in later if lines[at].printed.endswith(answer)), None)
        if found is None:
            return
        yield found, len(lines[found].printed) - len(answer), answer
        row = found + 1


def _spans(due: str, got: str, same: Same) -> list[tuple[int, int]]:
    """The first word of each that differs, or else the first space."""
    if not (due and got):
        return [(0, len(due)), (0, len(got))]
    words = [(one for one in _TOKEN.finditer(text) if not same("", one[0])) for text in (due, got)]
    for one, other in zip_longest(*words):
        if not (one and other and same(one[0], other[0])):
            pairs = ((one, due), (other, got))
            return [word.span() if word else (len(text), len(text)) for word, text in pairs]
    at = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(due, got, strict=False)))
    return [(at, min(at + 1, len(text))) for text in (due, got)]


def _paired(expected: list[Line], actual: list[Line]) -> Iterator[Exchange]:
    """Each typed line stands beside itself."""
    empty: list[Line] = []
    for due, got in zip_longest(_turns(expected), _turns(actual), fillvalue=empty):
        both = bool(due and got) and (due[-1].typed is None) == (got[-1].typed is None)
        last = [(due.pop(), got.pop())] if both else []
        for one, other in (*zip_longest(due, got), *last):
            yield Exchange(one and _cut(one), other and _cut(other))


def _turns(lines: list[Line]) -> Iterator[list[Line]]:
    start = 0
    for end, line in enumerate(lines, 1):
        if line.typed is not None or end == len(lines):
            yield lines[start:end]
            start = end


def _cut(line: Line) -> Line:
    """A long line keeps its marked part."""
    text, mark = line.printed, line.mark
    if mark and len(text) > _LONGEST_LINE and (skip := mark[0] - _LONGEST_LINE // 2) > 0:
        text, mark = f"...{text[skip + 3 :]}", (mark[0] - skip, mark[1] - skip)
    text, typed = (
        f"{one[:_LONGEST_LINE]}..." if len(one) > _LONGEST_LINE else one
        for one in (text, line.typed or "")
    )
    mark = mark and (mark[0], min(mark[1], len(text)))
    return replace(line, printed=text, typed=line.typed and typed, mark=mark)


def _window(rows: list[Exchange]) -> tuple[Exchange, ...]:
    """The rows that lead to each mark, and a few after it."""
    marked = [at for at, row in enumerate(rows) if any(line.mark for line in row.lines)]
    near = {at + step for at in marked or [_BEFORE] for step in range(-_BEFORE, _AFTER + 1)}
    kept: list[Exchange] = []
    for at, row in enumerate(rows):
        if at in near:
            kept.append(row)
        elif at == 0 or at - 1 in near:
            gap = Line(note="lines left out")
            kept.append(Exchange(gap if any(one.expected for one in rows) else None, gap))
    return tuple(kept)
