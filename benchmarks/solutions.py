"""Generated solutions of one assignment of ten small functions, and disguised copies of them.

A solution is independent only in this sense: each of its choices is drawn apart from every other
solution's. The choices are the approach to each function, the `{a|b}` in it, names, comments and
habits. People differ in more ways than these, and they also think alike, which these do not.
"""

import ast
import random
import re
from collections.abc import Iterator

from grader.model.submission import SourceFile

SUFFIXES = {"python": ".py", "java": ".java", "c": ".c", "cpp": ".cpp", "javascript": ".js"}

# A line is a statement or the head of a block, and each leading dot is a level of depth.
_EVERY = "{for I in range(n):|for I in range(0, n):|for I in range(n - 1, -1, -1):}"
_IS_EVEN = "{xs[I] % 2 == 0|xs[I] % 2 != 1|not xs[I] % 2 == 1|xs[I] // 2 * 2 == xs[I]}"
_NONE = "{|if n == 0:\n.return 0\n|if n < 1:\n.return 0\n}"
_DIGIT = "{A % 10|A - A // 10 * 10|A - 10 * (A // 10)}"
TASKS = {
    "total(xs, n)": [
        _NONE + "R = 0\n" + _EVERY + "\n.{R += xs[I]|R = xs[I] + R|A = xs[I]\n.R += A}\nreturn R",
        "R = 0\nwhile {n > 0|n != 0}:\n.{n -= 1\n.R += xs[n]|R += xs[n - 1]\n.n -= 1}\nreturn R",
        "if {n == 0|n < 1}:\n.return 0\n"
        "return {xs[n - 1] + total(xs, n - 1)|total(xs, n - 1) + xs[n - 1]}",
    ],
    "largest(xs, n)": [
        "R = {xs[0]|xs[n - 1]|-1|0}\n" + _EVERY + "\n.{if xs[I] > R:\n..R = xs[I]|"
        "if R < xs[I]:\n..R = xs[I]|A = xs[I]\n.if A > R:\n..R = A|"
        "R = xs[I] if xs[I] > R else R}\nreturn R",
        "A = 0\nfor I in range({1, |}n):\n.if xs[I] {>|>=} xs[A]:\n..A = I\n"
        "{return xs[A]|R = xs[A]\nreturn R}",
        "if n {== 1|< 2}:\n.return xs[0]\nR = largest(xs, n - 1)\n"
        "{if R > xs[n - 1]:\n.return R\nreturn xs[n - 1]|return R if R > xs[n - 1] else xs[n - 1]}",
    ],
    "evens(xs, n)": [
        _NONE + "R = 0\n" + _EVERY + "\n.if " + _IS_EVEN + ":\n..R += 1\nreturn R",
        "R = n\n" + _EVERY + "\n.{R -= xs[I] % 2|if xs[I] % 2 == 1:\n..R -= 1}\nreturn R",
        _NONE + "A = 0\n" + _EVERY + "\n.A += {xs[I] % 2|0 if xs[I] % 2 == 0 else 1}\nreturn n - A",
    ],
    "occurrences(xs, n, x)": [
        _NONE + "R = 0\n" + _EVERY + "\n.{if xs[I] == x:\n..R += 1|if x == xs[I]:\n..R += 1|"
        "R += 1 if xs[I] == x else 0|A = xs[I] - x\n.if A == 0:\n..R += 1}\nreturn R",
        "if n == 0:\n.return 0\nR = occurrences(xs, n - 1, x)\nif xs[n - 1] {== x|- x == 0}:\n"
        ".{return R + 1|R += 1}\nreturn R",
    ],
    "position(xs, n, x)": [
        "{|if n == 0:\n.return -1\n}for I in range({0, |}n):\n"
        ".if {xs[I] == x|x == xs[I]}:\n..return I\nreturn -1",
        "R = -1\n{for I in range(n):\n.if {R < 0|R == -1} and xs[I] == x:|"
        "for I in range(n - 1, -1, -1):\n.if {xs[I] == x|x == xs[I]}:}\n..R = I\nreturn R",
        "I = 0\nwhile I < n and {xs[I] != x|not xs[I] == x}:\n.I += 1\n"
        "{if I == n:\n.return -1\nreturn I|return I if I < n else -1|"
        "if I < n:\n.return I\nelse:\n.return -1}",
    ],
    "ascending(xs, n)": [
        "{|if n < 2:\n.return 1\n}"
        "{for I in range(1, n):\n.if {xs[I] < xs[I - 1]|xs[I - 1] > xs[I]}|"
        "for I in range(n - 1):\n.if {xs[I] > xs[I + 1]|xs[I + 1] - xs[I] < 0}}:\n"
        "..return 0\nreturn 1",
        "R = 1\nA = {-1|0}\nfor I in range({0, |}n):\n.if {xs[I] < A|A > xs[I]}:\n..R = 0\n"
        ".A = xs[I]\nreturn R",
        "A = 0\n" + _EVERY + "\n.for J in range({I|0, I}):\n..if xs[J] > xs[I]:\n...A += 1\n"
        "{return 1 if A == 0 else 0|if A > 0:\n.return 0\nreturn 1}",
    ],
    "digits(x)": [
        "{R = 0\nA = x|A = x\nR = 0}\nwhile A {> 0|!= 0}:\n.{R += " + _DIGIT + "|B = " + _DIGIT
        + "\n.R += B}\n.A = {A // 10|(A - A % 10) // 10}\nreturn R",
        "if {x < 10|x == 0|x // 10 == 0}:\n.return x\n{return x % 10 + digits(x // 10)|"
        "return digits(x // 10) + x % 10|A = x % 10\nB = x // 10\nreturn A + digits(B)}",
    ],
    "prime(x)": [
        "if {x < 2|x == 0 or x == 1}:\n.return 0\n{|if x == 2:\n.return 1\n}"
        "for I in range(2, {x|x // 2 + 1}):\n.if {x % I == 0|x // I * I == x}:\n"
        "..return 0\nreturn 1",
        "A = 0\nfor I in range(1, x + 1):\n.if {x % I == 0|not x % I > 0}:\n..A += 1\n"
        "{return 1 if A == 2 else 0|if A == 2:\n.return 1\n{return 0|else:\n.return 0}}",
        "{I = 2\nR = 1|R = 1\nI = 2}\nwhile {I * I <= x|I < x|I <= x // I}{| and R == 1}:\n"
        ".if x % I == 0:\n..R = 0\n.I += 1\n{return R if x > 1 else 0|if x < 2:\n.R = 0\nreturn R}",
    ],
    "divisor(x, y)": [
        "while y {> 0|!= 0}:\n.{A = y\n.y = x % y\n.x = A|A = x % y\n.x = y\n.y = A|"
        "A = x\n.x = y\n.y = A % y}\nreturn x",
        "while {x != y|x - y != 0}:\n.if x > y:\n..x -= y\n.{else|elif y > x}:\n..y -= x\n"
        "return {x|y}",
        "R = 1\nfor I in range({1|2}, {x|y|x + y} + 1):\n"
        ".{if x % I == 0 and y % I == 0:\n..R = I|if x % I + y % I == 0:\n..R = I|"
        "if x % I == 0:\n..if y % I == 0:\n...R = I}\nreturn R",
        "if {y == 0:\n.return x|x % y == 0:\n.return y}\n"
        "{return divisor(y, x % y)|else:\n.return divisor(y, x % y)|"
        "A = x % y\nreturn divisor(y, A)}",
    ],
    "power(x, y)": [
        "{|if y == 0:\n.return 1\n}R = 1\nfor I in range({y|0, y|1, y + 1}):\n"
        ".{R *= x|R = x * R}\nreturn R",
        "R = 1\nwhile y {> 0|!= 0}:\n.{R *= x\n.y -= 1|y -= 1\n.R *= x|"
        "if y % 2 == 1:\n..R *= x\n.x *= x\n.y = y // 2}\nreturn R",
        "if y {== 0|< 1}:\n.return 1\n{|if y == 1:\n.return x\n}{return x * power(x, y - 1)|"
        "return power(x, y - 1) * x|A = power(x, y // 2)\n"
        "return A * A * x if y % 2 == 1 else A * A}",
    ],
}  # fmt: skip
_NAMES = {
    "R": "result res answer ans out ret value r acc best found outcome",
    "A": "a tmp temp current cur val item t num rest count seen",
    "B": "b other second part piece d last extra",
    "I": "i i i idx index k pos p",
    "J": "j j m inner q",
}
_COMMENT = (
    "{compute|work out|find|get|return|calculate} {the|our} {result|answer|value} {for|of} TASK"
    "{| with a helper variable| step by step| as in the handout|, see the examples| first}"
)


