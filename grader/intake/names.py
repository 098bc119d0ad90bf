"""See through what browsers, platforms and editors do to a file's name."""

import re

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_COPY_MARK = re.compile(rf"(?:\s*\(\d+\)|\s*\[\d+\]|-{_UUID}|[- ]\d+|(?: -)? copy|\s+)$", re.I)


def plain_name(name: str, suffix: str) -> str | None:
    """`Shape.java` for `Shape (1).JAVA.txt`. None for a name that lacks the suffix."""
    stem, has_suffix = name, False
    while True:
        stem = _COPY_MARK.sub("", stem) if _COPY_MARK.search(stem) else _without(stem, ".txt")
        if stem.lower().endswith(suffix.lower()) and suffix:
            stem, has_suffix = stem[: -len(suffix)], True
        if stem == name:
            return stem + suffix if has_suffix and stem else None
        name = stem


def same_name(a: str, b: str) -> bool:
    return a.casefold() == b.casefold()


def _without(name: str, suffix: str) -> str:
    return name[: -len(suffix)] if name.lower().endswith(suffix) else name
