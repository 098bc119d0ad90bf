"""A generated class of Tennis submissions, no two alike, and the same for the same seed.

    python -m benchmarks.cohort class --count 400 --language mixed --layout canvas --unruly

The students' names are made up.
"""

import argparse
import io
import random
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILE_NAMES = {"python": "tennis.py", "java": "Tennis.java"}
FIRST_HANDIN = datetime(2026, 3, 1, 9, 0)

Files = Mapping[str, bytes]

FAULTS = {
    "receiver-called-first": {
        "python": (' if self._a_opens_game else f"{b_call}-{a_call}"', ""),
        "java": ('aOpensGame ? aCall + "-" + bCall : bCall + "-" + aCall', 'aCall + "-" + bCall'),
    },
    "forty-all": {"python": ('"Deuce"', '"Forty-All"'), "java": ('"Deuce"', '"Forty-All"')},
    "no-colon-after-game": {"python": ('"Game: ', '"Game '), "java": ('"Game: ', '"Game ')},
    "one-server-in-a-tiebreak": {
        "python": ("return not self._a_opens_game", "return self._a_opens_game"),
        "java": ("return !aOpensGame", "return aOpensGame"),
    },
    "long-tiebreak-in-every-set": {
        "python": ("self._is_grand_slam and is_deciding_set", "self._is_grand_slam"),
        "java": ("isGrandSlam && isDecidingSet", "isGrandSlam"),
    },
}
"""Edits of the model solution. Any of them can be combined."""

UNRULY = {
    "endless-loop": {"python": "while True: pass", "java": "while (aPoints >= 0) { }"},
    "exits": {"python": "__import__('os')._exit(0)", "java": "System.exit(0);"},
    "does-not-compile": {"python": "if", "java": "if"},
    "asks-for-input": {"python": "input()", "java": "new java.util.Scanner(System.in).next();"},
    "floods-the-console": {
        "python": "while True: print('ball ' * 9999)",
        "java": 'while (aPoints >= 0) { System.out.println("ball ".repeat(9999)); }',
    },
    "fills-the-memory": {
        "python": "self.log = bytearray(2**33)",
        "java": "aPoints = new long[1 << 30].length;",
    },
    "recurses": {"python": "self.win_point(player_a_wins)", "java": "winPoint(playerAWins);"},
}
"""A statement that runs when a point of a tiebreak is won."""

_TIEBREAK_POINT = {
    "python": "self._call_out = self._tiebreak_call()",
    "java": "callOut = tiebreakCall();",
}
_UNFINISHED = ("up-to-L1", "up-to-L2", "up-to-L3")
_SPELLINGS = {
    "python": {
        "_a_points": ("_points_a", "_first_points", "_a_rallies"),
        "_b_points": ("_points_b", "_second_points", "_b_rallies"),
        "_is_match_over": ("_is_finished", "_has_winner", "_is_decided"),
        "_leader": ("_ahead", "_leading_player", "_front_runner"),
    },
    "java": {
        "aPoints": ("pointsA", "firstPoints", "aRallies"),
        "bPoints": ("pointsB", "secondPoints", "bRallies"),
        "isMatchOver": ("isFinished", "hasWinner", "isDecided"),
        "leader": ("ahead", "leadingPlayer", "frontRunner"),
    },
}
_GIVEN_NAMES = ("Ada", "Bo", "Chloé", "Dev", "Eun", "Femi", "Gül", "Hugo", "Iris", "Jonas", "Kai")
_FAMILY_NAMES = ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "O'Maple", "Rowan", "Ørn")


@dataclass(frozen=True, kw_only=True)
class Student:
    number: int
    name: str
    language: str
    files: Files
    faults: tuple[str, ...] = ()
    quirk: str = ""
    """A key of `UNRULY` or `ODDLY_SAVED`, or the sample that an unfinished solution is from."""

    @property
    def username(self) -> str:
        return f"s{self.number}"

    @property
    def handed_in(self) -> datetime:
        return FIRST_HANDIN + timedelta(minutes=self.number % 600)

    def id_in(self, layout: str) -> str:
        """The student's id in `gradebook.csv`."""
        return self.username if layout in ("folder", "blackboard") else str(self.number)


def zipped(files: Files) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


ODDLY_SAVED: dict[str, Callable[[str, str], Files]] = {
    "utf-16": lambda name, code: {name: code.replace("\n", "\r\n").encode("utf-16")},
    "zipped-on-a-mac": lambda name, code: {
        "hw2.zip": zipped({f"hw2/{name}": code.encode(), f"__MACOSX/hw2/._{name}": b"\0\5\26\7"})
    },
    "downloaded-twice": lambda name, code: {name.replace(".", " (1)."): code.encode("utf-8-sig")},
    "with-notes": lambda name, code: {name: code.encode("cp1252"), "notes.txt": b"It works.\n"},
    "empty": lambda name, code: {name: b""},
    "cut-short-zip": lambda name, code: {"hw2.zip": zipped({name: code.encode()})[:200]},
}


def solution(language: str, faults: Sequence[str] = (), unruly: str = "") -> str:
    """The model solution, with these keys of `FAULTS` and this key of `UNRULY`."""
    code = (ROOT / "reference" / "tennis" / FILE_NAMES[language]).read_text(encoding="utf-8")
    edits = [FAULTS[fault][language] for fault in faults]
    if unruly:
        edits.append((_TIEBREAK_POINT[language], UNRULY[unruly][language]))
    for old, new in edits:
        if old not in code:
            raise LookupError(f"The {language} model solution no longer holds: {old}")
        code = code.replace(old, new)
    return code


