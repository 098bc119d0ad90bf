"""The text of a new assignment's files, with comments for whoever edits them next."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.authoring.schemas import modeline
from grader.languages import LANGUAGES
from grader.languages.outline import TO_STRING, ClassOutline, Effect, Member, Outline
from grader.model.assignment import CONSTRUCTOR

API_SUITE = "testL0.yaml"
BEHAVIOUR_SUITE = "testL1.yaml"

_YAML_WORDS = ("true", "false", "null", "yes", "no", "on", "off")
_CHARACTERS = '[a, b, e, l, o, z, A, Z, "0", "7", " ", "!"]'


@dataclass(frozen=True)
class _Exploration:
    name: str
    owner: str | None
    calls: tuple[Member, ...]
    watched: tuple[Member, ...]
    constructor: Member | None = None

    @property
    def makes(self) -> tuple[Member, ...]:
        """Every call that takes arguments from the exploration."""
        return (*self.calls, self.constructor) if self.constructor else self.calls

    def check_name(self, member: Member) -> str:
        return ".".join(filter(None, ("test", self.owner, member.name)))


def drafts(name: str, outline: Outline, switched_off: Mapping[str, str]) -> dict[str, str]:
    """By their paths in the assignment's folder. `switched_off` has reasons, by check."""
    explorations = _explorations(outline)
    names = {one.check_name(member) for one in explorations for member in one.watched}
    has_behaviour = bool(names - set(switched_off))
    files = {
        "assignment.yaml": _assignment(name, outline, explorations, has_behaviour),
        API_SUITE: _api_suite(outline, points=10 if has_behaviour else 100),
        "README.md": _handout(name, outline),
        "samples/verdicts.yaml": _verdicts(outline),
    }
    if explorations:
        files[BEHAVIOUR_SUITE] = _behaviour_suite(outline, explorations, switched_off)
    return {path: "\n".join(lines).rstrip() + "\n" for path, lines in files.items()}


def unwatched(outline: Outline) -> list[str]:
    """The methods and functions of which no exploration would see a fault."""
    seen = {
        (one.owner, member.name)
        for one in _explorations(outline)
        for member in (*one.watched, *(m for m in one.calls if Effect.CHANGES in m.effects))
    }
    members = [(None, one) for one in outline.functions]
    methods = [(owner.name, one) for owner in outline.classes for one in owner.members]
    return [one.name for owner, one in (*members, *methods) if (owner, one.name) not in seen]


def _explorations(outline: Outline) -> list[_Exploration]:
    return [one for one in _possible_explorations(outline) if one.watched]


def _possible_explorations(outline: Outline) -> Iterator[_Exploration]:
    # An argument that is an object is built from plain values alone.
    names = {one.name for one in outline.classes}
    plain = {
        one.name for one in outline.classes if one.constructor and not _uses(one.constructor, names)
    }

    def can_call(member: Member) -> bool:
        return not _uses(member, names - plain)

    def shows_value(member: Member) -> bool:
        return member.is_observable and member.method.returns not in names

    for owner in outline.classes:
        members = list(filter(can_call, owner.members))
        if owner.constructor and can_call(owner.constructor):
            own = [one for one in members if not one.method.static]
            calls = tuple(one for one in own if not one.is_accessor)
            watched = tuple(filter(shows_value, own))
            # Apart from the methods, so that a fault in one of them is not put down to it.
            if shows_value(made := owner.constructor):
                yield _Exploration(f"{owner.name}.{made.name}", owner.name, (), (made,), made)
            yield _Exploration(owner.name, owner.name, calls, watched, owner.constructor)
        for member in members:
            if member.method.static and shows_value(member):
                yield _Exploration(f"{owner.name}.{member.name}", owner.name, (member,), (member,))
    for member in outline.functions:
        if can_call(member) and shows_value(member):
            yield _Exploration(member.name, None, (member,), (member,))


def _uses(member: Member, classes: set[str]) -> bool:
    return not classes.isdisjoint(re.findall(r"\w+", " ".join(member.method.params.values())))


def _assignment(
    name: str, outline: Outline, explorations: Sequence[_Exploration], has_behaviour: bool
) -> Iterator[str]:
    yield modeline("assignment")
    yield "format: 1"
    yield f"name: {_quoted(name)}"
    yield f"title: {_quoted(_title(name))}"
    yield "description: README.md"
    yield "\n# What students hand in."
    yield f"languages:\n  {outline.language}:\n    files: [{_quoted(outline.file)}]"
    yield from (f"    {key}: {value}" for key, value in outline.settings.items())
    yield "\n# The reference supplies the expected values. Students never get it."
    yield f"references: [{_quoted(f'reference/{outline.file}')}]"
    yield f"starters: [{_quoted(f'starter/{outline.file}')}]"
    yield "samples: samples/verdicts.yaml"
    yield "\n# Code that does not compile is graded as a repaired copy, for this percentage off."
    yield "repair_penalty: 10"
    yield "\n# The files that hold the checks, lowest level first."
    yield f"suites: [{API_SUITE}, {BEHAVIOUR_SUITE}]" if has_behaviour else f"suites: [{API_SUITE}]"
    if explorations and not has_behaviour:
        yield f"# Add {BEHAVIOUR_SUITE} once it has a check, and lower the points in {API_SUITE}."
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
        yield "# types, and keeps the scenarios in which it behaves differently."
        yield "explorations:"
    for exploration in explorations:
        yield from _exploration(exploration)


