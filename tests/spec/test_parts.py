import pytest

import grader
from grader.spec import SpecError
from tests.support.counter import ASSIGNMENT, changed, files, suite


def with_parts(parts):
    main = changed(ASSIGNMENT, "[suite.yaml]", f"[suite.yaml, late.yaml]\nparts: {parts}")
    late = suite("- {name: late, about: It builds, api: builds}", level="L2", points=5)
    return files("- {name: early, about: It builds, api: builds}", main) | {"late.yaml": late}


def test_a_part_is_an_assignment_of_its_own(make_assignment):
    whole = make_assignment(with_parts("{A: [suite.yaml], B: [late.yaml]}"))
    first, second = (grader.load_assignment(f"{whole.folder}@{part}") for part in "AB")
    assert [one.max_score for one in (whole, first, second)] == [15, 10, 5]
    assert [check.name for check in second.checks] == ["late"]
    assert len({one.sha256 for one in (whole, first, second)}) == 3
    with pytest.raises(grader.GraderError, match=r"no part 'C'\. Choose from: A, B"):
        grader.load_assignment(f"{whole.folder}@C")


def test_a_part_lists_only_suites(make_assignment):
    with pytest.raises(SpecError, match=r"assignment\.yaml:4.*Did you mean 'late\.yaml'"):
        make_assignment(with_parts("{A: [lat.yaml]}"))


def test_a_folder_may_have_an_at_sign_in_its_name(make_assignment, tmp_path):
    folder = make_assignment(with_parts("{}")).folder.rename(tmp_path / "cs@home")
    assert grader.load_assignment(folder).max_score == 15
