"""Text for Discord: names that stay text, times, and messages that fit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

from discord.utils import format_dt

from bot.model import colours
from bot.model.posts import Note
from bot.model.session import Session
from games.formatting import format_ordinal
from games.language import locale, tr, trc
from images.kit.theme import LIVERY_OF, Livery

MESSAGE_SIZE = 2000
NAME_SIZE = 32

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]")
_LINK_OR_PING = re.compile(r"(?<=@)|(?<=:)(?=/)|(?<=\.)(?=[^\W\d]\w+/)")
_JOINER = "\u200d"


def plain(text: str, size: int = NAME_SIZE) -> str:
    """Clean typed text for a label, where markdown does not apply: one line, with nothing invisible."""
    # Translators: stands for a name that has no visible letter.
    return _visible(text, size) or tr("Nameless")


@lru_cache(maxsize=4096)
def _visible(text: str, size: int) -> str:
    kept = (c for c in " ".join(text.split()) if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf"))
    return clip("".join(kept).strip(), size)


def escaped(text: str, size: int = NAME_SIZE) -> str:
    """Escape typed text for a message, so that it cannot format, link, ping or reverse the line."""
    return _escaped(plain(str(text), size))


@lru_cache(maxsize=4096)
def _escaped(label: str) -> str:
    safe = _LINK_OR_PING.sub("\u200b", _MARKUP.sub(r"\\\g<0>", label))
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in safe)
    return f"\u2068{safe}\u2069" if right_to_left else safe


def bold(text: str, size: int = NAME_SIZE) -> str:
    """Return a typed name for a message, escaped and in bold."""
    return f"**{escaped(text, size)}**"


def labels(session: Session) -> list[str]:
    """Return each seat's name for labels and pictures. Namesakes are numbered."""
    seen: Counter[str] = Counter()
    found = []
    for seat in session.seats:
        label = plain(_pilot_name(seat.name) if seat.pilot else seat.shown)
        seen[label] += 1
        found.append(label if seen[label] == 1 else f"{clip(label, NAME_SIZE - 2)} {seen[label]}")
    return found


def _pilot_name(stored: str) -> str:
    """Return a computer player's name with its rank translated."""
    rank, _, sign = stored.partition(" ")
    translated = {
        # Translators: the names of computer players. {sign} is a call sign, such as Alfa.
        "Captain": tr("Captain {sign}", sign=sign),
        "Ace": tr("Ace {sign}", sign=sign),
        "Cadet": tr("Cadet {sign}", sign=sign),
    }
    return translated.get(rank, stored)


def names(session: Session) -> list[str]:
    """Return each seat's name for a message, escaped and bold."""
    return [f"**{escaped(label)}**" for label in labels(session)]


def liveries(session: Session) -> list[Livery]:
    """Return how each seat looks, in text and in pictures alike."""
    return [LIVERY_OF[colour] for colour in colours.by_seat(session)]


def badge(session: Session, seat: int) -> str:
    """Return an emoji in the seat's colour on the board."""
    return liveries(session)[seat].emoji


def length_name(length: str) -> str:
    """Return the word for a game's length, such as "quick"."""
    words = {
        "quick": trc("a game's length", "quick"),
        "short": trc("a game's length", "short"),
        "classic": trc("a game's length", "classic"),
    }
    return words.get(length, length)


def mid_sentence(label: str) -> str:
    """Return a label in lower case, except in German, whose nouns keep their capitals."""
    return str(label) if locale().language == "de" else str(label).lower()


def place(rank: int) -> str:
    """Return a medal for a rank, or an ordinal such as "4th"."""
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(rank) or format_ordinal(rank)


def signed(change: int) -> str:
    """Return a change as "+3", "−3" or "0"."""
    return f"{change:+}".replace("-", "−") if change else "0"


def timestamp(moment: float, style: Literal["R", "d", "f"] = "R") -> str:
    """Return markup that Discord shows in the reader's time zone. The default style is "in 3 hours"."""
    return format_dt(datetime.fromtimestamp(int(moment), UTC), style)


def size(text: str) -> int:
    """Count UTF-16 units, the longer of the two ways to measure text: most emoji are two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    text = str(text)
    if size(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def lines(*parts: str) -> str:
    """Join the parts, one to a line, without the empty ones."""
    return "\n".join(str(part) for part in parts if part)


def fitted(head: Sequence[str], story: Sequence[str], tail: Sequence[str]) -> str:
    """Join lines into one message, dropping the story's oldest if it is too long."""
    head, story, tail = ([str(line) for line in part] for part in (head, story, tail))
    skipped = "-# " + tr("Earlier moves are in `/game log`.")
    room = MESSAGE_SIZE - sum(size(line) + 1 for line in (*head, *tail))
    if sum(size(line) + 1 for line in story) > room:
        kept: list[str] = []
        room -= size(skipped) + 1
        for line in reversed(story):
            room -= size(line) + 1
            if room < 0:
                break
            kept.insert(0, line)
        story = [skipped, *kept]
    return clip("\n".join((*head, *story, *tail)).strip(), MESSAGE_SIZE)


def note(remark: Note, seat_names: Sequence[str]) -> str:
    return str(remark.text).format(*seat_names, when=timestamp(remark.when or 0))
