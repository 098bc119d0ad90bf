"""draw.io's XML as pages of cells: shapes and lines, with no meaning given to them yet."""

import base64
import math
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from grader.checks.diagram import limits, pdf
from grader.checks.diagram.limits import Inflater, TooLarge, Unreadable
from grader.checks.diagram.notation import LabelLine, label_lines
from grader.intake.text import decode

_MAX_DEPTH = 32
_MAX_LABEL = 50_000
_DAMAGED = "holds a damaged draw.io model"


class Area(NamedTuple):
    """A rectangle on the page. A point is one with no size."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> "Area":
        x, y = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        return Area(x, y, x, y)

    def distance(self, other: "Area") -> float:
        across = max(self.left - other.right, other.left - self.right, 0)
        down = max(self.top - other.bottom, other.top - self.bottom, 0)
        return math.hypot(across, down)

    def holds(self, other: "Area") -> bool:
        x, y, _, _ = other.centre
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def joined(self, other: "Area") -> "Area":
        return Area(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


class Terminal(NamedTuple):
    """Where a line ends: on a cell, or else at a point."""

    cell: str | None
    point: Area


@dataclass(frozen=True, kw_only=True, eq=False)
class Cell:
    id: str
    ancestors: tuple[str, ...]
    """Its parent first."""
    style: Mapping[str, str]
    lines: tuple[LabelLine, ...]
    area: Area
    collapsed: bool
    terminals: tuple[Terminal, Terminal] | None
    """The start and the end of a line. None for a shape."""
    along: float
    """Where its label sits on a line: -1 at the start, 1 at the end."""
    offset: float
    """How far the label was moved from there."""

    @property
    def shape(self) -> str:
        return self.style.get("shape", "rect")

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


Page: TypeAlias = list[Cell]


def read_pages(data: bytes) -> list[Page]:
    """The visible cells of a .drawio file, or of the copy in a PDF. Raises `Unreadable`."""
    xml = pdf.embedded_model(data) if pdf.is_pdf(data) else decode(data).text.strip()
    if not xml.startswith("<"):
        raise Unreadable("is neither a PDF nor a draw.io file")
    pages = []
    cells = characters = 0
    for model in _models(xml):
        elements = _cell_elements(model)
        cells += len(elements) + 1
        if cells > limits.MAX_CELLS:
            raise TooLarge
        pages.append(list(_visible_cells(elements)))
        characters += sum(len(cell.text) for cell in pages[-1])
        if characters > limits.MAX_TEXT:
            raise TooLarge
    return pages


def _models(xml: str) -> Iterator[Element]:
    root = _parse(xml)
    if root.tag == "mxGraphModel":
        yield root
        return
    if root.tag != "mxfile":
        raise Unreadable("is neither a PDF nor a draw.io file")
    inflater = Inflater()
    for page in root.iterfind("diagram"):
        if len(page):
            yield page[0]
        elif packed := (page.text or "").strip():
            try:
                quoted = inflater.inflate(base64.b64decode(packed), header=False)
            except (ValueError, zlib.error):
                raise Unreadable(_DAMAGED) from None
            yield _parse(unquote(quoted.decode(errors="replace")))


def _parse(xml: str) -> Element:
    if len(xml) > limits.MAX_BYTES or xml.count("<") > limits.MAX_ELEMENTS:
        raise TooLarge
    try:
        root: Element = fromstring(xml, forbid_dtd=True)
    except DefusedXmlException:
        raise Unreadable("declares XML entities, which draw.io never does") from None
    except (ParseError, ValueError):
        raise Unreadable(_DAMAGED) from None
    return root


def _cell_elements(model: Element) -> dict[str, Element]:
    elements = {}
    for element in model.iterfind("root/*"):
        # A cell with a link or properties is wrapped, and the wrapper has its id and label.
        cell = element if element.tag == "mxCell" else element.find("mxCell")
        if cell is not None:
            cell.set("value", element.get("label", cell.get("value", "")))
            elements[element.get("id", "")] = cell
    return elements


def _visible_cells(elements: Mapping[str, Element]) -> Iterator[Cell]:
    for id, element in elements.items():
        if "1" not in (element.get("vertex"), element.get("edge")):
            continue
        ancestors = _ancestors(element, elements)
        above = [elements[ancestor] for ancestor in ancestors]
        if all(each.get("visible") != "0" for each in (element, *above)):
            corners = [each.find("mxGeometry") for each in above]
            origin = (
                sum(_number(at, "x") for at in corners),
                sum(_number(at, "y") for at in corners),
            )
            yield _cell(id, element, ancestors, origin)


def _ancestors(element: Element, elements: Mapping[str, Element]) -> tuple[str, ...]:
    ancestors: list[str] = []
    while (parent := element.get("parent")) is not None and parent in elements:
        if len(ancestors) == _MAX_DEPTH:
            raise Unreadable(_DAMAGED)
        ancestors.append(parent)
        element = elements[parent]
    return tuple(ancestors)


def _cell(
    id: str, element: Element, ancestors: tuple[str, ...], origin: tuple[float, float]
) -> Cell:
    geometry = element.find("mxGeometry")
    style = _style(element.get("style", ""))
    label = element.get("value", "")
    if len(label) > _MAX_LABEL:
        raise TooLarge

    def area(of: Element | None) -> Area:
        x, y = origin[0] + _number(of, "x"), origin[1] + _number(of, "y")
        return Area(x, y, x + _number(of, "width"), y + _number(of, "height"))

    def point(role: str) -> Element | None:
        return element.find(f"mxGeometry/mxPoint[@as='{role}']")

    def terminal(end: str) -> Terminal:
        return Terminal(element.get(end), area(point(f"{end}Point")))

    # fontStyle is a sum of 1 for bold, 2 for italic and 4 for underlined.
    italic = style.get("fontStyle") in ("2", "3", "6", "7")
    return Cell(
        id=id,
        ancestors=ancestors,
        style=style,
        lines=label_lines(label, markup=style.get("html") == "1", italic=italic),
        area=area(geometry),
        collapsed=element.get("collapsed") == "1",
        terminals=(terminal("source"), terminal("target")) if element.get("edge") == "1" else None,
        along=_number(geometry, "x"),
        offset=math.hypot(_number(point("offset"), "x"), _number(point("offset"), "y")),
    )


def _style(text: str) -> dict[str, str]:
    """A bare word names a stock style, which for our purposes is a shape."""
    style: dict[str, str] = {}
    for entry in filter(None, text.split(";")):
        key, equals, value = entry.strip().partition("=")
        if equals:
            style[key] = value
        else:
            style.setdefault("shape", key)
    return style


def _number(element: Element | None, name: str) -> float:
    try:
        number = 0.0 if element is None else float(element.get(name, 0))
    except ValueError:
        return 0.0
    return number if math.isfinite(number) else 0.0
