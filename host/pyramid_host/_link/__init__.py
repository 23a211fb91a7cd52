"""The host's end of the serial link. docs/reference/link.md is the specification."""

from .ports import find_port, port_error
from .remote import Greeting, greet

__all__ = ["Greeting", "find_port", "greet", "port_error"]
