"""The log: lines on stderr that a host can paste into a bug report without giving a secret away."""

import logging
import re
import time

from bot.settings import Settings

HIDDEN = "[hidden]"

_SECRETS = re.compile(
    # Seeds and stored positions are bytes, so any that reach a message are written as b'...'.
    r"""(?<![\w'"])b(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
    # A connection error quotes its address, which for a reply holds the interaction's token.
    r"|(?P<route>/(?:webhooks|interactions)/\d+/)[\w.-]+"
)
_NOISE = re.compile("voice will NOT be supported|logging in using static token")
"""What discord.py says at every start, which would bury the two lines that explain a failed one."""


class Discreet(logging.Formatter):
    """Blanks secrets out of the finished text, so that tracebacks are covered too."""

    converter = staticmethod(time.gmtime)

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if self._token:
            text = text.replace(self._token, HIDDEN)
        return _SECRETS.sub(lambda found: (found["route"] or "") + HIDDEN, text)


def set_up_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(settings.token.get_secret_value() if settings.token else None))
    # At DEBUG aiosqlite logs every query's values, and discord.py every private message.
    libraries = max(logging.INFO, logging.getLevelNamesMapping()[settings.log_level])
    logging.basicConfig(handlers=[handler], level=libraries, force=True)
    for package in ("bot", "cogs", "games", "images"):
        logging.getLogger(package).setLevel(settings.log_level)
    logging.captureWarnings(True)
    logging.getLogger("discord.client").addFilter(lambda record: not _NOISE.search(str(record.msg)))
