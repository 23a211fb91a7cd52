"""Stands in for esptool: `flash.bin` in the folder is the chip, and `fault` is what to fail with."""

import sys
from pathlib import Path

folder = Path(sys.argv[1])
_, chip, _, port, _, baud, command, *arguments = sys.argv[2:]
with open(folder / "log", "a") as log:
    print(command, baud, file=log)
flash = bytearray((folder / "flash.bin").read_bytes())
fault = (folder / "fault").read_text()
if fault and (baud != "115200" or "Packet" not in fault):
    sys.exit(f"A fatal error occurred: {fault}")
if command == "erase-flash":
    flash[:] = b"\xff" * len(flash)
elif command == "read-flash":
    start = int(arguments[0], 16)
    Path(arguments[2]).write_bytes(flash[start : start + int(arguments[1], 16)])
elif command == "write-flash":
    start, data = int(arguments[0], 16), Path(arguments[1]).read_bytes()
    flash[start : start + len(data)] = data
    print("Writing at 0x00010000 [=====>     ]  50.0% 100/200 bytes...")
else:
    sys.exit(f"no such command: {command}")
(folder / "flash.bin").write_bytes(flash)
