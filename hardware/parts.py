"""The shopping list, counted from the circuit and the case, and the power budget, read from the firmware."""

from collections import Counter
from typing import NamedTuple

from pyramid_device.drivers import power

from . import articles
from .case import plan
from .netlist import SMALLEST_BUILD, Article, Circuit


class Line(NamedTuple):
    article: Article
    small_count: int
    full_count: int


def shopping_list(circuit: Circuit) -> list[Line]:
    components = circuit.components.values()
    full = Counter(component.article for component in components)
    small = Counter(component.article for component in components if component.sheet in SMALLEST_BUILD)
    pads = len(plan.SOCKETS)
    return [
        *(Line(article, small[article], count) for article, count in full.items()),
        Line(articles.CORD, 0, pads),
        Line(articles.PERFBOARD, 1, 1),
        Line(articles.HEADER, 2, 2),
        Line(articles.DIP_SOCKET, 1, 1),
        Line(articles.WIRE, 3, 12),
        Line(articles.USB_CABLE, 1, 1),
        Line(articles.SCREW, plan.screw_count(plan.SMALL), plan.screw_count(plan.FULL)),
        Line(articles.WASHER, len(plan.SMALL.board_screws), len(plan.FULL.board_screws)),
        Line(articles.FOOT, 4, 6 + 4 * pads),
        Line(articles.FOAM, 0, 1),
        Line(articles.FILAMENT, 3, 10),
    ]


def power_budget(led_count: int) -> list[tuple[str, int]]:
    """Each load and the most that it may draw, in milliamps."""
    brightest_sum = min(power.FRAME_SUM_LIMIT, led_count * 3 * 255)
    return [
        ("ESP32 with its radio off, OLED and piezo", power.BOARD_MA),
        (f"Dark LEDs, {power.DARK_LED_MA} mA each", led_count * power.DARK_LED_MA),
        ("Light, as the firmware limits it", brightest_sum * power.CHANNEL_MA // 255),
    ]
