"""The screens of Any dice, in the simulator and on real MicroPython."""

import pytest

from pyramid_host._games.any_dice.set_line import read_set
from pyramid_host._games.any_dice.stored import block_of
from pyramid_host._library.changes import set_title
from pyramid_host._library.library import editing
from pyramid_host._simulator import Simulator, Wiring
from pyramid_host._system.firmware import firmware_sources
from pyramid_host._text.words import Words, split
from tests.players import matrix
from tests.players.any_dice.dice import make, open_dice, open_more, roll, taps, undo, use
from tests.players.any_dice.scores import begin, end
from tests.players.menus import choose, entries, read, through_menu
from tests.runtimes import heap
from tests.support.saves import plug

LONG = "x" * 20
AWKWARD = [
    f'"purple {LONG}" 8d2 faces "yellow {LONG}=-99" "orange 999", keep lowest 7, -99',
    f"3d2 faces {LONG} {LONG}=999",
    f'"purple {LONG}" d2 faces 999 -99',
    "8d2 faces 999 998, +99",
    "8d100kh7-99",
    "8d2 faces red blue, bag of dice",
    "2d2 faces 0 blank, bag",
]


def put_sets(panel, lines):
    sets = [read_set(Words(split(f"{line}, called S{at:02}{LONG}"))) for at, line in enumerate(lines)]
    plug(panel)._put_sets(block_of(sets))


def faces(sim):
    rules = sim.device.match.rules
    return [rules.face(die) for die in range(rules.count())]


def lit_pips(sim):
    return sum(map(any, sim.pips()))


@pytest.mark.parametrize(("key", "name"), [("6", "d20"), ("7", "2d6"), ("8", "d100")])
def test_the_usual_dice_are_four_presses_from_a_new_device(sim, key, name):
    taps(sim, "ok 4 5")
    sim.wait(500)
    assert taps(sim, key)[0] == name


def test_the_matrix_has_the_total_and_the_pips_what_they_can(sim):
    open_dice(sim)
    taps(sim, "7")
    shown = roll(sim)
    assert shown[2:4] == [f"{at + 1}) {face}" for at, face in enumerate(faces(sim))]
    assert shown[0] == f"Total {sum(faces(sim))}" and lit_pips(sim) == sum(faces(sim))
    make(sim, 8, "8 " * 10)
    roll(sim)
    assert matrix.read_word(sim.device.lights.cells)[0] == str(sum(faces(sim))) and not lit_pips(sim)


def test_the_panel_says_when_other_holds_drop_a_later_undone_throw(sim):
    open_dice(sim)
    make(sim, 3, "8 " * 5)
    for _ in range(3):
        roll(sim)
    undo(sim)
    undo(sim)
    taps(sim, "2")
    assert "are dropped" in " ".join(roll(sim)) and not sim.device.match.pending_count()


def test_after_an_undo_each_die_falls_the_same_even_with_other_holds(sim):
    open_dice(sim)
    make(sim, 8, "8 " * 10)
    roll(sim)
    first = faces(sim)
    roll(sim)
    second = faces(sim)
    assert "Undone roll is next" in " ".join(undo(sim)) and faces(sim) == first
    sim.cut_power()
    taps(sim, "2 7")
    roll(sim)
    assert faces(sim) == [first[at] if at in (1, 6) else second[at] for at in range(8)]
    undo(sim)
    assert "holding die 7" in " ".join(undo(sim))


def test_an_undone_draw_comes_again_but_no_roll_carries_over_to_other_dice(sim):
    open_dice(sim)
    use(sim, "Camel Up")
    drawn = [roll(sim) for _ in range(6)]
    undo(sim)
    undo(sim)
    assert [roll(sim), roll(sim)] == drawn[4:]
    undo(sim)
    through_menu(sim, "Change dice", "d20")
    assert not sim.device.match.pending_count()
    roll(sim)
    undo(sim)
    assert "the choice of dice" in " ".join(undo(sim)) and not sim.device.match.pending_count()


def test_the_last_sets_outlast_a_power_cut_and_open_the_next_game(sim):
    open_dice(sim)
    make(sim, 3)
    open_more(sim)
    for label in ("Make", "Name"):
        choose(sim, label)
    for key in "8 3 1 1".split():
        sim.tap(key)
    sim.tap("ok")
    choose(sim, "Use")
    sim.cut_power()
    begin(sim)
    assert roll(sim)[6].split() == ["Ya", "roll", "1"]
    open_more(sim)
    assert [label for _, _, label in entries(read(sim))][1:3] == ["Ya", "3d6"]


