"""The page's routes, served on loopback."""

import socket
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any

from flask import Flask, redirect, request, send_from_directory
from flask.typing import ResponseReturnValue as Answer
from pydantic import ValidationError
from werkzeug import Response
from werkzeug.exceptions import BadRequest, Conflict, HTTPException, NotFound
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from grader.classroom import journal
from grader.classroom.results import Results, open_results
from grader.locations import TEMPLATES
from grader.model.errors import GraderError
from grader.redaction import redact
from grader.render import html
from grader.review import guard, pages
from grader.review.edits import Editor, Edits, GivenSince
from grader.review.fault_marks import FaultEditor, Order
from grader.review.faults import FaultIndex
from grader.review.guard import Guard, Marker
from grader.review.marking import Marking
from grader.review.pages import Pages
from grader.review.publisher import Publisher
from grader.review.queue import Presence, Queue
from grader.review.receipts import Receipt, Receipts

_ASSETS = ", ".join(
    repr(path.name)
    for kind in ("style.css", "review*.css", "review*.js")
    for path in TEMPLATES.glob(kind)
)
_FAULT_ASSETS = "'review.fault.css', 'review.fault.js'"
_NUMBER = "<int(max=1000000000):number>"
_LARGEST_REQUEST_BYTES = 4_000_000
HOST = "127.0.0.1"


@dataclass(frozen=True)
class Site:
    folder: Path
    guard: Guard
    presence: Presence
    publisher: Publisher
    faults: FaultIndex = field(default_factory=FaultIndex)
    receipts: Receipts = field(default_factory=Receipts)


@dataclass(frozen=True)
class Visit:
    """One request by a TA who has shown their token."""

    site: Site
    marker: Marker
    results: Results

    def class_list(self) -> Answer:
        self.site.presence.leave(self.marker.name)
        return self._pages().class_list()

    def asset(self, name: str) -> Answer:
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        return send_from_directory(TEMPLATES, name, mimetype=kind)

    def next_unreviewed(self) -> Answer:
        place = self._roll().next_unreviewed(request.args.get("after", type=int))
        return redirect(f"/{self.marker.token}/{place.record.number if place else ''}")

    def toggle_names(self) -> Answer:
        self.marker.hides_names = not self.marker.hides_names
        return "", 204

    def submission(self, number: int) -> Answer:
        marking = _marking(self.results, number)
        self.site.presence.arrive(self.marker.name, number)
        files_address = f"/files/{self.site.guard.ticket(number)}/{number}/"
        return self._pages().submission(marking, files_address)

    def marks(self, number: int) -> Answer:
        marking = _marking(self.results, number)
        self.site.presence.arrive(self.marker.name, number)
        return {"html": self._pages().marks(marking), "files": marking.record.files}

    def report(self, number: int) -> Answer:
        page = html.render(redact(_marking(self.results, number).report))
        return guard.untrusted(page.encode(), "text/html")

    def save(self, number: int) -> Answer:
        try:
            batch = Edits.model_validate_json(request.get_data())
        except ValidationError:
            raise BadRequest("The change could not be read. Reload the page.") from None
        try:
            receipt = self.site.receipts.once(batch.id, lambda: self._write(number, batch))
        except GivenSince as given:
            return {"key": given.key, "latest": given.latest, "said": str(given)}, 409
        except journal.Conflict as conflict:
            theirs = conflict.theirs
            bank = self.results.journal.current(journal.BANK)
            words = pages.describe(theirs, bank, _marking(self.results, number).places)
            said = f"{theirs.author} {words}"
            return {"key": theirs.key, "version": theirs.version, "said": said}, 409
        marking = _marking(self.results, number)
        self._publish(marking, [key for key in receipt.versions if key.startswith("reusable:")])
        return {
            "html": self._pages().marks(marking),
            "files": marking.record.files,
            **vars(receipt),
        }

    def _write(self, number: int, batch: Edits) -> Receipt:
        with self.results.transaction():
            marking = _marking(self.results, number)
            if batch.edits and batch.files != marking.record.files:
                raise Conflict("The student's files have changed. Reload the page.")
            return Editor(self.results.journal, marking, self.marker.name).save(batch)

    def _publish(self, marking: Marking, bank_keys: list[str]) -> None:
        # The mark is saved whatever happens here. The publisher tries again, and says what fails.
        with suppress(Exception):
            self.results.refresh([marking.record])
        given = self.results.journal.reuses() if bank_keys else {}
        self.site.publisher.request({marking.record.id}.union(*(given[key] for key in bank_keys)))

    def faults(self) -> Answer:
        self.site.presence.leave(self.marker.name)
        return self._pages().faults(self.site.faults.read(self.results.store))

    def fault(self, fault: str) -> Answer:
        self.site.presence.leave(self.marker.name)
        return self._pages().fault(fault, self.site.faults.read(self.results.store).get(fault, []))

    def mark_fault(self, fault: str) -> Answer:
        try:
            order = Order.model_validate_json(request.get_data())
        except ValidationError:
            raise BadRequest("The change could not be read. Reload the page.") from None
        editor = FaultEditor(self.results, fault, self.marker.name)
        with self.results.transaction():
            words = editor.apply(order)
        self.site.publisher.request(editor.changed)
        return _plain(words, 200)

    def _roll(self) -> Queue:
        readers = self.site.presence.others(self.marker.name)
        return Queue(
            self.results.course, self.results.store.records(), readers, self.marker.hides_names
        )

    def _pages(self) -> Pages:
        return Pages(self.results, self.marker, self._roll(), self.site.publisher.problem)


