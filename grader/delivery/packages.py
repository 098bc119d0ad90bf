"""The three packages. Each is the exported assignment, the toolkit, and a way to start it."""

import os
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from grader.checks.run.program import programs_of
from grader.delivery import autograder, files
from grader.delivery.files import HOME, Files, toolkit
from grader.delivery.standalone import export
from grader.kinds import kind_of
from grader.languages import LANGUAGES
from grader.languages.recipes import toolchains
from grader.locations import TEMPLATES
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.report import format_points
from grader.render import gradescope
from grader.render.templates import environment
from grader.render.threshold import Threshold
from grader.spec import files_under

_IGNORED = f"/{HOME}/venv/\n/grader-report/\n__pycache__/\n*.class\n.DS_Store\n"


def write(assignment: Assignment, target: str, out: Path, min_score: float | None) -> Path:
    percent = Threshold.of(min_score).percent
    if percent is not None and target != "github":
        raise GraderError("--min-score goes with --for github.")
    if target == "students":
        files.write(for_students(assignment), out, zip_folder=f"{assignment.name}/")
    elif target == "github":
        files.write(for_github(assignment, Decimal(100) if percent is None else percent), out)
    else:
        if out.is_dir():
            out /= f"{assignment.name}-autograder.zip"
        elif out.suffix.lower() != ".zip":
            out = out.with_name(f"{out.name}.zip")
        files.write(for_gradescope(assignment), out)
    return out


def for_students(assignment: Assignment) -> Files:
    return _kit(assignment, min_score=None)


def for_github(assignment: Assignment, min_score: Decimal) -> Files:
    """The kit as a repository, with jobs for GitHub Actions and GitLab CI."""
    kit = _kit(assignment, format_points(min_score))
    values = {"min_score": format_points(min_score), "launcher": _launcher(_starters(assignment))}
    return kit | {
        ".github/workflows/check.yml": _fill("github.yml.j2", assignment, **values),
        ".gitlab-ci.yml": _fill("gitlab.yml.j2", assignment, **values),
    }


def for_gradescope(assignment: Assignment) -> Files:
    return {
        **export(assignment, with_hidden=True),
        **toolkit(assignment),
        "setup.sh": _fill("setup.sh.j2", assignment),
        "run_autograder": _fill(
            "run_autograder.j2",
            assignment,
            failure=gradescope.failure(),
            seconds=autograder.SECONDS_IN_ALL,
        ),
    }


def _kit(assignment: Assignment, min_score: str | None) -> Files:
    work = _starters(assignment)
    machinery = export(assignment, with_hidden=False) | toolkit(assignment)
    for name in work.keys() & machinery.keys():
        if work[name] != machinery[name]:
            raise GraderError(f"A kit needs the name {name} for itself. Rename that starter file.")
    handout = f"ASSIGNMENT{assignment.description.suffix}" if assignment.description else ""
    staff = [check for check in assignment.checks if check.hidden or kind_of(check).manual]
    readme = _fill(
        "README.md.j2",
        assignment,
        handout=handout,
        launcher=_launcher(work),
        programs=_programs(assignment),
        min_score=min_score,
        staff_points=sum((check.points for check in staff), Decimal(0)),
    )
    files = _given(assignment) | machinery | work
    files |= {
        "CHECKING.md" if "README.md" in files else "README.md": readme,
        _launcher(work): (TEMPLATES / "delivery" / "check.py").read_bytes(),
        f"{HOME}/__main__.py": (TEMPLATES / "delivery" / "kit_main.py").read_bytes(),
        ".gitignore": _IGNORED.encode() + work.get(".gitignore", b""),
        # Git for Windows would change the line ends of the files that checks compare with.
        ".gitattributes": b"* -text\n",
    }
    if assignment.description:
        files[handout] = assignment.description.read_bytes()
    return files


def _starters(assignment: Assignment) -> Files:
    """The students' own copies. The folder that holds all of them becomes the top of the kit."""
    starters = assignment.starters
    if not starters:
        return {}
    home = Path(os.path.commonpath(starters))
    if home.is_file():
        home = home.parent
    paths = (Path(name) for starter in starters for name in files_under(home, str(starter)))
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in paths}


def _given(assignment: Assignment) -> Files:
    """Beside the student's code, where a compiler and "Try it yourself" look for them."""
    languages = (LANGUAGES[name] for name in assignment.languages)
    return {name: data for one in languages for name, data in one.given_files(assignment).items()}


def _programs(assignment: Assignment) -> list[tuple[str, ...]]:
    """Each program that students write, as the names of which they choose one."""
    procedures: Mapping[str, Any] = assignment.procedures
    running = (check for check in assignment.checks if kind_of(check).runs_programs)
    return list(dict.fromkeys(procedures[check.name].deliverables for check in running))


def _launcher(work: Files) -> str:
    return "self_check.py" if "check.py" in work else "check.py"


def _fill(template: str, assignment: Assignment, **values: object) -> bytes:
    plain = environment().overlay(autoescape=False)
    needed = toolchains(assignment, programs_of(assignment))
    values |= {"assignment": assignment, "toolchains": needed}
    asked = (
        one.version
        for name, one in assignment.languages.items()
        if "version" in LANGUAGES[name].settings
    )
    values["version"] = next(asked, None)
    return plain.get_template(f"delivery/{template}").render(values).encode()
