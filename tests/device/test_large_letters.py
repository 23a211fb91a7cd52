"""The display's headline and the matrix's banner."""

import pytest

from pyramid_device.ui.font import NARROW
from pyramid_device.ui.text import Text
from pyramid_host._simulator import Simulator
from tests.players.matrix import listen, read_word
from tests.players.menus import new_game, read

ORANGE, CYAN = 8, 9  # the first two seats' colours


def show(sim, draw):
    screen = sim.device.panel.screen
    screen.draw = draw
    sim.device.panel.redraw()
    return read(sim)


def lit_size(sim):
    """The width and the height of what is lit in the display's first two rows."""
    pixels = sim.oled.pixels()
    columns = [upper | lower << 8 for upper, lower in zip(pixels[:128], pixels[128:256], strict=True)]
    used = [at for at, column in enumerate(columns) if column]
    return used[-1] - used[0] + 1, max(column.bit_count() for column in columns)


@pytest.mark.parametrize(
    ("words", "size"), [("H", (10, 12)), ("H" * 10, (118, 12)), ("H" * 11, (65, 12)), ("H" * 20, (119, 12))]
)
def test_a_headline_is_double_size_or_at_least_double_height(sim, words, size):
    lines = show(sim, lambda text, lights: text.headline().put(words.encode()).line(2).put(b"below"))
    assert lines[:3] == [words, "", "below"]
    assert lit_size(sim) == size


@pytest.mark.parametrize("length", [10, 20])
def test_every_letter_of_a_headline_reads_back(sim, length):
    letters = bytes(range(33, 127))
    for at in range(0, len(letters), length):
        words = letters[at : at + length]
        assert show(sim, lambda text, lights, words=words: text.headline(3).put(words))[3] == words.decode()


def test_a_headline_that_is_too_long_or_written_over_is_counted():
    text = Text()
    text.headline().put(b"x" * 21).finish()
    text.clear()
    text.headline().put(b"x").line(1).put(b"y").finish()
    assert text.clipped == 2


def test_no_two_narrow_letters_are_the_same():
    assert len({NARROW[at : at + 5] for at in range(0, len(NARROW), 5)}) == 58


@pytest.fixture(scope="module")
def table():
    with Simulator(seed=1) as sim:
        new_game(sim, "Bikepacking", "Referee", 10)
        sim.wait(5000)
        yield sim


def test_the_matrix_says_each_word_in_its_colour_and_returns_to_the_board(table):
    home, board = table.device.switcher.home, bytes(table.device.lights.cells)
    home.say_gain(0, 12)
    home.say_gain(1, -3)
    assert listen(table) == [("FOX", ORANGE), ("+12", ORANGE), ("OWL", CYAN), ("-3", CYAN)]
    assert bytes(table.device.lights.cells) == board


def test_ten_long_names_and_their_gains_all_fit_and_scroll(table):
    banner = table.device.panel.banner
    for seat in range(10):
        banner.say(ORANGE).put(b"Maximil%d +1%d0" % (seat, seat))
    words = [word for word, _ in listen(table)]
    assert words == [word for seat in range(10) for word in (f"MAXIMIL{seat}", f"+1{seat}0")]


def test_a_press_ends_the_banner_and_still_counts(table):
    table.device.switcher.home.say_gain(0, 12)
    table.wait(1400)
    assert read_word(table.device.lights.cells) == ("FOX", ORANGE)
    table.tap("ok")
    assert "New game" in " ".join(read(table)) and not listen(table)
    table.tap("back")
