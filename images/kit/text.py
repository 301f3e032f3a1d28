"""Type: measuring and fitting, and turning what people typed into what the fonts can draw."""

import json
import unicodedata
from bisect import bisect_right
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from images.kit.sprites import sprite, tracing, trimmed

Weight = Literal["medium", "bold", "heavy"]

_FONTS = Path(__file__).parent.parent / "assets" / "fonts"
_FILES = {
    "medium": "Inter-Medium.otf",
    "bold": "Inter-Bold.otf",
    "heavy": "Inter-ExtraBold.otf",
    "icons": "icons.ttf",
}
SYSTEM_FONTS = (
    *("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc"),  # Linux
    *("Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),  # macOS
    *("msyhbd.ttc", "YuGothB.ttc", "malgunbd.ttf"),  # Windows
)
"""For Chinese, Japanese and Korean. A character that Inter lacks is drawn in the first that has it."""
_SYSTEM_FONT_SIZE = 128
"""These fonts are large, so each is opened at one size and its characters are scaled."""
CAP_HEIGHT = 0.727
"""Of Inter's capitals and digits, as a share of the type size."""
LONGEST_NAME = 64
_MEASURED_AT = 1024
_SPACES = str.maketrans("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}", "  ")
"""Other languages have these in their figures."""
_NOT_LETTERING = {"So", "Sk", "Me", "Mn", "Cc", "Cf", "Co", "Cs", "Cn"}
"""Unicode categories: emoji and their joiners, marks that would pile up, controls, unassigned characters."""


@lru_cache(maxsize=64)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS / _FILES[face], size)


def width(text: str, size: int, weight: Weight = "bold") -> float:
    return _ems(str(text), weight) * size


@lru_cache(maxsize=8192)
def _ems(text: str, weight: Weight) -> float:
    return sum(_advances(text, weight))


def _advances(text: str, weight: Weight) -> list[float]:
    text = text.translate(_SPACES)
    return [_advance(text[at : at + 2], weight) for at in range(len(text))]


@lru_cache(maxsize=8192)
def _advance(pair: str, weight: Weight) -> float:
    """The kerned distance from a character to the next, as a share of the type size."""
    if system_font := _system_font_for(pair[0]):
        return system_font.getlength(pair[0]) / _SYSTEM_FONT_SIZE
    return (_length(pair, weight) - _length(pair[1:], weight)) / _MEASURED_AT


@lru_cache(maxsize=8192)
def _length(characters: str, weight: Weight) -> float:
    font = _font(weight, _MEASURED_AT)
    # Inter would measure "=>" as one arrow. Pillow's basic layout makes no arrows, and takes no features.
    features = ["-calt"] if font.layout_engine == ImageFont.Layout.RAQM else None
    return font.getlength(characters, features=features)


def fit(
    text: str, room: float, size: int, weight: Weight = "bold", least: int | None = None
) -> tuple[str, int]:
    """The text and size that fit `room` pixels: shrunk as far as `least`, then cut with an ellipsis."""
    return _fit(str(text), room, size, weight, least)


@lru_cache(maxsize=2048)
def _fit(text: str, room: float, size: int, weight: Weight, least: int | None) -> tuple[str, int]:
    while least and size > least and width(text, size, weight) > room:
        size = max(size - 2, least)
    if width(text, size, weight) <= room:
        return text, size
    cuts = [text[:kept].rstrip() + "…" for kept in range(1, max(len(text), 2))]
    return cuts[bisect_right(cuts, room, lo=1, key=lambda cut: width(cut, size, weight)) - 1], size


@lru_cache(maxsize=4096)
def drawable(*spellings: str) -> str:
    """The first spelling of a name whose letters can all be drawn, without its emoji and ornaments.

    Nothing is transliterated, since a guessed reading is not the person's name. End with a plain spelling.
    """
    for typed in spellings:
        name = unicodedata.normalize("NFKC", " ".join(typed[: LONGEST_NAME * 4].split()))
        characters = [c for c in name if c.isascii() or unicodedata.category(c) not in _NOT_LETTERING]
        letters = [c for c in characters if c.isalnum()]
        if letters and all(map(_can_draw, letters)):
            return " ".join("".join(filter(_can_draw, characters)).split())[:LONGEST_NAME].rstrip()
    return ""


