"""Writes values and calls as Java, and as a program that runs beside the submission."""

import math
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.languages.base import Snippet, typed_remark
from grader.languages.java.classes import MAPS, OBJECT, SEQUENCES, JavaMethod, JavaType
from grader.languages.java.members import Members
from grader.model.assignment import CONSTRUCTOR
from grader.model.calls import Call, Handle, Value
from grader.model.types import ANY as ANYTHING
from grader.model.types import GIVEN_FUNCTIONS, Type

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
_ITEMS = """
    /** The first items of an iterator, an iterable or a stream. */
    static java.util.List<Object> itemsOf(Object source) {
        java.util.Iterator<?> each = source instanceof java.util.Iterator
                ? (java.util.Iterator<?>) source
                : source instanceof Iterable
                ? ((Iterable<?>) source).iterator()
                : ((java.util.stream.BaseStream<?, ?>) source).iterator();
        java.util.List<Object> items = new java.util.ArrayList<>();
        while (items.size() < 200 && each.hasNext()) {
            items.add(each.next());
        }
        return items;
    }
"""
_TYPE = """
    static java.io.InputStream typed;

    /** Stands in for the keyboard, which gives no more than is asked for. */
    static void type(String text) throws Exception {
        if (typed == null) {
            System.setIn(new java.io.InputStream() {
                public int read() throws java.io.IOException {
                    return typed.read();
                }

                public int read(byte[] into, int from, int most) throws java.io.IOException {
                    return typed.read(into, from, Math.min(most, 1));
                }
            });
        }
        typed = new java.io.ByteArrayInputStream(text.getBytes());
    }
"""
_LAMBDAS = {
    "identity": "x -> x",
    "negate": "x -> -x",
    "increment": "x -> x + 1",
    "double": "x -> x * 2",
    "square": "x -> x * x",
    "is_even": "x -> x % 2 == 0",
    "is_odd": "x -> x % 2 != 0",
    "is_positive": "x -> x > 0",
    "always": "x -> true",
    "never": "x -> false",
    "length": "x -> x.toString().length()",
    "upper": "x -> x.toString().toUpperCase()",
    "add": "(x, y) -> x + y",
    "subtract": "(x, y) -> x - y",
    "multiply": "(x, y) -> x * y",
    "ascending": "(x, y) -> Integer.signum(((Comparable) x).compareTo(y))",
    "descending": "(x, y) -> Integer.signum(((Comparable) y).compareTo(x))",
}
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
    setup: Sequence[str]
    """Declarations that come before it."""
    changed: Sequence[tuple[str, JavaType]]
    """The variables that it changes in place."""
    walked: bool
    """Whether its result is shown by iterating over it."""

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
    body: list[str] = []
    for index, statement in enumerate(earlier):
        body += [*_typing(calls[index]), *statement.setup]
        if statement.assignment:
            body.append(f"{statement.assignment}{statement.value};")
        elif index in threw:
            body.append(f"try {{ {statement.runnable}; }} catch (Throwable thrown) {{ }}")
        else:
            body.append(f"{statement.runnable};")
    body += [
        *_typing(calls[-1]),
        *last.setup,
        _printing(last),
        *(_println(*each) for each in last.changed),
    ]
    code = "\n".join(f"        {line}" for line in body)
    header = [f"package {package};"] if package else []
    if re.search(r"<>\(|\b(Arrays|List|Map|Optional\w*)\.", code):
        header.append("import java.util.*;")
    reflects = any(each.runnable != each.expression for each in (*earlier, last))
    program = _PROGRAM.format(
        files=" ".join(map(_shell_word, (*files, "Reproduce.java"))),
        main=f"{package}.Reproduce".lstrip("."),
        header="".join(f"{line}\n\n" for line in header),
        body=code,
        helpers=_OPEN * reflects
        + _ITEMS * ("(itemsOf(" in code)
        + _TYPE * any(map(_typing, calls)),
    )
    lines = (
        " ".join([*each.setup, f"{each.assignment}{each.expression};"])
        + typed_remark(calls[index], "//", _quoted)
        + "  // throws" * (index in threw)
        for index, each in enumerate(earlier)
    )
    end = " ".join([*last.setup, last.expression]) + typed_remark(calls[-1], "//", _quoted)
    return Snippet((*lines, end), ascii_source(program))


