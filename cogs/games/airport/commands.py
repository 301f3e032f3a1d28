"""`/airport`."""

from collections.abc import Callable, Iterable

from discord import app_commands
from discord.app_commands import autocomplete, command, describe, rename

from bot.client import HoldShort
from cogs.games.airport import lobby_opening, menus, plan_editor, planning, suggestions
from cogs.games.airport.menus import AirportView
from cogs.interactions import replies
from cogs.interactions.replies import Interaction
from cogs.messages import trading
from cogs.play.completers import Completer, from_input, from_position
from cogs.play.trading_cog import RIVALS, TradingCog
from cogs.ui.controls import Item
from games.airport import actions as do
from games.airport import rules
from games.airport.board import dollars
from games.airport.cruise import CRUISE_DROP, CRUISE_TURNS
from games.airport.game import AIRPORT
from games.airport.house_rules import STANDARD
from games.airport.plan_lines import MOST_TURNS
from games.airport.spelling import parse_count, parse_place, parse_plan, parse_route, parse_routes
from games.airport.state import AirportState
from games.formatting import format_money
from games.language import tr
from games.model import Action, Refusal
from games.reading import parse_sum

MOST_JETS = 999
_RATE = f"{STANDARD.interest / STANDARD.loan:.0%}"
_AMOUNT = f"{dollars(STANDARD.loan)}, the default, or a multiple of it"


def menu(items: Callable[[AirportView], Iterable[Item]]) -> Completer:
    return from_position(lambda seat_view: suggestions.lines(items(seat_view)))


ROUTE_LISTS = from_input(lambda seat_view, _, typed: suggestions.route_lists(seat_view, typed))


