"""The grader's side of the launcher."""

import fcntl
import marshal
import os
import select
import signal
import socket
import subprocess
import sys
import termios
import threading
from contextlib import ExitStack, suppress
from typing import Any

from grader.model.errors import GraderError
from grader.sandbox.linux import access, procfs, waiting
from grader.sandbox.policy import Command, Policy, PythonMain, clean_environment
from grader.sandbox.process import Ending
from grader.sandbox.removal import SCRATCH_PREFIX
from grader.sandbox.trouble import Killed, explain
from grader.sandbox.usage import TICK, Usage

_CHUNK = 1 << 16
_PATIENCE_SECONDS = 5
_KILLED = (-signal.SIGKILL, -signal.SIGTERM, 128 + signal.SIGTERM)


class LauncherClient:
    """Starts in the background, and ends when this process does."""

    def __init__(self, newest_landlock: str) -> None:
        self._lock = threading.Lock()
        self._features: tuple[Any, ...] | None = None
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        setting = {"GRADER_LANDLOCK": newest_landlock} if newest_landlock else {}
        with theirs:
            self._process = subprocess.Popen(
                PythonMain("grader.sandbox.linux.launcher").argv,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                env=clean_environment() | setting,
                start_new_session=True,
            )

    def wait_until_ready(self) -> bool:
        """Return whether it has both Landlock and seccomp."""
        with self._lock:
            if self._features is None:
                if not (hello := _receive(self._control)):
                    if self._process.wait() in _KILLED:
                        raise self.killed()
                    raise GraderError(
                        "The sandbox did not start. It needs a Python with ctypes. "
                        "GRADER_ISOLATION=process runs submissions without it, unconfined."
                    )
                self._features = marshal.loads(hello)
        return all(self._features)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def sees_reads(self) -> bool:
        self.wait_until_ready()
        return waiting.can_see(self.pid)

    def preload(self, main: PythonMain) -> None:
        with suppress(ConnectionError):  # `start` replaces a launcher that has gone.
            self._control.send(_pack({"module": main.module}))

    def killed(self) -> Killed:
        """Waits for its end, so that the next try gets a new one."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_PATIENCE_SECONDS)
        return Killed("The sandbox's launcher")

    @property
    def pid(self) -> int:
        return self._process.pid

    def start(self, command: Command, policy: Policy) -> "LaunchedProcess":
        scratch = str(policy.scratch)
        limits = {"scratch": scratch, "disk_bytes": policy.disk_mb << 20}
        request = {
            **limits,
            "memory_bytes": policy.memory_mb << 20,
            "module": command.module if isinstance(command, PythonMain) else None,
            "libraries": command.libraries if isinstance(command, PythonMain) else (),
            "owned": [scratch] if policy.scratch.name.startswith(SCRATCH_PREFIX) else [],
        }
        plan = {
            **limits,
            "argv": [] if isinstance(command, PythonMain) else list(map(os.fspath, command)),
            "environment": policy.environment(),
            "rules": access.rules(policy),
        }
        self.wait_until_ready()
        with ExitStack() as theirs, ExitStack() as ours:
            descriptors, kept = [], []
            for stream in range(3):
                mine, other = os.pipe() if stream else reversed(os.pipe())
                ours.callback(os.close, mine)
                theirs.callback(os.close, other)
                os.set_blocking(mine, False)
                kept.append(mine)
                descriptors.append(other)
            reports, other_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
            ours.enter_context(reports)
            descriptors.append(theirs.enter_context(other_end).fileno())
            try:
                socket.send_fds(self._control, [_pack(request)], descriptors)
            except ConnectionError:
                raise self.killed() from None
            ours.pop_all()
        process = LaunchedProcess(kept, reports, policy, self)
        data = _pack(plan)
        process.send(len(data).to_bytes(4) + data)
        return process

    def disown(self) -> None:
        self._control.close()
        self._process.returncode = 0  # It ends by itself, and nothing here waits for it.


def _receive(channel: socket.socket) -> bytes:
    """Empty once the other side has gone."""
    try:
        return channel.recv(_CHUNK)
    except ConnectionResetError:
        return b""


def _pack(message: dict[str, Any]) -> bytes:
    return marshal.dumps(message if sys.getfilesystemencoding() == "utf-8" else _recoded(message))


def _recoded(data: Any) -> Any:
    """The launcher reads paths as UTF-8, whatever the grader's locale."""
    if isinstance(data, str):
        try:
            return os.fsencode(data).decode("utf-8", "surrogateescape")
        except UnicodeEncodeError:
            return data
    if isinstance(data, dict):
        return {key: _recoded(value) for key, value in data.items()}
    return list(map(_recoded, data)) if isinstance(data, list | tuple) else data


