"""`grader review`."""

import getpass
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import click

_LONGEST_NAME = 80


def _names(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> list[str]:
    try:
        names = [name.strip() for name in given or [getpass.getuser()]]
    except (KeyError, OSError):
        raise click.MissingParameter("This account has no name to sign marks with.") from None
    if not all(name.isprintable() and 0 < len(name) <= _LONGEST_NAME for name in names):
        raise click.BadParameter(f"Give a name of 1 to {_LONGEST_NAME} characters on one line.")
    return list(dict.fromkeys(names))


@click.command("review")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--as",
    "names",
    multiple=True,
    metavar="NAME",
    callback=_names,
    help="Who signs the marks. Repeat it to get an address for each TA. [default: your login]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="PORT",
    help="The port on 127.0.0.1. [default: any free one]",
)
@click.option("--hide-names", is_flag=True, help="Start with the students' names hidden.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(folder: Path, names: list[str], port: int, hide_names: bool, no_browser: bool) -> None:
    """Open the page on which TAs mark a graded class.

    DIR is the --out of `grader grade`. Each mark is saved at once, and the reports and the
    gradebook in DIR follow it.
    """
    from grader.review.app import HOST, listening
    from grader.review.guard import Marker

    markers = [Marker(name, hide_names) for name in names]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listening(folder, markers, port) as server, suppress(KeyboardInterrupt):
        addresses = [f"http://{HOST}:{server.port}/{marker.token}/" for marker in markers]
        for marker, address in zip(markers, addresses, strict=True):
            click.echo(f"{marker.name}: {address}")
        click.echo("Whoever has an address can mark under that name. Stop with Ctrl+C.")
        if not no_browser:
            _open_browser(addresses[0])
        server.serve_forever()


def _open_browser(address: str) -> None:
    import webbrowser

    # Without a display, a text browser would take over the terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
