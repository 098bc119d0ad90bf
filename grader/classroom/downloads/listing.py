"""What a folder or a zip holds, listed without reading it."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias
from unicodedata import normalize
from weakref import finalize

from grader.intake.entries import MB, Entry, file_entry, folder_entries, portable_name
from grader.intake.refusals import Refused
from grader.intake.zips import zip_entries
from grader.model.errors import GraderError

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", ".ds_store", "__pycache__", ".git"}
_LARGEST_INDEX = 500 * MB


@dataclass(frozen=True)
class Item:
    """A file or a folder in a download."""

    path: str
    """From the top of the download, with forward slashes."""
    name: str
    """Valid text, and the same on every file system."""
    is_folder: bool
    is_link: bool = False


TOP = Item("", "", is_folder=True)


class FolderListing:
    def __init__(self, root: Path) -> None:
        self.root = root

    def children(self, folder: Item) -> list[Item]:
        """In order of name, without what operating systems leave behind."""
        with os.scandir(self.root / folder.path) as found:
            return _tidy(
                [
                    Item(
                        _join(folder.path, child.name),
                        normalize("NFC", portable_name(child.name)),
                        os.path.isdir(child),
                        child.is_symlink(),
                    )
                    for child in found
                ]
            )

    def files(self, item: Item) -> Iterator[Entry]:
        """The file itself, or those in the folder by their paths from there."""
        if item.is_folder:
            return folder_entries(self.root / item.path, keep_git=True)
        return iter([file_entry(self.root / item.path)])

    def stamp(self, item: Item) -> Iterator[object]:
        """Facts that are cheap to get, and differ whenever the contents may."""
        top = os.path.join(self.root, item.path)
        # What cannot be read here is reported when the submission is graded.
        with suppress(OSError):
            yield _changes(os.stat(top))
        folders = [top] if item.is_folder else []
        while folders:
            with suppress(OSError), os.scandir(folders.pop()) as found:
                for child in sorted(found, key=lambda child: child.name):
                    yield child.name, _changes(child.stat(follow_symlinks=False))
                    if child.is_dir(follow_symlinks=False):
                        folders.append(child.path)


class ZipListing:
    """The same for a zip, which is never unpacked."""

    def __init__(self, root: Path) -> None:
        self.root = root
        stream = root.open("rb")
        finalize(self, stream.close)
        self._changes = _changes(os.fstat(stream.fileno()))
        self._files: dict[str, Entry] = {}
        self._children: dict[str, set[Item]] = defaultdict(set)
        for file in zip_entries(stream, root.name, _LARGEST_INDEX):
            self._files[file.path] = file
            steps = file.path.split("/")
            path = ""
            for depth, step in enumerate(steps, 1):
                parent, path = path, _join(path, step)
                self._children[parent].add(Item(path, step, is_folder=depth < len(steps)))

    def children(self, folder: Item) -> list[Item]:
        return _tidy(list(self._children.get(folder.path, ())))

    def files(self, item: Item) -> Iterator[Entry]:
        if not item.is_folder:
            yield replace(self._files[item.path], path=item.name)
            return
        waiting = list(self._children[item.path])
        while waiting:
            below = waiting.pop()
            if below.is_folder:
                waiting += self._children[below.path]
            else:
                yield replace(self._files[below.path], path=below.path[len(item.path) + 1 :])

    def stamp(self, item: Item) -> Iterator[object]:
        yield self._changes


Listing: TypeAlias = FolderListing | ZipListing


def open_listing(root: Path) -> Listing:
    try:
        return FolderListing(root) if root.is_dir() else ZipListing(root)
    except Refused as error:
        raise GraderError(
            f"{root} is neither a folder nor a complete zip. Give the platform's download or a "
            "folder of submissions. For one submission, use `grader check`, or --add to put "
            "it into a graded class."
        ) from error


def chunks(listing: Listing, item: Item) -> Iterator[bytes]:
    """The contents of one of the platform's own files."""
    try:
        for file in listing.files(item):
            if file.kind == "file":
                with closing(file.source()) as source:
                    yield from source
    except Refused as refused:
        raise GraderError(f"{item.name} cannot be read. Download it again. ({refused})") from None


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _tidy(items: list[Item]) -> list[Item]:
    kept = (i for i in items if i.name.lower() not in _CLUTTER and not i.name.startswith("._"))
    return sorted(kept, key=lambda item: (item.name, item.is_folder))


def _changes(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
