"""Reads what the matrix spells, from its lit cells."""

from pyramid_device.ui.font import NARROW
from pyramid_device.ui.lights import MATRIX_WIDTH, PIP_COUNT

FIREWORKS = "*fireworks*"
_LETTERS = {NARROW[at : at + 5].rstrip(b"\0"): chr(33 + at // 5) for at in range(0, len(NARROW), 5)}
_GLANCE_MS = 30
_LONGEST_MS = 120_000


def _picture(cells):
    """The columns above the keys' labels, and the colours in them."""
    board = cells[PIP_COUNT : PIP_COUNT + 7 * MATRIX_WIDTH]
    columns = [sum(1 << y for y in range(7) if board[y * MATRIX_WIDTH + x]) for x in range(MATRIX_WIDTH)]
    return bytes(columns), set(board) - {0}


def _spelt(columns):
    return "".join(_LETTERS.get(letter, "\ufffd") for letter in columns.split(b"\0") if letter)


def read_word(cells):
    """The word that stands still there, and its colour."""
    columns, colours = _picture(cells)
    return _spelt(columns), max(colours, default=0)


def listen(sim):
    """Wait until a simulated device's banner is over. Returns its words, each with its colour."""
    device = sim.device
    words, last = [], None
    for _ in range(_LONGEST_MS // _GLANCE_MS):
        if not device.panel.banner.busy:
            break
        sim.wait(_GLANCE_MS)
        picture = columns, colours = _picture(device.leds._shown)
        if not device.panel.banner.showing or picture == last or not colours:
            continue
        if len(colours) > 1 or sum(column.bit_count() for column in columns) == 1:
            if words[-1:] != [(FIREWORKS, 0)]:
                words.append((FIREWORKS, 0))
        elif last and colours == last[1] and columns[:-1] == last[0][1:]:
            words[-1] = (words[-1][0] + columns[-1:], words[-1][1])
        else:
            words.append((columns, *colours))
        last = picture
    sim.wait(100)
    return [(word if word == FIREWORKS else _spelt(word), colour) for word, colour in words]
