"""Files on real littlefs, and what a power cut does to them."""

import random

import pytest

from pyramid_host._simulator import Simulator
from pyramid_host._simulator.flash import BLOCK_BYTES, ERASED_BLOCK, Flash
from pyramid_host._system.errors import DeviceError, InputError

APPEND_ON_EACH_SERIAL_BYTE = """
import sys
file = open("log", "ab")
import select
select.poll().ipoll(0)
while sys.stdin.buffer.read(1):
    try:
        file.write(b"x" * 200)
        file.flush()
    finally:
        open("note", "wb").close()
"""

FILE_OPERATIONS = """
import os
def attempt(function, *arguments):
    try:
        print(function(*arguments))
    except OSError as error:
        print(type(error).__name__, error.errno, error.args)
    except ValueError:
        print("ValueError")
attempt(os.mkdir, "d")
attempt(os.mkdir, "d")
attempt(open, "d/none", "rb")
attempt(open, "d", "rb")
file = open("d/b", "wb")
attempt(file.write, b"0123456789", 2, 5)
attempt(file.write, b"0123456789", 3)
attempt(file.write, b"0123456789", 8, 5)
attempt(file.write, "text")
attempt(lambda: os.stat("d/b")[6])
attempt(file.flush)
attempt(lambda: os.stat("d/b")[6])
attempt(file.close)
attempt(file.close)
attempt(file.write, b"closed")
attempt(open, "d/b", "xb")
with open("d/b", "ab") as file:
    attempt(file.tell)
with open("d/b", "rb") as file:
    buffer = bytearray(6)
    attempt(file.readinto, buffer, 4)
    print(bytes(buffer))
    attempt(file.seek, -3, 2)
    attempt(file.read, 10)
    attempt(file.readinto, buffer)
open("d/a", "w").close()
attempt(lambda: list(os.ilistdir("d")))
attempt(os.remove, "d")
attempt(os.rename, "d/b", "d/a")
attempt(os.listdir, "d")
attempt(lambda: open("d/a").read())
attempt(os.remove, "d/b")
attempt(lambda: os.statvfs("d")[:4])
"""

ON_LITTLEFS = """
import os, vfs
class Chip:
    cells = bytearray(4096 * 512)
    def readblocks(self, block, buffer, offset):
        at = block * 4096 + offset
        buffer[:] = self.cells[at : at + len(buffer)]
    def writeblocks(self, block, buffer, offset):
        at = block * 4096 + offset
        self.cells[at : at + len(buffer)] = buffer
    def ioctl(self, operation, argument):
        return {4: 512, 5: 4096}.get(operation, 0)
vfs.VfsLfs2.mkfs(Chip())
vfs.mount(vfs.VfsLfs2(Chip()), "/flash")
os.chdir("/flash")
"""


def test_files_behave_as_on_real_micropython(boot, unix_micropython):
    expected = unix_micropython.run(ON_LITTLEFS + FILE_OPERATIONS).splitlines()
    printed = boot(FILE_OPERATIONS).serial_read().decode().splitlines()
    assert len(expected) > 20 and printed[-len(expected) :] == expected


def test_what_was_not_flushed_is_lost(boot):
    simulator = boot("file = open('new', 'wb'); file.write(b'unsaved')")
    simulator.power_off()
    assert simulator.files() == {"/new": b""}


def test_an_erase_takes_its_time_and_is_logged(boot):
    simulator = boot(APPEND_ON_EACH_SERIAL_BYTE, erase_ms=500)
    simulator.clear_logs()
    simulator.serial_write(b".")
    simulator.wait(400)
    assert [operation.kind for operation in simulator.flash.operations] == ["erase"]
    assert simulator.files()["/log"] == b""
    simulator.run(10)
    assert simulator.files()["/log"] == b"x" * 200


@pytest.mark.parametrize("torn", [False, True])
def test_a_cut_at_any_operation_leaves_the_old_or_the_new_and_runs_no_more_code(boot, torn):
    for count in range(1, 20):
        simulator = boot(APPEND_ON_EACH_SERIAL_BYTE)
        simulator.flash.cut_power_at(count, torn)
        simulator.serial_write(b".")
        simulator.run(20)
        files = simulator.files()
        if "/note" in files:
            break
        assert not simulator.powered and files["/log"] in (b"", b"x" * 200)
    assert count > 4 and files["/log"] == b"x" * 200


def test_a_cut_in_the_middle_of_an_operation_tears_it(boot):
    simulator = boot(APPEND_ON_EACH_SERIAL_BYTE, erase_ms=0)
    simulator.clear_logs()
    simulator.serial_write(b".")
    while not any(operation.kind == "program" for operation in simulator.flash.operations):
        simulator.wait(0.1)
    simulator.power_off()
    torn = simulator.flash.operations[-1]
    written = simulator.flash.image()[torn.block * BLOCK_BYTES + torn.offset :][: torn.size]
    assert written not in (b"x" * torn.size, b"\xff" * torn.size)


def test_programming_only_clears_bits_and_a_torn_erase_only_sets_some():
    flash = Flash(ERASED_BLOCK, random.Random(1))
    flash.complete(0, b"\x0f" * BLOCK_BYTES)
    flash.complete(0, b"\x3c")
    assert flash.image()[:2] == b"\x0c\x0f"
    flash.tear(0, None)
    assert flash.image() != ERASED_BLOCK and all(byte & 0x0C == 0x0C for byte in flash.image())


def test_a_full_flash_raises_enospc_and_the_device_still_powers_off(boot):
    simulator = boot(erase_ms=0)
    file = simulator.board.importer.builtins["open"]("large", "wb")
    with pytest.raises(OSError) as caught:
        file.write(bytes(512 * BLOCK_BYTES))
    assert caught.value.args == (28,)
    simulator.cut_power()
    assert simulator.files() == {"/large": b""}


def test_edited_flash_is_what_the_next_boot_finds(boot):
    simulator = boot("import os; print(os.listdir())")
    with simulator.edit_flash() as fs:
        fs.mkdir("planted")
    assert simulator.serial_read().endswith(b"['planted']\r\n")


def test_a_folder_is_one_device_and_serves_one_simulator(tmp_path):
    with Simulator(tmp_path / "a") as first, Simulator(tmp_path / "b") as second:
        assert first.board.chip_id != second.board.chip_id
        with pytest.raises(DeviceError, match="another simulator is using"):
            Simulator(tmp_path / "a")
    with Simulator(tmp_path / "a") as again:
        assert again.board.chip_id == first.board.chip_id


@pytest.mark.parametrize("damage", [b"", b"not an image", bytes(512 * BLOCK_BYTES)], ids=len)
def test_a_damaged_image_is_named_and_left_alone(tmp_path, damage):
    (tmp_path / "flash.bin").write_bytes(damage)
    for _ in range(2):  # the first attempt must not keep the lock
        with pytest.raises(InputError, match="flash.bin is damaged"):
            Simulator(tmp_path)
    assert (tmp_path / "flash.bin").read_bytes() == damage
