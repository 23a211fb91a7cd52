"""`pyramid table`: the game on a big screen, with a phone for each seat."""

import argparse

from ..._library.library import Library
from ..._link.ports import find_port
from .. import library_options as options
from ..page_options import add_page_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_port(parser)
    options.add_library(parser)
    add_page_options(parser)


def run(args: argparse.Namespace) -> int:
    from ..._web.session import run_table

    library = Library(args.library)
    run_table(find_port(args.port), bool(args.port), library, args.http_port, args.lan, not args.no_browser)
    return 0
