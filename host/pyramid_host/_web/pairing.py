"""Lets a TV in once the host allows it, since its browser can neither scan the code nor easily type it."""

from functools import partial

from aiohttp import web

from .._table.asking import Asking
from .access import SCREEN_COOKIE, give_id, id_in
from .saved import SavedTable

MOST_WAITING = 4  # so that strangers, who need no token to ask, cannot crowd out the players
_MOST_SCREENS = 8
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
# It has no script and no other file, which would need the token.
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">{refresh}
<title>Dice Pyramid</title>
<body style="margin: 20vh 8vw; color: #fff; background: #17121f; font: 4vw sans-serif; text-align: center">
<main><h1>{heading}</h1><p>{advice}</p></main></body></html>
"""


def pairing_page(request: web.Request, asking: Asking, saved: SavedTable) -> web.Response:
    """For a browser that is not let in yet. It reloads until the host has answered."""
    screen = id_in(request, SCREEN_COOKIE)
    if screen and not asking.of(screen) and len(asking.waiting()) < MOST_WAITING:
        asking.ask(screen, None, "A TV asks to show the table and its code.", partial(_pair, saved, screen))
    question = asking.of(screen)
    refresh = '<meta http-equiv="refresh" content="2">'
    if question is None:
        heading, advice = "One moment", "If this stays, allow cookies in this browser."
    elif question.declined:
        heading, advice, refresh = "Not allowed", "The computer said no. You can reload in two minutes.", ""
    else:
        heading, advice = question.code, "On the computer's table screen, allow the TV with this number."
    text = _PAGE.format(refresh=refresh, heading=heading, advice=advice)
    headers = {"Content-Security-Policy": _POLICY}
    response = web.Response(status=403, text=text, content_type="text/html", headers=headers)
    give_id(request, response, SCREEN_COOKIE)
    return response


def _pair(saved: SavedTable, screen: str) -> None:
    saved.screens = [*saved.screens, screen][-_MOST_SCREENS:]
    saved.save()
