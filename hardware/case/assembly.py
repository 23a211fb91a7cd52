"""The parts put together, and the same parts laid on the printer's bed."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from manifold3d import Manifold

from pyramid_device.ui.lights import PIP_FACES

from . import base, bought, hood, pad, panel, plan, pyramid, sizes, switches
from .plan import Plan, Point
from .prints import PRINTS, Print
from .shapes import moved, union

_COLOURS = {item.name.removeprefix("small-"): item.colour for item in PRINTS}


class Piece(NamedTuple):
    name: str
    solid: Manifold
    material: str
    travel: float = 0.0  # how far it goes down when it is pressed


def _key_cap(label: str) -> Manifold:
    return switches.key_cap(label, label in plan.ROW_KEYS)


def _spread(solids: list[Manifold], columns: int, pitch: float) -> Manifold:
    return union(
        solid.translate((index % columns * pitch, -(index // columns) * pitch, 0))
        for index, solid in enumerate(solids)
    )


_MAKERS: dict[str, Callable[[], Manifold]] = {
    "small-base": partial(base.base, plan.SMALL),
    "small-deck": partial(base.deck, plan.SMALL),
    "base": partial(base.base, plan.FULL),
    "deck": partial(base.deck, plan.FULL),
    "shell": pyramid.shell,
    "core": pyramid.core,
    "capstone": pyramid.capstone,
    "lens": pyramid.lens,
    "grid": panel.grid,
    "diffuser": panel.diffuser,
    "frame": panel.frame,
    "hood": hood.hood,
    "key-caps": lambda: _spread([_key_cap(label) for label in plan.KEYS], 4, 23.0),
    "pad-floor": pad.floor,
    "pad-cover": pad.cover,
    **{f"pad-button-{seat}": partial(pad.button, seat) for seat in range(1, len(plan.SOCKETS) + 1)},
}


@cache
def _made(name: str) -> Manifold:
    return _MAKERS[name]()


def on_bed(item: Print) -> Manifold:
    """The right way up for printing without supports, centred, and standing on z = 0."""
    solid = _made(item.name).rotate((item.turn, 0, 0))
    left, front, bottom, right, back, _ = solid.bounding_box()
    # Booleans leave slivers too thin for an STL file's single precision.
    return solid.translate((-(left + right) / 2, -(front + back) / 2, -bottom)).as_original().simplify(0.005)


def _printed(name: str, at: tuple[float, float, float] = (0, 0, 0), travel: float = 0.0) -> Piece:
    kind = name.removeprefix("small-")
    return Piece(kind, _made(name).translate(at), _COLOURS[kind], travel)


def _screws(name: str, points: list[Point], z: float, from_below: bool = False) -> Piece:
    screw = bought.screw().rotate((180 * from_below, 0, 0))
    return Piece(f"{name} screws", union(screw.translate((*point, z)) for point in points), "steel")


def device(case: Plan) -> list[Piece]:
    prefix = "" if case.has_panel else "small-"
    return [
        _printed(f"{prefix}base"),
        _printed(f"{prefix}deck"),
        _screws("deck", case.deck_screws, 0),
        Piece("devkit", bought.devkit(case), "module"),
        Piece("usb plug", bought.usb_plug(case), "module"),
        *_pyramid(case),
        *(_panel() if case.has_panel else _perfboard()),
    ]


def _perfboard() -> list[Piece]:
    washers = union(bought.washer().translate((*at, plan.PERFBOARD_TOP)) for at in plan.PERFBOARD_SCREWS)
    return [
        Piece("perfboard", bought.perfboard(), "board"),
        Piece("small parts", bought.perfboard_parts(), "module"),
        Piece("washers", washers, "steel"),
        _screws("board", plan.PERFBOARD_SCREWS, plan.PERFBOARD_TOP + 0.5),
    ]


def _pyramid(case: Plan) -> list[Piece]:
    foot = (*case.pyramid, 0)
    plate = (*case.pyramid, pyramid.SWITCH_HEIGHT)
    faces = range(PIP_FACES)
    screws = moved(plan.SHELL_SCREWS + plan.CORE_SCREWS, case.pyramid)
    pieces = [
        _printed("shell", foot),
        _printed("core", foot),
        _printed("capstone", plate, sizes.SWITCH_TRAVEL),
        Piece("capstone switch", bought.switch().translate(plate), "switch"),
        Piece(
            "strips", union(pyramid.on_face(bought.strip(), face) for face in faces).translate(foot), "led"
        ),
        _screws("pyramid", screws, -plan.DECK_THICKNESS, from_below=True),
    ]
    for pip, x in enumerate(pyramid.PIP_OFFSETS, 1):
        lens = _made("lens").translate((x, pyramid.PIP_RISE, 0))
        lenses = union(pyramid.on_face(lens, face) for face in faces).translate(foot)
        pieces.append(Piece(f"lenses {pip}", lenses, _COLOURS["lens"]))
    return pieces


def _panel() -> list[Piece]:
    caps = [
        Piece(f"cap {label}", _key_cap(label).translate((*at, 0)), _COLOURS["key-caps"], sizes.SWITCH_TRAVEL)
        for label, at in plan.KEYS.items()
    ]
    return [
        *(_printed(name) for name in ("grid", "diffuser", "frame", "hood")),
        Piece("matrix", bought.matrix(), "led"),
        Piece("oled", bought.oled(), "module"),
        Piece("switches", union(bought.switch().translate((*at, 0)) for at in plan.KEYS.values()), "switch"),
        Piece("circuit board", bought.circuit_board(), "board"),
        Piece("small parts", bought.board_parts(), "switch"),
        Piece("sockets", bought.board_sockets(), "module"),
        _screws("panel", plan.MATRIX_SCREWS + plan.OLED_SCREWS, -plan.DECK_THICKNESS, from_below=True),
        *caps,
    ]


def slap_pad(seat: int) -> list[Piece]:
    plate = (0, 0, pad.SWITCH_HEIGHT)
    socket = bought.socket(-plan.PAD_SIDE / 2, pad.SOCKET_HEIGHT).rotate((0, 0, 180))
    return [
        _printed("pad-floor"),
        _printed("pad-cover"),
        Piece("pad-button", pad.button(seat).translate(plate), _COLOURS[f"pad-button-{seat}"], pad.TRAVEL),
        Piece("pad switch", bought.switch().translate(plate), "switch"),
        Piece("pad socket", socket, "steel"),
        _screws("pad", plan.PAD_SCREWS, -pad.FLOOR, from_below=True),
    ]
