"""The two ways to write Camel Up's pictures and accounts: as plain text, or as `rich` markup in colour."""

from ..._text.phrases import escape

_STYLES = {
    "red": "bright_white on red",
    "green": "black on green",
    "blue": "bright_white on blue",
    "yellow": "black on yellow",
    "purple": "bright_white on magenta",
    "black": "bright_white on grey23",
    "white": "black on bright_white",
}


class Ink:
    def styled(self, text: str, style: str) -> str:
        return text

    def verbatim(self, text: str) -> str:
        """For text with a player's name in it, which may look like markup."""
        return text

    def camel(self, colour: str, label: str = "") -> str:
        return self.styled(label or colour, _STYLES[colour])


class _MarkupInk(Ink):
    def styled(self, text: str, style: str) -> str:
        return f"[{style}]{text}[/]"

    def verbatim(self, text: str) -> str:
        return escape(text)


PLAIN = Ink()
MARKUP = _MarkupInk()
