"""Java, as the rest of the toolkit sees it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from grader.languages.base import Language, Mutant, Program, Toolchain
from grader.model.assignment import Assignment, LanguageSettings
from grader.model.errors import GraderError
from grader.model.submission import SourceFile, Submission, SubmittedFile

if TYPE_CHECKING:
    from grader.languages.facts import Facts, Unparsed
    from grader.languages.outline import Example, Materials, Outline
    from grader.languages.probe import Probe
    from grader.languages.repair import Repairer

_KEYWORDS = """
    abstract assert boolean break byte case catch char class continue default do double else enum
    extends false final finally float for if implements import instanceof int interface long
    native new null package private protected public record return short static super switch
    synchronized this throw throws transient true try var void volatile while
"""
LONG_TERM_JDKS = (17, 21, 25)
_GITHUB_STEPS = """\
- uses: actions/setup-java@v5
  with:
    distribution: temurin
    java-version: "{version}"
"""
_GRADESCOPE_SETUP = """\
for jdk in {versions} none; do
  if [ "$jdk" = none ]; then
    echo "apt has no JDK of version {oldest} or later. Choose a newer base image." >&2
    exit 1
  fi
  if install_packages "openjdk-$jdk-jdk-headless"; then
    ln -sfn "/usr/lib/jvm/java-$jdk-openjdk-$(dpkg --print-architecture)" "$prefix/jdk"
    export JAVA_HOME="$prefix/jdk"
    break
  fi
done
"""


class Java(Language):
    name = "java"
    title = "Java"
    suffix = ".java"
    settings = ("package", "release", "jars")

    comment = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    string = r'"{3}(?:\\.|.)*?(?:"{3}|\Z)|"(?:\\.|[^"\\\n])*+"?' r"|'(?:\\.|[^'\\\n])*+'?"
    definition = (
        r"\b(?:class|interface|enum|record)\s+(\w+)[^{};:=]{0,300}\{"
        r"|\bstatic\s[\w<>\[\], .]{1,100}?\s(\w+)\s*\("
    )
    keywords = _KEYWORDS.split()
    make_private = "Declare it `private`."
    add_doc = "Put one above it, between /** and */."

    data_suffixes = (*Language.data_suffixes, ".properties")
    package_files = ("package-info.java",)
    clutter = ("module-info.java",)
    requirements = ("tree-sitter>=0.23", "tree-sitter-java>=0.23")
    has_mutants = True
    test_kind = "junit"

    def build(self, assignment: Assignment, submission: Submission) -> Program:
        from grader.languages.java.program import build

        return build(assignment, submission)

    def probe_program(
        self, assignment: Assignment, files: Sequence[SubmittedFile], main: SubmittedFile
    ) -> "Probe | None":
        from grader.languages.java.probe import probe_program

        return probe_program(assignment, files, main)

    def prewarm(self) -> None:
        with suppress(GraderError, OSError):
            from grader.languages.java.compiler import start_compiler
            from grader.languages.java.jdk import find_jdk
            from grader.languages.java.jvm import prepare

            start_compiler(prepare(find_jdk()))

    def toolchain(self, settings: LanguageSettings) -> Toolchain:
        release = settings.release
        jdks = [jdk for jdk in LONG_TERM_JDKS if jdk >= release] or [release]
        return Toolchain(
            description=(
                f"For Java, a JDK of version {max(release, 11)} or later, "
                "from <https://adoptium.net>."
            ),
            github_steps=_GITHUB_STEPS.format(version=max(release, 21)),
            debian_package="default-jdk-headless",
            gradescope_setup=_GRADESCOPE_SETUP.format(
                versions=" ".join(map(str, jdks)), oldest=jdks[0]
            ),
            gradescope_run='[ ! -d "$prefix/jdk" ] || export JAVA_HOME="$prefix/jdk"\n',
        )

    def mutants(self, source: SourceFile) -> list[Mutant]:
        from grader.languages.java.mutants import mutants_of

        return mutants_of(source)

    def compiles(self, assignment: Assignment, mutant: Submission) -> bool:
        from grader.languages.java.program import compiles

        return compiles(assignment, mutant)

    def repairer(self, assignment: Assignment) -> "Repairer":
        from grader.languages.java.repair import JavaRepairer

        return JavaRepairer(assignment)

    def facts(self, source: SourceFile) -> "Facts | Unparsed":
        from grader.languages.java.facts import read

        return read(source)

    def outline(self, materials: "Materials") -> "Outline":
        from grader.languages.java.outline import read

        return read(materials)

    def watch(
        self, assignment: Assignment, materials: "Materials", outline: "Outline"
    ) -> "list[Example]":
        from grader.languages.java.watcher import watch

        return watch(assignment, materials, outline)


JAVA = Java()
