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
    from tests.host.table.browsing import TV, launched
    from tests.players.phones import says, scanned, tap, type_name
    from tests.support.table import LiveTable
    from tests.support.tools import chromium

    def shot(page):
        return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")

    def tv_shot(page):
        return shot(page).resize((1280, 720), Image.Resampling.LANCZOS)

    with TemporaryDirectory() as data:
        with LiveTable(Library(Path(data))) as table, launched(chromium()) as browser:
            phone = scanned(browser, table)
            says(phone, "What is your name?")
            shots = [shot(phone)]
            type_name(phone, "Ana")
            says(phone, "You are the host")
            table.party("Ben", "Cho", "Dee", "Eli")
            page = browser.open(table.url, TV)
            page.get_by_alt_text("QR code").wait_for()
            says(phone, "5 here")
            shots.append(shot(phone))
            lobby = tv_shot(page)
        with LiveTable(Library(Path(data)), parse_record(RACE)[0]) as table, launched(chromium()) as browser:
            table.party("Ben")
            phone = scanned(browser, table)
            tap(phone, "Ana")
            says(phone, "The host has been asked")  # her seat holds a finish card
            table.screen().send(type="answer", allow=True)
            says(phone, "Your turn")
            shots.append(shot(phone))
            tap(phone, "Cheer")
            shots.append(shot(phone))
            page = browser.open(table.url, TV)
            says(page, "Wins the leg")
            screen = tv_shot(page)
    phones = Image.new("RGB", (380 * len(shots) - 20, 640), "white")
    for at, each in enumerate(shots):
        phones.paste(each, (380 * at, 0))
    lobby.save(folder / "table-lobby.png", optimize=True)
    screen.save(folder / "table-screen.png", optimize=True)
    phones.save(folder / "table-phone.png", optimize=True)
