"""Compiles the submission's modules once, and runs them afresh for each scenario."""

import __future__

import ast
import builtins
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from time import monotonic
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from grader.languages.python.host import demo, state, unused
from grader.languages.python.host.channel import Channel
from grader.languages.python.host.probe import Probe

_Statement = tuple[str, int, int]
"""File, index and line."""
_DEEP_TREE = 12
"""How many times the usual recursion limit it takes to walk the deepest tree that compiles."""


class _Part(NamedTuple):
    code: CodeType
    statement: _Statement | None = None
    """Set if the module can do without it."""
    is_demo: bool = False


class Loader:
    """Also the finder and loader of the import system, for these modules and allowed packages."""

    def __init__(self, channel: Channel, setup: dict[str, Any], probe: Probe | None) -> None:
        self._probe = probe
        self.ran_demo = False
        self.loads = 0
        """How many times a module has been run."""
        self.seconds = 0.0
        """How long the latest load took."""
        self.statement: _Statement | None = None
        """The innermost optional statement that the first load has begun and not finished."""
        self._channel = channel
        self._setup = setup
        self._texts: dict[str, str] = setup["files"]
        self._files = {_module_name(file): file for file in self._texts}
        self._packages = {
            name.rsplit(".", depth)[0]
            for file in self._texts
            for name in [file.replace("/", ".").removesuffix(".py")]
            for depth in range(1, name.count(".") + 1)
        }
        self._parts: dict[str, list[_Part]] = {}
        self._roots = [_module_name(file) for file in setup["sources"]]
        self._first_load = False
        self._home = os.getcwd()
        self._search_path = sys.path[:]
        sys.meta_path.insert(0, self)

    def load_first(self) -> list[ModuleType]:
        """Run the modules, telling the grader of each statement that it could leave out."""
        for file in self._setup["sources"]:
            self._compile(file)
        self.unload()
        self._first_load = True
        modules = self.load()
        self._first_load = False
        return modules

    def compile_script(self, file: str) -> CodeType:
        """A probe's whole program. The modules that it names get their sites now."""
        assert self._probe
        module = ast.parse(self._texts[file], file)
        self._probe.rewrite_script(module, file)
        named = set(re.findall(r"\w+", self._texts[file]))
        for name, other in self._files.items():
            if other != file and name in named:
                with suppress(SyntaxError):
                    self._compile(other)
        return _compile(module.body, file, 0)

    def unload(self) -> None:
        sys.path[:] = self._search_path
        for name in (*self._files, *self._packages):
            sys.modules.pop(name, None)

    def load(self) -> list[ModuleType]:
        began = monotonic()
        modules = [self._import(name) for name in self._roots]
        self.seconds = monotonic() - began
        return modules

    def take_snapshot(self) -> state.Snapshot | None:
        modules = [sys.modules[name] for name in self._files if name in sys.modules]
        specs = [module.__spec__ for module in modules]
        return state.take_snapshot(modules, [self, vars(builtins), *specs])

    def given_modules(self) -> list[ModuleType]:
        return [self._import(_module_name(file)) for file in self._setup["given"]]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._files and name not in self._packages:
            if location := self._setup["packages"].get(name):
                return installed_spec(name, location)
            if path is not None or not self._find_on_search_path(name):
                return None
        return ModuleSpec(name, self, is_package=name in self._packages)  # type: ignore[arg-type]

    def unused_import(self, error: BaseException) -> tuple[str, int] | None:
        """The innermost import that led to this error and has names that nothing uses."""
        places = []
        step = error.__traceback__
        while step:
            places.append((step.tb_frame.f_code.co_filename, step.tb_lineno))
            step = step.tb_next
        for file, line in reversed(places):
            if file in self._channel.student_files and [file, line] not in self._setup["unused"]:
                module = ast.parse(self._texts[file], file)
                if unused.drop(module, [line], file, self._texts, self._setup["api_names"]):
                    return file, line
        return None

    def _find_on_search_path(self, name: str) -> bool:
        """The files are not on disk, so those in a folder on `sys.path` get a second name."""
        for index, entry in enumerate(sys.path):
            if entry in self._search_path or name in sys.builtin_module_names:
                continue
            folder = os.path.normpath(os.path.join(self._home, entry))
            prefix = folder.removeprefix(self._home + os.sep).replace(os.sep, ".") + "."
            known = [one for one in (*self._files, *self._packages) if one.startswith(prefix)]
            if prefix + name in known and not PathFinder.find_spec(name, sys.path[:index]):
                for old in known:
                    if (new := old.removeprefix(prefix)).partition(".")[0] == name:
                        if old in self._files:
                            self._files[new] = self._files[old]
                        if old in self._packages:
                            self._packages.add(new)
                return True
        return False

    def get_source(self, name: str) -> str:
        """For `inspect` and `traceback`."""
        return self._texts[self._files[name]]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if (file := self._files.get(module.__name__)) is None:
            return
        self.loads += 1
        module.__file__ = os.path.join(self._home, file)
        names = vars(module)
        for part in self._compile(file):
            if self._first_load and part.statement:
                self._try_out(part, names)
            elif not part.is_demo:
                exec(part.code, names)

    def _import(self, name: str) -> ModuleType:
        if name in sys.modules or "." in name:
            return import_module(name)
        # The import system would take longer than most modules do.
        module = sys.modules[name] = ModuleType(name)
        module.__loader__ = self  # type: ignore[assignment]
        self.exec_module(module)
        return module

    def _try_out(self, part: _Part, names: dict[str, Any]) -> None:
        if part.is_demo and not self._setup["run_demo"]:
            return
        self.ran_demo |= part.is_demo
        outer, self.statement = self.statement, part.statement
        self._channel.send(note={"statement": self.statement})
        exec(part.code, names)
        self.statement = outer
        self._channel.send(note={"statement": outer})

    def _compile(self, file: str) -> list[_Part]:
        if file not in self._parts:
            try:
                self._parts[file] = self._split(file)
            except RecursionError:
                if self._probe:
                    raise
                self._parts[file] = self._split_deep(file)
        return self._parts[file]

    def _split_deep(self, file: str) -> list[_Part]:
        """Python compiles a longer `a + b + ...` from text than it can walk as a tree."""
        whole = compile(self._texts[file], file, "exec", dont_inherit=True)
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit * _DEEP_TREE)
        try:
            return self._split(file)
        except RecursionError:
            return [_Part(whole)]
        finally:
            sys.setrecursionlimit(limit)

    def _split(self, file: str) -> list[_Part]:
        text = self._texts[file]
        probe = None if file in self._setup["given"] else self._probe
        lines = [line for name, line in self._setup["unused"] if name == file]
        is_notebook = file in self._setup.get("notebooks", ())
        if not (probe or lines or is_notebook) and demo.ends_with_api(
            text, self._setup["api_names"]
        ):
            return [_Part(compile(text, file, "exec", dont_inherit=True))]
        module = ast.parse(text, file)
        if lines:
            unused.drop(module, lines, file, self._texts, self._setup["api_names"])
        body = module.body
        start = demo.first_optional(body, self._setup["api_names"])
        if is_notebook:
            # Any cell may fail, and the later ones still run.
            start = sum(getattr(node, "module", "") == "__future__" for node in body)
        demos = demo.find_demo(body, start, self._setup["api_calls"], self._exported(file))
        if probe:
            probe.rewrite(module, file)
        head = _compile(body[:start], file, 0)
        flags = head.co_flags & __future__.annotations.compiler_flag
        parts = [_Part(head)]
        if is_notebook:
            failed = {index for name, index in self._setup["skipped"] if name == file}
            demos = demo.find_demo_in_cells(body, demos, failed)
        for index, node in enumerate(body[start:], start):
            code = _compile([node], file, flags)
            if [file, index] not in self._setup["skipped"] and not _is_idle(node):
                parts.append(_Part(code, (file, index, node.lineno), index in demos))
        return parts

    def _exported(self, file: str) -> Iterator[str]:
        """Names that the grader or another module may want from this one."""
        yield from self._setup["api_names"]
        # An extra file that imports a required one is a test of it, and never runs.
        users = self._setup["sources"] if file in self._setup["sources"] else self._texts
        for other in users:
            if other != file:
                yield from re.findall(r"\w+", self._texts[other])


def _compile(body: list[ast.stmt], file: str, flags: int) -> CodeType:
    code: CodeType = compile(ast.Module(body, []), file, "exec", flags, dont_inherit=True)
    return code


def _is_idle(node: ast.stmt) -> bool:
    """A lone string would become the module's docstring if it ran by itself."""
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant or demo.is_main_guard(node)


def _module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def installed_spec(name: str, location: str) -> ModuleSpec | None:
    """The import system would list the folder that holds it, which the sandbox forbids."""
    from importlib.util import spec_from_file_location

    file = os.path.join(location, "__init__.py") if os.path.isdir(location) else location
    if os.path.exists(file):
        return spec_from_file_location(name, file)
    namespace = ModuleSpec(name, None, is_package=True)
    namespace.submodule_search_locations = [location]
    return namespace
