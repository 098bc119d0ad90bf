"""Sorts an instructor's files: which students hand in, which are given, and under what names."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from grader.languages.outline import Materials
from grader.languages.python.packages import is_importable
from grader.model.errors import GraderError


@dataclass(frozen=True)
class Module:
    path: Path
    text: str
    tree: ast.Module

    @property
    def defined(self) -> set[str]:
        return {n.name for n in self.tree.body if isinstance(n, ast.FunctionDef | ast.ClassDef)}

    @property
    def has_tests(self) -> bool:
        functions = (n for n in ast.walk(self.tree) if isinstance(n, ast.FunctionDef))
        return self.path.name != "conftest.py" and any(n.name.startswith("test") for n in functions)

    def imports(self) -> Iterator[str]:
        """Leaves out the standard library."""
        for node in ast.walk(self.tree):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom) and node.module:
                names = [node.module]
            tops = (name.partition(".")[0] for name in names)
            yield from (top for top in tops if top not in sys.stdlib_module_names)


@dataclass(frozen=True)
class Sorted:
    """Each mapping is by the file's name in the assignment."""

    models: Mapping[str, Module]
    """What students hand in. The first holds the API."""
    starters: Mapping[str, Module]
    given: Mapping[str, Module]
    helpers: Mapping[str, Module]
    tests: tuple[Module, ...]
    support: Mapping[str, Module]
    packages: tuple[str, ...]


def sort(materials: Materials) -> Sorted:
    models, starters = _solutions(materials.model), _solutions(materials.starter)
    testing = [_parse(path, text) for path, text in materials.tests.items()]
    tests = tuple(one for one in testing if one.has_tests)
    if testing and not tests:
        raise GraderError(f"{testing[0].path} has no function whose name starts with `test`.")
    starters |= _beside(starters.values(), starters, materials)
    models |= _beside(models.values(), models, materials)
    name, main = _main(models, starters, tests)
    others = {key: one for key, one in models.items() if one is not main and key != name}
    if starters:
        changed = {k: m for k, m in others.items() if k in starters and not _same(m, starters[k])}
        handed_in = {name: main, **changed}
    else:
        handed_in = {name: main, **_imported_among([main, *tests], others)}
    given = {key: one for key, one in starters.items() if key not in handed_in}
    known = handed_in | given
    helpers = _imported_among(handed_in.values(), {k: others[k] for k in others if k not in known})
    support = {one.path.name: one for one in testing if not one.has_tests}
    support = {key: one for key, one in support.items() if key not in known and one != main}
    support |= _beside([*tests, *support.values()], known | support, materials)
    known |= helpers | support
    imported = {top for one in (*known.values(), *tests) for top in one.imports()} - {"pytest"}
    packages = sorted(top for top in imported if f"{top}.py" not in known)
    return Sorted(handed_in, starters, given, helpers, tests, support, tuple(packages))


def _parse(path: Path, text: str) -> Module:
    try:
        return Module(path, text, ast.parse(text))
    except (SyntaxError, ValueError, RecursionError) as error:
        line, why = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise GraderError(f"{path}:{line}: {why}. Fix that file first.") from None


def _solutions(texts: Mapping[Path, str]) -> dict[str, Module]:
    """A folder's tests are no part of a solution."""
    patterns = ("test_*.py", "*_test.py", "conftest.py", "__init__.py")
    paths = [path for path in texts if not any(fnmatch(path.name, one) for one in patterns)]
    modules: dict[str, Module] = {}
    for path in paths or texts:
        if twin := modules.get(path.name):
            raise GraderError(f"{twin.path} and {path} share a name. Give the folder of just one.")
        modules[path.name] = _parse(path, texts[path])
    return modules


def _beside(
    modules: Iterable[Module], known: Iterable[str], materials: Materials
) -> dict[str, Module]:
    """The files that they import from their own folders, however indirectly."""
    found: dict[str, Module] = {}
    pending = list(modules)
    for module in pending:
        for name in (f"{top}.py" for top in module.imports()):
            path = module.path.with_name(name)
            if name not in known and name not in found and path.is_file():
                found[name] = _parse(path, materials.read(path))
                pending.append(found[name])
    return found


def _imported_among(modules: Iterable[Module], among: Mapping[str, Module]) -> dict[str, Module]:
    found: dict[str, Module] = {}
    pending = list(modules)
    for module in pending:
        for name in (f"{top}.py" for top in module.imports()):
            if name in among and name not in found:
                found[name] = among[name]
                pending.append(among[name])
    return found


def _same(first: Module, second: Module) -> bool:
    return ast.dump(first.tree) == ast.dump(second.tree)


def _main(
    models: Mapping[str, Module], starters: Mapping[str, Module], tests: tuple[Module, ...]
) -> tuple[str, Module]:
    """The name that students use for the file with the API, and the model of it."""
    wanted = {f"{top}.py" for one in tests for top in one.imports()}
    # The model's folder may hold the starter, and both may hold what is given.
    solved = [m for m in models.values() if not any(_same(m, s) for s in starters.values())]
    solved = solved or list(models.values())
    inner = _imported_among(solved, models).values()

    if starters:
        open_ = [s for s in starters.values() if not any(_same(m, s) for m in models.values())]
        if len(solved) < len(models) and not open_:
            open_ = [s for s in starters.values() if any(s.defined & m.defined for m in solved)]
        starter, model = max(
            ((s, m) for s in open_ or starters.values() for m in solved),
            key=lambda pair: (
                pair[1] not in inner,
                len(pair[0].defined & pair[1].defined),
                pair[0].path.name == pair[1].path.name,
                pair[0].path.name in wanted,
            ),
        )
        name = starter.path.name
    else:
        model = max(solved, key=lambda m: (m not in inner, m.path.name in wanted, len(m.defined)))
        name = model.path.name
    if name in wanted:
        return name, model
    # Tests know the file by the name that students give it.
    asked = {
        f"{top}.py"
        for test in tests
        for top in test.imports()
        if f"{top}.py" not in {*models, *starters} and not is_importable(top)
        if model.defined & mentioned([test]) and not _is_support(test, top, model)
    }
    return (asked.pop() if len(asked) == 1 and not starters else name), model


def _is_support(test: Module, top: str, model: Module) -> bool:
    """A file beside the tests, unless it is a version of the model, such as the starter."""
    path = test.path.with_name(f"{top}.py")
    return path.is_file() and not any(
        f"{word} {name}".encode() in path.read_bytes()
        for name in model.defined
        for word in ("def", "class")
    )


def mentioned(modules: Iterable[Module]) -> set[str]:
    """The names that they import, or look up in a module or object."""
    nodes = [node for one in modules for node in ast.walk(one.tree)]
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    names |= {node.name for node in nodes if isinstance(node, ast.alias)}
    if "*" in names:
        names |= {node.id for node in nodes if isinstance(node, ast.Name)}
    return names
