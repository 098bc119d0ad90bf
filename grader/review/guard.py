"""Who may use the page, and what a browser may do with what it is sent."""

import hmac
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from werkzeug import Request, Response
from werkzeug.exceptions import Forbidden

# Any port, since an SSH tunnel may end at another one.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?")

_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_FILE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass
class Marker:
    """A TA. Their token travels in the path: a cookie would go to every port of this host."""

    name: str
    hides_names: bool = False
    token: str = field(default_factory=lambda: secrets.token_hex(16))


class Guard:
    def __init__(self, markers: Iterable[Marker]) -> None:
        self._markers = tuple(markers)
        self._secret = secrets.token_bytes()

    def marker(self, token: str) -> Marker:
        for marker in self._markers:
            if _same(token, marker.token):
                return marker
        raise Forbidden("Open the address that `grader review` printed. It is new at each start.")

    def ticket(self, number: int) -> str:
        """Opens one submission's files and no more, since a PDF can read its own address."""
        return hmac.new(self._secret, str(number).encode(), "sha256").hexdigest()[:32]

    def check_ticket(self, ticket: str, number: int) -> None:
        if not _same(ticket, self.ticket(number)):
            raise Forbidden("Open this file from the page of `grader review`.")


def refuse_other_sites(request: Request) -> None:
    """A site can point its own name at 127.0.0.1, but cannot choose these headers."""
    host = request.headers.get("Host", "")
    if not _LOOPBACK.fullmatch(host):
        raise Forbidden("This page answers only at 127.0.0.1 and localhost.")
    site = request.headers.get("Sec-Fetch-Site", "none")
    followed_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    own = f"http://{host}"
    if request.headers.get("Origin", own) != own or not (
        site in ("none", "same-origin") or followed_link
    ):
        raise Forbidden("This page takes no requests from other sites.")


def protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
    return response


def untrusted(data: bytes, media_type: str) -> Response:
    """A student's file, in which no script runs even in a tab of its own."""
    # Browsers show a PDF in a viewer with its own origin, and some will not start it in a sandbox.
    policy = _FILE_POLICY if media_type == "application/pdf" else f"{_FILE_POLICY}; sandbox"
    return Response(data, mimetype=media_type, headers={"Content-Security-Policy": policy})


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
