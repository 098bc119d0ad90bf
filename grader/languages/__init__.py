"""The languages that submissions can be written in."""

from contextlib import suppress
from pathlib import Path

from grader.languages.base import Language
from grader.languages.java import JAVA
from grader.languages.python import PYTHON

LANGUAGES: dict[str, Language] = {}
"""By name."""


def register(*languages: Language) -> None:
    LANGUAGES.update((language.name, language) for language in languages)


def language_of(file_name: str) -> Language | None:
    return next((one for one in LANGUAGES.values() if file_name.endswith(one.suffix)), None)


def suffixes() -> tuple[str, ...]:
    return tuple(language.suffix for language in LANGUAGES.values())


register(PYTHON, JAVA)


def likely_language(submission: Path) -> Language | None:
    """A quick guess: that of the file saved last, since a kit has starters in every language."""
    saved: dict[Language, float] = {}
    for language in LANGUAGES.values():
        if submission.suffix == language.suffix:
            return language
        for folder in ("", "[!.]*/", "src/*/"):
            with suppress(OSError):
                for file in submission.glob(f"{folder}*{language.suffix}"):
                    saved[language] = max(saved.get(language, 0), file.stat().st_mtime)
    return max(saved, key=saved.__getitem__, default=None)
