"""Shorthands for the tests of Java submissions."""

from grader.model.calls import Call, Script

NEW = Call("Box", "new", bind="box")


def box(cases, members=""):
    """A class whose `run` does what `cases` has under its argument. The n-th is on line n + 3."""
    lines = [f'if (what.equals("{name}")) {{ {code} }}' for name, code in cases.items()]
    return "\n".join(
        [
            "import java.io.*; import java.nio.file.*; import java.util.*;",
            "public class Box {",
            "public Object run(String what) throws Throwable {",
            *lines,
            "return what; }",
            members,
            "}",
        ]
    )


def line_of(cases, name):
    return list(cases).index(name) + 4


def scenario(*whats):
    return (NEW, *(Call("Box", "run", "box", (what,)) for what in whats))


def replies(program, *calls):
    [trace] = program.run(Script((calls,)))
    return list(trace.replies)


def answer(program, what):
    return replies(program, *scenario(what))[-1]


def lost(report):
    return [outcome for outcome in report.checks if outcome.status.lost]


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)
