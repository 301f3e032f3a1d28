"""Formats lists, counts, lengths of time and money for players to read."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal
from babel.units import format_unit

LOCALE = Locale("en", "GB")
DOLLARS = "${amount}"
JUMBOS = "{amount} J"

_UNITS = {"duration-day": 86_400, "duration-hour": 3_600, "duration-minute": 60, "duration-second": 1}


@lru_cache(maxsize=4096)
def format_number(number: int) -> str:
    """Return a whole number with its thousands grouped."""
    return format_decimal(number, locale=LOCALE)


def format_percent(share: float, digits: int = 0) -> str:
    """Format a share from 0 to 1, such as "62%"."""
    return f"{share:.{digits}%}"


def plural(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 jet" or "2 jets"."""
    return f"{format_number(count)} {noun if LOCALE.plural_form(count) == 'one' else noun + 's'}"


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    """Return "a, b and c", or "a, b or c"."""
    return format_list(list(items), style, LOCALE)


def capitalised(text: str) -> str:
    """Return text with a capital first letter and the rest unchanged."""
    return text[:1].upper() + text[1:]


def format_duration(seconds: float) -> str:
    """Return a length of time in at most two units, such as "2 days 6 hours". Days start at 48 hours."""
    left, parts = round(seconds), []
    for unit, size in _UNITS.items():
        if left >= (2 * size if unit == "duration-day" else size):
            count, left = divmod(left, size)
            parts.append(format_unit(count, unit, locale=LOCALE))
    return " ".join(parts[:2]) or format_unit(0, "duration-second", locale=LOCALE)


def format_money(amount: int, currency: str = DOLLARS, *, short: bool = False, signed: bool = False) -> str:
    """Return a sum such as "−$5,000". `short` writes whole thousands as "$5k"; `signed` marks a gain "+"."""
    size = abs(amount)
    figure = f"{format_number(size // 1000)}k" if short and size and not size % 1000 else format_number(size)
    sign = "−" if amount < 0 else "+" if signed else ""
    return sign + currency.format(amount=figure)
