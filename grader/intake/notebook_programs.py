"""Lets a notebook stand for the program that a check runs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grader.intake.code import essence, starter_files
from grader.intake.names import is_called, lookalikes, stem_of
from grader.intake.notebooks import code_of, notebook_stem, notebooks_in, notice
from grader.intake.refusals import Refused, listed
from grader.intake.text import decode
from grader.kinds import kind_of
from grader.languages import language_of
from grader.languages.base import Language
from grader.model.assignment import Assignment
from grader.model.cells import has_cells
from grader.model.submission import SourceFile, Submission, SubmittedFile


def with_programs(submission: Submission, assignment: Assignment) -> Submission:
    """Adds the notebook's code as a file, where the program itself was not handed in."""
    if submission.refusal or not notebooks_in(submission.files):
        return submission
    procedures: Mapping[str, Any] = assignment.procedures
    running = (c for c in assignment.checks if kind_of(c).names_files and kind_of(c).behaviour)
    wanted = dict.fromkeys(tuple(procedures[check.name].deliverables) for check in running)
    try:
        for paths in wanted:
            if not any(_is_there(path, submission, assignment) for path in paths):
                submission = _with_program(submission, paths, assignment, len(wanted) == 1)
    except Refused as refused:
        return replace(submission, refusal=refused.refusal)
    return submission


def _is_there(path: str, submission: Submission, assignment: Assignment) -> bool:
    starters = {essence(file.text) for file in starter_files(assignment)}
    return any(
        not notebook_stem(file) and essence(decode(file.data).text) not in starters
        for file in lookalikes(path, submission.files)
        if is_called(file.path, path) or language_of(file.path)
    )


def _with_program(
    submission: Submission, paths: tuple[str, ...], assignment: Assignment, any_name: bool
) -> Submission:
    for path in paths:
        if not ((language := language_of(path)) and language.has_notebooks):
            continue
        source = next((s for s in submission.sources if s.name == path and has_cells(s.text)), None)
        if source is None:
            if not (found := _choose(submission, path, language, assignment, any_name)):
                continue
            source = SourceFile(path, code_of(found, language))
            sources = (*(one for one in submission.sources if one.name != path), source)
            notices = (
                *submission.notices,
                notice(found.path, path),
                *language.cells_left_out(source),
            )
            submission = replace(submission, sources=sources, notices=notices)
        others = (file for file in submission.files if file.path != path)
        return replace(submission, files=(*others, SubmittedFile(path, source.text.encode())))
    return submission


def _choose(
    submission: Submission, path: str, language: Language, assignment: Assignment, any_name: bool
) -> SubmittedFile | None:
    starters = {essence(file.text) for file in starter_files(assignment)}
    notebooks = notebooks_in(submission.files)
    named = [one for one in notebooks if (notebook_stem(one) or "").casefold() == stem_of(path)]
    refusals, spare = [], None
    for group in (named, notebooks if any_name else []):
        versions: dict[str, SubmittedFile] = {}
        for file in group:
            try:
                code = essence(code_of(file, language))
            except Refused as refused:
                if file in named:
                    raise
                refusals.append(refused)
                continue
            if code in starters:
                spare = file
            else:
                versions.setdefault(code, file)
        if len(versions) > 1:
            names = listed(file.path for file in versions.values())
            advice = "Hand in only the one that should be graded."
            raise Refused("several-candidates", f"{names} could each be {path}. {advice}")
        if versions:
            return next(iter(versions.values()))
    if refusals:
        raise refusals[0]
    return spare
