"""Verifies what assignment.yaml declares, beyond the types of its keys."""

import re
from datetime import datetime

from grader.checks.base import Context, Where
from grader.checks.explore.resolve import verify_explorations
from grader.checks.steps import STEP_KEYS, verify_arguments
from grader.languages import LANGUAGES
from grader.model.assignment import CONSTRUCTOR, FUNCTIONS, Api, ApiClass, Method
from grader.spec.forms import AssignmentFile

_TYPES = ("int", "float", "bool", "text", "any", "void", "list", "map")


def build_api(form: AssignmentFile) -> Api:
    functions = {FUNCTIONS: ApiClass(methods=form.functions)} if form.functions else {}
    return Api({**form.classes, **functions})


def verify_ancestry(form: AssignmentFile, context: Context) -> bool:
    """Nothing else can be verified while a class extends an unknown one, or itself."""
    sound = True
    for name, declared in form.classes.items():
        where = ("classes", name, "extends")
        for parent in declared.extends:
            sound &= context.known(where, "class", parent, form.classes)
        ancestors = list(declared.extends)
        for ancestor in ancestors:
            further = form.classes.get(ancestor, ApiClass()).extends
            ancestors.extend(parent for parent in further if parent not in ancestors)
        if name in ancestors:
            context.complain(where, f"{name} extends itself. Break the circle.")
            sound = False
    return sound


def verify(form: AssignmentFile, context: Context) -> None:
    _verify_settings(form, context)
    for name, declared in form.classes.items():
        _verify_name(("classes", name), name, context)
        for parameter, type_ in (declared.constructor or {}).items():
            _verify_type(("classes", name, "constructor", parameter), type_, context)
        for member, method in declared.methods.items():
            _verify_method(("classes", name, "methods", member), member, method, context)
    for member, method in form.functions.items():
        _verify_method(("functions", member), member, method, context)
    _verify_instances(form, context)
    _verify_shorthands(form, context)
    verify_explorations(context)


def _verify_settings(form: AssignmentFile, context: Context) -> None:
    if not re.fullmatch(r"\w[\w.-]*", form.name):
        context.complain(("name",), "Use letters, digits and dashes here, and the rest in `title`.")
    if not form.suites:
        context.complain(("suites",), "List at least one suite file.")
    if context.api.classes and not form.languages:
        context.complain((), "Add `languages`, to say which files hold the code.")
    for name, settings in form.languages.items():
        context.known(("languages", name), "language", name, LANGUAGES)
        if not settings.files:
            context.complain(("languages", name, "files"), "List at least one file.")
    try:
        b"a".decode(form.encoding, "replace")
    except (LookupError, ValueError):
        context.complain(("encoding",), f"'{form.encoding}' is no text encoding. Try cp1252.")
    if form.repository and form.repository.deadline and not _has_offset(form.repository.deadline):
        remedy = "Write the deadline with its offset, such as 2026-03-01T23:59:00+01:00."
        context.complain(("repository", "deadline"), remedy)


def _has_offset(time: str) -> bool:
    try:
        return datetime.fromisoformat(time).tzinfo is not None
    except ValueError:
        return False


def _verify_name(where: Where, name: str, context: Context) -> None:
    if not name.isidentifier() or name == CONSTRUCTOR:
        context.complain(where, f"'{name}' cannot be a name in code. Use letters, digits and _.")


def _verify_type(where: Where, type_: str, context: Context) -> None:
    classes = [name for name in context.api.classes if name != FUNCTIONS]
    for word in re.findall(r"[^\s|,\[\]]+", type_) or [type_]:
        context.known(where, "type", word, [*_TYPES, *classes])
    if type_.count("[") != type_.count("]"):
        context.complain(where, 'Close each bracket, and quote the type: "map[text, int]".')


def _verify_method(where: Where, name: str, method: Method, context: Context) -> None:
    _verify_name(where, name, context)
    _verify_type((*where, "returns"), method.returns, context)
    for parameter, type_ in method.params.items():
        _verify_type((*where, "params", parameter), type_, context)
    for pattern, replacement in method.compare.replace.items():
        try:
            re.sub(pattern, replacement, "")
        except (re.error, IndexError) as error:
            context.complain((*where, "compare"), f"Mend the pattern '{pattern}': {error}.")


def _verify_instances(form: AssignmentFile, context: Context) -> None:
    buildable = [name for name, one in form.classes.items() if one.constructor is not None]
    for name, instance in form.instances.items():
        where = ("instances", name)
        if instance.name:
            _verify_name((*where, "name"), instance.name, context)
        if context.known((*where, "new"), "class with a constructor", instance.new, buildable):
            constructor = context.api.members(instance.new)[CONSTRUCTOR]
            verify_arguments((*where, "args"), instance.new, constructor, instance.args, context)


def _verify_shorthands(form: AssignmentFile, context: Context) -> None:
    methods = {name: one for owner in form.classes.values() for name, one in owner.methods.items()}
    for name, shorthand in form.shorthands.items():
        where = ("shorthands", name)
        if name in STEP_KEYS:
            context.complain(where, f"'{name}' already means something in a step. Rename it.")
        if shorthand.shown_as:
            context.known((*where, "shown_as"), "method", shorthand.shown_as, methods)
        if not context.known((*where, "call"), "method", shorthand.call, methods):
            continue
        for letter, args in shorthand.letters.items():
            place = (*where, "letters", letter)
            if len(letter) != 1:
                context.complain(place, f"'{letter}' must be a single character.")
            verify_arguments(place, shorthand.call, methods[shorthand.call], args, context)
