"""Writes values as Java code."""

import math
from collections.abc import Callable

from grader.languages.java.matching import MAPS, SEQUENCES
from grader.languages.java.outline import OBJECT, JavaType
from grader.model.calls import Handle, Value

ANY = JavaType(OBJECT)
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b", "\f": "\\f"}


def literal(value: Value) -> str:
    """A result. It may have been an array or any collection, so lists get plain brackets."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}={literal(item)}' for key, item in value.items())}}}"
    return _scalar(value)


def argument(value: object, declared: JavaType, variable: Callable[[str], str]) -> str:
    """An expression that the compiler accepts for a parameter of the declared type."""
    if isinstance(value, Handle):
        return variable(value.name)
    if isinstance(value, list | tuple):
        items = ", ".join(argument(item, declared.arg(0), variable) for item in value)
        if declared.is_array:
            return f"new {declared.simple} {{{items}}}"
        made = SEQUENCES.get(declared.simple, "ArrayList")
        if None in value or (len(value) == 1 and declared.arg(0).is_array):
            return f"new {made}<>(Arrays.asList(new {declared.arg(0).simple}[] {{{items}}}))"
        return f"new {made}<>(List.of({items}))" if value else f"new {made}<>()"
    if isinstance(value, dict):
        pairs = [
            f"{_key(key, declared.arg(0))}, {argument(item, declared.arg(1), variable)}"
            for key, item in value.items()
        ]
        made = MAPS.get(declared.simple, "LinkedHashMap")
        if len(pairs) > 1 or None in value.values():
            # Map.of would shuffle them, and takes no null.
            return f"new {made}<>() {{{{ {' '.join(f'put({pair});' for pair in pairs)} }}}}"
        return f"new {made}<>(Map.of({pairs[0]}))" if pairs else f"new {made}<>()"
    return _typed(value, declared.simple.lower())


def ascii_source(code: str) -> str:
    """The same code, whatever encoding the compiler assumes."""
    return "".join(c if c.isascii() else _unicode_escape(c) for c in code)


def _key(key: object, declared: JavaType) -> str:
    kind = declared.simple.lower()
    if kind in ("string", "charsequence", "character", "object"):
        return _typed(key, kind)
    return f"{declared.simple}.valueOf({_quoted(str(key))})" if kind != "integer" else str(key)


def _typed(value: object, kind: str) -> str:
    if isinstance(value, str) and kind in ("char", "character") and len(value) == 1:
        return _quoted(value, "'")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return _scalar(value)
    if kind in ("biginteger", "bigdecimal"):
        return f'new java.math.Big{kind[3:].title()}("{value}")'
    if kind == "double":
        return _scalar(float(value))
    if kind in ("float", "short", "byte"):
        return f"({kind}) {_scalar(value)}"
    is_long = isinstance(value, int) and (kind == "long" or not -(2**31) <= value < 2**31)
    return f"{value}L" if is_long else _scalar(value)


def _scalar(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, float) and math.isnan(value):
        return "Double.NaN"
    if isinstance(value, float) and math.isinf(value):
        return f"Double.{'POSITIVE' if value > 0 else 'NEGATIVE'}_INFINITY"
    return repr(value)


def _quoted(text: str, quote: str = '"') -> str:
    escapes = {**_ESCAPES, quote: f"\\{quote}"}
    body = (escapes.get(c) or (c if c.isprintable() else _unicode_escape(c)) for c in text)
    return f"{quote}{''.join(body)}{quote}"


def _unicode_escape(character: str) -> str:
    units = character.encode("utf-16-be", "surrogatepass")
    return "".join(f"\\u{units[i : i + 2].hex()}" for i in range(0, len(units), 2))
