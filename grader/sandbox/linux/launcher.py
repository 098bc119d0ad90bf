"""A clean process that forks sandboxed ones, holds them to their limits and ends them.

It outlives the grader just long enough to clean up. What it remembers every fork inherits, so it
never sees a command, a submission or an answer: a fork reads its own plan from its standard input.

Its own standard input is a socket. A request on it comes with four descriptors: the three
standard streams of the new process, and a socket for reports on it. Shutting that socket down
ends the process. A request without descriptors names a module to import ahead of its use.
"""

import gc
import marshal
import os
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

from grader.sandbox.linux import procfs, senders, syscalls
from grader.sandbox.linux.confine import confine, probe
from grader.sandbox.removal import remove_tree
from grader.sandbox.usage import TICK, Limit, Quota

_PATROL_SECONDS = 2 * TICK
_REPORTS = 3
_CANNOT_RUN = 127


class Job:
    def __init__(self, pid: int, reports: int, quota: Quota) -> None:
        self.sent = senders.Sent(pid)
        self.listener: int | None = None
        self.reports = reports
        self.quota = quota


class Launcher:
    def __init__(self) -> None:
        self._control = socket.socket(fileno=0)
        newest = int(os.environ.get("GRADER_LANDLOCK", sys.maxsize))
        self._features = probe(newest)
        if not all(self._features):  # The fork that tried them may have been killed.
            self._features = probe(newest)
        self._pid = os.getpid()
        self._jobs: dict[int, Job] = {}
        self._folders: set[str] = set()
        self._requests: dict[str, int] = {}
        self._poll = select.poll()
        self._poll.register(self._control, select.POLLIN)
        # Each fork hands over its listener here, and closes both ends before it runs anything.
        self._listeners, self._handover = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._poll.register(self._listeners, select.POLLIN)
        self._child_ended, wakeup = os.pipe2(os.O_NONBLOCK)
        self._poll.register(self._child_ended, select.POLLIN)
        signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
        syscalls.prctl(syscalls.SET_CHILD_SUBREAPER, 1)

    def serve(self) -> None:
        """Return once the grader has gone."""
        self._control.send(marshal.dumps(tuple(self._features)))
        patrolled = time.monotonic()
        while True:
            if not self._jobs:
                self._poll.poll()
                patrolled = time.monotonic()
            wait = max(0.0, patrolled + _PATROL_SECONDS - time.monotonic())
            ready = dict(self._poll.poll(wait * 1000))
            for pid, job in list(self._jobs.items()):
                if job.reports in ready:
                    self._finish(pid)
                elif job.listener in ready:
                    if ready[job.listener] & select.POLLIN:
                        job.sent.note(job.listener)
                    else:
                        self._close_listener(job)
            if self._child_ended in ready:
                self._reap()
            if self._listeners.fileno() in ready:
                self._take_listener()
            if self._control.fileno() in ready:
                request, descriptors, _, _ = socket.recv_fds(self._control, 1 << 16, 4)
                if not request:
                    return
                if descriptors:
                    self._start(marshal.loads(request), descriptors)
                else:
                    __import__(marshal.loads(request)["module"])
            if time.monotonic() >= patrolled + _PATROL_SECONDS:
                self._patrol()
                patrolled = time.monotonic()

    def clean_up(self) -> None:
        self._control.close()  # A grader that lives on must turn to a new launcher.
        for pid in list(self._jobs):
            self._finish(pid)
        for folder in self._folders:
            remove_tree(folder)

    def _start(self, request: dict[str, Any], descriptors: list[int]) -> None:
        *streams, reports = descriptors
        self._folders = {*filter(os.path.isdir, self._folders), *request["owned"]}
        try:
            quota = Quota(request["scratch"], request["memory_bytes"], request["disk_bytes"])
            module = self._load(request) if request["module"] else None
            pid = os.fork()
        except OSError as error:
            _report(reports, "unborn", error.errno)
            os.close(reports)
        else:
            if pid == 0:
                self._become(module, descriptors)
            self._jobs[pid] = Job(pid, reports, quota)
            self._poll.register(reports, select.POLLRDHUP)
            _report(reports, "started", pid)
        for stream in streams:
            os.close(stream)

    def _take_listener(self) -> None:
        pid, (listener,), _, _ = socket.recv_fds(self._listeners, 16, 1)
        if job := self._jobs.get(int(pid)):
            job.listener = listener
            self._poll.register(listener, select.POLLIN)
        else:
            os.close(listener)

    def _close_listener(self, job: Job) -> None:
        listener, job.listener = job.listener, None
        if listener is not None:
            self._poll.unregister(listener)
            os.close(listener)

    def _load(self, request: dict[str, Any]) -> ModuleType:
        name = request["module"]
        module = __import__(name, fromlist=["main"])
        self._requests[name] = self._requests.get(name, 0) + 1
        if request["libraries"]:
            if self._requests[name] == 1:
                module.import_libraries(dict(request["libraries"]))
        elif self._requests[name] == 3:
            module.warm_up()
        gc.freeze()  # A collection in a fork would copy every page that it looks at.
        return module

    def _become(self, module: ModuleType | None, descriptors: list[int]) -> NoReturn:
        reports = descriptors[_REPORTS]
        try:
            os.setsid()
            signal.set_wakeup_fd(-1)
            for number in (signal.SIGCHLD, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            if self._features.seccomp and (listener := senders.listen()) is not None:
                socket.send_fds(self._handover, [b"%d" % os.getpid()], [listener])
            for target, descriptor in enumerate(descriptors):
                os.dup2(descriptor, target)
            reports = _REPORTS
            os.closerange(_REPORTS + 1, os.sysconf("SC_OPEN_MAX"))
            plan = marshal.loads(_read_exactly(int.from_bytes(_read_exactly(4))))
            confine(self._features, plan, self._pid)
            os.close(_REPORTS)
        except BaseException as error:
            if isinstance(error, SystemExit):  # SIGTERM met the launcher's handler.
                os.kill(os.getpid(), signal.SIGKILL)
            _report(reports, "failed", str(error))
            os._exit(1)
        _run(module, plan["argv"], plan["environment"])

    def _reap(self) -> None:
        os.read(self._child_ended, 1 << 16)
        with suppress(ChildProcessError):
            # A leader is reaped only once its group is killed: till then its number is not reused.
            while child := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                if child.si_pid in self._jobs:
                    self._finish(child.si_pid)
                else:
                    os.waitpid(child.si_pid, 0)

    def _patrol(self) -> None:
        groups = procfs.groups(self._pid) if self._jobs else {}
        for pid, job in list(self._jobs.items()):
            members = groups.get(pid, [])
            usage = procfs.usage(members, notes_sleep=False)
            if limit := job.quota.exceeded(usage, procfs.unlinked_bytes(members)):
                self._finish(pid, limit)

    def _finish(self, pid: int, limit: Limit | None = None) -> None:
        job = self._jobs.pop(pid)
        status = _end_group(pid)
        while not self._features.seccomp and (strays := self._strays()):
            for stray in strays:
                _end_group(stray)
        _report(job.reports, "ended", status, limit, job.sent.explains(status))
        self._close_listener(job)
        self._poll.unregister(job.reports)
        os.close(job.reports)

    def _strays(self) -> list[int]:
        """Orphans that left their group, as they can where there is no seccomp."""
        return [
            pid
            for group, pids in procfs.groups(self._pid).items()
            for pid in pids
            if not self._jobs.keys() & {group, pid} and procfs.parent(pid) == self._pid
        ]


def _end_group(leader: int) -> int:
    """Kill and reap a child and its group, and return the child's exit status."""
    with suppress(ProcessLookupError):
        os.kill(leader, signal.SIGKILL)  # It may not have made its group yet.
        os.killpg(leader, signal.SIGKILL)
    status = 0
    with suppress(ChildProcessError):
        status = os.waitpid(leader, 0)[1]
        while True:
            os.waitpid(-leader, 0)
    return os.waitstatus_to_exitcode(status)


def _run(module: ModuleType | None, argv: list[str], environment: dict[str, str]) -> NoReturn:
    try:
        if module:
            os.environ.pop("GRADER_LANDLOCK", None)
            os.environ.update(environment)
            module.main()
            os._exit(0)
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them.
            signal.signal(number, signal.SIG_DFL)
        os.execvpe(argv[0], argv, environment)
    except BaseException as error:
        reason = error.strerror if isinstance(error, OSError) else repr(error)
        os.write(2, f"{' '.join(argv[:1])}: {reason}\n".encode(errors="replace"))
    finally:
        os._exit(_CANNOT_RUN)


def _read_exactly(size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := os.read(0, size - len(data))):
            raise EOFError
        data += more
    return data


def _report(reports: int, *message: object) -> None:
    with suppress(OSError):  # The grader may have gone.
        os.write(reports, marshal.dumps(message))  # type: ignore[arg-type]


def main() -> None:
    launcher = Launcher()
    try:
        with suppress(ConnectionError):
            launcher.serve()
    finally:
        launcher.clean_up()
    os._exit(0)