@pytest.mark.parametrize(
    "line", ["8d100", "2d6 bag", "d20 faces " + " ".join(f"w{n}={n}" for n in range(20))]
)
def test_a_new_journal_keeps_the_set_the_chart_and_undo_and_counts_each_roll_once(tmp_path, library, line):
    sources, path = firmware_sources(), "pyramid_device/games/any_dice/dice.py"
    (tmp_path / "dice.py").write_text(sources[path].read_text().replace("const(300)", "const(16)"))
    with Simulator(sources=sources | {path: tmp_path / "dice.py"}) as sim:
        put_sets(sim, [line])
        open_dice(sim)
        use(sim, "S00")
        first, rolls = sim.device.store.recent()[0].number, 0
        while sim.device.store.recent()[0].number == first:
            shown, rolls = roll(sim), rolls + 1
        sim.cut_power()
        undo(sim)
        assert roll(sim) == shown and taps(sim, "left")[0] == f"{rolls} rolls"
        roll(sim)
        assert not plug(sim).sync(library).failures
    counted = sum(sum(die.values()) for game in library.games() for die in game.rolls.values())
    assert counted == (rolls + 1) * int(line.partition("d")[0] or 1)


def test_the_chart_gives_the_rolled_and_the_expected(sim):
    open_dice(sim)
    use(sim, "2d6 bag")
    for _ in range(36):
        sim.tap("capstone")
        sim.wait(600)
    rows = [row.split() for keys in ("left", "right") for row in taps(sim, keys)[3:6]]
    assert rows == [[str(total), str(total - 1), f"{total - 1}.0"] for total in range(2, 8)]
    assert taps(sim, "1 8")[6] == "In bag: 36 of 36"


def test_a_score_is_announced_kept_when_half_entered_and_given_back_by_undo(sim):
    begin(sim)
    taps(sim, "right")
    choose(sim, "No dice")
    assert taps(sim, "right 8 7 left 3")[0] == "FOX +149"
    sim.wait(1500)
    sim.cut_power()
    assert read(sim)[6] == "Entered: +149"
    assert taps(sim, "right ok")[7] == "FOX +149, has 149"
    assert [word for word, _ in matrix.listen(sim)] == ["FOX", "+149", "NEXT", "OWL"]
    assert undo(sim)[7] == "Undone: +149 for FOX" and taps(sim, "right")[0] == "FOX +149"


def test_a_half_made_set_outlasts_a_held_back(sim):
    open_dice(sim)
    taps(sim, "2")
    open_more(sim)
    for label in ("Make", "How many", "5 dice", "Name"):
        choose(sim, label)
    made = taps(sim, "8 3 1 1 ok")
    sim.hold("back", 800)
    open_more(sim)
    choose(sim, "Make")
    assert read(sim) == made and made[0] == "5d6 Ya"


def test_the_steps_stop_at_the_smallest_and_the_largest(sim):
    begin(sim)
    assert taps(sim, "2 right left 6")[0] == "FOX +1"
    assert taps(sim, "right right right 6")[0] == "FOX +101"


def test_an_undone_score_does_not_pass_to_another_player(sim):
    begin(sim)
    taps(sim, "2")
    through_menu(sim, "Fix", "Whose turn", "OWL")
    taps(sim, "right 8 8 7 ok")
    undo(sim)
    undo(sim)
    assert taps(sim, "right")[0] == "FOX 0"


@pytest.mark.parametrize("dice", ["5d6", "Camel Up", "No dice"])
def test_again_keeps_the_dice_through_a_double_tap_and_a_power_cut(sim, dice):
    begin(sim)
    if dice == "5d6":
        taps(sim, "2")
        make(sim, 5)
    else:
        taps(sim, "right")
        choose(sim, dice)
    chosen = sim.device.match.rules.chosen()
    taps(sim, "6 ok" if dice == "No dice" else "right 6 ok")
    end(sim)
    through_menu(sim, "Again", "Yes")
    taps(sim, "8")
    sim.cut_power()
    assert read(sim)[0] == "FOX's turn" and "Entered" not in read(sim)[6]
    assert sim.device.match.rules.chosen() == chosen and sim.device.match.rules.score(0) == 0


def test_the_expected_dot_hides_no_bar(sim):
    open_dice(sim)
    use(sim, "2d6 bag")
    for _ in range(36):
        sim.tap("capstone")
        sim.wait(600)
    taps(sim, "left")
    lights = sim.modules["pyramid_device.ui.lights"]
    cells = sim.device.lights.cells[12 : lights.LABELS]
    columns = [{cell & ~lights.DIM for cell in cells[x::16]} - {0} for x in range(16)]
    assert [colours for colours in columns if colours] == [{lights.ORANGE, lights.BLUE}] * 11


