"""The pages of `/rules`."""

from collections.abc import Mapping

from cogs.ui.text import length_name
from games.airport.board import BASES, CIRCLES, LAST_ROUND, ROUTES, STRIKE_ENDS_AT, TARGETS, TRACK, dollars
from games.airport.house_rules import AirportRules
from games.formatting import listed
from games.language import lazy, tr

CREDIT = lazy(
    "Airport's rules are the work of its makers, whom our rule book does not name. The "
    "track, the cards and nearly all the fares are our reconstruction."
)

_FARES = "\n".join(
    f"{code}{''.join(f'{fare // 1000:3}' for fare in route.fares)}"
    for code, route in sorted(ROUTES.items(), key=lambda item: -item[1].fares[0])
)
_SWITCHED_OFF = lazy("in this game nothing happens here.")


def _pages(terms: Mapping[str, object]) -> dict[str, str]:
    return {
        tr("How to play"): tr(
            """\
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
            **terms,
        ),
        # Translators: {circles} is a number of jets, and {fares} a table.
        tr("Fares"): tr(
            """\
What each jet earns, in thousands, by the number of jets on its route. {circles} fill a route.
{fares}
Each route has two squares on the track, so all pay about equally often.

On the map, a route's tag is what each jet there earns now. An unframed one marks a route that nobody is \
flying, and gives what a first jet would earn. A jet with a pause sign is on strike.""",
            **terms,
        ),
        # Translators: {forfeits} and {loans} are whole sentences.
        tr("Jets and money"): tr(
            """\
**The jet move.** Once a turn, you may switch a jet's route, send one out from your hangar, or lease one.
**Leases** cost {lease_fee} now and at each End of Year. End one at any time by returning any jet.
**Orders** cost {down_payment} down. One End of Year moves them to Assembly; at the next you pay {balance} \
more each and they reach your hangar. {forfeits}
**Sales.** At any time, sell a jet that you own to the bank for {jet_value}, or offer it to a rival for \
that or more.
**Loans.** {loans}
**A bill that you cannot pay** is met by borrowing and selling. If that is not enough, you are out.""",
            **terms,
        ),
        # Translators: {costs} is whole lines, {bases} a list, and {buy_out} and {strike} are sentences.
        tr("Squares"): tr(
            """\
**End of Year**, landed on or passed: pay interest, leases and deliveries, and your orders advance.
**Airport Card**: a windfall, a bill, or a route pays out.
{costs}
**Maintenance** takes one of your jets off each of two routes. They go to your hangar when you next reach \
that base. {bases}.
**Buy Out**: {buy_out}
**Purchase Options**: you may add one jet to Assembly for each that you have there, at the usual price.
**On Strike**: {strike}""",
            **terms,
        ),
        tr("Winning"): tr(
            """\
Your **worth** is your cash, plus {jet_value} for each jet that you own, less {repayment} for each {loan} \
owed. Leased jets and jets in the factory count for nothing.

Reach the target and press **Announce** before you roll. The last airline in business also wins.

A round limit or a time limit ends the game when that round is finished, and no game goes past round \
{last_round}. Then the greatest worth wins, and cash breaks a tie.""",
            **terms,
        ),
        tr("Playing ahead"): tr(
            """\
Your **flight plan** holds your next three turns, and plays each the moment it comes. On your turn, the \
blue button plays the suggested line and files the next two.

**Flight plan** opens yours in private, on anyone's turn. Top it up whenever you look in, and nobody waits \
for you. Its menu changes any line, your opening list, where hangar jets go, a factory order, and your \
answers to Buy Out and Purchase Options. **Suggest** fills it in as the captain would.

A step that no longer fits is skipped, and **Since your last turn** says why. The plan borrows for a bill \
before it asks you, and announces your win as soon as it can.

You can also type `/airport plan` and, say, `lease on NYC-LAX, order two, roll; cruise`. `/orders` withdraws \
a plan.""",
            **terms,
        ),
    }


def _costs() -> str:
    return "\n".join(
        tr(
            "**{square}**: pay {amount} for each of your jets on a route.",
            square=square.name,
            amount=dollars(square.per_jet),
        )
        if square.per_jet
        else tr("**{square}**: pay {amount}.", square=square.name, amount=dollars(square.flat))
        for square in {square.name: square for square in TRACK if square.kind == "cost"}.values()
    )


def loan_terms(rules: AirportRules) -> str:
    if not rules.loan_limit:
        return tr("The bank does not lend in this game.")
    return tr(
        "Before a roll you may borrow up to {loan_limit}. Each {loan} costs {interest} a year, "
        "and {repayment} to repay.",
        loan_limit=dollars(rules.loan_limit),
        loan=dollars(rules.loan),
        interest=dollars(rules.interest),
        repayment=dollars(rules.loan + rules.interest),
    )


def pages(rules: AirportRules) -> dict[str, str]:
    sums = ("starting_cash", "lease_fee", "start_up", "down_payment", "balance", "jet_value", "loan")
    targets = listed(
        (f"{dollars(target)} ({length_name(length)})" for length, target in TARGETS.items()), "or"
    )
    buy_out = tr(
        "you may take over one rival jet on a route, paying its owner {buy_out_price}.",
        buy_out_price=dollars(rules.buy_out_price),
    )
    strike = tr(
        "you earn nothing and cannot move or lease, and rivals' fares ignore your jets. Each "
        "turn you pay {union_rate} × your roll, and you stay put until you roll at least "
        "{strike_ends_at}.",
        union_rate=dollars(rules.union_rate),
        strike_ends_at=STRIKE_ENDS_AT,
    )
    # Translators: heads a narrow column: 7 characters at most.
    jets = tr("Jets")
    terms = {name: dollars(getattr(rules, name)) for name in sums} | {
        "target": dollars(rules.target) if rules.target else targets,
        "jet_price": dollars(rules.down_payment + rules.balance),
        "repayment": dollars(rules.loan + rules.interest),
        "loans": loan_terms(rules),
        "forfeits": tr("You may forfeit any of them instead.")
        if rules.may_forfeit
        else tr("Jets that you cannot pay for are lost."),
        "buy_out": buy_out if rules.buy_out else _SWITCHED_OFF,
        "strike": strike if rules.strikes else _SWITCHED_OFF,
        "costs": _costs(),
        "bases": "; ".join(
            tr("{base} serves {routes}", base=base.name, routes=listed(base.routes))
            for base in BASES.values()
        ),
        "circles": str(CIRCLES),
        "fares": f"```\n{jets:<7}  1  2  3  4  5  6  7  8\n{_FARES}\n```",
        "last_round": str(LAST_ROUND),
    }
    return _pages(terms)
