"""In these tests a line with ◀ breaks the rule, and every other line is a near miss."""

import re

import pytest

from tests.conftest import ROOT

INDENTATION = "source: indentation, exempt: [toString]"
COMMENTS = "source: comment-placement"


def test_indentation_in_python(judge):
    messages = judge(
        INDENTATION,
        "python",
        '''
        class Shape:
            def grow(self,
                     steps):
                text = """
          free
                """
                if steps: return
                elif (steps or
                      text):
                  steps = 1◀
                  if text:
                      steps = 2
                else:
                    steps = 3
                try:
                    pass
                except ValueError:
                        pass◀
                match steps:
                    case 1:
                        pass
            def __str__(self):
             return ""
    ''',
    )
    assert "indented by 10, not 12" in messages


def test_indentation_in_java(judge):
    judge(
        INDENTATION,
        "java",
        """
        class Shape {
            int area;
             int width;◀
            void grow(int steps,
                      int more) {
                if (steps > 0
                        && more > 0) {
                    area++;
                } else if (more > 0)
                    area--;
                else
                area = 0;◀
              if (area > 1) {◀
                    area = 1;
                }
                  while (area > 1) {◀
                      area--;
                  }
                try {
                area++;◀
                area++;
                } finally {
                    area--;
                    }◀
                switch (steps) {
                case 1:
                case 2: {
                    break;
                }
                default:
                    area++;
                }
                switch (steps) {
                    case 1 -> {
                        area++;
                    }
                }
                parts.stream()
                     .forEach(part -> {
                         area++;
                     });
                area = 1; area = 2;
            }
          public String toString() {
           return "";
          }
        }
    """,
    )


@pytest.mark.parametrize(("brace", "body"), [(0, 4), (2, 4), (4, 4)])
def test_braces_on_their_own_lines(judge, brace, body):
    lines = [
        (0, "class Shape"), (brace, "{"), (body, "void grow()"), (body + brace, "{"),
        (2 * body, "area++;"), (body + brace, "}"), (brace, "}"),
    ]  # fmt: skip
    judge(INDENTATION, "java", "\n".join(" " * depth + text for depth, text in lines))


@pytest.mark.parametrize(
    ("language", "name"), [("python", "tennis.py"), ("java", "Tennis.java")], ids=["python", "java"]
)
@pytest.mark.parametrize("step", ["  ", "   ", "\t", " " * 8])
def test_any_step_is_consistent(judge, language, name, step):
    text = (ROOT / "reference" / "tennis" / name).read_text(encoding="utf-8")
    text = re.sub(r"(?m)^(    )+", lambda found: step * (len(found[0]) // 4), text)
    judge("source: [indentation, comment-placement]", language, text)


@pytest.mark.parametrize("step", [2, 4, 8])
def test_tabs_among_spaces_that_look_right_in_some_editor(judge, step):
    pad = " " * step
    code = f"class Shape {{\n{pad}void grow() {{\n\t\t// Up.\n{pad * 2}a++;\n\t\tb++;\n\t}}\n}}"
    judge("source: [indentation, comment-placement]", "java", code)


def test_comments_in_python(judge):
    judge(
        COMMENTS,
        "python",
        '''
        class Shape:
            LIMIT = 4  # Not in a method.
            def grow(self, steps):
                """
            # In a docstring.
                """
                # Above its code.
                colour = "é#ééé" + f"#{steps}"
                steps += 1  # Beside its code.◀
                    # Too deep,◀
                    # which is one finding.
                steps += 1  # type: ignore
        # Too shallow.◀
                if steps:
                    steps = [
                      # Inside a statement.
                        1,
                    ]
                    # The last word of its block.
                # Above an else.
                else:
                    pass
                    # Another last word.
                return "#" # Beside a string.◀
            # Between methods.
    ''',
    )


def test_comments_in_java(judge):
    judge(
        COMMENTS,
        "java",
        """
        class Shape {
            int area; // Not in a method.
            void grow(int steps) {
                // Above its code.
                String address = "http://example.org/*";
                steps++; // Beside its code.◀
                    // Too deep,◀
                    // which is one finding.
                add(/* count */ 3); //$NON-NLS-1$
        /* Too shallow. */◀
                if (steps > 0) { // Beside a brace.◀
                    /*
                     * Several lines.
                     */
                    add(1,
                      // Inside a statement.
                        2);
                    // The last word of its block.
                }
                // Above an else.
                else {
                    // Nothing to do.
                }
                switch (steps) {
                    // Above a case.
                    case 1:
                        steps++;
                        // Falls through.
                    default:
                        break;
                }
            } // After the method.
        }
    """,
    )


def test_a_run_of_shifted_lines_and_braces_is_one_finding_in_each_method(judge):
    messages = judge(
        INDENTATION,
        "java",
        """
        class Shape {
            void grow() {
                if (area > 0) {
                    area++;
                      area++;◀
                  }
                  area--;
                area--;
                  if (area > 0) {◀
                      area++;
                      area++;
                    area++;
                }
            }
            void sort() {
            if (area > 0) {◀
            area++;
            }
            if (area > 0) {
            area++;
            }
            }
            void shrink() {
            area--;◀
            }
            void a() {
                area++;
            }
            void b() {
                area++;
            }
        }
    """,
    )
    assert "goes on to line 7" in messages


def test_a_comment_is_not_charged_for_its_codes_indentation(judge):
    code = """
        class Shape:
            def grow(self):
                # Where its code belongs.
                  area = 1◀
            def sort(self):
                pass
    """
    judge("source: [indentation, comment-placement]", "python", code)


def test_a_comment_in_place_of_a_doc_comment_is_charged_once(judge):
    code = 'class Shape:\n    """A shape."""\n    def grow(self):  # Grows.◀\n        pass'
    assert "no doc comment" in judge("source: [doc-comments, comment-placement]", "python", code)
    assert "beside" in judge(COMMENTS, "python", code)
