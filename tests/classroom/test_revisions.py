import pytest

from grader.classroom.revisions import compare


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("a b c", "x a b c", (2, 3, 4)),
        ("a b c", "a c", (1, 0, 2)),
        ("a b c d", "c d a b", (3, 4, 1, 2)),
        ("a b", "\ta b\r", (1, 2)),
        ("a total=total+1 b", "a new total=total+2 b", (1, 3, 4)),
        ("a total=0 b", "a return b", (1, 0, 3)),
        ("f same g same", "g same", (0, 0, 1, 2)),
        ("a b", "", (0, 0)),
    ],
)
def test_lines_are_followed(old, new, lines):
    (revision,) = compare({"f": old.replace(" ", "\n")}, {"f": new.replace(" ", "\n")})
    assert revision.lines == lines


def test_a_file_is_followed_to_another_folder_but_not_guessed():
    old = {"one/Notes.txt": "a\n", "gone.txt": "b\n", "same.txt": "c\n"}
    new = {"two/notes.txt": "x\na\n", "other.txt": "y\n", "same.txt": "c\n"}
    found = [(each.path, each.lines) for each in compare(old, new)]
    assert found == [("two/notes.txt", (2,)), ("gone.txt", (0,))]
