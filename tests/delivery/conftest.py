import pytest

from tests.support import toy


@pytest.fixture
def counter(make_assignment):
    return make_assignment(toy.FILES)
