"""Keeps the bytecode of dataclasses' methods, which Python would compile anew on every start."""

import dataclasses
import marshal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from grader import cache
from grader.version import VERSION


@contextmanager
def cached_dataclasses(command: str) -> Iterator[None]:
    """`dataclasses` writes each method as text for `exec`, and has no hook but that name.

    Bytecode is found by its whole text, so it is never stale. A Python that makes the methods
    another way only loses the gain.
    """
    key = f"{command} {sys.version}"
    stored = cache.read("dataclasses", key, VERSION)
    compiled: dict[str, CodeType] = marshal.loads(stored) if stored else {}
    known = len(compiled)

    def run(text: str, *namespaces: Any, **options: Any) -> None:
        if text not in compiled:
            compiled[text] = compile(text, "<string>", "exec", dont_inherit=True)
        exec(compiled[text], *namespaces, **options)

    vars(dataclasses)["exec"] = run
    try:
        yield
    finally:
        vars(dataclasses).pop("exec", None)
        if len(compiled) > known:
            cache.write("dataclasses", key, VERSION, marshal.dumps(compiled))
