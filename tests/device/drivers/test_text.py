import pytest

from pyramid_device.ui.font import FONT
from pyramid_device.ui.text import Text


def rows(text):
    return [text.cells[at : at + 21].decode().rstrip() for at in range(0, len(text.cells), 21)]


def test_words_wrap_whole_even_when_written_in_pieces():
    text = Text()
    text.line(1, 3).put(b"BLUE 2: to 7, carry").put(b"ing RED and also YELLOW")
    assert rows(text)[:5] == ["", "BLUE 2: to 7,", "carrying RED and also", "YELLOW", ""]
    assert (text.next_row(), text.clipped) == (4, 0)


def test_what_does_not_fit_is_counted_and_touches_no_other_row():
    text = Text()
    text.line(5, 2).put(b"x" * 45)
    assert rows(text)[4:] == ["", "x" * 21, "x" * 21, ""] and text.clipped == 3
    with pytest.raises(IndexError):
        text.line(7, 2)


@pytest.mark.parametrize("value", [0, 9, 10, -1, -120, 1000, 2**30 - 1])
def test_numbers_read_as_python_writes_them(value):
    text = Text()
    text.line(0).number(value, 4)
    text.line(1).number(value, 4, plus=True)
    assert rows(text)[:2] == [f"{value:4}", f"{value:+4}" if value else "   0"]


def test_no_two_characters_have_the_same_glyph():
    assert len({FONT[at : at + 5] for at in range(0, len(FONT), 5)}) == 95
