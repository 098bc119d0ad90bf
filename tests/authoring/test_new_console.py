from pathlib import Path

import pytest
from click.testing import CliRunner

import grader
from grader.authoring.hollow import find_hollows
from grader.authoring.mutants import Bench
from grader.authoring.variations import Answer, Variations
from grader.cli.new import command
from grader.model.errors import GraderError

FARE = r"""#include <stdio.h>
#include <string.h>
int main(void) {
    int km;
    char ticket[20];
    printf("Distance in km: ");
    scanf("%d", &km);
    printf("Ticket: ");
    scanf("%19s", ticket);
    double fare = km < 10 ? 2 + 0.5 * km : 1 + 0.4 * km;
    if (km > 50) fare = 25;
    if (strcmp(ticket, "child") == 0) fare /= 2;
    printf("Fare: %.2f\n", fare);
    return 0;
}
"""


def write(folder: Path, name: str, text: str, encoding: str = "utf-8") -> Path:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.fixture(scope="module")
def fare(tmp_path_factory):
    home = tmp_path_factory.mktemp("fare")
    words = [home / "fare", "--reference", write(home, "fare.c", FARE)]
    words += ["--starter", write(home, "start.c", "int main(void) { return 0; }\n")]
    words += ["--input", write(home, "a.txt", "4\r\nadult", "utf-16")]
    words += ["--input", write(home, "b.txt", "20\nadult\n")]
    result = CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False)
    assert "5 checks, 100 points" in result.output
    assert "does not validate" not in result.output
    return grader.load_assignment(home / "fare")


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ('"Distance in km: "', r'"How far do you go?\n"', []),
        ("km < 10", "km <= 10", ["near_distance_in_km_10"]),
        ("km > 50", "km >= 50", ["near_distance_in_km_50"]),
        ("fare /= 2", "fare /= 3", ["choice_child"]),
    ],
)
def test_a_fault_costs_only_its_part(fare, tmp_path, old, new, lost):
    report = grader.check(fare, write(tmp_path, "fare.c", FARE.replace(old, new)))
    assert [one.check.name for one in report.checks if one.status != "passed"] == lost


def test_the_handout_shows_the_dialogue(fare):
    handout = (fare.folder / "README.md").read_text()
    assert "Distance in km: 4\nTicket: adult\nFare: 4.00\n" in handout


def found(samples, code, model):
    def ask(text):
        try:
            return Answer(str(model(*text.split())), ())
        except (TypeError, ValueError, ZeroDivisionError):
            return None

    return [part.inputs for part in Variations(samples, code, ask).parts()[1]]


def test_a_boundary_that_the_code_does_not_name_is_found():
    def model(price, count):
        return "free" if int(price) * int(count) >= 1000 else "paid"

    first = found(["70 5\n"], "", model)[0]
    assert {"199 5\n", "200 5\n"} <= set(first)


def test_a_bend_is_found_and_a_curve_has_no_boundary():
    def tax(income):
        return f"{max(0, float(income) - 9000) * 0.2:.2f}"

    assert "9000.00\n" in found(["4000.00\n"], "9000 0.2", tax)[0]
    assert found(["7\n"], "2 10", lambda side: int(side) ** 2) == []


def test_no_negative_number_unless_a_sample_has_one():
    def sign(number):
        return "minus" if int(number) < 0 else "plus"

    assert found(["7\n"], "0", sign) == []
    assert {"-1\n", "0\n"} <= set(found(["7\n", "-9\n"], "0", sign)[0])


def test_a_list_keeps_its_count_and_its_files(tmp_path):
    code = (
        'n=$(cat "start.txt")\nprintf "How many: "; read count\n'
        'for i in $(seq $count); do printf "Next: "; read x; n=$((n + x)); done\n'
        'echo "Sum $n"; echo $n > "sum.txt"\n'
    )
    write(tmp_path, "start.txt", "100\n")
    write(tmp_path, "sum.txt", "left by an earlier run\n")
    model, typed = write(tmp_path, "sum.sh", code), write(tmp_path, "a.txt", "2\n5\n6\n")
    created = grader.new(tmp_path / "sum", model, inputs=typed)
    assert created.problems == ()
    cases = [case for one in created.assignment.procedures.values() for case in one.cases]
    lines = [case.input.stdin.split() for case in cases]
    assert {(int(one[0]), len(one) - 1) for one in lines} == {(1, 1), (2, 2), (3, 3)}
    assert {case.input.files for case in cases} == {(("start.txt", "100\n"),)}
    assert {file.name for case in cases for file in case.writes} == {"sum.txt"}


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("m.py", "input(); input(); input()", "asked for more input"),
        ("m.sh", "read a; echo $a", "a.txt:2: the model ends without reading '2'"),
        ("m.sh", "read a; read b; date +%N", "differently each time"),
        ("m.sh", "printf 'A: '; read a; read b", "nothing but prompts"),
        ("m.c", "int main(void) {\n  return x;\n}", "m.c:2: "),
        ("m.docx", "", "give a program whose name ends in"),
    ],
)
def test_an_unfit_model_is_refused_before_anything_is_written(tmp_path, name, code, said):
    model, typed = write(tmp_path, name, code), write(tmp_path, "a.txt", "1\n2\n")
    with pytest.raises(GraderError, match=said):
        grader.new(tmp_path / "out", model, inputs=typed)
    assert not (tmp_path / "out").exists()


def test_a_constant_output_is_hollow_and_a_program_has_mutants(tmp_path):
    write(tmp_path, "reference/size.py", 'print("big" if int(input()) > 9 else "small")\n')
    head = "format: 1\nname: size\nreferences: [reference]\nsuites: [t.yaml]\n"
    write(tmp_path, "assignment.yaml", head)
    cases = "[{stdin: '1', prints: small}, {stdin: '9', prints: small}]"
    check = f"{{name: sizes, about: Sizes, run: size.py, cases: {cases}}}"
    write(tmp_path, "t.yaml", f"format: 1\nlevel: L1\npoints: 10\nchecks: [{check}]\n")
    assignment = grader.load_assignment(tmp_path)
    assert [(one.part, one.checks) for one in find_hollows(assignment)] == [("size.py", ("sizes",))]
    bench = Bench.of(assignment)
    mutant = next(one for one in bench.mutants() if ">= 9" in one.becomes)
    assert bench.killer(mutant) == "sizes"


def test_a_reworded_prompt_is_no_mutant():
    changes = [one.becomes for one in Bench.of(grader.load_assignment("kiosk")).mutants()]
    assert any("XWe have no" in line for line in changes)
    assert not any("XHow many" in line for line in changes)
