"""Find a git repository among entries, and copy its data to where git can safely read it.

Only objects and refs are copied. Hooks, config, attributes, alternates, grafts and links
stay behind, so none of them can act.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.intake.entries import Entry
from grader.intake.git import Git, damaged
from grader.intake.layout import Layout
from grader.intake.refusals import Final, listed

_MAX_COMPARED = 100
_BUNDLE = "incoming.bundle"
_TABLES = "reftable/tables.list"
_DATA = re.compile(
    r"objects/[0-9a-f]{2}/[0-9a-f]{38,62}|objects/pack/[\w-]+\.(?:pack|idx)"
    r"|refs/heads/.+|refs/remotes/origin/.+|packed-refs|shallow"
    r"|reftable/(?:[\w-]+\.ref|tables\.list)"
)
_SHA256_NAME = re.compile(r"objects/(?:../[0-9a-f]{62}|pack/\w+-[0-9a-f]{64})")


@dataclass(frozen=True)
class Store:
    parts: Mapping[str, Entry]
    """By their path in a bare repository."""

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts.values())

    def install(self, folder: Path) -> tuple[Git, dict[str, str]]:
        """Copy the data to an empty folder. Returns git there, and the commit of each ref."""
        git = Git(folder)
        for name in ("objects", "refs"):
            (folder / name).mkdir()
        for path, part in self.parts.items():
            _copy(part, folder / path)
        (folder / "HEAD").write_bytes(b"ref: refs/heads/unborn\n")
        (folder / "config").write_bytes(self._config(folder).encode())
        if _TABLES in self.parts:
            self._keep_tables_inside(folder)
        if _BUNDLE in self.parts:
            lines = git.output("bundle", "unbundle", _BUNDLE)
        else:
            lines = git.output("for-each-ref", "--format=%(objectname) %(refname)")
        refs = re.findall(r"^([0-9a-f]{40,64}) (.+)$", lines.decode(errors="replace"), re.M)
        return git, {name: sha for sha, name in refs}

    def _config(self, folder: Path) -> str:
        is_sha256 = any(map(_SHA256_NAME.match, self.parts))
        if _BUNDLE in self.parts:
            with (folder / _BUNDLE).open("rb") as bundle:
                is_sha256 = b"@object-format=sha256" in bundle.read(64)
        return (
            "[core]\nbare = true\nrepositoryformatversion = 1\n[pack]\nthreads = 1\n[extensions]\n"
            + ("objectformat = sha256\n" if is_sha256 else "")
            + ("refstorage = reftable\n" if _TABLES in self.parts else "")
        )

    def _keep_tables_inside(self, folder: Path) -> None:
        with (folder / _TABLES).open(encoding="ascii", errors="replace") as tables:
            if any(f"reftable/{line.strip()}" not in self.parts for line in tables):
                raise damaged("its list of branches is damaged")


def find_store(entries: Sequence[Entry], layout: Layout) -> Store | None:
    """The checkout, bare repository or bundle nearest to the top."""
    files = {entry.path: entry for entry in entries if entry.kind == "file"}
    places = [place for path in files if (place := _place_marked_by(path, files)) is not None]
    if _work_lies_outside(places, files, layout):
        places = [place for place in places if not place.endswith("/.git/")]
    if not places:
        return None
    top = min(map(_depth, places))
    nearest = [place for place in places if _depth(place) == top]
    if len(nearest) > 1:
        raise Final(
            "several-repositories", f"{listed(nearest)} are each a repository. Hand in only one."
        )
    if nearest[0] in files:
        return Store({_BUNDLE: files[nearest[0]]})
    inside = {
        path.removeprefix(nearest[0]): entry
        for path, entry in files.items()
        if path.startswith(nearest[0])
    }
    return Store({path: entry for path, entry in inside.items() if _DATA.fullmatch(path)})


def _place_marked_by(path: str, files: Mapping[str, Entry]) -> str | None:
    """A bundle's path, or a git folder's with its closing slash."""
    if path.lower().endswith(".bundle"):
        return path
    if f"/{path}".endswith("/HEAD"):
        place = path.removesuffix("HEAD")
        if place.endswith(".git/") or f"{place}config" in files:
            return place
    return None


def _work_lies_outside(places: list[str], files: Mapping[str, Entry], layout: Layout) -> bool:
    """A library that was cloned into a plain folder is not the student's repository."""
    checkouts = tuple(place.removesuffix(".git/") for place in places[:_MAX_COMPARED])
    outside = (entry.name for path, entry in files.items() if not path.startswith(checkouts))
    return bool(layout.deliverables_in(outside))


def _depth(place: str) -> int:
    """A checkout comes before a bundle or another repository that lies in it."""
    path = f"/{place}".rstrip("/").removesuffix("/.git")
    return path.count("/")


def _copy(part: Entry, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            part.copy_to(file)
    except (FileExistsError, NotADirectoryError, IsADirectoryError, UnicodeError) as error:
        raise damaged(f"{part.path} cannot be a branch") from error
