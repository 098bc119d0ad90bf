"""NumPy's and pandas' values as lists, maps and numbers. Neither package is imported here."""

import sys
from typing import Any


def as_data(value: Any, shape: str = "", inner: str = "") -> Any:
    """Any other value is returned as it is.

    `shape` is `list` or `map` where the API declares one, and `inner` is that of its items.
    """
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    kind = type(value)
    if hasattr(numpy, "ndarray") and issubclass(kind, (numpy.ndarray, numpy.generic)):  # type: ignore[union-attr]
        # No number of Python's is as wide as a long double, so `tolist` keeps it.
        return float(value) if kind.__name__ == "longdouble" else value.tolist()
    if pandas is None or not hasattr(pandas, "DataFrame"):
        return value
    if issubclass(kind, pandas.DataFrame):
        if shape != "list":
            return {name: as_data(column, inner) for name, column in value.items()}
        rows = value.itertuples(index=False, name=None)
        return [row if inner == "list" else dict(zip(value, row, strict=True)) for row in rows]
    if issubclass(kind, pandas.Series):
        index = value.index
        has_labels = index.name is not None or (len(index) and index.dtype.kind not in "iu")
        if shape != "list" and (shape or has_labels) and index.is_unique:
            return dict(zip(index.tolist(), value.tolist(), strict=True))
        return value.tolist()
    if issubclass(kind, (pandas.Index, pandas.api.extensions.ExtensionArray)):
        return list(value)
    if value is pandas.NA or value is pandas.NaT:
        return float("nan")
    if issubclass(kind, pandas.Timestamp):
        return value.isoformat().removesuffix("T00:00:00")
    return value
