"""Sasquatch's score sheet: takes each player's counts (S13)."""

from pyramid_rules.game import KIND_MASK
from pyramid_rules.sasquatch import rules as core
from pyramid_rules.sasquatch.doubts import doubt

from ...ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from ...ui.lights import DIM, SAND, SEAT_COLOURS
from ...ui.paged_screen import light_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.paged_screen import PagedScreen
    from ...ui.text import Text


class Sheet:
    """The count being entered is the match's draft, as a tally."""

    def __init__(self, screen: "PagedScreen") -> None:
        self._screen = screen
        self._match = screen.match
        self._rules: core.Rules = screen.match.rules

    def announce(self, move: int) -> None:
        """A player's points once both counts are in, and who counts next."""
        rules, screen = self._rules, self._screen
        verb, seat = move & KIND_MASK, core.seat_of(move)
        if verb & ~core.FIX >= core.SETS:
            if min(rules.counted(core.SETS, seat), rules.counted(core.HAND, seat)) == core.UNCOUNTED:
                return
            screen.say_gain(seat, rules.score(seat))
        if asked := rules.next_count():
            screen.banner.say(SAND).put(b"NEXT")
            screen.say(core.seat_of(asked))

    def press(self, key: int) -> None:
        asked = self._rules.next_count()
        screen = self._screen
        count = core.count_of(self._match.draft)
        sasquatches = core.sasquatches_of(self._match.draft)
        if screen.page:
            if key == OK:
                screen.device.switcher.open_menu()
            elif key == LEFT or key == RIGHT:
                screen.turn_page(key, 1)
            elif asked or key == BACK:
                screen.refresh()
            else:
                screen.refuse(b"The game is over")
        elif key == OK:
            move = asked | core.move_of(0, 0, self._match.draft)
            if doubt(self._rules, move):
                screen.device.switcher.fixer().ask_if_right(move)
            else:
                screen.play(move)
        elif key == BACK and self._match.phone_waits:
            screen.refresh()
        elif key == BACK:
            screen.device.switcher.open_menu()
        elif key != CAPSTONE:
            step = key + 1 if key < ROW_KEYS else 1 if key == RIGHT else -1
            count = min(max(count + step, 0), core.MOST_COUNTED)
            self._enter(count, min(sasquatches, count))
        elif count:
            self._enter(count, (sasquatches + 1) % (count + 1))
        else:
            screen.refuse(b"First count them all, Sasquatches included")

    def _enter(self, count: int, sasquatches: int) -> None:
        self._match.draft = core.tally(count, sasquatches)
        self._match.typing = True

    def draw(self, text: "Text", lights: "Lights") -> None:
        asked = self._rules.next_count()
        verb, seat = asked & KIND_MASK, core.seat_of(asked)
        counted = self._match.draft
        sets = verb == core.SETS
        text.headline().put(self._screen.names[seat]).put(b"'s sets?" if sets else b"'s hand?")
        text.line(2).put(b"Sets of three:" if sets else b"Cards left:").column(17).number(
            core.count_of(counted), 4
        )
        text.line(3).put(b"with Sasquatches:").number(core.sasquatches_of(counted), 4)
        text.line(4).put(b"Points:").column(16).number(core.points(verb, counted), 5, True)
        light_count(lights, core.count_of(counted), SEAT_COLOURS[seat])

    def offer(self, legend: "Legend") -> None:
        counted = core.count_of(self._match.draft)
        legend.group(0, ROW_KEYS - 1, b"add")
        for key in range(ROW_KEYS):
            legend.offer(key, b"add", SAND | DIM, key + 1)
        legend.offer(LEFT if counted else RIGHT, b"less" if counted else b"more")
        legend.offer(OK, b"done")
        if counted:
            legend.offer(CAPSTONE, b"a Sasquatch")
        if self._match.phone_waits:
            legend.offer(BACK, b"phone first")
        else:
            legend.offer(BACK, b"menu, held: undo" if self._screen.device.text.numbered else b"menu")
        if counted:
            legend.offer(RIGHT, b"more")
