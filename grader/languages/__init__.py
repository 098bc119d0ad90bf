"""The languages that submissions can be written in."""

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
