"""Blackboard and D2L keep every upload, and a later one may hold only a note or one fixed file."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from pathlib import PurePosixPath

from grader.classroom.downloads.handins import Download, Handin, Leftover, Part
from grader.classroom.downloads.listing import Listing
from grader.languages import language_of

_CODE = "code"
_DOCUMENT = re.compile(
    r"\.(?:txt|md|rtf|docx?|odt|pages|pdf|html?|pptx?|xlsx?|csv|log|png|jpe?g|gif|svg|heic|mp4|mov)"
)


def combine(listing: Listing, download: Download) -> Download:
    """Leave one hand-in for each student, with what later uploads did not replace."""
    attempts: dict[str, list[Handin]] = defaultdict(list)
    for handin in sorted(download.handins, key=lambda handin: handin.time or datetime.min):
        attempts[handin.id].insert(0, handin)
    download.handins = [
        _combined(listing, own, download) if own[1:] else own[0] for own in attempts.values()
    ]
    return download


def _combined(listing: Listing, newest_first: list[Handin], download: Download) -> Handin:
    latest, *earlier = newest_first
    kept = {part.name.casefold(): part for part in _files(listing, latest)}
    combined = latest
    for attempt in earlier:
        files = {part.name.casefold(): part for part in _files(listing, attempt)}
        # `final.py` replaces `draft.py`, but a fixed `Ball.java` leaves `Court.java` standing.
        renamed = {_kind(part) for name, part in kept.items() if name not in files}
        added = {n: p for n, p in files.items() if n not in kept and _kind(p) not in renamed}
        for part in [p for n, p in files.items() if n not in added] if added else attempt.parts:
            download.set_aside.append(
                Leftover(part.item.path, f"{latest.students[0].name} handed in again later.")
            )
        # A note does not make the code late.
        if not kept or _CODE in set(map(_kind, added.values())) - set(map(_kind, kept.values())):
            combined = replace(combined, time=attempt.time)
        if added:
            kept |= added
            combined = replace(combined, parts=tuple(kept.values()))
    return combined


def _files(listing: Listing, attempt: Handin) -> list[Part]:
    """What the student uploaded, without the folder that the platform put around it."""
    files = []
    for part in attempt.parts:
        if part.item.is_folder and not part.name:
            inside = listing.children(part.item)
            files += [Part(item, item.name) for item in inside if not item.is_link]
        else:
            files.append(part)
    return files


def _kind(part: Part) -> str:
    path = PurePosixPath(part.name.casefold())
    is_document = _DOCUMENT.fullmatch(path.suffix) and not language_of(path.stem)
    return path.suffix if is_document else _CODE
