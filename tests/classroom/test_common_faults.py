"""A group on the class page reads as its students' own reports do."""

from decimal import Decimal

from grader.classroom.class_page import most_common
from grader.classroom.records import StoredCause


class Causes:
    """What `most_common` reads of a store."""

    def __init__(self, *rows):
        blank = {"level": "L1", "detail": "", "transcript": (), "hidden": False}
        self.rows = {
            (id, who): StoredCause(id=id, summary=title, points=Decimal(points), **blank)
            for id, who, title, points in rows
        }

    def causes(self):
        return [(id, who, cause.points) for (id, who), cause in self.rows.items()]

    def headings(self):
        return {key: cause.summary for key, cause in self.rows.items()}

    def symptom(self, who, id):
        return self.rows[id, who]


def test_the_title_is_the_majoritys_and_the_cost_leaves_out_companions():
    titles = ["rare"] * 11 + ["getX is off"] * 7 + ["get_x is off"] * 6
    rows = [("a", f"s{n:02}", title, "2.43" if n else "5") for n, title in enumerate(titles)]
    [fault] = most_common(Causes(*rows, *(("b", row[1], "other", "1") for row in rows)), 5)
    assert (fault.example.summary, fault.cost) == ("getX is off", "2.43 to 5 points")
    assert fault.other_titles == [("rare", 11)]
    assert [each.cost for each in fault.companions] == ["1 point"]


def test_a_cause_with_no_common_title_is_split():
    faults = most_common(Causes(*(("a", who, who, "1") for who in "xyz")), 5)
    assert [(each.example.summary, each.submissions) for each in faults] == [
        (who, {who}) for who in "xyz"
    ]
