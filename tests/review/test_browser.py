"""The page as a TA uses it."""

import csv
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

import grader
from grader.model.outcomes import Suspect
from grader.scoring import score
from tests.support.classroom import grade, save
from tests.support.review import (
    ANN,
    ASSIGNMENT,
    BOB,
    NOISY,
    TIDY,
    arrive,
    command,
    expect_total,
    press,
    report,
    submit,
    visit,
    write,
)

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = "<img src=x onerror=document.title=1><script>document.title=1</script>'\""


def test_marks_by_keyboard_outlast_a_kill_and_a_regrade(page, run_grader, tmp_path):
    right = (ROOT / "reference/tennis/tennis.py").read_text()
    prints = (ROOT / "samples/tennis/prints/tennis.py").read_text()
    folders = [f"{who}_assignsubmission_file/tennis.py" for who in ("Ann_1", "Bob_2", "Cyd_3")]
    download = save(tmp_path / "class", dict(zip(folders, (right, prints, right), strict=True)))
    out = tmp_path / "out"
    assert run_grader("grade", "tennis", download, "--out", out, "--jobs", 1).returncode == 0

    with command(out, "--as", "Ada") as (server, address):
        visit(page, address)
        press(page, "n")
        arrive(page, "Ann")
        press(page, *"5432n")
        arrive(page, "Bob")
        press(page, ".", "o")
        write(page, "The lecturer allowed this one")
        submit(page)
        press(page, "ArrowDown", "c")
        write(page, "Name this condition\t-1")
        submit(page)
        press(page, "0", "F", "n")
        arrive(page, "Cyd")
        press(page, *"fff1")
        expect_total(page, "98")
        server.kill()

    with command(out, "--as", "Ben") as (server, address):
        visit(page, address)
        arrive(page, "3 of 3 reviewed")
        (download / folders[2]).write_text(right + "\n")
        # Another --level is another basis, so everyone is graded anew.
        regraded = run_grader("grade", "tennis", download, "--out", out, "--level", "review")
        assert "3 graded, 0 unchanged" in regraded.stdout
        assert "Changed since they were marked:\n  Cyd" in regraded.stdout
        visit(page, address + "next")
        arrive(page, "Cyd")
        press(page, "s")
        expect(page.locator(".total .badge")).to_have_text("✓ reviewed")

    reports = [report(out, student) for student in "123"]
    marked = [[c["score"] for c in each["checks"] if c["level"] == "review"] for each in reports]
    assert marked == [[5, 4, 3, 2], [0, 5, 4, 3], [6, 5, 4, 1]]
    line = prints[: prints.index("print(")].count("\n") + 2
    assert reports[1]["comments"] == [
        {
            "text": "Name this condition",
            "file": "tennis.py",
            "line": line,
            "points": -1,
            "by": "Ada",
        }
    ]
    assert [each["points"] for each in reports[1]["adjustments"]] == [0.5, -1]
    bob = (out / "students/2/report.html").read_text()
    assert "The lecturer allowed this one" in bob
    assert "Name this condition" in bob

    roster = tmp_path / "roster.csv"
    rows = [f"Participant {number},,,100,,\n" for number in "123"]
    header = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
    roster.write_text(header + "".join(rows))
    run_grader("export", out, "--to", "moodle", "--roster", roster, "--out", "upload.csv")
    with open(tmp_path / "upload.csv", encoding="utf-8-sig", newline="") as file:
        upload = list(csv.DictReader(file))
    assert [float(row["Grade"]) for row in upload] == [96, 91.5, 98]
    assert "Name this condition" in upload[1]["Feedback comments"]


def test_a_script_in_a_source_a_name_or_a_comment_stays_text(browser, serve, out, regrade):
    name = "<script>document.title=1<script><img src=x onerror=document.title=1>'"
    regrade({f"{name}/greet.py": f"# {SCRIPT}\n{NOISY}", f"{name}/{name}.txt": SCRIPT})
    ta = serve(out, SCRIPT)
    # Without the policy, which would hide a failure to escape.
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()

        def expect_text_only(scripts):
            expect(page.locator("body")).to_contain_text(name)
            assert page.locator("script").count() == scripts
            assert page.locator("img").count() == 0
            assert page.title() != "1"

        visit(page, ta.address)
        expect_text_only(scripts=1)
        page.get_by_role("link", name=name).click()
        arrive(page, name)
        for keys, typed in ((".o", SCRIPT), ("c", f"{SCRIPT}\t\t "), ("C", SCRIPT)):
            press(page, *keys)
            write(page, typed)
            submit(page)
        press(page, "c")
        expect(page.locator("#suggestions > *")).to_have_text(SCRIPT)
        expect(page.locator("[data-line='1']")).to_have_text([f"# {SCRIPT}", SCRIPT])
        expect(page.locator(".note.comment .prose")).to_have_text(SCRIPT)
        expect_text_only(scripts=1)

        (written,) = out.glob("students/_script*/report.html")
        visit(page, written.as_uri())
        expect(page.locator("body")).to_contain_text(SCRIPT)
        expect_text_only(scripts=0)


