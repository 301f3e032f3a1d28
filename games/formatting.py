"""Formats lists, counts, lengths of time and money for players to read."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Literal

from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, get_decimal_symbol
from babel.units import format_unit

from games.language import current, deferred, locale, trc
from games.time_units import DAY, HOUR

DOLLARS = "${amount}"
JUMBOS = "{amount} J"

_UNITS = {"duration-day": DAY, "duration-hour": HOUR, "duration-minute": 60, "duration-second": 1}


def format_number(number: int) -> str:
    """Return a whole number with its thousands grouped."""
    return _format_number(number, current())


@lru_cache(maxsize=4096)
def _format_number(number: int, _language: str) -> str:
    return format_decimal(number, locale=locale())


def format_fraction(number: float, digits: int = 1, *, signed: bool = False) -> str:
    """Return a number with so many decimals, such as "1.5". `signed` marks a gain "+"."""
    figure = format_decimal(f"{number:.{digits}f}", f"#,##0.{'0' * digits}".rstrip("."), locale())
    return f"+{figure}" if signed and not figure.startswith("-") else figure


def format_date(day: date, skeleton: str = "yMMMMd") -> str:
    """Return a date, such as "3 April 2027". `skeleton` names its fields: "MMMEd" gives "Sat 3 Apr"."""
    return format_skeleton(skeleton, day, locale=locale())


def format_ordinal(rank: int) -> str:
    """Return a place in an order, such as "2nd"."""
    forms = {
        # Translators: these four are places in a ranking, by your language's ordinal categories in CLDR.
        "one": trc("ordinal: one", "{rank}st", rank=rank),
        "two": trc("ordinal: two", "{rank}nd", rank=rank),
        "few": trc("ordinal: few", "{rank}rd", rank=rank),
    }
    return forms.get(locale().ordinal_form(rank)) or trc("ordinal: other", "{rank}th", rank=rank)


def format_percent(share: float, digits: int = 0) -> str:
    """Format a share from 0 to 1, such as "62%"."""
    pattern: str = locale().percent_formats[None].pattern
    return pattern.replace("#,##0", format_fraction(share * 100, digits))


def plural(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 jet" or "2 jets", in English: players get `trn`."""
    return f"{format_number(count)} {noun if count == 1 else noun + 's'}"


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    """Return "a, b and c", or "a, b or c"."""
    return format_list([str(item) for item in items], style, locale())


def capitalised(text: str) -> str:
    """Return text with a capital first letter and the rest unchanged."""
    text = str(text)
    return text[:1].upper() + text[1:]


def format_duration(seconds: float) -> str:
    """Return a length of time in at most two units, such as "2 days 6 hours". Days start at 48 hours."""
    left, parts = round(seconds), []
    for unit, size in _UNITS.items():
        if left >= (2 * size if unit == "duration-day" else size):
            count, left = divmod(left, size)
            parts.append(format_unit(count, unit, locale=locale()))
    return " ".join(parts[:2]) or format_unit(0, "duration-second", locale=locale())


def format_money(amount: int, currency: str = DOLLARS, *, short: bool = False, signed: bool = False) -> str:
    """Return a sum such as "−$5,000". `short` writes whole thousands as "$5k"; `signed` marks a gain "+"."""
    size = abs(amount)
    figure = f"{format_number(size // 1000)}k" if short and size and not size % 1000 else format_number(size)
    sign = "−" if amount < 0 else "+" if signed else ""
    return sign + in_currency(figure, currency)


def in_currency(figure: str, currency: str) -> str:
    """Return a figure with its currency. The dollar sign goes where the language puts it."""
    if currency == DOLLARS and not locale().currency_formats["standard"].pattern.startswith("¤"):
        return f"{figure}\N{NO-BREAK SPACE}$"
    return currency.format(amount=figure)


def decimal_mark() -> str:
    return get_decimal_symbol(locale())


def sentences(each: Iterable[str]) -> str:
    return " ".join(map(str, each))


lazy_sentences = deferred("sentences", sentences)
lazy_number = deferred("number", format_number)
lazy_money = deferred("money", format_money)
lazy_duration = deferred("duration", format_duration)
lazy_list = deferred("list", listed)
"""Give it a list, since it reads its items each time that it is shown."""
