"""Builds the autocomplete callbacks of a game's commands, for `app_commands.autocomplete`."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Command, Namespace

from cogs.interactions.replies import Interaction
from cogs.play.game_cog import GameCog
from cogs.ui.autocomplete import Choices, Suggestion
from cogs.ui.seat_view import SeatView

Completer = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]


def from_position(suggest: Callable[[SeatView[Any]], Iterable[Suggestion]]) -> Completer:
    """Suggest from the player's seat view alone."""
    return from_input(lambda seat_view, options, typed: suggest(seat_view))


def from_input(
    suggest: Callable[[SeatView[Any], Namespace, str], Iterable[Suggestion]], *, match: bool = True
) -> Completer:
    """Suggest from the seat view, the command's other options and the text typed so far.

    With `match`, only the suggestions that hold the typed words are shown.
    """

    async def complete(interaction: Interaction, typed: str) -> Choices:
        assert isinstance(interaction.command, Command)
        assert interaction.command.parent
        cog = interaction.client.get_cog(interaction.command.parent.name)
        assert isinstance(cog, GameCog)
        return await cog.suggest(
            interaction, typed if match else "", lambda view: suggest(view, interaction.namespace, typed)
        )

    return complete
