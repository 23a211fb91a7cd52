"""The manual's pictures of the table screen and a phone, in Chromium at a simulated pyramid."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

RACE = """game camel-up
players Ana Ben Cho Dee Eli
start 4:Y 6:RG 7:B 9:P 12:K 14:W
Ana ticket purple
Ben tile 11 +
Cho winner green
Dee roll yellow 2
Eli ticket green
Ana tile 13 -
Ben ticket blue
Cho roll black 2
Dee ticket green
Eli loser purple
Ana winner red
Ben ticket red
Cho ticket yellow
Dee ticket red
Eli roll green 1
"""


def pictures(folder):
    from PIL import Image

    from pyramid_host import Library
    from pyramid_host._records.reader import parse_record
    from tests.host.table.browsing import PHONE, TV, launched
    from tests.support.table import LiveTable
    from tests.support.tools import chromium

    def shot(page):
        page.get_by_text("Wins the leg").wait_for()
        return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")

    with (
        TemporaryDirectory() as data,
        LiveTable(Library(Path(data)), parse_record(RACE)[0]) as table,
        launched(chromium()) as browser,
    ):
        phone = browser.open(table.join_url, PHONE)
        phones = Image.new("RGB", (1120, 640), "white")
        phones.paste(shot(phone))
        for place, button in ((380, "Ana"), (760, "Cheer")):
            phone.get_by_role("button", name=button).tap()
            if button == "Ana":  # her seat holds a finish card
                phone.get_by_text("Asked").wait_for()
                table.screen().send(type="answer", allow=True)
            phone.get_by_role("button", name="Back" if button == "Cheer" else "Roll").wait_for()
            phones.paste(shot(phone), (place, 0))
        screen = shot(browser.open(table.url, TV)).resize((1280, 720), Image.Resampling.LANCZOS)
    screen.save(folder / "table-screen.png", optimize=True)
    phones.save(folder / "table-phone.png", optimize=True)
