"""Every game's state, story and choices, from games that bots played. No server is needed."""

import json
from dataclasses import replace

import pytest

from pyramid_host._games import DEALT_GAMES
from pyramid_host._games.offer import Number
from pyramid_host._link.follow import Copy
from pyramid_host._pages.colours import seat_colour
from pyramid_host._records.reader import read_record
from pyramid_host._table.game import FollowedGame
from pyramid_rules.actions import PLAYER
from pyramid_rules.camel_up import bets
from pyramid_rules.camel_up import rules as camel
from tests.support.players import game_players
from tests.support.saves import camel_game, journal_bytes, played_journal

MOMENTS = 12


def followed(record, moves=None):
    return FollowedGame(Copy.of(played_journal(replace(record, moves=record.moves[:moves]), 1)[1]))


def moves_offered(game):
    """None stands for a roll."""
    for seat in range(len(game.names)):
        for choice in game.choices(seat):
            number = choice.move if isinstance(choice.move, Number) else None
            yield from (number.move(number.lowest), number.move(number.highest)) if number else [choice.move]


@pytest.mark.parametrize("slug", DEALT_GAMES)
def test_a_game_is_told_and_offers_only_what_the_device_takes(slug, cli, tmp_path):
    assert (
        cli("simulate", slug, "--players", 4, "--games", 1, "--seed", 1, "--bots", "random", "--save", "s")[0]
        == 0
    )
    record = read_record(next((tmp_path / "s").iterdir()))[0]
    for count in (0, *range(len(record.moves), 0, -1 - len(record.moves) // MOMENTS)):
        game = followed(record, count)
        state = json.loads(json.dumps(game.seen_by(None)))
        assert (state["game"], state["moves"], bool(state["story"])) == (slug, count, count > 0)
        assert all(
            line["text"].startswith(line["player"] or line["text"][0].upper()) for line in state["story"]
        )
        for move in moves_offered(game):
            if move is not None:
                assert game.actions.action_of(move).sender == PLAYER
                rules = game.kind.new_rules()
                rules.state[:] = game.rules.state
                assert not rules.is_roll(move) and not rules.apply(move)


@pytest.mark.long
@pytest.mark.parametrize("name", game_players())
def test_every_moment_of_a_game_played_by_keys_is_shown(name, sim):
    """At every level of every game, with its fixes and undos."""
    player = game_players()[name]
    player.play(sim, player.SEATS[-1])
    data = journal_bytes(sim, sim.device.store.listed[0].number)
    for entries in range(sim.device.match.entries + 1):
        game = FollowedGame(Copy.of(data, entries))
        for seat in (None, *range(len(game.names))):
            assert json.loads(json.dumps(game.seen_by(seat)))["moves"] == len(game.record.moves)
        assert not any(game.rules.is_roll(move) for move in moves_offered(game) if move is not None)
    assert game.rules.state == sim.device.match.rules.state


def test_camel_up_offers_every_legal_move_to_the_seat_whose_turn_it_is():
    record, legal = camel_game(3, seats=6), [0] * camel.Rules.MOST_LEGAL
    groups = set()
    for count in range(1, len(record.moves), 9):
        game = followed(record, count)
        if game.rules.phase() == camel.RACING:
            moves = {None if game.rules.is_roll(move) else move for move in legal[: game.rules.legal(legal)]}
            moves -= {camel.move_of(camel.CARD, bets.FACE_DOWN, pile) for pile in range(2)}
            choices = game.choices(game.rules.turn())
            assert {choice.move for choice in choices} == moves == set(moves_offered(game))
            assert len({choice.label for choice in choices}) == len(choices)
            groups |= {choice.group for choice in choices}
    assert groups == {"roll", "ticket", "tile", "card", "partner"}


def test_seats_have_the_panel_s_colours(sim):
    lights = sim.load("pyramid_device.ui.lights")
    panel = ["#" + lights.RGB[3 * colour :][:3].hex() for colour in lights.SEAT_COLOURS]
    assert [seat_colour(seat) for seat in range(len(panel))] == panel
