"""Who is let in, and how often. The limits here are stated in docs/reference/server.md."""

import hashlib
import re
import secrets
import time
from collections.abc import Hashable

from aiohttp import web

from .saved import SavedTable
from .serving import LOOPBACK, is_own_page

MOST_MESSAGE_BYTES = 1024
MESSAGES_A_SECOND, MESSAGE_BURST = 10, 40  # from one page
REQUESTS_A_SECOND, REQUEST_BURST = 100, 1000  # from one address on the LAN
MOST_PAGES = 64  # on this computer, and again on the LAN, which so cannot shut out the big screen
_MOST_SENDERS = 1024  # whose rates are remembered

PHONE_COOKIE, SCREEN_COOKIE = "pyramid-phone", "pyramid-screen"
PAIRING_PATH = "/tv"
_COOKIE_ID = re.compile(r"[0-9a-f]{32}")
_COOKIE_S = 365 * 24 * 3600


class Allowance:
    """So many a second, of which `burst` can be saved up."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._a_second = a_second
        self._burst = burst
        self._left = float(burst)
        self._counted_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._a_second, self._burst)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Allowances:
    """One for each sender."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._rate = a_second, burst
        self._by_sender: dict[Hashable, Allowance] = {}

    def take(self, sender: Hashable) -> bool:
        if sender not in self._by_sender:
            if len(self._by_sender) == _MOST_SENDERS:
                del self._by_sender[next(iter(self._by_sender))]
            self._by_sender[sender] = Allowance(*self._rate)
        return self._by_sender[sender].take()


class Access:
    """This computer needs nothing. The LAN needs the code's token, or to be a TV that the host has paired."""

    def __init__(self, saved: SavedTable) -> None:
        self._saved = saved
        self._requests = Allowances(REQUESTS_A_SECOND, REQUEST_BURST)
        # A browser shares cookies among all the ports of an address.
        self.token_cookie = f"pyramid-token-{saved.port}"

    def is_local(self, request: web.Request) -> bool:
        return bool(request.get_extra_info("sockname") == (LOOPBACK, self._saved.port))

    def is_paired(self, request: web.Request) -> bool:
        return id_in(request, SCREEN_COOKIE) in self._saved.screens

    def has_token(self, request: web.Request) -> bool:
        shown = (request.query.get("token", ""), request.cookies.get(self.token_cookie, ""))
        return any(each.isascii() and secrets.compare_digest(each, self._saved.token) for each in shown)

    def admit(self, request: web.Request) -> None:
        """Raises the refusal, if there is one."""
        if self.is_local(request):
            if not is_own_page(request):
                raise web.HTTPForbidden(text="This server answers only its own pages.\n")
            return
        if not self._requests.take(request.remote):
            raise web.HTTPTooManyRequests(text="Too many requests. Wait a moment.\n")
        address = "{}:{}".format(*request.get_extra_info("sockname", ("", "")))
        known = self.has_token(request) or self.is_paired(request) or request.path == PAIRING_PATH
        if not (known and is_own_page(request, re.compile(re.escape(address)))):
            advice = f"Scan the code on the big screen to join.\nOn a TV, open {address}{PAIRING_PATH}\n"
            raise web.HTTPForbidden(text=advice)

    def leave_token(self, request: web.Request, response: web.StreamResponse) -> None:
        if "token" in request.query and self.has_token(request) and not self.is_local(request):
            _set_cookie(response, self.token_cookie, self._saved.token)


def id_in(request: web.Request, cookie: str) -> str | None:
    value = request.cookies.get(cookie, "")
    return _digest(value) if _COOKIE_ID.fullmatch(value) else None


def give_id(request: web.Request, response: web.StreamResponse, cookie: str) -> str:
    """Renews the browser's cookie, or gives it one, and returns its id."""
    value = request.cookies[cookie] if id_in(request, cookie) else secrets.token_hex(16)
    _set_cookie(response, cookie, value)
    return _digest(value)


def _digest(value: str) -> str:
    """So that the saved file cannot be turned into anyone's cookie."""
    return hashlib.sha256(value.encode()).hexdigest()[:32]


def _set_cookie(response: web.StreamResponse, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=_COOKIE_S, httponly=True, samesite="Lax")
