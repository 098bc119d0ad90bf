"""The text of a new assignment's files, with comments for whoever edits them next."""

import itertools
import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.authoring.plans import Exploration
from grader.authoring.schemas import modeline
from grader.languages import LANGUAGES
from grader.languages.outline import TO_STRING, ClassOutline, Effect, Materials, Member, Outline
from grader.model.assignment import CONSTRUCTOR

_API_POINTS = 10
_YAML_WORDS = ("true", "false", "null", "yes", "no", "on", "off")
_CHARACTERS = '[a, b, e, l, o, z, A, Z, "0", "7", " ", "!"]'


@dataclass(frozen=True)
class Draft:
    name: str
    outline: Outline
    materials: Materials
    explorations: tuple[Exploration, ...] = ()
    switched_off: Mapping[str, str] = field(default_factory=dict)
    """The checks that are written as comments, each with the reason."""
    seconds: int | None = None
    """For one of the instructor's tests, where the model needs more than is usual."""

    @property
    def test_checks(self) -> dict[str, str]:
        """The file of each check that runs one."""
        files = self.outline.test_files(self.materials)
        return {"tests." + "_".join(re.findall(r"\w+", Path(file).stem)): file for file in files}

    @property
    def support(self) -> dict[str, str | bytes]:
        outline = self.outline
        taken = {outline.file, *outline.more_files, *outline.given, *self.test_checks.values()}
        solutions = {path.resolve() for path in (*self.materials.model, *self.materials.starter)}
        others = {
            path.name: text
            for path, text in self.materials.tests.items()
            if path.name not in taken and path.resolve() not in solutions
        }
        return {**others, **outline.support, **self.materials.data}

    @property
    def is_explored(self) -> bool:
        names = {one.check_name(member) for one in self.explorations for member in one.watched}
        return bool(names - set(self.switched_off))


def drafts(draft: Draft) -> dict[str, bytes]:
    """Every file, by its path in the assignment's folder."""
    outline, has_tests = draft.outline, bool(draft.test_checks)
    levels = has_tests + draft.is_explored
    points = (100 - _API_POINTS) // max(levels, 1)
    suites = [_api_suite(outline, _API_POINTS if levels else 100)]
    if has_tests:
        suites.append(_test_suite(draft, points))
    if draft.explorations:
        suites.append(_behaviour_suite(draft, len(suites), points))
    names = [f"testL{level}.yaml" for level in range(len(suites))]
    written = {
        "assignment.yaml": _assignment(draft, names[: levels + 1], names[levels + 1 :]),
        **dict(zip(names, suites, strict=True)),
        "README.md": _handout(draft.name, outline),
        "samples/verdicts.yaml": verdicts_file(outline.file),
    }
    starters = {name: starter for name, (_, starter) in outline.more_files.items()}
    folders: dict[str, Mapping[str, str | bytes]] = {
        "": {path: "\n".join(lines).rstrip() + "\n" for path, lines in written.items()},
        "reference/": outline.reference_files(draft.materials),
        "starter/": {outline.file: outline.starter, **starters},
        "given/": outline.given,
        "tests/": {**draft.support, **outline.test_files(draft.materials)},
    }
    return {
        folder + name: content.encode() if isinstance(content, str) else content
        for folder, files in folders.items()
        for name, content in files.items()
    }


