"""What is kept between starts of the command is never stale."""

import os
from dataclasses import FrozenInstanceError, make_dataclass

import pytest

from grader import cache
from grader.cli import bytecode


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))


def test_dataclasses_are_compiled_once_and_keep_their_own_defaults(monkeypatch):
    with bytecode.cached_dataclasses("check"):
        first = make_dataclass("Point", [("x", int, 1)], frozen=True)
    monkeypatch.setattr(bytecode, "compile", lambda *_, **__: pytest.fail(), raising=False)
    with bytecode.cached_dataclasses("check"):
        second = make_dataclass("Point", [("x", int, 2)], frozen=True)
    assert (repr(first()), repr(second())) == ("Point(x=1)", "Point(x=2)")
    assert second(1) == second(1) != first(1)
    with pytest.raises(FrozenInstanceError):
        second().x = 3
    assert make_dataclass("Later", ["y"])(4).y == 4


def test_the_toolkits_digest_follows_its_content(monkeypatch, tmp_path):
    code = tmp_path / "toolkit" / "code.py"
    code.parent.mkdir()
    monkeypatch.setattr(cache, "PACKAGE", code.parent)
    monkeypatch.setattr(cache, "TEMPLATES", code.parent)

    def digest(text, saved):
        code.write_text(text, encoding="utf-8")
        os.utime(code, (saved, saved))
        read, remembered = (cache.grader_sha256.__wrapped__() for _ in range(2))
        assert read == remembered
        return read

    assert digest("x = 1", 1) == digest("x = 1", 2) != digest("x = 2", 3)
