"""Small Java programs, built directly or graded as Tennis."""

import textwrap
from contextlib import ExitStack

import pytest

import grader
from grader import intake
from grader.languages import LANGUAGES
from grader.locations import BUNDLED
from grader.model.submission import SubmittedFile

SUITE = "format: 1\nlevel: L0\npoints: 1\nchecks: [{name: builds, about: It builds, api: builds}]\n"

ASSIGNMENT = """\
format: 1
name: box
suites: [suite.yaml]
languages:
  java: {{files: [{asked}], package: "{package}", release: {release}, given: [{given}]}}
limits: {{call_seconds: {seconds}, memory_mb: 32, output_mb: 1}}
classes:
{classes}
"""

BOX = """\
Box:
  constructor: {}
  methods:
    run: {params: {what: text}, returns: any}
"""


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Build {name: text} for an assignment with the given `classes`."""
    with ExitStack() as programs:

        def build(files, classes=BOX, asked="Box.java", given=(), **settings):
            folder = tmp_path_factory.mktemp("box")
            text = ASSIGNMENT.format(
                asked=asked,
                given=", ".join(given),
                classes=textwrap.indent(textwrap.dedent(classes), "  "),
                **{"package": "", "release": 11, "seconds": 5, **settings},
            )
            for name, content in {
                "assignment.yaml": text,
                "suite.yaml": SUITE,
                **dict(given),
            }.items():
                (folder / name).write_text(textwrap.dedent(content), encoding="utf-8")
            assignment = grader.load_assignment(folder)
            held = [SubmittedFile(name, textwrap.dedent(t).encode()) for name, t in files.items()]
            submission = intake.assemble("student", held, assignment)
            program = LANGUAGES["java"].build(assignment, submission)
            programs.callback(program.close)
            return program

        yield build


@pytest.fixture(scope="session")
def reference():
    return (BUNDLED / "reference/tennis/Tennis.java").read_text(encoding="utf-8")


@pytest.fixture
def grade(tennis, tmp_path):
    """Grade {name: text or bytes} as Tennis."""

    def grade(files, level="L4"):
        for name, content in files.items():
            path = tmp_path / "work" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return grader.check(tennis, tmp_path / "work", level=level, show_hidden=True)

    return grade
