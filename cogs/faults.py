"""Gives an unexpected error an id, which is shown to the player and written in the log."""

import logging
import secrets

log = logging.getLogger(__name__)


def report(error: BaseException, doing: str) -> str:
    error_id = secrets.token_hex(4)
    log.error("Error %s while %s", error_id, doing, exc_info=error)
    return error_id
