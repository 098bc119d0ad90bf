"""Tennis solutions with one deep or order-dependent fault each."""

import re
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "data" / "explore"
FILES = {"python": "tennis.py", "java": "Tennis.java"}


def faults(language):
    """Each name starts with the level that introduces the rule which it breaks."""
    text = (FOLDER / FILES[language]).read_text(encoding="utf-8")
    return sorted(set(re.findall(r'has\("(L\d-[\w-]+)"\)', text)))


def solution(folder, language, fault=""):
    text = (FOLDER / FILES[language]).read_text(encoding="utf-8")
    path = folder / FILES[language]
    path.write_text(text.replace('FAULT = ""', f'FAULT = "{fault}"'), encoding="utf-8")
    return path
