"""The trading commands of every game with a market. Each game declares its own `offer` options."""

from collections.abc import Callable
from functools import partial

from discord.app_commands import autocomplete, command, describe

from cogs.interactions.replies import Interaction
from cogs.messages import trading
from cogs.play.completers import from_position
from cogs.play.game_cog import GameCog, S
from cogs.ui.seat_view import SeatView
from games.offers import AcceptOffer, DeclineOffer, MakeOffer, WithdrawOffer
from games.reading import parse_sum

RIVALS = from_position(trading.suggest_rivals)


class TradingCog(GameCog[S]):
    parse_ware: Callable[[str], str]

    @command(description="Accept an offer")
    @describe(offer="Which, if there are several")
    @autocomplete(offer=from_position(trading.suggest_offers))
    async def accept(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(
            interaction, lambda seat_view: AcceptOffer(offer=trading.parse_offer(seat_view, offer))
        )

    @command(description="Decline an offer")
    @describe(offer="Which, if there are several")
    @autocomplete(offer=from_position(trading.suggest_offers))
    async def decline(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(
            interaction, lambda seat_view: DeclineOffer(offer=trading.parse_offer(seat_view, offer))
        )

    @command(description="Withdraw an offer of yours")
    @describe(offer="Which, if there are several")
    @autocomplete(offer=from_position(partial(trading.suggest_offers, mine=True)))
    async def withdraw(self, interaction: Interaction, offer: str | None = None) -> None:
        await self.play(
            interaction,
            lambda seat_view: WithdrawOffer(offer=trading.parse_offer(seat_view, offer, mine=True)),
        )

    async def make_offer(
        self, interaction: Interaction, player: str, give: str | None, take: str | None, price: str | None
    ) -> None:
        """Make the offer that was typed into the game's `offer` command."""

        def offer(seat_view: SeatView[S]) -> MakeOffer:
            return MakeOffer(
                to=trading.parse_rival(seat_view, player),
                give=self.parse_ware(give) if give else None,
                take=self.parse_ware(take) if take else None,
                price=parse_sum(price) if price else 0,
            )

        await self.play(interaction, offer)