class AirportCog(TradingCog[AirportState], name="airport", description="Play Airport"):
    game = AIRPORT
    parse_ware = staticmethod(parse_place)

    async def step(self, interaction: Interaction, parse: Callable[[], Action]) -> None:
        """Play a step before the roll, unless it would spend a win that could be announced instead."""
        await self.play(interaction, lambda seat_view: _keeping_the_win(seat_view, parse()))

    @command(description="Place one of your opening jets")
    @describe(route="Where it will fly")
    @autocomplete(route=menu(menus.placements))
    async def place(self, interaction: Interaction, route: str) -> None:
        await self.play(interaction, lambda _: do.PlaceJet(route=parse_route(route)))

    @command(description="Roll the dice and move your token")
    @describe(anyway="Roll although you could announce a win")
    async def roll(self, interaction: Interaction, anyway: bool = False) -> None:
        await self.play(interaction, lambda c: do.Roll(anyway=anyway and do.ROLL_ANYWAY in c.legal))

    @command(description="Move one jet, from your hangar or a route")
    @describe(source="Your hangar, or the route that it leaves", to="The route that it joins")
    @rename(source="from")
    @autocomplete(
        source=menu(menus.sources),
        to=from_input(suggestions.destinations),
    )
    async def move(self, interaction: Interaction, source: str, to: str) -> None:
        await self.step(interaction, lambda: do.MoveJet(source=parse_place(source), route=parse_route(to)))

    @command(description=f"Lease a jet for {dollars(STANDARD.lease_fee)} a year and put it on a route")
    @describe(route="Where it will fly")
    @autocomplete(route=menu(menus.leases))
    async def lease(self, interaction: Interaction, route: str) -> None:
        await self.step(interaction, lambda: do.LeaseJet(route=parse_route(route)))

    @command(
        description=f"Order jets from the factory: {dollars(STANDARD.down_payment)} each now, "
        f"and {dollars(STANDARD.balance)} on delivery"
    )
    @describe(jets="How many")
    @autocomplete(jets=menu(menus.orders))
    async def order(self, interaction: Interaction, jets: str) -> None:
        await self.step(
            interaction, lambda: do.OrderJets(count=parse_count(jets, do.MOST_PER_ORDER, tr("jets")))
        )

    @command(description=f"Borrow from the bank at {_RATE} a year")
    @describe(amount=_AMOUNT)
    @autocomplete(amount=from_position(lambda seat_view: suggestions.loans(seat_view, do.Borrow)))
    async def borrow(self, interaction: Interaction, amount: str | None = None) -> None:
        await self.step(interaction, lambda: do.Borrow(amount=parse_sum(amount) if amount else STANDARD.loan))

    @command(description=f"Repay the bank, with {_RATE} interest")
    @describe(amount=_AMOUNT)
    @autocomplete(amount=from_position(lambda seat_view: suggestions.loans(seat_view, do.Repay)))
    async def repay(self, interaction: Interaction, amount: str | None = None) -> None:
        await self.step(interaction, lambda: do.Repay(amount=parse_sum(amount) if amount else STANDARD.loan))

    @command(description="Announce that your airline is worth the target, and win")
    async def announce(self, interaction: Interaction) -> None:
        await self.play(interaction, do.ANNOUNCE)

    @command(description=f"Sell the bank a jet for {dollars(STANDARD.jet_value)}, at any time")
    @describe(jet="Where the jet is")
    @autocomplete(jet=menu(lambda seat_view: menus.jets(seat_view, do.SellJet)))
    async def sell(self, interaction: Interaction, jet: str) -> None:
        await self.play(interaction, lambda _: do.SellJet(source=parse_place(jet)))

    @command(name="end-lease", description="End a lease by returning any one jet, at any time")
    @describe(jet="Where the jet is")
    @autocomplete(jet=menu(lambda seat_view: menus.jets(seat_view, do.EndLease)))
    async def end_lease(self, interaction: Interaction, jet: str) -> None:
        await self.play(interaction, lambda _: do.EndLease(source=parse_place(jet)))

    @command(description="Offer to sell a jet to a rival, at any time")
    @describe(
        player="The buyer",
        jet="Where the jet is",
        price=f"{dollars(STANDARD.jet_value)} or more, such as 20k",
    )
    @autocomplete(
        player=RIVALS,
        jet=from_position(suggestions.wares),
        price=from_position(suggestions.prices),
    )
    async def offer(self, interaction: Interaction, player: str, jet: str, price: str) -> None:
        await self.make_offer(interaction, player, jet, None, price)

    @command(description=f"On Buy Out: take over a rival's jet for {dollars(STANDARD.buy_out_price)}")
    @describe(route="Where the jet flies", rival="Whose jet, if several rivals fly there")
    @autocomplete(
        route=from_position(suggestions.buy_out_routes),
        rival=from_input(suggestions.buy_out_rivals),
    )
    async def buyout(self, interaction: Interaction, route: str, rival: str | None = None) -> None:
        await self.play(interaction, lambda seat_view: _buy_out(seat_view, parse_route(route), rival))

    @command(description="On Purchase Options: put more jets straight into Assembly")
    @describe(jets="How many")
    @autocomplete(jets=menu(menus.options))
    async def options(self, interaction: Interaction, jets: str) -> None:
        await self.play(interaction, lambda _: do.BuyOptions(count=parse_count(jets, MOST_JETS, tr("jets"))))

    @command(name="pass", description="Buy nothing on Buy Out or Purchase Options")
    async def pass_(self, interaction: Interaction) -> None:
        await self.play(interaction, do.PASS)

    @command(description="At a delivery: take some jets and forfeit the rest")
    @describe(jets="How many to pay for")
    @autocomplete(jets=menu(menus.deliveries))
    async def deliver(self, interaction: Interaction, jets: str) -> None:
        await self.play(
            interaction, lambda _: do.TakeDelivery(count=parse_count(jets, MOST_JETS, tr("jets"), least=0))
        )

    @command(description="Pay a bill, borrowing and then selling jets for whatever is missing")
    async def pay(self, interaction: Interaction) -> None:
        await self.play(interaction, do.PAY)

    @command(description="Go out of business, when a bill cannot be met")
    async def fold(self, interaction: Interaction) -> None:
        await self.play(interaction, do.FOLD)

    @command(description="Have your opening jets placed as your turns come")
    @describe(routes="Best first, with commas. Leave it out to have each placed where it earns most")
    @autocomplete(routes=ROUTE_LISTS)
    async def opening(self, interaction: Interaction, routes: str | None = None) -> None:
        await replies.acknowledge(interaction)
        session, ranked = (await self.view(interaction)).session, parse_routes(routes) if routes else []
        if session.status == "lobby":
            await lobby_opening.file_opening(interaction, session.id, ranked)
        else:
            await self.play(interaction, lambda seat_view: planning.opening(seat_view, ranked))

    @command(description="Plan your next turns")
    @describe(steps="Such as: lease on NYC-LAX, order two, roll; cruise. Leave it out to use menus")
    @autocomplete(steps=from_input(lambda _, __, typed: suggestions.plans(typed)))
    async def plan(self, interaction: Interaction, steps: str | None = None) -> None:
        if steps:
            await self.play(interaction, lambda seat_view: planning.next_turns(seat_view, parse_plan(steps)))
        else:
            await self.open_page(interaction, plan_editor.PREFIX)

    @command(
        description=f"Roll until a jet reaches your hangar, your fares drop, or {CRUISE_TURNS} turns pass"
    )
    @describe(
        turns=f"The most turns to roll: {CRUISE_TURNS} unless you say",
        fares=f"The drop that stops it: {CRUISE_DROP}% unless you say",
        hangar_to="Routes for the next jets in your hangar, with commas, so that it need not stop",
    )
    @app_commands.choices(
        fares=[app_commands.Choice(name=label, value=n) for n, label in planning.DROPS.items()]
    )
    @autocomplete(hangar_to=ROUTE_LISTS)
    async def cruise(
        self,
        interaction: Interaction,
        turns: app_commands.Range[int, 1, MOST_TURNS] = CRUISE_TURNS,
        fares: int = CRUISE_DROP,
        hangar_to: str | None = None,
    ) -> None:
        await self.play(
            interaction,
            lambda c: planning.cruise(c, turns, fares, parse_routes(hangar_to) if hangar_to else ()),
        )

    @command(description="Name your airline")
    @describe(name="Its name on the board and in posts")
    async def name(self, interaction: Interaction, name: str) -> None:
        await self.name_airline(interaction, name)


def _keeping_the_win(seat_view: AirportView, step: Action) -> Action:
    view, seat = seat_view.state, seat_view.seat
    if do.ANNOUNCE in seat_view.legal and not rules.can_announce(rules.rehearse(view, seat, step), seat):
        raise Refusal(
            tr(
                "You are worth {worth}, and that would cost you the win. Use `/airport announce`.",
                worth=format_money(view.worth(seat)),
            )
        )
    return step


def _buy_out(seat_view: AirportView, route: str, rival: str | None) -> do.BuyOut:
    if rival:
        return do.BuyOut(route=route, rival=trading.parse_rival(seat_view, rival))
    owners = set(seat_view.state.routes[route]) - {seat_view.seat}
    if len(owners) > 1 and seat_view.decision.kind == "buyout":
        raise Refusal(tr("Several rivals fly {route}, so name the `rival` too.", route=route))
    return do.BuyOut(route=route, rival=min(owners, default=seat_view.seat))


async def setup(bot: HoldShort) -> None:
    await bot.add_cog(AirportCog())