def _typing(call: Call) -> list[str]:
    return [] if call.stdin is None else [f"type({_quoted(call.stdin)});"]


def _shell_word(file: str) -> str:
    """An odd character is left for the shell to match, so that it cannot end the comment."""
    return re.sub(r"[^A-Za-z0-9_./-]|^-", "?", file)


def _printing(last: _Statement) -> str:
    if last.result.name == "void":
        return f"{last.runnable};"
    if last.walked and not last.result.is_array:
        return f"System.out.println(itemsOf({last.value}));"
    return _println(last.value, last.result)


def _println(expression: str, java: JavaType) -> str:
    if java.is_array:
        show = "deepToString" if java.arg(0).is_array else "toString"
        expression = f"Arrays.{show}({expression})"
    return f"System.out.println({expression});"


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
        wanted = self._members.declared(call.owner, call.member)
        values = wanted.with_defaults(call.args)
        types = [ANY] * len(values)
        for index, declared in enumerate(zip(*(each.params for each in overloads), strict=True)):
            if len(set(declared)) == 1:
                types[index] = declared[0]
        written = list(map(self._argument, values, types, wanted.parameters.values()))
        changed, setup = [], []
        for name in wanted.changes:
            # Only a variable can show afterwards what the call did to it.
            at = list(wanted.params).index(name)
            if not isinstance(values[at], Handle):
                variable = self._new_variable(name)
                setup.append(f"{_generic_name(types[at])} {variable} = {written[at]};")
                written[at] = variable
            changed.append((written[at], types[at]))
        args = ", ".join(written)
        if call.member == CONSTRUCTOR:
            target, result = "", owner
            expression = f"new {_source_name(owner)}({args})"
        else:
            target, result = self._target(call, owner, method), method.returns if method else ANY
            expression = f"{target}.{method.name if method else call.member}({args})"
        private = method is not None and "private" in method.modifiers
        runnable = _reflective(method, target, args) if method and private else expression
        is_optional = result.simple == "Optional" and "null" in wanted.returned.names
        if is_optional and call.bind and not private:
            expression = runnable = f"{expression}.orElse(null)"
            result = result.arg(0)
        assignment = self._declare(call.bind, result)
        walked = "iterator" in wanted.returned.names
        return _Statement(assignment, expression, runnable, result, setup, changed, walked)

    def _argument(self, value: object, declared: JavaType, neutral: Type) -> str:
        return _Literals(self._members, self._variables).write(value, declared, neutral)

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
        variable = self._new_variable(name)
        self._variables[name], self._types[name] = variable, declared
        return f"{_source_name(declared)} {variable} = "

    def _new_variable(self, name: str) -> str:
        variable = stem = re.sub(r"\W|^(?=\d)", "_", name)
        count = 1
        while variable in self._taken:
            count += 1
            variable = f"{stem}{count}"
        self._taken.add(variable)
        return variable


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


def _generic_name(java: JavaType) -> str:
    if java.is_array or not java.args or any(each.is_variable for each in java.args):
        return _source_name(java)
    return f"{_source_name(java)}<{', '.join(map(_generic_name, java.args))}>"


