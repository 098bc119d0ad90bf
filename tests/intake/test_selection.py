from dataclasses import replace

import pytest

from grader.model.assignment import FUNCTIONS, Api, ApiClass, LanguageSettings, Method
from tests.conftest import ROOT
from tests.support.intake import (
    JAVA,
    JAVA_STARTER,
    PYTHON,
    PYTHON_STARTER,
    SHAPES,
    assemble,
    sources,
    zipped,
)

OTHER_JAVA = JAVA.replace("3", "4")
DOCX = zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": JAVA})
CLASS_FILE = b"\xca\xfe\xba\xbe\0\0\0\x37"
ODD_NAMES = [
    "{stem} (1){suffix}",
    "{stem}(2){suffix}",
    "{stem}-1{suffix}",
    "{stem}-1 (3){suffix}",
    "{stem} 2{suffix}",
    "{stem} - Copy{suffix}",
    "{stem}-0b7e3c1a-5f2d-4c89-9a10-3d4e5f607182{suffix}",
    "{stem}{suffix}.txt",
    "{stem}{suffix}-1.txt",
    "{stem}{suffix}{suffix}",
    "{stem}.txt",
    "{stem}",
    "sHAPE{suffix}",
    "Copy of {stem}{suffix}",
    "homework two{suffix}",
]


@pytest.mark.parametrize("pattern", ODD_NAMES)
@pytest.mark.parametrize(("asked", "code"), [("Shape.java", JAVA), ("shape.py", PYTHON)])
def test_an_odd_name_is_graded_under_the_right_one(pattern, asked, code):
    name = pattern.format(stem=asked[:5], suffix=asked[5:])
    submission = assemble({name: code, "README.txt": f"I wrote:\n{OTHER_JAVA}"})
    assert sources(submission) == {asked: code}
    assert submission.notices == (f"{name} was graded as {asked}",)


def test_a_clean_file_brings_no_notice():
    submission = assemble({"hw/src/é à/Shape.java": JAVA})
    assert (submission.language, submission.notices) == ("java", ())


def test_an_assumed_encoding_is_told():
    submission = assemble({"shape.py": f"# é\n{PYTHON}".encode("cp1252")})
    assert sources(submission) == {"shape.py": f"# é\n{PYTHON}"}
    assert submission.notices == ("shape.py is not UTF-8, so it was read as cp1252",)


@pytest.mark.parametrize(
    "beside",
    [
        {"backup/Shape (1).java": JAVA.replace("\n", " \r\n").encode("utf-16")},
        {"shape.py": PYTHON_STARTER.replace("\n", "\r\n")},
        {"Shape (1).java": JAVA_STARTER},
        {"shape.py": ""},
        {"test/Shape.java": "class Check { Shape shape; }"},
        {"Notes.java": '// class Shape {\nclass Notes { String s = "class Shape {"; }'},
        {"scratch.py": PYTHON},
        {"Shape.class": CLASS_FILE, "report.docx": DOCX, "Shape.java~": OTHER_JAVA},
        {".grader/starter/Shape.java": OTHER_JAVA, ".history/Shape_2026.java": OTHER_JAVA},
    ],
    ids=lambda beside: next(iter(beside)),
)
def test_what_is_no_second_candidate(beside):
    assert sources(assemble({"Shape.java": JAVA, **beside})) == {"Shape.java": JAVA}


def test_real_work_under_another_name_beats_the_starter():
    submission = assemble({"Shape.java": JAVA_STARTER, "shape.py": PYTHON_STARTER, "a.java": JAVA})
    assert sources(submission) == {"Shape.java": JAVA}


def test_an_untouched_kit_is_graded_in_the_first_language():
    submission = assemble({"Shape.java": JAVA_STARTER, "shape.py": PYTHON_STARTER})
    assert submission.language == "python"
    (notice,) = submission.notices
    assert submission.undecided and "shape.py for Python, or in Shape.java for Java." in notice


def test_one_starter_alone_leaves_no_language_to_choose():
    submission = assemble({"shape.py": PYTHON_STARTER})
    assert not submission.undecided
    assert submission.notices == ("shape.py is the starter file, unchanged",)


def test_the_name_that_was_asked_for_wins_and_the_student_is_told():
    submission = assemble({"Shape.java": JAVA, "ShapeOld.java": OTHER_JAVA})
    assert (sources(submission), submission.extras) == ({"Shape.java": JAVA}, ())
    assert "not the other version in ShapeOld.java" in submission.notices[0]


@pytest.mark.parametrize(
    "files",
    [
        {"Shape.java": JAVA, "Shape (1).java": OTHER_JAVA},
        {"new/Shape.java": JAVA, "old/Shape.java": OTHER_JAVA},
        {"Shape.java": JAVA, "shape.py": PYTHON},
        {"one.java": JAVA, "two.java": OTHER_JAVA},
    ],
    ids=" ".join,
)
def test_two_different_candidates_go_to_a_person(files):
    refusal = assemble(files).refusal
    assert (refusal.id, refusal.needs_review) == ("several-candidates", True)
    assert all(path in refusal.detail for path in files)


