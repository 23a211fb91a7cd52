"""Boots a copy of each simulator in a folder, and tells its state then, after an undo and after a reboot."""

import shutil
import tempfile
from pathlib import Path

import inside
from exchange import answer

UNDO_MS = 800


def boot(device):
    with tempfile.TemporaryDirectory() as folder:
        with inside.Simulator(shutil.copytree(device, Path(folder, "device"))) as sim:
            states = {"booted": inside.state_of(sim)}
            sim.hold("back", UNDO_MS)
            states["undone"] = inside.state_of(sim)
            sim.settle()
            sim.cut_power()
            return states | {"rebooted": inside.state_of(sim)}


answer(lambda folder: {device.name: boot(device) for device in sorted(Path(folder).iterdir())})
