"""Registers and runs what `Handler` controls do. A name is in old messages' ids, so it never changes."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from cogs.interactions import replies
from cogs.interactions.replies import Interaction
from cogs.ui.controls import Handler
from cogs.ui.errors import Retired

F = TypeVar("F", bound=Callable[..., Awaitable[None]])


class _Registered(NamedTuple):
    function: Callable[..., Awaitable[None]]
    parameters: dict[str, TypeAdapter[Any]]
    opens_popup: bool


HANDLERS: dict[str, _Registered] = {}


def handler(name: str, *, opens_popup: bool = False) -> Callable[[F], F]:
    """Register a function of the interaction, the session's id (0 for none) and any typed arguments.

    The press is acknowledged before it runs, unless it answers with a pop-up.
    """

    def register(function: F) -> F:
        own = list(inspect.signature(function).parameters.values())[2:]
        HANDLERS[name] = _Registered(function, {p.name: TypeAdapter(p.annotation) for p in own}, opens_popup)
        return function

    return register


async def run(interaction: Interaction, session_id: int, target: Handler) -> None:
    """Call a handler. An argument that is empty or missing takes its default."""
    if target.name not in HANDLERS:
        raise Retired
    function, parameters, opens_popup = HANDLERS[target.name]
    parts = zip(parameters.items(), target.argument.split("/", len(parameters) - 1), strict=False)
    try:
        arguments = {name: type_.validate_strings(part) for (name, type_), part in parts if part}
    except ValidationError:
        raise Retired from None
    if not opens_popup:
        await replies.acknowledge(interaction)
    await function(interaction, session_id, **arguments)
