"""Run git on a scratch repository that holds a student's objects and refs, and nothing else."""

import os
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from grader.intake.entries import MB
from grader.intake.refusals import Final
from grader.model.errors import GraderError

SECONDS = 60
MAX_OUTPUT = 24 * MB


def damaged(why: str) -> Final:
    return Final("damaged-repository", f"The repository cannot be read: {why}.")


class Git:
    def __init__(self, folder: Path) -> None:
        program = shutil.which("git")
        if program is None:
            raise GraderError("This assignment is handed in as a git repository. Install git.")
        self._command = [program, "--no-replace-objects", f"--git-dir={folder}"]
        self._folder = folder
        self._environment = {
            **{name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ},
            "HOME": str(folder),
            "LC_ALL": "C",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ALLOW_PROTOCOL": "none",
            # A few bytes of a pack can ask for gigabytes.
            "GIT_ALLOC_LIMIT": "512m",
        }

    def output(self, *arguments: str, feed: bytes = b"", may_be_cut: bool = False) -> bytes:
        """What a command prints, given all its input at once."""
        with self.running(*arguments) as (process, input, output):
            # A git that has already failed is told by its exit status.
            with suppress(OSError), input:
                input.write(feed)
            data = output.read(MAX_OUTPUT + 1)
            if len(data) > MAX_OUTPUT:
                if not may_be_cut:
                    raise damaged("it has too many files or commits")
            elif process.wait() and not may_be_cut:
                raise damaged("it is damaged, or parts of it are kept elsewhere")
        return data

    @contextmanager
    def running(
        self, *arguments: str
    ) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes], IO[bytes]]]:
        """The process, its input and its output. It ends with the block, or after `SECONDS`."""
        with subprocess.Popen(
            [*self._command, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder,
            env=self._environment,
        ) as process:
            assert process.stdin and process.stdout
            watchdog = threading.Timer(SECONDS, process.kill)
            watchdog.start()
            try:
                yield process, process.stdin, process.stdout
            finally:
                watchdog.cancel()
                watchdog.join()
                process.kill()
                with suppress(OSError):
                    process.stdin.close()
