"""Run the toolkit from a fresh clone. The first use sets up `.venv`.

python3 dev.py demo             grade a sample
python3 dev.py test [ARGS]      run the tests; ARGS go to pytest
python3 dev.py smoke [ARGS]     run each main command once, on the Python that runs this
python3 dev.py lint             run ruff, mypy and import-linter
python3 dev.py keys             record the bundled assignments' answer keys anew
python3 dev.py grader ARGS      run any grader command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# The smoke tests are for trying other Pythons, each of which needs an environment of its own.
_OWN = f"smoke-3.{sys.version_info.minor}" if sys.argv[1:2] == ["smoke"] else ""
VENV = ROOT / ".venv" / _OWN
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
SAMPLE = ROOT / "samples" / "tennis" / "several-faults" / "tennis.py"
SMOKE_TESTS = ("tests/test_smoke.py", "tests/languages/python/test_versions.py")
OLDEST_PYTHON = (3, 11)
RECORD_KEYS = "from grader import answers; answers.renew_bundled()"


def run(program: str, *args: object) -> int:
    return subprocess.call([str(SCRIPTS / program), *map(str, args)])


def set_up(extras: str = "") -> None:
    """Install into `.venv`, unless this pyproject.toml is installed there already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / ("installed-dev" if extras else "installed")
    if stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print(f"Setting up {VENV} ...", file=sys.stderr, flush=True)
    pip = [sys.executable, "-m", "pip", "--python", str(SCRIPTS / "python")]
    if succeeds(sys.executable, "-m", "venv", str(VENV)):
        pip = [str(SCRIPTS / "python"), "-m", "pip"]
    elif not (
        succeeds(sys.executable, "-m", "venv", "--without-pip", str(VENV)) and succeeds(*pip, "-V")
    ):
        sys.exit(f"Could not create {VENV}. On Debian or Ubuntu, install python3-venv.")
    install = [
        *pip,
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        f".{extras}",
    ]
    if subprocess.call(install, cwd=ROOT):
        sys.exit("pip could not install the toolkit. Its message above says why.")
    stamp.write_text(wanted, encoding="ascii")


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def main(task: str = "", *args: str) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The toolkit needs Python 3.11 or later.")
    if task == "demo":
        set_up()
        # The sample has faults on purpose, so a failed check is no failure of the demo.
        return 0 if run("grader", "check", "tennis", SAMPLE, *args) in (0, 1) else 2
    if task == "grader":
        set_up()
        return run("grader", *args)
    if task == "keys":
        set_up()
        return run("python", "-c", RECORD_KEYS)
    if task == "smoke":
        set_up("[smoke]")
        os.chdir(ROOT)
        return run("pytest", *SMOKE_TESTS, *args)
    if task not in ("test", "lint"):
        sys.exit(__doc__)
    set_up("[dev,cluster]")
    os.chdir(ROOT)
    if task == "test":
        return run("pytest", "-n", "auto", "--maxprocesses", 4, "--dist", "worksteal", *args)
    return run("ruff", "check") or run("mypy", "--strict") or run("lint-imports")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
