"""Writes values and calls as Java, and as a program that runs beside the submission."""

import math
import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from grader.languages.base import Snippet
from grader.languages.java.classes import MAPS, OBJECT, SEQUENCES, JavaMethod, JavaType
from grader.languages.java.members import Members
from grader.model.assignment import CONSTRUCTOR
from grader.model.calls import Call, Handle, Value

_RESERVED = """
    _ abstract args assert boolean break byte case catch char class const continue default do
    double else enum extends false final finally float for goto if implements import instanceof
    int interface long native new null package private protected public return short static
    strictfp super switch synchronized this throw throws transient true try void volatile while
"""
_PROGRAM = """\
// Save this as Reproduce.java beside your code, then run:
//   javac -encoding UTF-8 -d classes {files}
//   java -cp classes {main}
{header}public class Reproduce {{
    public static void main(String[] args) throws Throwable {{
{body}
    }}
{helpers}}}
"""
_OPEN = """
    /** Reaches what is private, as the grader does. */
    static <T extends java.lang.reflect.AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }
"""
ANY = JavaType(OBJECT)
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b", "\f": "\\f"}


@dataclass(frozen=True)
class _Statement:
    assignment: str
    """Such as `Shape shape = `, or empty."""
    expression: str
    runnable: str
    """The expression, or where that is private, the same through reflection."""
    result: JavaType

    @property
    def value(self) -> str:
        """`runnable`, with the type that reflection loses."""
        cast = "" if self.runnable == self.expression else f"({_source_name(self.result)}) "
        return cast + self.runnable


def write(
    calls: Sequence[Call],
    members: Members,
    package: str,
    files: Sequence[str],
    threw: Container[int],
) -> Snippet:
    writer = _Writer(members)
    *earlier, last = (writer.statement(call) for call in calls)
    body = []
    for index, statement in enumerate(earlier):
        if statement.assignment:
            body.append(f"{statement.assignment}{statement.value};")
        elif index in threw:
            body.append(f"try {{ {statement.runnable}; }} catch (Throwable thrown) {{ }}")
        else:
            body.append(f"{statement.runnable};")
    body.append(_printing(last))
    code = "\n".join(f"        {line}" for line in body)
    header = [f"package {package};"] if package else []
    if re.search(r"<>\(|\bArrays\.", code):
        header.append("import java.util.*;")
    reflects = any(each.runnable != each.expression for each in (*earlier, last))
    program = _PROGRAM.format(
        files=" ".join(map(_shell_word, (*files, "Reproduce.java"))),
        main=f"{package}.Reproduce".lstrip("."),
        header="".join(f"{line}\n\n" for line in header),
        body=code,
        helpers=_OPEN if reflects else "",
    )
    lines = (
        f"{each.assignment}{each.expression};" + "  // throws" * (index in threw)
        for index, each in enumerate(earlier)
    )
    return Snippet((*lines, last.expression), ascii_source(program))


def _shell_word(file: str) -> str:
    """An odd character is left for the shell to match, so that it cannot end the comment."""
    return re.sub(r"[^A-Za-z0-9_./-]|^-", "?", file)


def _printing(last: _Statement) -> str:
    if last.result.name == "void":
        return f"{last.runnable};"
    if last.result.is_array:
        show = "deepToString" if last.result.arg(0).is_array else "toString"
        return f"System.out.println(Arrays.{show}({last.value}));"
    return f"System.out.println({last.value});"


class _Writer:
    def __init__(self, members: Members) -> None:
        self._members = members
        self._variables: dict[str, str] = {}
        self._types: dict[str, JavaType] = {}
        self._taken = {*_RESERVED.split(), "thrown"}

    def statement(self, call: Call) -> _Statement:
        holder = self._members.class_of(call.owner)
        owner = holder.type if holder else JavaType(call.owner)
        overloads = self._members.all[call.owner, call.member].overloads
        method = overloads[0] if overloads else None
        types = [ANY] * len(call.args)
        for index, declared in enumerate(zip(*(each.params for each in overloads), strict=True)):
            if len(set(declared)) == 1:
                types[index] = declared[0]
        args = ", ".join(map(self._argument, call.args, types))
        if call.member == CONSTRUCTOR:
            target, result = "", owner
            expression = f"new {_source_name(owner)}({args})"
        else:
            target, result = self._target(call, owner, method), method.returns if method else ANY
            expression = f"{target}.{method.name if method else call.member}({args})"
        private = method is not None and "private" in method.modifiers
        runnable = _reflective(method, target, args) if method and private else expression
        return _Statement(self._declare(call.bind, result), expression, runnable, result)

    def _argument(self, value: object, declared: JavaType) -> str:
        return argument(value, declared, lambda name: self._variables.get(name, name))

    def _target(self, call: Call, owner: JavaType, method: JavaMethod | None) -> str:
        if call.receiver is None:
            static = method is None or "static" in method.modifiers
            return _source_name(owner) if static else f"new {_source_name(owner)}()"
        variable = self._variables.get(call.receiver, call.receiver)
        known = self._types.get(call.receiver, owner)
        if self._members.outline.descends(known.name, owner.name) or known == owner:
            return variable
        return f"(({_source_name(owner)}) {variable})"

    def _declare(self, name: str | None, declared: JavaType) -> str:
        if name is None or declared.name == "void":
            return ""
        variable = stem = re.sub(r"\W|^(?=\d)", "_", name)
        count = 1
        while variable in self._taken:
            count += 1
            variable = f"{stem}{count}"
        self._taken.add(variable)
        self._variables[name], self._types[name] = variable, declared
        return f"{_source_name(declared)} {variable} = "


