"""Whose work it is: hidden when a TA asks for that, and otherwise never in doubt."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from grader.classroom.records import Member, RealName
from grader.review import names
from tests.support.classroom import grade, save
from tests.support.review import TIDY, arrive, press, visit

SIGNED = """\
# Ada Alder, aa77@example.edu
# Ada's second try, in /Users/ada/hw2 (aalder)
def greet(name):
    print("AdaAlder")
    return max(name, "Hello")
"""
DOWNLOAD = {
    "alderada_1042_71_greet.py": SIGNED,
    "alderada_1042_72_Ada_Alder_notes.txt": "ALDER, ADA\n",
    "mullerzoe_1043_73_greet.py": "# Thanks, Zoë\n# müller.zoë\n" + TIDY,
    "mullerzoe_1043_76_zoe_mueller.txt": "Notes\n",
    "obriensean_1046_77_greet.py": "def greet(name):\n    return Seán O'Brien sob@example.edu\n",
    "lisam_1044_74_greet.py": TIDY,
    "lisam_1045_75_greet.py": TIDY + "# the other\n",
}


@pytest.fixture(scope="module")
def canvas(greeting, tmp_path_factory):
    folder = tmp_path_factory.mktemp("canvas")
    roster = folder / "grades.csv"
    roster.write_text('Student,ID\n"Müller, Zoë",1043\n', encoding="utf-8")
    grade(greeting, save(folder / "class", DOWNLOAD), folder / "out", roster=roster)
    return folder / "out"


@pytest.mark.parametrize(
    ("label", "telling", "code"),
    [
        ("alderada", ("ada", "alder", "aa77"), 'return max(name, "Hello")'),
        ("Müller, Zoë", ("zoe", "zoë", "ller"), "# Thanks, [name]"),
        ("obriensean", ("seán", "brien", "sob@"), "return [name] [name]"),
    ],
)
def test_a_canvas_name_is_hidden_however_it_is_written(page, serve, canvas, label, telling, code):
    visit(page, serve(canvas, "Tom").address)
    page.get_by_role("link", name=label).click()
    arrive(page, label)
    assert all(word in page.locator("#reading").inner_text().lower() for word in telling)
    press(page, "h")
    expect(page.locator("h1")).to_contain_text("Submission")
    expect(page.locator("#reading")).to_contain_text(code)
    expect(page.locator(".total")).to_be_visible()
    shown = (page.title() + page.locator("body").text_content()).lower()
    assert [word for word in telling if word in shown] == []


def test_two_students_with_one_name_are_told_apart(page, serve, canvas):
    visit(page, serve(canvas, "Tom").address)
    links = page.locator("tbody a:visible")
    expect(links).to_have_text(
        ["alderada", "lisam (1044)", "lisam (1045)", "Müller, Zoë", "obriensean"]
    )
    page.locator("#filter").fill("1043")
    expect(links).to_have_text(["Müller, Zoë"])
    page.locator("#filter").fill("1045")
    links.click()
    arrive(page, "lisam (1045)")
    expect(page.locator("#reading")).to_contain_text("# the other")


def record(name, student="1042", number=1):
    member = Member(id=student, name=name, aliases=("xq7@example.edu",), folder=student)
    return SimpleNamespace(id=student, number=number, enrolment=SimpleNamespace(members=[member]))


def veiled(name, text):
    return names.veil(record(name), SimpleNamespace(real_names=()), True)(text)


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("alderada", "Ada M. Alder, adaalder, alderada(1).txt", "_, _, _(1).txt"),
        ("alderadamarie", "By Ada Alder.\nAda", "By _.\n_"),
        ("alderada", "class AdaAlderTennis", "class _Tennis"),
        ("mllerzo", "Zoë Müller", "_"),
        ("obriensean", "Seán O'Brien", "_"),
        ("delacruzjuan", "Juan de la Cruz", "_"),
        ("libo", "Bo Li", "_"),
        ("Søren Ødegård", "Soren; Oedegaard; ØDEGÅRD", "_; _; _"),
        ("José Núñez", "Jose\u0301; nunez_hw2.txt; jnunez3", "_; __hw2.txt; _3"),
        ("王小明", "作者王小明。", "作者_。"),
        ("Анна Иванова", "иванова анна", "_"),
        ("Ada Alder", "xq7, 1042, 10420, <b.c+d@mail.example.org>", "_, _, 10420, <_>"),
        ("Ada Alder", r"C:\Users\Big Al\hw", r"C:\Users\_\hw"),
        ("Ada Alder", "// Name: Ada O'Neil\n# Student ID: 99", "// Name: _\n# Student ID: _"),
    ],
)
def test_forms_of_a_name(name, text, shown):
    assert veiled(name, text).replace("[name]", "_") == shown


@pytest.mark.parametrize("name", ["Max Long", "longmax", "carterjo"])
def test_code_stays_readable(name):
    code = """\
class Car:
    author: str
    # name: the driver's
    long = getMaxValue(max(a, b)) + a@b.T + a@self.weights
    print("Author: " + author, f"Name: {name}")
"""
    assert veiled(name, code) == code


def test_no_two_labels_read_alike():
    course = SimpleNamespace(real_names=(RealName("1", "Zoë Li"), RealName("2", "zoe li")))
    records = [record(f"s{number}", str(number), number) for number in range(1, 9000)]
    assert names.labels(records[:3], course, False) == {1: "Zoë Li (1)", 2: "zoe li (2)", 3: "s3"}
    codes = names.labels(records, course, True).values()
    assert len(set(codes)) == len(records)
    assert len(set(map(len, codes))) == 2
