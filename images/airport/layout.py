"""Where each part of the board lies."""

from games.airport.board import ROUTES
from images.kit import chrome, theme
from images.kit.geometry import Box

AIRLINES = Box(chrome.CONTENT.x, chrome.CONTENT.bottom - 160, chrome.CONTENT.w, 160)
FIELD = chrome.CONTENT._replace(h=AIRLINES.y - 12 - chrome.CONTENT.y)
"""The taxiway's outer edge."""
TAXIWAY_WIDTH = 68
RING = FIELD.inset(TAXIWAY_WIDTH)
"""The squares' outer edge."""
COLUMNS, ROWS = 11, 7
END_ROW_HEIGHT = 89
MAP = RING.inset(RING.w / COLUMNS + 3, END_ROW_HEIGHT + 3)
GROUND = Box(MAP.x + 10, MAP.bottom - 104, 740, 98)
"""The factory, the hangar and the maintenance bases, over Mexico."""
DICE = (MAP.x + 462, MAP.y + 42)
CAPTION = Box(MAP.x + 546, MAP.y + 6, MAP.w - 552, 74)
"""The latest throw and what came of it lie over Canada."""
GAME_OVER = Box(MAP.x + 420, MAP.y + 10, 470, 76)

ROUTE_COLOURS = dict(zip(ROUTES, theme.PASTELS, strict=True))
