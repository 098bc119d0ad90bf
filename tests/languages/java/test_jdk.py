"""Which of the installed Javas is taken."""

import os

import pytest

from grader import GraderError
from grader.languages.java.jdk import find_jdk

pytestmark = pytest.mark.skipif(os.name != "posix", reason="stands in shell scripts for a JDK")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a likeness of a JDK at the end of an empty PATH."""
    folders = []
    monkeypatch.delenv("JAVA_HOME", raising=False)

    def install(version, tools=("java", "javac"), release_file=True):
        home = tmp_path / f"jdk {version}"
        (home / "bin").mkdir(parents=True)
        (home / "lib").mkdir()
        (home / "lib" / "modules").touch()
        for tool in tools:
            (home / "bin" / tool).write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2")
            (home / "bin" / tool).chmod(0o755)
        if release_file:
            (home / "release").write_text(f'IMPLEMENTOR="N/A"\nJAVA_VERSION="{version}"\n')
        folders.append(str(home / "bin"))
        monkeypatch.setenv("PATH", os.pathsep.join(folders))
        return home.resolve()

    return install


def test_the_first_that_is_new_enough_is_taken(install):
    install("1.8.0_392")
    eleven, newest = install("11.0.2", release_file=False), install("25")
    assert (find_jdk().home, find_jdk().version) == (eleven, 11)
    assert find_jdk(17).home == newest


def test_java_home_comes_before_the_path(install, monkeypatch):
    install("17.0.1")
    chosen = install("21.0.1")
    monkeypatch.setenv("JAVA_HOME", f'"{chosen}"')
    assert find_jdk().home == chosen


def test_a_runtime_without_a_compiler_is_named(install):
    install("17.0.1", tools=["java"])
    with pytest.raises(GraderError, match=r"jdk 17\.0\.1 can run programs but has no compiler"):
        find_jdk()
