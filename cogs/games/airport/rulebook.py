"""The pages of `/rules`."""

from games.airport.board import BASES, ROUTES
from games.formatting import listed

CREDIT = (
    "Airport's rules are the work of its makers, whom our rule book does not name. "
    "The track, the cards and nearly all the fares are our reconstruction."
)

_FARES = "\n".join(
    f"{code}{''.join(f'{fare // 1000:3}' for fare in route.fares)}"
    for code, route in sorted(ROUTES.items(), key=lambda item: -item[1].fares[0])
)
_BASES = "; ".join(f"{base.name} serves {listed(base.routes)}" for base in BASES.values())

PAGES = {
    "How to play": """\
You run an airline with $100k and a few jets. Be the first to **announce** a worth of $600k (quick) or $1 \
million (classic).

**1. Place your jets**, one at a time, on the routes of the map.
**2. Take turns to roll** around the track. When anyone lands on a route's square, *every* jet on that \
route earns its fare. The more jets share a route, the less each earns.
**3. Before you roll**, you may:
- **Move** one jet, or **Lease** one for $10k a year
- **Order jets** for $20k each; they arrive in two laps
- use the **Bank**, or **Trade** a jet

Your first jet on a route costs $10k to start up, except in the opening.

In doubt, just **Roll**. The menus show what each choice would earn.""",
    "Fares": f"""\
What each jet earns, in thousands, by the number of jets on its route. Eight fill a route.
```
Jets     1  2  3  4  5  6  7  8
{_FARES}
```
Each route has two squares on the track, so all pay about equally often.

On the map, a route's tag is what each jet there earns now. An unframed one marks a route that nobody is \
flying, and gives what a first jet would earn. A jet with a pause sign is on strike.""",
    "Jets and money": """\
**The jet move.** Once a turn, you may switch a jet's route, send one out from your hangar, or lease one.
**Leases** cost $10k now and at each End of Year. End one at any time by returning any jet.
**Orders** cost $10k down. One End of Year moves them to Assembly; at the next you pay $10k more each and \
they reach your hangar. Jets that you do not pay for are lost.
**Sales.** At any time, sell a jet that you own to the bank for $10k, or offer it to a rival for $10k or more.
**Loans.** Borrow $50k or $100k before you roll. Each $50k costs $5k at End of Year, and $55k to repay.
**A bill that you cannot pay** is met by borrowing and selling. If that is not enough, you are out.""",
    "Squares": f"""\
**End of Year**, landed on or passed: pay interest, leases and deliveries, and your orders advance.
**Airport Card**: a windfall, a bill, or a route pays out.
**Fuel** costs $2k for each jet on a route, **Landing Fees** $1k each, and **Taxes** $10k.
**Maintenance** takes one of your jets off each of two routes. They go to your hangar when you next reach \
that base. {_BASES}.
**Buy Out**: you may take over one rival jet on a route, paying its owner $30k.
**Purchase Options**: you may add one jet to Assembly for each that you have there, at the usual price.
**On Strike**: you earn nothing and cannot move or lease, and rivals' fares ignore your jets. Each turn \
you pay $1k × your roll, and you stay put until you roll at least 6.""",
    "Winning": """\
Your **worth** is your cash, plus $10k for each jet that you own, less $55k for each $50k owed. Leased \
jets and jets in the factory count for nothing.

Reach the target and press **Announce** before you roll. The last airline in business also wins.

A round limit or a time limit ends the game when that round is finished, and no game goes past round 300. \
Then the greatest worth wins, and cash breaks a tie.""",
    "Playing ahead": """\
Plans play your turns the moment they come, so that a game over days keeps moving.

**Place for me**, or **Rank routes**, deals with the opening.
**Plan ahead** holds your next turns. Use its menus, or type `/airport plan` and, say, `lease on NYC-LAX, \
order two, roll; cruise`.
**Cruise** rolls until a jet reaches your hangar, your fares drop by a tenth, or five turns pass. \
`/airport cruise` changes those, and can say where arriving jets go.

A plan stops and asks when a step has become impossible or a rival has taken its route first. It announces \
your win as soon as it can. `/orders` withdraws plans, and answers Buy Out and other decisions for \
you.""",
}
