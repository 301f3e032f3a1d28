"""What `Call` controls run. A verb's name is in the ids of old messages, so it is never changed."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from cogs.interactions.replies import Interaction

Handler = Callable[[Interaction, int, str], Awaitable[None]]
"""Given the interaction, the game's id (0 for none) and the call's argument."""


class Verb(NamedTuple):
    handler: Handler
    opens_popup: bool


HANDLERS: dict[str, Verb] = {}


def handler(name: str, *, opens_popup: bool = False) -> Callable[[Handler], Handler]:
    """The press is acknowledged before the handler runs, unless the handler answers with a pop-up."""

    def register(handler: Handler) -> Handler:
        HANDLERS[name] = Verb(handler, opens_popup)
        return handler

    return register
