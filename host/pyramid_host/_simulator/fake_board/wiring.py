"""How one device was built, and what is wrong with it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .parts.lcd import Panel
    from .parts.oled import Controller, Fault

KEYS = ("1", "2", "3", "4", "5", "6", "7", "8", "left", "right", "ok", "back", "capstone")


class Wiring:
    def __init__(
        self,
        *,
        layout: int = 0,  # the matrix's, as the firmware numbers them
        colour_order: str = "GRB",
        display: "Controller" = "ssd1309",
        display_fault: "Fault | None" = None,
        display_address: int = 0x3C,
        display_answers: bool = True,  # False for a module that takes every byte and acknowledges none
        late_interrupts: bool = False,  # garble every LED frame that a key's edge or a flash write disturbs
        smallest: bool = False,  # only the capstone and the pips
        stuck: tuple[str, ...] = (),  # keys that never open
        boot_held: bool = False,  # the BOOT button is down, so the chip stays in its bootloader
        panel: "Panel" = "ili9341",  # the touch board's. Without `display_answers` its MISO is dead
        touch_span: tuple[int, int, int, int] = (3900, 300, 200, 3700),  # left, right, top and bottom
        touch_crossed: bool = False,  # the screen's X wires are on the chip's Y
    ) -> None:
        self.panel, self.touch_span, self.touch_crossed = panel, touch_span, touch_crossed
        self.layout, self.colour_order, self.late_interrupts = layout, colour_order, late_interrupts
        self.display, self.display_fault = display, display_fault
        self.display_address, self.display_answers = display_address, display_answers
        self.smallest, self.stuck, self.boot_held = smallest, stuck, boot_held
