"""The commands that answer offers, for every game with a market. Each game adds its own `offer` command."""

from functools import partial

from discord import app_commands

from cogs.interactions.replies import Interaction
from cogs.messages import trading
from cogs.play.game_cog import GameCog, S
from cogs.ui.autocomplete import Choices
from games.offers import AcceptOffer, DeclineOffer, WithdrawOffer


class TradingCog(GameCog[S]):
    @app_commands.command(description="Accept an offer")
    @app_commands.describe(offer="Which, if there are several")
    async def accept(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(
            interaction, lambda seat_view: AcceptOffer(offer=trading.parse_offer(seat_view, offer))
        )

    @app_commands.command(description="Decline an offer")
    @app_commands.describe(offer="Which, if there are several")
    async def decline(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(
            interaction, lambda seat_view: DeclineOffer(offer=trading.parse_offer(seat_view, offer))
        )

    @app_commands.command(description="Withdraw an offer of yours")
    @app_commands.describe(offer="Which, if there are several")
    async def withdraw(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(
            interaction,
            lambda seat_view: WithdrawOffer(offer=trading.parse_offer(seat_view, offer, mine=True)),
        )

    @accept.autocomplete("offer")
    @decline.autocomplete("offer")
    async def _offers_to_me(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, trading.suggest_offers)

    @withdraw.autocomplete("offer")
    async def _my_offers(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, partial(trading.suggest_offers, mine=True))
