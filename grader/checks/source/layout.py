"""Rules on indentation, and on where comments stand."""

import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

from grader.checks.source.code import Breach, Code
from grader.languages.facts import Block, Comment, Line, Place

_TAB_WIDTHS = (4, 8, 2)
_USUAL_STEP = 4


def indentation(code: Code) -> Iterator[Breach]:
    """Any step will do, if the file keeps to it. Lines that continue a statement are free."""
    for _, blocks in _blocks_by_file(code):
        yield from _kindest(code, partial(_misindented, blocks))


def comment_placement(code: Code) -> Iterator[Breach]:
    # Beside a heading, a comment stands in for the doc comment, whose lack is charged already.
    undocumented = {one.place for one in code.facts.functions if one.doc is None}
    charged = undocumented if "doc-comments" in code.rules else set()
    for comment in code.facts.comments:
        if comment.indent is None and comment.place not in charged:
            message = "This comment stands beside its code. Put it on a line of its own, above."
            yield Breach(comment.place, "beside", message)
    yield from _kindest(code, partial(_misplaced, code))


def methods(code: Code) -> list[Place]:
    return [function.place for function in code.facts.functions]


def _blocks_by_file(code: Code) -> Iterator[tuple[str, list[Block]]]:
    for file, blocks in groupby(code.facts.blocks, key=lambda block: _all(block)[0].place.file):
        yield file, [block for block in blocks if not code.is_exempt(_scope(block).place)]


def _kindest(code: Code, breaches: Callable[[int], Iterator[Breach]]) -> list[Breach]:
    """The student's editor may show a tab at any of the usual widths."""
    results = []
    for tab in _TAB_WIDTHS:
        results.append([one for one in breaches(tab) if not code.is_exempt(one.place)])
        if not results[-1]:
            break
    return min(results, key=len)


def _all(block: Block) -> tuple[Line, ...]:
    return (*block.lines, block.closer) if block.closer else block.lines


def _scope(block: Block) -> Line:
    return (block.heads or _all(block))[0]


def _width(line: Line, tab: int) -> int:
    return len(line.indent.expandtabs(tab))


def _usual_width(lines: Sequence[Line], tab: int) -> int:
    return Counter(_width(line, tab) for line in lines).most_common(1)[0][0]


class _Standing(NamedTuple):
    """How one line stands."""

    shift: int
    """From where it belongs, given the line that heads its block."""
    displaced: bool
    """It is not where it would be if the whole file were right."""
    method: str
    """Whose body it is part of."""
    breach: Breach | None


def _usual_step(blocks: Sequence[Block], tab: int) -> int:
    steps = Counter(
        step
        for block in blocks
        if block.lines and block.heads
        if (step := _usual_width(block.lines, tab) - _width(block.heads[0], tab)) > 0
    )
    return steps.most_common(1)[0][0] if steps else _USUAL_STEP


def _standings(blocks: Sequence[Block], tab: int) -> dict[int, _Standing]:
    """By line, for the blocks of one file."""
    step = _usual_step(blocks, tab)
    standings: dict[int, _Standing] = {}
    proper: dict[int, int] = {}
    """Where each line belongs. A block may follow its head there, so one mistake is one finding."""
    homes: dict[int, int] = {}
    """Where each line would be if the whole file were right."""
    for block in blocks:
        method = _scope(block).place.method if block.heads else ""
        bases = [_width(head, tab) for head in block.heads]
        bases += [proper[head.place.line] for head in block.heads if head.place.line in proper]
        home = homes.get(block.heads[0].place.line, bases[0]) if bases else None
        widths = [_width(line, tab) for line in block.lines]
        allowed = [base + step for base in bases] + bases * block.may_be_flush
        depth = max(dict.fromkeys(allowed or widths), key=widths.count, default=0)
        inside = (
            depth if home is None else home + (0 if block.may_be_flush and depth in bases else step)
        )
        for width, run in groupby(block.lines, key=lambda line: _width(line, tab)):
            lines = list(run)
            # Where only the start of a block moved with its head, the rest is right as it is.
            due = width if width == inside else depth
            which = "This line is" if len(lines) == 1 else "From here on, this block is"
            message = (
                f"{which} indented by {width}, not {due}. Indent each level by {step}, "
                "so that the layout shows what belongs to what."
            )
            for line in lines:
                number = line.place.line
                proper[number], homes[number] = due, inside
                is_first = width != due and line is lines[0]
                breach = Breach(line.place, "line", message) if is_first else None
                standings[number] = _Standing(width - due, width != inside, method, breach)
        if block.closer and bases:
            width = _width(block.closer, tab)
            shift = 0 if width in (*bases, home) else width - bases[0]
            message = (
                f"This brace is indented by {width}, not {bases[0]}. Line it "
                f"up with line {block.heads[0].place.line}, whose block it closes."
            )
            breach = Breach(block.closer.place, "brace", message) if shift else None
            standings[block.closer.place.line] = _Standing(shift, width != home, method, breach)
    return standings


def _misindented(blocks: Sequence[Block], tab: int) -> Iterator[Breach]:
    """Lines in a row that are off by as much are one slip, within the body of one method."""
    runs: list[dict[int, _Standing]] = []
    shift, method = 0, ""
    for number, line in sorted(_standings(blocks, tab).items()):
        if line.shift:
            if line.shift != shift or (method and line.method not in ("", method)):
                runs.append({})
                method = ""
            shift, method = line.shift, method or line.method
            runs[-1][number] = line
        elif not line.displaced:
            shift = 0
    for run in runs:
        breaches = [line.breach for line in run.values() if line.breach]
        if len(breaches) > 1:
            more = f" The same slip goes on to line {max(run)}."
            yield breaches[0]._replace(message=breaches[0].message + more)
        else:
            yield from breaches


def _misplaced(code: Code, tab: int) -> Iterator[Breach]:
    """Above a line that continues a statement, no depth is wrong."""
    above: defaultdict[tuple[str, int], list[Comment]] = defaultdict(list)
    for comment in code.facts.comments:
        if comment.indent is not None:
            above[comment.place.file, comment.next_code].append(comment)
    lines = sorted(line for block in code.facts.blocks for line in block.lines) if above else []
    shifts = {
        (file, number): line.shift
        for file, blocks in (_blocks_by_file(code) if above else ())
        for number, line in _standings(blocks, tab).items()
    }
    for block in code.facts.blocks if above else ():
        siblings = {_width(line, tab) for line in block.lines}
        for line in _all(block):
            if comments := above.get((line.place.file, line.place.line)):
                depth = _width(line, tab)
                # A comment that stands where its code belongs is right: the code is not.
                proper = depth - shifts.get((line.place.file, line.place.line), 0)
                if line is block.closer:
                    fitting = range(min(depth, proper), sys.maxsize)
                    depth = max(siblings, default=depth)
                else:
                    # It may also be the last word of a deeper block before it.
                    before = bisect_left(lines, comments[0].place, key=lambda one: one.place)
                    fitting = range(depth, _width(lines[max(0, before - 1)], tab) + 1)
                yield from islice(_strays(comments, siblings | {proper}, fitting, depth, tab), 1)


def _strays(
    comments: Sequence[Comment], siblings: set[int], fitting: range, depth: int, tab: int
) -> Iterator[Breach]:
    for comment in comments:
        width = len((comment.indent or "").expandtabs(tab))
        if width not in siblings and width not in fitting:
            yield Breach(
                comment.place,
                "depth",
                f"This comment is indented by {width}, but its code by {depth}. Line them up, "
                "so that the comment does not hide the shape of the code.",
            )
