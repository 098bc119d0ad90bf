"""Grade on a Dask cluster. Each of its threads hands jobs to a local `Worker`."""

import pickle
import threading
import uuid
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from socket import gethostname
from typing import Any

from grader.cache import grader_sha256
from grader.classroom import task
from grader.classroom.downloads.listing import Listing
from grader.classroom.pool import Worker
from grader.classroom.task import Batch, Job, Result, Setting, failure
from grader.classroom.worker import grade
from grader.model.errors import GraderError

_CONNECT_SECONDS = 10
_JOBS_A_THREAD = 3

_workers: dict[int, tuple[str, Worker[Job, Result | None]]] = {}
"""On a Dask worker, by thread: the run that it last worked for, and its process."""


def run(
    setting: Setting, jobs: list[Job], listing: Listing, address: str, say: Callable[[str], None]
) -> Generator[Batch, None, None]:
    """Yield the jobs as they finish. Dask gives the jobs of a lost worker to another."""
    if not jobs:
        return
    dask = _distributed()
    run_id = uuid.uuid4().hex
    try:
        with dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False) as client:
            if not client.nthreads():
                say(f"Waiting for a worker to join {address}.")
            try:
                yield from _dispatch(client, run_id, setting, deque(jobs), listing)
            finally:
                # A worker that is missed here replaces its process in the next run.
                with suppress(Exception):
                    client.run(_release, run_id, on_error="ignore", wait=False)
    except (OSError, ValueError, CancelledError) as error:
        raise GraderError(
            f"The Dask scheduler at {address} cannot be reached ({error}). "
            "See that it is running, then run the same command again."
        ) from error


def _distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise GraderError(
            "--scheduler needs Dask. Install level-grader with its extra `cluster`."
        ) from None
    return distributed


def _dispatch(
    client: Any, run_id: str, setting: Setting, waiting: deque[Job], listing: Listing
) -> Generator[Batch, None, None]:
    # As a task's result it travels once to each worker, and is made again if they are all lost.
    shared = client.submit(bytes, pickle.dumps(setting), key=f"setting-{run_id}")
    running: dict[Any, Job] = {}
    finished = _distributed().as_completed(loop=client.loop)
    while waiting or running:
        room = _JOBS_A_THREAD * max(1, sum(client.nthreads().values()))
        while waiting and len(running) < room:
            job = waiting.popleft()
            try:
                packed = pickle.dumps(replace(job, submission=task.fetch(setting, listing, job)))
            except Exception as error:
                yield [(job, task.failure(setting, job, error))]
                continue
            future = client.submit(_grade, run_id, grader_sha256(), shared, packed, pure=False)
            running[future] = job
            finished.add(future)
        if running:
            done = [(running.pop(future), future) for future in finished.next_batch()]
            yield [(job, _result(future, setting, job)) for job, future in done]


def _result(future: Any, setting: Setting, job: Job) -> Result | None:
    try:
        result: Result | None = future.result()
    except (GraderError, OSError, CancelledError):
        raise
    except Exception as error:
        return task.failure(setting, job, error)
    return result


def _grade(run_id: str, version: str, setting: bytes, job: bytes) -> Result | None:
    if version != grader_sha256():
        raise GraderError(
            f"The worker on {gethostname()} has another version of level-grader. "
            "Install the same one there, and restart the worker."
        )
    thread = threading.get_ident()
    last_run, worker = _workers.get(thread, ("", None))
    if worker is None or last_run != run_id:
        if worker:
            worker.close()
        shared = pickle.loads(setting)
        worker = Worker(partial(grade, shared), partial(failure, shared))
        _workers[thread] = run_id, worker
    return worker.run(pickle.loads(job))


async def _release(run_id: str) -> None:
    for last_run, worker in list(_workers.values()):
        if last_run == run_id:
            threading.Thread(target=worker.close, daemon=True).start()