def generate(
    count: int, language: str = "python", unruly: bool = False, seed: int = 0
) -> list[Student]:
    """About a third are correct, one in ten is unfinished, and the others have `FAULTS`.

    `language` is `python`, `java` or `mixed`. With `unruly`, one in ten misbehaves or is oddly
    saved, and more in a small class, so that each kind is there once in a class of 20.
    """
    dice = random.Random(seed)
    kinds = [*UNRULY, *ODDLY_SAVED]
    dice.shuffle(kinds)
    odd = max(count // 10, min(len(kinds), count * 2 // 3)) if unruly else 0
    places = dice.sample(range(count), odd)
    quirks = {place: kinds[index % len(kinds)] for index, place in enumerate(places)}
    return [
        _student(
            1001 + place,
            dice.choice(list(FILE_NAMES)) if language == "mixed" else language,
            quirks.get(place, ""),
            dice,
        )
        for place in range(count)
    ]


def _student(number: int, language: str, quirk: str, dice: random.Random) -> Student:
    name = f"{dice.choice(_GIVEN_NAMES)} {dice.choice(_FAMILY_NAMES)}"
    file = FILE_NAMES[language]
    faults: tuple[str, ...] = ()
    if not quirk and dice.random() < 0.1:
        quirk = dice.choice(_UNFINISHED)
        code = (ROOT / "samples" / "tennis" / quirk / file).read_text(encoding="utf-8")
    else:
        faults = tuple(f for rank, f in enumerate(FAULTS) if dice.random() < 0.26 - 0.04 * rank)
        code = solution(language, faults, quirk if quirk in UNRULY else "")
    for old, choices in _SPELLINGS[language].items():
        code = re.sub(rf"\b{old}\b", dice.choice((old, *choices)), code)
    code = f"{'#' if language == 'python' else '//'} {name}, student {number}\n{code}"
    files = ODDLY_SAVED[quirk](file, code) if quirk in ODDLY_SAVED else {file: code.encode()}
    return Student(
        number=number, name=name, language=language, files=files, faults=faults, quirk=quirk
    )


def _folder(student: Student) -> Files:
    return {f"{student.username}/{name}": data for name, data in student.files.items()}


def _canvas(student: Student) -> Files:
    sortable = re.sub(r"\W", "", "".join(reversed(student.name.lower().split())))
    return {
        f"{sortable}_{student.number}_{student.number * 10 + index}_{name}": data
        for index, (name, data) in enumerate(student.files.items())
    }


def _moodle(student: Student) -> Files:
    folder = f"{student.name}_{student.number}_assignsubmission_file"
    return {f"{folder}/{name}": data for name, data in student.files.items()}


def _gradescope(student: Student) -> Files:
    folder = f"assignment_7_export/submission_{student.number}"
    return {f"{folder}/{name}": data for name, data in student.files.items()}


def _blackboard(student: Student) -> Files:
    start = f"HW_2 Tennis_{student.username}_attempt_{student.handed_in:%Y-%m-%d-%H-%M-%S}"
    receipt = f"Name: {student.name} ({student.username})\nAssignment: HW_2 Tennis\n"
    files = {f"{start}_{name}": data for name, data in student.files.items()}
    return {f"{start}.txt": receipt.encode(), **files}


def _d2l(student: Student) -> Files:
    time = student.handed_in
    clock = f"{time.hour % 12 or 12}{time:%M} {'AM' if time.hour < 12 else 'PM'}"
    folder = f"{student.number}-500001 - {student.name} - {time:%b} {time.day}, {time.year} {clock}"
    return {f"{folder}/{name}": data for name, data in student.files.items()}


def _gradescope_metadata(students: Sequence[Student]) -> Iterator[str]:
    for student in students:
        yield (
            f"submission_{student.number}:\n  :submitters:\n  - :name: {student.name}\n"
            f"    :sid: '{student.number}'\n    :email: {student.username}@example.edu\n"
            f"  :created_at: {student.handed_in}.000000000 Z\n"
        )


LAYOUTS = {
    "folder": _folder,
    "canvas": _canvas,
    "moodle": _moodle,
    "gradescope": _gradescope,
    "blackboard": _blackboard,
    "d2l": _d2l,
}
PLATFORMS = tuple(layout for layout in LAYOUTS if layout != "folder")


def download(students: Sequence[Student], layout: str = "folder") -> dict[str, bytes]:
    """The files of the whole class, by their paths."""
    files = {path: data for each in students for path, data in LAYOUTS[layout](each).items()}
    if layout == "gradescope":
        metadata = "".join(_gradescope_metadata(students))
        files["assignment_7_export/submission_metadata.yml"] = f"---\n{metadata}".encode()
    if layout == "d2l":
        files["index.html"] = b"<html></html>"
    return files


def save(files: Files, path: Path) -> Path:
    """As a zip if the path ends in `.zip`, and otherwise as a folder."""
    if path.suffix == ".zip":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zipped(files))
        return path
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def write(students: Sequence[Student], path: Path, layout: str = "folder") -> Path:
    """In the layout `folder`, a student's files are in `path / student.username`."""
    return save(download(students, layout), path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a generated class of Tennis submissions.")
    parser.add_argument("path", type=Path, help="a folder, or a name that ends in .zip")
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--language", choices=[*FILE_NAMES, "mixed"], default="python")
    parser.add_argument("--layout", choices=LAYOUTS, default="folder")
    parser.add_argument("--unruly", action="store_true", help="add misbehaving and odd files")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--roster", type=Path, help="also write a Canvas gradebook to this file")
    given = parser.parse_args()
    students = generate(given.count, given.language, given.unruly, given.seed)
    write(students, given.path, given.layout)
    if given.roster:
        rows = [f"{each.name},{each.number},{each.username},\n" for each in students]
        head = "Student,ID,SIS Login ID,Tennis (7)\n    Points Possible,,,100\n"
        given.roster.write_text(head + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
