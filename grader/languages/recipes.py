"""The languages of whole programs: for each, its files and how they are built and started."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.languages import LANGUAGES
from grader.languages.base import Toolchain
from grader.model.assignment import Assignment, LanguageSettings, ProgramSettings


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Commands are written as in `ProgramSettings`."""

    name: str
    title: str
    suffixes: tuple[str, ...]
    headers: tuple[str, ...] = ()
    build: str = ""
    run: str = ""
    interpreter: str = ""
    """For a script, in place of `run`. A `#!` line overrides it."""
    syntax: tuple[str, ...] = ()
    """The interpreter's options that make it read a script without running it."""
    entry: str = ""
    """A regular expression that finds where a program starts."""
    sample: str = ""
    """A program that any working compiler accepts."""
    generator: str = ""
    """The random generator that a seed fixes. Empty where none can be given."""
    seed_option: str = ""
    """For the interpreter, before the seed. Other languages read it from GRADER_SEED."""
    apt: tuple[str, ...] = ()
    """The Debian and Ubuntu packages that it needs."""
    install: str = ""
    """What a student needs, in Markdown."""

    @property
    def is_script(self) -> bool:
        return bool(self.interpreter)


_MAIN = r"\bmain\s*\([^;{}]*\)[^;{}]*\{"
_GET_GCC = (
    "On Debian, Ubuntu or Windows with WSL, `sudo apt install build-essential`. "
    "On macOS, `xcode-select --install`."
)
_COMPILE_PYTHON = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"

RECIPES = (
    Recipe(
        name="python",
        generator="random",
        title="Python",
        suffixes=(".py",),
        interpreter="python3",
        syntax=("-c", _COMPILE_PYTHON),
    ),
    # With no commands, it goes to the warm compiler.
    Recipe(
        name="java",
        generator="java.util.Random",
        title="Java",
        suffixes=(".java",),
        entry=r"\bvoid\s+main\s*\(",
    ),
    Recipe(
        name="c",
        generator="rand",
        title="C",
        suffixes=(".c",),
        headers=(".h",),
        build="gcc -pipe -o $program $sources $runtime -lm",
        run="$program",
        entry=_MAIN,
        sample="#include <stdio.h>\nint main(void) { return 0; }\n",
        apt=("gcc", "libc6-dev"),
        install=f"`gcc`. {_GET_GCC}",
    ),
    Recipe(
        name="cpp",
        generator="rand",
        title="C++",
        suffixes=(".cpp", ".cc", ".cxx"),
        headers=(".h", ".hpp", ".hh"),
        build="g++ -pipe -std=gnu++2a -o $program $sources $runtime",
        run="$program",
        entry=_MAIN,
        sample="#include <cstdio>\nint main() {}\n",
        apt=("g++",),
        install=f"`g++`. {_GET_GCC}",
    ),
    Recipe(
        name="javascript",
        generator="Math.random",
        seed_option="--random-seed=",
        title="JavaScript",
        suffixes=(".js", ".mjs", ".cjs"),
        interpreter="node",
        syntax=("--check",),
        apt=("nodejs",),
        install="Node.js, from <https://nodejs.org>.",
    ),
    Recipe(name="perl", title="Perl", suffixes=(".pl",), interpreter="perl", apt=("perl",)),
    Recipe(name="ruby", title="Ruby", suffixes=(".rb",), interpreter="ruby", apt=("ruby",)),
    Recipe(name="bash", title="Bash", suffixes=(".bash",), interpreter="bash"),
    Recipe(name="shell", title="shell scripts", suffixes=(".sh",), interpreter="sh"),
)
BUILT_IN = {recipe.name: recipe for recipe in RECIPES}


def recipes(own: Mapping[str, ProgramSettings]) -> list[Recipe]:
    """The assignment's own come first. Raises `ValueError` for one that is not complete."""
    rest = (recipe for recipe in RECIPES if recipe.name not in own)
    return [*(_with_settings(name, settings) for name, settings in own.items()), *rest]


def _with_settings(name: str, settings: ProgramSettings) -> Recipe:
    base = BUILT_IN.get(name) or Recipe(name=name, title=name, suffixes=())
    recipe = replace(
        base,
        suffixes=settings.suffixes or base.suffixes,
        build=settings.build or base.build,
        run=settings.run or base.run,
        apt=(*base.apt, *settings.apt),
    )
    if not recipe.suffixes:
        raise ValueError(f"'{name}' needs `suffixes`, since it is none of {', '.join(BUILT_IN)}.")
    if not recipe.run and (recipe.build or name not in BUILT_IN):
        raise ValueError(f"'{name}' needs `run`, the command that starts a program.")
    if settings.build or settings.run:
        generator = recipe.generator if "$runtime" in recipe.build else ""
        return replace(recipe, generator=generator, interpreter="", syntax=(), install="")
    return recipe


def recipe_for(path: str, own: Mapping[str, ProgramSettings]) -> Recipe | None:
    suffix = PurePosixPath(path).suffix.lower()
    return next((one for one in recipes(own) if suffix in map(str.lower, one.suffixes)), None)


def verify_seed(seed: int, programs: Sequence[str]) -> None:
    """Raises `ValueError` unless the seed gives all these programs the same numbers."""
    if not 0 < seed < 2**31:
        raise ValueError(f"`seed` must be from 1 to {2**31 - 1}")
    generators = set()
    for name in programs:
        if not ((recipe := recipe_for(name, {})) and recipe.generator):
            titles = ", ".join(one.title for one in RECIPES if one.generator)
            raise ValueError(
                f"{name} cannot be given a `seed`. That needs a file with the suffix of one of: "
                f"{titles}. Have the program read its seed from `args` or `stdin`"
            )
        generators.add(recipe.generator)
    if len(generators) > 1:
        raise ValueError(
            f"One `seed` gives {' and '.join(programs)} different numbers. Keep to one language, "
            "or leave out `seed` and expect only what is true of any numbers"
        )


def toolchains(assignment: Assignment, programs: Iterable[str]) -> list[Toolchain]:
    """What a machine needs for the assignment's `languages`, and for programs of these names."""
    named = filter(None, (recipe_for(path, assignment.programs) for path in programs))
    own = recipes(assignment.programs)[: len(assignment.programs)]
    used = dict.fromkeys((*named, *own))
    plain = {one.name: LanguageSettings(files=()) for one in used if one.name in LANGUAGES}
    settings = plain | dict(assignment.languages)
    needed = [LANGUAGES[name].toolchain(one) for name, one in settings.items()]
    return list(filter(None, (*needed, *map(_toolchain, used))))


def _toolchain(recipe: Recipe) -> Toolchain | None:
    command = (recipe.build or recipe.run or recipe.interpreter).partition(" ")[0]
    if not (recipe.apt or recipe.build or recipe.run):
        return None
    packages = " ".join(dict.fromkeys(recipe.apt))
    how = f" On Debian or Ubuntu, `sudo apt install {packages}`." * bool(packages)
    step = (
        f"- name: Install {packages}\n"
        f"  run: sudo apt-get update -qq && sudo apt-get install -y -qq {packages}\n"
    )
    return Toolchain(
        description=f"For {recipe.title}, {recipe.install or f'`{command}`.{how}'}",
        github_steps=step * bool(packages),
        debian_package=packages,
        gradescope_setup=f"install_packages {packages}\n" * bool(packages),
    )
