"""Why a player went nowhere, by card. Each phrase follows a name, and a brief one may follow several."""

IN_FULL = {
    "snow": "spent the turn scraping ice off {plane}",
    "rain": "watched rain squalls from the pilots' lounge",
    "imc": "met instrument weather, which {plane} is not rated for",
    "tops": "could not coax {plane} over the cloud tops",
    "squall": "took one look at a squall line and ordered coffee",
    "minor": "found a part left over after minor repairs",
    "radio": "said “radio check” to nobody at all",
    "major": "heard the mechanic whistle: major repairs",
    "ramp": "met an FAA inspector on the ramp, with the paperwork at home",
    "priority": "held for an Angel Flight with priority",
    "no_plan": "filed a flight plan that ATC has never heard of",
    "deer": "waited for a deer to finish with the runway",
    "disabled": "queued behind a disabled aircraft",
    "bust": "busted restricted airspace and met two fighters",
    "vip": "stayed on the ground for Air Force One",
}

BRIEFLY = {
    "snow": "scraped ice",
    "rain": "got rained on",
    "imc": "got fogged in",
    "tops": "couldn't top the clouds",
    "squall": "hid from a squall line",
    "minor": "chased a rattle",
    "radio": "thumped the radio",
    "major": "had the engine in bits",
    "priority": "held for an Angel Flight",
    "no_plan": "lost the flight plan",
    "deer": "yielded to a deer",
    "disabled": "found the runway blocked",
    "vip": "waited for the President",
    "reroute": "got rerouted from Go to Go",
}

HEADINGS = (
    "{turns} on the ground.",
    "{turns}, no miles.",
    "{turns} of hangar talk.",
    "{turns} with the chocks in.",
    "{turns} of vending-machine coffee.",
)

HOLDING = (
    "so close, still holding short",
    "hold short, traffic on final",
    "number nine for departure",
    "the tower says stand by",
    "any other time, a fine roll",
)
"""For an entry throw of 2 to 6."""
