"""Finds the program that a check names in a submission, and builds it once."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from grader.intake.names import is_called, lookalikes
from grader.intake.text import decode
from grader.kinds import kind_of
from grader.languages.building import has_entry
from grader.languages.recipes import recipe_for
from grader.languages.whole_program import Unavailable, WholeProgram, recipe_of, repaired
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Check, Fault, fault_id
from grader.model.submission import SourceFile, SubmittedFile
from grader.workspace import Workspace

_Names = tuple[str, ...]
_PROGRAMS: WeakKeyDictionary[Workspace, dict[_Names, WholeProgram | Exception]]
_PROGRAMS = WeakKeyDictionary()
_OWN_ENCODING = re.compile(rb"(?:.*\n)?[ \t]*#.*coding[:=]")


def program_for(names: _Names, check: Check, workspace: Workspace) -> WholeProgram:
    """Raises `Blocked` if it is missing or does not build, and `Unavailable` if it cannot run."""
    programs = _PROGRAMS.setdefault(workspace, {})
    if names not in programs:
        try:
            programs[names] = _build(names, workspace)
        except (Blocked, Unavailable, GraderError) as error:
            programs[names] = error
        # An error's traceback would keep the workspace alive.
        workspace.cleanup.callback(programs.clear)
    program = programs[names]
    if isinstance(program, Exception):
        raise program
    for text in program.notices:
        workspace.notice(check, text)
    return program


def _build(names: _Names, workspace: Workspace) -> WholeProgram:
    assignment, files = workspace.assignment, workspace.submission.files
    notices: list[str] = []
    path, main = _choose(names, files, assignment, notices)
    if recipe := recipe_of(main, path, assignment):
        if not (recipe.is_script or main.path.endswith(recipe.suffixes)):
            # A compiler goes by the suffix.
            renamed = replace(main, path=posixpath.splitext(path)[0] + recipe.suffixes[0])
            notices.append(f"{main.path} was run as {renamed.path}")
            files = (renamed, *(one for one in files if one.path not in (main.path, renamed.path)))
            main = renamed
        code = recipe.suffixes + recipe.headers
        sources = [main, *(one for one in files if one is not main and one.path.endswith(code))]
        texts = {one.path: decode(one.data, assignment.encoding).text for one in sources}
        if b"\0" not in texts[main.path].encode():
            workspace.show(SourceFile(*item) for item in texts.items())
            if recipe.syntax or not recipe.is_script:
                files = tuple(_as_text(one, texts.get(one.path)) for one in files)
                main = next(one for one in files if one.path == main.path)
    program = WholeProgram(assignment, files, main, path)
    program.notices += notices
    return program


def _as_text(file: SubmittedFile, text: str | None) -> SubmittedFile:
    return (
        file
        if text is None or _OWN_ENCODING.match(file.data)
        else replace(file, data=text.encode())
    )


def _choose(
    names: _Names, files: Sequence[SubmittedFile], assignment: Assignment, notices: list[str]
) -> tuple[str, SubmittedFile]:
    """The name that the submission answers to, and its file. A kit has a starter for each."""
    found = {name: file for name in names if (file := _find(name, files, assignment, names))}
    starters = {_plain(data) for data in assignment.resources.values()}
    if all(_plain(file.data) in starters for file in found.values()):
        found = _under_another_name(names, files, assignment, starters) or found
    written = {name: file for name, file in found.items() if _plain(file.data) not in starters}
    if len(paths := list(dict.fromkeys(file.path for file in written.values()))) > 1:
        raise Unavailable(f"The work holds {' and '.join(paths)}, and only one can be graded")
    if not written and len(paths := list(dict.fromkeys(one.path for one in found.values()))) > 1:
        notices.append(
            f"Choose one language: write your code in {' or '.join(paths)}. "
            f"All are unchanged, so {paths[0]} was run."
        )
    if found:
        return next(iter((written or found).items()))
    wanted = " or ".join(names)
    raise Blocked(
        Fault(
            id=fault_id("missing", *names),
            summary=f"The program {wanted} is missing",
            detail=f"The submission has no {wanted}, so there is nothing to run.",
        )
    )


def _plain(data: bytes) -> bytes:
    return b" ".join(data.split())


def _find(
    path: str, files: Sequence[SubmittedFile], assignment: Assignment, names: _Names
) -> SubmittedFile | None:
    """A script may stand in for a script. A name that is compiled asks for its own language."""
    wanted = recipe_for(path, assignment.programs)
    is_strict = wanted and (len(names) > 1 or not wanted.is_script)
    compiled = None
    for file in lookalikes(path, files):
        recipe = recipe_for(file.path, assignment.programs)
        if posixpath.basename(file.path) == posixpath.basename(path):
            return file
        if wanted and (recipe == wanted or is_called(file.path, path)):
            return file
        if recipe and not recipe.is_script:
            compiled = compiled or (None if wanted else file)
        elif not is_strict and (recipe or repaired(file).executable):
            return file
    return compiled


def _under_another_name(
    names: _Names, files: Sequence[SubmittedFile], assignment: Assignment, starters: set[bytes]
) -> dict[str, SubmittedFile]:
    """Editors call it Main or main. It counts where it is the only file that could be meant."""
    if set(programs_of(assignment)) != set(names):
        return {}
    found = [
        (name, file)
        for name in names
        if (recipe := recipe_for(name, assignment.programs))
        for file in files
        if file.path.endswith(recipe.suffixes)
        and has_entry(recipe, file)
        and _plain(file.data) not in starters
    ]
    return dict(found) if len(found) == 1 else {}


def programs_of(assignment: Assignment) -> list[str]:
    """The names of all the programs that its checks run."""
    running = (check for check in assignment.checks if kind_of(check).runs_programs)
    procedures: Mapping[str, Any] = assignment.procedures
    return [name for check in running for name in procedures[check.name].deliverables]
