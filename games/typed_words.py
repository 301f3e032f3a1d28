"""Puts typed amounts, times and days into English, word for word, so that one parser reads them all."""

import re
from functools import cache

from anyascii import anyascii
from babel import Locale
from babel.units import format_unit

from games import language

_WORDS = {
    "de": (
        "ein eine einen einem einer=1, zwei=2, drei=3, vier=4, fünf=5, sechs=6, sieben=7, acht=8, neun=9, "
        "zehn=10, elf=11, zwölf=12, halbe=half, anderthalb=1.5, und=and, bis=until, "
        "von=from, für=for, tagen=days, heute=today, morgen=tomorrow, übermorgen=2 days, "
        "wochenende=weekend, mittag=noon, mitternacht=midnight, abend abends=evening, um=at, uhr am zum "
        "nächsten=, aus nein nie=off, tausend tsd=thousand, mio millionen=million"
    ),
    "es": (
        "un una uno=1, dos=2, tres=3, cuatro=4, cinco=5, seis=6, siete=7, ocho=8, nueve=9, diez=10, once=11,"
        " doce=12, media medio=half, y=and, hasta=until, a=to, durante por=for, hoy=today, mañana=tomorrow,"
        " mediodía=noon, medianoche=midnight, las=at, el la de del próximo=, nunca ninguna desactivado=off,"
        " mil=thousand, millón millones=million, dólar dólares="
    ),
    "fr": (
        "un une=1, deux=2, trois=3, quatre=4, cinq=5, sept=7, huit=8, neuf=9, dix=10, onze=11, douze=12,"
        " quinze=15, demi demie=half, et=and, jusqu'à jusqu'au=until, à=to, pendant pour=for,"
        " aujourd'hui=today, demain=tomorrow, midi=noon, minuit=midnight, soir=evening, le de prochain=,"
        " non jamais aucune=off, mille=thousand, millions=million"
    ),
    "pt": (
        "um uma=1, dois duas=2, três=3, quatro=4, cinco=5, seis=6, sete=7, oito=8, nove=9, dez=10, onze=11,"
        " doze=12, meia meio=half, e=and, até=until, às a=to, por durante=for, hoje=today, amanhã=tomorrow,"
        " meio-dia=noon, meia-noite=midnight, o de das próxima próximo=, não nunca desligado=off,"
        " mil=thousand, milhão milhões=million, dólar dólares="
    ),
}
"""What Babel does not know, as `words=English`. A language works without an entry."""
_UNITS = {"week": "weeks", "day": "days", "hour": "h", "minute": "min", "second": "s"}
_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_IN_ENGLISH = Locale("en")


def in_english(text: str) -> str:
    """Return typed text with each word that is known in the current language replaced by its English."""
    words, countries = _tables(language.current())
    typed = _plain(text)

    def replace(found: re.Match[str]) -> str:
        word = found[0]
        return words.get(word, " ".join(words.get(part, part) for part in word.split("-")))

    english = " ".join(_WORD.sub(replace, re.sub(r"(?<=[a-z])\.|(?<=\d)\.(?= [a-z])", "", typed)).split())
    return countries.get(typed) or english.replace("1 half", "half").replace("to at", "at")


def _plain(text: str) -> str:
    return anyascii(text).lower().strip()


@cache
def _tables(code: str) -> tuple[dict[str, str], dict[str, str]]:
    """Return the English for a language's words, and for its names of countries."""
    spoken = language.call_in(code, language.locale)
    words = {}
    for width in ("abbreviated", "wide"):
        for theirs, ours in ((spoken.days, _IN_ENGLISH.days), (spoken.months, _IN_ENGLISH.months)):
            for number, name in theirs["format"][width].items():
                # People say "segunda" for "segunda-feira".
                for form in (name, name.split("-")[0]):
                    words[_plain(form).rstrip(".")] = ours["format"]["wide"][number].lower()
    for unit, english in _UNITS.items():
        short = format_unit(2, f"duration-{unit}", "short", locale=spoken)
        for written in (short, *(format_unit(count, f"duration-{unit}", locale=spoken) for count in (1, 2))):
            words[re.sub("[^a-z]", "", _plain(written))] = english
    for entry in filter(None, _WORDS.get(spoken.language, "").split(",")):
        spellings, _, english = entry.partition("=")
        words |= dict.fromkeys(_plain(spellings).split(), english)
    names = spoken.territories.items()
    return words, {_plain(name): _IN_ENGLISH.territories.get(key, name) for key, name in names}
