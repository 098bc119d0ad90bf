"""UML's text: a box's label as lines, the name at its top, and the members under it."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

_TAG = re.compile(r"(?<!<)<(/?)([a-zA-Z][\w:]*+)([^<>]*+)>")
_BREAKS = {"br", "div", "hr", "li", "p", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "pre"}
_EMPTY = {"br", "hr", "img", "meta", "col", "wbr"}
_FONT_STYLE = re.compile(r"font-style\s*:\s*(italic|oblique|normal)")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\u00ad]")
_MAX_LINE = 300
_DECORATION = re.compile(r"\{[^{}]*\}|<<[^<>]*>>|«[^«»]*»|≪[^≪≫]*≫|(?i:[(\[<]abstract[)\]>])")
_KEYWORD = re.compile(
    r"@?\b(?:public|private|protected|static|final|abstract|virtual|override|class)\b", re.I
)
_ABSTRACT = re.compile(r"\babstract\b", re.I)
_RULE = re.compile(r"[-_=—–─. ]+")
_MEMBER = re.compile(r"[-+#~/•*–−\s]*+(?P<head>[^\W\d][^:(=]*+)(?P<rest>.*)")
_COLLECTION = re.compile(r"\[|\*|\.\.|…|list|array|set|collection|seq|vector|bag|tuple", re.I)
_TYPES = {
    "int": "integer", "long": "integer", "short": "integer", "byte": "integer",
    "number": "integer", "bool": "boolean", "str": "string", "text": "string",
    "float": "real", "double": "real", "void": "void",
}  # fmt: skip
# What draw.io puts in a new box, and headings that people add.
_FILLER = {"fieldtype", "methodtypetype", "methodtype", "attributes", "operations", "methods"}


@dataclass(frozen=True)
class LabelLine:
    text: str
    italic: str = ""
    """The parts of the text that are in italics."""


def label_lines(label: str, *, markup: bool, italic: bool) -> tuple[LabelLine, ...]:
    runs = _styled_runs(label, italic) if markup else [(label, italic)]
    rows: list[list[tuple[str, bool]]] = [[]]
    for text, slanted in runs:
        first, *others = text.split("\n")
        rows[-1].append((first, slanted))
        rows.extend([(other, slanted)] for other in others)
    lines = (
        LabelLine(_tidy(text for text, _ in row), _tidy(text for text, slanted in row if slanted))
        for row in rows
    )
    return tuple(line for line in lines if line.text)


def _tidy(parts: Iterable[str]) -> str:
    return " ".join(_INVISIBLE.sub("", "".join(parts)).split())


def _styled_runs(label: str, italic: bool) -> list[tuple[str, bool]]:
    runs = []
    slants = [italic]
    position = 0
    for tag in _TAG.finditer(label):
        runs.append((html.unescape(label[position : tag.start()]), slants[-1]))
        position = tag.end()
        closing, name = tag[1], tag[2].lower()
        if name in _BREAKS:
            runs.append(("\n", False))
        elif name == "td":
            runs.append((" ", False))
        if name in _EMPTY:
            continue
        if not closing:
            style = _FONT_STYLE.search(tag[3])
            slants.append(style[1] != "normal" if style else slants[-1] or name in ("i", "em"))
        elif len(slants) > 1:
            slants.pop()
    runs.append((html.unescape(label[position:]), slants[-1]))
    return runs


@dataclass(frozen=True, kw_only=True)
class DrawnMember:
    text: str
    name: str
    type: str = ""
    parameters: tuple["DrawnMember", ...] | None = None
    """None for an attribute. A parameter that is a bare type has no name."""
    abstract: bool = False

    @property
    def is_operation(self) -> bool:
        return self.parameters is not None


@dataclass(frozen=True)
class Contents:
    name: str
    abstract: bool
    members: tuple[DrawnMember, ...]


def key(name: str) -> str:
    """What is left of a name without case, spacing and punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold())


def plain_type(type: str) -> str:
    """One name for `int`, `Integer` and `Integer (1..6)`."""
    first = "".join(re.findall(r"[^\W\d]+", type.casefold())[:1])
    return _TYPES.get(first, first)


