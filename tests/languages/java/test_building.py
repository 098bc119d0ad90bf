"""Which files are compiled, for which release, and what an error in one of them costs."""

import pytest

from grader import GraderError
from grader.languages.java.jdk import find_jdk
from grader.model.outcomes import Location
from tests.support.java import answer, box

pytestmark = pytest.mark.java

THREE = "{A: {constructor: {}}, B: {constructor: {}}, C: {constructor: {}}}"


def three(build, given=(), **bodies):
    bodies = {"A": "", "B": "", "C": "", **bodies}
    files = {f"{name}.java": f"public class {name} {{\n{body}\n}}" for name, body in bodies.items()}
    return build(files, THREE, "A.java, B.java, C.java", given)


def present(program):
    return "".join(name for name in "ABC" if program.find(name).name)


@pytest.mark.parametrize("error", ["int x", 'int x = "";', "int f() { }", "void f() {"])
def test_an_error_in_one_file_is_one_slip(build, error):
    program = three(build, B=error)
    [slip] = program.slips
    assert (program.failure, present(program)) == (None, "AC")
    assert slip.message.startswith("B.java does not compile: ")
    assert program.find("B").flaws == (slip,)


def test_a_file_that_needs_a_broken_one_shares_its_error(build):
    program = three(build, A="Helper helper;", Helper="int x")
    [slip] = program.slips
    assert present(program) == "BC"
    assert slip.location == Location("Helper.java", 2)
    assert program.find("A").flaws == (slip,)


def test_each_broken_file_has_its_own_error(build):
    program = three(build, A="int x", C="Nothing x;")
    assert [slip.location.file for slip in program.slips] == ["A.java", "C.java"]
    assert present(program) == "B"


def test_where_nothing_compiles_the_first_error_is_the_failure(build):
    program = three(build, A="int x", B="A a;", C="B b;")
    assert (program.failure.location, program.slips) == (Location("A.java", 2), ())


def test_a_broken_file_that_only_shares_a_name_with_a_variable_costs_nothing(build):
    program = three(build, A="int Draft;", Draft="oops")
    assert (program.failure, program.slips, present(program)) == (None, (), "ABC")


def test_a_given_file_that_the_code_does_not_fit_costs_a_slip(build):
    program = three(build, {"Main.java": "class Main { int x = new A().size(); }"})
    [slip] = program.slips
    assert "The given Main.java, line 1 does not compile with your code" in slip.message
    assert present(program) == "ABC"


def test_a_broken_given_file_is_the_assignments_fault(build):
    with pytest.raises(GraderError, match=r"assignment's own Main\.java does not compile"):
        three(build, {"Main.java": "class Main { int x }"})


def test_a_given_class_replaces_the_students_copy(build):
    text = box({"limit": "return Rules.LIMIT;"}) + "class Rules { static int LIMIT = 99; }"
    program = build(
        {"Box.java": text}, given={"Rules.java": "class Rules { static int LIMIT = 3; }"}
    )
    assert answer(program, "limit") == 3
    assert "replaced by the one in the given Rules.java" in program.notices[0]


def test_a_helper_follows_its_class_out_of_a_wrong_package(build):
    files = {
        "Box.java": "package mine; import mine.Helper; " + box({"help": "return mine.Helper.N;"}),
        "Helper.java": "package mine; class Helper { static int N = 7; }",
    }
    assert answer(build(files, package="course.one"), "help") == 7


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("return “hi”;", 'Type " instead'),
        ("return\u00a01;", "Type a plain space"),
        ("return org.junit.Assert.class;", "Only Java's own library"),
        ("return List.of(1).stream().toList();", "that Java 11 has this method"),
    ],
)
def test_an_error_comes_with_advice(build, code, words):
    failure = build({"Box.java": box({"it": code})}).failure
    assert words in failure.message
    assert failure.location == Location("Box.java", 4)


def test_the_release_fixes_the_language(build):
    text = box({"it": "Comparator<String> order = (var a, var b) -> 0;"})
    assert "This assignment uses Java 10" in build({"Box.java": text}, release=10).failure.message


def test_the_release_fixes_the_library_in_every_module(build):
    text = box({"blank": 'return java.awt.Color.RED.getRed() + " ".strip();'})
    assert answer(build({"Box.java": text}), "blank") == "255"
    assert "strip" in build({"Box.java": text}, release=8).failure.message
    assert "strip" in build({"Box.java": box({"it": '"".strip();'})}, release=9).failure.message


def test_the_jdks_own_release_can_be_asked_for(build):
    assert answer(build({"Box.java": box({})}, release=find_jdk().version), "fine") == "fine"


def test_a_release_beyond_the_jdk_says_what_to_install(build):
    with pytest.raises(GraderError, match=r"version 99 or later.*too old.*Install one"):
        build({"Box.java": box({})}, release=99)


def test_code_that_overwhelms_the_compiler_leaves_the_next_alone(build):
    deep = build({"Box.java": box({"it": f"return {'(' * 200_000}1{')' * 200_000};"})})
    assert "nested too deeply" in deep.failure.message
    assert answer(build({"Box.java": box({})}), "fine") == "fine"


def test_one_submissions_classes_are_unknown_to_the_next(build):
    uses = box({"it": "return Secret.N;"})
    assert build({"Box.java": uses + "class Secret { static int N; }"}).failure is None
    assert "cannot find symbol" in build({"Box.java": uses}).failure.message


def test_a_missing_brace_is_not_blamed_on_the_next_method(build):
    members = "public int one() {\nreturn 1;\npublic int two() {\nreturn 2; }"
    assert "closing brace" in build({"Box.java": box({}, members)}).failure.message
