"""What every game's group of slash commands is built on.

class AirportCog(GameCog[AirportState], name="airport", description="Play Airport"):
    game = AIRPORT

    @app_commands.command(description="Lease a jet and put it on a route")
    async def lease(self, interaction: Interaction, route: str) -> None:
        await self.play(interaction, lambda _: LeaseJet(route=parse_route(route)))

    @lease.autocomplete("route")
    async def _leases(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lease_suggestions)

async def setup(bot: HoldShort) -> None:
    await bot.add_cog(AirportCog())
"""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from discord.ext import commands

from bot.referee.view import SessionView
from cogs.interactions import lookup, replies
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.play import moves
from cogs.ui import text
from cogs.ui.autocomplete import Choices, Suggestion, matching
from cogs.ui.seat_view import SeatView
from games.contract import Game
from games.language import tr
from games.model import Action, Refusal, State
from games.orders import Plan

S = TypeVar("S", bound=State)


class GameCog(commands.GroupCog, Generic[S]):
    game: Game[S]

    async def locate(self, interaction: Interaction) -> int:
        """Return the id of the session that a command typed here means."""
        return await lookup.find(interaction, self.game.id)

    async def view(self, interaction: Interaction) -> SessionView:
        view = await lookup.view(interaction, await self.locate(interaction))
        self._require_mine(view.game)
        return view

    async def play(
        self, interaction: Interaction, choice: Action | Plan | Callable[[SeatView[S]], Action | Plan]
    ) -> None:
        """Play an action or leave a plan. Pass a function where reading the input needs the position."""

        def choose(seat_view: SeatView[S]) -> Action | Plan:
            self._require_mine(seat_view.game)
            return choice if isinstance(choice, Action | Plan) else choice(seat_view)

        await replies.acknowledge(interaction)
        await moves.move(interaction, await self.locate(interaction), choose)

    async def open_page(self, interaction: Interaction, page: str = "") -> None:
        await replies.acknowledge(interaction)
        await moves.show(interaction, await self.view(interaction), page=page)

    async def suggest(
        self, interaction: Interaction, typed: str, suggestions: Callable[[SeatView[S]], Iterable[Suggestion]]
    ) -> Choices:
        """Autocomplete from the position; empty where the command itself would be refused."""
        try:
            return matching(suggestions(SeatView.of(await self.view(interaction))), typed)
        except Refusal:
            return []

    async def name_airline(self, interaction: Interaction, name: str) -> None:
        """Name the user's airline, in a game that `names_seats`."""
        await replies.acknowledge(interaction)
        session_id, user = (await self.view(interaction)).session.id, replies.user(interaction)
        await interaction.client.service.sessions.name_airline(session_id, user, name)
        await replies.say(interaction, tr("Your airline is now **{name}**.", name=text.escaped(name)))

    async def choose(self, interaction: Interaction, typed: str) -> None:
        """Make the user's `seat_choice` in the lobby."""
        await replies.acknowledge(interaction)
        session_id, user = (await self.view(interaction)).session.id, replies.user(interaction)
        view = await interaction.client.service.sessions.choose(session_id, user, typed)
        await replies.say(interaction, status.own_choice(view))

    def _require_mine(self, game: Game[S]) -> None:
        if game.id != self.game.id:
            raise Refusal(
                tr(
                    "The game here is {game}. Its commands start with `/{command}`.",
                    game=game.title,
                    command=game.id,
                )
            )
