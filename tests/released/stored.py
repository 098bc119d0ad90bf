"""The release's files, and the only use that these tests make of internal modules."""

import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from grader.classroom import codec
from grader.classroom.results import open_results

RELEASED = Path(__file__).resolve().parents[1] / "data" / "released"


def read_json(path):
    return json.loads(path.read_bytes())


def restore_results(folder):
    """A results folder that holds nothing but the release's database."""
    folder.mkdir()
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        database.executescript((RELEASED / "results/results.sql").read_text(encoding="utf-8"))
    return folder


def as_stored(folder):
    """What the tables of a format 1 database hold, read without the grader."""
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        database.row_factory = sqlite3.Row

        def rows(table, submission):
            query = f"SELECT * FROM {table} WHERE submission = ? ORDER BY rowid"
            return database.execute(query, (submission,)).fetchall()

        def history(submission):
            return [
                {name: row[name] for name in ("version", "key", "author", "time", "files")}
                | {"value": row["json"] and json.loads(row["json"])}
                for row in rows("changes", submission)
            ]

        def submission(row):
            (outcomes,) = rows("outcomes", row["id"])
            return {
                "record": {name: row[name] for name in ("number", "id", "files")}
                | {name: json.loads(row[name]) for name in ("enrolment", "summary")},
                "outcomes": json.loads(zlib.decompress(outcomes["zlib_json"])),
                "causes": {one["id"]: json.loads(one["json"]) for one in rows("causes", row["id"])},
                "attachments": [
                    [one["path"], one["media_type"], one["data"].hex()]
                    for one in rows("attachments", row["id"])
                ],
                "history": history(row["id"]),
            }

        return {
            "course": json.loads(database.execute("SELECT json FROM course").fetchone()[0]),
            "bank": history(""),
            "submissions": {
                row["id"]: submission(row) for row in database.execute("SELECT * FROM submissions")
            },
        }


def as_loaded(folder):
    """The same, as the grader loads it and would store it again."""
    with open_results(folder) as results:
        store, journal = results.store, results.journal

        def submission(record):
            causes = [cause for cause, owner, _ in store.causes() if owner == record.id]
            files = [store.attachment(record.id, row[0]) for row in store.attachments(record.id)]
            return {
                "record": record,
                "outcomes": store.outcomes(record.id),
                "causes": {cause: store.symptom(record.id, cause) for cause in causes},
                "attachments": [[one.path, one.media_type, one.data.hex()] for one in files],
                "history": journal.history(record.id),
            }

        loaded = {
            "course": store.course(),
            "bank": journal.history(""),
            "submissions": {record.id: submission(record) for record in store.records()},
        }
    return json.loads(codec.dumps(loaded))


def losses(old, new, same=lambda old, new: old == new, path=""):
    """Where `new` lacks or differs from what `old` holds. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from losses(value, new[key], same, f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, same, f"{path}/{place}")
    elif not same(old, new):
        yield f"{path} was {old!r} and is {new!r}"
