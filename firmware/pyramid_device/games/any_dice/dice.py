"""Any dice at the Dice level: choosing a set, rolling it and holding dice. The Scores level builds on it."""

from pyramid_rules.any_dice import dice_set
from pyramid_rules.any_dice import rules as core
from pyramid_rules.any_dice.dice_set import BAG_OF_DICE, MOST_IN_BAG, PART, SET, modifier_of
from pyramid_rules.any_dice.rules import HOLD, NEXT, REFILL, move_of
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ... import modules
from ...ui.game_screen import GameScreen
from ...ui.keys import CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from ...ui.lights import DIM, SAND, WHITE
from . import MOST_DICE_MOVES
from .lights import (
    DICE_COLOURS,
    colour_of,
    draw_blocks,
    draw_number,
    draw_pips,
    draw_waiting_pips,
    sides_needed,
)
from .words import USUAL_NAMES, put_face, put_set_name, width_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text

_JOURNAL_MOVES = const(300)  # dice-only play never ends, and a short journal resumes quickly
_THROW_MOVES = const(6)  # the most that one throw takes, which is a bag's largest handful
_TOTAL_FIRST_MS = const(1200)  # before words cover it
_SECOND_COLUMN = const(11)


class Home(GameScreen):
    COLOURS = DICE_COLOURS
    REFUSALS = {
        dice_set.BAD_SET: b"Those dice make no set",
        dice_set.BAG_TOO_BIG: b"A bag holds up to 256 results",
        core.NO_SET: b"First choose the dice",
        core.UNFINISHED: b"The last move was cut short. Undo it",
        core.WRONG_DICE: b"That does not fit these dice",
        core.NOT_IN_BAG: b"That is already out of the bag",
        core.NOTHING_TO_HOLD: b"There are no dice to hold",
        core.BAG_IS_FULL: b"The bag is full",
        core.TOO_MANY_POINTS: b"A score stops at 99999",
        core.NO_ROLLS_LEFT: b"No rolls are left. End the turn",
    }

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: core.Rules = self.match.rules
        self.hold_action = b""
        self._sides_needed = 0
        self._counts: Any = None  # the module, once a set has needed it
        self._counted = self.summed = False
        self._to_spell = MOST_IN_BAG  # the next die
        self._lead_ms = 0
        self._undone = [0] * _THROW_MOVES

    def refresh(self) -> None:
        self._sides_needed = sides_needed(self.rules)
        self._counted = self.rules.counted()
        self.summed = self.rules.bars() > 0 and not self._counted
        if self._counted and not self._counts:
            self._counts = modules.load("games.any_dice.counts")

    def choosing(self) -> bool:
        return not self.match.count

    def rolled(self) -> bool:
        """Whether the dice that show are this turn's."""
        return self.rules.showing() and self.rules.rolls() > 0

    def tick(self, now: int) -> bool:
        # With no display answering there may be no menus, so the capstone must also choose the dice.
        self.hold_action = b"The next dice" if self.device.display.blind else b""
        if self._sides_needed > 1 and self.rolled():
            self.turn_pips(now)
        if self.rules.described() and self.rolled() and not self.cancels():
            self._spell_next()
        return False

    def held(self) -> None:
        self.device.switcher.fixer().choice().next_for_pips()

    def press(self, key: int) -> None:
        rules = self.rules
        switcher = self.device.switcher
        if key == CAPSTONE:
            self.roll()
        elif key == OK:
            switcher.open_menu()
        elif self.choosing():
            if key < ROW_KEYS:
                switcher.fixer().choice().use_usual(key)
            elif key == RIGHT:
                switcher.fixer().choice().show_more(switcher.return_to_game)
        elif key == LEFT and self.summed:
            switcher.fixer().show_chart()
        elif key == RIGHT:
            self.end_turn()
        elif key < rules.places() and rules.can_hold():
            self.play(move_of(HOLD, 0, rules.held() ^ 1 << key))
        elif key < ROW_KEYS and rules.out_of_rolls():
            self.report(core.NO_ROLLS_LEFT)
        elif key < ROW_KEYS:
            self.refuse(b"Roll, or open the menu for more")

    def report(self, code: int) -> bool:
        taken = super().report(code)
        if code == core.UNFINISHED and self.device.text.numbered:
            self.device.panel.note.put(b": hold Back")
        return taken

    def _has_turn(self) -> bool:
        rules = self.rules
        return rules.can_hold() or rules.rolls() > 0 and rules.most_rolls() > 0

    def end_turn(self) -> None:
        if self._has_turn():
            self.play(NEXT)

    def roll(self, joined: bool = False) -> bool:
        """An undone throw gives each die the same face again, even if others are now held (A7)."""
        match = self.match
        rules = self.rules
        if rules.over():
            return self.play(NEXT)  # which is refused, and says why
        if match.count >= MOST_DICE_MOVES and rules.seats():
            self.refuse(b"This game is full. Score, and end it")
            return False
        if not (rules.chosen() or self.device.switcher.fixer().choice().use_last()):
            return False
        if rules.out_of_rolls() and not (
            self.device.display.blind and self.play(NEXT)
        ):  # it may have one key
            return self.report(core.NO_ROLLS_LEFT)
        known = match.count + match.pending_count()
        for at in range(_THROW_MOVES):
            self._undone[at] = match.pending_roll(at)
        for undone in self._undone:
            if not rules.bag() or undone < 0 or match.play(undone, joined):
                code = match.play(rules.roll(self.device.dice, undone), joined)
                if code:
                    return self.report(code)
            joined = True
            if rules.settled():
                break
        if match.count + match.pending_count() < known:
            self.tell_rolls_dropped()
        long = match.count >= _JOURNAL_MOVES + rules.part_count()
        if long and not rules.seats() and rules.at_rest() and not match.pending_count():
            self.device.switcher.fixer().choice().carry_on()
        self.report(0)
        self.tumble()
        return True

    def landed(self) -> None:
        super().landed()
        self._to_spell = 0
        self._lead_ms = _TOTAL_FIRST_MS if self.summed and self.rules.count() > 1 else 0

    def _spell_next(self) -> None:
        """The matrix spells worded faces, a die in each pass. With no total it then begins again."""
        rules = self.rules
        die = self._to_spell
        if die < rules.count():
            self._to_spell += 1
            face = rules.face(die)
            fresh = die == rules.drawn_die() if rules.bag() == BAG_OF_DICE else not rules.held() >> die & 1
            if self._counted:
                self._counts.spell(self.banner, rules, die, self._lead_ms)
            elif fresh and rules.word(die, face):
                put_face(self.banner.say(colour_of(rules, die, face) or SAND, self._lead_ms), rules, die, 12)
        elif not (self.banner.busy or self.summed):
            self._to_spell = 0
            self._lead_ms = _TOTAL_FIRST_MS

    def undone(self, move: int) -> None:
        if move & KIND_MASK == SET:  # its rolls would not be fair for other dice
            self.match.put_back()

    def tell_undone(self, move: int, text: "Text") -> None:
        verb = move & KIND_MASK
        if verb == HOLD:
            changed = core.number_of(move) ^ self.rules.held()
            text.put(b"letting go of" if changed & self.rules.held() else b"holding").put(b" die")
            for die in range(ROW_KEYS):
                if changed >> die & 1:
                    text.put(b" ").number(die + 1)
        elif verb == NEXT:
            text.put(b"the end of the turn")
        elif verb == REFILL:
            text.put(b"refilling the bag")
        elif verb <= PART:
            text.put(b"the choice of dice")
        else:
            super().tell_undone(move, text)

    def draw(self, text: "Text", lights: "Lights") -> None:
        if self.choosing():
            text.headline().put(b"Which dice?")
            for key in range(ROW_KEYS):
                text.line(2 + key % 4).column(key // 4 * _SECOND_COLUMN).key(key).put(USUAL_NAMES[key])
        elif self.rolled():
            if self._counted:
                self._counts.draw(text, self.rules)
            else:
                self._draw_result(text.headline())
            self._draw_dice(text)
        else:
            self.draw_waiting(text)

    def offer(self, legend: "Legend") -> None:
        rules = self.rules
        if self.choosing():
            for key in range(ROW_KEYS):
                legend.offer(key, USUAL_NAMES[key])
            legend.offer(CAPSTONE, b"last used")
            legend.offer(OK, b"menu")
            legend.offer(RIGHT, b"more dice")
            return
        if self.summed:
            legend.offer(LEFT, b"chart")
        if not rules.over() and (rules.seats() or self._has_turn()):
            legend.offer(RIGHT, b"score" if rules.seats() else b"next turn")
        legend.offer(OK, b"menu")
        if rules.over() or rules.out_of_rolls():
            return
        legend.offer(CAPSTONE, b"roll")
        if rules.can_hold():
            legend.group(0, rules.places() - 1, b"roll again" if rules.bag() else b"hold dice")
            label = b"again die" if rules.bag() else b"hold die"
            for die in range(rules.places()):
                held = rules.held() >> die & 1
                legend.offer(die, b"let go" if held else label, WHITE if held else SAND | DIM, die + 1)

    def draw_waiting(self, text: "Text") -> None:
        if self.rules.chosen():
            put_set_name(text.headline(), self.rules, 20)
        text.line(3).put(b"Press the ").put(self.device.board.CAPSTONE)
        text.line(4).put(b"The menu changes dice")
        if self.rules.bag():
            self._draw_count(text)

    def _draw_result(self, text: "Text") -> None:
        rules = self.rules
        left = 20
        if rules.seats():
            name = self.names[rules.turn()]
            text.put(name).put(b": ")
            left -= len(name) + 2
        alone = rules.count() == 1 or rules.bag() == BAG_OF_DICE
        die = rules.drawn_die()
        face = rules.face(die)
        labelled = rules.word(die, face) or colour_of(rules, die, face)
        if alone and labelled and not modifier_of(rules.chosen()):
            put_face(text, rules, die, left)
        elif rules.bars():
            if not rules.seats():
                text.put(b"Rolled " if alone and not modifier_of(rules.chosen()) else b"Total ")
            text.number(rules.total())
        else:
            text.put(b"rolled" if rules.seats() else b"Rolled")

    def _draw_dice(self, text: "Text") -> None:
        rules = self.rules
        count = rules.places()
        held = rules.held()
        dropped = rules.dropped()
        narrow = count > 3
        rows = (count + 1) // 2 if narrow else count
        numbered = count > 1 and (rules.handful() or not (rules.bag() and rules.die_colour(0)))
        place = 0
        for die in range(count if count > 1 or self._counted or modifier_of(rules.chosen()) else 0):
            if rules.face(rules.die_at(die)):
                row = 2 + place % rows
                column = place // rows * _SECOND_COLUMN
                place += 1
                text.line(row).column(column)
                if numbered:
                    text.char(49 + die).put(b") ")
                left = put_face(text, rules, rules.die_at(die), (7 if numbered else 10) if narrow else 13)
                if (held | dropped) >> die & 1 and (left > 4 or not narrow) and not rules.bag():
                    text.put(b" held" if held >> die & 1 else b" drop")
                elif dropped >> die & 1:
                    text.column(column + 2).put(b"x")
                if held >> die & 1:
                    text.invert(row, column, 10 if narrow else 21)
        if rules.can_hold() and (rows < 4 or not held and rules.rolls() == 1):
            text.line(5 if rows < 4 else 6)
            if rules.bag():
                text.put(b"Lit dice roll again" if held else b"Pick any to reroll")
            elif held and not rules.staying():
                text.put(b"All held: all re-roll")
            elif text.numbered:
                text.put(b"Keys 1-").number(count).put(b" hold dice")
            if rows == 4:  # the dice leave one row, which counts the rolls from the second on
                return
        self._draw_count(text)

    def _draw_count(self, text: "Text") -> None:
        rules = self.rules
        text.line(6)
        if not rules.bag():
            most = rules.most_rolls()
            width = 5 + width_of(rules.rolls()) + (1 + width_of(most) if most else 0)
            if self._counted and rules.seats():  # the counts have taken the headline
                text.put(self.names[rules.turn()])
            else:
                put_set_name(text, rules, 20 - width)
            text.column(21 - width).put(b"roll ").number(rules.rolls())
            if most:
                text.put(b"/").number(most)
        elif self._counted and rules.seats() and not rules.over():
            text.put(self.names[rules.turn()]).column(11).number(rules.bag_size() - rules.drawn(), 3).put(
                b" in bag"
            )
        elif rules.drawn() == rules.bag_size():
            text.put(b"Bag empty: it refills")
        else:
            text.put(b"In bag: ").number(rules.bag_size() - rules.drawn())
            text.put(b" of ").number(rules.bag_size())

    def light(self, lights: "Lights") -> None:
        rules = self.rules
        if not self.rolled():
            self.light_waiting(lights)
            return
        die = rules.drawn_die()
        count = 1 if rules.bag() == BAG_OF_DICE else rules.count()
        if self._counted:
            draw_blocks(lights, rules, 0, rules.places())
        elif rules.bars() and (count > 1 or rules.has_value(die, rules.face(die))):
            draw_number(lights, rules.total(), count == 1 and colour_of(rules, die, rules.face(die)) or WHITE)
        else:
            draw_blocks(lights, rules, die, count)
        if self._sides_needed:
            draw_pips(lights, rules, self._sides_needed, self.pips_turned)

    def light_waiting(self, lights: "Lights") -> None:
        lights.die(4, 0, SAND)
        if self._sides_needed:
            draw_waiting_pips(lights, self.rules)
        else:
            lights.pips(3, SAND | DIM)
