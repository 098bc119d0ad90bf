"""Run one process under limits, and leave nothing behind.

    with Scratch() as scratch:
        policy = Policy(scratch=scratch.path, memory_mb=256)
        result = run(["sh", "main.sh"], policy, stdin=b"3 4", seconds=10)

`run` suits a whole program, and `start` a process to talk with. A fault of the machine raises
`GraderError` or `OSError`, and `Killed` is one that is worth a second try. Everything here may be
used from several threads, and after a fork.
"""

from grader.sandbox.backend import Result, isolation, prepare, run, sees_reads, start
from grader.sandbox.policy import Policy, PythonMain
from grader.sandbox.process import Ending, Process, Stopwatch, ending_of
from grader.sandbox.scratch import Scratch
from grader.sandbox.trouble import Killed, again_if_killed, explain, inherited_limits
from grader.sandbox.turns import Turn

__all__ = [
    "Ending",
    "Killed",
    "Policy",
    "Process",
    "PythonMain",
    "Result",
    "Scratch",
    "Stopwatch",
    "Turn",
    "again_if_killed",
    "ending_of",
    "explain",
    "inherited_limits",
    "isolation",
    "prepare",
    "run",
    "sees_reads",
    "start",
]
