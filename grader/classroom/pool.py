"""Run jobs on this machine's cores. A worker that dies costs only the job that it had."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from queue import Empty, Queue
from typing import Generic, TypeVar

from grader.model.errors import GraderError

J = TypeVar("J")
R = TypeVar("R")
_ATTEMPTS = 2
_PATIENCE_SECONDS = 5
_UNSAVED_A_WORKER = 8


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Worker(Generic[J, R]):
    """A `classroom.worker` process, started when it is first needed and again if it dies."""

    def __init__(self, task: Callable[[J], R], if_dead: Callable[[J, GraderError], R] | None):
        self._task, self._if_dead = task, if_dead
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False
        self._starting = threading.Lock()

    def run(self, job: J) -> R:
        """Raises the task's `GraderError`. A job that kills it twice gets `if_dead`'s result."""
        for _ in range(_ATTEMPTS):
            try:
                reply = self._ask(job)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
                why = self._reap() or error
                continue
            if isinstance(reply, GraderError):
                raise reply
            return reply
        failed = GraderError(f"The grader's own process failed on this submission ({why}).")
        if self._if_dead:
            return self._if_dead(job, failed)
        raise GraderError(f"{failed} Try again with fewer --jobs.")

    def dismiss(self) -> None:
        """Closing its input makes it clean up and end."""
        with self._starting:
            self._dismissed = True
            if self._process and self._process.stdin:
                with suppress(OSError):
                    self._process.stdin.close()

    def close(self) -> None:
        self.dismiss()
        self._reap()

    def _ask(self, job: J) -> R | GraderError:
        with self._starting:
            if self._dismissed:
                raise GraderError("Grading was stopped.")
            is_new = self._process is None
            process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        for message in (self._task, job) if is_new else (job,):
            pickle.dump(message, process.stdin)
        process.stdin.flush()
        reply: R | GraderError = pickle.load(process.stdout)
        return reply

    def _reap(self) -> str:
        with self._starting:
            process, self._process = self._process, None
        if process is None:
            return ""
        with suppress(OSError), process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_PATIENCE_SECONDS)
            process.kill()
        status = process.wait()
        return (
            "it was killed, perhaps for want of memory" if status == -9 else f"exit status {status}"
        )


def _start() -> subprocess.Popen[bytes]:
    # With -P no student's `random.py` in the current folder is imported. In a session of its own
    # the worker misses Ctrl-C, which would otherwise reach a submission and fail its check.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "grader.classroom.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )


def run(
    task: Callable[[J], R],
    jobs: Sequence[J],
    count: int | None,
    if_dead: Callable[[J, GraderError], R] | None = None,
) -> Generator[list[tuple[J, R]], None, None]:
    """Yield the jobs as they finish. Closing the generator ends the workers."""
    waiting = deque(jobs)
    workers = [Worker(task, if_dead) for _ in jobs[: count or _cores()]]
    finished: Queue[tuple[J, R] | Exception] = Queue(len(workers) * _UNSAVED_A_WORKER)

    def attend(worker: Worker[J, R]) -> None:
        try:
            while (job := _take(waiting)) is not None:
                finished.put((job, worker.run(job)))
        except Exception as error:
            finished.put(error)

    threads = [threading.Thread(target=attend, args=(each,), daemon=True) for each in workers]
    try:
        for thread in threads:
            thread.start()
        left = len(jobs)
        while left:
            news = [finished.get(), *(finished.get() for _ in range(finished.qsize()))]
            yield [each for each in news if not isinstance(each, Exception)]
            for each in news:
                if isinstance(each, Exception):
                    raise each
            left -= len(news)
    finally:
        waiting.clear()
        for worker in workers:
            worker.dismiss()
        while any(thread.is_alive() for thread in threads):
            with suppress(Empty):
                finished.get(timeout=0.01)
        for worker in workers:
            worker.close()


def in_order(task: Callable[[J], R], jobs: Sequence[J], count: int | None) -> Iterator[R]:
    """Like `map`. Where one worker would do, the jobs run in this process."""
    if min(count or _cores(), len(jobs)) <= 1:
        yield from map(task, jobs)
        return
    results: dict[int, R] = {}
    with closing(run(task, jobs, count)) as finished:
        for job in jobs:
            while id(job) not in results:
                results |= {id(done): result for done, result in next(finished)}
            yield results[id(job)]


def _take(waiting: deque[J]) -> J | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