def _class(owner: ClassOutline) -> Iterator[str]:
    yield f"  {owner.name}:"
    if not owner.public:
        yield "    public: false"
    if made := owner.constructor:
        yield f"    constructor: {_mapping(made.method.params)}{_guesses(made)}"
    yield "    methods:" if owner.members else "    methods: {}"
    yield from (f"      {_declaration(one, one.method.static)}" for one in owner.members)


def _declaration(member: Member, static: bool) -> str:
    method = member.method
    parts = [f"params: {_mapping(method.params)}"] if method.params else []
    parts += [f"returns: {_quoted(method.returns)}"] if method.returns != "void" else []
    parts += ["static: true"] if static else []
    parts += ["attribute: true"] if method.attribute else []
    parts += [] if method.public else ["public: false"]
    return f"{_quoted(member.name)}: {{{', '.join(parts)}}}{_guesses(member)}"


def _guesses(member: Member) -> str:
    return f"  # Type guessed: {', '.join(member.guessed)}" if member.guessed else ""


def _exploration(exploration: _Exploration) -> Iterator[str]:
    yield f"  {_quoted(exploration.name)}:"
    if exploration.owner:
        yield f"    of: {exploration.owner}"
    if exploration.calls:
        yield f"    calls: [{', '.join(_quoted(one.name) for one in exploration.calls)}]"
    if characters := [f"{m.name}.{name}" for m in exploration.makes for name in m.characters]:
        yield "    arguments:"
        yield from (f"      {_quoted(name)}: {_CHARACTERS}" for name in characters)
    params = [pair for one in exploration.makes for pair in one.method.params.items()]
    if number := next((name for name, type_ in params if type_ in ("int", "float")), None):
        yield "    # Where the handout rules some values out, keep them out of the scenarios:"
        yield f"    # ranges: {{{number}: [0, 1000]}}"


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


def _behaviour_suite(
    outline: Outline, explorations: Sequence[_Exploration], switched_off: Mapping[str, str]
) -> Iterator[str]:
    yield modeline("suite")
    yield "# Each check watches one thing, so a fault costs only the checks that show it."
    yield "# `about` heads a failure in the report: reword it to state the rule. Add a `hint` too."
    yield "format: 1\nlevel: L1\ntitle: Behaviour\npoints: 90\n\nchecks:"
    for exploration in explorations:
        for member in exploration.watched:
            name = exploration.check_name(member)
            keys = {"explore": _quoted(exploration.name), "watch": _quoted(member.name)}
            check = _check(name, _rule(member, outline.language), **keys)
            if name in switched_off:
                reason = textwrap.wrap(f"Switched off. {switched_off[name]}", 94)
                lines = [*reason, *textwrap.dedent(check).splitlines()]
                check = "".join(f"  # {line}\n" for line in lines)
            yield check
    yield "  # A check that you type yourself has steps. Its values can come from the reference:"
    yield "  #"
    yield from (f"  # {line}" for line in _example(outline, explorations[-1]))


def _example(outline: Outline, exploration: _Exploration) -> Iterator[str]:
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
    return "\n    ".join(lines) + "\n"


def _verdicts(outline: Outline) -> Iterator[str]:
    yield modeline("verdicts", from_folder="../")
    yield "# Example submissions, each with what it must lose. `grader validate` holds the suite to"
    yield "# them. Replace [] with a list such as:"
    yield f"#   - {{path: rewrite/{outline.file}, about: Correct in another style}}"
    yield f"#   - {{path: off-by-one/{outline.file}, about: Wrong at a boundary, loses: [L1]}}"
    yield "format: 1\nsamples: []"


def _handout(name: str, outline: Outline) -> Iterator[str]:
    yield f"# {_title(name)}\n"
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


def _title(name: str) -> str:
    words = re.sub(r"[-_.]+", " ", name)
    return words[:1].upper() + words[1:]


def _mapping(pairs: Mapping[str, str]) -> str:
    return (
        "{" + ", ".join(f"{_quoted(key)}: {_quoted(type_)}" for key, type_ in pairs.items()) + "}"
    )


def _quoted(text: str) -> str:
    """In quotes wherever YAML might read it as anything but this text."""
    is_plain = re.fullmatch(r"[^\W\d][\w./| -]*", text) and text.lower() not in _YAML_WORDS
    return text if is_plain else json.dumps(text, ensure_ascii=False)
