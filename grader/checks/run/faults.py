"""A wrong run as a `Fault`. Runs that are wrong in the same way get one id, and so one cause."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath

from grader.checks.run.cases import Case, Output, WrongRun, printed
from grader.checks.run.crashes import crash_of
from grader.checks.run.exchange import dialogue, misread, typed_lines
from grader.languages.whole_program import WholeProgram
from grader.model.outcomes import Dialogue, Fault, Location, fault_id
from grader.model.submission import SubmittedFile
from grader.sandbox import Result

STDERR_SHOWN = 2000
_STDERR_READ = 20_000
_LONGEST_TEXT = 4000
_LONGEST_ERROR = 300
_IN_A_HEADING = 30
_ERROR = re.compile(r"error|exception|panic|fault|fatal", re.IGNORECASE)
_ERROR_TYPE = re.compile(r"\b[A-Z]\w{0,60}(?:Error|Exception)\b")
_PLACE = re.compile(r'(?<![\w.-])([\w.-]+)"?(?:, line |: line | line |: ?)(\d{1,9})\b')
_PARTICULARS = re.compile(r"\"[^\"]*\"|'[^']*'|/\S+|0x[0-9a-f]+|\d+")


@dataclass(frozen=True)
class FailedRun:
    case: Case
    result: Result
    wrong: WrongRun
    passed: tuple[str, ...]
    """What the program printed in the check's earlier cases, which were right."""
    output: Output

    @property
    def crashed(self) -> bool:
        if self.result.status != self.case.exits and crash_of(self.result):
            return True
        if self.wrong.kind in ("stopped", "status", "crashed"):
            return self.wrong.kind == "crashed"
        return self.result.status not in (0, self.case.exits) and bool(self.result.stderr.strip())


def describe(
    check: str, path: str, program: WholeProgram, run: FailedRun, files: Sequence[SubmittedFile]
) -> Fault:
    wrong, command = run.wrong, run.case.input.shell(program.typed)
    command = "\n".join(filter(None, (program.setup, command)))
    detail, location = wrong.detail, None
    stderr = run.result.stderr[-_STDERR_READ:].decode(errors="replace")
    if run.crashed:
        error, location, code = _crash(stderr, files)
        named = _ERROR_TYPE.search(error)
        way: tuple[str, ...] = ("crashed", _PARTICULARS.sub("", error), code)
        heading = f"crashes with {named[0]}" if named else "ends in an error"
        if crash := crash_of(run.result):
            way, heading = (*way, crash.name), f"crashes with {crash.name}"
            detail = f"The program crashed with {crash.name}. {crash.advice}"
            error = "" if error == "Stack overflow" else error
        elif wrong.kind != "crashed":
            detail = f"The program {run.result.description}"
        if program.taken_for_shell:
            detail += ". It has no #! line, so it was run as a shell script"
        detail += f". Its error: {error}" if error else ""
    else:
        way, heading = _way(check, run)
    due, got = _texts(run)
    talk = dialogue(run.case, run.result, wrong, run.output)
    shown = f"$ {command}".split("\n")
    typed = () if talk else typed_lines(run.case, run.result, run.output)
    if talk or typed:
        started = " ".join((program.typed, *map(shlex.quote, run.case.input.args)))
        started += "    # what is typed is in [brackets]" if typed else ""
        shown = [*(f"$ {line}" for line in (*program.setup.splitlines(), started)), *typed]
    input_fault = misread(run.case, run.result, wrong)
    if talk and wrong.text is not None and not run.crashed:
        heading, detail = (
            (input_fault and (_early_read(talk) or input_fault))
            or _first_difference(talk, heading, way[0] == "output")
            or (heading, detail)
        )
    elif input_fault:
        heading, detail = input_fault
    return Fault(
        id=fault_id("run", path, *way),
        summary=f"{path} {heading}",
        detail=detail,
        location=location,
        transcript=(*run.case.input.listing, *shown),
        # A command that made the supplied files would overwrite the student's own.
        reproduce="" if run.case.input.files else f"{command}\n",
        expected=wrong.expected,
        actual=wrong.actual,
        printed=stderr[-STDERR_SHOWN:],
        expected_text=due,
        actual_text=got,
        dialogue=talk,
    )


def _early_read(talk: Dialogue) -> tuple[str, str] | None:
    """The program reads on where an answer is due, and so takes every later line for another."""
    before = list(takewhile(lambda row: not any(line.mark for line in row.lines), talk.rows))
    rest = talk.rows[len(before) :]
    if not (talk.placed and rest and (due := rest[0].expected)) or rest[0].actual:
        return None
    asks = next((row.actual for row in rest if row.actual), None)
    typed = [row.actual.typed for row in before if row.actual and row.actual.typed is not None]
    if not (typed and asks and asks.typed is not None and due.typed is None and due.printed):
        return None
    return "asks for input where an answer is expected", (
        f'After "{typed[-1]}" is typed, the program asks for more input, '
        f'where it should print "{due.printed.strip()}".'
    )


