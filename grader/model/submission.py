"""A student's work, held in memory."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SubmittedFile:
    """A file as it was handed in."""

    path: str
    """Relative, with forward slashes, and never leading out of the submission."""
    data: bytes
    executable: bool = False


@dataclass(frozen=True)
class SourceFile:
    """Decoded code, with LF line ends."""

    name: str
    """The name that it is graded under, which locations use: `Shape.java` for `Shape (1).java`."""
    text: str


@dataclass(frozen=True)
class Commit:
    """The commit that a repository was read at."""

    sha: str
    time: str
    message: str
    history: tuple[tuple[str, str], ...] = ()
    """Pairs of a path and the message of the latest commit that changed it."""


@dataclass(frozen=True)
class Refusal:
    """Why nothing in a submission can be graded."""

    id: str
    """The same for everyone with this problem, such as `empty-file`."""
    summary: str
    """Names no student's file, so that it can head a group on the class page."""
    detail: str
    needs_review: bool = False
    """A person must decide, as between two different candidates."""


@dataclass(frozen=True, kw_only=True)
class Submission:
    id: str
    sha256: str
    files: tuple[SubmittedFile, ...]
    """Everything but clutter, with archives unpacked and wrapping folders removed."""
    language: str | None = None
    undecided: bool = False
    """It is the unchanged starters of several languages. A notice says how to choose."""
    sources: tuple[SourceFile, ...] = ()
    """The files that the assignment asks for, in its order."""
    extras: tuple[SourceFile, ...] = ()
    """Other code in the same language. It is built only where `sources` need it."""
    commit: Commit | None = None
    refusal: Refusal | None = None
    notices: tuple[str, ...] = ()
