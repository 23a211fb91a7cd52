"""A builder, who answers the self-test from what the panel shows and knows nothing of its wiring."""

import re

from pyramid_host._simulator import Simulator, Wiring

from .menus import read

PAGE = 128


def has_border(panel):
    pixels = panel.oled.pixels()
    pages = [pixels[at : at + PAGE] for at in range(0, len(pixels), PAGE)]
    sides = all(page[0] == page[-1] == 0xFF for page in pages)
    return sides and set(pages[0][1:-1]) == {0x01} and set(pages[-1][1:-1]) == {0x80}


def colour_name(colour):
    lit = [name for name, value in zip(("red", "green", "blue"), colour, strict=True) if value]
    return "white" if len(lit) == 3 else "+".join(lit)


def dots(panel):
    return [(x, y) for y, row in enumerate(panel.matrix()) for x, colour in enumerate(row) if any(colour)]


def shows_two_fs(panel):
    lit = dots(panel)
    return ["".join(".#"[(x, y) in lit] for x in range(16)) for y in range(8)] == [
        "................",
        "..####..........",
        "..#.......####..",
        "..###.....#.....",
        "..#.......###...",
        "..#.......#.....",
        "..#.......#.....",
        "................",
    ]


def words(panel):
    return " ".join(" ".join(read(panel)).split())


def offered(panel):
    """The number of each answer, by its first word. A shifted picture blurs the first column."""
    rows = [line for line in panel.text()[3:6] if re.match("[13\ufffd] ", line)]
    cells = [cell.strip() for line in rows for cell in re.split(r" (?=[24] )", line)]
    return {cell[2:].partition(",")[0]: str(number) for number, cell in enumerate(cells, 1)}


def answer(panel, reply):
    """Press its number."""
    panel.tap(offered(panel)[{True: "yes", False: "no"}.get(reply, reply)])


def look(panel, question):
    """The truthful reply."""
    lit = dots(panel)
    if "speck" in question:
        return has_border(panel)
    if "blue pips" in question:
        return [colour_name(pip) for pip in panel.pips()] == ["red", "green", "blue"] * 4
    if "What colour" in question or "what colour" in question:
        return colour_name(panel.pips()[0])
    if "Which half" in question:
        return "left" if lit[0][0] < 8 else "right"
    if "Which corner" in question:
        return f"{'near' if lit[0][1] else 'far'} {'R' if lit[0][0] % 8 else 'L'}"
    if "line run" in question:
        return "across" if lit[0][1] == lit[-1][1] else "up-down"
    if "two dots" in question:
        return abs(lit[0][0] - lit[1][0]) + abs(lit[0][1] - lit[1][1]) == 1
    if "Fs" in question:
        return shows_two_fs(panel)
    assert "fanfare" in question or "every LED" in question, question
    return True


def go_on(panel, until="results", dead=()):
    """Answer until the display says `until`. Keys in `dead` are skipped as if they did nothing."""
    for _ in range(40):
        question = words(panel)
        if until in question:
            return panel.text()
        if asked := re.search(r"Press key (\w+)|(Shake) the box", question):
            key = (asked[1] or asked[2]).lower()
            panel.tap("capstone" if key in dead else key)
        else:
            answer(panel, look(panel, question))
    raise AssertionError(f"never saw {until!r}")


def begin(panel):
    """From power-on with the capstone held to the first question."""
    panel.up("capstone")
    assert "test everything" in words(panel)
    panel.tap("ok")


def pictures(folder):
    with Simulator(held=["capstone"], wiring=Wiring(layout=8)) as panel:
        begin(panel)
        for name, until in (("corner", "Which corner"), ("results", "results")):
            go_on(panel, until)
            panel.shot(folder / f"selftest-{name}.png")