def _assignment(draft: Draft, suites: Sequence[str], unused: Sequence[str]) -> Iterator[str]:
    name, outline, explorations = draft.name, draft.outline, draft.explorations
    yield modeline("assignment")
    yield "format: 1"
    yield f"name: {_quoted(name)}"
    yield f"title: {_quoted(title(name))}"
    yield "description: README.md"
    yield "\n# What students hand in."
    yield f"languages:\n  {outline.language}:"
    yield f"    files: {flow([outline.file, *outline.more_files])}"
    if outline.given:
        yield f"    given: {flow([f'given/{name}' for name in outline.given])}"
    yield from (f"    {key}: {value}" for key, value in outline.settings.items())
    yield "\n# The reference supplies the expected values. Students never get it."
    file = "" if outline.more_files or outline.helpers else f"/{outline.file}"
    yield f"references: [{_quoted(f'reference{file}')}]"
    yield f"starters: [{_quoted(f'starter{file}')}]"
    yield "samples: samples/verdicts.yaml"
    yield "\n# Code that does not compile is graded as a repaired copy, for this percentage off."
    yield "repair_penalty: 10"
    yield "\n# The files that hold the checks, lowest level first."
    yield f"suites: {flow(suites)}"
    for suite in unused:
        yield f"# Add {suite} once it has a check, and lower the points of the others."
    yield "\n# What students must write. Delete any helper that is the reference's own business,"
    yield "# here and in the suites. Types: int, float, bool, text, any, list[T], map[K, V]."
    yield from (f"# {sentence}" for sentence in outline.left_out)
    if outline.classes:
        yield "classes:"
    for owner in outline.classes:
        yield from _class(owner)
    if outline.functions:
        yield "functions:"
    yield from (f"  {_declaration(function, static=False)}" for function in outline.functions)
    if explorations:
        yield "\n# The grader makes these calls on the reference, with arguments drawn from their"
        yield "# types, and keeps the scenarios in which it behaves differently. It starts from"
        yield "# `examples` and stays within `assume`: make that say what the handout promises."
        yield "explorations:"
    for exploration in explorations:
        yield from _exploration(exploration)


def _class(owner: ClassOutline) -> Iterator[str]:
    yield f"  {owner.name}:"
    if not owner.public:
        yield "    public: false"
    if made := owner.constructor:
        yield f"    constructor: {flow(made.method.params)}{_guesses(made)}"
        yield from (f"    {part}" for part in _passing(made))
    yield "    methods:" if owner.members else "    methods: {}"
    yield from (f"      {_declaration(one, one.method.static)}" for one in owner.members)


def _declaration(member: Member, static: bool) -> str:
    method = member.method
    parts = [f"params: {flow(method.params)}"] if method.params else []
    parts += [f"returns: {_quoted(method.returns)}"] if method.returns != "void" else []
    parts += _passing(member)
    parts += ["static: true"] if static else []
    parts += ["attribute: true"] if method.attribute else []
    parts += [] if method.public else ["public: false"]
    return f"{_quoted(member.name)}: {{{', '.join(parts)}}}{_guesses(member)}"


def _passing(member: Member) -> list[str]:
    method = member.method
    keys = ("defaults", "keywords", "changes", "keeps", "hashed", "lazy")
    parts = [f"{key}: {flow(value)}" for key in keys if (value := getattr(method, key))]
    return parts + ["compare: {sign: true}"] * method.compare.sign


def _guesses(member: Member) -> str:
    return f"  # Type guessed: {', '.join(member.guessed)}" if member.guessed else ""


def _exploration(exploration: Exploration) -> Iterator[str]:
    yield f"  {_quoted(exploration.name)}:"
    if exploration.owner:
        yield f"    of: {exploration.owner}"
    if exploration.calls:
        yield f"    calls: [{', '.join(_quoted(one.name) for one in exploration.calls)}]"
    if characters := [f"{m.name}.{name}" for m in exploration.makes for name in m.characters]:
        yield "    arguments:"
        yield from (f"      {_quoted(name)}: {_CHARACTERS}" for name in characters)
    if exploration.assume:
        yield "    assume:"
    yield from (f"      {_quoted(k)}: {flow(rules)}" for k, rules in exploration.assume.items())
    if exploration.examples:
        yield "    examples:"
    for name, calls in exploration.examples.items():
        yield f"      {_quoted(name)}:{' []' * (not calls)}"
        yield from (f"        - {flow(arguments)}" for arguments in calls)