def _reflective(method: JavaMethod, target: str, args: str) -> str:
    owner = _source_name(method.owner)
    types = [f"{_source_name(param)}.class" for param in method.params]
    values = f"new Object[] {{{args}}}"
    if method.is_constructor:
        return (
            f"open({owner}.class.getDeclaredConstructor({', '.join(types)})).newInstance({values})"
        )
    lookup = ", ".join([f'"{method.name}"', *types])
    receiver = "null" if "static" in method.modifiers else target
    return f"open({owner}.class.getDeclaredMethod({lookup})).invoke({receiver}, {values})"


def _source_name(java: JavaType) -> str:
    """The erased name as code in the submission's package writes it."""
    package, _, name = java.name.rpartition(".")
    qualified = package.startswith(("java.", "javax.")) and package != "java.lang"
    return (java.name if qualified else name).replace("$", ".")


def literal(value: Value) -> str:
    """A result. It may have been an array or any collection, so lists get plain brackets."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}={literal(item)}' for key, item in value.items())}}}"
    return _scalar(value)


def argument(value: object, declared: JavaType, variable: Callable[[str], str]) -> str:
    """An expression that the compiler accepts for a parameter of the declared type."""
    if isinstance(value, Handle):
        return variable(value.name)
    if isinstance(value, list | tuple):
        items = ", ".join(argument(item, declared.arg(0), variable) for item in value)
        if declared.is_array:
            return f"new {declared.simple} {{{items}}}"
        made = SEQUENCES.get(declared.simple, "ArrayList")
        if None in value or (len(value) == 1 and declared.arg(0).is_array):
            return f"new {made}<>(Arrays.asList(new {declared.arg(0).simple}[] {{{items}}}))"
        return f"new {made}<>(List.of({items}))" if value else f"new {made}<>()"
    if isinstance(value, dict):
        pairs = [
            ", ".join(argument(part, declared.arg(at), variable) for at, part in enumerate(pair))
            for pair in value.items()
        ]
        made = MAPS.get(declared.simple, "LinkedHashMap")
        if len(pairs) > 1 or None in value.values():
            # Map.of would shuffle them, and takes no null.
            return f"new {made}<>() {{{{ {' '.join(f'put({pair});' for pair in pairs)} }}}}"
        return f"new {made}<>(Map.of({pairs[0]}))" if pairs else f"new {made}<>()"
    return _typed(value, declared.simple.lower())


def ascii_source(code: str) -> str:
    """The same code, whatever encoding the compiler assumes."""
    return "".join(c if c.isascii() else _unicode_escape(c) for c in code)


def _typed(value: object, kind: str) -> str:
    if isinstance(value, str) and kind in ("char", "character") and len(value) == 1:
        return _quoted(value, "'")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return _scalar(value)
    if kind in ("biginteger", "bigdecimal"):
        return f'new java.math.Big{kind[3:].title()}("{value}")'
    if kind == "double":
        return _scalar(float(value))
    if kind in ("float", "short", "byte"):
        return f"({kind}) {_scalar(value)}"
    is_long = isinstance(value, int) and (kind == "long" or not -(2**31) <= value < 2**31)
    return f"{value}L" if is_long else _scalar(value)


def _scalar(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, float) and math.isnan(value):
        return "Double.NaN"
    if isinstance(value, float) and math.isinf(value):
        return f"Double.{'POSITIVE' if value > 0 else 'NEGATIVE'}_INFINITY"
    return repr(value)


def _quoted(text: str, quote: str = '"') -> str:
    escapes = {**_ESCAPES, quote: f"\\{quote}"}
    body = (escapes.get(c) or (c if c.isprintable() else _unicode_escape(c)) for c in text)
    return f"{quote}{''.join(body)}{quote}"


def _unicode_escape(character: str) -> str:
    units = character.encode("utf-16-be", "surrogatepass")
    return "".join(f"\\u{units[i : i + 2].hex()}" for i in range(0, len(units), 2))
