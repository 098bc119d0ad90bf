"""Run one process under limits, and leave nothing behind.

    with Scratch() as scratch:
        policy = Policy(scratch=scratch.path, memory_mb=256)
        result = run(["sh", "main.sh"], policy, stdin=b"3 4", seconds=10)

`run` suits a whole program, and `start` a process to talk with. A fault of the machine raises
`GraderError` or `OSError`. Everything here may be used from several threads, and after a fork.
"""

from grader.sandbox.backend import Result, isolation, prepare, run, start
from grader.sandbox.policy import Policy, PythonMain
from grader.sandbox.process import Ending, Process, Stopwatch
from grader.sandbox.scratch import Scratch

__all__ = [
    "Ending",
    "Policy",
    "Process",
    "PythonMain",
    "Result",
    "Scratch",
    "Stopwatch",
    "isolation",
    "prepare",
    "run",
    "start",
]