def _api_suite(outline: Outline, points: int) -> Iterator[str]:
    yield modeline("suite")
    yield "# Nothing here calls a method, so stubs pass. The checks share the level's points."
    yield f"format: 1\nlevel: L0\ntitle: Names and signatures\npoints: {points}\n\nchecks:"
    yield _check("builds", "The file compiles or loads", api="builds")
    yield _check("clean", "The file needs no workaround to be used", api="clean")
    for owner in outline.classes:
        members = [owner.constructor, *owner.members] if owner.constructor else owner.members
        parts = ", ".join([owner.name, *(f"{owner.name}.{one.name}" for one in members)])
        about = f"{owner.name} has everything that the handout lists"
        yield _check(f"has.{owner.name}", about, api=f"[{parts}]")
    for function in outline.functions:
        about = f"{function.name} takes the parameters that the handout lists"
        yield _check(f"has.{function.name}", about, api=f"[{_quoted(function.name)}]")


def _test_suite(draft: Draft, points: int) -> Iterator[str]:
    yield modeline("suite")
    yield "# The tests of a file share its check's points. Add `weights` to change that."
    yield f"format: 1\nlevel: L1\ntitle: The course's tests\npoints: {points}\n\nchecks:"
    for name, file in draft.test_checks.items():
        keys = {LANGUAGES[draft.outline.language].test_kind: _quoted(f"tests/{file}")}
        # One file of tests may build on another.
        text = draft.outline.test_files(draft.materials)[file]
        used = [one for one in draft.test_checks.values() if one != file and Path(one).stem in text]
        if support := [f"tests/{one}" for one in (*draft.support, *used)]:
            keys["support"] = flow(support)
        if draft.seconds:
            keys["seconds"] = str(draft.seconds)
        yield _check(name, _quoted(f"The code passes the tests in {file}"), **keys)


def _behaviour_suite(draft: Draft, level: int, points: int) -> Iterator[str]:
    outline, explorations, switched_off = draft.outline, draft.explorations, draft.switched_off
    yield modeline("suite")
    yield "# Each check watches one thing, so a fault costs only the checks that show it."
    yield "# `about` heads a failure in the report: reword it to state the rule. Add a `hint` too."
    yield f"format: 1\nlevel: L{level}\ntitle: Behaviour\npoints: {points}\n\nchecks:"
    for exploration in explorations:
        for member in (*exploration.watched, *exploration.derived):
            name = exploration.check_name(member)
            keys = {"explore": _quoted(exploration.name), "watch": _quoted(member.name)}
            if member in exploration.derived:
                keys = {"steps": "".join(f"\n      - {one}" for one in _steps(exploration, member))}
            check = _check(name, _rule(member, outline.language), **keys)
            if name in switched_off:
                reason = textwrap.wrap(f"Switched off. {switched_off[name]}", 94)
                lines = [*reason, *textwrap.dedent(check).splitlines()]
                check = "".join(f"  # {line}\n" for line in lines)
            yield check
    yield "  # A check that you type yourself has steps. Its values can come from the reference:"
    yield "  #"
    yield from (f"  # {line}" for line in _example(outline, explorations[-1]))


def _steps(exploration: Exploration, member: Member) -> Iterator[str]:
    """Call a method that returns an object, and read that object and the one that it came from."""
    numbers = itertools.cycle((12, 7, 5, 3, 2))
    owner, params = exploration.owner, member.method.params
    made = exploration.constructor.method.params if exploration.constructor else {}
    looks = {one.name: {"from": "reference"} for one in exploration.watched if one.is_accessor}
    for turn in (1, 2):
        objects = [f"{name}{turn}" for name in params if params[name] == owner]
        for name in (f"this{turn}", *objects):
            yield flow({"new": owner, "args": [next(numbers) for _ in made], "as": name})
        args = [{"ref": f"{n}{turn}"} if params[n] == owner else next(numbers) for n in params]
        yield flow({"call": member.name, "on": f"this{turn}", "args": args, "as": f"made{turn}"})
        yield from (flow({"expect": looks, "on": f"{name}{turn}"}) for name in ("made", "this"))


