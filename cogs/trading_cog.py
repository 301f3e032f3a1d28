"""The commands that answer offers, for every game with a market. Each game adds its own `offer` command."""

from functools import partial

from discord import app_commands

from cogs import trading
from cogs.game_cog import GameCog, S
from cogs.replies import Interaction
from cogs.suggesting import Choices
from games.offers import AcceptOffer, DeclineOffer, WithdrawOffer


class TradingCog(GameCog[S]):
    @app_commands.command(description="Accept an offer")
    @app_commands.describe(offer="Which, if there are several")
    async def accept(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(interaction, lambda cockpit: AcceptOffer(offer=trading.read_offer(cockpit, offer)))

    @app_commands.command(description="Decline an offer")
    @app_commands.describe(offer="Which, if there are several")
    async def decline(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(interaction, lambda cockpit: DeclineOffer(offer=trading.read_offer(cockpit, offer)))

    @app_commands.command(description="Withdraw an offer of yours")
    @app_commands.describe(offer="Which, if there are several")
    async def withdraw(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(
            interaction, lambda cockpit: WithdrawOffer(offer=trading.read_offer(cockpit, offer, mine=True))
        )

    @accept.autocomplete("offer")
    @decline.autocomplete("offer")
    async def _offers_to_me(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, trading.suggest_offers)

    @withdraw.autocomplete("offer")
    async def _my_offers(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, partial(trading.suggest_offers, mine=True))
