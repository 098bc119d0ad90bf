"""Brings reports, the gradebook and the class page up to date while the TA goes on marking."""

import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from grader.classroom.results import open_results

_RETRY_SECONDS = 3
_LONGEST_PAUSE_SECONDS = 0.2


class Publisher:
    """It starts with the whole class, which makes up for a server that was killed."""

    def __init__(self, folder: Path) -> None:
        self.problem = ""
        """Why the files are behind the marks, if they are."""
        self._folder = folder
        self._changed = threading.Condition()
        self._submissions: set[str] = set()
        self._due = False
        self._closing = False
        self._thread = threading.Thread(target=self._work, daemon=True)

    def __enter__(self) -> Self:
        with open_results(self._folder) as results:
            self.request(record.id for record in results.store.records())
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        """Finishes what is due."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join()

    def request(self, submissions: Iterable[str]) -> None:
        with self._changed:
            self._submissions.update(submissions)
            self._due = True
            self._changed.notify()

    def _work(self) -> None:
        closing = False
        while not closing:
            with self._changed:
                if self.problem and not self._closing:
                    self._changed.wait(_RETRY_SECONDS)
                self._changed.wait_for(lambda: self._due or self._closing)
                submissions, due, closing = self._submissions, self._due, self._closing
                self._submissions, self._due = set(), False
            if due:
                self._publish(submissions)

    def _publish(self, submissions: set[str]) -> None:
        """No failure ends the thread, and one submission's does not hold up the others."""
        failures: dict[str, Exception] = {}
        try:
            with open_results(self._folder) as results:
                for record in results.store.records():
                    if record.id not in submissions:
                        continue
                    started = time.monotonic()
                    try:
                        results.refresh([record])
                    except Exception as error:
                        failures[record.id] = error
                    # SQLite has no queue for its lock: a TA's save gets in only during a pause.
                    time.sleep(min(_LONGEST_PAUSE_SECONDS, (time.monotonic() - started) / 2))
                results.publish_class()
        except Exception as error:
            failures = dict.fromkeys(submissions or [""], error)
        self.problem = next(map(str, failures.values()), "")
        if failures:
            self.request(failures)
