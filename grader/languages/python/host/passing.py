"""Calls a member whose declaration asks for more than plain values by position."""

from collections.abc import Callable
from itertools import tee
from typing import Any

from grader.languages.python.host.conversion import Builder, Declared, flatten, iterate
from grader.languages.python.host.replies import Broke, NotPlain, result_reply, type_names

_MOST_BYTES = 1 << 24


class Passing:
    def __init__(self, declared: dict[str, Any], builder: Builder) -> None:
        self._builder = builder
        self._params = {name: Declared.decode(row) for name, row in declared["params"].items()}
        self._returns = Declared.decode(declared["returns"])
        self._declared = declared

    def call(
        self, function: Callable[..., Any], target: object, args: list[Any]
    ) -> tuple[object, object]:
        """The result for later calls, and the result as checks see it."""
        declared, params = self._declared, self._params
        given = dict(zip(params, map(self._builder.build, args, params.values()), strict=False))
        before = {name: self._state(name, given) for name in declared["keeps"] if name in given}
        by_name = {name: given[name] for name in declared["keywords"] if name in given}
        result = function(*(one for name, one in given.items() if name not in by_name), **by_name)
        kept, seen = self._read(result)
        # Only now, since a generator runs while it is read.
        for name, state in before.items():
            if self._state(name, given) != state:
                raise Broke(f"changed its argument {name}, which must stay as it was")
        if declared["hashed"] and result is True:
            _verify_hashes(target, *given.values())
        if not declared["changes"]:
            return kept, seen
        parts = [seen] * (self._returns.name != "void")
        parts += [flatten(given[name], params[name]) for name in declared["changes"]]
        return kept, parts[0] if len(parts) == 1 else parts

    def _read(self, result: object) -> tuple[object, object]:
        kind = type(result)
        if self._declared["lazy"] and hasattr(kind, "__len__") and not hasattr(kind, "__next__"):
            raise NotPlain(f"a ready-made {type_names(kind)[0]}, not an iterator")
        kept = result
        if self._returns.name == "iterator" and (items := iterate(result)) is not None:
            kept, result = tee(items)
        return kept, flatten(result, self._returns)

    def _state(self, name: str, given: dict[str, object]) -> str:
        return _written(result_reply(flatten(given[name], self._params[name]), _MOST_BYTES))


def _written(data: Any) -> str:
    """The same for two maps that differ only in their order."""
    if type(data) is dict and "map" in data:
        return f"{{{','.join(sorted(map(_written, data['map'])))}}}"
    return f"[{','.join(map(_written, data))}]" if type(data) is list else repr(data)


def _verify_hashes(one: object, other: object) -> None:
    if type(one).__hash__ is None:
        raise Broke("found two objects equal, but their class has no __hash__")
    if hash(one) != hash(other):
        raise Broke("found two objects equal, but their hashes differ")