_ROUTES = (
    ("GET", "", Visit.class_list),
    ("GET", f"<any({_ASSETS}, {_FAULT_ASSETS}):name>", Visit.asset),
    ("GET", "faults", Visit.faults),
    ("GET", "faults/<fault>", Visit.fault),
    ("POST", "faults/<fault>", Visit.mark_fault),
    ("GET", "next", Visit.next_unreviewed),
    ("POST", "names", Visit.toggle_names),
    ("GET", _NUMBER, Visit.submission),
    ("GET", f"{_NUMBER}/report", Visit.report),
    ("GET", f"{_NUMBER}/marks", Visit.marks),
    ("POST", f"{_NUMBER}/marks", Visit.save),
)


def create(site: Site) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST_BYTES
    app.before_request(lambda: guard.refuse_other_sites(request))
    app.after_request(guard.protect)
    app.register_error_handler(HTTPException, lambda e: _plain(e.description, e.code))
    app.register_error_handler(GraderError, lambda error: _plain(str(error), 503))
    app.register_error_handler(Exception, _failed)
    for method, path, view in _ROUTES:
        app.add_url_rule(f"/<token>/{path}", view_func=_admitted(site, view), methods=[method])

    @app.get("/")
    def no_token() -> Answer:
        return _plain("Open the whole address that `grader review` printed.", 403)

    @app.get(f"/files/<ticket>/{_NUMBER}/<int:index>")
    def file(ticket: str, number: int, index: int) -> Answer:
        site.guard.check_ticket(ticket, number)
        with open_results(site.folder) as results:
            for document in _marking(results, number).documents[index : index + 1]:
                if document.media_type:
                    return guard.untrusted(document.read(), document.media_type)
        raise NotFound("The submission has no such file.")

    return app


def _admitted(site: Site, view: Any) -> Any:
    @wraps(view)
    def admit(token: str, **arguments: Any) -> Any:
        marker = site.guard.marker(token)
        with open_results(site.folder) as results:
            return view(Visit(site, marker, results), **arguments)

    return admit


def _marking(results: Results, number: int) -> Marking:
    record = results.store.record(number)
    if not (record and record.summary):
        raise NotFound("This submission is not among those that have been graded.")
    return Marking(results, record)


def _failed(error: Exception) -> Response:
    """Flask's own handler would log the address, and so the token."""
    traceback.print_exception(error)
    return _plain(f"The grader failed: {error!r}", 500)


def _plain(message: str, status: int) -> Response:
    return Response(message, status, mimetype="text/plain")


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
        site = create(Site(folder, Guard(markers), presence, publisher))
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