def _example(outline: Outline, exploration: Exploration) -> Iterator[str]:
    member = exploration.watched[-1]
    yield "- name: test.example\n  #   about: The rule that this scenario shows\n  #   steps:"
    for owner in outline.classes:
        if owner.name == exploration.owner and owner.constructor and not member.method.static:
            yield f"    - {{new: {owner.name}, args: {_sample_arguments(owner.constructor)}}}"
    if member.name != CONSTRUCTOR:
        key = "prints" if Effect.PRINTS in member.effects else "returns"
        on = f", on: {exploration.owner}" if exploration.owner and member.method.static else ""
        call = f"call: {member.name}{on}, args: {_sample_arguments(member)}"
        yield f"    - {{{call}, {key}: {{from: reference}}}}"


def _sample_arguments(member: Member) -> str:
    values = {"int": "5", "float": "2.5", "bool": "true", "text": "Ada", "list": "[]", "map": "{}"}
    kinds = (re.split(r"\W", type_)[0] for type_ in member.method.params.values())
    return f"[{', '.join(values.get(kind, 'null') for kind in kinds)}]"


def _rule(member: Member, language: str) -> str:
    if member.name == CONSTRUCTOR:
        return "The constructor accepts and refuses the right arguments"
    name = _spelt(member, language)
    if member.is_accessor:
        return f"{name} gives the right value"
    return f"{name} does what the handout says"


def _check(name: str, about: str, **keys: str) -> str:
    lines = [f"  - name: {name}", f"about: {about}", *(f"{k}: {v}" for k, v in keys.items())]
    return "\n    ".join(lines).replace(" \n", "\n") + "\n"


def verdicts_file(file: str) -> Iterator[str]:
    yield modeline("verdicts", from_folder="../")
    yield "# Example submissions, each with what it must lose. `grader validate` holds the suite to"
    yield "# them. Replace [] with a list such as:"
    yield f"#   - {{path: rewrite/{file}, about: Correct in another style}}"
    yield f"#   - {{path: off-by-one/{file}, about: Wrong at a boundary, loses: [L1]}}"
    yield "format: 1\nsamples: []"


def _handout(name: str, outline: Outline) -> Iterator[str]:
    yield f"# {title(name)}\n"
    yield f"Start from the starter file, and hand in `{outline.file}`. It must have:\n"
    for owner in outline.classes:
        params = owner.constructor.method.params if owner.constructor else {}
        yield f"- the class `{owner.name}({', '.join(params)})`"
        yield from (f"  - {_signature(member, outline.language)}" for member in owner.members)
    yield from (f"- {_signature(function, outline.language)}" for function in outline.functions)


def _signature(member: Member, language: str) -> str:
    if member.method.attribute:
        return f"the attribute `{member.name}`"
    return f"`{_spelt(member, language)}({', '.join(member.method.params)})`"


def _spelt(member: Member, language: str) -> str:
    return LANGUAGES[language].to_string if member.name == TO_STRING else member.name


def title(name: str) -> str:
    words = re.sub(r"[-_.]+", " ", name)
    return words[:1].upper() + words[1:]


def flow(value: Any) -> str:
    """Plain data as YAML on one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(k)}: {flow(item)}" for k, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(flow, value))}]"
    return _quoted(value) if isinstance(value, str) else json.dumps(value)


def _quoted(text: str) -> str:
    """In quotes wherever YAML might read it as anything but this text."""
    is_plain = re.fullmatch(r"[^\W\d][\w./| -]*", text) and text.lower() not in _YAML_WORDS
    if is_plain and not text.endswith(" "):
        return text
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(one if one.isprintable() else f"\\U{ord(one):08x}" for one in escaped)
