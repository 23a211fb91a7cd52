"""What each build takes, counted from its circuit and its case, and the firmware's power budget."""

import math
from collections import Counter
from typing import NamedTuple

from pyramid_device.boards.devkit import power

from . import articles, circuit
from .case import plan
from .case.prints import PRINTS
from .netlist import Article, Circuit, Component, Link, Mount, Sheet
from .printing import Cost

# The DevKit's two headers; and the shifter's legs, with both ends of its adapter's pins.
_LEGS = {articles.DEVKIT: sum(map(len, circuit.HEADERS.values())), articles.SHIFTER_ON_ADAPTER: 3 * 5}
_SPARE_FILAMENT = 1.1


class Build(NamedTuple):
    name: str
    shopping: Counter[Article]
    wires: int  # cut and stripped by hand
    joints: int
    printed: Cost

    @property
    def price(self) -> float:
        return sum(article.price * count for article, count in self.shopping.items())


def _legs(component: Component) -> int:
    return _LEGS.get(component.article, len(component.pins))


def factory_joints(wired: Circuit) -> int:
    """What is added by soldering the small parts too. A JST socket has two tabs besides its pins."""
    placed = [component for component in wired.on_board() if component.mount is Mount.FACTORY]
    tabs = sum(2 for component in placed if component.article == articles.connector(len(component.pins)))
    return sum(map(_legs, placed)) + tabs


def _soldering(wired: Circuit, is_pad: bool = False) -> tuple[int, int]:
    """The wires to cut and the joints to make. On perfboard, every link counts as a wire."""

    def loose_ends(link: Link) -> list[Component]:
        ends = (wired.components[pin.component] for pin in (link.start, link.end))
        return [end for end in ends if end.mount is Mount.LOOSE]

    links = [link for link in wired.links if (link.sheet is Sheet.PADS) == is_pad]
    is_perfboard = wired.small_parts is Mount.HAND
    wires = sum(not link.is_lead and (is_perfboard or bool(loose_ends(link))) for link in links)
    if is_pad:
        return wires, 2 * wires
    lead_ends = [end for link in links if link.is_lead for end in loose_ends(link)]
    # The OLED's header is counted, since some come loose in the bag: one joint for each wire.
    legs = sum(_legs(component) for component in wired.on_board() if component.mount is Mount.HAND)
    return wires, legs + 2 * wires + len(lead_ends)


def _articles(wired: Circuit, is_pad: bool = False) -> Counter[Article]:
    return Counter(part.article for part in wired.components.values() if (part.sheet is Sheet.PADS) == is_pad)


def _with_case(
    name: str,
    shopping: Counter[Article],
    soldering: tuple[int, int],
    pieces: list[Cost],
    screws: int,
    feet: int,
) -> Build:
    printed = Cost(sum(piece.minutes for piece in pieces), sum(piece.grams for piece in pieces))
    filament = math.ceil(printed.grams * _SPARE_FILAMENT / 10)
    shopping += Counter({articles.SCREW: screws, articles.FOOT: feet, articles.FILAMENT: filament})
    return Build(name, shopping, *soldering, printed)


def builds(costs: dict[str, Cost]) -> list[Build]:
    """The first try, the smallest build, the full one, and one pad."""
    first, small, full = circuit.first_try(), circuit.smallest(), circuit.full()
    first_extras = {articles.BREADBOARD: 1, articles.JUMPER: 6, articles.USB_CABLE: 1}
    shared = {articles.HEADER: 2, articles.WIRE: 3, articles.USB_CABLE: 1}
    small_extras = shared | {articles.PERFBOARD: 1, articles.WASHER: len(plan.PERFBOARD_SCREWS)}
    leads = (articles.PYRAMID_LEAD, articles.MATRIX_LEAD, articles.OLED_LEAD)
    full_extras = shared | dict.fromkeys(
        (articles.CIRCUIT_BOARD, articles.ASSEMBLY, articles.FOAM, *leads), 1
    )

    def device(name: str, wired: Circuit, extras: dict[Article, int], case: plan.Plan) -> Build:
        counts = {item.name: item.full_count if case.has_panel else item.small_count for item in PRINTS}
        pieces = [costs[piece] for piece, count in counts.items() for _ in range(count)]
        shopping = _articles(wired) + Counter(extras)
        return _with_case(
            name, shopping, _soldering(wired), pieces, plan.screw_count(case), len(plan.feet(case))
        )

    seats = len(plan.SOCKETS)
    pad = Counter({article: count // seats for article, count in _articles(full, is_pad=True).items()})
    wires, joints = (count // seats for count in _soldering(full, is_pad=True))
    slowest_button = max(cost for name, cost in costs.items() if name.startswith("pad-button"))
    pieces = [costs["pad-floor"], costs["pad-cover"], slowest_button]
    return [
        Build("First try", _articles(first) + Counter(first_extras), 0, 0, Cost(0, 0)),
        device("Smallest", small, small_extras, plan.SMALL),
        device("Full", full, full_extras, plan.FULL),
        _with_case(
            "Each pad",
            pad + Counter([articles.CORD]),
            (wires, joints),
            pieces,
            len(plan.PAD_SCREWS),
            plan.PAD_FEET,
        ),
    ]


def power_budget(led_count: int) -> list[tuple[str, int]]:
    """Each load and the most that it may draw, in milliamps."""
    brightest_sum = min(power.FRAME_SUM_LIMIT, led_count * 3 * 255)
    return [
        ("ESP32 with its radio off, piezo, and OLED with every pixel lit", power.BOARD_MA),
        (f"Dark LEDs, {power.DARK_LED_MA} mA each", led_count * power.DARK_LED_MA),
        ("Light, as the firmware limits it", brightest_sum * power.CHANNEL_MA // 255),
    ]
