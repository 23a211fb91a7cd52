"""The committed drawings and tables are up to date, and the check notices when they are not."""

import re
import shutil

import pytest

from hardware import __main__ as command
from hardware import circuit, generated, wiring
from hardware.generated import GUIDE, ROOT
from hardware.netlist import Sheet
from pyramid_device.drivers import pins, power


@pytest.fixture
def copy(tmp_path):
    drawings = [*map(generated.wiring_path, Sheet), *map(generated.view_path, generated.CASE_VIEWS)]
    sources = [path.relative_to(ROOT) for path in (ROOT / "hardware" / "case").glob("*.py")]
    for path in (GUIDE, *drawings, *sources):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, tmp_path / path)
    return tmp_path


def stale(root):
    return {path.name for path in generated.stale(root, circuit.build())}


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
        "wiring-panel.svg",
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
    assert stale(copy) == {generated.view_path(view).name for view in generated.CASE_VIEWS}


def test_an_edited_table_and_a_missing_drawing_are_stale(copy):
    edit(copy / GUIDE, b"| D13 |", b"| D12 |")
    (copy / generated.wiring_path(Sheet.ROW)).unlink()
    assert stale(copy) == {"building.md", "wiring-row.svg"}


def test_windows_line_ends_are_not_stale(copy):
    for path in (GUIDE, "hardware/case/sizes.py"):
        edit(copy / path, b"\n", b"\r\n")
    assert stale(copy) == set()


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_wireviz_draws_a_sheet(tmp_path):
    drawing = wiring.draw(wiring.harness(circuit.build(), Sheet.BOARD), tmp_path / "board.yml")
    assert all(label in drawing for label in ("D13", "D32", "74AHCT125", "1A (pin 2)"))
