"""Errors that cross layers, and logging the ones that nobody expected."""

import logging
import secrets

from games.language import tr
from games.model import Refusal

log = logging.getLogger(__name__)


class HostError(Exception):
    """A problem that the host can put right. The message says how, so the command line prints it alone."""


class StoreError(HostError):
    """The database cannot be used."""


class NoSuchSession(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("That game no longer exists. `/play` finds you another."))


class NoSuchTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("That tournament no longer exists. `/tournament list` shows those that do."))


class UnreadableSession(Refusal):
    """Something stored for a session fails validation. It is left exactly as it is."""

    def __init__(self, session_id: int) -> None:
        self.session_id = session_id
        super().__init__(
            tr(
                "I cannot read this game's saved position. Nothing has been deleted, and the bot's "
                "log has the details. `/game end` closes the game."
            )
        )


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("That control is out of date, so nothing has changed."))


def report(error: BaseException, doing: str) -> str:
    """Log an error, and return an id for it that a player can quote."""
    error_id = secrets.token_hex(4)
    log.error("Error %s while %s", error_id, doing, exc_info=error)
    return error_id
