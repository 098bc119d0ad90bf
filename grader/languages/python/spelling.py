"""The ways in which a member of the API may be spelt in Python."""

import re
from functools import cache

_SPECIAL = {"new": ("__init__",), "toString": ("__str__", "__repr__")}
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_NUMBER_START = re.compile(r"(?<=[A-Za-z])(?=[0-9])")


@cache
def spellings(member: str) -> tuple[str, ...]:
    """The API's own spelling first, then snake_case and camelCase."""
    if member in _SPECIAL:
        return _SPECIAL[member]
    snake = _WORD_START.sub("_", member).lower()
    camel = re.sub(r"(?<=[^_])_([a-z0-9])", lambda match: match[1].upper(), member)
    names = [member, snake, _NUMBER_START.sub("_", snake), camel]
    if member == "equals":
        names.append("__eq__")
    return tuple(dict.fromkeys(names))
