"""Aeropoly's lesson, and what a player's first game says of each kind of decision."""

from collections.abc import Callable, Sequence

from games.aeropoly import events as ev
from games.aeropoly.actions import PlayWild
from games.aeropoly.box import AIRCRAFT, FINISH, GO
from games.aeropoly.game import AEROPOLY
from games.aeropoly.house_rules import STANDARD
from games.aeropoly.navigation import Landing, landing, playable_dice
from games.aeropoly.state import AeropolyState
from games.formatting import lazy_money
from games.language import lazy
from games.lessons import LEARNER, Lesson, Stop, happened
from games.model import Event

TIPS = {
    "roll": lazy(
        "The cards that come with a roll often ground you. That is the weather, and happens to everyone."
    ),
    "die": lazy(
        "You fly one die, never the sum. Each button says where it leads, and a red one leads to trouble."
    ),
    "wild": lazy("A wild card cancels the missed turns of one card. It is worth most against a long delay."),
    "air_force_one": lazy(
        "Every plane gives way to Air Force One. You choose whether it costs you time or distance."
    ),
    "chance": lazy("On Chance you draw one more card, from the deck that you choose."),
    "jail": lazy(
        "A jail card or the fine gets you out with your turn intact. The dice are free, but seldom do."
    ),
    "buy": lazy("Once a turn you may buy two more dice, which come with no cards."),
    "buy_first": lazy("In this game you may buy a roll before your own, even on a turn that you must miss."),
}


def _dice(wanted: Callable[[list[Landing]], bool]) -> Callable[[AeropolyState, Sequence[Event]], bool]:
    """Return a `Stop.when` for two different dice, whose landings are as wanted."""

    def when(view: AeropolyState, _: Sequence[Event]) -> bool:
        landings = [landing(view, LEARNER, die) for die in playable_dice(view)]
        return len({found.space for found in landings}) == 2 and wanted(landings)

    return when


def _first_move(view: AeropolyState, events: Sequence[Event]) -> bool:
    return view.planes[LEARNER].space == GO and _dice(bool)(view, events)


_OWN, _RIVAL = AIRCRAFT["e170"], AIRCRAFT["182t"]

LESSON = Lesson[AeropolyState](
    game=AEROPOLY,
    setup=AEROPOLY.setup(2, "quick", choices=(_OWN.id, _RIVAL.id)),
    left_out=(ev.Seized,),
    stops=(
        Stop(
            text=lazy(
                "You fly the {own} in a race around America, and the first plane back to Go wins. Each"
                " roll is two dice, a Yellow card and a Blue card.",
                own=_OWN.short,
            ),
            kind="roll",
            with_prompt=False,
        ),
        Stop(
            text=lazy(
                "The cards let you fly, so pick **one die**, never the sum. Each button says where it leads."
            ),
            kind="die",
            when=_first_move,
            with_prompt=False,
            merit=lambda state: -sum(len(landing(state, LEARNER, die).passed) for die in state.dice),
        ),
        Stop(
            text=lazy(
                "This time a card has **grounded** you. Weather and air traffic control do that often,"
                " and to everyone."
            ),
            when=happened(ev.Delayed),
            turns=2,
        ),
        Stop(
            text=lazy(
                "Your {own} is a heavy, and the {rival} is a single. Land on a plane of the other kind"
                " to **eat** it: it starts again, and you get an extra turn.",
                own=_OWN.short,
                rival=_RIVAL.short,
            ),
            kind="die",
            when=_dice(lambda landings: any(found.prey for found in landings)),
            introduces=(ev.Eaten,),
            turns=10,
        ),
        Stop(
            text=lazy(
                "The {own} can land only at the airports that are lit on the board. From any other it"
                " **flies on** to the next space that will have it, so a small die can take you far.",
                own=_OWN.short,
            ),
            kind="die",
            when=_dice(lambda landings: any(found.passed for found in landings)),
            turns=4,
        ),
        Stop(
            text=lazy("On **Chance** you draw one more card, from the deck that you choose."),
            kind="chance",
            introduces=(ev.DrewChance,),
            turns=10,
        ),
        Stop(
            text=lazy(
                "A **wild card** is kept until you need it. Play yours now to cancel this delay, or"
                " save it for a longer one."
            ),
            kind="wild",
            turns=10,
            advised=PlayWild,
            introduces=(ev.PlayedWild,),
        ),
        Stop(
            text=lazy(
                "A card, a bill that you cannot pay or Go to Jail puts you in **jail**. Pay {jail_fine}"
                " or hand over a jail card to keep your turn, or else try for doubles.",
                jail_fine=lazy_money(STANDARD.jail_fine),
            ),
            kind="jail",
            introduces=(ev.Jailed,),
            turns=8,
        ),
        Stop(
            text=lazy("Go is in reach, and you need no exact roll. **Fly home.**"),
            kind="die",
            when=_dice(lambda landings: any(found.space >= FINISH for found in landings)),
            turns=60,
        ),
    ),
    closing=lazy(
        "Each corner pays {corner_money}, which you need for the bills in the south."
        " {throw_price} buys an extra roll, and you are asked when one could win. In a lobby you"
        " choose your own aircraft.",
        corner_money=lazy_money(STANDARD.corner_money),
        throw_price=lazy_money(STANDARD.throw_price),
    ),
)
