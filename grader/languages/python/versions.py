"""What happens to code that needs a newer Python than the assignment's, or than this one."""

import re
from dataclasses import replace

from grader.languages.python import PYTHON
from grader.languages.python.needs import OLDEST, RUNNING, Need, needs_of
from grader.model.assignment import Assignment
from grader.model.cells import Places
from grader.model.errors import GraderError
from grader.model.submission import Refusal, SourceFile, Submission

_MOST_SHOWN = 5
_Placed = tuple[SourceFile, Need]


def screen(assignment: Assignment, submission: Submission) -> Submission:
    version = assignment.languages[PYTHON.name].version
    promised = int(version.partition(".")[2]) if version else OLDEST
    given = PYTHON.given_code(assignment)
    files = [file for file in used_files(submission) if file.name not in given]
    try:
        needs = [(file, need) for file in files for need in needs_of(file.text)]
    except GraderError as error:
        return _refuse(submission, str(error), needs_review=True)

    decisive = [(file, need) for file, need in needs if need.is_decisive]
    rule = f"This assignment uses Python {version}."
    if version and (banned := _above(promised, decisive)):
        return _refuse(submission, " ".join([rule, *map(_describe, banned)]), needs_review=False)
    here = f"This is Python 3.{RUNNING}."
    if unread := _above(RUNNING, decisive):
        newest = max(need.version for _, need in decisive)
        advice = f"Or run the grader with Python 3.{newest} or later."
        detail = " ".join([here, *map(_describe, unread), advice])
        return _refuse(submission, detail, needs_review=True)

    course = rule if version else f"Your course may grade with Python 3.{OLDEST}."
    notices = (
        f"{_describe((file, need))} {here if need.version > RUNNING else course}"
        for file, need in _above(min(promised, RUNNING), needs)
    )
    return replace(submission, notices=(*notices, *submission.notices))


def _above(version: int, needs: list[_Placed]) -> list[_Placed]:
    return [(file, need) for file, need in needs if need.version > version][:_MOST_SHOWN]


def _describe(placed: _Placed) -> str:
    file, need = placed
    line = Places([file]).lines(file.name, need.line).capitalize()
    return f"{line} needs Python 3.{need.version} ({file.name}: {need.what}). {need.remedy}"


def _refuse(submission: Submission, detail: str, *, needs_review: bool) -> Submission:
    refusal = Refusal(
        id="newer-version",
        summary="The code needs a newer Python",
        detail=detail,
        needs_review=needs_review,
    )
    return replace(submission, refusal=refusal)


def used_files(submission: Submission) -> list[SourceFile]:
    """The files that were asked for, and those that they import."""
    used = list(submission.sources)
    for source in used:
        imports = re.findall(r"(?m)^[ \t]*(?:import|from) .*", PYTHON.code_only(source.text))
        names = set(re.findall(r"\w+", " ".join(imports)))
        for extra in submission.extras:
            if extra not in used and extra.name.removesuffix(".py").split("/")[-1] in names:
                used.append(extra)
    return used