def is_collection(type: str) -> bool:
    return bool(_COLLECTION.search(type))


def read_contents(lines: Sequence[LabelLine]) -> Contents | None:
    """The class that a box's lines describe. None if nothing in them is a name."""
    statements = list(_statements(lines))
    if not statements:
        return None
    title, *others = statements
    # `Circle : Shape` and `Circle extends Shape` both name a Circle.
    name = re.split(r"(?<!:):(?!:)|\(| extends ", _undecorated(title.text))[0]
    name = name.rpartition("::")[2].strip(" +-#~*")
    if not words(name):
        return None
    members = [member for line in others for member in read_members(line)]
    return Contents(name, _is_abstract(name, title), tuple(members))


def read_members(line: LabelLine) -> list[DrawnMember]:
    """Usually one, but `width, height: Integer` is two and a remark is none."""
    text = _undecorated(line.text)
    if key(text) in _FILLER:
        return []
    pieces = [piece for part in _split(text, ";") for piece in _split(part, ",")]
    members = (_member(piece, line) for piece in pieces)
    return [member for member in members if member]


def _statements(lines: Sequence[LabelLine]) -> Iterator[LabelLine]:
    """Rejoin what was wrapped, and give a line such as `{abstract}` to the one that it marks."""
    current = LabelLine("")
    for line in lines:
        if _RULE.fullmatch(line.text):
            continue
        unfinished = current.text.count("(") > current.text.count(")") and ")" in line.text
        unfinished |= current.text.endswith((",", "->")) or not _undecorated(current.text)
        marks_next = line.text.startswith("@")
        continues = line.text.startswith((":", "(")) or not _undecorated(line.text)
        if unfinished or (continues and not marks_next):
            line = LabelLine(f"{current.text} {line.text}".strip(), current.italic + line.italic)
        else:
            yield current
        current = LabelLine(line.text[:_MAX_LINE], line.italic[:_MAX_LINE])
    if _undecorated(current.text):
        yield current


def _undecorated(text: str) -> str:
    return _KEYWORD.sub("", _DECORATION.sub("", text)).strip()


def _is_abstract(name: str, line: LabelLine) -> bool:
    return key(name) in key(line.italic) or bool(_ABSTRACT.search(line.text))


def _split(text: str, separator: str) -> list[str]:
    """Split outside brackets."""
    parts, depth = [""], 0
    for character in text:
        depth = max(0, depth + (character in "([<") - (character in ")]>"))
        if character == separator and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _member(text: str, line: LabelLine) -> DrawnMember | None:
    found = _MEMBER.fullmatch(text)
    if found is None:
        return None
    name, type = _name_and_type(found["head"].strip())
    rest, parameters = found["rest"], None
    if rest.startswith("("):
        inside, _, rest = rest[1:].rpartition(")") if ")" in rest else (rest[1:], "", "")
        parameters = tuple(map(_parameter, _split(inside, ",")))
    if rest.lstrip().startswith(":"):
        type = rest.partition(":")[2].partition("=")[0].strip() + type
    abstract = _is_abstract(name, line)
    return DrawnMember(
        text=line.text, name=name, type=type, parameters=parameters, abstract=abstract
    )


def _name_and_type(head: str) -> tuple[str, str]:
    """Tell `int count` and `counts[2]` from `number of sides`."""
    before, _, last = head.rpartition(" ")
    if before and last.isidentifier() and _is_type(before):
        return last, before
    name, bracket, size = head.partition("[")
    return name.strip(), bracket + size


def _is_type(text: str) -> bool:
    known = text.casefold() in _TYPES or text.casefold() in _TYPES.values()
    return known or text.endswith(("]", ">", "..."))


def _parameter(text: str) -> DrawnMember:
    name, colon, type = (part.strip() for part in text.partition(":"))
    if not colon:
        name, type = _name_and_type(text)
        if text[0].isupper() and not text.endswith(f" {name}"):
            name, type = "", text
    return DrawnMember(text=text, name=name, type=type)
