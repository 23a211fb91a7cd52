"""The steps of the self-test. Each yields questions, is sent the answers, and returns what it found,
or nothing if it must begin again.

The answer picked at first is the one that the saved settings imply, so OK alone changes nothing.
"""

from pyramid_rules.compat import const

from ....drivers.sound import FANFARE
from ....storage.settings import COLOUR_ORDER, LAYOUT, OLED_OFFSET
from ....ui.keys import CAPSTONE, SHAKE
from ....ui.lights import PIP_COUNT
from ..layout import BY_COLUMNS, COLOUR_ORDERS, FLIP_X, FLIP_Y, RIGHT_FIRST, SERPENTINE, led_index
from ..pins import LED_COUNT, OLED_ADDRESS
from .stage import BRIGHT, FAINT, IN_ORDER, KEY_NAMES, key_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from .stage import Stage

    Script = Generator["Question", int, bytes]

_YES_NO = const((b"yes", b"no"))
_NO = const(1)
# Saving is third, and no question before a check has a third answer, so a double tap cannot reach it.
_WHETHER_TO_SAVE = const((b"no", b"again", b"yes, save"))
_AGAIN = const(1)
_SAVE = const(2)
_WHITE = const((0, 1, 2))
_SH1106_OFFSET = const(2)
_KEYS_ROOM = const(16)  # beside their title in the results
_LOUD = const(2)
_PIP_FRAMES = const(4)
_FLOOD_FRAMES = const(16)


class Question:
    """With no answers it asks for a key instead. `show` draws the lights, given a count of frames."""

    def __init__(
        self,
        words: bytes,
        answers: "tuple[bytes, ...]" = _YES_NO,
        show: "Callable[[int], None] | None" = None,
        animated: bool = False,
        key: int = -1,
        pick: int = 0,
    ) -> None:
        self.words = words
        self.answers = answers
        self.show = show
        self.animated = animated
        self.key = key
        self.pick = pick


def _check(
    stage: "Stage", setting: int, value: int, words: bytes, show: "Callable[[int], None] | None" = None
) -> "Generator[Question, int, bool | None]":
    """Ask whether a value looks right, and save it if so. None means that the step must begin again."""
    if value == stage.device.settings[setting]:
        return (yield Question(words, _YES_NO, show)) != _NO
    answer = yield Question(words, _WHETHER_TO_SAVE, show)
    if answer == _SAVE:
        stage.save(setting, value)
    return None if answer == _AGAIN else answer == _SAVE


def _display(stage: "Stage") -> "Script":
    device = stage.device
    stage.oled.border = True
    saved = device.settings[OLED_OFFSET]
    for offset, words in (
        (saved, b"Thin line on all four edges, no speckles?"),
        (0 if saved else _SH1106_OFFSET, b"And now: a thin line all round, no specks?"),
    ):
        stage.oled.configure(offset)
        right = yield from _check(stage, OLED_OFFSET, offset, words)
        if right:
            if stage.oled.blind:
                return b"good, no ACK"
            if stage.oled.address != OLED_ADDRESS:
                return b"good, at 0x3D"
            return b"good, SH1106" if offset else b"good"  # nothing tells an SSD1309 from an SSD1306
    return b"" if right is None else b"FAULT: edges"


def _keys(stage: "Stage") -> "Script":
    skipped = 0
    for key in range(CAPSTONE):
        if (
            not stage.stuck >> key & 1
            and (yield Question(b"Press key " + KEY_NAMES[key], (), key=key)) != key
        ):
            skipped |= 1 << key
    if not stage.stuck >> SHAKE & 1:
        yield Question(b"Shake the box", (), key=SHAKE)
    if not skipped | stage.stuck:
        return b"good"
    word = b"check " if skipped and stage.stuck else b"skipped " if skipped else b"stuck "
    return word + key_names(skipped | stage.stuck, _KEYS_ROOM - len(word))


def _sound(stage: "Stage") -> "Script":
    sound = stage.device.sound
    while True:
        sound.volume = _LOUD  # whatever the setting
        sound.play(FANFARE)
        answer = yield Question(b"Did you hear a fanfare?", (b"yes", b"no", b"again"))
        if answer <= _NO:
            return b"FAULT: silent" if answer else b"good"


