"""Problems that the host can put right, and errors that nobody expected."""

import logging
import secrets

log = logging.getLogger(__name__)


class HostError(Exception):
    """A problem that the host can put right. The command line prints its message without a traceback."""


def report(error: BaseException, doing: str) -> str:
    """Log an error under an id, which a player can be given to quote."""
    error_id = secrets.token_hex(4)
    log.error("Error %s while %s", error_id, doing, exc_info=error)
    return error_id
