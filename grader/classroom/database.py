"""The one SQLite file of a graded class, and the lock on its folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.model.errors import GraderError

FILE_NAME = "results.sqlite"
FORMAT = 1
_APPLICATION = int.from_bytes(b"LvlG")
_PATIENCE_SECONDS = 60

_SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE IF NOT EXISTS course (
    json TEXT NOT NULL,
    finished INTEGER NOT NULL            -- whether the latest run reached its end
);
CREATE TABLE IF NOT EXISTS submissions (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    present INTEGER NOT NULL,            -- whether the latest download holds it
    enrolment TEXT NOT NULL,             -- JSON: its students, and how late it is
    basis TEXT NOT NULL DEFAULT '',      -- the suite, grader and options; empty after an error
    stamp TEXT NOT NULL DEFAULT '',      -- sizes and times of its files
    digest TEXT NOT NULL DEFAULT '',     -- all that was read from them
    files TEXT NOT NULL DEFAULT '',      -- the submission's sha256, which marks refer to
    edition TEXT NOT NULL DEFAULT '',    -- the marks that its summary and reports show
    summary TEXT,                        -- JSON
    score_before TEXT                    -- until a run has told whether its score moved
);
CREATE TABLE IF NOT EXISTS outcomes (submission TEXT PRIMARY KEY, zlib_json BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS causes (
    submission TEXT NOT NULL, id TEXT NOT NULL, points TEXT NOT NULL, json TEXT NOT NULL,
    UNIQUE (submission, id)
);
CREATE TABLE IF NOT EXISTS attachments (
    submission TEXT NOT NULL, path TEXT NOT NULL, media_type TEXT NOT NULL, data BLOB NOT NULL,
    UNIQUE (submission, path)
);
-- Only ever added to. The latest row of a submission and key counts.
CREATE TABLE IF NOT EXISTS changes (
    version INTEGER PRIMARY KEY,
    submission TEXT NOT NULL,            -- empty for the bank of comments
    key TEXT NOT NULL,
    json TEXT,                           -- null where the mark was taken back
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    files TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS changes_by_key ON changes (submission, key, version);
COMMIT;
"""


@contextmanager
def connect(folder: Path, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Any failure of SQLite inside the block becomes a `GraderError`."""
    path = folder / FILE_NAME
    if not create and not path.is_file():
        raise GraderError(f"{folder} holds no graded class. Give the --out of `grader grade`.")
    try:
        with closing(sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            _prepare(database, path)
            yield database
    except sqlite3.DatabaseError as error:
        raise GraderError(f"{path}: {error}. {_remedy(error)}") from error


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Other writers wait, in every process, so files written inside it are never written twice."""
    if database.in_transaction:
        yield
        return
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


@contextmanager
def sole_run(folder: Path) -> Iterator[None]:
    """SQLite's own lock works on every system, and ends with this process however that ends."""
    path = folder / ".lock"
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise GraderError(f"{path}: {error}. {_remedy(error)}") from error
        raise GraderError(
            f"Another `grader grade` is already running on {folder}. Wait for it, or stop it."
        ) from None
    with closing(lock):
        yield


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables:
        database.executescript(_SCHEMA)
    elif application != _APPLICATION:
        raise GraderError(f"{path} belongs to another program. Choose another folder.")
    elif version != FORMAT:
        raise GraderError(
            f"{path} has format {version}, and this level-grader reads format {FORMAT}. "
            "Use the version that wrote it, or choose another folder."
        )


def _remedy(error: sqlite3.DatabaseError) -> str:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "Restore it from a copy, or move it away and grade again without its marks."
    return (
        "What was saved before is safe. See that the disk has room and that you may write "
        "there, then try again."
    )
