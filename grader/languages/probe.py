"""A copy of a submission that tells which places a call reaches, and can try small edits.

It is built once, with every edit in it and switched off. A place, such as the condition of

    if games >= 6:

becomes an expression that asks the host which of its edits is on, and so counts as reached:

    if (games >= 6 if not edit[12] else not games >= 6 if edit[12] == 1 else ...):

Scenarios drive it with two more calls, which `switch_on` and `REACHED` make. Each scenario starts
with no edit on and nothing reached. An edit may make the code run for ever, so entering a function
or a loop's body takes a step, and a call that takes more than `MOST_STEPS` raises an exception.
A full stack is an ordinary exception too.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, TypeAlias

from grader.model.calls import Call, Script, Trace

PROBE = "#probe"
"""The owner of the two calls."""
REACHED = Call(PROBE, "reached")
"""Returns the sites reached since the last such call, as text: a character's code is a site."""
MOST_STEPS = 5000
MOST_SITES = 3000
"""A larger submission has no probe."""

Edit: TypeAlias = Literal[
    "negate",  # A condition is negated,
    "always",  # always true,
    "never",  # or never true.
    "operator",  # Another comparison or operator. An operand of `and`, `or` or `not` stands alone.
    "constant",  # A number is one more or less, true is false, or text is another of the file's.
    "name",  # Another variable, field or method of the same sort, read or assigned.
    "swap",  # Two arguments change places, or a function's parameters are in another order.
    "skip",  # A statement is left out.
    "return",  # A function that returns nothing does so at once.
]


class Site(NamedTuple):
    """A place in the student's own files. Its number is its index in `Probe.sites`."""

    sort: Literal["function", "gap", "statement", "condition", "value", "constant"]
    """A gap is the start or the end of a block; at the end, it comes before a last jump.
    A statement is one that holds no others. A constant is a named one outside any function:
    it is reached wherever it is read, and its edits hold at all those places."""
    file: str
    line: int
    end_line: int
    """A function's are those of its head. A gap has those of the statement beside it, or of
    that statement's head. A value has those of its own expression."""
    function: int
    """The site of the outermost function around it, or -1."""
    edits: tuple[Edit, ...] = ()
    """Numbered from 1. A gap has none: its edit N runs a copy of the statement at site N."""
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    """The fields that a statement or condition reads and assigns, itself and not by calls."""
    movable: bool = False
    """The gaps in its class's methods can run a copy of this statement: it uses no local name."""
    text: str = ""
    """A function's name, or the text literals of a value or constant, joined by newlines."""


class Probe(Protocol):
    @property
    def sites(self) -> Sequence[Site]:
        """In the order of the source."""

    def run(self, script: Script) -> list[Trace]:
        """As `Program.run`."""

    def close(self) -> None: ...


def run_main(
    args: Sequence[str],
    stdin: str,
    supplied: Mapping[str, str],
    wanted: Sequence[str],
    seed: int | None,
) -> Call:
    """Runs a whole program among the `supplied` files. It returns `[status, exchange, written]`.

    The status is null if it took too many steps. The exchange lists `[text, place]` for what was
    printed and `[text]` for what was read, where empty text is the end of the input. `written` has
    the text of each `wanted` file, or null.
    """
    files = [list(pair) for pair in supplied.items()]
    return Call(PROBE, "main", args=(list(args), files, list(wanted), seed), stdin=stdin)


@lru_cache(maxsize=4096)
def switch_on(site: int, edit: int) -> Call:
    """Until the scenario ends. Several sites may each have an edit on."""
    return Call(PROBE, "edit", args=(site, edit))
