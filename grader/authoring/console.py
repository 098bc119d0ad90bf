"""Starts an assignment from a console program and samples of what is typed into it."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader import answers, engine, intake
from grader.authoring.console_model import Model, Source, read_source
from grader.authoring.drafts import flow, title, verdicts_file
from grader.authoring.materials import read_text
from grader.authoring.new import Created, assignment_name, finish, unwritten, write_files
from grader.authoring.schemas import modeline
from grader.authoring.variations import Part, Variations
from grader.checks.run.dialogue import without_prompts
from grader.checks.run.program import program_for
from grader.languages.whole_program import Unavailable
from grader.model.errors import GraderError
from grader.model.outcomes import Blocked, Status
from grader.sandbox import Result
from grader.scenarios.matchers import FROM_REFERENCE
from grader.spec.loader import read_assignment
from grader.workspace import Workspace

_EXAMPLE_POINTS = 40
_FINEST_PLACE = 6


@dataclass(frozen=True)
class _Check:
    name: str
    about: str
    cases: tuple[Mapping[str, Any], ...]


@dataclass(frozen=True)
class _Draft:
    name: str
    model: Source
    starter: Mapping[str, str]
    examples: tuple[_Check, ...]
    rules: tuple[_Check, ...] = ()
    reads: Mapping[str, str] = field(default_factory=dict)
    tolerance: float = 0
    shown: tuple[str, ...] = ()
    """For the handout: each sample's run, in Markdown."""


def create(folder: Path, reference: Path, starter: Path | None, inputs: Sequence[Path]) -> Created:
    """Write an assignment into `folder`. No file that is there is ever replaced."""
    source = read_source(reference, filter(None, [starter]))
    samples = _samples(inputs)
    stub = _starter(starter, reference, source) if starter else {}
    runs = _Check("runs", "The program runs", ({"exits": 0},))
    draft = _Draft(assignment_name(folder), source, stub, (runs,))
    own = [source.folder / name for name in source.texts]
    if starter:
        own += [starter / name for name in stub] if starter.is_dir() else [starter]
    unwritten(_files(draft), folder, own)
    with _written(draft) as copy:
        draft, remarks = _searched(draft, copy, samples)
    if starter:
        draft, more = _beyond_the_starter(draft, starter)
        remarks += more
    return finish(folder, unwritten(_files(draft), folder, own), remarks)


def _samples(inputs: Sequence[Path]) -> dict[Path, str]:
    samples: dict[Path, str] = {}
    for path in inputs:
        if not path.is_file():
            raise GraderError(f"{path} is no file. Give each sample with an --input of its own.")
        text = read_text(path)
        if re.search(r"[\x00-\x08]", text) or text.startswith("{\\rtf"):
            raise GraderError(f"{path} is not plain text. Save it as .txt, one answer on a line.")
        text += "\n" * bool(text and not text.endswith("\n"))
        if text not in samples.values():
            samples[path] = text
    return samples


def _starter(starter: Path, reference: Path, model: Source) -> dict[str, str]:
    """Under the model's name, which the checks run."""
    source = read_source(starter, [reference])
    if Path(source.main).suffix != Path(model.main).suffix:
        raise GraderError(f"{starter}: give a starter in the language of {model.main}.")
    return {model.main if n == source.main else n: text for n, text in source.texts.items()}


@contextmanager
def _written(draft: _Draft) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        write_files(_files(draft), Path(folder))
        yield Path(folder)


def _searched(draft: _Draft, copy: Path, samples: Mapping[Path, str]) -> tuple[_Draft, list[str]]:
    assignment, source = read_assignment(copy), draft.model
    with Workspace(assignment, answers.read_reference(assignment)) as reference:
        try:
            program = program_for((source.main,), assignment.checks[0], reference)
            model = Model(program, source, samples)
        except Unavailable as reason:
            raise GraderError(f"{reason}.") from None
        except Blocked as blocked:
            at = blocked.fault.location
            place = f"{source.folder / at.file}:{at.line}" if at else source.folder / source.main
            raise GraderError(f"{place}: {blocked.fault.detail}\nFix the model first.") from None
        for path, text in samples.items():
            if not ((answer := model.answer(text)) and answer.text.strip()):
                raise GraderError(f"{path}: the model prints nothing but prompts for this input.")
        search = Variations(list(samples.values()), "\n".join(source.texts.values()), model.answer)
        found = search.parts()
        remarks = [
            "The search stopped at its limit, so it may have missed a rule."
        ] * model.is_spent
        examples, rules = (
            [
                replace(part, inputs=inputs)
                for part in parts
                if (inputs := tuple(filter(model.repeats, part.inputs)))
            ]
            for parts in found
        )
    results = [model.result(text) for part in (*examples, *rules) for text in part.inputs]
    if any(result.turns is None for result in results):
        remarks.append(
            "The grader cannot see here when the model reads, so it may take a prompt for an "
            "answer, or keep an input that does not fit. Read the cases."
        )
    remarks += [f"Found: {part.about}." for part in rules]
    if not rules:
        remarks.append(
            "No other rule was found. If the model has one, give an input that shows it."
        )
    draft = replace(
        draft,
        examples=_checks(examples, model),
        rules=_checks(rules, model),
        reads=model.reads,
        tolerance=_tolerance(results),
        shown=tuple(_example(model, text) for text in samples.values()),
    )
    return draft, remarks


