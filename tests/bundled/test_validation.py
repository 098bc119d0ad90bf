import pytest

import grader
from grader.authoring.validate import judge, key_problems, trials
from grader.authoring.verdicts import read_verdicts
from grader.model.outcomes import Status
from grader.spec import bundled_names, load, locate
from grader.spec.loader import read_assignment

NAMES = bundled_names()


def every_trial():
    """What `grader validate` grades, as tests that can be spread over the cores."""
    for name in NAMES:
        assignment = read_assignment(locate(name))
        for trial in trials(assignment):
            marks = [pytest.mark.java] * ("java" in assignment.languages)
            yield pytest.param(
                name, trial, id=f"{name}-{trial.role}-{trial.path.name}", marks=marks
            )


def test_six_assignments_are_bundled():
    assert NAMES == ["buggles", "evolution", "kiosk", "oracles", "tennis", "yatzy"]


@pytest.mark.parametrize(("name", "trial"), list(every_trial()))
def test_it_gets_its_verdict(name, trial):
    if trial.role == "sample" and trial.verdict:
        # `judge` grades twice, which for every sample takes minutes.
        report = grader.check(name, trial.path)
        assert not [one.message for one in report.checks if one.status is Status.ERROR]
        assert not trial.verdict.breaches(report)
    else:
        result = judge(grader.load_assignment(name), trial)
        assert result.errors + result.problems == ()


@pytest.mark.java
@pytest.mark.parametrize("name", NAMES)
def test_the_bundled_answer_key_is_what_the_reference_answers_today(name):
    assert not key_problems(grader.load_assignment(name)), "Run `python3 dev.py keys`."


@pytest.mark.parametrize("name", NAMES)
def test_there_are_correct_and_wrong_samples(name):
    verdicts = read_verdicts(load(name)).values()
    assert sum(not (one.loses or one.review) for one in verdicts) >= 2
    assert sum(bool(one.loses) for one in verdicts) >= 6
