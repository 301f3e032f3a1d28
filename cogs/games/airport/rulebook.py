"""The pages of `/rules`."""

from games.airport.board import BASES, CIRCLES, LAST_ROUND, ROUTES, STRIKE_ENDS_AT, TARGETS, TRACK, dollars
from games.airport.house_rules import AirportRules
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
_COSTS = "\n".join(
    f"**{square.name}**: pay {dollars(square.per_jet)} for each of your jets on a route."
    if square.per_jet
    else f"**{square.name}**: pay {dollars(square.flat)}."
    for square in {square.name: square for square in TRACK if square.kind == "cost"}.values()
)
_SWITCHED_OFF = "in this game nothing happens here."

_PAGES = {
    "How to play": """\
You run an airline with {starting_cash} and a few jets. Be the first to **announce** a worth of {target}.

**1. Place your jets**, one at a time, on the routes of the map.
**2. Take turns to roll** around the track. When anyone lands on a route's square, *every* jet on that \
route earns its fare. The more jets share a route, the less each earns.
**3. Before you roll**, you may:
- **Move** one jet, or **Lease** one for {lease_fee} a year
- **Order jets** for {jet_price} each; they arrive in two laps
- use the **Bank**, or **Trade** a jet

Your first jet on a route costs {start_up} to start up, except in the opening.

In doubt, just **Roll**. The menus show what each choice would earn.""",
    "Fares": f"""\
What each jet earns, in thousands, by the number of jets on its route. {CIRCLES} fill a route.
```
Jets     1  2  3  4  5  6  7  8
{_FARES}
```
Each route has two squares on the track, so all pay about equally often.

On the map, a route's tag is what each jet there earns now. An unframed one marks a route that nobody is \
flying, and gives what a first jet would earn. A jet with a pause sign is on strike.""",
    "Jets and money": """\
**The jet move.** Once a turn, you may switch a jet's route, send one out from your hangar, or lease one.
**Leases** cost {lease_fee} now and at each End of Year. End one at any time by returning any jet.
**Orders** cost {down_payment} down. One End of Year moves them to Assembly; at the next you pay {balance} \
more each and they reach your hangar. {forfeits}
**Sales.** At any time, sell a jet that you own to the bank for {jet_value}, or offer it to a rival for \
that or more.
**Loans.** {loans}
**A bill that you cannot pay** is met by borrowing and selling. If that is not enough, you are out.""",
    "Squares": """\
**End of Year**, landed on or passed: pay interest, leases and deliveries, and your orders advance.
**Airport Card**: a windfall, a bill, or a route pays out.
{costs}
**Maintenance** takes one of your jets off each of two routes. They go to your hangar when you next reach \
that base. {bases}.
**Buy Out**: {buy_out}
**Purchase Options**: you may add one jet to Assembly for each that you have there, at the usual price.
**On Strike**: {strike}""",
    "Winning": """\
Your **worth** is your cash, plus {jet_value} for each jet that you own, less {repayment} for each {loan} \
owed. Leased jets and jets in the factory count for nothing.

Reach the target and press **Announce** before you roll. The last airline in business also wins.

A round limit or a time limit ends the game when that round is finished, and no game goes past round \
{last_round}. Then the greatest worth wins, and cash breaks a tie.""",
    "Playing ahead": """\
Your **flight plan** holds your next three turns, and plays each the moment it comes. On your turn, the \
blue button plays the suggested line and files the next two.

**Flight plan** opens yours in private, on anyone's turn. Top it up whenever you look in, and nobody waits \
for you. Its menu changes any line, your opening list, where hangar jets go, a factory order, and your \
answers to Buy Out and Purchase Options, which start as a pass. **Suggest** fills it in as the captain would.

A step that no longer fits is skipped, and **Since your last turn** says why. The plan borrows for a bill \
before it asks you, and announces your win as soon as it can.

You can also type `/airport plan` and, say, `lease on NYC-LAX, order two, roll; cruise`. `/orders` withdraws \
a plan.""",
}


def loan_terms(rules: AirportRules) -> str:
    if not rules.loan_limit:
        return "The bank does not lend in this game."
    return (
        f"Before a roll you may borrow up to {dollars(rules.loan_limit)}. Each {dollars(rules.loan)} costs "
        f"{dollars(rules.interest)} a year, and {dollars(rules.loan + rules.interest)} to repay."
    )


def pages(rules: AirportRules) -> dict[str, str]:
    sums = ("starting_cash", "lease_fee", "start_up", "down_payment", "balance", "jet_value", "loan")
    targets = listed((f"{dollars(target)} ({length})" for length, target in TARGETS.items()), "or")
    buy_out = f"you may take over one rival jet on a route, paying its owner {dollars(rules.buy_out_price)}."
    strike = (
        "you earn nothing and cannot move or lease, and rivals' fares ignore your jets. Each turn you pay "
        f"{dollars(rules.union_rate)} × your roll, and you stay put until you roll at least {STRIKE_ENDS_AT}."
    )
    terms = {name: dollars(getattr(rules, name)) for name in sums} | {
        "target": dollars(rules.target) if rules.target else targets,
        "jet_price": dollars(rules.down_payment + rules.balance),
        "repayment": dollars(rules.loan + rules.interest),
        "loans": loan_terms(rules),
        "forfeits": "You may forfeit any of them instead."
        if rules.may_forfeit
        else "Jets that you cannot pay for are lost.",
        "buy_out": buy_out if rules.buy_out else _SWITCHED_OFF,
        "strike": strike if rules.strikes else _SWITCHED_OFF,
        "costs": _COSTS,
        "bases": _BASES,
        "last_round": str(LAST_ROUND),
    }
    return {title: page.format(**terms) for title, page in _PAGES.items()}
