import shutil
import subprocess
from dataclasses import replace

import pytest

from grader import intake
from grader.intake import git
from grader.model.assignment import Limits, Repository
from grader.model.errors import GraderError
from tests.support.intake import JAVA, PROJECT, SHAPES, Repo, paths, sources, write

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

DUE = Repository(branch="master", deadline="2026-03-10T11:00:00+00:00")
COURSE = replace(PROJECT, repository=DUE)


@pytest.fixture
def repo(tmp_path):
    """Its second commit is made in the very second of the deadline, and its third is late."""
    repo = Repo(tmp_path / "hw")
    repo.commit(1, "Draft the design", {"design.txt": "draft", "run": "first"})
    repo.in_time = repo.commit(10, "Finish it, Zoë\n\nAt last.", {"run": "in time"})
    repo.commit(11, "Late", {"run": "late", "design.txt": "late"})
    write(repo.folder, {"run": "never committed"})
    return repo


def contents(path, assignment=COURSE):
    submission = intake.read(path, assignment)
    assert submission.refusal is None, submission.refusal
    return {file.path: file.data.decode() for file in submission.files}


IN_TIME = {"design.txt": "draft", "run": "in time"}


def test_the_branch_is_read_as_it_stood_at_the_deadline(repo):
    submission = intake.read(repo.folder, COURSE)
    commit = submission.commit
    assert contents(repo.folder) == IN_TIME
    assert (commit.sha, commit.time) == (repo.in_time, "2026-03-10T12:00:00+01:00")
    assert commit.message == "Finish it, Zoë\n\nAt last."
    assert dict(commit.history) == {"design.txt": "Draft the design", "run": commit.message}
    assert "1 commit was made after the deadline" in submission.notices[1]


def test_without_a_deadline_the_tip_is_read(repo):
    assert contents(repo.folder, replace(COURSE, repository=Repository(branch="master"))) == {
        "design.txt": "late",
        "run": "late",
    }


def test_other_assignments_read_the_working_files(repo):
    assert contents(repo.folder, PROJECT)["run"] == "never committed"


def test_every_form_of_a_repository_gives_the_same_submission(repo, tmp_path):
    repo.git("bundle", "create", tmp_path / "hw.bundle", "master")
    repo.git("clone", "--bare", "--no-local", ".", tmp_path / "bare")
    repo.git("checkout", "-b", "elsewhere")
    repo.git("clone", ".", tmp_path / "only-origin")
    shutil.make_archive(tmp_path / "hw", "zip", tmp_path, "hw")
    for name in ("hw", "hw.bundle", "bare", "only-origin", "hw.zip"):
        assert contents(tmp_path / name) == IN_TIME
    hashes = {intake.read(tmp_path / name, COURSE).sha256 for name in ("hw", "bare", "hw.zip")}
    assert len(hashes) == 1


def test_a_sha256_repository(tmp_path):
    repo = Repo(tmp_path / "hw", "--object-format=sha256")
    repo.commit(1, "Add it", {"run": "x"})
    repo.git("bundle", "create", tmp_path / "hw.bundle", "master")
    assert contents(repo.folder) == contents(tmp_path / "hw.bundle") == {"run": "x"}


def test_a_fetched_branch_counts_though_it_was_not_merged(repo):
    repo.git("update-ref", "refs/remotes/origin/master", "master")
    repo.git("update-ref", "refs/heads/master", "master~2")
    assert contents(repo.folder) == IN_TIME


@pytest.mark.parametrize(("merged_on", "expected"), [(9, "side"), (12, "base")])
def test_a_side_branch_counts_from_its_merge(tmp_path, merged_on, expected):
    repo = Repo(tmp_path / "hw")
    repo.commit(1, "base", {"hw/run": "base"})
    repo.git("checkout", "-b", "side")
    repo.commit(5, "side", {"hw/run": "side"})
    repo.git("checkout", "master")
    repo.git("merge", "--no-ff", "side", "--message", "Merge", day=merged_on)
    assert contents(repo.folder) == {"run": expected}
    assert intake.read(repo.folder, COURSE).commit.history == (("run", expected),)


def test_a_backdated_commit_is_pointed_out(repo):
    repo.commit(2, "Early, honestly", {"run": "backdated"})
    assert "builds on one that is dated late" in intake.read(repo.folder, COURSE).notices[1]


def test_sources_are_selected_from_the_commit(tmp_path):
    repo = Repo(tmp_path / "hw")
    repo.commit(1, "Add it", {"src/Shape.java": JAVA, "node_modules/x/shape.py": "class Shape:"})
    submission = intake.read(repo.folder, replace(SHAPES, repository=DUE))
    assert sources(submission) == {"Shape.java": JAVA}


def test_a_plain_folder_is_graded_as_it_is(tmp_path):
    Repo(tmp_path / "library").commit(1, "Someone else's", {"code.c": ""})
    submission = intake.read(write(tmp_path, {"run": "x"}), COURSE)
    assert (paths(submission), submission.commit) == (["library/code.c", "run"], None)
    assert "not a git repository" in submission.notices[0]


