"""Camel Up's actions in words. No deed gives a finish card's colour before it is turned up."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.actions import ACTIONS
from pyramid_rules.camel_up.bets import CARD_PRIZES, FACE_DOWN, card_change, card_seat
from pyramid_rules.camel_up.rules import Rules, move_number, move_who
from pyramid_rules.game import KIND_MASK, NOBODY

from ..._text.phrases import counted
from ..actions import Actions, Wording, copy_of, fixed
from ..offer import Offer
from .account import card_result
from .notation import GameNotation
from .position import COLOURS, PILES, Position
from .snapshot import FinishCard, take

_HINTS = 3
_SIDES = ("booing", "cheering")


class GameActions(Actions[Rules]):
    ACTIONS = ACTIONS
    NOTATION = GameNotation
    ABOUT = {
        "game": "Bet on a race of camels that carry each other along.",
        "pyramid": "Just the dice. Everything else stays on the table.",
        "track": "The dice, the camels, the tiles and the odds. Bets stay on the table.",
        "referee": "The whole game, with bets and money.",
        "tickets": "What each camel's leg tickets pay, from the first one taken.",
        "odds": "Whether the table shows the odds, and players can ask for hints.",
        "bots": "The pyramid plays these seats itself. They are strong, unless you make them easy.",
    }
    FIXES = {
        core.PLACE: "Put a camel on a space",
        core.LIFT: "Take a tile off",
        core.DICE_BACK: "Put all the dice back",
        core.FIX_TURN: "Whose turn it is",
        core.FIX_MONEY: "A player's money",
        core.FIX_TILE: "A player's tile",
        core.DROP: "Play on at a simpler level",
        core.REAL_ROLL: "Enter a real die",
    }
    VALUE_WORDS = {b"camel": COLOURS, b"cheers": _SIDES, b"level": ("Pyramid", "Track")}

    def word(self, move: int) -> Wording:
        rules, who, number = self.rules, move_who(move), move_number(move)
        seat = rules.turn()
        match kind := move & KIND_MASK:
            case core.ROLL | core.REAL_ROLL:  # a bare ROLL stands for any roll
                deed = f"rolled {COLOURS[who]} {number}" + " with a real die" * (kind == core.REAL_ROLL)
                return Wording(seat, deed, "roll", typed="roll", noun="a roll")
            case core.TICKET:
                colour, value = COLOURS[who], rules.ticket(who)
                ticket = f"the {colour} {value} ticket" if value else f"a {colour} ticket"
                return Wording(
                    seat,
                    f"took {ticket}",
                    "ticket",
                    f"Take {ticket}",
                    {"colour": colour, "value": value},
                    stakes=f"Pays £{value} if {colour} leads this leg and £1 if it is second; else costs £1.",
                    typed=f"ticket {colour} (pays {value})",
                    noun=f"a {colour} ticket",
                )
            case core.TILE:
                verb, sign, tile = ("boo", "cheer")[who], "-+"[who], f"a {_SIDES[who]} tile on {number}"
                return Wording(
                    seat,
                    f"put {tile}",
                    "tile",
                    f"{verb.title()} on space {number}",
                    {"space": number, "side": sign},
                    stakes=f"Pays £1 when camels land on it, and moves them a space {('back', 'on')[who]}.",
                    typed=f"{verb} on {number} (tile {sign})",
                    noun=tile,
                )
            case core.CARD:
                colour, pile = "a card" if who == FACE_DOWN else COLOURS[who], PILES[number]
                return Wording(
                    seat,
                    f"laid a card on the {pile} pile",
                    "card",
                    f"Lay {colour} on the {pile} pile",
                    {"colour": colour, "pile": pile},
                    stakes=f"Pays up to £{CARD_PRIZES[0]} if it is right, the earliest most; else costs £1.",
                    typed=f"{pile} {colour}",
                    noun=f"{colour} on the {pile} pile",
                )
            case core.PARTNER:
                name = self.names[who]
                return Wording(
                    seat,
                    f"partnered with {name}",
                    "partner",
                    f"Partner with {name}",
                    {"player": name},
                    stakes="At the leg's end each of you also earns the other's best ticket.",
                    typed=f"partner {name}",
                    noun=f"a partnership with {name}",
                )
            case core.REVEAL:
                return self._word_reveal(move, COLOURS[who])
        return self._word_fix(move, who, number)

    def _word_reveal(self, move: int, colour: str) -> Wording:
        rules, after = self.rules, self.after(move)
        at = rules.turned()
        pile = PILES[at >= rules.pile_size(0)]
        result = card_result(card_change(after.nth_card(at))) if after.turned() > at else ""
        return Wording(
            card_seat(rules.nth_card(at)) if rules.phase() == core.REVEALING else NOBODY,
            f"turned up {colour} on the {pile} pile: {result}",
            "reveal",
            f"My card is {colour}",
            {"colour": colour},
            reveals=True,
        )

    def _word_fix(self, move: int, who: int, number: int) -> Wording:
        rules, names = self.rules, self.names
        match move & KIND_MASK:
            case core.PLACE if rules.phase() != core.SETTING:
                return fixed(f"the {COLOURS[who]} camel", f"space {rules.space(who)}", f"the top of {number}")
            case core.PLACE if self.after(move).phase() == core.SETTING:
                return Wording(NOBODY, f"The {COLOURS[who]} camel starts on {number}")
            case core.LIFT:
                return Wording(NOBODY, f"The tile on {number} was taken off")
            case core.DICE_BACK:
                question = "End this leg, and put all the dice back in?"
                return Wording(NOBODY, "All the dice went back in", question=question)
            case core.FIX_TURN:
                return fixed("the turn", names[rules.turn()], names[who])
            case core.FIX_MONEY:
                return fixed(f"{names[who]}'s money", f"£{rules.score(who)}", f"£{number}")
            case core.FIX_TILE:
                return Wording(NOBODY, f"Fixed: {names[who]}'s tile is {_SIDES[number & 1]} on {number >> 1}")
            case core.DROP:
                lost = "money" if who == core.TRACK else "race"
                return Wording(
                    NOBODY,
                    f"Play went on at the {self.VALUE_WORDS[b'level'][who]} level",
                    question=f"The pyramid will stop following the {lost}. Go on?",
                )
        return Wording(NOBODY, "The camels are on the start")

    def roll_label(self) -> str:
        return "Roll for the start" if self.rules.phase() == core.SETTING else "Roll"

    def roll_stakes(self) -> str:
        return "Pays £1 at the end of the leg." if self.names and self.rules.phase() == core.RACING else ""

    def candidates(self, seat: int) -> Iterable[int]:
        if self.rules.phase() == core.REVEALING:
            return self.moves_of([core.REVEAL])
        if seat == NOBODY:
            return self.moves_of([core.TILE] if self.rules.level() == core.TRACK else [])
        moves = self.moves_of([core.TICKET, core.TILE, core.CARD, core.PARTNER])
        return (
            filter(is_chosen, moves)
            if self.rules.turn() == seat and self.rules.phase() == core.RACING
            else ()
        )

    def blind_offers(self, seat: int) -> list[Offer]:
        """Which colours are left is a secret, so a card is a cardboard one, and may turn up as any."""
        weighed = list(self.weighed(seat))
        offers = [replace(each, refusal="") for each in weighed if each.group == "reveal"]
        offers += [each for each in weighed if each.group not in ("card", "reveal") and not each.refusal]
        for move in (core.move_of(core.CARD, FACE_DOWN, pile) for pile in range(len(PILES))):
            if self.rules.turn() == seat and not self.refusal(move):
                words = self.word(move)
                offers.append(
                    Offer("cardboard", words.label, move, {"pile": words.parts["pile"]}, words.stakes)
                )
        return offers

    def may_roll_start(self, bots_turn: bool) -> bool:
        return self.rules.level() == core.PYRAMID or (bots_turn and self.rules.phase() == core.SETTING)

    def hint_job(self, seat: int) -> Callable[[], list[tuple[int | None, str]]] | None:
        rules = self.rules
        return (
            self._hints
            if rules.turn() == seat and rules.phase() == core.RACING and rules.odds_allowed()
            else None
        )

    def _hints(self) -> list[tuple[int | None, str]]:
        from .analysis.hints import hints

        return [
            (
                None if hint.move == core.ROLL else hint.move,
                f"{'Loses' if hint.worth < 0 else 'Pays'} {'about ' * (not hint.exact)}"
                f"£{abs(hint.worth):.2f} on average.",
            )
            for hint in hints(copy_of(self.rules), self.names)[:_HINTS]
        ]

    def notice(self, seat: int) -> str:
        """Only its player knows a cardboard card's colour, and so can keep from laying it twice."""
        by_hand = sum(card.colour is None for card in self._face_down(seat))
        if not by_hand or self.rules.phase() != core.RACING or not self.rules.cards_left(seat):
            return ""
        return f"You laid {counted(by_hand, 'finish card')} by hand. Don't lay the same colour here."

    def has_secrets(self, seat: int) -> bool:
        return any(card.colour for card in self._face_down(seat))

    def _face_down(self, seat: int) -> list[FinishCard]:
        cards = take(self.rules, self.names, seat).finish_cards
        return [card for card in cards if card.owner == self.names[seat] and card.paid is None]

    def odds_job(self) -> tuple[str, Callable[[], object]] | None:
        from .analysis.chances import table_odds

        rules = self.rules
        if rules.level() == core.PYRAMID or rules.phase() != core.RACING or not rules.odds_allowed():
            return None
        position = str(Position.of(rules))
        return position, partial(table_odds, position)


def is_chosen(move: int) -> bool:
    """Chance picks among the rolls, and away from the keys every card's colour is told."""
    kind = move & KIND_MASK
    return kind != core.ROLL and (kind != core.CARD or move_who(move) != FACE_DOWN)
