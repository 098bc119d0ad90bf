import base64
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checks.diagram.drawing import Drawing, Head, read_drawing
from tests.conftest import ROOT

REFERENCE = ROOT / "reference" / "yatzy" / "03-class_diagram"


def links(drawing):
    return {
        (link.ends[0].box.name, link.ends[1].box.name, link.ends[1].head) for link in drawing.links
    }


def test_a_real_compressed_diagram(outside_data):
    drawing = read_drawing((outside_data / "diagrams" / "compressed.drawio").read_bytes())
    assert {box.name for box in drawing.boxes} == {"Person", "Student", "Professor", "Address"}
    assert [box.name for box in drawing.boxes if box.abstract] == ["Person"]
    assert links(drawing) == {
        ("Student", "Person", Head.TRIANGLE),
        ("Professor", "Person", Head.TRIANGLE),
        ("Person", "Address", Head.OPEN_ARROW),
        ("Professor", "Student", Head.OPEN_ARROW),
    }
    assert drawing.loose == ()


@pytest.mark.parametrize("name", ["cgine.drawio", "cgine.drawio.pdf"])
def test_a_real_diagram_with_loose_lines(outside_data, name):
    drawing = read_drawing((outside_data / "diagrams" / name).read_bytes())
    pieces = {"Pawn", "Queen", "Bishop", "Knight", "Rook"}
    others = {"User", "Match", "Board", "Game", "Move", "Piece", "King"}
    assert {box.name for box in drawing.boxes} == pieces | others
    arrows = [("Board", "Game"), ("Board", "Move"), ("User", "Match"), ("Game", "Match")]
    arrows += [("Piece", piece) for piece in pieces]
    assert links(drawing) == {
        ("Game", "Match", Head.TRIANGLE),
        *((*ends, Head.FILLED_ARROW) for ends in arrows),
    }
    near = [{box.name for box in line.near} for line in drawing.loose]
    assert len(near) == 2
    assert near[0] >= {"Piece", "King"}
    assert near[1] >= {"Piece", "Board"}


BOMB = base64.b64encode(zlib.compress(bytes(20 * 2**20), wbits=-15))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b'<!DOCTYPE a [<!ENTITY b "c">]><mxfile>&b;</mxfile>', "declares XML entities"),
        (b"<mxfile><diagram>" + BOMB + b"</diagram></mxfile>", "too large"),
        (b"<mxGraphModel>" + b"<a>" * 60_000, "too large"),
        (b"<mxfile><diagram>not base64</diagram></mxfile>", "damaged"),
        (
            b'<mxGraphModel><root><mxCell id="a" parent="a" vertex="1"/></root></mxGraphModel>',
            "damaged",
        ),
        (b"%PDF-1.4\n/Encrypt 5 0 R\n%%EOF", "encrypted"),
        (b"%PDF-1.4\n1 0 obj (never closed", "damaged PDF"),
        (b"\x89PNG\r\n", "neither a PDF nor a draw.io file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, reason):
    assert reason in read_drawing(data)


@pytest.mark.parametrize("suffix", [".drawio", ".pdf"])
@settings(max_examples=100)
@given(start=st.floats(0, 1), length=st.integers(0, 40), patch=st.binary(max_size=8))
def test_damage_ends_in_a_drawing_or_a_reason(suffix, start, length, patch):
    data = REFERENCE.with_suffix(suffix).read_bytes()
    at = int(start * len(data))
    assert isinstance(read_drawing(data[:at] + patch + data[at + length :]), Drawing | str)
