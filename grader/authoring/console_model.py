"""An instructor's console program: its files, and what it does on an input."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.materials import files_in, read_text
from grader.authoring.variations import Answer
from grader.checks.run.dialogue import without_prompts
from grader.checks.run.faults import STDERR_SHOWN
from grader.intake.text import decode
from grader.languages.building import has_entry
from grader.languages.recipes import RECIPES, recipe_for
from grader.languages.whole_program import WholeProgram
from grader.model.errors import GraderError
from grader.model.submission import SubmittedFile
from grader.sandbox import Result

_FILE_IN_CODE = re.compile(r"""(["'])((?:\w[\w-]*/)*\w[\w-]*\.[A-Za-z]{2,4})\1""")
_NO_NUMBER = re.compile(r"\b(nan|inf|infinity)\b", re.IGNORECASE)
_MOST_FILES = 200
_MOST_RUNS = 600
_RUNS_FOR_A_HANG = 150
"""The search is limited by a count, so that every machine finds the same inputs."""
_SAMPLE_RUNS = 8


@dataclass(frozen=True)
class Source:
    main: str
    texts: Mapping[str, str]
    """Each file of code, by its path in the folder."""
    folder: Path

    @property
    def named_files(self) -> list[str]:
        """What it may read or write."""
        names = (found[2] for text in self.texts.values() for found in _FILE_IN_CODE.finditer(text))
        return [name for name in dict.fromkeys(names) if name not in self.texts]


def read_source(given: Path, others: Iterable[Path] = ()) -> Source:
    """A file, or a folder less the `others` that lie in it."""
    folder = given if given.is_dir() else given.parent
    inner = [one.resolve() for one in others if not given.resolve().is_relative_to(one.resolve())]
    paths = [one for one in files_in(given) if not any(map(one.resolve().is_relative_to, inner))]
    used = [recipe for path in paths if (recipe := recipe_for(path.name, {}))]
    if not used:
        known = ", ".join(recipe.suffixes[0] for recipe in RECIPES)
        raise GraderError(f"{given}: give a program whose name ends in one of {known}.")
    recipe = max(used, key=used.count)
    code = [path for path in paths if path.suffix.lower() in recipe.suffixes + recipe.headers]
    if len(code) > _MOST_FILES:
        raise GraderError(f"{given} has {len(code)} source files. Give one assignment's.")
    texts = {path.relative_to(folder).as_posix(): read_text(path) for path in code}

    def starts(name: str) -> bool:
        if recipe.entry:
            return has_entry(recipe, SubmittedFile(name, texts[name].encode()))
        used_as = re.compile(rf"\b(import|from|require)\b.*\b{re.escape(Path(name).stem)}\b")
        return not any(used_as.search(text) for other, text in texts.items() if other != name)

    mains = list(texts) if len(texts) == 1 else list(filter(starts, texts))
    if len(mains) != 1:
        raise GraderError(
            f"{given}: cannot tell which of {', '.join(mains or texts)} starts the program. "
            "Give that file, or a folder with only it and the files that it uses."
        )
    return Source(mains[0], texts, folder)


class Model:
    """Raises `GraderError` unless it runs well on every sample."""

    def __init__(self, program: WholeProgram, source: Source, samples: Mapping[Path, str]) -> None:
        self._program, self._named = program, source.named_files
        self._runs = 0
        beside = (name for name in self._named if (source.folder / name).is_file())
        self.reads = {name: read_text(source.folder / name) for name in beside}
        """The text of each file that it needs."""
        self._results = {text: self._sample(path, text) for path, text in samples.items()}
        for name in list(self.reads):
            # An earlier run may have left what the model writes.
            fewer = {other: text for other, text in self.reads.items() if other != name}
            if all(_same(self._run(text, fewer), one) for text, one in self._results.items()):
                self.reads = fewer
        samples_did = list(self._results.values())
        self._statuses = {0, *(result.status for result in samples_did)}
        self._reads_to_the_end = all(one.read_past_end is not None for one in samples_did)
        self._runs = 0

    @property
    def is_spent(self) -> bool:
        return self._runs >= _MOST_RUNS

    def result(self, stdin: str) -> Result:
        """Of an input that it has answered."""
        return self._results[stdin]

    def written(self, stdin: str) -> dict[str, str]:
        files = (one for one in self._results[stdin].written if not (one.is_missing or one.problem))
        texts = {file.name: decode(file.data).text for file in files}
        return {name: text for name, text in texts.items() if text != self.reads.get(name)}

    def answer(self, stdin: str) -> Answer | None:
        """None where it crashes, hangs, runs out of input or leaves some unread."""
        if stdin not in self._results:
            if self.is_spent:
                return None
            result = self._run(stdin, self.reads)
            ran_out = result.read_past_end is not None and not self._reads_to_the_end
            ended_badly = result.status not in self._statuses or _has_crashed(result)
            no_number = _NO_NUMBER.search(result.stdout.decode(errors="replace"))
            if ran_out or ended_badly or no_number or result.unread.strip():
                return None
            self._results[stdin] = result
        result = self._results[stdin]
        prompts = (turn.printed.rstrip().rpartition("\n")[2] for turn in result.turns or ())
        text = "\n".join([without_prompts(result), *self.written(stdin).values()])
        return Answer(text, tuple(prompts))

    def repeats(self, stdin: str) -> bool:
        return all(_same(self._run(stdin, self.reads), self._results[stdin]) for _ in range(2))

    def _run(self, stdin: str, reads: Mapping[str, str]) -> Result:
        files = [SubmittedFile(name, text.encode()) for name, text in reads.items()]
        result = self._program.run((), stdin, files=files, wanted=self._named)
        self._runs += _RUNS_FOR_A_HANG if result.limit == "time" else 1
        return result

    def _sample(self, path: Path, stdin: str) -> Result:
        result = self._run(stdin, self.reads)
        if _has_crashed(result):
            ran_out = " It asked for more input than there is." * (result.read_past_end is not None)
            errors = result.stderr[-STDERR_SHOWN:].decode(errors="replace")
            said = f"{path}: on this input the model {result.description}.{ran_out}\n{errors}"
            raise GraderError(f"{said.rstrip()}\nFix the model or the input.")
        if unread := result.unread.strip():
            line = stdin.count("\n") - result.unread.lstrip().count("\n") + 1
            raise GraderError(
                f"{path}:{line}: the model ends without reading {unread.splitlines()[0][:40]!r}. "
                "An input file holds only what is typed in one run."
            )
        if not all(_same(self._run(stdin, self.reads), result) for _ in range(_SAMPLE_RUNS - 1)):
            raise GraderError(
                f"{path}: the model answers this input differently each time. Take chance and the "
                "clock out of it, or write `run` checks with a `seed`."
            )
        return result


def _has_crashed(result: Result) -> bool:
    """A program may end with a status of its own choosing, but then it reports no error."""
    status = result.status
    return status is None or status < 0 or result.truncated or bool(status and result.stderr)


def _same(one: Result, other: Result) -> bool:
    return (one.stdout, one.status, one.written) == (other.stdout, other.status, other.written)
