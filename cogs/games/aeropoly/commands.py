"""`/aeropoly`."""

from functools import partial

from discord.app_commands import Namespace, Range, autocomplete, command, describe

from bot.client import HoldShort
from cogs.games.aeropoly import hangar, presenter
from cogs.games.aeropoly.formatting import label
from cogs.games.aeropoly.presenter import AeropolyView
from cogs.interactions import replies
from cogs.interactions.replies import Interaction
from cogs.messages import trading
from cogs.play.completers import Completer, from_input, from_position
from cogs.play.trading_cog import RIVALS, TradingCog
from cogs.ui.autocomplete import Choices, Suggestion, matching
from games.aeropoly import actions
from games.aeropoly.box import AIRCRAFT, BOARD
from games.aeropoly.game import AEROPOLY
from games.aeropoly.house_rules import STANDARD
from games.aeropoly.market import MARKET
from games.aeropoly.navigation import landing, sparing_dice
from games.aeropoly.state import AeropolyState
from games.aeropoly.wording import place, summary
from games.formatting import format_money
from games.language import lazy, lazyc, tr
from games.model import Action, Refusal
from games.reading import parse_name, squash

Spellings = dict[Action, tuple[str, ...]]
"""What may be typed for each action. Autocomplete sends the first."""

_DICE: Spellings = {
    actions.PLAY_DIE[die]: (str(die), word)
    for die, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)
}
_DECKS: Spellings = {
    actions.DRAW_BLUE: (lazyc("typed: a deck", "blue"), "blue card"),
    actions.DRAW_YELLOW: (lazyc("typed: a deck", "yellow"), "yellow card"),
}
_WAYS_OUT: Spellings = {
    actions.USE_JAIL_CARD: (lazyc("typed: a way out of jail", "card"), "use card", "jail card"),
    actions.PAY_FINE: (lazyc("typed: a way out of jail", "pay"), "fine", "pay fine", str(STANDARD.jail_fine)),
    actions.ROLL: (lazyc("typed: a way out of jail", "doubles"), "roll for doubles", "roll"),
}
_WARE_TITLES = {"wild": lazy("Wild card"), "jail": lazy("Get out of Jail card")}
_WARES = {
    "wild": (
        lazyc("typed: a card to trade", "wild"),
        _WARE_TITLES["wild"],
        "wild card",
        "blue wild",
        "yellow wild",
    ),
    "jail": (lazyc("typed: a card to trade", "jail"), _WARE_TITLES["jail"], "jail card", "get out of jail"),
}


def _legal(kind: str, spellings: Spellings) -> Completer:
    def suggest(seat_view: AeropolyView) -> list[Suggestion]:
        choices = seat_view.choices(seat_view.decision) if seat_view.decision.kind == kind else ()
        return [
            (label(seat_view.state, action), spellings[action][0])
            for action in choices
            if action in spellings
        ]

    return from_position(suggest)


def _my_cards(seat_view: AeropolyView) -> list[Suggestion]:
    return [(_WARE_TITLES[ware], ware) for ware in MARKET.wares(seat_view.state, seat_view.seat)]


def _prices(seat_view: AeropolyView) -> list[Suggestion]:
    return [(format_money(price), str(price)) for price in seat_view.state.rules.usual_card_prices]


def _their_cards(seat_view: AeropolyView, options: Namespace, typed: str) -> list[Suggestion]:
    sellers = (
        [trading.parse_rival(seat_view, options.player)] if options.player else trading.rivals(seat_view)
    )
    held = {ware for seat in sellers for ware in MARKET.wares(seat_view.state, seat)}
    return [(title, ware) for ware, title in _WARE_TITLES.items() if ware in held]


