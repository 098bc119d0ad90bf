"""The one SQLite file of a graded class, and the lock on its folder."""

import json
import os
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from grader.model.errors import GraderError

FILE_NAME = "results.sqlite"
FORMAT = 2
_APPLICATION = int.from_bytes(b"LvlG")
_PATIENCE_SECONDS = 60

_MARKED = """
CREATE TABLE IF NOT EXISTS marked (      -- gradings that were marked, and then replaced
    submission TEXT NOT NULL,
    until INTEGER NOT NULL,              -- the version of the last change that was made on it
    files TEXT NOT NULL,
    zlib_json BLOB NOT NULL,
    difference TEXT NOT NULL,            -- JSON: how the present grading differs
    UNIQUE (submission, until)
)"""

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
    files TEXT NOT NULL,
    restores INTEGER                     -- after an undo: the version that first had this value
);
CREATE INDEX IF NOT EXISTS changes_by_key ON changes (submission, key, version);
{_MARKED};
COMMIT;
"""


def is_in(folder: Path) -> bool:
    """Whether the folder has a database of ours, of whichever format."""
    return _ask(folder, "PRAGMA application_id") == _APPLICATION


def is_empty(folder: Path) -> bool:
    """It is there but has no tables, as after a copy that failed, or is a link to nothing."""
    path = folder / FILE_NAME
    if not path.exists():
        return os.path.lexists(path)
    return _ask(folder, "SELECT count(*) FROM sqlite_master") == 0


def _ask(folder: Path, query: str) -> object:
    """None where SQLite cannot answer. `connect` then says why."""
    path = folder / FILE_NAME
    if not path.is_file():
        return None
    # Not `open`: closing the file would drop the locks that SQLite holds on it in this process.
    with (
        suppress(sqlite3.DatabaseError),
        closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as database,
    ):
        return database.execute(query).fetchone()[0]
    return None


@contextmanager
def connect(folder: Path, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Any failure of SQLite inside the block becomes a `GraderError`."""
    path = folder / FILE_NAME
    if not create and not path.is_file():
        raise GraderError(f"{folder} holds no graded class. Give the --out of `grader grade`.")
    try:
        with closing(
            sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        ) as database:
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
    elif version in _MIGRATIONS:
        _migrate(database, path)
    elif version != FORMAT:
        raise GraderError(
            f"{path} has format {version}, and this level-grader reads format {FORMAT}. "
            "Use the version that wrote it, or choose another folder."
        )


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    try:
        with transaction(database):
            # Read again, since another process may have migrated it while this one waited.
            for version in range(database.execute("PRAGMA user_version").fetchone()[0], FORMAT):
                _MIGRATIONS[version](database)
                database.execute(f"PRAGMA user_version = {version + 1}")
    except sqlite3.OperationalError as error:
        raise GraderError(
            f"{path} has an older format, and could not be updated: {error}. Nothing was changed. "
            "Copy the folder to where you may write and there is room, and use the copy."
        ) from error


def _add_typed_evidence(database: sqlite3.Connection) -> None:
    """Format 1 held these facts only in the prose of `actions`, `expected` and `actual`."""

    def fill(stored: dict[str, Any]) -> dict[str, Any]:
        if old := stored.get("evidence"):
            actions, actual = old["actions"], old["actual"]
            flagged = (re.fullmatch(r".*\.(\w+)\((true|false|, )*\)", one) for one in actions)
            texts = (text for one in actions for text in re.findall(r'"((?:[^"\\]|\\.)+)"', one))
            endings = {"threw": "raised", "stopped:": "stopped"}
            old["ending"] = endings.get(actual.partition(" ")[0], "returned")
            old["is_text"] = old["expected"][:1] == '"' and (actual[:1] == '"' or actual == "null")
            old["last_action"] = actions[-1].partition("(")[0].rpartition(".")[2] if actions else ""
            old["flag_actions"] = sorted({match[1] for match in flagged if match})
            old["argument_words"] = sorted(set(re.findall(r"\w+", " ".join(texts))))
        return stored

    for submission, data in database.execute("SELECT * FROM outcomes").fetchall():
        # A damaged row is reported when it is read, and must not lock away the others.
        with suppress(zlib.error, ValueError):
            text = json.dumps(json.loads(zlib.decompress(data), object_hook=fill))
            row = (submission, zlib.compress(text.encode(), level=1))
            database.execute("REPLACE INTO outcomes VALUES (?, ?)", row)


def _to_format_2(database: sqlite3.Connection) -> None:
    _add_typed_evidence(database)
    database.execute("ALTER TABLE changes ADD COLUMN restores INTEGER")
    database.execute(_MARKED)


_MIGRATIONS = {1: _to_format_2}
"""From each older format to the next."""


def _remedy(error: sqlite3.DatabaseError) -> str:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "Restore it from a copy, or move it away and grade again without its marks."
    return (
        "What was saved before is safe. See that the disk has room and that you may write "
        "there, then try again."
    )
