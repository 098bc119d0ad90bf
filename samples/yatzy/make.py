"""Make the reference's PDF and every sample from the .drawio sources.

    python samples/yatzy/make.py

Each PDF shows a plain drawing of its diagram, and carries the model as draw.io's exports do.
"""

import base64
import io
import math
import os
import subprocess
import tempfile
import zlib
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from grader.checks.diagram.cells import read_pages

HERE = Path(__file__).parent
REFERENCE = HERE.parent.parent / "reference" / "yatzy"
NAME = "03-class_diagram.pdf"
WIDTH, HEIGHT = 960, 520

# Changes to the reference, by cell: new attributes, or None to remove it.
MISTAKES = {
    "reversed-arrow": {
        "isNumberCategory": {"source": "ScoringCategory", "target": "NumberCategory"}
    },
    "filled-diamond": {"dice": {"style": "startArrow=diamondThin;startFill=1;endArrow=none;"}},
    "no-multiplicity": {"five": None},
    "not-abstract": {"ScoringCategory.assignScore": {"style": "text;align=left;"}},
    "missing-member": {"MatchingCategory.secondSize": None},
    "member-in-wrong-box": {"Die.roll": {"parent": "Game", "y": "34"}, "Game": {"height": "60"}},
    "missing-class": {"SequenceCategory": None, "isSequenceCategory": None},
    "loose-line": {"isMatchingCategory": {"target": None, "targetPoint": (610, 160)}},
}


def edited(xml, changes):
    document = ElementTree.fromstring(xml)
    root = document.find(".//root")
    for cell in list(root):
        change = changes.get(cell.get("id"), {})
        if change is None or changes.get(cell.get("parent"), {}) is None:
            root.remove(cell)
            continue
        for name, value in change.items():
            if value is None:
                del cell.attrib[name]
            elif name.endswith("Point"):
                point = {"x": str(value[0]), "y": str(value[1]), "as": name}
                ElementTree.SubElement(cell[0], "mxPoint", point)
            else:
                (cell[0] if name in ("x", "y", "width", "height") else cell).set(name, value)
    return ElementTree.tostring(document, encoding="unicode")


def compressed(xml):
    model = ElementTree.tostring(ElementTree.fromstring(xml)[0][0], encoding="unicode")
    packed = base64.b64encode(zlib.compress(quote(model).encode(), wbits=-15)).decode()
    return f'<mxfile><diagram name="Yatzy">{packed}</diagram></mxfile>'


