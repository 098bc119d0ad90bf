"""index.html, in a real browser."""

import itertools
from decimal import Decimal

import pytest

from benchmarks import cohort
from tests.support.classroom import SOLUTIONS, grade, gradebook, save

TELLING = {
    "receiver-called-first": "expected",
    "forty-all": 'got "Forty-All"',
    "no-colon-after-game": 'got "Game ',
    "one-server-in-a-tiebreak": "serving",
    "long-tiebreak-in-every-set": "expected",
}


@pytest.fixture(scope="module")
def planted(tennis, tmp_path_factory):
    """Each fault alone and with each other, some more of the first, and a few other students."""
    faults = list(cohort.FAULTS)
    mixes = [*([fault] for fault in faults), *itertools.combinations(faults, 2), faults[:1], [], []]
    had = {f"s{number:02}": mix for number, mix in enumerate(mixes)}
    files = {f"{id}/tennis.py": cohort.solution("python", mix) for id, mix in had.items()}
    files["Zoë/tennis.py"] = ""
    files["exits/tennis.py"] = cohort.solution("python", unruly="exits")
    files["roster.xlsx"] = "nobody's"
    folder = tmp_path_factory.mktemp("planted")
    grade(tennis, save(folder / "class", files), folder / "out", jobs=2)
    return folder / "out", had


@pytest.fixture
def opened(page, planted):
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda sent: sent.url.startswith("file:") or problems.append(sent.url))
    page.goto((planted[0] / "index.html").as_uri())
    yield page
    assert problems == []


def column(page, number):
    return page.locator(f"#students tbody td:nth-child({number})").all_text_contents()


def test_the_top_five_groups_are_the_five_planted_faults(opened, planted):
    cards = opened.locator("#faults > .fault").all()
    groups = [set(card.locator(".students a").all_text_contents()) for card in cards]
    expected = {f: {id for id, mix in planted[1].items() if f in mix} for f in cohort.FAULTS}
    assert sorted(map(sorted, groups)) == sorted(map(sorted, expected.values()))
    assert groups[0] == expected["receiver-called-first"]
    for fault, students in expected.items():
        card = cards[groups.index(students)]
        assert card.locator(".count").inner_text() == f"{len(students)} students"
        scenario = card.locator("> pre").inner_text()
        assert scenario.startswith(">>> match = Tennis(")
        assert TELLING[fault] in scenario


def test_sort_filter_and_follow_a_link(opened, planted):
    rows = gradebook(planted[0])
    ascending = sorted((row["score"] for row in rows.values()), key=Decimal)
    opened.get_by_role("button", name="Score").click()
    assert column(opened, 3) == ascending
    opened.get_by_role("button", name="Score").press("Enter")
    assert column(opened, 3) == ascending[::-1]

    opened.get_by_label("Filter").fill("zoe")
    assert column(opened, 1) == ["Zoë"]
    assert opened.locator("#shown").inner_text() == f"1 of {len(rows)}"
    opened.locator("#students").get_by_role("link", name="Zoë").click()
    opened.wait_for_url("**/report.html")
    assert "tennis.py is empty" in opened.locator("body").inner_text()


def test_a_bar_or_a_fault_picks_out_its_students(opened, planted):
    _, had = planted
    opened.get_by_role("button", name="100%: 2 students").click()
    assert column(opened, 2) == [id for id, mix in had.items() if not mix]
    opened.locator(".fault .students summary").first.click()
    opened.get_by_role("button", name="Show them in the table").first.click()
    assert column(opened, 2) == [id for id, mix in had.items() if "receiver-called-first" in mix]
    opened.locator("#group").click()
    assert len(column(opened, 2)) == 20


def test_the_charts_and_who_needs_attention(opened):
    assert sum(int(n or 0) for n in opened.locator(".tally").all_text_contents()) == 20
    assert "95% of 20" in opened.locator("#pass-rates tr", has_text="L1").inner_text()
    attention = opened.locator("#attention")
    assert "Zoë" in attention.locator("details", has_text="Could not be graded").inner_text()
    assert "roster.xlsx" in attention.locator("details", has_text="to nobody").inner_text()
    opened.set_viewport_size({"width": 360, "height": 700})
    assert opened.evaluate("document.documentElement.scrollWidth") == 360


def test_what_students_write_stays_text(page, counter, tmp_path):
    name = "<img src=x onerror=alert(1)> #100%?"
    shouts = SOLUTIONS[0].replace("return self._sum", "return '</pre><h1>Mine</h1>'")
    files = {f"{name}/counter.py": shouts, "=SUM(A1)/counter.py": SOLUTIONS[0]}
    out = tmp_path / "out"
    grade(counter, save(tmp_path / "class", files), out)
    assert gradebook(out)["'=SUM(A1)"]["name"] == "'=SUM(A1)"
    page.goto((out / "index.html").as_uri())
    assert (page.locator("img").count(), page.locator("h1").count()) == (0, 1)
    assert "</pre><h1>Mine</h1>" in page.locator(".fault").first.inner_text()
    page.locator("#students").get_by_role("link", name=name).click()
    page.wait_for_url("**/report.html")
    assert name in page.locator("body").inner_text()