def _can_draw(character: str) -> bool:
    return _in_inter(character) or _system_font_for(character) is not None


@lru_cache(maxsize=4096)
def _in_inter(character: str) -> bool:
    return character.isprintable() if character.isascii() else _has_glyph(_font("bold", 24), character)


@lru_cache(maxsize=4096)
def _system_font_for(character: str) -> ImageFont.FreeTypeFont | None:
    """The system font that draws a character in Inter's place, if one is needed and there is one."""
    if character.isascii() or _in_inter(character):
        return None
    fonts = filter(None, map(_system_font, SYSTEM_FONTS))
    return next((font for font in fonts if _has_glyph(font, character)), None)


@cache
def _system_font(file_name: str) -> ImageFont.FreeTypeFont | None:
    """Open a font by its file's name, which Pillow looks for in the system's font folders."""
    with suppress(OSError):
        return ImageFont.truetype(file_name, _SYSTEM_FONT_SIZE)
    return None


def _has_glyph(font: ImageFont.FreeTypeFont, character: str) -> bool:
    glyph = bytes(font.getmask(character))
    return any(glyph) and glyph != bytes(font.getmask("\U0010ffff"))


@sprite
def tight_lettering(text: str, size: int, weight: Weight) -> Image.Image:
    """`lettering`, cached and without its margin."""
    return trimmed(lettering(text, size, weight))


def lettering(text: str, size: int, weight: Weight) -> Image.Image:
    """One line as a mask, centred on the middle of its capitals both ways."""
    # It is set from cached characters, because every board has new figures and FreeType is slow.
    mask, ems = _blank(text, size, weight), 0.0
    draw = ImageDraw.Draw(mask)
    for character, advance in zip(text.translate(_SPACES), _advances(text, weight), strict=True):
        ink = _ink(character, size, weight)
        left, top = ink.info["corner"]
        draw.bitmap((round(ems * size) + left, top), ink, 255)
        ems += advance
    return mask


@tracing
def _ink(character: str, size: int, weight: Weight) -> Image.Image:
    """A character without its margin, which is most of it. `info["corner"]` is where it lay."""
    whole = _character(character, size, weight)
    box = whole.getbbox() or (0, 0, 1, 1)
    ink = whole.crop(box)
    ink.info["corner"] = box[:2]
    return ink


def _character(character: str, size: int, weight: Weight) -> Image.Image:
    if font := _system_font_for(character):
        large = _draw_character(character, _SYSTEM_FONT_SIZE, weight, font)
        return large.resize(_blank(character, size, weight).size, Image.Resampling.LANCZOS)
    return _draw_character(character, size, weight, _font(weight, size))


def _draw_character(character: str, size: int, weight: Weight, font: ImageFont.FreeTypeFont) -> Image.Image:
    mask = _blank(character, size, weight)
    baseline = mask.height // 2 + round(size * CAP_HEIGHT / 2)
    ImageDraw.Draw(mask).text((size // 4, baseline), character, 255, font, anchor="ls")
    return mask


def _blank(text: str, size: int, weight: Weight) -> Image.Image:
    """Room for a line, with a quarter of its size to spare at each end."""
    return Image.new("L", (round(width(text, size, weight)) + 2 * (size // 4), 2 * round(size * 0.75)))


@cache
def _icon_codes() -> dict[str, int]:
    codes: dict[str, int] = json.loads((_FONTS / "icons.json").read_text(encoding="utf-8"))
    return codes


@sprite
def icon(name: str, size: int) -> Image.Image:
    """A square mask. The names are in assets/fonts/icons.json; scripts/subset_icons.py adds more."""
    large = size * 3
    mask = Image.new("L", (large, large))
    ImageDraw.Draw(mask).text(
        (0, large * 15 / 16), chr(_icon_codes()[name]), 255, _font("icons", large), "ls"
    )
    return mask.reduce(3)
