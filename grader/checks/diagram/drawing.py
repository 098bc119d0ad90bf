"""From draw.io's cells to a class diagram: its boxes, and the lines between them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from grader.checks.diagram.cells import Area, Cell, Page, Terminal, read_pages
from grader.checks.diagram.limits import Unreadable
from grader.checks.diagram.notation import Contents, DrawnMember, LabelLine, read_contents

# Distances are in draw.io's pixels; its grid is 10.
_NEAR = 60
_TOUCHING = 6
_END_OF_LINE = 0.3
_RECTANGLES = {"rect", "rectangle", "swimlane", "table", "label", "ext"}
_WRITING = _RECTANGLES | {"text", "line", "partialRectangle", "tableRow", "edgeLabel"}
_NOT_ARROWHEADS = _WRITING | {"group", "note", "note2", "folder", "umlFrame", "image"}
_NO_FILL = {"none", "#fff", "#ffffff", "white"}


class Head(StrEnum):
    """What a line ends in, worded for a report."""

    NONE = "nothing"
    TRIANGLE = "a hollow triangle"
    HOLLOW_DIAMOND = "a hollow diamond"
    FILLED_DIAMOND = "a filled diamond"
    OPEN_ARROW = "an open arrowhead"
    FILLED_ARROW = "a filled arrowhead"
    OTHER = "a mark that is not UML's"


@dataclass(frozen=True, kw_only=True, eq=False)
class Box:
    """A class."""

    name: str
    abstract: bool
    members: tuple[DrawnMember, ...]
    text: str
    area: Area
    collapsed: bool
    beside: Mapping[str, float]
    """Text that lies near the box and belongs to nothing, with its distance."""


@dataclass(frozen=True)
class End:
    box: Box
    head: Head
    labels: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Link:
    """A line that is attached to a class at both ends."""

    ends: tuple[End, End]
    dashed: bool
    labels: tuple[str, ...]
    """Those that belong to neither end."""

    def seen_from(self, box: Box) -> tuple[End, End]:
        first, second = self.ends
        return (first, second) if first.box is box else (second, first)


@dataclass(frozen=True)
class Loose:
    """A line with a free end, or an arrowhead drawn as a shape of its own."""

    near: tuple[Box, ...]


@dataclass(frozen=True, kw_only=True)
class Drawing:
    boxes: tuple[Box, ...]
    links: tuple[Link, ...]
    loose: tuple[Loose, ...]
    stray_text: tuple[str, ...]
    """Text in notes, in other shapes, or in none."""
    has_pictures: bool


_HEADS = {
    # A marker's name, and what it is when hollow and when filled.
    "none": (Head.NONE, Head.NONE),
    "block": (Head.TRIANGLE, Head.FILLED_ARROW),
    "diamond": (Head.HOLLOW_DIAMOND, Head.FILLED_DIAMOND),
    "open": (Head.OPEN_ARROW, Head.OPEN_ARROW),
    "classic": (Head.OTHER, Head.FILLED_ARROW),
}


@dataclass
class _Cluster:
    """Shapes that together look like one box."""

    area: Area
    cells: list[Cell]

    @property
    def lines(self) -> list[LabelLine]:
        # A swimlane's own label is its heading, wherever its rows claim to be.
        cells = sorted(self.cells, key=lambda cell: (cell.shape != "swimlane", cell.area.top))
        return [line for cell in cells for line in cell.lines]


@lru_cache(maxsize=1)
def read_drawing(data: bytes) -> Drawing | str:
    """The drawing in a file, or why there is none. Every check of a submission asks."""
    try:
        pages = [_read_page(page) for page in read_pages(data)]
    except Unreadable as reason:
        return str(reason)
    if not any(page.boxes for page in pages):
        return "holds a draw.io model in which no class could be made out"
    return Drawing(
        boxes=tuple(box for page in pages for box in page.boxes),
        links=tuple(link for page in pages for link in page.links),
        loose=tuple(line for page in pages for line in page.loose),
        stray_text=tuple(text for page in pages for text in page.stray_text),
        has_pictures=any(page.has_pictures for page in pages),
    )


def _read_page(page: Page) -> Drawing:
    edges = {cell.id: cell for cell in page if cell.terminals}
    labels: defaultdict[str, list[Cell]] = defaultdict(list)
    shapes = []
    for cell in page:
        if cell.ancestors and cell.ancestors[0] in edges:
            labels[cell.ancestors[0]].append(cell)
        elif not cell.terminals:
            shapes.append(cell)

    classes = [(each, found) for each in _clusters(shapes) if (found := read_contents(each.lines))]
    used = {cell.id for cluster, _ in classes for cell in cluster.cells}
    strays = [cell for cell in shapes if cell.id not in used]
    cells_of = {_box(cluster, contents, strays): cluster.cells for cluster, contents in classes}
    owners = _owners(cells_of, {cell.id for cell in shapes})
    boxes = tuple(cells_of)

    links, loose = [], []
    for edge in edges.values():
        line = _line(edge, labels[edge.id], owners, boxes, page)
        if isinstance(line, Link):
            links.append(line)
        elif line:
            loose.append(line)
    marks = (cell for cell in strays if cell.shape not in _NOT_ARROWHEADS or cell.shape == "line")
    loose += [Loose(_near(boxes, [cell.area])) for cell in marks]
    return Drawing(
        boxes=boxes,
        links=tuple(links),
        loose=tuple(loose),
        stray_text=tuple(cell.text for cell in strays if cell.lines),
        has_pictures=any(cell.shape == "image" for cell in strays),
    )


def _clusters(shapes: Sequence[Cell]) -> list[_Cluster]:
    """Gather each outline with its compartments, and with the text that lies in it."""
    outlines = [cell for cell in shapes if _has_outline(cell)]
    frames = {cell.id for cell in outlines if any(_frames(cell, other) for other in outlines)}
    pieces = [cell for cell in shapes if cell.shape in _WRITING and cell.id not in frames]
    pieces.sort(key=lambda cell: (not _has_outline(cell), cell.area.top, -cell.area.bottom))
    clusters: list[_Cluster] = []
    by_cell: dict[str, _Cluster] = {}
    for cell in pieces:
        home = next((by_cell[id] for id in cell.ancestors if id in by_cell), None)
        home = home or next((each for each in reversed(clusters) if _joins(cell, each)), None)
        if home is None:
            if not _has_outline(cell):
                continue
            home = _Cluster(cell.area, [])
            clusters.append(home)
        if _has_outline(cell):
            home.area = home.area.joined(cell.area)
        home.cells.append(cell)
        by_cell[cell.id] = home
    return clusters


def _has_outline(cell: Cell) -> bool:
    if cell.shape == "swimlane":
        return True
    if cell.shape == "text":
        return cell.style.get("strokeColor", "none") != "none"
    unpainted = cell.style.get("strokeColor") == "none" and (
        cell.style.get("fillColor", "none") in _NO_FILL
    )
    return cell.shape in _RECTANGLES and not unpainted


def _frames(outer: Cell, inner: Cell) -> bool:
    """Whether `outer` is a border around classes, and so no class itself."""
    if outer.style.get("childLayout") or inner.shape == "text":
        return False
    return inner.area.width < 0.75 * outer.area.width and outer.area.holds(inner.area)


def _joins(cell: Cell, cluster: _Cluster) -> bool:
    if cell.shape == "swimlane" and cell.lines:
        return False
    upper, lower = cluster.area, cell.area
    gaps = upper.left - lower.left, upper.right - lower.right, upper.bottom - lower.top
    stacked = _has_outline(cell) and all(abs(gap) <= _TOUCHING for gap in gaps)
    return stacked or upper.holds(lower)


def _box(cluster: _Cluster, contents: Contents, strays: Sequence[Cell]) -> Box:
    texts = [(cell.area.distance(cluster.area), cell.text) for cell in strays if cell.lines]
    return Box(
        name=contents.name,
        abstract=contents.abstract,
        members=contents.members,
        text=" ".join(line.text for line in cluster.lines),
        area=cluster.area,
        collapsed=any(cell.collapsed for cell in cluster.cells),
        beside={text: gap for gap, text in sorted(texts, reverse=True) if gap <= _NEAR},
    )


def _owners(cells_of: Mapping[Box, list[Cell]], shapes: set[str]) -> dict[str, Box]:
    """The class that each cell stands for: its own cells, and groups that hold it alone."""
    claims: defaultdict[str, set[Box]] = defaultdict(set)
    for box, cells in cells_of.items():
        for cell in cells:
            for id in (cell.id, *cell.ancestors):
                claims[id].add(box)
    return {id: boxes.pop() for id, boxes in claims.items() if len(boxes) == 1 and id in shapes}


def _line(
    edge: Cell, labels: list[Cell], owners: Mapping[str, Box], boxes: Sequence[Box], page: Page
) -> Link | Loose | None:
    assert edge.terminals
    heads = _head(edge, "start", default="none"), _head(edge, "end", default="classic")
    start, end = (owners.get(terminal.cell or "") for terminal in edge.terminals)
    if start and end:
        placed = [(_side(label), label.text) for label in (edge, *labels) if label.lines]

        def at(side: int) -> tuple[str, ...]:
            return tuple(text for where, text in placed if where == side)

        ends = End(start, heads[0], at(-1)), End(end, heads[1], at(1))
        return Link(ends=ends, dashed=edge.style.get("dashed") == "1", labels=at(0))
    places = [_place(terminal, page) for terminal in edge.terminals]
    divides_a_box = heads == (Head.NONE, Head.NONE) and any(
        all(box.area.distance(place) <= _TOUCHING for place in places) for box in boxes
    )
    return None if divides_a_box else Loose(_near(boxes, places))


def _side(label: Cell) -> int:
    """-1 at the start of its line, 1 at the end, and 0 where that cannot be told."""
    if abs(label.along) < _END_OF_LINE or label.offset > _NEAR:
        return 0
    return 1 if label.along > 0 else -1


def _place(terminal: Terminal, page: Page) -> Area:
    attached = (cell.area for cell in page if cell.id == terminal.cell and not cell.terminals)
    return next(attached, terminal.point)


def _near(boxes: Iterable[Box], places: Sequence[Area]) -> tuple[Box, ...]:
    return tuple(box for box in boxes if any(box.area.distance(at) <= _NEAR for at in places))


def _head(edge: Cell, end: str, default: str) -> Head:
    if edge.shape not in ("rect", "connector"):
        return Head.OTHER
    marker = edge.style.get(f"{end}Arrow", default).removesuffix("Thin") or "none"
    hollow, filled = _HEADS.get(marker, (Head.OTHER, Head.OTHER))
    colour = edge.style.get(f"{end}FillColor", "").lower()
    return hollow if edge.style.get(f"{end}Fill") == "0" or colour in _NO_FILL else filled