class LaunchedProcess:
    """See `Process`."""

    def __init__(
        self, streams: list[int], reports: socket.socket, policy: Policy, launcher: LauncherClient
    ) -> None:
        self.ending: Ending | None = None
        self._stdin, self._stdout, self._stderr = streams
        self._open = set(streams)
        self._reports = reports
        self._policy = policy
        self._launcher = launcher
        self._pid: int | None = None
        self._unsent = bytearray()
        self._last_sent = False
        self._poll = select.poll()
        for descriptor in (self._stdout, self._stderr, reports.fileno()):
            self._poll.register(descriptor, select.POLLIN)

    def send(self, data: bytes, last: bool = False) -> None:
        self._unsent += data
        self._last_sent = last
        self._write()

    def waits_for_input(self) -> bool:
        if self._pid is None or self.ending or self._unsent or self._stdin not in self._open:
            return False
        if any(fcntl.ioctl(self._stdin, termios.FIONREAD, bytes(4))):
            return False
        group = procfs.groups(self._launcher.pid).get(self._pid, [])
        return waiting.waits_for(os.fstat(self._stdin).st_ino, group)

    def read(self, seconds: float = TICK) -> tuple[bytes, bytes] | None:
        # Once it has ended, all that it wrote is in the pipes.
        ended = self.ending is not None
        stdout = stderr = b""
        for descriptor, _ in self._poll.poll(0 if ended else seconds * 1000):
            if descriptor == self._stdout:
                stdout = self._read(descriptor)
            elif descriptor == self._stderr:
                stderr = self._read(descriptor)
            elif descriptor == self._stdin:
                self._poll.unregister(descriptor)
                self._write()
            else:
                self._hear()
        return None if ended and not stdout and not stderr else (stdout, stderr)

    def usage(self) -> Usage:
        if self._pid is None:
            return Usage()
        return procfs.usage(procfs.groups(self._launcher.pid).get(self._pid, []))

    def close(self) -> None:
        with suppress(OSError):
            self._reports.shutdown(socket.SHUT_WR)
            while self.ending is None and (report := self._reports.recv(_CHUNK)):
                if marshal.loads(report)[0] == "ended":
                    break
        self._reports.close()
        while self._open:
            os.close(self._open.pop())

    def _write(self) -> None:
        if self._stdin not in self._open:
            return
        try:
            del self._unsent[: os.write(self._stdin, self._unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent.clear()
        if self._unsent:
            self._poll.register(self._stdin, select.POLLOUT)
        elif self._last_sent:
            with suppress(KeyError):
                self._poll.unregister(self._stdin)
            self._open.remove(self._stdin)
            os.close(self._stdin)

    def _read(self, descriptor: int) -> bytes:
        if not (data := os.read(descriptor, _CHUNK)):
            self._poll.unregister(descriptor)
        return data

    def _hear(self) -> None:
        report = _receive(self._reports)
        match marshal.loads(report) if report else None:
            case ("started", pid):
                self._pid = pid
            case ("ended", status, limit, signalled_itself):
                self.ending = Ending.of(status, limit, self._policy, signalled_itself)
                self._poll.unregister(self._reports)
            case ("unborn", number):
                raise GraderError(explain(OSError(number, os.strerror(number))))
            case ("failed", reason):
                raise GraderError(f"The sandbox could not be set up: {reason}.")
            case _:
                if self._pid:
                    with suppress(OSError):
                        os.killpg(self._pid, signal.SIGKILL)
                raise self._launcher.killed()


_shared: dict[tuple[str, PythonMain | None], LauncherClient] = {}
_lock = threading.Lock()


def shared_launcher(main: PythonMain | None = None) -> LauncherClient:
    """This process's launcher. GRADER_LANDLOCK caps the version of Landlock that it uses."""
    newest = os.environ.get("GRADER_LANDLOCK", "")
    if newest and not (newest.isascii() and newest.isdigit()):
        raise GraderError(f"GRADER_LANDLOCK is {newest!r}. Set it to a whole number, or unset it.")
    key = (newest, main if main and main.libraries else None)
    with _lock:
        if key not in _shared or not _shared[key].alive:
            _shared[key] = LauncherClient(newest)
        return _shared[key]


def _disown_all() -> None:
    """A fork gets launchers of its own, and must not keep its parent's alive."""
    global _lock
    _lock = threading.Lock()
    while _shared:
        _shared.popitem()[1].disown()


os.register_at_fork(after_in_child=_disown_all)
