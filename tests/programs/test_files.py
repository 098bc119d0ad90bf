import pytest

import grader

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)
SUITE = """\
format: 1
level: L0
checks:
  - name: handedIn
    about: Everything is handed in
    points: 6
    files:
      - {path: src/}
      - {path: plan.txt, type: text}
      - {path: "plan[0-9].png", type: png, optional: true}
"""
COMPLETE = {"src/main.c": b"int x;", "plan.txt": b"A plan"}


@pytest.mark.parametrize(
    ("changes", "score", "message"),
    [
        ({}, 6, ""),
        ({"plan1.png": PNG, "plan.txt": "A plan, café".encode("utf-16")}, 6, ""),
        ({"plan.txt": None}, 4, "plan.txt is missing."),
        ({"plan.txt": b" \n"}, 4, "plan.txt is empty."),
        ({"plan.txt": None, "Plan.TXT": b"A plan"}, 5, "Plan.TXT should be named plan.txt."),
        ({"plan.txt": rb"{\rtf1 A plan}"}, 5, "plan.txt is rich text (RTF), not plain text."),
        ({"plan1.png": b"\xff\xd8\xff\xe0"}, 5, "plan1.png is a JPEG image, not a PNG image."),
        ({"src/main.c": None}, 4, "The folder src/ is missing or empty."),
    ],
)
def test_each_deliverable_costs_only_its_share(make_assignment, tmp_path, changes, score, message):
    main = "format: 1\nname: project\nsuites: [suite.yaml]\n"
    assignment = make_assignment({"assignment.yaml": main, "suite.yaml": SUITE})
    for name, data in (COMPLETE | changes).items():
        if data is not None:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(data)
    [outcome] = grader.check(assignment, tmp_path).checks
    assert (outcome.score, outcome.message) == (score, message)
