from dataclasses import replace

import pytest

from grader.authoring.mutants import NOT_BEHAVIOUR


@pytest.fixture(scope="session")
def behaviour(tennis):
    """Tennis's levels L0 to L4."""
    checks = tuple(check for check in tennis.checks if check.kind not in NOT_BEHAVIOUR)
    return replace(tennis, checks=checks)