def _colours(stage: "Stage") -> "Script":
    names = {b"R": b"red", b"G": b"green", b"B": b"blue"}
    left = [b"R", b"G", b"B"]
    saved = COLOUR_ORDERS[stage.device.settings[COLOUR_ORDER]]
    order = b""

    def show(_: int) -> None:
        stage.light_raw(range(LED_COUNT), (len(order),), FAINT)

    for words in (b"What colour are the pips?", b"And what colour are they now?"):
        pick = left.index(min(left, key=saved.index))
        order += left.pop((yield Question(words, tuple(names[letter] for letter in left), show, pick=pick)))
    order += left[0]
    right = yield from _check(
        stage, COLOUR_ORDER, COLOUR_ORDERS.index(order), IN_ORDER, lambda _: stage.light_in_order(order)
    )
    return order if right else b"" if right is None else b"FAULT: order"


def _leds(stage: "Stage") -> "Script":
    def show(frame: int) -> None:
        """One LED after another along the chain, the pips slowly, then all in each colour; and again."""
        pip_frames = PIP_COUNT * _PIP_FRAMES
        chase_frames = pip_frames + LED_COUNT - PIP_COUNT
        frame %= chase_frames + 3 * _FLOOD_FRAMES
        if frame < chase_frames:
            led = frame // _PIP_FRAMES if frame < pip_frames else frame - pip_frames + PIP_COUNT
            stage.light_raw(range(led), _WHITE, FAINT // 4)
            stage.light_raw((led,), _WHITE, BRIGHT)
            stage.device.text.line(5).put(b"LED ").number(led + 1).put(b" of ").number(LED_COUNT)
        else:
            stage.light_raw(range(LED_COUNT), ((frame - chase_frames) // _FLOOD_FRAMES,), FAINT)

    answer = yield Question(b"Does every LED light white, then coloured?", _YES_NO, show, True)
    return b"FAULT: dark" if answer else b"good"


def _matrix(stage: "Stage") -> "Script":
    def lit(*leds: int) -> "Callable[[int], None]":
        return lambda _: stage.light_raw(tuple(PIP_COUNT + led for led in leds), _WHITE, BRIGHT)

    saved = stage.device.settings[LAYOUT]
    layout = 0
    corners = (b"far L", b"far R", b"near L", b"near R")
    # Each question has the layout's bits for each of its answers.
    for words, answers, show_dots, bits in (
        (b"Which half of the matrix has a lit dot?", (b"left", b"right"), lit(0), (0, RIGHT_FIRST)),
        (
            b"Which corner of it? Near is by the keys",
            corners,
            lit(0),
            (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y),
        ),
        (b"Which way does the line run?", (b"across", b"up-down"), lit(*range(8)), (0, BY_COLUMNS)),
        (b"Are the two dots next to each other?", _YES_NO, lit(7, 8), (SERPENTINE, 0)),
    ):
        layout |= bits[(yield Question(words, answers, show_dots, pick=bits.index(saved & max(bits))))]

    def show(_: int) -> None:
        """Two Fs, since an F looks wrong however it is turned or mirrored; the left one is the taller."""
        for left, top in ((2, 1), (10, 2)):
            dots = [(left, y) for y in range(top, 7)]
            dots += [(left + x, top) for x in (1, 2, 3)] + [(left + x, top + 2) for x in (1, 2)]
            stage.light_raw(tuple(led_index(layout, x, y) for x, y in dots), _WHITE, FAINT)

    right = yield from _check(stage, LAYOUT, layout, b"Two upright Fs, the left one taller?", show)
    if not right:
        return b"" if right is None else b"FAULT: layout"
    return b"serpentine" if layout & SERPENTINE else b"progressive"


# The display comes first, since the rest are read on it.
STEPS = (
    (b"Display", _display),
    (b"Keys", _keys),
    (b"Sound", _sound),
    (b"Colours", _colours),
    (b"LEDs", _leds),
    (b"Matrix", _matrix),
)
