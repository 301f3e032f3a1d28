"""Type: measuring, fitting and wrapping, and turning what people typed into what the font can draw."""

import json
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from anyascii import anyascii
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
CAP_HEIGHT = 0.727
"""Of Inter's capitals and digits, as a share of the type size."""
LONGEST_NAME = 64
_MEASURED_AT = 1024
_NOT_LETTERING = {"So", "Sk", "Me", "Cc", "Cf", "Co", "Cs", "Cn"}
"""Unicode categories: emoji with their modifiers and joiners, controls, and unassigned characters."""


@lru_cache(maxsize=64)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS / _FILES[face], size)


def width(text: str, size: int, weight: Weight = "bold") -> float:
    return _ems(text, weight) * size


@lru_cache(maxsize=8192)
def _ems(text: str, weight: Weight) -> float:
    return sum(_advances(text, weight))


def _advances(text: str, weight: Weight) -> list[float]:
    return [_advance(text[at : at + 2], weight) for at in range(len(text))]


@lru_cache(maxsize=8192)
def _advance(pair: str, weight: Weight) -> float:
    """The kerned distance from a character to the next, as a share of the type size."""
    font = _font(weight, _MEASURED_AT)
    # Inter would measure "=>" as one arrow. Pillow's basic layout makes no arrows, and takes no features.
    features = ["-calt"] if font.layout_engine == ImageFont.Layout.RAQM else None
    return (font.getlength(pair, features=features) - font.getlength(pair[1:])) / _MEASURED_AT


@lru_cache(maxsize=2048)
def fit(
    text: str, room: float, size: int, weight: Weight = "bold", least: int | None = None
) -> tuple[str, int]:
    """The text and size that fit `room` pixels: shrunk as far as `least`, then cut with an ellipsis."""
    while least and size > least and width(text, size, weight) > room:
        size = max(size - 2, least)
    if width(text, size, weight) <= room:
        return text, size
    cuts = [text[:kept].rstrip() + "…" for kept in range(1, max(len(text), 2))]
    return cuts[bisect_right(cuts, room, lo=1, key=lambda cut: width(cut, size, weight)) - 1], size


def wrap(text: str, room: float, size: int, weight: Weight = "medium", most: int = 3) -> list[str]:
    """At most `most` lines of at most `room` pixels; what is left over becomes an ellipsis."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or width(f"{lines[-1]} {word}", size, weight) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fit(line, room, size, weight)[0] for line in lines]


@lru_cache(maxsize=4096)
def drawable(name: str, fallback: str) -> str:
    """A typed name as Inter can draw it: without emoji, other scripts transliterated, and never empty."""
    name = unicodedata.normalize("NFKC", " ".join(name[: LONGEST_NAME * 4].split()))
    kept = "".join(
        _lettering(c) for c in name if c.isascii() or unicodedata.category(c) not in _NOT_LETTERING
    )
    kept = " ".join(kept.split())[:LONGEST_NAME].rstrip()
    return kept if any(c.isalnum() for c in kept) else fallback


def _lettering(character: str) -> str:
    if character.isascii():
        return character if character.isprintable() else ""
    # Marks that survive normalising would pile up above or below the line.
    is_mark = unicodedata.category(character).startswith("M")
    return character if not is_mark and _in_font(character) else anyascii(character)


@lru_cache(maxsize=4096)
def _in_font(character: str) -> bool:
    font = _font("bold", 24)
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
    for character, advance in zip(text, _advances(text, weight), strict=True):
        draw.bitmap((round(ems * size), 0), _character(character, size, weight), 255)
        ems += advance
    return mask


@tracing
def _character(character: str, size: int, weight: Weight) -> Image.Image:
    mask = _blank(character, size, weight)
    baseline = mask.height // 2 + round(size * CAP_HEIGHT / 2)
    ImageDraw.Draw(mask).text((size // 4, baseline), character, 255, _font(weight, size), anchor="ls")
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
