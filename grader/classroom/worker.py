"""A process that runs one job after another, for as long as its parent lives.

It reads a pickled function and then jobs from its standard input, and answers each on its
standard output. No submission's process gets either pipe.
"""

import _thread
import gc
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from socket import gethostname
from typing import IO, Any

from grader.classroom import task
from grader.classroom.downloads.listing import open_listing
from grader.model.errors import GraderError
from grader.sandbox import Killed

_CLEANUP_SECONDS = 3
_OWN_CPU_SECONDS = 120
"""For the grader's own work on one submission. Its code has limits of its own."""

_listing = cache(open_listing)


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    inbox: SimpleQueue[Any] = SimpleQueue()
    with suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
        _serve(inbox, replies)


def _serve(inbox: SimpleQueue[Any], replies: IO[bytes]) -> None:
    # Most objects are the assignment's, and stay. Searching them for garbage is lost time.
    gc.set_threshold(50_000)
    function = inbox.get()
    while (job := inbox.get()) is not None:
        try:
            reply = function(job)
        except (GraderError, OSError) as error:
            reply = GraderError(str(error))
        pickle.dump(reply, replies)
        replies.flush()
        gc.collect(1)


def grade(setting: task.Setting, job: task.Job) -> task.Result | None:
    """A class's job. Raises `GraderError` only where this machine must not grade at all."""
    try:
        task.require_confinement(setting.allow_unconfined, f"The worker on {gethostname()}")
    except Killed as error:
        return task.failure(setting, job, error)
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, _OWN_CPU_SECONDS)
    try:
        submission = job.submission or task.fetch(setting, _listing(setting.download), job)
        return task.grade(setting, job, submission)
    except Exception as error:
        return task.failure(setting, job, error)


def _listen(requests: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    """The pipe closes when the parent ends, even by `kill -9`. Then so does this process."""
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(requests))
    finally:
        threading.Thread(target=_stop, args=(inbox,), daemon=True).start()


def _stop(inbox: SimpleQueue[Any]) -> None:
    # An interruption unwinds the grading, which ends the submission's processes.
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    inbox.put(None)
    time.sleep(_CLEANUP_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    main()
