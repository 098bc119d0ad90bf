"""What a TA sees of whose work it is: a label that no other has, or nothing."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from grader.classroom.records import Course, Record
from grader.languages import suffixes

_HIDDEN = "[name]"
_CODE_LENGTH = 6
_SHORTEST = 3
_DISTINCT = 6
"""So many letters are no word of the code by chance."""
_MOST_PARTS = 5

_SIGNED = re.compile(
    r"""( (?i:@author[ \t]+ | __author__[ \t]*=[ \t]*["'])
        | \b(?:Authors?|AUTHORS?):[ \t]*
        | ^[ \t]*(?:\#|//|/?\*|\"{3})[ \t#/*]*
          (?: (?i:authors?|login|username|netid|student[ ]?(?:name|id|number|no\.?))[ \t]*:[ \t]*
            | (?:Name|NAME|Student|(?i:partners?)):[ \t]*(?=[^a-z])
            | (?i:(?:written|created|made|submitted)[ ]by):?[ \t]+ )
        )[\w\[](?:[^\n*"']|'(?=\w))*""",
    re.VERBOSE | re.MULTILINE,
)
_HOME = re.compile(r"(/home/|[/\\]Users(?:/|\\+))(?:[\w.-]+(?: [\w.-]+)*(?=[/\\])|[\w.-]+)")
# `a@b.T` and `a@self.weights` multiply matrices.
_EMAIL = re.compile(
    r"(?<![\w.+-])[\w.+-]+@(?:[\w-]+\.)+(?:[a-z]{2,3}|[A-Z]{2,3}|info|email|example)(?![\w(])"
)
_IDEOGRAPHS = "\u3040-\u9fff\uac00-\ud7af"
_CAPITALS = "".join(filter(str.isupper, map(chr, range(0x2000))))
_ACCENTS = "\u0300-\u036f"
_SMALL = rf"(?:[^\W\d_{_CAPITALS}{_IDEOGRAPHS}]|[{_ACCENTS}])"
_PIECE = re.compile(
    rf"\d+|(?:[{_CAPITALS}][{_ACCENTS}]*+(?!{_SMALL}))+|[{_CAPITALS}]?{_SMALL}+|[{_IDEOGRAPHS}]"
)
"""`AdaAlder2` has three. Chinese has no spaces, so there each character is one."""
_GAP = re.compile(r"[ \t\u00a0,._'’-]{0,3}")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae"})
_DOUBLED = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
_DOCUMENTS = (".txt", ".md", ".pdf", ".png", ".jpg", ".jpeg", ".svg", ".zip", ".docx", ".ipynb")


def labels(records: Sequence[Record], course: Course, hidden: bool) -> dict[int, str]:
    """By the submission's number. No two read alike."""
    real = {one.student: one.name for one in course.real_names}
    short = {
        each.number: _code(each, _CODE_LENGTH)
        if hidden
        else ", ".join(real.get(member.id, member.name) for member in each.enrolment.members)
        for each in records
    }
    uses = Counter(_spellings(label)[0] for label in short.values())
    for each in records:
        if uses[_spellings(label := short[each.number])[0]] > 1 and label != each.id:
            short[each.number] = _code(each, 2 * _CODE_LENGTH) if hidden else f"{label} ({each.id})"
    return short


def _code(record: Record, length: int) -> str:
    """Not its number, which follows the alphabet."""
    code = hashlib.sha256(record.id.encode(errors="replace")).hexdigest()[:length]
    return f"Submission {code.upper()}"


def veil(record: Record, course: Course, hidden: bool) -> Callable[[str], str]:
    """Blanks bylines, addresses and the students' names and ids in a text, and keeps its lines."""
    if not hidden:
        return str
    members = record.enrolment.members
    ids = {member.id for member in members}
    real = [one.name for one in course.real_names if one.student in ids]
    known = _Names(
        [*real, *(member.name for member in members)],
        [each for member in members for each in (member.id, *member.aliases)],
    )

    def veiled(text: str) -> str:
        text = known.blank(_HOME.sub(rf"\1{_HIDDEN}", _EMAIL.sub(_HIDDEN, text)))
        return _SIGNED.sub(rf"\1{_HIDDEN}", text)

    return veiled


class _Names:
    """All is compared as `_spellings` gives it."""

    def __init__(self, names: Sequence[str], ids: Iterable[str]) -> None:
        self._whole: set[str] = set()
        self._parts: set[str] = set()
        self._runs: set[str] = set()
        """Names of one word, such as Canvas's `alderada`, which may be several run together."""
        for each in (*names, *ids):
            self._whole.update(_spellings(each.partition("@")[0]))
        for name in names:
            words = [word for word in re.split(r"[\s,._-]+", name) if word][:_MOST_PARTS]
            if len(words) == 1:
                self._runs.update(run for run in _spellings(name) if len(run) > _SHORTEST)
            for parts in zip(*map(_spellings, words), strict=True):
                self._parts.update(part for part in parts if part.isalpha())
                for first, second in permutations(parts, 2):
                    self._whole.add(first + second)
                    # A login, such as `aalder`.
                    if second.isalpha() and len(second) >= _DISTINCT - 2:
                        self._whole.add(first[:1] + second)
                self._whole.update("".join(parts[at:] + parts[:at]) for at in range(len(parts)))
        self._letters = " ".join((*self._whole, *(run * 2 for run in self._runs)))
        endings = "|".join(map(re.escape, (*suffixes(), *_DOCUMENTS)))
        self._file_name = re.compile(rf"[\w-]{{0,80}}(?:{endings})\b")

    def blank(self, text: str) -> str:
        pieces = list(_PIECE.finditer(text))
        found = list(self._full_names(text, pieces))
        # `Ada Alder` shows where `alderada` comes apart.
        parts = self._parts.union(*(_spellings(each[0]) for name in found for each in name))
        spans = [(name[0].start(), name[-1].end()) for name in found]
        spans += [each.span() for each in pieces if self._is_part(text, each, parts)]
        kept: list[str] = []
        at = 0
        for start, end in sorted(spans):
            if not (kept and (start <= at or text[at:start] in " -")):
                kept += [text[at:start], _HIDDEN]
            at = max(at, end)
        return "".join(kept) + text[at:]

    def _full_names(self, text: str, pieces: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
        for at, first in enumerate(pieces):
            if not any(each in self._letters for each in _spellings(first[0])):
                continue
            name: list[re.Match[str]] = []
            for piece in pieces[at : at + _MOST_PARTS]:
                if name and not _GAP.fullmatch(text, name[-1].end(), piece.start()):
                    break
                name = [*name, piece]
                if self._is_full_name(text, name):
                    yield name

    def _is_full_name(self, text: str, name: list[re.Match[str]]) -> bool:
        start, end = name[0].start(), name[-1].end()
        written = text[start:end]
        is_titled = len(name) > 1 and all(each[0][0].isupper() for each in name)
        for words in zip(*(_spellings(each[0]) for each in name), strict=True):
            joined = "".join(words)
            if joined.isdecimal():
                # An id such as 12 or 1000 is a number of the code too.
                if written in self._whole and len(joined.rstrip("0")) >= _SHORTEST < len(joined):
                    return True
            elif (
                joined in self._whole
                and (
                    len(joined) >= _DISTINCT
                    or is_titled
                    or (len(joined) > 1 and not joined.isascii())
                    or (
                        len(joined) >= _SHORTEST
                        and written.isalnum()
                        and _is_word(text, start, end)
                    )
                )
            ) or any(_is_in_run(run, words, is_titled) for run in self._runs):
                return True
        return False

    def _is_part(self, text: str, piece: re.Match[str], parts: set[str]) -> bool:
        """It needs a capital or a file's name, since `long` and `will` are words too."""
        if len(piece[0]) < _SHORTEST or parts.isdisjoint(_spellings(piece[0])):
            return False
        if self._file_name.match(text, piece.end()):
            return True
        return piece[0][0].isupper() and _is_word(text, *piece.span())


def _is_in_run(run: str, words: Sequence[str], is_titled: bool) -> bool:
    """Canvas puts the surname first, and has middle names that a byline lacks, or lacks its."""
    joined = "".join(words)
    if len(joined) == len(run) and joined in run * 2 and (is_titled or len(run) >= _DISTINCT):
        return True
    if len(words) == 1:
        # A login of an initial and the surname.
        return _DISTINCT <= len(joined) < len(run) and run.startswith(joined[1:] + joined[0])
    first, last = words[0], words[-1]
    is_long = min(len(first), len(last)) > 1 and len(first + last) >= _DISTINCT
    return is_titled and is_long and run.startswith((last + first, first + last))


def _is_word(text: str, start: int, end: int) -> bool:
    """A call such as max(a, b) is code, even in the work of someone called Max."""
    before, after = text[start - 1 : start], text[end : end + 1]
    return not (before.isalnum() or after.isalpha() or after == "(")


@lru_cache(maxsize=8192)
def _spellings(name: str) -> tuple[str, str, str]:
    """For Müller: `muller`, `mueller`, and `mller`, as a file's name may have it."""
    small = unicodedata.normalize("NFC", name.casefold())
    plain, doubled = (
        "".join(filter(str.isalnum, unicodedata.normalize("NFKD", each.translate(_PLAIN))))
        for each in (small, small.translate(_DOUBLED))
    )
    stripped = re.sub(r"[^a-z0-9]", "", small)
    return plain, doubled, stripped if 2 * len(stripped) > len(plain) else plain
