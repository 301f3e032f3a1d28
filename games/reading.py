"""Parses what people type: sums, lengths of time, and one name out of several."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

import pytimeparse2
from anyascii import anyascii

from games.formatting import decimal_mark, listed
from games.language import ENGLISH, current, tr
from games.model import Refusal
from games.time_units import DAY
from games.typed_words import in_english

P = ParamSpec("P")
T = TypeVar("T")
LONGEST = 200

_SUM = re.compile(r"(?P<number>\d[\d,.]*|\.\d+)(?P<scale>k|thousand|grand|m|mil|million)?")
_CURRENCY = re.compile(r"us\$|\$|usd|dollars?|jumbos?|^j|j$|[\s_'’]")
_SCALE = re.compile(r"[^\W\d]{3,}\.?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*(?P<cents>[,.]0{1,2})?")
_SPAN = re.compile(r"(\d+(?:[.,]\d{1,2})?|\.\d{1,2})[ -]?([a-z]+)(?:[ ,.&+]|and)*")
_WEEK = 7 * DAY
_NUMBERS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen",
)  # fmt: skip
_DURATION_WORDS = {
    r"\b(?:a )?couple(?: of)?\b": "2",
    r"^half(?: an?)? ": "0.5 ",
    r"\ban? (?!half)": "1 ",
    r"(\d+) and a half ([a-z]+)": r"\1.5 \2",
    r"(\d+) ([a-z]+) and a half": r"\1.5 \2",
    r"^(?:1 )?fortnight": "2 weeks",
    r"(\dh) ?([0-5]\d)$": r"\1 \2m",
}


class Unreadable(Refusal):
    """Typed text matches nothing."""


class Ambiguous(Refusal):
    """Typed text matches several things."""


def tidy(text: str) -> str:
    """Return the text in lower case, with ordinary characters and single spaces."""
    if len(text) > LONGEST:
        raise Unreadable(tr("That is too long: {most} characters at most.", most=LONGEST))
    shown = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return " ".join(shown.casefold().split())


def squash(text: str) -> str:
    """Return only the letters and digits, so that case, accents and separators make no difference."""
    return re.sub(r"[^a-z0-9]", "", anyascii(tidy(text)).lower())


def quoted(text: str) -> str:
    """Quote typed text for a refusal, so that it can neither format nor ping."""
    shown = " ".join(text.replace("`", "'").split())
    return f"`{shown[:40]}{'…' if len(shown) > 40 else ''}`" if shown else tr("nothing")


def bilingual(parse: Callable[Concatenate[str, P], T]) -> Callable[Concatenate[str, P], T]:
    """Make a parser of English read the current language too. English is tried first."""

    @wraps(parse)
    def parse_either(text: str, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return parse(text, *args, **kwargs)
        except (Unreadable, Ambiguous) as refusal:
            if current() == ENGLISH:
                raise
            try:
                return parse(in_english(tidy(text)), *args, **kwargs)
            except Unreadable:
                raise refusal from None

    return parse_either


def parse_sum(text: str) -> int:
    """Parse a whole sum: `20k`, `$20,000`, `20 000` and `20000` are all 20000.

    The language settles `1.500k`, and `mil`, which is a thousand in Spanish and Portuguese.
    """
    typed = tidy(text)
    if current() != ENGLISH:
        typed = _SCALE.sub(lambda word: in_english(word[0]), typed)
    found = _SUM.fullmatch(_CURRENCY.sub("", typed))
    if found:
        number, scale = found["number"], found["scale"]
        factor = 1 if not scale else 1_000_000 if scale.startswith("m") else 1_000
        if (grouped := _GROUPED.fullmatch(number)) and not (scale and decimal_mark() in number):
            return int(re.sub(r"\D", "", number.removesuffix(grouped["cents"] or ""))) * factor
        if re.fullmatch(r"\d*([,.]\d{1,3})?", number):
            amount = Decimal(number.replace(",", ".")) * factor
            if amount == int(amount):
                return int(amount)
    raise Unreadable(tr("I cannot read {text} as a whole sum. Try `20000` or `20k`.", text=quoted(text)))


def with_digits(text: str) -> str:
    """Return lower-case text with its small numbers in digits: "two weeks" is "2 weeks"."""
    return re.sub(rf"\b(?:{'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS.index(word[0])), text)


@bilingual
def parse_duration(text: str) -> int:
    """Return the seconds in `2d`, `48 h`, `two weeks`, `half an hour` or `1h 30m`."""
    rest, seconds = with_digits(tidy(text)), 0.0
    for words, figures in _DURATION_WORDS.items():
        rest = re.sub(words, figures, rest)
    while found := _SPAN.match(rest):
        unit = pytimeparse2.parse(f"1 {found[2]}")
        # Months and years have no fixed length.
        if not isinstance(unit, int) or unit > _WEEK:
            break
        seconds += float(found[1].replace(",", ".")) * unit
        if not (rest := rest[found.end() :]):
            return round(seconds)
    raise Unreadable(
        tr("I cannot read {text} as a length of time. Try `3 min`, `48 h` or `2 days`.", text=quoted(text))
    )


def parse_name(text: str, spellings: Mapping[T, Iterable[str]], what: str) -> T:
    """Return the one thing that `text` names or begins to name. Errors show each one's first spelling.

    A spelling that is a `Text` is matched in the current language and in English.
    """
    typed = squash(text)
    known = {thing: list(names) for thing, names in spellings.items()}
    squashed = {
        thing: {squash(form) for name in names for form in (name, str(name))}
        for thing, names in known.items()
    }
    found = [thing for thing, names in squashed.items() if typed in names] or [
        thing for thing, names in squashed.items() if typed and any(n.startswith(typed) for n in names)
    ]
    if len(found) == 1:
        return found[0]
    if found:
        choices = listed((known[thing][0] for thing in found[:12]), "or")
        raise Ambiguous(tr("{text} could be {choices}.", text=quoted(text), choices=choices))
    # Translators: {what} is a kind of thing, such as "a route" or "in your hand".
    said = [tr("{text} is not {what}.", text=quoted(text), what=what)]
    if 0 < len(known) <= 12:
        said.append(tr("Choose {choices}.", choices=listed((names[0] for names in known.values()), "or")))
    raise Unreadable(" ".join(said))