class Solution:
    """`seed` decides every choice."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        dice = random.Random(seed)
        self._functions = []
        for head, approaches in TASKS.items():
            body = _choose(dice.choice(approaches), dice)
            body = re.sub(r"(?m)^\.*", lambda dots: " " * (len(dots[0]) + 1), body)
            self._functions.append(f"def {head}:\n{body}")

    def file(self, language: str, disguised: bool = False) -> SourceFile:
        """A disguise has new names, comments and layout, another order, and small rewrites."""
        dice = random.Random(f"{self._seed} {disguised}")
        functions = list(self._functions)
        if disguised or dice.random() < 0.2:
            dice.shuffle(functions)
        writer = _Writer(language, dice, disguised)
        lines = [line for function in functions for line in writer.function(function)]
        if language == "java":
            lines = ["public class Lab {", *lines, "}"]
        return SourceFile(f"Lab{SUFFIXES[language]}", "\n".join(lines) + "\n")


def _choose(template: str, dice: random.Random) -> str:
    while "{" in template:
        template = re.sub(r"\{([^{}]*)\}", lambda one: dice.choice(one[1].split("|")), template)
    return template


class _Writer:
    def __init__(self, language: str, dice: random.Random, rewrites: bool) -> None:
        self._language, self._dice, self._rewrites = language, dice, rewrites
        self._braces = language != "python"
        self._indent = dice.choice(["  ", "    ", "\t"])
        self._brace_below = dice.random() < 0.3
        self._long_hand = dice.random() < 0.4
        self._comments = dice.random() < 0.6
        self._int = {"python": "", "javascript": "let "}.get(language, "int ")

    def function(self, source: str) -> Iterator[str]:
        names = {key: self._dice.choice(all_of.split()) for key, all_of in _NAMES.items()}
        if self._rewrites:
            names |= {"xs": "numbers", "n": "size", "x": "first", "y": "another"}
        source = re.sub(r"\b\w+\b", lambda word: names.get(word[0], word[0]), source)
        (function,) = ast.parse(source).body
        if self._comments:
            remark = _choose(_COMMENT, self._dice).replace("TASK", function.name)
            yield f"{'//' if self._braces else '#'} {remark}"
        if self._rewrites and self._dice.random() < 0.3:
            function.body.insert(0, ast.parse("unused = 0").body[0])
        parameters = [one.arg for one in function.args.args]
        self._known = set(parameters)
        start = {"python": "def", "javascript": "function", "java": "static int"}
        if self._int == "int ":
            row = names.get("xs", "xs")
            parameters = [f"int {one}{'[]' * (one == row)}" for one in parameters]
        head = f"{start.get(self._language, 'int')} {function.name}({', '.join(parameters)})"
        yield from self._block(head, function.body)
        yield ""

    def _block(self, head: str, body: list[ast.stmt]) -> Iterator[str]:
        known = set(self._known)
        lines = [self._indent + line for one in body for line in self._statement(one)]
        self._known = known
        if not self._braces:
            yield from (f"{head}:", *lines)
        else:
            yield from (*([head, "{"] if self._brace_below else [f"{head} {{"]), *lines, "}")

    def _statement(self, node: ast.stmt) -> Iterator[str]:
        end = ";" * self._braces
        match node:
            case ast.Return(value):
                yield f"return {self._value(value)}{end}"
            case ast.Assign([ast.Name(name)], value):
                yield f"{self._int * (name not in self._known)}{name} = {self._value(value)}{end}"
                self._known.add(name)
            case ast.AugAssign(target, operator, value) if self._long_hand:
                yield f"{target.id} = {self._value(ast.BinOp(target, operator, value))}{end}"
            case ast.AugAssign(target, _, value):
                sign = ast.unparse(node).split()[1]
                line = f"{target.id} {sign} {self._value(value)}{end}"
                yield line.replace(" += 1;", "++;")
            case ast.If(test, body, otherwise):
                yield from self._block(f"if {self._test(test)}", body)
                if otherwise:
                    yield from self._block("else", otherwise)
            case ast.While(test, body):
                yield from self._block(f"while {self._test(test)}", body)
            case ast.For():
                yield from self._count(node)

    def _count(self, loop: ast.For) -> Iterator[str]:
        name, bounds = loop.target.id, [self._value(one) for one in loop.iter.args]
        start, stop = ["0", *bounds] if len(bounds) == 1 else bounds[:2]
        sign, step = (">", "-") if len(bounds) == 3 else ("<", "+")
        if self._rewrites and self._dice.random() < 0.3:
            lines = f"{name} = {start}\nwhile {name} {sign} {stop}:\n {name} {step}= 1"
            first, rewritten = ast.parse(lines).body
            rewritten.test.comparators = [loop.iter.args[min(1, len(bounds) - 1)]]
            rewritten.body[:0] = loop.body
            yield from (*self._statement(first), *self._statement(rewritten))
        elif self._braces:
            head = f"for ({self._int}{name} = {start}; {name} {sign} {stop}; {name}{step * 2})"
            yield from self._block(head, loop.body)
        else:
            yield from self._block(f"for {name} in range({', '.join(bounds)})", loop.body)

    def _test(self, node: ast.expr) -> str:
        if self._rewrites and isinstance(node, ast.Compare) and self._dice.random() < 0.2:
            turned = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
            sign = type(node.ops[0])
            node = ast.Compare(node.comparators[0], [turned.get(sign, sign)()], [node.left])
        return f"({self._value(node)})" if self._braces else self._value(node)

    def _value(self, node: ast.expr) -> str:
        """JavaScript is only compared, never run, so its `/` is left to give fractions."""
        if not self._braces:
            return ast.unparse(node)
        if isinstance(node, ast.IfExp):
            return "{} ? {} : {}".format(*map(self._value, (node.test, node.body, node.orelse)))
        if isinstance(node, ast.BinOp) and isinstance(node.right, ast.IfExp):
            return f"{ast.unparse(node).partition('(')[0]}({self._value(node.right)})"
        text = re.sub(r"not (.*)", r"!(\1)", ast.unparse(node))
        return text.replace("//", "/").replace(" and ", " && ").replace(" or ", " || ")
