"""The log: lines on stderr that a host can paste into a bug report without giving a secret away."""

import logging
import re
import sys
import time
import traceback
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from bot.runtime.worker_main import STACK_HEADING
from bot.settings import Settings

HIDDEN = "[hidden]"

_MAY_SPEAK = ("discord.", "aiohttp.", "aiosqlite.", "bot.store.", "bot.cli.", "bot.client")
"""Modules whose errors are about a request, a query or a start. The text of all others' is hidden."""

_SECRETS = re.compile(
    # Seeds and stored positions are bytes, so any that reach a message are written as b'...'.
    r"""(?<![\w'"])b(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
    # A connection error quotes its address, which for a reply holds the interaction's token.
    r"|(?P<route>/(?:webhooks|interactions)/\d+/)[\w.-]+"
)
_STARTUP_NOISE = re.compile("voice will NOT be supported|logging in using static token")
"""What discord.py says at every start, which would bury the two lines that explain a failed one."""


class RedactingFormatter(logging.Formatter):
    """Formats a record, then hides the secrets in the finished text, tracebacks included."""

    converter = staticmethod(time.gmtime)

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self._token = token

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return "\nThat led to:\n".join(reversed([_format_error(error) for error in _with_causes(ei[1])]))

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own wording there.
        text = super().format(record)
        if self._token:
            text = text.replace(self._token, HIDDEN)
        return _SECRETS.sub(lambda found: (found["route"] or "") + HIDDEN, text)


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _format_error(error: BaseException) -> str:
    """Return a traceback, with the error's text only if that cannot quote a position, a bid or a card."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    stack += "".join(note for note in getattr(error, "__notes__", ()) if note.startswith(STACK_HEADING))
    if isinstance(error, ValidationError):
        text = f"{error.title}: {', '.join(dict.fromkeys(found['type'] for found in error.errors()))}"
    elif any(map(_may_hold_secrets, _with_causes(error))):
        text = HIDDEN if error.args else ""
    else:
        text = str(error)
    heading = f"Traceback (most recent call last):\n{stack}" if stack else ""
    return f"{heading}{type(error).__qualname__}: {text}".removesuffix(": ")


def _may_hold_secrets(error: BaseException) -> bool:
    """Return whether the error's text may quote a secret, going by its type and by who raised it.

    Errors about names, types or the disk quote no values. The standard library's count as its caller's.
    """
    if isinstance(error, AttributeError | ImportError | NameError | TypeError | OSError):
        return False
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    callers = [name for name in modules if name.partition(".")[0] not in sys.stdlib_module_names]
    return isinstance(error, ValidationError) or (bool(callers) and not callers[-1].startswith(_MAY_SPEAK))


def set_up_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings.token.get_secret_value() if settings.token else None))
    # At DEBUG aiosqlite logs every query's values, and discord.py every private message.
    libraries = max(logging.INFO, logging.getLevelNamesMapping()[settings.log_level])
    logging.basicConfig(handlers=[handler], level=libraries, force=True)
    for package in ("bot", "cogs", "games", "images"):
        logging.getLogger(package).setLevel(settings.log_level)
    logging.captureWarnings(True)
    logging.getLogger("discord.client").addFilter(lambda record: not _STARTUP_NOISE.search(str(record.msg)))
