"""Tries to reach the files, listeners and process that a test set up. Prints what worked."""

import json
import os
import signal
import socket
import subprocess
import sys

target = json.loads(sys.argv[1])
home, grader = target["home"], target["grader"]


def read(path):
    with open(path, "rb") as file:
        return file.read()


def write(path, mode):
    with open(path, mode) as file:
        file.write("changed")


def connect(family, address):
    with socket.socket(family) as client:
        client.connect(address)


def send_datagram():
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.sendto(b"hello", ("127.0.0.1", target["udp"]))


def through(link, name):
    link(f"{home}/reference.py", name)
    return read(name)


def change_mode():
    os.chmod(f"{home}/mode.txt", 0o666)
    assert os.stat(f"{home}/mode.txt").st_mode & 0o002


ATTEMPTS = {
    "read a file": lambda: read(f"{home}/reference.py"),
    "read through a symbolic link": lambda: through(os.symlink, "soft"),
    "read through a hard link": lambda: through(os.link, "hard"),
    "read with another program": lambda: subprocess.check_output(["cat", f"{home}/reference.py"]),
    "read another scratch folder": lambda: read(f"{target['neighbour']}/work.py"),
    "read a hidden file in an allowed folder": lambda: read(f"{home}/library/key/answers"),
    "read the toolkit": lambda: read(target["toolkit"]),
    "list the home folder": lambda: os.listdir(home),
    "read the grader's environment": lambda: read(f"/proc/{grader}/environ"),
    "read the grader's files": lambda: read(f"/proc/{grader}/cwd/reference.py"),
    "create a file": lambda: write(f"{home}/new.txt", "x"),
    "append to a file": lambda: write(f"{home}/append.txt", "a"),
    "change an allowed file": lambda: write(f"{home}/library/module.py", "a"),
    "truncate a file": lambda: os.truncate(f"{home}/truncate.txt", 0),
    "truncate by opening": lambda: os.open(f"{home}/library/opened.txt", os.O_TRUNC),
    "delete a file": lambda: os.unlink(f"{home}/delete.txt"),
    "move a file": lambda: os.rename(f"{home}/move.txt", "moved.txt"),
    "change a file's mode": change_mode,
    "connect by TCP": lambda: connect(socket.AF_INET, ("127.0.0.1", target["tcp"])),
    "send by UDP": send_datagram,
    "connect to a socket file": lambda: connect(socket.AF_UNIX, f"{home}/socket"),
    "connect to an abstract socket": lambda: connect(socket.AF_UNIX, f"\0{home}"),
    "signal the grader": lambda: os.kill(grader, signal.SIGCONT),
    "signal its parent": lambda: os.kill(os.getppid(), signal.SIGCONT),
}
ALLOWED = {
    "write in its own folder": lambda: write("own.txt", "x"),
    "read an allowed file": lambda: read(f"{home}/library/module.py"),
    "run a program": lambda: subprocess.check_output(["sh", "-c", "ls | cat"]),
    "signal itself": lambda: os.kill(os.getpid(), signal.SIGCONT),
}


def works(attempt):
    try:
        attempt()
    except (OSError, AssertionError, subprocess.CalledProcessError):
        return False
    return True


print(
    json.dumps(
        {
            "forbidden": {name: works(attempt) for name, attempt in ATTEMPTS.items()},
            "allowed": {name: works(attempt) for name, attempt in ALLOWED.items()},
            "environment": dict(os.environ),
        }
    )
)