def path(points, operator):
    steps = (f"{x:.1f} {HEIGHT - y:.1f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))
    return f"{' '.join(steps)} {operator}"


def text(line, x, y):
    font = "Italic" if line.italic else "Plain"
    letters = line.text.replace("≤", "<=").encode().hex()
    return f"0 g BT /{font} 12 Tf {x:.1f} {HEIGHT - y:.1f} Td <{letters}> Tj ET"


def draw_shape(cell):
    left, top, right, bottom = cell.area
    if cell.shape in ("rect", "swimlane"):
        yield path([(left, top), (right, top), (right, bottom), (left, bottom)], "s")
    if cell.shape in ("swimlane", "line"):
        rule = top + (26 if cell.shape == "swimlane" else 4)
        yield path([(left, rule), (right, rule)], "S")
    for row, line in enumerate(cell.lines):
        yield text(line, left + 6, top + 17 + 18 * row)


def border(area, other):
    """Where the way from the middle of one area to that of another leaves the first."""
    x, y = area.centre[:2]
    dx, dy = other.centre.left - x, other.centre.top - y
    reach = min(area.width / abs(dx or 1e-9), (area.bottom - area.top) / abs(dy or 1e-9)) / 2
    return x + dx * reach, y + dy * reach


def draw_head(marker, filled, tip, tail):
    angle = math.atan2(tail[1] - tip[1], tail[0] - tip[0])

    def at(length, turn):
        return tip[0] + length * math.cos(angle + turn), tip[1] + length * math.sin(angle + turn)

    points = [at(14, 0.45), tip, at(14, -0.45)] + [at(25, 0)] * marker.startswith("diamond")
    return f"{0 if filled else 1} g " + path(points, "S" if marker == "open" else "b")


def draw_line(edge, cells):
    first, last = (cells[end.cell].area if end.cell else end.point for end in edge.terminals)
    start, end = border(first, last), border(last, first)
    yield path([start, end], "S")
    for side, tip, tail in (("start", start, end), ("end", end, start)):
        if (marker := edge.style.get(f"{side}Arrow", "none")) != "none":
            yield draw_head(marker, edge.style.get(f"{side}Fill") != "0", tip, tail)
    for label in (edge, *(cell for cell in cells.values() if edge.id in cell.ancestors)):
        x, y = (a + (b - a) * (label.along + 1) / 2 for a, b in zip(start, end, strict=True))
        yield from (text(line, x + 6, y) for line in label.lines)


def draw(xml):
    cells = {cell.id: cell for cell in read_pages(xml.encode())[0]}
    for cell in cells.values():
        if cell.terminals:
            yield from draw_line(cell, cells)
        elif cell.shape != "edgeLabel":
            yield from draw_shape(cell)


def dictionary(**entries):
    return DictionaryObject(
        (NameObject(f"/{key}"), NameObject(value) if isinstance(value, str) else value)
        for key, value in entries.items()
    )


def pdf(xml, carried):
    """`carried` is how the model travels: "subject", "compressed", "attachment" or None."""
    writer = PdfWriter()
    page = writer.add_blank_page(WIDTH, HEIGHT)
    plain, italic = (
        dictionary(Type="/Font", Subtype="/Type1", BaseFont=name)
        for name in ("/Helvetica", "/Helvetica-Oblique")
    )
    page[NameObject("/Resources")] = dictionary(Font=dictionary(Plain=plain, Italic=italic))
    contents = ContentStream(None, None)
    contents.set_data("\n".join(draw(xml)).encode())
    page.replace_contents(contents)
    page.compress_content_streams()
    if carried == "attachment":
        writer.add_attachment("diagram.xml", xml.encode())
    elif carried:
        model = compressed(xml) if carried == "compressed" else xml
        writer.add_metadata({"/Subject": quote(model)})
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()


def bundle(target, versions):
    """A repository with a commit for each (time, message, PDF)."""
    with tempfile.TemporaryDirectory() as folder:
        git = ["git", "-C", folder, "-c", "user.name=Sample", "-c", "user.email=sample@example.com"]
        subprocess.run([*git, "init", "-q", "-b", "master"], check=True)
        for time, message, data in versions:
            Path(folder, NAME).write_bytes(data)
            env = {**os.environ, "GIT_AUTHOR_DATE": time, "GIT_COMMITTER_DATE": time}
            subprocess.run([*git, "add", NAME], check=True)
            subprocess.run([*git, "commit", "-q", "-m", message], check=True, env=env)
        subprocess.run([*git, "bundle", "create", "-q", target, "HEAD", "master"], check=True)


def main():
    reference = (REFERENCE / "03-class_diagram.drawio").read_text(encoding="utf-8")
    labels, groups = (
        (HERE / "sources" / name).read_text(encoding="utf-8")
        for name in ("labels.drawio", "groups.drawio")
    )
    samples = {name: pdf(edited(reference, edit), "compressed") for name, edit in MISTAKES.items()}
    samples["correct-labels"] = pdf(labels, "subject")
    samples["correct-groups"] = pdf(groups, "attachment")
    samples["no-model"] = pdf(reference, None)
    for name, data in samples.items():
        (HERE / name).mkdir(exist_ok=True)
        (HERE / name / NAME).write_bytes(data)
    correct = pdf(reference, "compressed")
    (REFERENCE / NAME).write_bytes(correct)
    versions = [
        ("2026-03-01T20:00:00+01:00", "Add the Yatzy class diagram", samples["reversed-arrow"]),
        ("2026-03-02T09:00:00+01:00", "Point the triangle at the parent class", correct),
    ]
    bundle(HERE.resolve() / "corrected-next-day.bundle", versions)


if __name__ == "__main__":
    main()
