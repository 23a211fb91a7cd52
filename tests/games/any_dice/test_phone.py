"""What a phone is offered in Any dice, and what the table screen says of it."""

from pyramid_host._games.any_dice.commentary import tell
from pyramid_host._games.any_dice.phone import choices
from tests.games.tables import played, seen


def test_only_the_player_in_turn_is_offered_anything_and_each_offer_is_legal_and_told():
    table = played("any-dice", 2, "set 2d6+1;Ana roll 3 4;Ana hold 2")
    rules, start, before = table.rules, table.rules.state[:], seen("any-dice", table)
    assert not list(choices(rules, table.names, 1))
    roll, *others = choices(rules, table.names, 0)
    told = {}
    for choice in others:
        move = choice.move if isinstance(choice.move, int) else choice.move.move(-7)
        rules.state[:] = start
        assert not rules.apply(move)
        told[choice.label] = tell(move, before, seen("any-dice", table))[1]
    assert roll.move is None and told == {
        "Hold die 1: 3": "held 3 and 4",
        "Let go of die 2: 4": "held nothing",
        "Score the dice: 8": "scored 8",
        "Score, and end my turn": "scored -7",
        "End my turn with no score": "ended the turn",
    }


def test_a_roll_and_a_draw_are_told():
    for lines, words in (
        ("set 2d6+1;Ana roll 3 4", "rolled 3 and 4, for 8"),
        ("set red d3, blue d3, bag of dice;Ana draw red 1;Ana draw blue 2", "drew blue 2"),
    ):
        table = played("any-dice", 2, lines)
        assert tell(table.rules.last_move(), seen("any-dice", table), seen("any-dice", table)) == (
            "Ana",
            words,
        )
