"""Puts messages into the reader's language. `docs/languages.md` says how to write one.

The language is held in a context variable, which the edge sets: an interaction, a delivery, a painting job.
"""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Annotated, Any, ParamSpec, Self, TypeVar

from babel import Locale
from babel.numbers import format_decimal
from pydantic import AfterValidator, PlainSerializer, PlainValidator

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en-GB"
LANGUAGES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "es-ES": "Español",
    "fr": "Français",
    "pt-BR": "Português do Brasil",
}
"""Discord's code for each language, and its own name for itself."""
PSEUDO = "el-XA"
"""For tests: English made 40% longer, with no plain letter left in it. Its numbers and lists are Greek."""
CATALOGUES = Path(__file__).with_name("locales")

_current: ContextVar[str] = ContextVar("language", default=ENGLISH)
_DEFERRED: dict[str, Callable[..., str]] = {}
_VERBATIM = re.compile(r"(\{[^{}]*\}|`[^`]*`|<[^<>]*>|https?://\S+)")
_MARKED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçďéƒğĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ",
)


def current() -> str:
    return _current.get()


def use(language: str) -> None:
    """Speak a language for the rest of this task."""
    _current.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def call_in(language: str, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a job in a language. An executor's threads and processes do not inherit one."""
    with speaking(language):
        return job(*args, **kwargs)


@lru_cache
def nearest(code: str | None) -> str:
    """Return the language that serves a Discord locale: "es-419" gets "es-ES", and one we lack English."""
    if code == PSEUDO:
        return PSEUDO
    spoken = (code or ENGLISH).split("-")[0].lower()
    return next((ours for ours in LANGUAGES if ours.split("-")[0] == spoken), ENGLISH)


def locale() -> Locale:
    """Return the conventions for numbers, dates and lists in the current language."""
    return _locale(_current.get())


def tr(message: str, /, **named: object) -> str:
    """Return a message in the current language, with its placeholders filled."""
    return _filled(look_up(message), message, named)


def trc(context: str, message: str, /, **named: object) -> str:
    """Return a message whose English has several meanings. `context` tells translators which."""
    return _filled(_catalogue(_current.get()).pgettext(context, message), message, named)


def trn(singular: str, plural: str, count: int, /, **named: object) -> str:
    """Return the form of a message that suits `count`, which also fills `{count}`."""
    named["count"] = count if 0 <= count < 1000 else format_decimal(count, locale=locale())
    translated = _catalogue(_current.get()).ngettext(singular, plural, count)
    return _filled(translated, singular if count == 1 else plural, named)


def look_up(message: str) -> str:
    """Return a message's translation as it stands in the catalogue, or else the message."""
    return _catalogue(_current.get()).gettext(message) if message else ""


class Text(str):
    """Words for a reader whose language is not yet known: a constant, or a note that is stored.

    `str()`, an f-string and a placeholder give it in the current language. To everything else, such as
    `join`, `==` and `lower`, it is its English.
    """

    call: str
    args: tuple[Any, ...]
    named: dict[str, Any]

    def __new__(cls, call: str, args: tuple[Any, ...], named: dict[str, Any]) -> Self:
        text = super().__new__(cls, call_in(ENGLISH, _DEFERRED[call], *args, **named))
        text.call, text.args, text.named = call, args, named
        return text

    def __str__(self) -> str:
        return _DEFERRED[self.call](*self.args, **self.named)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (self.call, self.args, self.named)


def deferred(call: str, function: Callable[P, str]) -> Callable[P, str]:
    """Return a form of `function` that gives a `Text`. `call` is stored with it, so is never respelt."""
    _DEFERRED[call] = function

    def defer(*args: P.args, **named: P.kwargs) -> str:
        return Text(call, args, named)

    return defer


lazy = deferred("tr", tr)
lazyc = deferred("trc", trc)
lazyn = deferred("trn", trn)

DATA_MESSAGES: list[str] = []
"""The words that have been loaded from data files, for the catalogues."""


def from_data(words: str) -> str:
    """Return a data file's words as a `Text`. A code such as "DAL-MIA" is left as it is."""
    if words.isupper():
        return words
    DATA_MESSAGES.append(words)
    return Text("tr", (words,), {})


Translated = Annotated[str, AfterValidator(from_data)]
"""The type of a data file's field that players read."""


def to_stored(value: Any) -> Any:
    """Return a `Text` as plain data for JSON, with no translated word in it. A plain string is unchanged."""
    if isinstance(value, Text):
        named = {name: to_stored(argument) for name, argument in value.named.items()}
        return {"call": value.call, "args": to_stored(value.args), "named": named}
    return [to_stored(each) for each in value] if isinstance(value, list | tuple) else value


def from_stored(value: Any) -> Any:
    """Reverse `to_stored`. What an earlier release stored as an English sentence stays one."""
    if isinstance(value, dict):
        named = {name: from_stored(argument) for name, argument in value["named"].items()}
        return Text(value["call"], tuple(from_stored(value["args"])), named)
    return [from_stored(each) for each in value] if isinstance(value, list) else value


def _read_text(value: Any) -> str:
    try:
        text = from_stored(value)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("not a stored message") from error
    if not isinstance(text, str):
        raise ValueError("not a stored message")
    return text


StoredText = Annotated[str, PlainValidator(_read_text), PlainSerializer(to_stored)]
"""The type of a pydantic field that keeps a `Text` as one."""


def pseudo(message: str) -> str:
    """Return a message with its letters marked and repeated. Placeholders, code and links are kept."""
    parts = _VERBATIM.split(message)
    letters = sum(c.isalpha() for part in parts[::2] for c in part)
    extra, seen = -(-sum(map(len, parts[::2])) * 2 // 5), 0
    for index in range(0, len(parts), 2):
        marked = ""
        for character in parts[index].translate(_MARKED):
            marked += character
            if character.isalpha():
                marked += character * ((seen + 1) * extra // letters - seen * extra // letters)
                seen += 1
        parts[index] = marked
    return "".join(parts)


class _PseudoCatalogue(NullTranslations):
    def gettext(self, message: str) -> str:
        return pseudo(message)

    def pgettext(self, context: str, message: str) -> str:
        return pseudo(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return pseudo(msgid1 if n == 1 else msgid2)


def _filled(translated: str, english: str, named: dict[str, object]) -> str:
    try:
        return translated.format_map(named)
    except (KeyError, ValueError, IndexError, AttributeError):
        return english.format_map(named)


@cache
def _locale(language: str) -> Locale:
    return Locale("el") if language == PSEUDO else Locale.parse(language, sep="-")


@cache
def _catalogue(language: str) -> NullTranslations:
    """Load a catalogue. A wheel has it compiled, and a checkout compiles it here."""
    if language == PSEUDO:
        return _PseudoCatalogue()
    source, compiled = CATALOGUES / f"{language}.po", CATALOGUES / f"{language}.mo"
    if not source.exists():
        return GNUTranslations(io.BytesIO(compiled.read_bytes())) if compiled.exists() else NullTranslations()
    # Babel's tools for catalogues would slow the start of every command.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    buffer = io.BytesIO()
    write_mo(buffer, read_po(io.BytesIO(source.read_bytes())))
    return GNUTranslations(io.BytesIO(buffer.getvalue()))
