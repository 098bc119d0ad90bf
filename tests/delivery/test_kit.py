"""What the kit and the repository hold, and what they must not."""

import io
import json
import subprocess
import sys
import tomllib
import zipfile
from decimal import Decimal
from importlib import metadata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import grader
from grader.delivery import files, packages, standalone
from grader.locations import BUNDLED
from grader.render import github, html, terminal
from grader.spec import bundled_names, yaml_tree
from tests.support import toy

ROOT = Path(__file__).parents[2]


def unpacked(contents):
    for data in contents:
        yield data
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                yield from unpacked(map(archive.read, archive.namelist()))


def every_byte(folder):
    return b"\n".join(unpacked(path.read_bytes() for path in folder.rglob("*") if path.is_file()))


def passages(data):
    """Each three lines in a row. One line alone, such as an import, could be anyone's."""
    lines = [line for line in map(bytes.strip, data.splitlines()) if len(line) > 3]
    threes = (tuple(lines[start : start + 3]) for start in range(len(lines)))
    return {three for three in threes if sum(map(len, three)) > 70}


def checks_of(assignment):
    for name in assignment.suites:
        text = assignment.resources[name].decode()
        yield from yaml_tree.parse(Path(name), text, []).value["checks"]


@pytest.mark.parametrize("name", bundled_names())
def test_no_byte_comes_from_a_reference_a_sample_or_a_hidden_check(name, tmp_path):
    assignment = grader.load_assignment(name)
    files.write(packages.for_students(assignment), tmp_path / "kit.zip")
    files.write(packages.for_github(assignment, Decimal(100)), tmp_path / "repository")
    shipped = every_byte(tmp_path)

    given = [path for settings in assignment.languages.values() for path in settings.given]
    handed_out = [
        *(assignment.resources[path] for path in given),
        *(every_byte(path) if path.is_dir() else path.read_bytes() for path in assignment.starters),
        assignment.description.read_bytes(),
    ]
    solutions = every_byte(BUNDLED / "reference") + every_byte(BUNDLED / "samples")
    secret = passages(solutions) - passages(b"\n".join(handed_out))
    assert len(secret) > 100
    assert not secret & passages(shipped)

    kit = grader.load_assignment(tmp_path / "repository")
    public = [check for check in checks_of(assignment) if not check.get("hidden")]
    hidden = [check for check in checks_of(assignment) if check.get("hidden")]
    assert [check for check in checks_of(kit) if not check.get("withheld")] == public
    for check in checks_of(kit):
        if check.get("withheld"):
            assert set(check) == {"name", "about", "hint", "points", "hidden", "withheld"}
    for about in {check["about"] for check in hidden} - {check["about"] for check in public}:
        assert about.encode() not in shipped
    key = json.loads((kit.folder / "answer-key.json").read_bytes())["answers"]
    assert not key.keys() & {check["name"] for check in hidden}
    assert [(c.name, c.points) for c in kit.checks] == [
        (c.name, c.points) for c in assignment.checks
    ]


def test_comments_instances_and_answers_of_hidden_checks_stay_behind(counter, tmp_path):
    files.write(packages.for_students(counter), tmp_path / "kit.zip")
    shipped = every_byte(tmp_path)
    assert b"Try large amounts." in shipped
    assert [secret for secret in toy.SECRETS if secret in shipped] == []


def test_the_kit_grades_its_own_folder_and_leaves_hidden_checks_pending(counter, tmp_path):
    files.write(packages.for_students(counter), tmp_path)
    toy.submit(tmp_path, toy.FORGETS)
    report = grader.check(tmp_path, tmp_path)
    statuses = [outcome.status for outcome in report.checks]
    assert statuses == ["passed", "passed", "not-run", "failed", "needs-review"]
    assert (report.score, report.pending, report.notices) == (4, 4, ())
    assert [source.name for source in report.subject.sources] == ["counter.py"]


def test_one_part_of_an_assignment_is_a_kit_of_its_own(make_assignment, tmp_path):
    main = toy.FILES["assignment.yaml"].rstrip() + "\n        parts: {B: [L1.yaml]}\n"
    whole = make_assignment({**toy.FILES, "assignment.yaml": main})
    files.write(packages.for_students(grader.load_assignment(f"{whole.folder}@B")), tmp_path)
    report = grader.check(tmp_path, toy.submit(tmp_path, toy.CORRECT))
    assert (report.subject.title, report.score, report.max_score) == ("Counter, part B", 4, 6)


def test_files_from_outside_the_folder_move_into_the_kit(make_assignment, tmp_path):
    outside = toy.submit(tmp_path / "common", toy.STARTER)
    helper = outside.with_name("helper.py")
    helper.write_text("STEP = 1\n")
    main = toy.FILES["assignment.yaml"].replace("starter/counter.py", outside.parent.as_posix())
    main = main.replace("[counter.py]}", f"[counter.py], given: [{helper.as_posix()}]}}")
    assignment = make_assignment({**toy.FILES, "assignment.yaml": main})
    files.write(packages.for_students(assignment), tmp_path / "kit")
    outside.unlink()
    helper.unlink()
    work = toy.submit(tmp_path / "kit", f"import helper\n{toy.CORRECT}")
    assert grader.check(tmp_path / "kit", work).score == 6


