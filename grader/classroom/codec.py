"""Frozen dataclasses to JSON and back. Reading runs no code, whoever wrote the text."""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from grader.model.errors import GraderError

T = TypeVar("T")


def dumps(value: object) -> str:
    return json.dumps(value, default=_plain, check_circular=False, separators=(",", ":"))


def loads(kind: type[T], text: str | bytes) -> T:
    value: T = _reader(kind)(json.loads(text))  # type: ignore[arg-type]
    return value


def _plain(value: object) -> object:
    if type(value) is Decimal or type(value) is datetime:
        return str(value)
    if hasattr(value, "__dataclass_fields__"):
        return vars(value)
    raise TypeError(f"{type(value).__name__} cannot be stored")


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (present,) = (_reader(choice) for choice in arguments if choice is not NoneType)
        return lambda data: None if data is None else present(data)
    if origin is tuple:
        item = _reader(arguments[0])
        return lambda data: tuple(map(item, data))
    if kind is datetime:
        return datetime.fromisoformat
    if isinstance(kind, type) and issubclass(kind, Decimal | Enum):
        return kind
    if isinstance(kind, type) and is_dataclass(kind):
        fields = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}

        def read(data: dict[str, Any]) -> Any:
            if unknown := data.keys() - fields.keys():
                raise GraderError(
                    f"The results hold {kind.__name__}.{min(unknown)}, which this level-grader "
                    "does not know. Use the version that wrote them."
                )
            return kind(**{name: fields[name](value) for name, value in data.items()})

        return read
    return lambda data: data
