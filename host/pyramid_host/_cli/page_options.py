"""Options that the commands which serve a page share."""

import argparse
from ipaddress import IPv4Address

_HIGHEST_PORT = 65535


def _port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > _HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 0 to {_HIGHEST_PORT}")
    return int(text)


def _own_address(text: str) -> str:
    try:
        if not text or not (IPv4Address(text).is_unspecified or IPv4Address(text).is_multicast):
            return text
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not an address of this computer, such as 192.168.1.20")


def add_page_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-browser", action="store_true", help="print the page's address, and open nothing"
    )
    parser.add_argument("--http-port", metavar="N", type=_port_number, help="serve the page on this port")
    parser.add_argument(
        "--lan",
        metavar="ADDRESS",
        nargs="?",
        const="",
        type=_own_address,
        help="let phones on your home network join, over plain HTTP; ADDRESS picks among this computer's",
    )
