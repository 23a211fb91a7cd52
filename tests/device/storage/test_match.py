"""`Match` against a plain model of play and undo, and the journal's bytes."""

import binascii
import io
from contextlib import suppress
from random import Random

import pytest

from pyramid_device.storage import journal
from pyramid_device.storage.match import AT_LIMIT, Match
from pyramid_host._games import GAMES
from pyramid_host._library.journals import UnreadableJournal, decode
from pyramid_rules.camel_up import rules as camel_up
from pyramid_rules.camel_up.rules import Rules
from pyramid_rules.dice import Dice
from tests.support.saves import CHIP, camel_game, dice_game, flipped, moves_of, played_journal, with_entry

LEVELS = [(kind, level) for kind in GAMES.values() for level in range(len(kind.levels))]


class FlushedFile(io.BytesIO):
    committed = b""

    def write(self, data, start=0, size=None):
        return super().write(data[start:][:size])

    def flush(self):
        self.committed = self.getvalue()


def open_match(data, rules=None):
    match, file = Match(), io.BytesIO(data)
    match.start(rules or Rules(), journal.read_header(file))
    match.load(file)
    match.file = FlushedFile()
    match.file.write(data)
    return match


def header(kind, level):
    rules, entry = kind.new_rules(), kind.levels[level]
    return journal.Header(kind.index, level, entry.fewest_seats, entry.default_options()).pack(
        rules, 2, CHIP, b"abc"
    )


def undone_rolls(match):
    """The undone rolls, in the order in which they would come out again."""
    return [match.pending_roll(index) for index in range(match.pending_count())]


@pytest.mark.parametrize(("kind", "level"), LEVELS, ids=lambda each: getattr(each, "slug", each))
def test_play_undo_and_resume_agree_with_a_plain_model(kind, level):
    rng = Random(level)
    match = open_match(header(kind, level), kind.new_rules())
    rules, legal = match.rules, [0] * match.rules.MOST_LEGAL
    history, waiting = [], []
    for step in range(500):
        count = rules.legal(legal)
        if rng.random() < 0.2 or not count:
            assert match.undo() == bool(history)
            while history:
                move, joined, before = history.pop()
                waiting = [move] * rules.is_roll(move) + waiting
                if not joined or not history:
                    assert rules.state == before
                    break
        elif rng.random() < 0.03:
            match.put_back()
            waiting = []
        else:
            move = waiting[0] if waiting and waiting[0] in legal[:count] else rng.choice(legal[:count])
            history.append((move, rng.random() < 0.3, rules.state[:]))
            assert match.play(move, history[-1][1]) == 0
            if rules.is_roll(move):
                waiting = waiting[1:] if waiting[:1] == [move] else []
        assert (moves_of(match), undone_rolls(match)) == ([each[0] for each in history], waiting)
        assert match.pending_roll() == (waiting[0] if waiting else -1)
        if step % 50 == 49:
            match.save()
            state, data = rules.state[:], match.file.getvalue()
            assert decode(data).record.moves == moves_of(match) and decode(data).agrees
            match = open_match(data, rules)
            assert rules.state == state


def test_a_long_action_is_committed_whole_or_not_at_all():
    match = open_match(played_journal(camel_game(1, moves=0), 1)[1])
    for move in camel_game(1, moves=45).moves:
        match.play(move, joined=True)
    assert match.file.committed == b""
    match.save()
    assert len(decode(match.file.committed).record.moves) == 45


def test_a_refused_move_is_not_saved():
    data = played_journal(camel_game(1, moves=3), 1)[1]
    match = open_match(data)
    assert match.play(31) not in (0, AT_LIMIT)
    match.save()
    assert match.file.getvalue() == data


def test_a_game_stops_at_the_limit_and_can_still_be_undone():
    match = open_match(played_journal(dice_game(journal.MOST_MOVES - 1), 1)[1])
    dice = Dice(b"1")
    assert match.play(match.rules.roll(dice)) == 0
    state = match.rules.state[:]
    assert (match.play(match.rules.roll(dice)), match.rules.state) == (AT_LIMIT, state)
    assert match.undo() and match.play(match.pending_roll()) == 0
    assert (match.count, match.rules.state) == (2000, state)


def test_moves_that_the_rules_refuse_are_set_aside_only_when_play_goes_on():
    game = camel_game(1, moves=9)
    data = with_entry(with_entry(played_journal(camel_game(1, moves=8), 1)[1], journal.MOVE, 31), 0, 77)
    match = open_match(data)
    match.save()
    assert (match.count, match.file.getvalue()) == (8, data)
    assert b"move 9" in match.warning and len(match.warning) <= 40
    match.play(game.moves[8])
    match.save()
    found = decode(match.file.committed)
    assert found.record.moves == game.moves and "31 77" in found.text()
    assert not open_match(match.file.committed).warning


def test_the_checksum_is_ccitt():
    assert journal.crc16(b"123456789", 0, 9, journal.CRC_START) == binascii.crc_hqx(b"123456789", 0xFFFF)


def test_any_damaged_byte_costs_only_what_follows_it():
    game = camel_game(2, moves=12)
    data = played_journal(game, 1)[1]
    first = len(data) - 12 * journal.ENTRY_BYTES
    for at in range(first):
        with pytest.raises(UnreadableJournal):
            decode(flipped(data, at))
    for at in range(first, len(data)):
        found = decode(flipped(data, at))
        assert found.record.moves == game.moves[: (at - first) // journal.ENTRY_BYTES] and found.lost_bytes


def test_fuzzed_journals_read_the_same_on_the_device_and_the_host():
    rng = Random(7)
    read = 0
    for _ in range(600):
        kind, level = rng.choice(LEVELS)
        data = bytearray(header(kind, level))
        if rng.random() < 0.3:  # a wrong field under a good checksum
            data[rng.randrange(len(data) - 2)] = rng.randrange(256)
            data = journal.seal(bytes(data[:-2]))
        for _ in range(rng.randrange(12)):
            data = with_entry(data, rng.choice([0, 0, 1, 2, 3]), rng.getrandbits(rng.choice([1, 6, 12, 30])))
        data = bytes(data[: rng.randrange(len(data) * 4)]) + rng.randbytes(rng.choice([0, 0, 9]))
        with suppress(UnreadableJournal):
            found = decode(data)
            assert found.text().startswith("game ")
            match = open_match(data, found.record.kind.new_rules())
            assert moves_of(match) == found.record.moves[: match.count]
            assert match.warning or match.count == len(found.record.moves)
            read += 1
    assert read > 300


def test_more_wide_moves_than_were_expected_are_all_kept():
    match = open_match(header(GAMES["camel-up"], camel_up.REFEREE))
    fixes = [camel_up.move_of(camel_up.FIX_MONEY, 0, money) for money in range(50, 1000, 10)]
    moves = [match.rules.roll(Dice(b"1")), *fixes]
    assert not any(match.play(move) for move in moves)
    match.save()
    for each in (match, open_match(match.file.committed)):
        assert [each.move(index) for index in range(each.count)] == moves