def _checks(parts: Sequence[Part], model: Model) -> tuple[_Check, ...]:
    def case(stdin: str) -> dict[str, Any]:
        keys = {
            "prints": FROM_REFERENCE,
            "writes": dict.fromkeys(model.written(stdin), FROM_REFERENCE),
            "exits": model.result(stdin).status,
        }
        return {"stdin": stdin, **{key: value for key, value in keys.items() if value}}

    checks: dict[str, _Check] = {}
    for part in parts:
        name = stem = "_".join(re.findall(r"[a-z0-9]+", part.name.lower()))
        while name in checks:
            name = f"{stem}.{len(checks) + 1}" if name == stem else f"{name}_"
        checks[name] = _Check(name, part.about, tuple(map(case, part.inputs)))
    return tuple(checks.values())


def _tolerance(results: Sequence[Result]) -> float:
    """Right programs may round the last decimal apart. A whole tenth would hide faults."""
    decimals = (re.findall(r"[0-9]\.([0-9]+)", without_prompts(result)) for result in results)
    places = max((len(one) for some in decimals for one in some), default=0)
    return float(f"1.1e-{min(places, _FINEST_PLACE)}") if places > 1 else 0


def _beyond_the_starter(draft: _Draft, starter: Path) -> tuple[_Draft, list[str]]:
    with _written(draft) as copy:
        assignment = answers.load(copy)
        stub = intake.read(assignment.starters[0], assignment)
        with Workspace(assignment, stub) as workspace:
            outcomes = map(engine.Grading(workspace).outcome, assignment.checks)
            free = [one.check.name for one in outcomes if one.status is Status.PASSED]
    if len(free) == len(assignment.checks):
        raise GraderError(
            f"{starter} passes every check already. Give the file that students start from, "
            "or an input that shows what they must add."
        )
    examples, rules = (
        tuple(check for check in checks if check.name not in free)
        for checks in (draft.examples, draft.rules)
    )
    remarks = [f"{name} is left out, since the starter passes it already." for name in free]
    return replace(draft, examples=examples, rules=rules), remarks


def _files(draft: _Draft) -> dict[str, bytes]:
    levels = {"The examples": draft.examples, "Other input": draft.rules}
    levels = {heading: checks for heading, checks in levels.items() if checks}
    points = [_EXAMPLE_POINTS, 100 - _EXAMPLE_POINTS] if len(levels) > 1 else [100]
    suites = {
        f"testL{level}.yaml": _suite(draft, level, heading, points[level - 1], checks)
        for level, (heading, checks) in enumerate(levels.items(), 1)
    }
    written = {
        "assignment.yaml": _assignment(draft, list(suites)),
        **suites,
        "README.md": _handout(draft),
        "samples/verdicts.yaml": verdicts_file(draft.model.main),
    }
    starter = {**draft.reads, **draft.starter}
    texts = {
        **{path: "\n".join(lines).rstrip() + "\n" for path, lines in written.items()},
        **{f"reference/{name}": text for name, text in draft.model.texts.items()},
        **{f"starter/{name}": text for name, text in starter.items()},
    }
    return {path: text.encode() for path, text in texts.items()}


def _assignment(draft: _Draft, suites: Sequence[str]) -> Iterator[str]:
    yield modeline("assignment")
    yield f"format: 1\nname: {flow(draft.name)}\ntitle: {flow(title(draft.name))}"
    yield "description: README.md"
    yield "\n# The reference supplies the expected output. Students never get it."
    yield "references: [reference]"
    if draft.starter or draft.reads:
        yield "starters: [starter]"
    yield "samples: samples/verdicts.yaml"
    yield "\n# The files that hold the checks, lowest level first."
    yield f"suites: {flow(suites)}"


def _suite(
    draft: _Draft, level: int, heading: str, points: int, checks: Sequence[_Check]
) -> Iterator[str]:
    yield modeline("suite")
    yield "# The checks share the level's points, so a fault costs only those that show it."
    yield "# `about` heads a failure in the report: reword it to state the rule. Add a `hint` too."
    yield "# Delete any case that the handout does not cover."
    yield f"format: 1\nlevel: L{level}\ntitle: {heading}\npoints: {points}\n\nchecks:"
    compare = {"ignore": ["prompts"], **({"tolerance": draft.tolerance} if draft.tolerance else {})}
    shared = {"run": draft.model.main, "compare": compare, "files": draft.reads}
    for check in checks:
        yield f"  - name: {check.name}\n    about: {flow(check.about)}"
        for key in filter(shared.__getitem__, shared):
            if check is not checks[0]:
                yield f"    {key}: *{key}"
                continue
            if key == "compare":
                yield "    # `ignore` also takes `case` and `punctuation`."
                if draft.tolerance:
                    yield "    # Without `tolerance`, the last decimal must match too."
            yield f"    {key}: &{key} {flow(shared[key])}"
        yield "    cases:"
        yield from (f"      - {flow(case)}" for case in check.cases)
        yield ""


def _handout(draft: _Draft) -> Iterator[str]:
    yield f"# {title(draft.name)}\n"
    yield f"Hand in `{draft.model.main}`, a program that reads from the keyboard and prints."
    yield "Word the prompts as you like. Print everything else as in these examples.\n"
    for name, text in draft.reads.items():
        yield f"The program finds `{name}` in its folder. It begins:\n"
        yield _block("\n".join(text.splitlines()[:10]))
    for number, example in enumerate(draft.shown, 1):
        yield f"## Example {number}\n\n{example}"


def _example(model: Model, stdin: str) -> str:
    result = model.result(stdin)
    if result.turns is None:
        parts = ["Typed:\n", _block(stdin), "Printed:\n", _block(without_prompts(result))]
    else:
        parts = [_block("".join(turn.printed + turn.typed for turn in result.turns) + result.final)]
    for name, text in model.written(stdin).items():
        parts += [f"It writes `{name}`:\n", _block(text)]
    if result.status:
        parts.append(f"It ends with exit status {result.status}.\n")
    return "\n".join(parts)


def _block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text.rstrip()}\n{fence}\n"
