"""The White Cards, which anyone may look at, in a game or not."""

from functools import partial

from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui.controls import BACK, Button, Handler, Item, Menu, Message, Picture
from cogs.ui.errors import Retired
from games.aeropoly.box import AIRCRAFT, BOARD, CLOUD_TOPS, Aircraft
from games.aeropoly.wording import classes, summary, too_short
from games.formatting import listed
from games.reading import parse_name
from images.aeropoly.white_card import white_card

HANDLER = "white_card"


def button(aircraft: str) -> Button:
    return Button(f"About {AIRCRAFT[aircraft].called}", Handler(HANDLER, aircraft), emoji="🛩️")


def parse_aircraft(typed: str) -> str:
    """Parse an aircraft from its name, its short name, any word of either, or its autocomplete line."""
    spellings = {
        a.id: [a.name, a.short, a.id, *a.name.split(), *_ALSO.get(a.id, ())] for a in AIRCRAFT.values()
    }
    return parse_name(typed.partition(":")[0], spellings, "one of the nine aircraft")


@handler(HANDLER)
async def show(interaction: Interaction, session_id: int, aircraft_id: str) -> None:
    if aircraft_id not in AIRCRAFT:
        raise Retired
    aircraft = AIRCRAFT[aircraft_id]
    others = [
        Item(a.name, Handler(HANDLER, a.id), summary(a), selected=a is aircraft) for a in AIRCRAFT.values()
    ]
    alt = f"The White Card of the {aircraft.name}, drawn from the side. {summary(aircraft)}"
    panel = Message(
        _specifications(aircraft),
        [Menu("Another aircraft", others), *([BACK] if session_id else [])],
        Picture(partial(white_card, aircraft_id), alt, "card.png"),
    )
    await replies.show(interaction, panel, session_id)


_ALSO = {
    "cub": ("Piper Cub", "PA-18"),
    "pacer": ("Piper Pacer",),
    "182t": ("Cessna 182T", "C182", "Skylane"),
    "arrow": ("Piper Arrow",),
    "mirage": ("Piper Mirage",),
    "e170": ("170", "Embraer 170"),
    "777": ("B777",),
    "af1": ("747", "Boeing 747", "Air Force 1"),
}


def _specifications(aircraft: Aircraft) -> str:
    airports = [space for space in BOARD if space.kind == "airport"]
    usable = sum(not aircraft.barrier(space) for space in airports)
    kind, prey = ("heavy", "singles") if aircraft.heavy else ("single", "heavies")
    lines = [
        f"### {aircraft.name}, {aircraft.year}",
        f"{aircraft.horsepower:,} hp · ceiling {aircraft.ceiling:,} ft · "
        f"take-off {aircraft.takeoff:,} ft · landing {aircraft.landing:,} ft",
        f"- Lands at {classes(aircraft)}: {usable} of the {len(airports)} airports.",
        f"- A {kind}: it eats {prey}, and they eat it.",
    ]
    if short := too_short(aircraft):
        lines.append(f"- Too short: {listed(f'{field.name} ({field.runway:,} ft)' for field in short)}.")
    weather = {"instrument weather": aircraft.instruments, "cloud tops": aircraft.ceiling > CLOUD_TOPS}
    if stopped := [name for name, able in weather.items() if not able]:
        lines.append(f"- Stopped by {listed(stopped)}.")
    return "\n".join(lines)
