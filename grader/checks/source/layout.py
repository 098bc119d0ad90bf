"""Rules on indentation, and on where comments stand."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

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
    """Where each line belongs. A block may follow its head there, so one slip is one finding."""
    for block in blocks:
        bases = [_width(head, tab) for head in block.heads]
        bases += [proper[head.place.line] for head in block.heads if head.place.line in proper]
        widths = [_width(line, tab) for line in block.lines]
        allowed = [base + step for base in bases] + bases * block.may_be_flush
        depth = max(allowed or widths, key=widths.count, default=0)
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
    alone = [comment for comment in code.facts.comments if comment.indent is not None]
    if not alone:
        return
    blocks = {line.place[:2]: block for block in code.facts.blocks for line in _all(block)}
    lines = sorted(line for block in code.facts.blocks for line in block.lines)
    for key, comments in groupby(alone, key=lambda one: (one.place.file, one.next_code)):
        # Any other line continues a statement, where no depth is wrong.
        if block := blocks.get(key):
            yield from _first_stray(list(comments), block, lines, tab)


def _first_stray(
    comments: Sequence[Comment], block: Block, lines: Sequence[Line], tab: int
) -> Iterator[Breach]:
    below = next(line for line in _all(block) if line.place.line == comments[0].next_code)
    depth = _width(below, tab)
    allowed = {_width(line, tab) for line in block.lines}
    # It may also be the last word of the deeper block before it.
    before = bisect_left(lines, comments[0].place, key=lambda line: line.place)
    deepest = _width(lines[before - 1], tab) if before else depth
    for comment in comments:
        width = len((comment.indent or "").expandtabs(tab))
        if below is block.closer:
            fits = width >= depth
        else:
            fits = width in allowed or depth < width <= deepest
        if not fits:
            depth = _width(block.lines[-1], tab) if block.lines and below is block.closer else depth
            yield Breach(
                comment.place,
                "depth",
                f"This comment is indented by {width}, but its code by {depth}. Line them up, "
                "so that the comment does not hide the shape of the code.",
            )
            return
