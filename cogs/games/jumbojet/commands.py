"""The `/jumbojet` commands."""

from collections.abc import Callable, Iterable
from typing import Literal

from discord import app_commands

from bot.client import HoldShort
from cogs.games.jumbojet import options
from cogs.games.jumbojet.presenter import JumboView
from cogs.interactions.replies import Interaction
from cogs.messages import trading
from cogs.play.trading_cog import TradingCog
from cogs.ui.autocomplete import Choices, Suggestion
from games.jumbojet.actions import Bid, KeepRights, OpenAuction, Roll, SellToBank, TakePayment
from games.jumbojet.game import JUMBO_JET
from games.jumbojet.orders import LandingPlan
from games.jumbojet.state import JumboState
from games.offers import MakeOffer
from games.reading import parse_sum

_MAKE_ROOM = "If you hold eight rights, the one to sell to the bank"
_WHICH_AUCTION = "Which auction, if there are several"


class JumboCog(TradingCog[JumboState], name="jumbojet", description="Play Jumbo Jet"):
    game = JUMBO_JET

    @app_commands.command(description="Roll the dice and fly")
    async def roll(self, interaction: Interaction) -> None:
        await self.play(interaction, Roll())

    @app_commands.command(description="Take the payment for the flight you have landed")
    async def cash(self, interaction: Interaction) -> None:
        await self.play(interaction, TakePayment())

    @app_commands.command(description="Keep the landing rights for the flight you have landed")
    @app_commands.describe(sell=_MAKE_ROOM)
    async def keep(self, interaction: Interaction, sell: str | None = None) -> None:
        await self.play(interaction, KeepRights(sell=options.parse_any_city(sell)))

    @app_commands.command(description="Decide now whether to keep or cash the flight in the air")
    @app_commands.describe(choice="Leave it out to see both sides first", sell=_MAKE_ROOM)
    async def plan(
        self, interaction: Interaction, choice: Literal["keep", "cash"] | None = None, sell: str | None = None
    ) -> None:
        if choice is None and sell is None:
            await self.open_page(interaction, "plan")
            return
        keep, city = choice != "cash", options.parse_any_city(sell)
        await self.play(
            interaction,
            lambda seat_view: LandingPlan.make(seat_view.state, seat_view.seat, keep=keep, sell=city),
        )

    @app_commands.command(description="See your flight, cash and rights, and what you can do now")
    async def airline(self, interaction: Interaction) -> None:
        await self.open_page(interaction)

    @app_commands.command(description="Sell landing rights to the bank for half the schedule's payment")
    @app_commands.describe(city="One of yours")
    async def sell(self, interaction: Interaction, city: str) -> None:
        await self.play(interaction, SellToBank(city=options.parse_city(city)))

    @app_commands.command(description="Auction landing rights by sealed bids, from the bank's price up")
    @app_commands.describe(city="One of yours")
    async def auction(self, interaction: Interaction, city: str) -> None:
        await self.play(interaction, OpenAuction(city=options.parse_city(city)))

    @app_commands.command(description="Seal your one bid in an auction")
    @app_commands.describe(amount="Such as 25000 or 25k", city=_WHICH_AUCTION)
    async def bid(self, interaction: Interaction, amount: str, city: str | None = None) -> None:
        await self.play(
            interaction,
            lambda seat_view: Bid(auction=options.parse_auction(seat_view, city), amount=parse_sum(amount)),
        )

    @app_commands.command(name="pass", description="Make no bid in an auction")
    @app_commands.describe(city=_WHICH_AUCTION)
    async def no_bid(self, interaction: Interaction, city: str | None = None) -> None:
        await self.play(interaction, lambda seat_view: Bid(auction=options.parse_auction(seat_view, city)))

    @app_commands.command(description="Offer to sell, buy or swap landing rights")
    @app_commands.describe(
        player="Who it is for", give="Your city", take="Their city", price="Such as 25k; none for a swap"
    )
    async def offer(
        self,
        interaction: Interaction,
        player: str,
        give: str | None = None,
        take: str | None = None,
        price: str | None = None,
    ) -> None:
        def offer(seat_view: JumboView) -> MakeOffer:
            return options.parse_offer(trading.parse_rival(seat_view, player), give, take, price)

        await self.play(interaction, offer)

    @keep.autocomplete("sell")
    @plan.autocomplete("sell")
    async def _to_make_room(self, interaction: Interaction, typed: str) -> Choices:
        return await self._cities(interaction, typed, options.to_make_room)

    @sell.autocomplete("city")
    @offer.autocomplete("give")
    async def _to_sell(self, interaction: Interaction, typed: str) -> Choices:
        return await self._cities(interaction, typed, options.to_sell)

    @auction.autocomplete("city")
    async def _to_auction(self, interaction: Interaction, typed: str) -> Choices:
        return await self._cities(interaction, typed, options.to_auction)

    @bid.autocomplete("city")
    @no_bid.autocomplete("city")
    async def _lots(self, interaction: Interaction, typed: str) -> Choices:
        return await self._cities(interaction, typed, options.lots)

    @bid.autocomplete("amount")
    async def _bids(self, interaction: Interaction, typed: str) -> Choices:
        city = interaction.namespace.city
        return await self.suggest(interaction, "", lambda seat_view: options.bids(seat_view, city, typed))

    @offer.autocomplete("player")
    async def _rivals(self, interaction: Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, trading.suggest_rivals)

    @offer.autocomplete("take")
    async def _to_buy(self, interaction: Interaction, typed: str) -> Choices:
        player = interaction.namespace.player
        return await self._cities(interaction, typed, lambda seat_view: options.to_buy(seat_view, player))

    async def _cities(
        self, interaction: Interaction, typed: str, found: Callable[[JumboView], Iterable[Suggestion]]
    ) -> Choices:
        """Matched by the city alone, since each line also names its neighbours."""
        return await self.suggest(interaction, "", lambda seat_view: options.named(found(seat_view), typed))


async def setup(bot: HoldShort) -> None:
    await bot.add_cog(JumboCog())
