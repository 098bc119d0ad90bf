"""Tell which platform a download is from, and whose work each file is.

Each layout is a module with `read(listing, items) -> Download`.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC
from pathlib import Path

from grader.classroom.downloads import canvas, plain, platforms
from grader.classroom.downloads.handins import Download, Handin
from grader.classroom.downloads.listing import TOP, Item, Listing, open_listing
from grader.model.errors import GraderError

# From the most distinctive names to the least.
PLATFORMS: dict[str, Callable[[Listing, list[Item]], Download]] = {
    "gradescope": platforms.gradescope,
    "moodle": platforms.moodle,
    "blackboard": platforms.blackboard,
    "d2l": platforms.d2l,
    "canvas": canvas.read,
}
PLAIN = "folder"
LAYOUTS = (*PLATFORMS, PLAIN)
_DEEPEST_WRAPPING = 3


class NoSubmissions(GraderError):
    """Nothing in a folder or zip is anyone's work."""


def read(path: Path, out: Path, layout: str | None = None) -> tuple[str, Listing, Download]:
    """Sort a folder or a zip, leaving out the output folder if that lies in it."""
    listing = open_listing(path.resolve())
    own = out.resolve()
    if listing.root in own.parents[1:]:
        raise GraderError(f"{out} would be graded as a student's work. Choose another --out.")
    items = [item for item in listing.children(TOP) if listing.root / item.path != own]
    found = _platform(listing, items, layout) if layout != PLAIN else None
    if found is None and layout in (None, PLAIN):
        found = PLAIN, listing, plain.read(listing, items)
    if found is None or not found[2].handins:
        kind = f"{layout} submissions" if layout in PLATFORMS else "submissions"
        raise NoSubmissions(
            f"{path} holds no {kind}. Give the platform's download, or a folder with a file, "
            "a folder or a zip for each student."
        )
    _keep_latest(found[2])
    return found


def _platform(
    listing: Listing, items: list[Item], layout: str | None, depth: int = 0
) -> tuple[str, Listing, Download] | None:
    links = [item for item in items if item.is_link]
    real = [item for item in items if not item.is_link]
    for name in [layout] if layout else PLATFORMS:
        download = PLATFORMS[name](listing, real)
        # One student's file may happen to be named like a platform's.
        if download.handins and (layout or len(download.strays) * 3 <= len(real) * 2):
            for link in links:
                download.stray(link, "It is a link, and links are not followed.")
            return name, listing, download
    if len(items) != 1 or depth == _DEEPEST_WRAPPING:
        return None
    (only,) = items
    if only.is_folder:
        return _platform(listing, listing.children(only), layout, depth + 1)
    if only.name.lower().endswith(".zip") and listing.root.is_dir():
        try:
            inner = open_listing(listing.root / only.path)
        except GraderError:
            return None
        return _platform(inner, inner.children(TOP), layout, depth + 1)
    return None


def _keep_latest(download: Download) -> None:
    """Leave each student in one hand-in only. Of attempts with equal times the last is kept."""
    attempts: dict[str, list[Handin]] = defaultdict(list)
    for handin in sorted(download.handins, key=_order):
        for student in handin.students:
            attempts[student.id].append(handin)
    kept = []
    for handin in download.handins:
        students = tuple(s for s in handin.students if attempts[s.id][-1] is handin)
        if students:
            kept.append(replace(handin, students=students))
            continue
        for part in handin.parts:
            download.put_aside(part.item, f"{handin.students[0].name} handed in again later.")
    download.handins = sorted(kept, key=lambda handin: handin.id)


def _order(handin: Handin) -> float:
    if handin.time is None:
        return float("-inf")
    return handin.time.replace(tzinfo=handin.time.tzinfo or UTC).timestamp()
