"""Each board is a folder that owns its pins, drivers and inputs.

It exports `power_on`, for what cannot wait for the firmware to load, and its `board` module a `Board`.
No screen knows the board. It states its text, its lights and what each key does, and the board lays them out.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from ..device import Device
    from ..drivers.sound import Sound
    from ..ui.legend import Legend
    from ..ui.lights import Lights
    from ..ui.text import Text

    class Keys(Protocol):
        """Each mask has a bit for each key."""

        closed: int  # at this instant
        down: int  # the same, debounced
        pressed: int  # the presses that `scan` has yet to return

        def scan(self, now: int) -> int:
            """The next key newly pressed, or -1."""

        def resync(self) -> None:
            """Drop the presses made while nobody scanned."""

    class Leds(Protocol):
        """What shows the lights."""

        def acknowledge(self, key: int, now: int) -> None:
            """Answer a press at once."""

        def show(self, now: int) -> None:
            """The lights are drawn whole."""

        def due(self, now: int) -> bool:
            """Whether to `send` again, as for something that blinks."""

        def send(self, now: int) -> None: ...

        def resend_later(self) -> None:
            """An interrupt may have garbled what was last sent."""

    class Display(Protocol):
        """What shows the text and the legend."""

        blind: bool  # whether it may be missing, and the keys with it

        def notice_changes(self, now: int) -> None:
            """The text is written whole."""

        def behind(self) -> bool:
            """Whether some of it has yet to be sent."""

        def send_page(self, now: int) -> bool:
            """Send one piece, briefly. Returns whether there was anything to do."""

    class SlapTimer(Protocol):
        count: int
        order: list[int]  # the first `count` are the seats that slapped
        times: list[int]  # by seat, in ticks
        pressed_early: int  # a bit for each key that closed while the signal was being drawn

        def run(self, racers: int) -> int:
            """Show the panel and race the seats of a mask. Returns OK, BACK, TIMED_OUT or ALL_SLAPPED."""

    class Board(Protocol):
        SELF_TEST: str  # a module with a `Start` screen
        SELF_TEST_LABEL: bytes
        LIGHTS: type[Lights]  # which may note what is drawn, as well as the dots that make it
        is_new: bool  # whether it cannot be played until its self-test has set it up
        CAPSTONE: bytes  # what a sentence calls the key that rolls
        NUMBERED: bool  # whether keys are known by their numbers and names, and not by their labels
        sound: Sound

        def __init__(self, text: Text, lights: Lights, legend: Legend) -> None: ...
        @property
        def keys(self) -> Keys: ...
        @property
        def leds(self) -> Leds: ...
        @property
        def display(self) -> Display: ...

        def configure(self, settings: bytearray) -> None: ...

        def lay_out(self, text: Text, legend: Legend) -> None:
            """Give the keys their places. It may write in the rows that the screen left blank."""

        def fade(self, stage: int) -> None:
            """Be bright, dim or dark, from 0 to 2."""

        def slap_timer(self, device: Device, tick_us: int) -> SlapTimer | None:
            """None if its keys cannot judge a race."""

        def shut_down(self) -> None:
            """The interpreter is about to end."""


def recorded() -> str:
    """The package of the board that `pyramid flash` recorded. No pin is touched before this is known."""
    try:
        with open("board") as file:
            return "boards." + str(file.read())
    except OSError:
        return "boards.devkit"
