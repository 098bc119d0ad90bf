import codecs
from unittest.mock import patch

import chardet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake.text import Decoded, decode, detect, encoding_of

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


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# привет", "cp1251"),
        ('print("日本語\\n")', "shift_jis"),
        ("# é\x80", "latin-1"),
        ("# é", "palmos"),
    ],
)
def test_the_fallback_is_the_callers_choice(text, encoding):
    assert decode(text.encode(encoding), encoding) == Decoded(text, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["café", "id,fee\n1,£5", "1,½\n", "# coding: latin-1\n# é€\n"])
def test_short_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize(
    ("data", "encoding"),
    [(b"id,name\n1,Zo\xeb\n", "cp1252"), (b"id,name\n1,\x81ke\n", "latin-1")],
)
def test_a_later_encoding_is_for_bytes_that_the_first_cannot_read(data, encoding):
    assert encoding_of(data, "cp1252", "latin-1") == encoding


def test_an_end_of_file_mark_is_dropped():
    assert decode(b"x = 1\r\n\x1a").text == "x = 1\n"


@given(st.sampled_from([b"", codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE]), st.binary())
def test_any_bytes_become_text_that_can_be_written_again(mark, data):
    assert b"\r" not in decode(mark + data).text.encode("utf-8")


SAVED = st.builds(
    str.encode,
    st.lists(st.sampled_from(TEXT + "привет日本語🎾\0\x1b")).map("".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "shift_jis"]),
    st.just("replace"),
)


@given(SAVED | st.binary())
def test_the_encoding_is_the_one_that_chardets_public_function_finds(data):
    with patch("grader.intake.text.detect", wraps=detect) as spy:
        encoding_of.__wrapped__(data, "cp1252")
    args, options = spy.call_args
    public = chardet.detect(data, compat_names=False, **options)
    assert detect(*args, **options)[0].encoding == public["encoding"]
