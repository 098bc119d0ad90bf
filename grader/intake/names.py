"""See through what browsers, platforms and editors do to a file's name."""

import posixpath
import re

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_ADDED = re.compile(rf"(?:\(\d+\)|\[\d+\]|-{_UUID}|[- ]\d+|(?: -)? copy|\s)$", re.I)


def plain_name(name: str, suffix: str) -> str | None:
    """`Shape.java` for `Shape (1).JAVA.txt`. None for a name that lacks the suffix."""
    stem, suffixes = _peeled(name, suffix)
    return stem + suffix if stem and suffix.lower() in suffixes else None


def stem_of(path: str) -> str:
    """`shape` for `src/Shape (1).txt`."""
    name = posixpath.basename(path)
    return _peeled(name, posixpath.splitext(name)[1])[0].casefold()


def is_called(path: str, wanted: str) -> bool:
    """Whether a file has the name of `wanted`, in whatever folder."""
    name, wanted = posixpath.basename(path), posixpath.basename(wanted)
    plain = plain_name(name, posixpath.splitext(wanted)[1]) or name
    return wanted.casefold() in (name.casefold(), plain.casefold())


def _peeled(name: str, suffix: str) -> tuple[str, list[str]]:
    """The name without copy marks, `suffix` or `.txt`, and the suffixes that it had."""
    removed = []
    while True:
        ending = next((s for s in (suffix.lower(), ".txt") if s and name.lower().endswith(s)), "")
        if ending:
            name = name[: -len(ending)]
            removed.append(ending)
        elif mark := _ADDED.search(name):
            name = name[: mark.start()]
        else:
            return name, removed