def test_all_who_share_a_win_are_named(sim):
    begin(sim, 3)
    taps(sim, "2 right 6 ok right 3 ok right 6 ok")
    assert end(sim)[0] == "FOX ELK win"
    assert [word for word, _ in matrix.listen(sim)][1:4] == ["FOX", "ELK", "WIN"]
    count = sim.device.match.count
    taps(sim, "capstone 1 right")
    assert sim.device.match.count == count


def test_a_title_outlasts_the_next_sync(sim, library):
    begin(sim)
    taps(sim, "2 right 6 ok")
    plug(sim).sync(library)
    with editing(library) as listing:
        set_title(listing, library.games()[-1].path, "Pig")
    end(sim)
    assert not plug(sim).sync(library).warnings
    assert (library.games()[-1].title, library.games()[-1].winners) == ("Pig", ["FOX"])


def test_a_full_journal_still_takes_the_scores_and_the_end(sim, tmp_path):
    (tmp_path / "long.txt").write_text("game any-dice\nplayers A B\nset d6\n" + "next\n" * 1900)
    plug(sim).push(tmp_path / "long.txt")
    sim.finish_loading()
    assert "This game is full" in " ".join(roll(sim))
    taps(sim, "right 6 ok")
    assert end(sim)[0] == "A wins"


def play_awkward_sets(panel):
    for at in range(len(AWKWARD)):
        use(panel, f"S{at:02}")
        roll(panel)
        taps(panel, "1 2")
        roll(panel)
        panel.wait(1500)
        taps(panel, "left right back")


@pytest.mark.parametrize("level", [open_dice, begin])
def test_the_longest_words_and_numbers_fit(sim, level):
    """The simulator fails on any letter that finds no room."""
    put_sets(sim, AWKWARD)
    level(sim)
    play_awkward_sets(sim)
    assert read(sim)[6] in ("In bag: 2 of 4", "FOX          2 in bag")


@pytest.mark.long
def test_a_full_file_of_sets_plays_in_the_capped_heap(wasm_micropython):
    with heap.crowded_rig(heap.board_areas(16 * 1024)) as rig:
        words = " ".join(f"word{n}" for n in range(50))
        put_sets(rig, AWKWARD + [f"d50 faces {words}"] * 4 + ["d6"] * 13)
        begin(rig, 8)
        play_awkward_sets(rig)
        for at in range(7, 11):
            use(rig, f"S{at:02}")
        open_more(rig)
        for label in ("Make", "Name"):
            choose(rig, label)
        plug(rig).health()
        facts = rig.facts()
    assert facts["locked_moves"] >= 14 and not facts["clipped"]


def test_the_matrix_goes_on_spelling_a_worded_face(sim):
    put_sets(sim, ["d2 faces yes no"])
    open_dice(sim)
    use(sim, "S00")
    word = roll(sim)[0].upper()
    sim.wait(5000)
    seen = set()
    for _ in range(10):
        sim.wait(250)
        seen.add(matrix.read_word(sim.device.leds._shown)[0])
    assert word in seen


def test_a_file_of_nonsense_offers_only_what_makes_sense(sim):
    plug(sim)._put_sets(b"\xff" * 8 + b"\x01\0\0\0" + b"\x03\0\0\0\x02")
    open_dice(sim)
    taps(sim, "right")
    assert [label for _, _, label in entries(read(sim))] == ["Make your own", "Camel Up 1st ed.", "2d6 bag"]


def test_the_smallest_build_goes_round_the_sets_that_its_pips_can_show():
    with Simulator(wiring=Wiring(smallest=True), held=["capstone"]) as sim:
        sim.up("capstone")
        sim.wait(4000)
        for _ in range(4):
            sim.tap("capstone")
        sim.hold("capstone", 1400)
        sim.wait(1000)
        put_sets(sim, ["d2 faces red blue", "d2 faces yes no"])
        most_pips = []
        for _ in range(10):
            sim.hold("capstone", 3100)
            rules = sim.device.match.rules
            most_pips.append(sum(map(bool, sim.device.lights.cells[:12])))
            sim.tap("capstone")
            sim.wait(900)
            on_every_side = rules.described()
            assert lit_pips(sim) == (4 * (rules.total() or 3) if on_every_side else rules.total())
    assert most_pips == [4, 6, 8, 10, 12, 12, 3, 12, 12, 4]
