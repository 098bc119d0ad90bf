"""What a program is given, made from templates in which `$name` stands for a variable."""

import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_VARIABLE = re.compile(r"\$(?:(\$)|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})")
_MAX_NESTING = 8


@dataclass(frozen=True)
class Input:
    args: tuple[str, ...]
    stdin: str

    def shell(self, program: str) -> str:
        """The same run, as one command for a POSIX shell."""
        command = " ".join((program, *map(shlex.quote, self.args)))
        if not self.stdin:
            return f"{command} < /dev/null"
        layout = r"%s\n" if self.stdin.endswith("\n") else "%s"
        text = shlex.quote(self.stdin.removesuffix("\n"))
        return f"printf '{layout}' {text} | {command}"


@dataclass(frozen=True)
class Template:
    args: tuple[Any, ...]
    stdin: Any
    """Text is sent as it is, and anything else as one line of JSON."""
    variables: Mapping[str, Any]

    def fill(self, values: Mapping[str, Any]) -> Input:
        """Raises `ValueError` for a variable that is undeclared, or defined by itself."""
        variables = {**self.variables, **values}
        args, stdin = self.args, self.stdin
        if variables:
            args, stdin = _filled([list(args), stdin], variables, depth=0)
        return Input(tuple(map(_text, args)), _text(stdin) + "\n" * (not isinstance(stdin, str)))


def _filled(template: Any, variables: Mapping[str, Any], depth: int) -> Any:
    def value(mention: re.Match[str]) -> Any:
        name = mention[2] or mention[3]
        if name is None:
            return "$"
        if name not in variables:
            raise ValueError(f"Declare '{name}' under `variables`, or write $$ for a dollar sign.")
        if depth == _MAX_NESTING:
            raise ValueError(f"The variable '{name}' is defined by itself.")
        return _filled(variables[name], variables, depth + 1)

    if isinstance(template, list):
        return [_filled(item, variables, depth) for item in template]
    if isinstance(template, dict):
        return {key: _filled(item, variables, depth) for key, item in template.items()}
    if not isinstance(template, str):
        return template
    if whole := _VARIABLE.fullmatch(template):
        return value(whole)
    return _VARIABLE.sub(lambda mention: _text(value(mention)), template)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
