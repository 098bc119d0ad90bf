import pytest

import grader
from grader.spec import SpecError
from tests.conftest import ROOT

DIAGRAM = (ROOT / "reference/yatzy/03-class_diagram.drawio").read_text(encoding="utf-8")
INHERITS = 'endArrow=block;endFill=0;endSize=14;" parent="1" edge="1" source="NumberCategory"'


@pytest.fixture
def grade(tmp_path):
    def run(old, new, encoding="utf-8"):
        assert old in DIAGRAM
        path = tmp_path / "03-class_diagram.drawio"
        path.write_text(DIAGRAM.replace(old, new), encoding=encoding)
        report = grader.check("yatzy", path)
        automatic = (one for one in report.checks if one.check.kind == "diagram")
        return {one.check.name: one.status for one in automatic if one.status != "passed"}

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('value="ScoringCategory"', 'value="Scoring category"'),
        ("score: Integer", "- int score"),
        ("hasBeenScored: Boolean", "has_been_scored"),
        ("roll()", "+roll(): void"),
        ("dice: Die[5]", "List&lt;Die&gt;"),
        ('value="countedValue: Integer"', 'value="pips"'),
        ('value="5"', 'value="5..5"'),
        ("diamondThin", "diamond"),
        ("\n", "\r\n"),
    ],
)
def test_another_way_to_draw_it_costs_nothing(grade, old, new):
    assert grade(old, new) == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_encoding_costs_nothing(grade, encoding):
    assert grade("", "", encoding) == {}


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        (INHERITS, INHERITS.replace("endFill=0", "endFill=1"), "inheritance"),
        (INHERITS, f"dashed=1;{INHERITS}", "inheritance"),
        ('source="Game" target="Die"', 'source="Die" target="Game"', "aggregation"),
        ('value="5"', 'value="15"', "aggregation"),
        ('value="hasBeenScored: Boolean"', 'value=""', "membersScoringCategory"),
        ("fontStyle=3", "fontStyle=1", "abstract"),
    ],
)
def test_a_mistake_costs_one_check(grade, old, new, check):
    assert grade(old, new) == {check: "failed"}


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        ('value="Die"', 'value="Dice"', "classDie"),
        ('value="roll()"', 'value="toss()"', "membersDie"),
        ('source="Game" target="Die"', 'source="Game"', "aggregation"),
    ],
)
def test_a_doubt_goes_to_the_ta(grade, old, new, check):
    assert grade(old, new) == {check: "needs-review"}


def test_a_relation_that_cannot_be_read_names_the_verbs(make_assignment):
    suite = """\
        format: 1
        level: L0
        points: 1
        checks:
          - {name: a, about: A, diagram: a.pdf, relations: [Car has Wheel]}
        """
    main = "format: 1\nname: cars\nsuites: [suite.yaml]\n"
    with pytest.raises(SpecError, match=r"suite\.yaml:5.*aggregates"):
        make_assignment({"assignment.yaml": main, "suite.yaml": suite})
