"""Fake boards on a pty, and a tiny MicroPython image."""

import hashlib
import os
import select
import struct
import subprocess
import threading
import time
import tty
from contextlib import contextmanager


def image_bytes(version="1.27.0", chip_id=0):
    """A bootloader and an application in Espressif's image format, each with its digest."""

    def part(payload):
        payload += bytes(-len(payload) % 4)
        data = struct.pack("<BBBBI", 0xE9, 1, 2, 0x20, 0x40080000)
        data += struct.pack("<BBBBHBHH4xB", 0xEE, 0, 0, 0, chip_id, 0, 0, 399, 1)
        data += struct.pack("<II", 0x3FFB0000, len(payload)) + payload
        checksum = 0xEF
        for byte in payload:
            checksum ^= byte
        data += bytes(15 - len(data) % 16) + bytes([checksum])
        return data + hashlib.sha256(data).digest()

    return part(b"bootloader" * 900).ljust(0xF000, b"\xff") + part(f"MicroPython v{version} on".encode() * 99)


@contextmanager
def terminal():
    master, slave = os.openpty()
    tty.setraw(slave)
    try:
        yield master, slave
    finally:
        os.close(master)
        os.close(slave)


@contextmanager
def repeating(work):
    done = threading.Event()

    def loop():
        while not done.is_set():
            work()

    thread = threading.Thread(target=loop)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def printing(notice):
    """The port of a board that only ever prints this."""
    with terminal() as (master, slave), repeating(lambda: (os.write(master, notice), time.sleep(0.1))):
        yield os.ttyname(slave)


@contextmanager
def real_repl(micropython, folder, deaf_s=0, cut_after=None):
    """The port of real MicroPython's REPL. It ignores input for `deaf_s`, and after `cut_after` bytes."""
    bytes_received = 0
    awake_at = None

    def relay():
        nonlocal bytes_received, awake_at
        for ready in select.select([outside, inside], [], [], 0.05)[0]:
            data = os.read(ready, 4096)
            if ready == inside:
                os.write(outside, data)
                continue
            if awake_at is None:
                awake_at = time.monotonic() + deaf_s
                os.write(outside, b"rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n")
            bytes_received += len(data)
            if time.monotonic() >= awake_at and (cut_after is None or bytes_received < cut_after):
                os.write(inside, data)

    with terminal() as (outside, port), terminal() as (inside, console):
        environment = os.environ | {"HOME": str(folder.parent)}
        process = subprocess.Popen(
            micropython.command(), cwd=folder, env=environment, stdin=console, stdout=console, stderr=console
        )
        try:
            select.select([inside], [], [], 10)  # wait for its banner
            with repeating(relay):
                yield os.ttyname(port)
        finally:
            process.kill()
            process.wait()
