import pytest

from grader.model.outcomes import Status
from tests.support.style import FILES, assignment_files, marked, outcomes, tidy


@pytest.fixture
def judge(make_assignment):
    """Assert that exactly the marked lines are reported, and return the messages."""

    def run(keys, language, code, extras=None):
        assignment = make_assignment(assignment_files(f"points: 0, {keys}"))
        files = {
            name: tidy(text) for name, text in {FILES[language]: code, **(extras or {})}.items()
        }
        [outcome] = outcomes(assignment, files).checks
        assert outcome.status is (Status.FAILED if marked(files) else Status.PASSED), (
            outcome.message
        )
        found = sorted((one.location.file, one.location.line or 1) for one in outcome.findings)
        assert found == marked(files), [one.message for one in outcome.findings]
        assert len({one.id for one in outcome.findings}) == len(found)
        return " ".join(one.message for one in outcome.findings)

    return run
