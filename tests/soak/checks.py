"""What must hold whatever was pressed. The simulator itself watches for crashes, cut text and current."""

import io
from importlib import import_module

from pyramid_device.storage import journal, saves, settings, shelves
from pyramid_rules.catalog import GAMES

_BACK_THEN_OK = ("back",) * 6 + ("ok", "back", "ok")
_SKIPPING = ("capstone",) * 24  # the self-test's questions take Back for an answer
_WAYS_OUT = _BACK_THEN_OK * 2 + _SKIPPING + _BACK_THEN_OK
_PATIENCE_MS = 700


class Broken(Exception):
    """A promise of the device does not hold."""


def journals(simulator):
    """Every journal in the flash, loose or on a shelf, by a name for reports."""
    loose, shelved = {}, {}
    for path, data in simulator.files().items():
        folder, _, name = path[1:].rpartition("/")
        if folder == saves.JOURNALS:
            loose[int(name, 16)] = data
        elif folder == saves.SHELVES:
            shelved |= {number: data[at : at + size] for number, at, size in shelves.scan(io.BytesIO(data))}
    return {f"journal {number}": data for number, data in (shelved | loose).items()}


def replay(name, data):
    """Play a journal on the host's copy of the rules, holding each state to the device's digest of it."""
    file = io.BytesIO(data)
    try:
        header = journal.read_header(file)
    except ValueError:
        raise Broken(f"{name} has a damaged header") from None
    rules = import_module(f"pyramid_rules.{GAMES[header.game].folder}").Rules()
    if rules.start(header.level, header.seats, header.options):
        raise Broken(f"the rules refuse the set-up of {name}")
    states = [rules.state[:]]
    sound_bytes = file.tell()
    for number, (kind, value, digest, _) in enumerate(journal.read_entries(file, header.crc), 1):
        if kind in (journal.MOVE, journal.JOINED):
            if rules.apply(value):
                raise Broken(f"the rules refuse entry {number} of {name}")
            states.append(rules.state[:])
        elif kind == journal.UNDO:
            del states[value + 1 :]
            rules.state[:] = states[-1]
        elif value & journal.TOPIC_MASK in (journal.CUT_OFF, journal.SET_ASIDE):
            raise Broken(f"the device had to cut or set aside part of {name}")
        if digest != journal.digest(rules.state):
            raise Broken(f"after entry {number} of {name} the host's state differs from the device's")
        sound_bytes += journal.ENTRY_BYTES
    if sound_bytes != len(data):
        raise Broken(f"{name} is damaged after byte {sound_bytes}")
    return rules


def _entries(data):
    """With the game's id, but not the names or the CRCs, which naming a late player rewrites."""
    file = io.BytesIO(data)
    header = data and journal.read_header(file)
    entries = [entry[:3] for entry in journal.read_entries(file, header.crc)] if header else []
    return [(header.number, header.salt), *entries] if entries else []


def check_only_grown(before, after, may_delete):
    """A game whose beginning was cut short has no moves, and the next game takes its number."""
    for name, data in before.items():
        now = after.get(name, data if may_delete else b"")
        if not now.startswith(data) and _entries(now)[: len(_entries(data))] != _entries(data):
            raise Broken(f"{name} has lost moves that were saved")


def game_in_hand(simulator):
    """The journal's number and the moves that stand, or None while no game is loaded."""
    device = simulator.device
    if device is None or device.switcher.home is None:
        return None
    return device.store.recent()[0].number, [device.match.move(index) for index in range(device.match.count)]


def check_resumed(before, after):
    """Bots may have moved on since the boot, so there can be more moves, and never fewer or others."""
    if before and (not after or before != (after[0], after[1][: len(before[1])])):
        found = f"game {after[0]} with {len(after[1])} moves" if after else "no game"
        raise Broken(f"game {before[0]} had {len(before[1])} moves, and the device came back with {found}")


def check_way_out(simulator):
    """From any screen, a few plain presses must reach the main menu, and Back must leave it for a game."""
    simulator.finish_loading()
    simulator.run(100)  # a key pressed again within its debouncing time is no new press
    for key in (*_WAYS_OUT, None):
        if at_main_menu(simulator):
            simulator.tap("back")
            if simulator.device.switcher.home is None or at_main_menu(simulator):
                raise Broken("Back did not leave the main menu for a game")
            return
        if key:
            simulator.tap(key)
            simulator.run(_PATIENCE_MS)
    raise Broken("the screen is stuck: Back, OK and the capstone never led to the main menu")


def at_main_menu(simulator):
    return any(label == b"Settings" for label, _ in getattr(simulator.device.panel.screen, "items", ()))


def check_at_rest(simulator):
    """A device that is left alone falls silent, and its display shows what the firmware means it to."""
    simulator.run(8000)
    for _ in range(20):  # bots and animations may be in the middle of something
        shown, device = simulator.text(), simulator.device
        cells = bytes(cell & 0x7F for cell in device.text.cells).decode()
        meant = [cells[at : at + 21] for at in range(0, len(cells), 21)]
        meant = ["" if row[-1] == "\2" else row.rstrip(" \1") for row in meant]  # a headline reads once
        if device.settings[settings.OLED_OFFSET]:  # a random answer in the self-test shifted it off the edge
            shown, meant = ([line[:20].rstrip() for line in lines] for lines in (shown, meant))
        if not simulator.piezo.duty and any(meant) and shown == meant:
            return
        simulator.run(330)
    if simulator.piezo.duty:
        raise Broken("the piezo never falls silent")
    raise Broken(f"the display should show {meant}" if any(meant) else "the display is blank")
