import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake.text import Decoded, decode

TEXT = "# Zoë’s “café”\nx = 1\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding", "assumed"),
    [
        (b"", "utf-8", None),
        (codecs.BOM_UTF8, "utf-8", None),
        (codecs.BOM_UTF8 * 2, "utf-8", None),
        (codecs.BOM_UTF16_LE, "utf-16-le", None),
        (codecs.BOM_UTF16_BE, "utf-16-be", None),
        (codecs.BOM_UTF32_LE, "utf-32-le", None),
        (b"", "utf-16-le", "UTF-16LE"),
        (b"", "utf-16-be", "UTF-16BE"),
        (b"", "cp1252", "cp1252"),
        (codecs.BOM_UTF8, "cp1252", "cp1252"),
    ],
)
def test_every_way_of_saving_gives_the_same_text(mark, encoding, assumed, line_end):
    data = mark + TEXT.replace("\n", line_end).encode(encoding)
    assert decode(data) == Decoded(TEXT, assumed)


def test_the_fallback_is_the_callers_choice():
    assert decode("# привет".encode("cp1251"), "cp1251") == Decoded("# привет", "cp1251")


def test_an_end_of_file_mark_is_dropped():
    assert decode(b"x = 1\r\n\x1a").text == "x = 1\n"


@given(st.sampled_from([b"", codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE]), st.binary())
def test_any_bytes_become_text_that_can_be_written_again(mark, data):
    assert b"\r" not in decode(mark + data).text.encode("utf-8")
