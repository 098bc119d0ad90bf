from dataclasses import replace

import pytest

from grader.kinds import kind_of


@pytest.fixture(scope="session")
def behaviour(tennis):
    """Tennis's levels L0 to L4."""
    checks = tuple(
        check for check in tennis.checks if kind_of(check).behaviour or check.kind == "api"
    )
    return replace(tennis, checks=checks)
