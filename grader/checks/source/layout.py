"""Rules on indentation, and on where comments stand."""

import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice

from grader.checks.source.code import Breach, Code
from grader.languages.facts import Block, Comment, Line

_TAB_WIDTHS = (4, 8, 2)
_USUAL_STEP = 4


def indentation(code: Code) -> Iterator[Breach]:
    """Any step will do, if the file keeps to it. Lines that continue a statement are free."""
    for _, blocks in groupby(code.facts.blocks, key=lambda block: _all(block)[0].place.file):
        judged = [block for block in blocks if not code.is_exempt(_scope(block).place)]
        yield from _kindest(code, partial(_misindented, judged))


def comment_placement(code: Code) -> Iterator[Breach]:
    for comment in code.facts.comments:
        if comment.indent is None:
            message = "This comment stands beside its code. Put it on a line of its own, above."
            yield Breach(comment.place, "beside", message)
    yield from _kindest(code, partial(_misplaced, code))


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


def _misindented(blocks: Sequence[Block], tab: int) -> Iterator[Breach]:
    steps = Counter(
        step
        for block in blocks
        if block.lines and block.heads
        if (step := _usual_width(block.lines, tab) - _width(block.heads[0], tab)) > 0
    )
    step = steps.most_common(1)[0][0] if steps else _USUAL_STEP
    proper: dict[int, int] = {}
    """Where each line belongs. A block may follow its head there, so one mistake is one finding."""
    for block in blocks:
        bases = [_width(head, tab) for head in block.heads]
        bases += [proper[head.place.line] for head in block.heads if head.place.line in proper]
        widths = [_width(line, tab) for line in block.lines]
        allowed = [base + step for base in bases] + bases * block.may_be_flush
        depth = max(dict.fromkeys(allowed or widths), key=widths.count, default=0)
        for width, run in groupby(block.lines, key=lambda line: _width(line, tab)):
            lines = list(run)
            proper.update((line.place.line, depth) for line in lines)
            if width != depth:
                which = "This line is" if len(lines) == 1 else "From here on, this block is"
                yield Breach(
                    lines[0].place,
                    "line",
                    f"{which} indented by {width}, not {depth}. Indent each level by {step}, "
                    "so that the layout shows what belongs to what.",
                )
        if block.closer and bases and _width(block.closer, tab) not in bases:
            yield Breach(
                block.closer.place,
                "brace",
                f"This brace is indented by {_width(block.closer, tab)}, not {bases[0]}. Line it "
                f"up with line {block.heads[0].place.line}, whose block it closes.",
            )


def _misplaced(code: Code, tab: int) -> Iterator[Breach]:
    """Above a line that continues a statement, no depth is wrong."""
    above: defaultdict[tuple[str, int], list[Comment]] = defaultdict(list)
    for comment in code.facts.comments:
        if comment.indent is not None:
            above[comment.place.file, comment.next_code].append(comment)
    lines = sorted(line for block in code.facts.blocks for line in block.lines) if above else []
    for block in code.facts.blocks if above else ():
        siblings = {_width(line, tab) for line in block.lines}
        for line in _all(block):
            if comments := above.get((line.place.file, line.place.line)):
                depth = _width(line, tab)
                if line is block.closer:
                    fitting = range(depth, sys.maxsize)
                    depth = max(siblings, default=depth)
                else:
                    # It may also be the last word of a deeper block before it.
                    before = bisect_left(lines, comments[0].place, key=lambda one: one.place)
                    fitting = range(depth, _width(lines[max(0, before - 1)], tab) + 1)
                yield from islice(_strays(comments, siblings, fitting, depth, tab), 1)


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
