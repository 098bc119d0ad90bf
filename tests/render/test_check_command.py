import json

import jsonschema
import pytest

from grader.locations import TEMPLATES
from tests.support import toy


@pytest.fixture
def check(run_grader, make_assignment, tmp_path):
    folder = make_assignment(toy.FILES).folder

    def run(code, *options, env=None):
        return run_grader("check", folder, toy.submit(tmp_path / "work", code), *options, env=env)

    return run


def written(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.iterdir())


def test_a_correct_solution_hears_what_is_still_to_come(check, tmp_path):
    done = check(toy.CORRECT)
    assert done.returncode == 0
    assert "8 of 8 points checked so far" in done.stdout
    assert "2 of the 10 points (for course staff to mark)" in done.stdout
    assert (tmp_path / done.stdout.split()[-1]).is_file()


def test_hidden_checks_show_their_values_only_when_asked(check, tmp_path):
    done = check(toy.FAILS_HIDDEN, "--out", "student")
    assert done.returncode == 1
    assert "Try large amounts." in done.stdout
    assert "424242" not in done.stdout + written(tmp_path / "student")
    assert "424242" in check(toy.FAILS_HIDDEN, "--show-hidden").stdout


def test_a_level_or_a_threshold_can_make_a_partial_solution_succeed(check):
    assert check(toy.FORGETS, "--level", "L0").returncode == 0
    done = check(toy.FORGETS, "--min-score", "50")
    assert done.returncode == 0
    assert "50% of the points checked meets the minimum of 50%." in done.stdout


@pytest.mark.parametrize(
    ("options", "said"),
    [(("--level", "L11"), "Did you mean 'L1'?"), (("--min-score", "nan"), "nan")],
)
def test_a_bad_call_exits_with_2(check, options, said):
    done = check(toy.CORRECT, *options)
    assert done.returncode == 2
    assert said in done.stderr


def test_a_console_that_lacks_a_character_still_gets_the_result(check):
    code = toy.CORRECT.replace("return self._sum", "raise ValueError('\\u732b\\x1b[2J\\ud800')")
    done = check(code, env={"PYTHONIOENCODING": "cp437"})
    assert (done.returncode, done.stderr) == (1, "")
    assert "\\u732b" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_script_in_a_call_out_a_file_name_or_the_source_stays_text(
    run_grader, tennis, page, tmp_path
):
    script = "<script>document.title='run'</script>"
    code = tennis.references[0].read_text(encoding="utf-8").replace("Deuce", script)
    submission = tmp_path / "<script>alert(1)<.py"
    submission.write_text(code, encoding="utf-8")
    assert run_grader("check", "tennis", submission).returncode == 1

    page.goto((tmp_path / "grader-report" / "report.html").as_uri())
    assert page.locator("script").count() == 0
    assert script in page.locator(".cause").first.inner_text()
    assert script in page.inner_text(".source")
    assert "<script>alert(1)" in page.inner_text("header")
    jsonschema.validate(
        json.loads((tmp_path / "grader-report" / "report.json").read_bytes()),
        json.loads((TEMPLATES / "report.schema.json").read_bytes()),
    )
