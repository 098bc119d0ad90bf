"""A TA overrules the penalty for a repair."""

from playwright.sync_api import expect

from tests.support.review import (
    ASSIGNMENT,
    BOB,
    TIDY,
    expect_total,
    press,
    report,
    submit,
    visit,
    write,
)


def test_the_penalty_is_overruled_outlasts_regrading_and_is_restored(
    make_assignment, regrade, out, serve, page
):
    main = ASSIGNMENT["assignment.yaml"] + "repair_penalty: 10\n"
    assignment = make_assignment(ASSIGNMENT | {"assignment.yaml": main})
    broken = TIDY.replace("):", ")")
    regrade({"bob/greet.py": broken}, assignment)
    assert report(out, "bob")["score"] == 4.5

    visit(page, f"{serve(out).address}{BOB}")
    note = page.locator(".note", has_text="added `:`")
    note.get_by_role("button", name="Overrule").click()
    write(page, "Lost in the upload")
    submit(page)
    expect_total(page, "5")

    regrade({"bob/greet.py": broken + "\n"}, assignment)
    assert [each["points"] for each in report(out, "bob")["adjustments"]] == [-0.5, 0.5]

    page.reload()
    expect(note).to_contain_text("Overruled: Lost in the upload")
    note.get_by_role("button", name="Take back").click()
    expect_total(page, "4.5")

    press(page, "u")
    expect_total(page, "5")
    regrade({"bob/greet.py": TIDY.replace('}"', "}")}, assignment)
    assert [each["points"] for each in report(out, "bob")["adjustments"]] == [-0.5]
