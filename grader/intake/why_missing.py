"""Say why no work was found, naming the likeliest cause."""

from grader.intake import formats
from grader.intake.choose import MAX_SOURCE_BYTES
from grader.intake.entries import MB
from grader.intake.names import is_called, stem_of
from grader.intake.notebooks import notebook_stem
from grader.intake.refusals import listed, refusal
from grader.intake.unpack import Gathered
from grader.languages import LANGUAGES
from grader.model.assignment import Assignment
from grader.model.submission import Refusal, SubmittedFile


def spoiled_work(gathered: Gathered, assignment: Assignment) -> Refusal | None:
    """What is wrong with a file that has the very name that the assignment asks for."""
    asked = _asked(assignment)
    named = [file for file in gathered.files if any(is_called(file.path, name) for name in asked)]
    if any(LANGUAGES[name].has_notebooks for name in assignment.languages):
        named = [file for file in named if not notebook_stem(file)]
    return _first_flaw(named, _wanted(assignment))


def why_no_source(gathered: Gathered, assignment: Assignment) -> Refusal:
    wanted, files = _wanted(assignment), gathered.files
    stems = set(map(stem_of, _asked(assignment)))
    likely = [file for file in files if len(files) == 1 or stem_of(file.path) in stems]
    compiled = [path for path in gathered.compiled if not files or stem_of(path) in stems]
    return (
        spoiled_work(gathered, assignment)
        or _unreadable(gathered)
        or (formats.compiled(compiled[0], wanted) if compiled else None)
        or _first_flaw(likely, wanted)
        or _missing(files, wanted)
    )


def why_no_files(gathered: Gathered) -> Refusal | None:
    """For an assignment that takes any files."""
    if len(gathered.files) == 1 and gathered.commit is None:
        return formats.unknown_archive(gathered.files[0].path, gathered.files[0].data)
    return None if gathered.files else _unreadable(gathered) or _missing([], "your work")


def _unreadable(gathered: Gathered) -> Refusal | None:
    archives = (formats.unknown_archive(file.path, file.data) for file in gathered.files)
    return next(filter(None, (*gathered.obstacles, *archives)), None)


def _first_flaw(files: list[SubmittedFile], wanted: str) -> Refusal | None:
    for file in files:
        if flaw := formats.why_not_source(file, wanted):
            return flaw
        if len(file.data) > MAX_SOURCE_BYTES:
            limit = f"{MAX_SOURCE_BYTES // MB} MB for a source file"
            return refusal("too-large", f"{file.path} is over the limit of {limit}.")
    return None


def _missing(files: list[SubmittedFile], wanted: str) -> Refusal:
    if not files:
        return refusal("nothing-submitted", f"The submission holds no files. Hand in {wanted}.")
    found = listed(file.path for file in files)
    return refusal("missing-file", f"Hand in {wanted}. The submission holds only {found}.")


def _asked(assignment: Assignment) -> list[str]:
    return [name for settings in assignment.languages.values() for name in settings.files]


def _wanted(assignment: Assignment) -> str:
    return " or ".join(listed(settings.files) for settings in assignment.languages.values())
