"""Which submission each TA has open. It is kept in files, so that separate servers share it."""

import hashlib
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from grader.classroom.files import write_whole

# A tab in the background may call in as rarely as once a minute.
_LASTS_SECONDS = 90


class Presence:
    """Only a courtesy, so a failure here never stops anyone from marking."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / ".reviewing"

    def arrive(self, marker: str, number: int) -> None:
        with suppress(OSError):
            write_whole(self._file(marker), f"{number} {marker}".encode())

    def leave(self, marker: str) -> None:
        with suppress(OSError):
            self._file(marker).unlink()

    def others(self, marker: str) -> dict[int, list[str]]:
        """The other TAs, by the number of the submission that they have open."""
        found = defaultdict(list)
        for path in self._folder.glob("*.txt"):
            with suppress(OSError, ValueError):
                number, name = path.read_text(encoding="utf-8").split(" ", 1)
                if name != marker and time.time() - path.stat().st_mtime < _LASTS_SECONDS:
                    found[int(number)].append(name)
        return dict(found)

    def _file(self, marker: str) -> Path:
        return self._folder / f"{hashlib.sha256(marker.encode()).hexdigest()[:16]}.txt"
