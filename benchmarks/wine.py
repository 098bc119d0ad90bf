"""Whether a Tennis kit grades on Windows builds of Python and Java, under Wine, as it does here.

    apt install wine wine64 binutils-mingw-w64-x86-64
    python benchmarks/wine.py FOLDER [--language python] [--case hang]

It needs Linux, micromamba and a JDK. FOLDER keeps Wine's drive, the Windows programs and the kit
for the next run. The exit status is 1 if any case differs.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "samples" / "tennis"
FILES = {"python": "tennis.py", "java": "Tennis.java"}
CALL_OUT = {"python": "return self._call\n", "java": "return call;"}
AT_DEUCE = {
    "python": 'if self._call == "Deuce":\n            {}\n        return self._call\n',
    "java": 'if (call.equals("Deuce")) {{ {} }} return call;',
}
HANG = {"python": "while True: pass", "java": "while (true) { }"}
CRASH = {
    "python": "import faulthandler; faulthandler._sigsegv()",
    "java": 'try { Class<?> c = Class.forName("sun.misc.Unsafe");'
    ' var f = c.getDeclaredField("theUnsafe"); f.setAccessible(true);'
    ' c.getMethod("putAddress", long.class, long.class).invoke(f.get(null), 0L, 0L);'
    " } catch (Exception e) { }",
}
SLIP = {
    "python": ("def get_call_out(self):", "def get_call_out(self)"),
    "java": ("return call;", "return call"),
}
HOME = {
    "python": "import pathlib; assert pathlib.Path.home().is_dir()",
    "java": 'if (!new java.io.File(System.getProperty("user.home")).isDirectory()) return "";',
}
CASES = ("correct", "faulty", "slip", "hang", "crash", "home")
SECONDS = 600


def source(case: str, language: str) -> str:
    sample = "forty-all" if case == "faulty" else "correct-pairs"
    text = (SAMPLES / sample / FILES[language]).read_text(encoding="utf-8")
    if case == "slip":
        old, new = SLIP[language]
    elif statements := {"hang": HANG, "crash": CRASH, "home": HOME}.get(case):
        old, new = CALL_OUT[language], AT_DEUCE[language].format(statements[language])
    else:
        return text
    assert text.count(old) == 1, f"{sample} has changed"
    return text.replace(old, new)


def run(*command: object, **options) -> subprocess.CompletedProcess:
    """With pipes: under Wine, Python cannot start on other kinds of standard stream."""
    words = [str(word) for word in command]
    return subprocess.run(words, input=b"", capture_output=True, timeout=SECONDS, **options)


def must(*command: object, **options) -> None:
    done = run(*command, **options)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")


def windows(path: Path) -> str:
    return "C:\\" + "\\".join(path.parts[path.parts.index("drive_c") + 1 :])


def set_up_wine(folder: Path, programs: Path, temporary: Path, env: dict[str, str]) -> None:
    must("wine", "winecfg", "-v", "win10", env=env)
    for name in ("TEMP", "TMP"):
        setting = ("HKCU\\Environment", "/f", "/v", name, "/d", windows(temporary))
        must("wine", "reg", "add", *setting, env=env)
    # pydantic needs one function of a library that Wine 8 lacks.
    exports = folder / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
    library = programs.parent / "windows" / "system32" / "bcryptprimitives.dll"
    must("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, exports)
    conda = ("micromamba", "create", "-y", "--platform", "win-64", "-c", "conda-forge")
    must(*conda, "-p", folder / "conda", "python=3.11", "openjdk=17")
    (folder / "conda").rename(programs)


def make_kit(kit: Path, wheels: Path) -> None:
    """From today's code, but with the libraries that an earlier run installed."""
    fresh = kit.with_name("fresh")
    shutil.rmtree(fresh, ignore_errors=True)
    must(sys.executable, "-m", "grader", "package", "tennis", "--for", "students", "--out", fresh)
    if (kit / ".grader" / "venv").is_dir():
        (kit / ".grader" / "venv").rename(fresh / ".grader" / "venv")
    pip = (sys.executable, "-m", "pip", "download", "--only-binary=:all:", "-d", wheels)
    target = ("--platform", "win_amd64", "--python-version", "3.11")
    # pip reads markers as on this system, and so would miss what click needs on Windows.
    must(*pip, *target, "colorama", "-r", fresh / ".grader" / "requirements.txt")
    shutil.rmtree(kit, ignore_errors=True)
    fresh.rename(kit)


def grade(out: Path, *command: object, **options) -> dict[str, object]:
    """What must be the same on both systems. The wording of a crash is not."""
    shutil.rmtree(out, ignore_errors=True)
    done = run(*command, **options)
    printed = (done.stdout + done.stderr).decode(errors="replace")
    if not (out / "report.json").is_file():
        sys.exit(f"No report, and exit status {done.returncode}:\n{printed}")
    (out / "printed.txt").write_text(printed, encoding="utf-8")
    report = json.loads((out / "report.json").read_bytes())
    return {
        "score": report["score"],
        "exit status": done.returncode,
        "checks": [(check["name"], check["status"], check["score"]) for check in report["checks"]],
        "suspects": [cause["suspects"] for cause in report["causes"]],
        "adjustments": report["adjustments"],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", choices=FILES, action="append")
    parser.add_argument("--case", choices=CASES, action="append")
    options = parser.parse_args()
    folder = options.folder.resolve()
    drive = folder / "wine" / "drive_c"
    programs, student = drive / "Python and Java", drive / "Zoë Smith"
    kit, temporary = student / "tennis kit (1)", student / "temp files"
    env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")} | {
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(drive.parent),
        "WINEDEBUG": "-all",
        # Three would wait in a dialog. The desktop would inherit a pipe, and hold it open.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,explorer.exe=",
        "WINEPATH": windows(programs / "Library" / "bin"),
        "JAVA_HOME": windows(programs / "Library" / "lib" / "jvm"),
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": windows(drive / "wheels"),
    }
    folder.mkdir(parents=True, exist_ok=True)
    if not programs.is_dir():
        set_up_wine(folder, programs, temporary, env)
    temporary.mkdir(parents=True, exist_ok=True)
    make_kit(kit, drive / "wheels")
    starters = {name: (kit / name).read_bytes() for name in FILES.values()}
    differing = 0
    for language in options.language or FILES:
        for case in options.case or CASES:
            solution = kit / FILES[language]
            solution.write_text(source(case, language), encoding="utf-8", newline="\r\n")
            out = folder / "reports" / f"{language}-{case}"
            check = (sys.executable, "-m", "grader", "check", kit, solution)
            here = grade(out / "linux", *check, "--out", out / "linux")
            started = time.monotonic()
            check = ("wine", programs / "python.exe", "check.py")
            there = grade(kit / "grader-report", *check, cwd=kit, env=env)
            seconds = time.monotonic() - started
            shutil.copytree(kit / "grader-report", out / "wine", dirs_exist_ok=True)
            solution.write_bytes(starters[solution.name])
            faults = [f"{name} not the same" for name in here if here[name] != there[name]]
            faults += [f"left {path.name}" for path in temporary.iterdir()]
            differing += bool(faults)
            print(
                f"{language:7}{case:8}Linux {here['score']:<6} Wine {there['score']:<6}"
                f"{seconds:4.0f} s  {', '.join(faults) or 'same'}",
                flush=True,
            )
    print(f"The reports are in {folder / 'reports'}.")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
