"""`grader check` on the kit around this folder. The kit's check.py runs it."""

import sys
from pathlib import Path

from grader.cli import main

kit = Path(__file__).resolve().parent.parent
main(["check", str(kit), *sys.argv[1:]], "grader", default_map={"check": {"submission": kit}})