@pytest.mark.parametrize(
    ("files", "id", "words"),
    [
        ({}, "nothing-submitted", "shape.py or Shape.java"),
        ({"Shape.java": ""}, "empty-file", "Shape.java is empty"),
        ({"shape.py": " \r\n".encode("utf-16")}, "empty-file", "shape.py is empty"),
        ({"Shape.java": "", "shape.py": PYTHON_STARTER}, "empty-file", "Shape.java"),
        ({"Shape.docx": DOCX}, "document", "Word"),
        ({"Shape.java": DOCX}, "document", "Office"),
        ({"homework.pdf": b"%PDF-1.7"}, "document", "PDF"),
        ({"Shape.java": "{\\rtf1 public class Shape \\{\\}}"}, "document", "Rich Text"),
        ({"shape.ipynb": "{}"}, "damaged-notebook", "notebook"),
        ({"Shape.class": CLASS_FILE}, "compiled", "Shape.class"),
        ({"Shape.class": CLASS_FILE, "ShapeTest.java": "class T {}"}, "compiled", "Shape.class"),
        ({"Shape.java": CLASS_FILE}, "compiled", "Shape.java"),
        ({"Shape.jar": zipped({"Shape.class": CLASS_FILE})}, "compiled", "Shape.class"),
        ({"shape.pyc": b"\xa7\r\r\n\0\0\0\0"}, "compiled", "shape.pyc"),
        ({"shape.py": b"\1\2\0\0\0\0\3\4" * 9}, "not-text", "binary"),
        ({"shape.py": PYTHON + "#" * 2**20}, "too-large", "1 MB"),
        ({"a.cpp": "int main();", "b.txt": "Hello"}, "missing-file", "a.cpp and b.txt"),
    ],
)
def test_a_refusal_names_the_cause(files, id, words):
    submission = assemble(files)
    assert (submission.refusal.id, submission.refusal.needs_review) == (id, False)
    assert words in submission.refusal.detail
    assert submission.sources == ()


def test_a_lone_file_with_a_misspelt_class_is_left_to_the_checks():
    assert sources(assemble({"hw.py": "class Shap: pass"})) == {"shape.py": "class Shap: pass"}


def test_extras_keep_the_names_that_imports_use():
    files = {
        "src/shape.py": "from core import Shape",
        "src/core.py": PYTHON,
        "src/helper-1.py": "x = 1",
        "src/lib/__init__.py": "",
        "tests/test_shape.py": "import shape",
    }
    names = {extra.name for extra in assemble(files).extras}
    assert names == {"core.py", "helper.py", "lib/__init__.py", "test_shape.py"}


def test_functions_are_found_in_either_spelling():
    assignment = replace(SHAPES, api=Api({FUNCTIONS: ApiClass(methods={"areaOf": Method()})}))
    code = "def area_of(x): return 1"
    assert sources(assemble({"a.py": code, "b.py": "x = 1"}, assignment)) == {"shape.py": code}


class TestSeveralFiles:
    ZOO = replace(
        SHAPES,
        languages={
            "java": LanguageSettings(files=("Cats.java", "Dog.java"), given=("given/Pet.java",))
        },
        api=Api({"Pet": ApiClass(given=True), **dict.fromkeys(("Cat", "Lion", "Dog"), ApiClass())}),
        resources={
            "starter/Cats.java": b"class Cat {} class Lion {}",
            "given/Pet.java": b"class Pet { int legs; }\n",
        },
    )
    CATS = "class Cat extends Pet {} class Lion extends Cat {}"
    DOG = "class Dog extends Pet {}"

    def test_sources_come_in_the_assignments_order(self):
        submission = assemble({"A.java": self.DOG, "Cats-1.java": self.CATS}, self.ZOO)
        assert list(sources(submission).items()) == [
            ("Cats.java", self.CATS),
            ("Dog.java", self.DOG),
        ]

    def test_an_absent_file_leaves_the_others(self):
        assert sources(assemble({"Dog.java": self.DOG}, self.ZOO)) == {"Dog.java": self.DOG}

    def test_an_empty_file_leaves_the_others(self):
        submission = assemble({"Dog.java": self.DOG, "Cats.java": ""}, self.ZOO)
        assert list(sources(submission)) == ["Dog.java"]
        assert "Cats.java is empty" in submission.notices[0]

    def test_classes_spread_differently_replace_the_starter(self):
        files = {
            "Cats.java": "class Cat {} class Lion {}",
            "Cat (1).java": "public class Cat extends Pet {}",
            "Lion.java": "public class Lion extends Cat {}",
        }
        assert list(sources(assemble(files, self.ZOO))) == ["Cat.java", "Lion.java"]

    def test_a_copy_of_a_given_file_is_dropped(self):
        submission = assemble({"Dog.java": self.DOG, "Pet-1.java": "class Pet {}"}, self.ZOO)
        assert submission.extras == ()
        assert submission.notices == (
            "The assignment's own files were used in place of Pet-1.java",
        )

    def test_an_unchanged_given_file_needs_no_notice(self):
        files = {"Dog.java": self.DOG, "Pet.java": "class Pet { int legs; }\r\n"}
        assert assemble(files, self.ZOO).notices == ()


def test_a_kits_launcher_is_not_the_students_code():
    launcher = (ROOT / "reports" / "delivery" / "check.py").read_bytes()
    submission = assemble({"shape.py": PYTHON, "check.py": launcher, "self_check.py": "a = 1"})
    assert [file.path for file in submission.files] == ["self_check.py", "shape.py"]
    assert submission.notices == ()
