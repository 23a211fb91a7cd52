"""Camper Damper's two screens, in the simulator."""

import pytest

from pyramid_host._simulator import Simulator
from tests.players.camper_damper import dice as camper_dice
from tests.players.camper_damper import referee as camper_referee
from tests.players.camper_damper.referee import BUY, DAMPER, PASS, begin, taps
from tests.players.menus import choose, read, through_menu


@pytest.fixture
def sim():
    with Simulator(seed=2) as simulator:
        yield simulator


def hue(pixel):
    red, green, blue = pixel
    if not any(pixel):
        return " "
    return "Y" if red and not blue and green else "G" if not blue else "P" if red else "B"


def collections(sim, rows):
    """The matrix's cards at their brightest: a capital for each card, a small letter for each gap."""
    frames = []
    for _ in range(3):
        frames.append(sim.matrix())
        sim.wait(200)
    lit = [[max(frame[y][x] for frame in frames) for x in range(3, 14)] for y in rows]
    return ["".join(hue(pixel) if max(pixel) > 20 else hue(pixel).lower() for pixel in row) for row in lit]


def fix(sim, *labels):
    return through_menu(sim, "Fix", *labels)


def test_d3_the_dice_stay_lit_and_every_face_shows_each(sim):
    camper_dice.open_dice(sim)
    needs = camper_dice.roll(sim)
    sim.cut_power()
    assert camper_dice.shown_needs(sim) == needs
    seen = [set() for _ in range(4)]
    for _ in range(7):
        sim.wait(1000)
        faces = ["".join(map(hue, sim.pips()[face * 3 :][:3])).replace(" ", "") for face in range(4)]
        assert set(faces) == {colour * need for colour, need in zip("BGP", needs, strict=True)}
        for face, shown in zip(seen, faces, strict=True):
            face.add(shown)
    assert [len(face) for face in seen] == [3] * 4


def test_d3_the_five_player_rule_on_the_dice(sim):
    camper_dice.open_dice(sim)
    sim.tap("ok")
    choose(sim, "5 players: no")
    threes = 0
    for _ in range(6):
        assert set(camper_dice.roll(sim)) <= {1, 2}
        threes += sum(line.startswith("2") and line.endswith(" 3") for line in sim.text())
    assert threes


@pytest.mark.parametrize("seats", range(2, 6))
def test_a_whole_game_by_keys(sim, seats):
    camper_referee.play(sim, seats)
    assert sim.device.match.rules.over()


def test_the_matrix_shows_each_collection_against_the_dice(sim):
    begin(sim, 3, "321")
    taps(sim, ["1", BUY, "2", "3", "1", "2", DAMPER, "1", "1"])
    sim.tap("back")  # which ends the banner
    assert collections(sim, (0, 2, 4, 6)) == ["BBB GG  P  ", "Bbb gg  p  ", "bbb YG  p  ", "Bbb gg  P  "]
    assert [line.split() for line in taps(sim, ["right"])[2:5]] == [
        ["OWL", "0/3", "2/2", "0/1"],
        ["ELK", "1/3", "0/2", "1/1"],
        ["FOX", "1/3", "0/2", "0/1"],
    ]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("1", "No room"),
        (DAMPER + "1", "No room"),
        (DAMPER + "32", "cannot take a Store card"),
        (DAMPER + "22", "no card of that kind"),
        (DAMPER + "21", "another player"),
        (DAMPER + "23", "pick a player"),
        (BUY + "3", "already sold"),
        ("7", "does nothing"),
        (["capstone"], "rolled once"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(sim, keys, reason):
    begin(sim, 2, "122")
    before = taps(sim, "1" + BUY + "3")
    assert reason in " ".join(taps(sim, keys)[6:])
    assert taps(sim, ["back"]) == before and sim.device.match.count == 3


def test_d11_the_win_is_celebrated_and_can_be_undone(sim):
    begin(sim, 2, "111")
    before = taps(sim, "1" + PASS + "2" + PASS)
    sim.clear_logs()
    assert taps(sim, "3")[0] == "FOX wins!"
    sim.wait(3200)
    assert len(sim.leds.frames) > 15 and len(sim.piezo.notes) > 7
    assert taps(sim, "1")[7] == "The game is over"
    sim.cut_power()
    assert read(sim)[0] == "FOX wins!"
    sim.hold("back", 800)
    assert taps(sim, ["back"]) == before


def test_every_fix_is_saved(sim):
    begin(sim, 5, "123")
    fix(sim, "Whose turn", "YAK")
    fix(sim, "The dice", "two", "two", "three")
    fix(sim, "A Store card", "Fun", "OWL")
    fix(sim, "A Store card", "Food", "OWL")
    fix(sim, "A Store card", "Food", "Still for sale")
    fix(sim, "A collection", "OWL", "Fun", "1 and")
    fix(sim, "Dampers played", "Fun", "4")
    sim.cut_power()
    assert "All 4 Dampers" in taps(sim, DAMPER + "3")[6]
    assert taps(sim, ["right"])[2].split() == ["OWL", "0/2", "0/2", "2/2"]
    assert taps(sim, ["back"])[0] == "YAK's turn"


def test_the_longest_names_fit(sim):
    begin(sim, 5, "222")
    sim.device.match.names[:5] = [b"NAME-OF%d" % seat for seat in range(5)]
    assert taps(sim, BUY + "2")[5:7] == ["NAME-OF0 bought", "Shelter"]
    assert taps(sim, "2" + DAMPER + "22")[5:7] == ["NAME-OF2 took", "NAME-OF1's Shelter"]
    fix(sim, "A collection", "NAME-OF0", "Shelter", "1")
    assert "NAME-OF" in camper_referee.finish(sim)[0]