def literal(value: Value) -> str:
    """A result. It may have been an array or any collection, so lists get plain brackets."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}={literal(item)}' for key, item in value.items())}}}"
    return _scalar(value)


@dataclass(frozen=True)
class _Literals:
    members: Members
    variables: Mapping[str, str]

    def write(self, value: object, java: JavaType, neutral: Type) -> str:
        """An expression that the compiler accepts for a parameter of this type."""
        if (held := java.unwrapped(neutral)) != java:
            made = "empty()" if value is None else f"of({self.write(value, held, neutral)})"
            return f"{java.simple}.{made}"
        if isinstance(value, Handle):
            return self.variables.get(value.name, value.name)
        if isinstance(value, list | tuple):
            return self._sequence(list(value), java, neutral)
        if isinstance(value, dict):
            return self._map(value, java, neutral)
        option = next((one for one in neutral.options if one.accepts(value)), ANYTHING)
        if isinstance(value, str) and option.name == "function":
            return self._lambda(value, java)
        if isinstance(value, str) and option.name == "enum" and java.simple != "String":
            return f"{self._class_name(option)}.{value}"
        if java.is_variable and option.name in ("char", "float"):
            return _typed(value, {"float": "double"}.get(option.name, option.name))
        return _typed(value, java.simple.lower())

    def _class_name(self, neutral: Type) -> str:
        return _source_name(JavaType(self.members.bound(neutral).label))

    def _lambda(self, name: str, java: JavaType) -> str:
        params, body = _LAMBDAS[name].split(" -> ")
        if GIVEN_FUNCTIONS[name][0][0] == "int" and java.args and java.args[0].is_variable:
            body = re.sub(r"\b[xy]\b", r"(int) \g<0>", body)
        suffix = "_" * (not {"x", "y"}.isdisjoint(self.variables.values()))
        return re.sub(r"\b[xy]\b", rf"\g<0>{suffix}", f"{params} -> {body}")

    def _sequence(self, value: list[Any], java: JavaType, neutral: Type) -> str:
        option = next((one for one in neutral.options if one.accepts(value)), ANYTHING)
        kinds = option.items(len(value))
        name = self.members.bound(option).label if option.name == "record" else java.name
        own = self.members.outline.classes.get(name)
        if own and own.location:
            made_by = (m for m in own.methods if m.is_constructor and len(m.params) == len(value))
            types = next((each.params for each in made_by), [ANY] * len(value))
            fields = ", ".join(map(self.write, value, types, kinds))
            return f"new {_source_name(own.type)}{'<>' * bool(java.args)}({fields})"
        if java.simple == "Entry":
            return f"Map.entry({', '.join(map(self.write, value, map(java.arg, (0, 1)), kinds))})"
        item = java.arg(0)
        items = ", ".join(map(self.write, value, [item] * len(value), kinds))
        if java.is_array:
            return f"new {_source_name(java)} {{{items}}}"
        if java.simple in ("Stream", "IntStream"):
            return f"{java.name}.of({items})"
        if java.simple == "Iterator":
            return f"Arrays.<{_generic_name(item)}>asList({items}).iterator()"
        if java.simple == "Stack":
            return f"new Stack<>() {{{{ addAll(Arrays.asList({items})); }}}}"
        made = SEQUENCES.get(java.simple, "ArrayList")
        if None in value or (len(value) == 1 and item.is_array):
            return f"new {made}<>(Arrays.asList(new {item.simple}[] {{{items}}}))"
        return f"new {made}<>(List.of({items}))" if value else f"new {made}<>()"

    def _map(self, value: dict[Any, Any], java: JavaType, neutral: Type) -> str:
        types, kinds = (java.arg(0), java.arg(1)), (neutral.key, neutral.value)
        pairs = [", ".join(map(self.write, pair, types, kinds)) for pair in value.items()]
        made = MAPS.get(java.simple, "LinkedHashMap")
        if len(pairs) > 1 or None in value.values():
            # Map.of would shuffle them, and takes no null.
            return f"new {made}<>() {{{{ {' '.join(f'put({pair});' for pair in pairs)} }}}}"
        return f"new {made}<>(Map.of({pairs[0]}))" if pairs else f"new {made}<>()"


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
