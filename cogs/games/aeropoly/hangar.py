"""The White Cards, which anyone may look at, in a game or not."""

from functools import partial

from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui.controls import BACK, Button, Handler, Item, Menu, Message, Picture
from cogs.ui.errors import Retired
from games.aeropoly.box import AIRCRAFT, BOARD, CLOUD_TOPS, Aircraft
from games.aeropoly.wording import classes, summary, too_short
from games.formatting import format_number, listed
from games.language import tr
from games.reading import parse_name
from images.aeropoly.white_card import white_card

HANDLER = "white_card"


def button(aircraft: str) -> Button:
    return Button(
        tr("About {aircraft}", aircraft=AIRCRAFT[aircraft].called), Handler(HANDLER, aircraft), emoji="🛩️"
    )


def parse_aircraft(typed: str) -> str:
    """Parse an aircraft from its name, its short name, any word of either, or its autocomplete line."""
    spellings = {
        a.id: [a.name, a.short, a.id, *a.name.split(), *_ALSO.get(a.id, ())] for a in AIRCRAFT.values()
    }
    return parse_name(typed.partition(":")[0], spellings, tr("one of the nine aircraft"))


@handler(HANDLER)
async def show(interaction: Interaction, session_id: int, aircraft_id: str) -> None:
    if aircraft_id not in AIRCRAFT:
        raise Retired
    aircraft = AIRCRAFT[aircraft_id]
    others = [
        Item(a.name, Handler(HANDLER, a.id), summary(a), selected=a is aircraft) for a in AIRCRAFT.values()
    ]
    alt = (
        tr("The White Card of the {aircraft}, drawn from the side.", aircraft=aircraft.name)
        + f" {summary(aircraft)}"
    )
    panel = Message(
        _specifications(aircraft),
        [Menu(tr("Another aircraft"), others), *([BACK] if session_id else [])],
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

    lines = [
        f"### {aircraft.name}, {aircraft.year}",
        tr(
            "{horsepower} hp · ceiling {ceiling} ft · take-off {takeoff} ft · landing {landing} ft",
            horsepower=format_number(aircraft.horsepower),
            ceiling=format_number(aircraft.ceiling),
            takeoff=format_number(aircraft.takeoff),
            landing=format_number(aircraft.landing),
        ),
        "- "
        # Translators: {classes} are kinds of airport, such as "C, D and grass".
        + tr(
            "Lands at {classes}: {usable} of the {total} airports.",
            classes=classes(aircraft),
            usable=usable,
            total=len(airports),
        ),
        "- " + tr("A heavy: it eats singles, and they eat it.")
        if aircraft.heavy
        else "- " + tr("A single: it eats heavies, and they eat it."),
    ]
    if short := too_short(aircraft):
        fields = listed(
            tr("{airport} ({runway} ft)", airport=field.name, runway=format_number(field.runway))
            for field in short
        )
        # Translators: their runways are too short for this aircraft.
        lines.append("- " + tr("Too short: {airports}.", airports=fields))
    weather = {
        tr("instrument weather"): aircraft.instruments,
        tr("cloud tops"): aircraft.ceiling > CLOUD_TOPS,
    }
    if stopped := [name for name, able in weather.items() if not able]:
        # Translators: {weather} is "instrument weather", "cloud tops" or both.
        lines.append("- " + tr("Stopped by {weather}.", weather=listed(stopped)))
    return "\n".join(lines)
