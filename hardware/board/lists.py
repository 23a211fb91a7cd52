"""The two lists that JLCPCB takes for assembly, in its own column names and angles."""

from collections import defaultdict

from ..netlist import Article, Circuit, Mount
from . import layout

Rows = list[tuple[object, ...]]

# JLCPCB's library draws these half a turn from KiCad's, as bennymeg/Fabrication-Toolkit lists them.
_HALF_A_TURN_OUT = ("CP_Elec_", "SOT-23", "JST_PH_S")


def _placed(circuit: Circuit) -> list[layout.Part]:
    return [part for part in layout.parts(circuit) if part.component.mount is Mount.FACTORY]


def bill_of_materials(circuit: Circuit) -> Rows:
    names: dict[tuple[Article, str], list[str]] = defaultdict(list)
    for part in _placed(circuit):
        names[part.component.article, part.footprint.partition(":")[2]].append(part.component.name)
    return [
        ("Comment", "Designator", "Footprint", "Quantity", "Manufacturer Part Number", "LCSC Part #"),
        *(
            (
                layout.in_ascii(item.name) if item.lcsc else item.part_number,
                ",".join(each),
                footprint,
                len(each),
                item.part_number,
                item.lcsc,
            )
            for (item, footprint), each in names.items()
        ),
    ]


def _angle(part: layout.Part) -> int:
    return (part.place.turn + 180 * part.footprint.partition(":")[2].startswith(_HALF_A_TURN_OUT)) % 360


def placements(circuit: Circuit) -> Rows:
    """Angles are anticlockwise, from the part as JLCPCB's library draws it."""
    return [
        ("Designator", "Mid X", "Mid Y", "Layer", "Rotation"),
        *(
            (
                part.component.name,
                *(f"{mm:.3f}mm" for mm in layout.from_corner(part.place.at)),
                "Top",
                _angle(part),
            )
            for part in _placed(circuit)
        ),
    ]
