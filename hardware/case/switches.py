"""What holds an MX switch and what sits on one. Here z = 0 is the top of the plate that it clips into."""

from manifold3d import Manifold

from . import lettering, sizes
from .plan import ROW_PITCH
from .shapes import THROUGH, bevelled, box, disc, loft, prism, rectangle, union

CAP_BOTTOM = sizes.SWITCH_HEIGHT
_SOCKET_TOP = CAP_BOTTOM + sizes.STEM_HEIGHT
_CAP_TOP = _SOCKET_TOP + 2.2
_CLIP_WIDTH = 6.0
_CLIP_REACH = 1.0


def cutout() -> Manifold:
    """The hole, and the room under a 1.5 mm lip where the two clips spring out, at the front and back."""
    side = sizes.SWITCH_CUTOUT + 0.1
    clips = box(_CLIP_WIDTH, side + 2 * _CLIP_REACH, -THROUGH, -sizes.SWITCH_PLATE)
    return box(side, side, -THROUGH, 1) + clips


def _stem_socket() -> Manifold:
    span, blade = (size + 2 * sizes.STEM_FIT for size in (sizes.STEM_SPAN, sizes.STEM_BLADE))
    return prism(rectangle(span, blade) + rectangle(blade, span), CAP_BOTTOM - 1, _SOCKET_TOP)


def on_stem(button: Manifold) -> Manifold:
    """Hollow a solid whose flat bottom is at CAP_BOTTOM, so that it fits the stem and clears the housing."""
    mouth = sizes.SWITCH_FLANGE + 1.0
    roof = CAP_BOTTOM + sizes.SWITCH_TRAVEL + 0.4
    hollow = loft((rectangle(mouth, mouth), CAP_BOTTOM - 1), (rectangle(mouth - 3, mouth - 3), roof))
    return button - (hollow - prism(disc(sizes.STEM_POST), 0, THROUGH)) - _stem_socket()


def key_cap(label: str, in_row: bool) -> Manifold:
    """A tile with its label sunk in. The row is closer than a keyboard's, so bought caps do not fit it."""
    width = ROW_PITCH - 1.0 if in_row else 19.0
    outline = rectangle(width, 18.0, radius=2.0)
    skirt = CAP_BOTTOM + 1.6
    tile = bevelled(outline, skirt, _CAP_TOP, 0.8) - prism(outline.offset(-1.0), 0, _SOCKET_TOP + 0.4)
    post = prism(disc(sizes.STEM_POST), CAP_BOTTOM, _CAP_TOP - 1)
    height, pen = {1: (8.0, 1.3), 2: (6.5, 1.2)}.get(len(label), (4.8, 0.9))
    engraving = prism(lettering.text(label, height, pen), _CAP_TOP - 0.6, _CAP_TOP + 1)
    return union([tile, post]) - _stem_socket() - engraving