class TestRefusals:
    def refusal(self, path, assignment=COURSE):
        refusal = intake.read(path, assignment).refusal
        return refusal.id, refusal.needs_review

    def test_only_late_commits(self, tmp_path):
        Repo(tmp_path / "hw").commit(11, "Late", {"run": ""})
        assert self.refusal(tmp_path) == ("no-commit", False)

    def test_no_commits(self, tmp_path):
        assert self.refusal(Repo(tmp_path / "hw").folder) == ("no-commit", False)

    def test_another_branch(self, repo):
        repo.git("branch", "--move", "main")
        assert self.refusal(repo.folder) == ("no-branch", True)
        assert "It has main." in intake.read(repo.folder, COURSE).refusal.detail

    def test_a_shallow_clone(self, repo, tmp_path):
        repo.git("clone", "--depth=1", "--no-local", ".", tmp_path / "shallow")
        assert self.refusal(tmp_path / "shallow") == ("damaged-repository", True)

    def test_two_repositories(self, repo, tmp_path):
        repo.git("clone", ".", tmp_path / "copy")
        assert self.refusal(tmp_path) == ("several-repositories", True)

    def test_a_truncated_bundle(self, repo, tmp_path):
        bundle = tmp_path / "hw.bundle"
        repo.git("bundle", "create", bundle, "master")
        bundle.write_bytes(bundle.read_bytes()[:-40])
        assert self.refusal(bundle) == ("damaged-repository", True)

    def test_damage_to_any_object(self, repo):
        for path in (repo.folder / ".git/objects").glob("??/*"):
            whole = path.read_bytes()
            path.chmod(0o644)
            path.write_bytes(whole[:-8])
            submission = intake.read(repo.folder, COURSE)
            if submission.refusal:
                assert submission.refusal.needs_review
            else:
                assert {f.path: f.data.decode() for f in submission.files} == IN_TIME
            path.write_bytes(whole)

    def test_limits_hold(self, tmp_path):
        Repo(tmp_path / "hw").commit(1, "Big", {"run": bytes(2**21)})
        strict = replace(COURSE, limits=Limits(archive_mb=1))
        assert self.refusal(tmp_path, strict) == ("too-large", False)

    def test_a_tree_that_lists_a_billion_files(self, repo, monkeypatch):
        monkeypatch.setattr(git, "MAX_OUTPUT", 2**20)
        child = "100644 blob " + repo.git("rev-parse", "master:run")
        for _ in range(9):
            lines = "".join(f"{child}\t{name}\n" for name in range(10))
            tree = subprocess.check_output(
                ["git", "mktree"], input=lines, cwd=repo.folder, text=True
            ).strip()
            child = f"040000 tree {tree}"
        repo.git("update-ref", "refs/heads/master", repo.git("commit-tree", tree, "-m", "Boom"))
        assert "too many files" in intake.read(repo.folder, COURSE).refusal.detail


class TestNothingInARepositoryActs:
    def test_hooks_config_filters_and_replacements(self, repo, tmp_path):
        repo.git("replace", repo.in_time, "master~2")
        marker = tmp_path / "ran"
        script = write(tmp_path, {"script": f"#!/bin/sh\ntouch {marker}\n"}) / "script"
        script.chmod(0o755)
        (repo.folder / ".git/hooks").mkdir()
        for hook in ("post-checkout", "reference-transaction", "post-index-change"):
            shutil.copy(script, repo.folder / ".git/hooks" / hook)
        write(repo.folder, {".git/info/attributes": "* filter=x diff=x"})
        for key in ("core.fsmonitor", "core.pager", "filter.x.smudge", "diff.x.textconv"):
            repo.git("config", key, script)
        assert contents(repo.folder) == IN_TIME
        assert not marker.exists()
        repo.git("status")
        assert marker.exists()

    def test_alternates(self, repo, tmp_path):
        repo.git("clone", "--shared", ".", tmp_path / "borrower")
        submission = intake.read(tmp_path / "borrower", COURSE)
        assert (submission.refusal.needs_review, submission.files) == (True, ())

    @pytest.mark.parametrize("by_symlink", [False, True])
    def test_a_link_to_another_git_folder(self, repo, tmp_path, by_symlink):
        folder = write(tmp_path / "thief", {"run": "mine"})
        if by_symlink:
            (folder / ".git").symlink_to(repo.folder / ".git")
        else:
            write(folder, {".git": f"gitdir: {repo.folder}/.git\n"})
        assert contents(folder) == {"run": "mine"}

    def test_a_committed_link(self, tmp_path):
        repo = Repo(tmp_path / "hw")
        (repo.folder / "design.txt").symlink_to(write(tmp_path, {"secret": "x"}) / "secret")
        repo.commit(1, "Link", {"run": "x"})
        assert contents(repo.folder) == {"run": "x"}

    def test_the_callers_own_git_settings(self, repo, tmp_path, monkeypatch):
        monkeypatch.setenv("GIT_OBJECT_DIRECTORY", str(tmp_path))
        assert contents(repo.folder) == IN_TIME


def test_a_missing_git_is_the_graders_fault(repo, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(GraderError, match="Install git"):
        intake.read(repo.folder, COURSE)
