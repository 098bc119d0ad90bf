"""An assignment's folder to a validated `Assignment`."""

import hashlib
import os
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from grader.kinds import Context, Where
from grader.languages import LANGUAGES
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.spec import MAIN_FILE, files_under, forms
from grader.spec.documents import Document
from grader.spec.errors import Mistake, SpecError
from grader.spec.forms import AssignmentFile
from grader.spec.suites import Suites
from grader.typos import unknown_name


def read_assignment(folder: Path, part: str | None = None) -> Assignment:
    """Raises `SpecError` with every mistake that can be found."""
    mistakes: list[Mistake] = []
    main = Document.open(folder / MAIN_FILE, mistakes)
    if main is None:
        raise SpecError(mistakes)
    files = _Files(folder, main)
    form = main.form(AssignmentFile)
    if form is None or not forms.verify_api(form, files.context(form, main, ())):
        files.read_suites(Suites(None))
        raise SpecError(mistakes)

    forms.verify(form, files.context(form, main, ()))
    files.read_handed_out(form)
    chosen = _suites_of(part, form, main)
    suites = Suites(lambda document, where: files.context(form, document, where))
    files.read_suites(suites, chosen)
    assignment = Assignment(
        name=form.name,
        title=(form.title or form.name) + (f", part {part}" if part else ""),
        sha256=files.sha256(),
        languages=form.languages,
        api=forms.build_api(form),
        limits=form.limits,
        encoding=form.encoding,
        suspects=form.suspects,
        programs=form.programs,
        repository=form.repository,
        levels=suites.levels,
        checks=suites.checks(),
        procedures=suites.procedures,
        resources=files.resources,
        folder=folder.absolute(),
        part=part,
        suites=chosen,
        description=files.optional("description", form.description),
        references=files.paths("references", form.references),
        starters=files.paths("starters", form.starters),
        samples=None if part else files.optional("samples", form.samples),
        equivalent_mutants=files.optional("equivalent_mutants", form.equivalent_mutants),
        repair_penalty=None if form.repair_penalty is None else Decimal(str(form.repair_penalty)),
        warnings=tuple(map(str, _idle_settings(form, main))),
    )
    if not mistakes and not assignment.checks:
        main.complain(("suites",), "The suites hold no check. Add one.")
    if mistakes:
        raise SpecError(mistakes)
    return assignment


def _idle_settings(form: AssignmentFile, main: Document) -> Iterator[Mistake]:
    """Those that only another language reads, such as `release` under `python`."""
    for name in filter(LANGUAGES.__contains__, form.languages):
        language = LANGUAGES[name]
        for key, node in main.node(("languages", name)).children.items():
            if key not in ("files", "given", *language.settings):
                message = f"'{key}' has no effect on {language.title}. Remove it."
                yield Mistake(main.path, node.line, message)


def _suites_of(part: str | None, form: AssignmentFile, main: Document) -> tuple[str, ...]:
    for name, listed in form.parts.items():
        for position, suite in enumerate(listed):
            if suite not in form.suites:
                main.complain(("parts", name, position), unknown_name("suite", suite, form.suites))
    if part is None:
        return form.suites
    if part not in form.parts:
        raise GraderError(f"{main.path}: {unknown_name('part', part, form.parts)}")
    return tuple(suite for suite in form.suites if suite in form.parts[part])


class _Files:
    """Finds the files that the YAML names, and keeps those that grading needs."""

    def __init__(self, folder: Path, main: Document) -> None:
        self.folder = folder
        self.main = main
        self.resources = {MAIN_FILE: main.content}
        self._texts = {MAIN_FILE: main.text}

    def context(self, form: AssignmentFile, document: Document, start: Where) -> Context:
        return Context(
            api=forms.build_api(form),
            languages=form.languages,
            instances=form.instances,
            shorthands=form.shorthands,
            explorations=form.explorations,
            starters=form.starters,
            complain=lambda where, message: document.complain(start + where, message),
            read=lambda where, name: self.read(document, start + where, name),
        )

    def read_handed_out(self, form: AssignmentFile) -> None:
        for language, settings in form.languages.items():
            for position, name in enumerate(settings.given):
                self.read(self.main, ("languages", language, "given", position), name)
            for position, name in enumerate(settings.jars):
                self.read(self.main, ("languages", language, "jars", position), name)
        for starter in form.starters:
            for name in files_under(self.folder, starter):
                self.read(self.main, ("starters",), name)

    def read_suites(self, suites: Suites, chosen: tuple[str, ...] | None = None) -> None:
        names = self.main.root.value.get("suites")
        for position, name in enumerate(names if isinstance(names, list) else []):
            if not isinstance(name, str) or not self.exists(self.main, ("suites", position), name):
                continue
            if chosen is not None and name not in chosen:
                continue
            if name in self._texts:
                self.main.complain(("suites", position), f"{name} is listed twice. Keep one.")
            elif document := Document.open(self.folder / name, self.main.mistakes):
                self.resources[name] = document.content
                self._texts[name] = document.text
                suites.add(document)

    def read(self, document: Document, where: Where, name: str) -> bytes:
        if name not in self.resources and self.exists(document, where, name):
            try:
                self.resources[name] = (self.folder / name).read_bytes()
            except OSError as error:
                document.complain(where, f"'{name}' cannot be read: {error.strerror}.")
        return self.resources.get(name, b"")

    def exists(self, document: Document, where: Where, name: str) -> bool:
        path = self.folder / name
        if os.path.exists(path):
            return True
        beside = sorted(os.listdir(path.parent)) if os.path.isdir(path.parent) else []
        remedy = f"There is no file '{name}'. Paths start at the assignment's folder."
        document.complain(where, unknown_name("file", path.name, beside) if beside else remedy)
        return False

    def paths(self, key: str, names: tuple[str, ...]) -> tuple[Path, ...]:
        for position, name in enumerate(names):
            self.exists(self.main, (key, position), name)
        return tuple(Path(os.path.abspath(self.folder / name)) for name in names)

    def optional(self, key: str, name: str | None) -> Path | None:
        return None if name is None else self.paths(key, (name,))[0]

    def sha256(self) -> str:
        """The same however the text was saved: git on Windows changes line ends."""
        digest = hashlib.sha256()
        for name, content in sorted(self.resources.items()):
            plain = self._texts[name].encode() if name in self._texts else content
            digest.update(name.encode() + hashlib.sha256(plain.replace(b"\r\n", b"\n")).digest())
        return digest.hexdigest()
