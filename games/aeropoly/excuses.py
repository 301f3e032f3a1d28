"""Why a player went nowhere, by card. Each phrase follows a name, and a brief one may follow several."""

from games.language import lazy, lazyc, tr, trn


def in_full(card: str, name: str, plane: str) -> str:
    """Return the sentence for a card that held a player up."""
    return {
        "snow": tr("{player} spent the turn scraping ice off {plane}.", player=name, plane=plane),
        "rain": tr("{player} watched rain squalls from the pilots' lounge.", player=name),
        "imc": tr(
            "{player} met instrument weather, which {plane} is not rated for.", player=name, plane=plane
        ),
        "tops": tr("{player} could not coax {plane} over the cloud tops.", player=name, plane=plane),
        "squall": tr("{player} took one look at a squall line and ordered coffee.", player=name),
        "minor": tr("{player} found a part left over after minor repairs.", player=name),
        "radio": tr("{player} said “radio check” to nobody at all.", player=name),
        "major": tr("{player} heard the mechanic whistle: major repairs.", player=name),
        "ramp": tr("{player} met an FAA inspector on the ramp, with the paperwork at home.", player=name),
        "priority": tr("{player} held for an Angel Flight with priority.", player=name),
        "no_plan": tr("{player} filed a flight plan that ATC has never heard of.", player=name),
        "deer": tr("{player} waited for a deer to finish with the runway.", player=name),
        "disabled": tr("{player} queued behind a disabled aircraft.", player=name),
        "bust": tr("{player} busted restricted airspace and met two fighters.", player=name),
        "vip": tr("{player} stayed on the ground for Air Force One.", player=name),
    }[card]


BRIEFLY = {
    "snow": lazyc("an excuse, in a list after one or more names", "scraped ice"),
    "rain": lazyc("an excuse, in a list after one or more names", "got rained on"),
    "imc": lazyc("an excuse, in a list after one or more names", "got fogged in"),
    "tops": lazyc("an excuse, in a list after one or more names", "couldn't top the clouds"),
    "squall": lazyc("an excuse, in a list after one or more names", "hid from a squall line"),
    "minor": lazyc("an excuse, in a list after one or more names", "chased a rattle"),
    "radio": lazyc("an excuse, in a list after one or more names", "thumped the radio"),
    "major": lazyc("an excuse, in a list after one or more names", "had the engine in bits"),
    "priority": lazyc("an excuse, in a list after one or more names", "held for an Angel Flight"),
    "no_plan": lazyc("an excuse, in a list after one or more names", "lost the flight plan"),
    "deer": lazyc("an excuse, in a list after one or more names", "yielded to a deer"),
    "disabled": lazyc("an excuse, in a list after one or more names", "found the runway blocked"),
    "vip": lazyc("an excuse, in a list after one or more names", "waited for the President"),
    "reroute": lazyc("an excuse, in a list after one or more names", "got rerouted from Go to Go"),
}


def headings(turns: int) -> tuple[str, ...]:
    return (
        trn("{count} turn on the ground.", "{count} turns on the ground.", turns),
        trn("{count} turn, no miles.", "{count} turns, no miles.", turns),
        trn("{count} turn of hangar talk.", "{count} turns of hangar talk.", turns),
        trn("{count} turn with the chocks in.", "{count} turns with the chocks in.", turns),
        trn("{count} turn of vending-machine coffee.", "{count} turns of vending-machine coffee.", turns),
    )


HOLDING = (
    lazy("so close, still holding short"),
    lazy("hold short, traffic on final"),
    lazy("number nine for departure"),
    lazy("the tower says stand by"),
    lazy("any other time, a fine roll"),
)
"""For an entry throw of 2 to 6."""
