#!/usr/bin/env python3
# level-grader: launcher (this line keeps the file from being graded as your work)
"""Checks your work. Run it as `python3 check.py`, or on Windows as `py check.py`.

The first run installs a few libraries into .grader/venv, and changes nothing else.
"""

# Any Python, however old, must get far enough to say what to install.
# ruff: noqa: RUF005, UP031

import sys

# A student's random.py beside this file must not stand in for the standard library's.
if not getattr(sys.flags, "safe_path", False):
    del sys.path[0]

import os
import shutil
import subprocess

OLDEST = (3, 11)
WINDOWS = sys.platform == "win32"
HOME = os.path.join(os.path.dirname(os.path.abspath(__file__)), ".grader")
REQUIREMENTS = os.path.join(HOME, "requirements.txt")
VENV = os.path.join(HOME, "venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if WINDOWS else ("bin", "python")))
RECEIPT = os.path.join(VENV, "installed.txt")

HOW_TO_INSTALL = {
    "win32": "or with: winget install Python.Python.3.13",
    "darwin": "or with: brew install python",
}.get(sys.platform, "or on Debian and Ubuntu with: sudo apt install python3.11 python3.11-venv")


def stop(message):
    sys.stderr.write(message + "\n")
    sys.exit(2)


def run(command):
    """Whether it succeeded, and what it printed."""
    try:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        return False, str(error)
    output = process.communicate()[0].decode("ascii", "ignore")
    return process.returncode == 0, output.strip()


def read(path):
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        return file.read()


def recent_python():
    """This Python, or a newer one that is installed beside it."""
    if sys.version_info >= OLDEST:
        return [sys.executable]
    test = "import sys; sys.exit(sys.version_info < %r)" % (OLDEST,)
    numbered = [["python3.%d" % minor] for minor in range(OLDEST[1], OLDEST[1] + 10)]
    for command in [["py", "-3"], ["python3"]] + numbered:
        if run(command + ["-E", "-c", test])[0]:
            return command
    return stop(
        "Checking needs Python %d.%d or later, and this is Python %d.%d.\n"
        "Install it from https://www.python.org/downloads/\n%s\nThen run this command again."
        % (OLDEST + sys.version_info[:2] + (HOW_TO_INSTALL,))
    )


def is_set_up():
    """A Python that was upgraded or removed leaves its environments broken."""
    return read(RECEIPT) == read(REQUIREMENTS) and run([PYTHON, "-I", "-c", "import pip"])[0]


def set_up():
    python = recent_python()
    sys.stderr.write("Setting up. This happens once, needs the internet, and takes a minute.\n")
    shutil.rmtree(VENV, ignore_errors=True)
    made, output = run(python + ["-I", "-m", "venv", VENV])
    if not made:
        stop(
            "%s\n\nPython could not make %s.\nOn Debian and Ubuntu, first run: "
            "sudo apt install python3-venv\nElsewhere, move this folder to a place where you "
            "may write." % (output, VENV)
        )
    installed, output = run([PYTHON, "-I", "-m", "pip", "install", "-q", "-r", REQUIREMENTS])
    if not installed:
        stop(
            "%s\n\nThe libraries could not be installed. Connect to the internet, and run this "
            "command again." % output[-1500:]
        )
    shutil.copyfile(REQUIREMENTS, RECEIPT)


def main():
    if not os.path.isfile(REQUIREMENTS):
        stop(
            "The folder .grader is missing beside check.py. Unpack the whole kit, and work in "
            "its folder."
        )
    if not is_set_up():
        set_up()
    return subprocess.call([PYTHON, "-E", "-s", HOME] + sys.argv[1:])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
