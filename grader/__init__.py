"""Grade programming assignments, level by level."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from grader.model.errors import GraderError
from grader.version import VERSION as __version__

if TYPE_CHECKING:
    from grader.api import (
        check,
        export,
        grade,
        load_assignment,
        new,
        package,
        similar,
        validate,
        write_reports,
    )
    from grader.authoring.new import Created
    from grader.authoring.validate import TrialResult, Validation
    from grader.classroom.export import ExportedSheet
    from grader.classroom.run import Grade, GradedClass
    from grader.model.assignment import Assignment
    from grader.model.report import Report
    from grader.similarity.run import SimilarWork

__all__ = [
    "Assignment",
    "Created",
    "ExportedSheet",
    "Grade",
    "GradedClass",
    "GraderError",
    "Report",
    "SimilarWork",
    "TrialResult",
    "Validation",
    "__version__",
    "check",
    "export",
    "grade",
    "load_assignment",
    "new",
    "package",
    "similar",
    "validate",
    "write_reports",
]
_RESULTS = {
    "Created": "authoring.new",
    "ExportedSheet": "classroom.export",
    "SimilarWork": "similarity.run",
    **dict.fromkeys(("Grade", "GradedClass"), "classroom.run"),
    **dict.fromkeys(("TrialResult", "Validation"), "authoring.validate"),
}


def __getattr__(name: str) -> Any:
    # pytest imports this package on every run, so the API loads only when it is used.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute '{name}'")
    return getattr(import_module(f"grader.{_RESULTS.get(name, 'api')}"), name)