def test_a_reference_that_is_also_the_starter_is_refused(make_assignment):
    assignment = make_assignment({**toy.FILES, "starter/counter.py": toy.REFERENCE})
    with pytest.raises(grader.GraderError, match="students would get this reference"):
        packages.for_students(assignment)


def test_a_folder_with_work_in_it_is_left_alone(counter, run_grader, tmp_path):
    work = toy.submit(tmp_path / "kit", toy.CORRECT)
    done = run_grader("package", counter.folder, "--for", "students", "--out", "kit")
    assert done.returncode == 2
    assert "nothing was changed" in done.stderr
    assert work.read_text() == toy.CORRECT


def test_an_old_python_says_what_to_install(counter, tmp_path):
    files.write(packages.for_students(counter), tmp_path)
    (tmp_path / "shutil.py").write_text("raise SystemExit('the student has a shutil.py')\n")
    launcher = tmp_path / "check.py"
    launcher.write_text(launcher.read_text().replace("OLDEST = (3, 11)", "OLDEST = (3, 99)"))
    done = subprocess.run([sys.executable, launcher], capture_output=True, text=True, env={})
    assert done.returncode == 2
    assert "needs Python 3.99 or later" in done.stderr
    assert "https://www.python.org/downloads/" in done.stderr


def test_the_libraries_are_the_projects_own():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for name in bundled_names():
        assert set(files.requirements(grader.load_assignment(name))) < {*project["dependencies"]}


IMPORTS = """
import runpy, sys
before = set(sys.modules)
try:
    runpy.run_path(".grader", run_name="__main__")
finally:
    print(*{name.partition(".")[0] for name in set(sys.modules) - before}, file=sys.stderr)
"""


def with_dependencies(requirements):
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield canonicalize_name(requirement.name)
            yield from with_dependencies(metadata.requires(requirement.name) or ())


@pytest.mark.java
@pytest.mark.parametrize("name", bundled_names())
def test_every_kit_grades_its_starter_with_the_libraries_that_it_installs(name, tmp_path):
    files.write(packages.for_students(grader.load_assignment(name)), tmp_path)
    command = [sys.executable, "-I", "-c", IMPORTS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 1, done.stdout + done.stderr
    assert ("Choose one language" if name == "tennis" else "What to fix first") in done.stdout
    assert ("Choose one language" in done.stdout) == (name in ("tennis", "kiosk"))
    providers = metadata.packages_distributions()
    imported = set(done.stderr.split()) & providers.keys() - {"grader"}
    installed = with_dependencies((tmp_path / ".grader/requirements.txt").read_text().split())
    assert "jinja2" in imported
    assert {canonicalize_name(providers[module][0]) for module in imported} <= set(installed)


@pytest.mark.parametrize(
    ("name", "token"),
    [("tennis.py", ":"), pytest.param("Tennis.java", ";", marks=pytest.mark.java)],
)
def test_a_kit_repairs_a_slip_and_points_at_the_fault_behind_it(name, token, tmp_path):
    files.write(packages.for_students(grader.load_assignment("tennis")), tmp_path)
    text = (ROOT / "reference/tennis" / name).read_text("utf-8")
    lines = text.replace("Game and Set", "Game and Sett").splitlines()
    fault = next(at for at, line in enumerate(lines, 1) if "Game and Sett" in line)
    slip = max(at for at, line in enumerate(lines, 1) if line.endswith(token))
    lines[slip - 1] = lines[slip - 1].removesuffix(token)
    (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")

    command = [sys.executable, "-I", ".grader", "--level", "L1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "10% off" in done.stdout, done.stdout + done.stderr
    causes = json.loads((tmp_path / "grader-report/report.json").read_bytes())["causes"]
    first, second = (cause["suspects"][0] for cause in causes)
    assert first["line"] == slip
    assert second["line"] <= fault <= second["end_line"]


TRICKY = st.sampled_from(["1e5", "no", "010", "~", "15", "true", "a: b", "", " x", "<<", "1:30"])
SCALARS = TRICKY | st.text() | st.integers() | st.booleans() | st.floats(1e-20, 1e20) | st.none()


@settings(max_examples=60)
@given(st.dictionaries(TRICKY, SCALARS | st.lists(SCALARS)))
def test_rewritten_yaml_reads_back_the_same(value):
    read = yaml_tree.parse(Path("x.yaml"), standalone.dump(value).decode(), []).value
    assert json.dumps(read) == json.dumps(value)


def test_an_untouched_kit_says_how_to_choose_a_language_and_blames_no_rule(tmp_path):
    grader.package("tennis", "students", tmp_path)
    report = grader.check(tmp_path, tmp_path)
    shown = " ".join(terminal.render(report, terminal.Screen()).split())
    for text in (shown, html.render(report), github.summary(report)):
        assert "tennis.py for Python, or in Tennis.java for Java" in text
        assert "What to fix first" not in text
    assert github.annotations(report, {"tennis.py": "tennis.py"}) == []
    style = [one for one in report.checks if one.check.level == "style" and one.check.points]
    assert {one.status for one in style} == {"blocked"}
    assert not any("noLoops" in one.message for one in style)
    assert [cause.points for cause in report.causes if cause.level == "style"] == [15]


def test_the_readme_of_a_console_kit_names_the_files_to_choose_from():
    readme = packages.for_students(grader.load_assignment("kiosk"))["README.md"].decode()
    assert readme.count("in `kiosk.py` or `Kiosk.java` or `kiosk.c`, in this folder") == 1
