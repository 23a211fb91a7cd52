"""What the panel asks of whatever is shown on it."""

from ..drivers.sound import REFUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..device import Device
    from .legend import Legend
    from .lights import Lights
    from .text import Text

    Item = tuple[bytes, Callable[[], object]]


class Screen:
    deaf = False  # whether presses are ignored, without a click
    raw_keys = False  # whether Back is an ordinary key, and no hold means anything
    allocates = False  # tests lock the heap under every screen that does not say so

    def __init__(self, device: "Device") -> None:
        self.device = device

    def press(self, key: int) -> None:
        """Act on a key. The panel is redrawn afterwards, once any move is saved."""

    def repeats(self) -> bool:
        """Whether holding Left or Right presses it again and again."""
        return False

    def cancels(self) -> bool:
        """Whether Back now cancels something. It then acts at once, and holding it undoes nothing."""
        return False

    def refuse(self, reason: bytes) -> None:
        self.device.sound.play(REFUSED)
        self.device.panel.notice(reason)

    def tick(self, now: int) -> bool:
        """Animate or think for at most 10 ms, asking the panel to redraw or relight. True forgoes idling."""
        return False

    def draw(self, text: "Text", lights: "Lights") -> None:
        """Draw on the cleared text and lights."""

    def offer(self, legend: "Legend") -> None:
        """State what each key does now. The text never speaks of keys, since boards differ in them."""

    def light(self, lights: "Lights") -> None:
        """Follows `draw` in a pass of its own, for lights that are animated or slow to work out."""
