"""Grade programming assignments, level by level."""

from typing import TYPE_CHECKING, Any

from grader.model.errors import GraderError
from grader.version import VERSION as __version__

if TYPE_CHECKING:
    from grader.api import check, load_assignment, write_reports
    from grader.model.assignment import Assignment
    from grader.model.report import Report

__all__ = [
    "Assignment",
    "GraderError",
    "Report",
    "__version__",
    "check",
    "load_assignment",
    "write_reports",
]


def __getattr__(name: str) -> Any:
    # pytest imports this package on every run, so the API loads only when it is used.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute '{name}'")
    from grader import api

    return getattr(api, name)
