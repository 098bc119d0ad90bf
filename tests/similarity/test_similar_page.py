"""similar.html, in a real browser."""

import pytest
from playwright.sync_api import expect

import grader
from benchmarks.solutions import Solution
from grader.similarity import page as similar_page
from tests.support.classroom import save

MARKUP = "</script><img src=x onerror=alert(1)>"


def code(seed, disguised=False):
    return Solution(seed).file("python", disguised=disguised).text


@pytest.fixture
def visit(page):
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda sent: sent.url.startswith("file:") or problems.append(sent.url))
    yield lambda found, place="": page.goto(found.page.as_uri() + place)
    assert problems == []


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """Three copies of one solution, and two of another that hold markup."""
    files = {f"s{at}/main.py": code(at) for at in range(12)}
    files |= {"Zoë/main.py": code(0), "third/main.py": code(0, disguised=True)}
    marked = f"# {MARKUP} is what broke my page\n{code(20)}"
    files |= {"<i>one/<b>.py": marked, "two/main.py": f"{marked}print(1)\n"}
    folder = tmp_path_factory.mktemp("small")
    return grader.similar(save(folder / "class", files), folder)


def listed(page):
    return page.locator("#pairs tbody tr:visible").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('.who')].map(c => c.dataset.id).sort())"
    )


def test_ten_disguised_copies_among_400_lead_and_one_opens(page, visit, tmp_path):
    files = {f"s{at}.py": code(at) for at in range(400)}
    files |= {f"copy{at}.py": code(at, disguised=True) for at in range(10)}
    found = grader.similar(save(tmp_path / "class.zip", files), tmp_path)
    visit(found)
    assert sorted(listed(page)[:10]) == [[f"copy{at}", f"s{at}"] for at in range(10)]
    expect(page.locator("#overview")).to_contain_text("has 250 of the 5,000 pairs")
    assert found.page.stat().st_size < 500_000

    page.get_by_role("link", name="Compare pair 10", exact=True).click()
    pair, sides = found.pairs[9], page.locator(".side").all()
    for side, who in zip(sides, (pair.a, pair.b), strict=True):
        expect(side.locator("h2")).to_contain_text(who)
        assert side.locator(".line").all_text_contents() != []
        shown = side.locator(".line").evaluate_all(
            "lines => lines.map(line => [...line.childNodes]"
            ".filter(node => node.className !== 'tag').map(node => node.textContent).join(''))"
        )
        assert shown == files[f"{who}.py"].splitlines()
    for here, there in (sides, sides[::-1]):
        tag = here.locator(".tag").last
        tag.click()
        twin = there.locator(".current").get_by_label(tag.get_attribute("aria-label"))
        expect(twin).to_be_in_viewport()
        assert abs(twin.bounding_box()["y"] - tag.bounding_box()["y"]) < 3


def test_a_cluster_narrows_the_list_and_back_keeps_that(page, visit, small):
    visit(small)
    expect(page.locator("#clusters li")).to_have_count(1)
    page.get_by_role("button", name="3 works").click()
    three = [["Zoë", "s0"], ["Zoë", "third"], ["s0", "third"]]
    assert sorted(listed(page)) == three
    expect(page.locator("#pairs tr:visible", has_text="same text")).to_have_count(1)
    page.locator("#pairs tbody tr:visible").nth(1).click()
    page.get_by_role("link", name="Next pair").click()
    expect(page.get_by_role("link", name="Next pair")).to_have_count(0)
    page.go_back()
    page.go_back()
    expect(page.locator("#pairs")).to_be_visible()
    assert sorted(listed(page)) == three
    page.locator("#threshold").fill("0")
    assert len(listed(page)) == len(small.pairs)
    expect(page.get_by_role("button", name="3 works", exact=True)).to_have_count(0)


def test_a_student_is_found_as_people_type(page, visit, small):
    visit(small)
    page.locator("#find").fill(" THIRD, zoe ")
    assert listed(page) == [["Zoë", "third"]]
    page.locator("#find").fill("nobody")
    expect(page.locator("#shown")).to_contain_text("None on this page")


def test_a_link_opens_a_pair_and_students_text_stays_text(page, visit, small):
    rank = [{pair.a, pair.b} for pair in small.pairs].index({"<i>one", "two"}) + 1
    visit(small, f"#pair-{rank}")
    page.locator("#rare button", has_text="broke my page").click()
    expect(page.locator(".current")).to_contain_text([MARKUP, MARKUP])
    expect(page.locator("#sides")).to_contain_text("<b>.py")
    assert page.locator("img, i, b").count() == 0
    page.get_by_role("button", name="Next passage").click()
    expect(page.locator("#position")).to_contain_text("Passage 1 of")
    visit(small, "#pair-99999")
    expect(page.locator("#pairs")).to_be_visible()


def test_many_copies_of_one_solution_do_not_crowd_out_a_pair(page, visit, tmp_path, monkeypatch):
    monkeypatch.setattr(similar_page, "MOST_PAIRS", 5)
    monkeypatch.setattr(similar_page, "PAIRS_EACH", 1)
    files = {f"s{at}.py": code(at) for at in range(15)}
    files |= {f"same{at}.py": code(20) for at in range(4)} | {"copy.py": code(1, disguised=True)}
    visit(grader.similar(save(tmp_path / "class", files), tmp_path))
    assert ["copy", "s1"] in listed(page)
    expect(page.locator("#overview")).to_contain_text("It skips a pair")


def test_a_class_with_nothing_in_common_says_so(page, visit, tmp_path):
    folder = save(tmp_path / "class", {"a.py": "x = 1", "b.c": "int main(void) {}"})
    visit(grader.similar(folder, tmp_path))
    expect(page.locator("#overview")).to_contain_text("No two works have anything in common")
