"""`pyramid sim --script`, as a person or a program uses it."""

import json
import re

import pytest
from PIL import Image

from pyramid_host._cli import main
from pyramid_host._simulator import Simulator, script, simulator
from pyramid_host._system.firmware import firmware_sources

ROLL = "tap capstone\nwait 800\nshow\n"
DIE = re.compile(r"(RED|GREEN|BLUE|YELLOW|PURPLE|BLACK|WHITE) [123]")


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(steps, *options, status=0):
        (tmp_path / "steps.txt").write_bytes(steps.encode() if isinstance(steps, str) else steps)
        assert main(["sim", "--script", "steps.txt", *options]) == status
        output, errors = capsys.readouterr()
        shows = [json.loads(line) for line in output.splitlines()]
        return (shows, errors) if status else shows

    return run


def dice(shows):
    return [DIE.search("\n".join(show["text"]))[0] for show in shows]


def test_show_prints_the_lines_and_the_pips(run):
    [show] = run(ROLL)
    assert list(show) == ["text", "pips", "brightness", "matrix"] and len(show["text"]) == 8
    assert [len(pip) for pip in show["pips"]] == [3] * 12
    assert sum(map(any, show["pips"])) == 4 * int(dice([show])[0][-1])


def test_show_has_the_matrix_row_by_row_as_seen(capsys):
    with Simulator() as device:
        lights = device.device.lights
        lights.clear()
        lights.dot(9, 2, device.load("pyramid_device.ui.lights").RED)
        device.device.leds.show(0)
        script._show(device)
    matrix = json.loads(capsys.readouterr().out)["matrix"]
    red, green, blue = matrix.pop(2 * 16 + 9)
    assert red > green == blue == 0 and matrix == [[0, 0, 0]] * 127


def test_a_seed_fixes_the_dice_in_any_new_folder_and_no_seed_does_not(run):
    seeded = dice(run(ROLL * 10, "--seed", "7"))
    assert dice(run(ROLL * 10, "--seed", "7", "--data", "a")) == seeded
    assert dice(run(ROLL * 10, "--seed", "-7")) != seeded
    assert dice(run(ROLL * 10)) != dice(run(ROLL * 10))


def test_the_game_survives_a_cut_and_the_end_of_the_run(run):
    rolled, after_cut = run(ROLL + "cut-power\nshow", "--data", "device")
    [next_run] = run("show", "--data", "device")
    assert rolled["text"] == after_cut["text"] == next_run["text"]


def test_a_script_that_ends_inside_a_save_does_not_lose_it(run):
    run(ROLL * 12 + "down capstone\nwait 60\nup capstone\nwait 40", "--data", "device")
    with Simulator("device") as device:
        assert device.device.match.count == 13


def test_a_second_tap_falls_inside_the_tumble(run):
    run("tap capstone\ntap capstone\nwait 800", "--data", "device")
    with Simulator("device") as device:
        assert device.device.match.count == 1


def test_hold_undoes_just_as_down_and_up_do(run):
    start, _, held, _, by_hand = run(
        f"show\n{ROLL}hold back 900\nwait 5000\nshow\n{ROLL}down back\nwait 900\nup back\nwait 5000\nshow"
    )
    assert held["text"] == by_hand["text"] and held["text"][:3] == start["text"][:3]


def test_taps_in_a_row_all_count_however_long_the_erases(boot):
    code = """
        import log, select, time
        from pyramid_device.boards.devkit.keys import Keys
        keys = Keys()
        select.poll().ipoll(0)
        with open("log", "ab") as file:
            while True:
                if keys.scan(time.ticks_ms()) >= 0:
                    log.presses += 1
                    file.write(bytes(200))
                    file.flush()
                time.sleep_ms(4)
    """
    files = {name: path.read_text() for name, path in firmware_sources().items() if name != "main.py"}
    device = boot(code, files | {"log.py": "presses = 0"}, erase_ms=500, bounce_ms=20)
    for _ in range(10):
        device.tap("ok")
    assert device.modules["log"].presses == 10


def test_shot_keeps_the_case_and_spaces_of_its_name(run, tmp_path):
    run('SHOT Pictures/My Die.PNG\nshot "a #1.png"  # a comment')
    assert Image.open(tmp_path / "Pictures" / "My Die.PNG").format == "PNG"
    assert (tmp_path / "a #1.png").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(run, encoding):
    typed = "# caf\xe9\r\n\r\n  Tap\xa0CAPSTONE\r\nwait\t800 # the tumble\r\ncut\u2013power\r\nShow"
    assert run(typed.encode(encoding), "--seed", "1") == run(
        "tap capstone\nwait 800\ncut-power\nshow", "--seed", "1"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tapp ok", "did you mean 'tap'"),
        ("tap 9", "unknown key '9'"),
        ("tap", "where the key should be"),
        ("tap ok ok", "unexpected 'ok'"),
        ("hold back", "milliseconds"),
        ("wait -1", "from 0 to"),
        ("wait 0.5", "not '0.5'"),
        ("wait 99999999999", "from 0 to"),
        ("shot notes.txt", "must end in .png"),
    ],
)
def test_a_bad_line_is_named_before_anything_runs(run, tmp_path, line, cause):
    shows, errors = run(f"show\n\n# note\n{line}\n", "--data", "device", status=2)
    assert not shows and not (tmp_path / "device").exists()
    assert errors.count("\n") == 1 and "line 4" in errors and cause in errors


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--data", "steps.txt"], "is not a folder"), (["--serial", "link"], "no serial port")],
)
def test_bad_options_exit_with_2(run, options, cause):
    assert cause in run("show", *options, status=2)[1]


def test_a_crash_is_shown_and_fails_the_run(run, tmp_path, monkeypatch):
    (tmp_path / "broken.py").write_text("[][0]")
    monkeypatch.setattr(simulator, "firmware_sources", lambda: {"main.py": tmp_path / "broken.py"})
    assert "IndexError" in run("show", status=1)[1]


def test_the_touch_board_is_played_by_its_buttons_and_its_pixels(run, tmp_path):
    steps = "tap 3\nshow\ntouch 120 290\nwait 800\nshow\nshot die.png\ntap ok\nshow\n"
    start, rolled, menu = run(steps, "--board", "cyd")
    assert {"key": "ok", "label": "Menu", "box": [192, 256, 48, 64]} in start["buttons"]
    assert DIE.fullmatch(rolled["text"][0]) and len(rolled["matrix"]) == 128 and any(map(any, rolled["pips"]))
    assert Image.open(tmp_path / "die.png").size == (240, 320)
    assert "New game" in [button["label"] for button in menu["buttons"]]


def test_only_a_touch_boards_script_may_begin_with_the_first_run(run):
    assert run("first-run\nshow\n", "--board", "cyd")[0]["text"][0] == "Welcome!"
    assert "line 2" in run("show\nfirst-run\n", "--board", "cyd", status=2)[1]
    assert "--board cyd" in run("first-run\n", status=2)[1]
    assert "line 1" in run("touch 240 0\n", "--board", "cyd", status=2)[1]
