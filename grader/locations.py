"""Where the toolkit's own data lies, in a checkout and once installed."""

import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (PACKAGE / "reports").is_dir()

TEMPLATES = (PACKAGE if _INSTALLED else PACKAGE.parent) / "reports"
BUNDLED = PACKAGE / "bundled" if _INSTALLED else PACKAGE.parent
"""Holds `testsuites`, `reference` and `samples`. A student's kit has no such folder."""


def cache_folder() -> Path:
    """Where results that can be rebuilt are kept. It may not exist, or not be writable."""
    if chosen := os.environ.get("GRADER_CACHE"):
        return Path(chosen).absolute()
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    return Path(os.environ.get(variable) or os.path.expanduser("~/.cache")) / "level-grader"
