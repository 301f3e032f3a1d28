"""One look for every picture: an airfield at night, with cream paper and taxiway yellow."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from games.language import lazy

Colour = str
"""As "#RRGGBB"."""

WIDTH, HEIGHT = 1600, 1200
MARGIN = 20
RADIUS = 16

# Type sizes. A phone shows the picture at a quarter of its size.
KEY = 44
"""Figures that decide a move."""
BODY = 32
"""The smallest size that a phone shows legibly."""
DETAIL = 24
"""Only for what the message's text also says."""

NIGHT = "#0A1628"
"""The page."""
PANEL = "#172A46"
RAISED = "#243C60"
"""Wells, rules and empty slots on a panel."""
TARMAC = "#283245"
SEA = "#0D2447"
ABROAD = "#142F57"
"""Land that is only there for context."""
LAND = "#26508A"
BORDER = "#3B67A3"

WHITE = "#FFFFFF"
MUTED = "#A3B6D2"
"""Secondary text on dark."""
FAINT = "#62789A"
"""What is switched off or out of the game."""
ACCENT = "#FFC531"
"""Taxiway yellow: markings, and what the player should look at."""
GOOD = "#5FE0A8"
BAD = "#FF8A7A"
"""Like `GOOD`, for text on dark."""

PAPER = "#F7F1E3"
PAPER_SHADE = "#E2D9C3"
INK = "#101D33"
"""Text on paper and on light colours."""
INK_MUTED = "#566379"
INK_GOOD = "#0B7A55"
INK_BAD = "#BE2A2A"

PASTELS = ("#FFB4A2", "#9FD0FF", "#FFE08A", "#A5E6BA", "#D5BBFF", "#FFC98F", "#93E5E0", "#FFB8DE")
"""Coral, blue, sand, mint, lilac, apricot, aqua, rose: for routes and regions, so that full colour always
means a player. They take `INK` text, and never carry a meaning without a label."""


@lru_cache(maxsize=1024)
def rgb(colour: Colour) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """`base`, moved `share` of the way to `other`."""
    channels = (round(a + (b - a) * share) for a, b in zip(rgb(base), rgb(other), strict=True))
    return "#" + bytes(channels).hex().upper()


def ink_on(colour: Colour) -> Colour:
    """The text colour that reads best on `colour`."""
    red, green, blue = rgb(colour)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else WHITE


Shape = Literal["circle", "square", "diamond", "hexagon", "pentagon", "shield", "triangle", "star"]


@dataclass(frozen=True)
class Livery:
    """How one seat looks. The letter and the shape tell seats apart where colour cannot."""

    name: str
    colour: Colour
    shape: Shape
    emoji: str
    """Stands for the seat in a message."""

    @property
    def letter(self) -> str:
        return self.name[0]

    @property
    def ink(self) -> Colour:
        """Text on `colour`."""
        return ink_on(self.colour)

    @property
    def tint(self) -> Colour:
        """A panel that belongs to this seat; takes white text."""
        return mix("#1C3358", self.colour, 0.09)


LIVERIES = (
    Livery(lazy("Red"), "#E0322B", "circle", "🔴"),
    Livery(lazy("Blue"), "#4673F0", "square", "🔵"),
    Livery(lazy("Yellow"), "#FFDE2A", "diamond", "🟡"),
    Livery(lazy("Green"), "#3EC296", "hexagon", "🟢"),
    Livery(lazy("Purple"), "#D686F0", "pentagon", "🟣"),
    Livery(lazy("Orange"), "#FF8008", "shield", "🟠"),
    Livery(lazy("Sky"), "#8EE0FF", "triangle", "💠"),
    Livery(lazy("White"), "#FFFFFF", "star", "⚪"),
)
"""By seat, unless players choose. They stay apart under the three kinds of colour blindness."""
LIVERY_OF = {livery.name.lower(): livery for livery in LIVERIES}
"""By the colour's stored name."""