def _first_difference(talk: Dialogue, heading: str, retitle: bool) -> tuple[str, str] | None:
    """A heading and a sentence for the marked lines."""
    sides = ([row.expected for row in talk.rows], [row.actual for row in talk.rows])
    due, got = (next((one for one in side if one and one.mark), None) for side in sides)
    if not (due and got):
        return None
    typed = [one.typed for one in sides[1][: sides[1].index(got)] if one and one.typed is not None]
    when = f'After "{typed[-1]}" is typed, the' if typed else "The"
    wanted, own = (
        f'"{one.printed.strip()}"' if one.printed.strip() else "an empty line" for one in (due, got)
    )
    if got.note:
        return heading, f"The program never prints {wanted}."
    if due.note:
        return heading, f"{when} program prints {own}, where nothing more is expected."
    if retitle and max(len(own), len(wanted)) <= _IN_A_HEADING and own != wanted:
        heading = f"prints {own} instead of {wanted}"
    if own.split() == wanted.split():
        return heading, f"{when} program prints {own} with other spacing than expected."
    return heading, f"{when} program prints {own}, where {wanted} is expected."


def is_wrong_answer(run: FailedRun) -> bool:
    """As against a crash, or a right answer in the wrong form, which have a cause already."""
    return not run.crashed and _way("", run)[0][0] == "output"


def _way(check: str, run: FailedRun) -> tuple[tuple[str, ...], str]:
    """How the run is wrong, and a heading. Wrong answers alone say nothing of their origin."""
    wrong, got = run.wrong, next(run.case.answers(run.result)).strip()
    if wrong.kind == "stopped":
        return ("stopped", str(run.result.limit)), "goes over a limit"
    if wrong.kind == "status":
        heading = f"exits with status {run.result.status} instead of {run.case.exits}"
        return ("status", check), heading
    if file := wrong.file:
        return (("output", check) if file.is_content else ("file", file.heading)), file.heading
    if wrong.kind == "not-json":
        return ("not-json",), "prints something that is not JSON"
    if not printed(run.result).strip():
        return ("silent",), "prints nothing"
    if due := (wrong.text or "").strip():
        if due.split() != got.split() and due.casefold().split() == got.casefold().split():
            return ("case",), "prints letters in the wrong case"
        if "".join(due.split()) == "".join(got.split()):
            return ("spacing",), "prints the right text with the wrong spacing"
        # A label, a prompt or a line. Other words, such as "not", may be part of a wrong answer.
        before, after = got.removesuffix(due), got.removeprefix(due)
        if got.endswith(due) and re.search(r"[:?=>\n] *\Z", before):
            return ("before", re.sub(r"\d+", "", before)), "prints extra text before the answer"
        if got.startswith(due) and after.startswith("\n"):
            return ("after", re.sub(r"\d+", "", after)), "prints extra text after the answer"
    values = (wrong.actual or "", wrong.expected or "")
    if all(len(value) <= _IN_A_HEADING and "\\n" not in value for value in values):
        return ("output", check), "prints {} instead of {}".format(*values)
    return ("output", check), "prints the wrong output"


def _texts(run: FailedRun) -> tuple[str, str] | tuple[None, None]:
    """Where either has several lines. Long ones start shortly before they differ."""
    due, got = run.wrong.text, printed(run.result)
    if file := run.wrong.file:
        due, got = file.due, file.got or ""
    if due is None or "\n" not in due.strip() + got.strip():
        return None, None
    lines = [text.rstrip("\n").split("\n") for text in (due, got)]
    skip = 0
    if max(len(due), len(got)) > _LONGEST_TEXT:
        same = takewhile(lambda pair: pair[0].split() == pair[1].split(), zip(*lines, strict=False))
        skip = max(0, len(list(same)) - 3)
    due, got = ("\n".join(each[skip:])[:_LONGEST_TEXT] for each in lines)
    return due, got


def _crash(stderr: str, files: Sequence[SubmittedFile]) -> tuple[str, Location | None, str]:
    """The error, the submission's line that is named nearest to it, and the code there.

    Languages indent the frames of a trace, and put the innermost next to the message.
    """
    lines = stderr.splitlines()
    flush = [at for at, line in enumerate(lines) if line[:1].strip()]
    if not flush:
        return "", None, ""
    at = next((at for at in reversed(flush) if _ERROR.search(lines[at])), flush[-1])
    error = lines[at][:_LONGEST_ERROR]
    names = [PurePosixPath(file.path).name for file in files]
    for near in sorted(range(len(lines)), key=lambda other: abs(other - at)):
        for name, number in _PLACE.findall(lines[near]):
            if names.count(name) == 1:
                file, line = files[names.index(name)], int(number)
                if code := file.data.split(b"\n")[line - 1 : line]:
                    return error, Location(file.path, line), code[0].strip().decode("latin-1")
    return error, None, ""
