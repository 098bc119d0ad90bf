"""Which language `check` starts early."""

import os

import pytest

from grader.languages import likely_language


@pytest.mark.parametrize(
    ("saved", "name"),
    [
        ({"Tennis.java": 1, "tennis.py": 2}, "python"),
        ({"Tennis.java": 1, "tennis.py": 1}, "python"),
        ({"Tennis.java": 1, "tennis.py": 2, ".kit/Tennis.java": 3}, "python"),
        ({"Tennis.java": 2, "tennis.py": 1}, "java"),
        ({"src/tennis/Tennis.java": 1}, "java"),
        ({"notes.txt": 1}, None),
    ],
)
def test_an_untouched_starter_does_not_start_its_language(tmp_path, saved, name):
    for file, minute in saved.items():
        path = tmp_path / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (1e9, 1e9 + 60 * minute))
    assert getattr(likely_language(tmp_path), "name", None) == name
