"""`pyramid doctor`: names the board, checks the port, versions, memory and the last crash, and advises."""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from pyramid_device.link.protocol import PROTOCOL, VERSION

from ..._api.device import Health, connect
from ..._flash.image import VERSION as MICROPYTHON
from ..._library.library import Library, write_problem
from ..._library.memory import Memory
from ..._link.remote import Greeting
from ..._system.errors import DeviceError, InputError
from ..._system.firmware import BOARDS
from ..._text.phrases import counted, error_message, printable
from .. import library_options as options

_LEAST_HEAP = 20 * 1024  # measured while the link's own code is loaded
_LEAST_FLASH = 128 * 1024  # a little above the point at which the device starts to delete


@dataclass(frozen=True)
class Finding:
    check: str
    found: str
    advice: str | None = None  # None when all is well


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_port(parser)
    options.add_library(parser)
    options.add_json(parser)
    parser.add_argument("--clear-crash", action="store_true", help="delete the saved crash once it is shown")


def run(args: argparse.Namespace) -> int:
    findings = [
        Finding("program", f"{VERSION}, link protocol {PROTOCOL}"),
        _check_library(options.library_of(args)),
    ]
    facts: dict[str, object] = {}
    failure = None
    try:
        with connect(args.port) as pyramid:
            findings += [Finding("port", pyramid.port), *_check_versions(pyramid.greeting)]
            facts |= {"port": pyramid.port, **asdict(pyramid.greeting)}
            health = pyramid.health()
            findings += _check_health(health)
            facts |= asdict(health)
            if args.clear_crash:
                pyramid.clear_crash()
    except DeviceError as error:
        failure = error
        findings.append(Finding("link", "not working", str(error)))
    if args.json:
        print(json.dumps(facts | {"findings": [asdict(finding) for finding in findings]}))
    else:
        for finding in findings:
            _print(finding)
    if failure:
        raise failure
    return 0


def _print(finding: Finding) -> None:
    first, *rest = finding.found.splitlines()
    print(f"{'!!' if finding.advice else 'ok'}  {finding.check:12}{printable(first)}")
    for line in [*rest, *([f"-> {finding.advice}"] if finding.advice else [])]:
        print(" " * 16 + printable(line))


def _check_library(library: Library) -> Finding:
    found, advice = [], []
    try:
        found += [f"{counted(len(library.games()), 'game')} in {library.folder}", *library.problems]
        if library.problems:
            advice.append("correct those files, or move them to a subfolder")
        Memory.load(library.folder)
    except (InputError, OSError) as error:
        found.append(error_message(error))
        advice.append("see to that before the next sync or export")
    if problem := write_problem(library):
        found.append(problem)
        advice.append("no game can be saved: make room or allow writing there, or choose another --library")
    return Finding("library", "\n".join(found), "; ".join(advice) or None)


def _version_numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]


def _check_versions(greeting: Greeting) -> Iterator[Finding]:
    flash = "run 'make flash', which keeps the saved games"
    yield Finding("device", greeting.device_id)
    yield Finding("board", f"{greeting.board}: {BOARDS.get(greeting.board, 'unknown to this program')}")
    newer = _version_numbers(greeting.firmware) > _version_numbers(VERSION)
    advice = None if greeting.firmware == VERSION else "update this program" if newer else flash
    yield Finding("firmware", f"{greeting.firmware}, link protocol {greeting.protocol}", advice)
    advice = None if greeting.micropython == MICROPYTHON else f"{MICROPYTHON} is the version tested: {flash}"
    yield Finding("MicroPython", greeting.micropython, advice)


def _check_health(health: Health) -> Iterator[Finding]:
    advice = "replug it, and the game resumes; if it stays this low, report it with the game being played"
    if health.free_heap is None:
        yield Finding("heap", "not measured in the simulator")
    else:
        found = f"{health.free_heap // 1024:,} KB free"
        yield Finding("heap", found, advice if health.free_heap < _LEAST_HEAP else None)
    advice = "run 'pyramid sync', so that the device may delete its oldest games without asking"
    found = f"{health.free_flash // 1024:,} KB free of {health.total_flash // 1024:,} KB"
    yield Finding("flash", found, advice if health.free_flash < _LEAST_FLASH else None)
    advice = "saved moves are safe; report this text, then run 'pyramid doctor --clear-crash'"
    yield Finding("last crash", health.crash or "none", advice if health.crash else None)