def test_an_image_is_shown_and_its_script_runs_nowhere(page, ada, regrade):
    svg = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30">
        <script>document.documentElement.id = "ran"</script></svg>"""
    regrade({"bob/plan.svg": svg, "bob/plan.bin": bytes(range(256))})
    visit(page, f"{ada.address}{BOB}")
    expect(page.get_by_alt_text("plan.svg")).to_have_js_property("naturalWidth", 40)
    expect(page.get_by_role("region", name="plan.bin")).to_contain_text("Not shown")
    page.goto(page.get_by_alt_text("plan.svg").evaluate("image => image.src"))
    assert page.locator("svg").get_attribute("id") is None


def test_a_diagram_is_marked_beside_its_pdf(page, serve, tmp_path):
    pdf = (ROOT / "samples/yatzy/reversed-arrow/03-class_diagram.pdf").read_bytes()
    download = save(tmp_path / "class", {"ann/03-class_diagram.pdf": pdf})
    grade(grader.load_assignment("yatzy"), download, tmp_path / "out")
    ta = serve(tmp_path / "out")
    # Starting the browser's own viewer would cost more than all the other tests.
    page.route("**/files/**", lambda route: route.abort())
    visit(page, f"{ta.address}{ANN}")
    assert ta.request(page.locator("iframe").get_attribute("src").partition("#")[0]).data == pdf
    expect(page.locator(".note")).to_contain_text("the line is reversed")
    press(page, "f", "0", "j", "j", "j", "Enter")
    write(page, "0,25\tAn easy slip")
    submit(page)
    expect_total(page, "7.25")


def test_scores_are_typed_corrected_and_undone(page, ada):
    visit(page, f"{ada.address}{BOB}")
    press(page, "9")
    expect(page.locator("#saving")).to_have_text("This item is worth 3")
    press(page, "2", "1", "3", "Enter")
    expect(page.locator("#form-error")).to_contain_text("from 0 to 12")
    press(page, "Backspace", "1")
    submit(page)
    expect_total(page, "18")
    press(page, "p", "5", "0", "Tab", "x")
    submit(page)
    expect_total(page, "9")
    press(page, "u", "u")
    expect_total(page, "7")
    page.get_by_label("It is clear").get_by_role("button", name="0", exact=True).click()
    expect_total(page, "5")


def test_one_reason_overrules_every_check_of_a_cause(page, ada, regrade, make_assignment):
    style = ASSIGNMENT["style.yaml"].replace("name: flat,", "name: flat, needs: [quiet],")
    regrade({}, make_assignment(ASSIGNMENT | {"style.yaml": style}))
    visit(page, f"{ada.address}{ANN}")
    expect_total(page, "2")
    press(page, "j", "j", "Enter")
    write(page, "Printing was announced as allowed")
    submit(page)
    expect_total(page, "5")
    with page.expect_popup() as opened:
        press(page, "r")
    expect(opened.value.locator("body")).to_contain_text("Printing was announced as allowed")


def test_a_comment_goes_into_the_bank_and_changes_there(page, ada, out):
    visit(page, f"{ada.address}{ANN}")
    page.locator("[data-line='4']").click(position={"x": 20, "y": 5})
    write(page, "Add a docstring\t-1\t ")
    submit(page)
    expect(page.locator("[data-line='4'] + .note")).to_contain_text("Add a docstring")
    press(page, "ArrowRight")
    arrive(page, "bob")
    press(page, "c", *"doc", "ArrowDown")
    submit(page)
    expect_total(page, "4")
    press(page, ".", "o", "Tab", "-", "2")
    expect(page.locator("#form-about")).to_contain_text("2 submissions")
    submit(page)
    expect_total(page, "3")
    press(page, "x")
    expect_total(page, "5")
    press(page, "ArrowLeft")
    arrive(page, "ann")
    expect_total(page, "1")


def test_another_tas_mark_is_replaced_only_on_purpose(page, ada, ben):
    visit(page, f"{ada.address}{BOB}")
    ben.save(BOB, "score:clear", number="1")
    ben.save(BOB, "score:design", number="2")
    press(page, "3")
    expect(page.locator("#question")).to_contain_text("Ben gave 1 for clear")
    press(page, "Enter")
    expect_total(page, "8")
    press(page, "f")
    expect(page.locator("#question")).to_contain_text("Ben gave 2 for design")
    press(page, "Tab", "Enter")
    expect_total(page, "18")


def test_what_cannot_be_saved_is_said_and_the_text_is_kept(page, ada, regrade):
    visit(page, f"{ada.address}{BOB}")
    page.route("**/marks", lambda route: route.abort())
    press(page, "3")
    expect(page.locator("#trouble")).to_contain_text("Not saved. The server does not answer")
    page.unroute("**/marks")
    regrade({"bob/greet.py": TIDY + "\n"})
    press(page, "c", *"Hm", "Enter")
    expect(page.locator("#form-error")).to_contain_text("files have changed")
    expect(page.locator("textarea")).to_have_value("Hm")


def test_suspects_and_lines_of_text_are_shown(page, ada, monkeypatch):
    def with_suspects(outcomes, marks):
        graded = score(outcomes, marks)
        first = graded.causes[0]
        fault = replace(first.fault, expected_text="Hello\nAda", actual_text="Hello\nBen")
        cause = replace(first, fault=fault, suspects=(Suspect("greet.py", 3, 4),), when="only once")
        return replace(graded, causes=(cause,))

    monkeypatch.setattr("grader.review.marking.score", with_suspects)
    visit(page, f"{ada.address}{ANN}")
    expect(page.locator(".lines [data-line='4'] + .suspect")).to_contain_text("A place to look")
    expect(page.locator(".cause summary")).to_contain_text("only once")
    expect(page.locator(".cause mark")).to_have_text(["Ada", "Ben"])
