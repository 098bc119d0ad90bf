"""Serving the page on loopback."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from grader.classroom.results import open_results
from grader.model.errors import GraderError
from grader.review import app
from grader.review.guard import Guard, Marker
from grader.review.presence import Presence
from grader.review.publisher import Publisher

HOST = "127.0.0.1"


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """Every address holds a token, so none is logged."""


@contextmanager
def listening(folder: Path, markers: Sequence[Marker], port: int) -> Iterator[BaseWSGIServer]:
    """Port 0 takes any free one. On leaving, every file shows every mark."""
    with open_results(folder) as results:
        if not any(record.summary for record in results.store.records()):
            raise GraderError(f"Nothing has been graded in {folder}. Run `grader grade`.")
    presence = Presence(folder)
    with Publisher(folder) as publisher, _bound(port) as listener:
        site = app.create(app.Site(folder, Guard(markers), presence, publisher))
        server = make_server(
            HOST, port, site, threaded=True, request_handler=_Quiet, fd=listener.fileno()
        )
        try:
            yield server
        finally:
            server.server_close()
            for marker in markers:
                presence.leave(marker.name)
    if publisher.problem:
        raise GraderError(
            f"The marks are saved, but some files do not show them yet: {publisher.problem}. "
            "Put that right and start `grader review` again."
        )


def _bound(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise GraderError(f"Cannot listen on port {port}: {reason}. Try another --port.") from None
