"""The class page says what the gradebook and the reports say."""

import shutil
from dataclasses import replace
from decimal import Decimal

import pytest

import grader
from grader.classroom import class_page, real_names
from grader.classroom.late import Extension, LatePolicy, parse_deadline
from grader.classroom.results import open_results, refresh_class_page
from grader.model.marks import Mark
from tests.support.classroom import grade, gradebook, save
from tests.support.toy import CORRECT, FAILS_HIDDEN, FORGETS, STARTER

ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Counter (9)
    Points Possible,,,,,10
"Alder, Ada",1042,1043,aa,A,
"O'Birch, Bö",1043,1042,bb,A,
"""
FILES = {
    "alderada_1042": CORRECT,
    "obirchbo_1043": CORRECT.replace("\n", " \r\n\r\n"),
    "cedarcy_1044": FAILS_HIDDEN,
    "daledi_1045": FORGETS,
    "elmeun_1046": STARTER,
    "firfemi_1047": STARTER,
}


@pytest.fixture(scope="module")
def graded(counter, tmp_path_factory):
    """The totals are 8, 6 (a day late), 6, 4, 2 and 2."""
    folder = tmp_path_factory.mktemp("truth")
    files = {f"{who}_7{who[-4:]}_counter.py": code for who, code in FILES.items()}
    due = parse_deadline("2026-03-01 UTC")
    late = LatePolicy(due, Decimal(25), {"1043": Extension(due, parse_deadline("2026-03-02 UTC"))})
    grade(counter, save(folder / "all.zip", files), folder / "out", late=late)
    return folder


@pytest.fixture
def out(graded, tmp_path):
    return shutil.copytree(graded / "out", tmp_path / "out")


def show(page, out):
    page.goto((out / "index.html").as_uri())


def ids(page):
    return page.locator("#students tbody td:nth-child(2)").all_text_contents()


def medians(page):
    return [" ".join(text.split()) for text in page.locator(".median").all_inner_texts()]


def test_the_median_is_the_gradebooks_and_keeps_marked_work_apart(page, out):
    show(page, out)
    assert medians(page) == ["Median score 5 of 8 decided"]
    with open_results(out) as results:
        for record in results.store.records()[:2]:
            mark = Mark(check="design", score=Decimal(2))
            key, files = "score:design", record.files
            results.journal.write(record.id, key, mark, seen=0, author="TA", files=files)
        results.refresh(results.store.records())
        results.publish_class()
    show(page, out)
    assert medians(page) == [
        "Median score of 2 students 8.75 of 10",
        "Median score of 4 students 3 of 8 decided",
    ]
    assert "2 of 6, 4 pending" in page.locator("#pass-rates tr").last.inner_text()


def test_rows_add_up_and_say_why(page, out):
    show(page, out)
    for row in page.locator("#students tbody tr").all():
        score, _, *parts = row.locator(".number").all_text_contents()
        assert sum(Decimal(part) for part in parts if part != "–") == Decimal(score)
    assert "-2 (25% of 8): 1 day late, at 25% a day" in page.locator(".reason").inner_text()


def test_those_who_stopped_need_attention(page, out):
    show(page, out)
    assert page.locator("#attention details", has_text="Stopped").locator(
        "li"
    ).all_inner_texts() == [
        f"{name} – After L0: 0 of 6 points in L1" for name in ("elmeun", "firfemi")
    ]


def test_copies_are_named_but_not_starters_and_the_link_appears(page, out):
    show(page, out)
    assert page.locator("#identical li").all_inner_texts() == ["alderada · obirchbo"]
    assert not page.locator("a[href='similar.html']").count()
    grader.similar(out, out)
    show(page, out)
    page.locator("#identical").get_by_role("link", name="Similar work").click()
    page.wait_for_url("**/similar.html")


def test_a_group_is_no_pair_of_copies(out):
    with open_results(out) as results:
        ada, bo, *rest = results.store.records()
        both = replace(ada.enrolment, members=(*ada.enrolment.members, *bo.enrolment.members))
        results.enrol(results.course, {ada.id: both, **{one.id: one.enrolment for one in rest}})
    refresh_class_page(out)
    assert "No two submissions have the same code" in (out / "index.html").read_text()
    assert 'id="unfinished"' in (out / "index.html").read_text()


@pytest.mark.parametrize(("second", "copies"), [("Team 1-Bo", False), ("Team 2-Bo", True)])
def test_moodles_copy_for_each_member_is_one_submission(out, second, copies):
    with open_results(out) as results:
        enrolments = {}
        for record, name in zip(results.store.records(), ("Team 1-Ada", second), strict=False):
            member = replace(record.enrolment.members[0], name=name)
            enrolments[record.id] = replace(record.enrolment, members=(member,))
        results.enrol(replace(results.course, layout="moodle"), enrolments)
    refresh_class_page(out)
    assert ("Identical, set 1" in (out / "index.html").read_text()) == copies


def test_a_cut_list_says_so(out, monkeypatch):
    assert "most common faults are listed" not in (out / "index.html").read_text()
    monkeypatch.setattr(class_page, "_FAULTS_SHOWN", 1)
    refresh_class_page(out)
    assert "most common faults are listed" in (out / "index.html").read_text()


def test_back_keeps_the_sort_and_the_filter(page, out):
    show(page, out)
    page.get_by_role("link", name="Students", exact=True).click()
    page.get_by_role("button", name="70–79%").click()
    for _ in range(2):
        page.get_by_role("button", name="Adjustments").click()
    page.get_by_label("Filter").fill("104")
    assert ids(page) == ["1044", "1043"]
    page.locator("#students").get_by_role("link", name="cedarcy").click()
    page.wait_for_url("**/report.html")
    page.go_back()
    assert (ids(page), page.get_by_label("Filter").input_value()) == (["1044", "1043"], "104")
    assert page.locator("#group").is_visible()


@pytest.mark.parametrize("command", ["grade", "export"])
def test_a_roster_supplies_real_names(page, counter, graded, out, tmp_path, command):
    roster = save(tmp_path, {"grades.csv": ROSTER}) / "grades.csv"
    if command == "grade":
        grade(counter, graded / "all.zip", out, roster=roster)
        grade(counter, graded / "all.zip", out)
        assert gradebook(out)["1042"]["name"] == "Alder, Ada"
    else:
        grader.export(out, "canvas", roster, tmp_path / "upload.csv")
    show(page, out)
    assert page.locator("#identical li").inner_text() == "Alder, Ada · O'Birch, Bö"
    for typed, found in {
        "Bo O’Birch": 1043,
        "obirchbo": 1043,
        "1042": 1042,
        "Dale, Di": 1045,
    }.items():
        page.get_by_label("Filter").fill(typed)
        assert ids(page) == [str(found)]


def test_an_id_with_two_names_has_none(tmp_path):
    sheet = "Last Name;First Name;Username\nAlder;Ada;aa\nBirch;Bo;bb\nBay;Bea;bb\n"
    roster = save(tmp_path, {"roster.csv": sheet}) / "roster.csv"
    assert real_names.read(roster, "folder") == {"aa": "Ada Alder"}
