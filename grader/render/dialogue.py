"""A dialogue in the terms of a page, and as rows of plain text."""

from grader.model.outcomes import Dialogue, Line
from grader.render.difference import EXPECTED, YOURS, Row
from grader.render.text import visible

UNPLACED = "This computer cannot tell when your program reads, so typed lines may be out of place."


def parts(line: Line) -> tuple[str, str, str]:
    """What was printed: before the mark, under it, and after it."""
    start, end = line.mark or (0, 0)
    return line.printed[:start], line.printed[start:end], line.printed[end:]


def has_expected(dialogue: Dialogue) -> bool:
    return any(row.expected for row in dialogue.rows)


def heading(dialogue: Dialogue, transcript: tuple[str, ...]) -> tuple[str, ...]:
    """The command, with a remark that a shell would skip."""
    *before, command = transcript
    where = "" if dialogue.placed else ", perhaps out of place"
    return (*before, f"{command}    # what is typed is in [brackets]{where}")


def as_rows(dialogue: Dialogue, most: int) -> list[Row]:
    """The student's lines up to the first difference, and then that line of each side."""
    due = [row.expected for row in dialogue.rows if row.expected]
    got = [row.actual for row in dialogue.rows if row.actual]
    due_at, at = (
        next((at for at, line in enumerate(lines) if line.mark), len(lines)) for lines in (due, got)
    )
    rows = [_row(EXPECTED, line) for line in due[due_at : due_at + 1]]
    # How it ends is worth a few more lines, where that is near.
    own = got[at:] if len(got) - at <= min(3, most // 2) else got[at : at + 1]
    if own[1:] == due[due_at + 1 :]:
        own = own[:1]  # The rest is as it should be.
    rows += [_row(YOURS, line) for line in own]
    room = max(0, most - len(rows))
    before = [_row("", line) for line in got[max(0, at - room) : at]]
    if at > room > 1:
        before[0] = Row("", "...")
    return before + rows


def _row(label: str, line: Line) -> Row:
    if line.note:
        return Row(label, f"({line.note})")
    before, marked, after = (visible(part).expandtabs(4) for part in parts(line))
    text = before + marked + after + ("" if line.typed is None else f"[{visible(line.typed)}]")
    if line.mark and not text:
        return Row(label, "(an empty line)")
    return Row(label, text, frozenset(range(len(before), len(before + marked))))