class AeropolyCog(TradingCog[AeropolyState], name="aeropoly", description="Play Aeropoly"):
    game = AEROPOLY
    parse_ware = staticmethod(partial(parse_name, spellings=_WARES, what=lazy("a card to trade")))

    @command(description="Choose your aircraft, before the game starts")
    @describe(name="One of the nine")
    async def aircraft(self, interaction: Interaction, name: str) -> None:
        await self.choose(interaction, hangar.parse_aircraft(name))

    @command(description="See an aircraft's White Card")
    @describe(aircraft="By default, your own")
    async def card(self, interaction: Interaction, aircraft: str | None = None) -> None:
        await replies.acknowledge(interaction)
        await hangar.show(
            interaction, 0, hangar.parse_aircraft(aircraft) if aircraft else await self._own(interaction)
        )

    @command(description="Roll the dice and draw your two cards")
    async def roll(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.ROLL)

    @command(description="Play one of your two dice")
    @describe(die="The number on it")
    @autocomplete(die=_legal("die", _DICE))
    async def fly(self, interaction: Interaction, die: str) -> None:
        await self.play(interaction, partial(_parse_choice, die, _DICE, tr("a face of a die")))

    @command(description="Play neither die, where the rules let you hold")
    async def hold(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.HOLD)

    @command(description="Decline to eat a pair, where the rules leave it to you")
    @describe(die="The die that leads to them, if both do")
    async def spare(self, interaction: Interaction, die: Range[int, 1, 6] | None = None) -> None:
        await self.play(interaction, partial(_spare, die))

    @command(description="Play a wild card against a delay")
    async def wild(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.PLAY_WILD)

    @command(description="Accept a delay")
    async def wait(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.WAIT)

    @command(description="Go back two spaces for Air Force One")
    async def back(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.GO_BACK)

    @command(description="Draw your card on Chance")
    @describe(deck="Blue or Yellow")
    @autocomplete(deck=_legal("chance", _DECKS))
    async def chance(self, interaction: Interaction, deck: str) -> None:
        await self.play(interaction, partial(_parse_choice, deck, _DECKS, tr("a deck")))

    @command(description="Get out of jail")
    @describe(how=f"Use a card, pay {format_money(STANDARD.jail_fine)}, or roll for doubles")
    @autocomplete(how=_legal("jail", _WAYS_OUT))
    async def jail(self, interaction: Interaction, how: str) -> None:
        await self.play(interaction, partial(_way_out, how))

    @command(
        description=f"Buy another roll for {format_money(STANDARD.throw_price)}: now, or after your next move"
    )
    async def buy(self, interaction: Interaction) -> None:
        await self.play(interaction, presenter.buy)

    @command(description="Decline to buy a roll")
    async def done(self, interaction: Interaction) -> None:
        await self.play(
            interaction, lambda view: actions.CARRY_ON if actions.CARRY_ON in view.legal else actions.END_TURN
        )

    @command(description="See where each die would take you, and why")
    async def ahead(self, interaction: Interaction) -> None:
        await self.open_page(interaction, "ahead")

    @command(description="Let the captain fly you part of the way")
    @describe(to="A corner, an airport or a space's number")
    @autocomplete(to=from_position(presenter.cruise_goals))
    async def cruise(self, interaction: Interaction, to: str) -> None:
        await self.play(interaction, lambda seat_view: presenter.cruise(seat_view, to))

    @command(description="Offer to sell, buy or swap a wild or jail card")
    @describe(player="Who it is for", give="Your card", take="Their card", price="The price; none for a swap")
    @autocomplete(
        player=RIVALS,
        give=from_position(_my_cards),
        take=from_input(_their_cards),
        price=from_position(_prices),
    )
    async def offer(
        self,
        interaction: Interaction,
        player: str,
        give: str | None = None,
        take: str | None = None,
        price: str | None = None,
    ) -> None:
        await self.make_offer(interaction, player, give, take, price)

    @aircraft.autocomplete("name")
    @card.autocomplete("aircraft")
    async def _aircraft(self, interaction: Interaction, typed: str) -> Choices:
        return matching(((f"{a.name}: {summary(a)}", a.id) for a in AIRCRAFT.values()), typed)

    async def _own(self, interaction: Interaction) -> str:
        """The aircraft that this person flies here; for anyone else, the first in the box."""
        try:
            seat_view: AeropolyView = AeropolyView.of(await self.view(interaction))
        except Refusal:
            return next(iter(AIRCRAFT))
        return seat_view.state.planes[seat_view.seat].aircraft


def _parse_choice(typed: str, spellings: Spellings, what: str, seat_view: AeropolyView) -> Action:
    """Parse an action. An open choice may also be named by its label, and a die by where it leads."""
    view = seat_view.state
    for action in seat_view.choices(seat_view.decision) if seat_view.on_turn else ():
        names = [label(view, action)]
        if isinstance(action, actions.PlayDie):
            end = landing(view, seat_view.seat, action.die).space
            names += filter(None, (place(end), BOARD[end].code))
        if action in spellings and squash(typed) in (squash(str(name)) for name in names):
            return action
    return parse_name(typed, spellings, what)


def _spare(die: int | None, seat_view: AeropolyView) -> Action:
    dice = sparing_dice(seat_view.state) if seat_view.decision.kind == "die" else []
    if die is None and len(dice) > 1:
        raise Refusal(tr("Both dice lead to a pair, so name the `die`."))
    return actions.Spare(die=die or max(dice, default=0))


def _way_out(typed: str, seat_view: AeropolyView) -> Action:
    # Throwing for doubles is the ordinary roll, which would otherwise start a free player's turn.
    if not seat_view.state.planes[seat_view.seat].jailed:
        raise Refusal(tr("You are not in jail."))
    return _parse_choice(typed, _WAYS_OUT, tr("a way out of jail"), seat_view)


async def setup(bot: HoldShort) -> None:
    await bot.add_cog(AeropolyCog())
