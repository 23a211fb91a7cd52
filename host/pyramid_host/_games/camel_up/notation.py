"""Camel Up's lines in a record."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from pyramid_rules import game
from pyramid_rules.camel_up import bets, track
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import Rules, move_number, move_of, move_who
from pyramid_rules.camel_up.track import CAMELS, RACERS, SPACES
from pyramid_rules.game import KIND_MASK

from ..._system.errors import InputError
from ..._text.words import Words, fold
from ..notation import Notation
from . import start
from .position import COLOURS, PILES, TILE_REFUSALS, TILE_WORDS, position_words, read_stack

_CARDS = (*COLOURS[:RACERS], "?")
_SIGNS = "-+"  # by whether the tile cheers
_FIXES = ("turn", "money", "camel", "tile")
_LEVELS = ("pyramid", "track")
_RACER_FACES = ("1", "2", "3")
_GREY_FACES = tuple(f"{colour} {steps}" for colour in COLOURS[RACERS:] for steps in _RACER_FACES)


class GameNotation(Notation[Rules]):
    PLAIN_VERBS = ("roll", "ticket", "tile", *PILES)
    PLAYER_VERBS = (*PLAIN_VERBS, "partner")
    TABLE_VERBS = ("start", "place", "roll", "tile", "reveal", "dice", "fix", "drop")
    SEATS_RULE = "C1"
    TURN_RULE = "C5 to C9: one action each, in seat order"
    REFUSALS = {
        **TILE_REFUSALS,
        game.GAME_OVER: "the race has ended and the game is over (C18)",
        track.DIE_IS_OUT: "that die has already come out in this leg (C7)",
        track.NO_TILE: "there is no tile on that space (C6)",
        bets.NO_TICKET: "that camel's four tickets are all taken (C5)",
        bets.CARD_USED: "that player has already used that colour's finish card (C8)",
        bets.NO_CARDS: "that player has laid all five finish cards (C8)",
        bets.TOO_FEW_TO_PARTNER: "partnerships need six or more players (C9)",
        bets.HAS_PARTNER: "one of the two already has a partner in this leg (C9)",
        bets.OWN_PARTNER: "a player cannot be their own partner (C9)",
        core.NOT_STARTED: "the camels have no places yet; a 'start' line comes first (C4)",
        core.STARTED: "the race has already started (C4)",
        core.RACE_OVER: "the race has ended, and only 'reveal' is left (C18)",
        core.RACE_NOT_OVER: "finish cards are turned up after the race (C19)",
        core.SAME_SPACE: "a moved tile must go to a different space (C6)",
    }

    @classmethod
    def implied_level(cls, fitting: Sequence[int], first_words: Collection[str]) -> int:
        on_a_track = any(word in first_words for word in ("start", "place", "tile"))
        return fitting[-1] if on_a_track else fitting[0]

    def read(self, seat: int | None, verb: str, words: Words) -> Iterable[int]:
        if verb in ("start", "place"):
            return self._read_places(verb, " ".join(words.rest()))
        if seat is None and verb in self.PLAYER_VERBS and self.rules.seats():
            raise InputError(f"'{verb}' needs the player's name before it")
        move = self._read_move(verb, words)
        words.finish()
        return [move]

    def _read_places(self, verb: str, text: str) -> list[int]:
        rules = self.rules
        if rules.level() != core.PYRAMID and rules.phase() != core.SETTING:
            raise InputError(self.refusal(core.STARTED))
        if verb == "start":
            return start.start_moves(start.read_start(text))
        stacks = [read_stack(word) for word in position_words(text)]
        if not stacks or not all(1 <= space <= SPACES for space, _ in stacks):
            raise InputError("'place' takes camels on the spaces from 1 to 16, as in 'place 1:RG' (C2)")
        return start.place_moves(stacks)

    def _read_move(self, verb: str, words: Words) -> int:
        match verb:
            case "roll":
                if words.peek() in ("grey", "gray"):
                    raise InputError("for the grey die, write the face shown: 'black' or 'white' (C3)")
                camel, steps = words.choice("colour", COLOURS), words.number("roll", 1, 3, "C3")
                kind = core.REAL_ROLL if words.peek() == "real" else core.ROLL
                words.skip("real")
                return move_of(kind, camel, steps)
            case "ticket":
                return move_of(core.TICKET, _read_racer(words, "tickets (C5)"), 0)
            case "winner" | "loser":
                colour = words.choice("colour", _CARDS) if words.peek() == "?" else _read_card(words)
                return move_of(core.CARD, colour, PILES.index(verb))
            case "reveal":
                return move_of(core.REVEAL, _read_card(words), 0)
            case "partner":
                return move_of(core.PARTNER, self.read_seat(words), 0)
            case "tile":
                space, cheers = _read_tile(words)
                if cheers is None and self.rules.seats():
                    raise InputError(f"taking a tile off is no action; write 'fix tile {space} off' (C6)")
                return move_of(core.LIFT, 0, space) if cheers is None else move_of(core.TILE, cheers, space)
            case "dice":
                words.choice("word", ["back"])
                return core.DICE_BACK
            case "drop":
                return move_of(core.DROP, words.choice("level", _LEVELS), 0)
        return self._read_fix(words)

    def _read_fix(self, words: Words) -> int:
        what = _FIXES[words.choice("fix", _FIXES)]
        if what == "camel":
            return move_of(
                core.PLACE, words.choice("colour", COLOURS), words.number("space", 1, SPACES, "C2")
            )
        rest = words.rest()
        words = Words(rest)
        if what == "tile" and len(rest) == 2 and fold(rest[1]) == "off":
            return move_of(core.LIFT, 0, _read_tile(words)[0])
        if not self.rules.seats():
            raise InputError("that fix needs players, and this level has none")
        seat = self.read_seat(words)
        if what == "tile":
            space, cheers = _read_tile(words)
            if cheers is None:
                raise InputError(f"write 'fix tile {space} off', with no name")
            return move_of(core.FIX_TILE, seat, space * 2 + cheers)
        money = words.number("money", 0, core.MOST_MONEY) if what == "money" else 0
        words.finish()
        return move_of(core.FIX_MONEY if what == "money" else core.FIX_TURN, seat, money)

    def write(self, moves: Sequence[int], at: int) -> tuple[str, int]:
        kind = moves[at] & KIND_MASK
        if kind == core.START:
            return start.write_start(moves[at : at + 1]), 1
        if kind == core.PLACE and self.rules.phase() == core.SETTING:
            placing = self._placing(moves[index] for index in range(at, len(moves)))
            return start.write_start(placing), len(placing)
        line = self._write_move(kind, move_who(moves[at]), move_number(moves[at]))
        if (kind <= core.PARTNER or kind == core.REAL_ROLL) and self.rules.seats():
            line = f"{self.name(self.rules.turn())} {line}"
        return line, 1

    def _placing(self, moves: Iterable[int]) -> list[int]:
        """The moves that enter a start, up to the one that completes it."""
        waiting = {camel for camel in range(CAMELS) if not self.rules.space(camel)}
        placing = []
        for move in takewhile(lambda move: waiting and move & KIND_MASK == core.PLACE, moves):
            waiting.discard(move_who(move))
            placing.append(move)
        return placing

    def _write_move(self, kind: int, who: int, number: int) -> str:
        match kind:
            case core.ROLL:
                return f"roll {COLOURS[who]} {number}"
            case core.REAL_ROLL:
                return f"roll {COLOURS[who]} {number} real"
            case core.TICKET:
                return f"ticket {COLOURS[who]}"
            case core.TILE:
                return f"tile {number} {_SIGNS[who]}"
            case core.CARD:
                return f"{PILES[number]} {_CARDS[who]}"
            case core.PARTNER:
                return f"partner {self.name(who)}"
            case core.REVEAL:
                return f"reveal {COLOURS[who]}"
            case core.PLACE:
                return f"fix camel {COLOURS[who]} {number}"
            case core.LIFT:
                return f"{'fix ' if self.rules.seats() else ''}tile {number} off"
            case core.DICE_BACK:
                return "dice back"
            case core.FIX_TURN:
                return f"fix turn {self.name(who)}"
            case core.FIX_MONEY:
                return f"fix money {self.name(who)} {number}"
            case core.FIX_TILE:
                return f"fix tile {self.name(who)} {number >> 1} {_SIGNS[number & 1]}"
        return f"drop {_LEVELS[who]}"

    def why_not_resumable(self) -> str:
        rules = self.rules
        if not rules.seats():
            return "only a game with players can be resumed, and this one is not at the Referee level"
        for pile in (bets.WINNER, bets.LOSER):
            for card in (rules.card(pile, index) for index in range(rules.pile_size(pile))):
                if bets.card_colour(card) == bets.FACE_DOWN:
                    return (
                        f"{self.names[bets.card_seat(card)]}'s card on the {PILES[pile]} pile is hidden; "
                        "to resume the game, write each finish card's colour in place of its '?'"
                    )
        return ""

    def faces(self, move: int) -> Iterable[tuple[str, str, Sequence[str]]]:
        if move & KIND_MASK == core.START:  # the grey die's colour was ignored, so its face is not known
            for space, stack in start.after([move]).stacks.items():
                yield from ((COLOURS[camel], str(space), _RACER_FACES) for camel in stack if camel < RACERS)
        elif move & KIND_MASK == core.ROLL and move_who(move) < CAMELS:
            colour, steps = COLOURS[move_who(move)], str(move_number(move))
            if move_who(move) < RACERS:
                yield colour, steps, _RACER_FACES
            else:
                yield "grey", f"{colour} {steps}", _GREY_FACES


def _read_racer(words: Words, what: str) -> int:
    if words.peek() in COLOURS[RACERS:]:
        raise InputError(f"the crazy camels have no {what}")
    return words.choice("colour", COLOURS[:RACERS])


def _read_card(words: Words) -> int:
    return _read_racer(words, "finish cards (C8)")


def _read_tile(words: Words) -> tuple[int, int | None]:
    """The space, and whether the tile cheers, or None if it comes off."""
    match = re.fullmatch(r"(?:on )?(-?[0-9]{1,4}) ?:? ?(.+)", fold(" ".join(words.rest())))
    if not match or match[2] not in (*TILE_WORDS, "off"):
        raise InputError("a tile is a space and then + to cheer or - to boo, as in 'tile 6 +' (C6)")
    if not 1 <= int(match[1]) <= SPACES:
        raise InputError(TILE_REFUSALS[track.NOT_A_TILE_SPACE])
    return int(match[1]), None if match[2] == "off" else int(TILE_WORDS[match[2]] > 0)
