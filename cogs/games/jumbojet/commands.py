"""The `/jumbojet` commands."""

from collections.abc import Callable, Iterable
from typing import Literal

from discord.app_commands import autocomplete, command, describe

from bot.client import HoldShort
from cogs.games.jumbojet import options
from cogs.games.jumbojet.presenter import JumboView
from cogs.interactions.replies import Interaction
from cogs.play.completers import Completer, from_input
from cogs.play.trading_cog import RIVALS, TradingCog
from cogs.ui.autocomplete import Suggestion
from games.jumbojet.actions import Bid, KeepRights, OpenAuction, Roll, SellToBank, TakePayment
from games.jumbojet.board import MOST_RIGHTS
from games.jumbojet.game import JUMBO_JET
from games.jumbojet.orders import LandingPlan
from games.jumbojet.state import JumboState
from games.language import tr
from games.model import Refusal
from games.reading import parse_sum

_MAKE_ROOM = f"If you hold {MOST_RIGHTS} rights, the one to sell to the bank"
_WHICH_AUCTION = "Which auction, if there are several"


def _cities(suggest: Callable[[JumboView], Iterable[Suggestion]]) -> Completer:
    return from_input(lambda seat_view, _, typed: options.named(suggest(seat_view), typed), match=False)


class JumboCog(TradingCog[JumboState], name="jumbojet", description="Play Jumbo Jet"):
    game = JUMBO_JET
    parse_ware = staticmethod(options.parse_city)

    @command(description="Roll the dice and fly")
    async def roll(self, interaction: Interaction) -> None:
        await self.play(interaction, Roll())

    @command(description="Take the payment for the flight you have landed")
    async def cash(self, interaction: Interaction) -> None:
        await self.play(interaction, TakePayment())

    @command(description="Keep the landing rights for the flight you have landed")
    @describe(sell=_MAKE_ROOM)
    @autocomplete(sell=_cities(options.to_make_room))
    async def keep(self, interaction: Interaction, sell: str | None = None) -> None:
        await self.play(interaction, KeepRights(sell=options.parse_any_city(sell)))

    @command(description="Decide now whether to keep or cash the flight in the air")
    @describe(choice="Leave it out to see both sides first", sell=_MAKE_ROOM)
    @autocomplete(sell=_cities(options.to_make_room))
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

    @command(description="See your flight, cash and rights, and what you can do now")
    async def airline(self, interaction: Interaction) -> None:
        await self.open_page(interaction)

    @command(description="Sell landing rights to the bank for half the schedule's payment")
    @describe(city="One of yours")
    @autocomplete(city=_cities(options.to_sell))
    async def sell(self, interaction: Interaction, city: str) -> None:
        await self.play(interaction, SellToBank(city=options.parse_city(city)))

    @command(description="Auction landing rights by sealed bids, from the bank's price up")
    @describe(city="One of yours")
    @autocomplete(city=_cities(options.to_auction))
    async def auction(self, interaction: Interaction, city: str) -> None:
        await self.play(interaction, OpenAuction(city=options.parse_city(city)))

    @command(description="Seal your one bid in an auction")
    @describe(amount="Such as 25000 or 25k", city=_WHICH_AUCTION)
    @autocomplete(amount=from_input(options.bids, match=False), city=_cities(options.lots))
    async def bid(self, interaction: Interaction, amount: str, city: str | None = None) -> None:
        await self.play(
            interaction,
            lambda seat_view: Bid(auction=options.parse_auction(seat_view, city), amount=parse_sum(amount)),
        )

    @command(name="pass", description="Make no bid in an auction")
    @describe(city=_WHICH_AUCTION)
    @autocomplete(city=_cities(options.lots))
    async def no_bid(self, interaction: Interaction, city: str | None = None) -> None:
        await self.play(interaction, lambda seat_view: Bid(auction=options.parse_auction(seat_view, city)))

    @command(description="Offer to sell, buy or swap landing rights")
    @describe(
        player="Who it is for", give="Your city", take="Their city", price="Such as 25k; none for a swap"
    )
    @autocomplete(player=RIVALS, give=_cities(options.to_sell), take=from_input(options.to_buy, match=False))
    async def offer(
        self,
        interaction: Interaction,
        player: str,
        give: str | None = None,
        take: str | None = None,
        price: str | None = None,
    ) -> None:
        # A forgotten price must not give a city away.
        if price is None and (give is None) != (take is None):
            raise Refusal(tr("Name a `price`, such as `25k`. For a gift it can be `0`."))
        await self.make_offer(interaction, player, give, take, price)


async def setup(bot: HoldShort) -> None:
    await bot.add_cog(JumboCog())
