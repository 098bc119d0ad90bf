"""What became of each save, for a page that did not get the answer."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Receipt:
    versions: dict[str, int] = field(default_factory=dict)
    remark: str = ""


class Receipts:
    """Kept in memory, since a page's address ends with its server."""

    def __init__(self) -> None:
        self._kept: dict[str, Receipt] = {}
        self._lock = threading.Lock()

    def once(self, request: str, save: Callable[[], Receipt]) -> Receipt:
        """The first request with an id decides.

        So a page learns a lost save's fate by sending its id with no edits. If the save is only
        late, it then does nothing.
        """
        if not request:
            return save()
        with self._lock:
            if request not in self._kept:
                self._kept[request] = save()
            return self._kept[request]
