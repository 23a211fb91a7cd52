"""The committed drawings and tables are up to date, and the check notices when they are not."""

import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from hardware import __main__ as command
from hardware import generated, printing, wiring
from hardware.case import plan
from hardware.generated import BOARD, GERBERS, GUIDE, ROOT
from pyramid_device.boards.devkit import pins, power

CASE_FILES = {generated.view_path(view).name for view in generated.CASE_VIEWS} | {printing.FIGURES.name}


@pytest.fixture
def copy(tmp_path):
    for folder in ("docs", "hardware"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


@pytest.fixture
def no_tools(copy, monkeypatch):
    """A checkout on a machine with neither KiCad nor a slicer."""
    monkeypatch.setattr(command, "ROOT", copy)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("KICAD_PYTHON", sys.executable)
    return copy


def stale(root):
    return {path.name for path, _ in generated.stale(root)}


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def test_nothing_is_stale(capsys):
    assert (command.main(["--check"]), capsys.readouterr().err) == (0, "")


def test_a_moved_pin_fails_the_check(monkeypatch, capsys):
    monkeypatch.setattr(pins, "SDA_PIN", 22)
    monkeypatch.setattr(pins, "SCL_PIN", 21)
    assert command.main(["--check"]) == 1
    assert re.findall(r"([\w.-]+) is out of date", capsys.readouterr().err) == [
        "dice-pyramid.kicad_pcb",
        "building.md",
    ]


def test_an_electrical_fault_stops_everything(monkeypatch, capsys):
    monkeypatch.setattr(pins, "SDA_PIN", 12)
    assert command.main([]) == 1
    assert capsys.readouterr() == ("", "OLED SDA: GPIO 12 picks the flash voltage at reset\n")


def test_a_changed_budget_makes_the_guide_stale(monkeypatch):
    monkeypatch.setattr(power, "BOARD_MA", 120)
    assert stale(ROOT) == {"building.md"}


def test_a_changed_size_makes_the_pictures_stale(copy):
    edit(copy / "hardware/case/sizes.py", b"STRIP_WIDTH = 1", b"STRIP_WIDTH = 2")
    assert stale(copy) == CASE_FILES


def test_a_moved_key_makes_the_board_stale(monkeypatch):
    monkeypatch.setitem(plan.KEYS, "OK", (80.0, -88.0))
    assert stale(ROOT) == {BOARD.name}


def test_an_edited_board_makes_what_is_made_from_it_stale(copy):
    edit(copy / BOARD, b"(width 0.25)", b"(width 0.2)")
    assert stale(copy) == {GERBERS.name, "board-top.png", "board-bottom.png"}


def test_other_slicer_settings_make_the_times_stale(monkeypatch):
    monkeypatch.setattr(printing, "SETTINGS", "--layer-height 0.3")
    assert stale(ROOT) == {printing.FIGURES.name}


def test_an_edited_table_and_a_missing_drawing_are_stale(copy):
    edit(copy / GUIDE, b"| D13 |", b"| D12 |")
    (copy / "docs/images/wiring-pips.svg").unlink()
    assert stale(copy) == {"building.md", "wiring-pips.svg"}


def test_windows_line_ends_are_not_stale(copy):
    for path in (GUIDE, BOARD, "hardware/case/sizes.py"):
        edit(copy / path, b"\n", b"\r\n")
    assert stale(copy) == set()


def test_the_kit_is_made_with_no_cad_program(no_tools):
    assert command.main([]) == 0
    with zipfile.ZipFile(no_tools / "build/hardware/dice-pyramid-kit.zip") as kit:
        names = set(kit.namelist())
        assert kit.read(f"order/{GERBERS.name}") == (ROOT / GERBERS).read_bytes()
    assert names >= {"order/bom.csv", "order/placement.csv", "order/shopping.csv", "key-card.html"}
    assert names >= {
        "building.md",
        "images/board-top.png",
        *(f"print/{part}.stl" for part in printing.costs(ROOT)),
    }


@pytest.mark.parametrize(("lost", "needs"), [(GERBERS, "KiCad 6"), (printing.FIGURES, "prusa-slicer")])
def test_a_missing_program_is_named_in_one_line(no_tools, capsys, monkeypatch, lost, needs):
    monkeypatch.setattr(command.kit, "stl_files", dict)
    (no_tools / lost).unlink()
    assert command.main([]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"needs {needs}" in line


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_wireviz_draws_a_sheet(tmp_path):
    drawing = wiring.draw(generated.harness(Path("docs/images/wiring-perfboard.svg")), tmp_path / "board.yml")
    assert all(label in drawing for label in ("D13", "D32", "74LV1T34", "A (pin 2)"))
