from random import Random

import pytest

from cogs.games.jumbojet.presenter import JumboPresenter
from cogs.ui import components
from cogs.ui.seat_view import SeatView
from games.autoplay import fly
from games.chance import derive_seed
from games.jumbojet.actions import Bid, KeepRights, OpenAuction, Roll, SellToBank, TakePayment
from games.jumbojet.board import CITIES, SCHEDULES
from games.jumbojet.game import JUMBO_JET
from games.table import Table
from tests.cogs.simulator import offered, press, reply

EIGHT = ["PER", "MEL", "SYD", "AKL", "SCL", "BUE", "RIO", "DEL"]


async def seated(sim):
    """The players, by seat."""
    return [sim.actor(seat.discord_id) for seat in (await sim.session()).seats]


async def live_game(sim, players=3, rights=(), cash=None, homing=None, length="classic"):
    """Returns the players from the one to move, who holds `rights` and is one step from landing `homing`."""
    await sim.start("jumbojet", players, pace="live", length=length, deadline="1 h")

    def arrange(state):
        for airline, trip in zip(state.airlines, ["TYO-BUE", "SIN-LAX", "RIO-DEL"], strict=False):
            airline.schedule = trip
        mover = state.airlines[state.mover]
        mover.rights, mover.cash = {city: city for city in rights}, mover.cash if cash is None else cash
        if homing:
            mover.schedule, mover.step = homing, len(SCHEDULES[homing].path) - 1
        held = {*rights, *(airline.schedule for airline in state.airlines)}
        state.schedules.undrawn = [card for card in SCHEDULES if card not in held]

    await sim.rig(arrange)
    people, first = await seated(sim), (await sim.peek()).state.mover
    return people[first:] + people[:first]


async def type_in(sim, person, command, **options):
    return reply(await person.slash(sim.table, f"jumbojet {command}", **options))


async def airline_of(sim, person):
    return (await sim.peek()).state.airlines[(await sim.session()).seat_of(person.id)]


async def by_command(sim, person, action, panel):
    match action:
        case SellToBank() | OpenAuction():
            options = {"city": CITIES[action.city].name}
        case Bid(amount=None):
            return await type_in(sim, person, "pass")
        case Bid():
            options = {"amount": f"{action.amount:,}"}
        case _:
            options = {}
    return await type_in(sim, person, action.type, **options)


async def by_button(sim, person, action, panel):
    """From the person's private panel or the latest post, or else by way of a fresh panel."""
    for message in filter(None, (panel, sim.post)):
        for _, target, tap in offered(message, JUMBO_JET):
            if target == action:
                return reply(await tap(person))
    door = "Answer" if isinstance(action, Bid) else "My panel"
    post = next(post for post in reversed(sim.posts()) if door in [label for label, *_ in offered(post)])
    panel = reply(await press(person, post, door))
    if isinstance(action, OpenAuction):
        panel = reply(await press(person, panel, "Sell or trade"))
    [tap] = [tap for _, target, tap in offered(panel, JUMBO_JET) if target == action]
    return reply(await tap(person))


async def play_out(sim, how):
    """Everyone keeps what they can and auctions their first right. Returns all that was posted."""
    people, rng, panel, last = await seated(sim), Random(1), None, None
    while not (table := await sim.peek()).state.over:
        decision, state = table.decisions[-1], table.state
        choices, held = table.choices(decision), state.for_sale(decision.seat)
        if held and not state.auctions_opened:
            action = OpenAuction(city=held[0])
        elif decision.kind == "bid":
            action = choices[0] if len(state.auctions[0].waiting) > 1 else choices[-1]
        else:
            action = KeepRights() if KeepRights() in choices else fly(table, decision, "captain", rng)
        person = people[decision.seat]
        panel, last = await how(sim, person, action, panel if person is last else None), person
        assert (await sim.peek()).acts[decision.seat] > table.acts[decision.seat], panel.content
    return "\n".join(post.content for post in sim.posts())


@pytest.mark.parametrize("how", [by_command, by_button])
async def test_a_whole_game_with_an_auction_and_a_bankruptcy(sim, how):
    await sim.start("jumbojet", 3, length="short")
    story = await play_out(sim, how)
    assert "up for auction" in story
    assert "with a bid of" in story
    assert "went bankrupt" in story
    assert "Game over" in story


async def test_a_live_game_is_rolled_by_button_to_its_last_round(sim):
    await sim.start("jumbojet", 2, pace="live", deadline="1 h")
    await sim.rig(lambda state: setattr(state, "flights_to_finish", 1))
    assert "The last round has been flown." in await play_out(sim, by_button)


async def test_at_async_pace_the_first_post_folds_the_dice_and_the_first_stop_is_a_landing(sim):
    await sim.start("jumbojet", 2)
    assert "🎲" not in sim.post.content
    assert "🎲" in reply(await press(sim.cy, sim.post, "Full story")).content
    assert "your turn to keep the landing rights or take the payment" in sim.post.content


async def test_keep_or_cash_shows_the_payment_the_fee_the_other_rights_and_the_cash_afterwards(sim):
    first, *_ = await live_game(sim, rights=["NBO", "JNB"], homing="CAI", length="quick")
    panel = reply(await press(first, sim.post, "Roll"))
    cash = 240_000 if "for your next schedule" in panel.content else 250_000
    assert f"**Take 24,000 J**. Cash after: {cash + 24_000:,} J." in panel.content
    assert (
        "**Keep Cairo**: rivals who stop there pay you 45,000 J, and Nairobi and Johannesburg rise from "
        f"30,000 J to 45,000 J. Cash after: {cash:,} J."
    ) in panel.content
    assert "adds 75,000 J to your worth" in panel.content


@pytest.mark.parametrize("typed", [False, True])
async def test_with_eight_rights_one_choice_sells_and_keeps(sim, typed):
    first, *_ = await live_game(sim, rights=EIGHT, homing="CAI")
    panel = await type_in(sim, first, "roll")
    if typed:
        assert "Name one to sell" in (await type_in(sim, first, "keep")).content
        [choice] = await first.autocomplete(sim.table, "jumbojet keep", "sell", "syd")
        assert choice["name"].startswith("Sydney: 32,000 J from the bank; Cairo charges 15,000 J")
        await type_in(sim, first, "keep", sell=choice["value"])
    else:
        await press(first, panel, "Keep Cairo, sell Sydney")
    assert set((await airline_of(sim, first)).rights) == {*EIGHT, "CAI"} - {"SYD"}


@pytest.mark.parametrize("typed", [False, True])
async def test_a_plan_keeps_the_rights_without_stopping(sim, typed):
    first, *_ = await live_game(sim, homing="CAI")
    if typed:
        answer = await type_in(sim, first, "plan", choice="keep")
    else:
        answer = reply(await press(first, reply(await press(first, sim.post, "Plan ahead")), "Keep Cairo"))
    assert "Planned: Keep the rights to Cairo when you land." in answer.content
    await type_in(sim, first, "roll")
    assert list((await airline_of(sim, first)).rights) == ["CAI"]


async def test_a_plan_stops_and_says_why_when_its_premise_has_changed(sim):
    first, *_ = await live_game(sim, rights=["NBO"], homing="CAI")
    await type_in(sim, first, "plan", choice="keep")
    await type_in(sim, first, "sell", city="nairobi")
    panel = await type_in(sim, first, "roll")
    assert "Your rights in Africa have changed" in panel.content
    assert {TakePayment(), KeepRights()} <= {target for _, target, _ in offered(panel, JUMBO_JET)}


async def test_an_auction_pings_each_bidder_once_and_shows_no_losing_bid(sim):
    first, second, third = await live_game(sim, rights=["CAI"])
    before = len(sim.pings())
    await type_in(sim, first, "auction", city="Cairo")
    form = await press(second, reply(await press(second, sim.post, "Answer")), "Another sum")
    assert "13,579 J" in reply(await second.submit_modal(form, {"answer": "13 579"})).content
    [choice] = await third.autocomplete(sim.table, "jumbojet bid", "amount", "20k")
    assert choice["name"] == "20,000 J for Cairo, leaving 230,000 J"
    await type_in(sim, third, "bid", amount=choice["value"], city="cai")
    assert "won Cairo" in sim.post.content
    assert [sorted(ids) for _, ids, _ in sim.pings()[before:]] == [sorted([second.id, third.id])]
    assert not any("13,579" in post.content for post in sim.posts())


async def test_a_bid_button_outlasts_the_bidders_other_moves(sim):
    first, second, _ = await live_game(sim, rights=["CAI", "ROM"])
    await type_in(sim, first, "auction", city="Cairo")
    panel = reply(await press(second, sim.post, "Answer"))
    [tap] = [tap for label, _, tap in offered(panel) if label == "Bid 12,000 J"]
    await type_in(sim, second, "offer", player=first.mention, take="ROM", price="1k")
    await tap(second)
    assert list((await sim.peek()).state.auctions[0].bids.values()) == [12_000]


async def test_a_forced_seller_waits_for_the_auction_and_its_timer_passes_for_the_silent(sim):
    first, second, _ = await live_game(sim, rights=["SYD"], cash=0, homing="CAI")
    await type_in(sim, first, "roll")

    def overshoot(state):
        state.airlines[state.mover].step = len(SCHEDULES["CAI"].path)
        state.throwing = None

    await sim.rig(overshoot)
    panel = await type_in(sim, first, "keep")
    assert "raise 10,000 J" in panel.content
    await sim.env.advance_time(2_400)
    panel = reply(await press(first, panel, "Auction…"))
    assert "is waiting for" in reply(await press(first, panel, "Auction Cairo")).content
    await type_in(sim, second, "bid", amount="15k")
    await sim.env.advance_time(2_400)
    assert (await airline_of(sim, first)).cash == 0
    await sim.env.advance_time(1_500)
    airline = await airline_of(sim, first)
    assert (airline.cash, list(airline.rights)) == (5_000, ["SYD"])


async def test_offers_are_made_by_menu_or_command_and_answered_either_way(sim):
    first, second = await live_game(sim, 2, rights=["CAI", "ROM"])
    panel = sim.post
    for label in ("Sell or trade", "Trade", "Sell the rights to Cairo", "24,000 J"):
        panel = reply(await press(first, panel, label))
    await type_in(sim, second, "accept")
    await type_in(sim, second, "offer", player=first.mention, take="roma", price="30k")
    await press(first, sim.post, "Accept")
    await type_in(sim, first, "offer", player=second.mention, take="ROM", price="1")
    await type_in(sim, first, "withdraw")
    await type_in(sim, first, "offer", player=second.mention, take="ROM", price="2")
    await type_in(sim, second, "decline")
    buyer = await airline_of(sim, second)
    assert (buyer.cash, list(buyer.rights), (await sim.peek()).state.offers) == (196_000, ["CAI", "ROM"], [])


async def test_every_swap_can_be_reached_by_menu_when_both_hold_many_rights(sim):
    first, second = await live_game(sim, 2, rights=EIGHT[:7])
    theirs = {city: city for city in ("ROM", "ATH", "LIS", "LON", "CAI", "NBO", "JNB")}
    await sim.rig(lambda state: setattr(state.airlines[state.mover - 1], "rights", theirs))
    panel = sim.post
    for label in ("Sell or trade", "Trade", "Swap the rights to Rio"):
        panel = reply(await press(first, panel, label))
    await [tap for label, _, tap in offered(panel) if label.startswith("Swap")][-1](first)
    await press(second, sim.post, "Accept")
    assert list((await airline_of(sim, first)).rights) == [*EIGHT[:6], "JNB"]


async def test_any_ordinary_spelling_names_a_city_and_a_sale_can_be_undone(sim):
    first, *_ = await live_game(sim, rights=["NYC"])
    for typed in ("New York", " new-york ", "NYC", "jfk"):
        panel = await type_in(sim, first, "sell", city=typed)
        assert "sold New York to the bank for 12,000 J" in panel.content
        await press(first, panel, "Undo")


async def test_autocomplete_offers_the_legal_cities_with_their_consequence(sim):
    first, second, _ = await live_game(sim, rights=["ROM", "ATH"])
    for command, price in (("sell", "bank pays"), ("auction", "from")):
        [choice] = await first.autocomplete(sim.table, f"jumbojet {command}", "city", "rom")
        assert choice["name"] == f"Rome: {price} 7,000 J. Charges 40,000 J; Athens would fall to 20,000 J"
    assert await second.autocomplete(sim.table, "jumbojet sell", "city", "") == []
    theirs = await second.autocomplete(sim.table, "jumbojet offer", "take", "")
    assert [choice["value"] for choice in theirs] == ["ROM", "ATH"]


async def test_refusals_are_private_name_the_cause_and_change_nothing(sim):
    first, second, _ = await live_game(sim, rights=["CAI"])
    before, posts = (await sim.peek()).dump(), len(sim.posts())
    for person, command, options, cause in (
        (second, "roll", {}, "not your turn"),
        (first, "cash", {}, "your turn to roll"),
        (first, "sell", {"city": "Atlantis"}, "not a city on the board"),
        (first, "sell", {"city": "S"}, "could be Singapore, Sydney or Santiago"),
        (second, "auction", {"city": "Cairo"}, "do not hold"),
        (second, "bid", {"amount": "20k"}, "No auction"),
        (second, "pass", {"city": "Cairo"}, "not being auctioned"),
        (first, "offer", {"player": second.mention, "give": "Cairo"}, "Name a `price`"),
        (first, "offer", {"player": second.mention, "give": "Cairo", "price": "lots"}, "cannot read"),
        (first, "plan", {"choice": "keep"}, "World Trip"),
        (sim.dee, "roll", {}, "not playing"),
    ):
        assert cause in (await type_in(sim, person, command, **options)).content
    assert ((await sim.peek()).dump(), len(sim.posts())) == (before, posts)


async def test_the_roll_prompt_warns_of_rivals_fees_in_reach(sim):
    await live_game(sim)

    def arrange(state):
        state.airlines[state.mover].schedule = "CAI"
        state.airlines[state.mover - 1].rights = {"ROM": "ROM", "ATH": "ATH"}

    await sim.rig(arrange)
    assert "Fees in reach: Rome 40,000 J on 6; Athens 40,000 J on 8." in sim.post.content
    assert offered(sim.post, JUMBO_JET)[0][1] == Roll()


async def test_in_any_position_every_choice_has_a_control_and_the_panels_fit(sim):
    await sim.start("jumbojet", 3, pace="live", deadline="1 h")
    session, presenter, rng = await sim.session(), JumboPresenter(), Random(1)
    table, _ = Table.start(JUMBO_JET, JUMBO_JET.setup(3, "classic"), derive_seed(2))
    for airline in table.state.airlines:
        airline.cash = 600_000
    seen = set()
    while table.decisions:
        decision = table.decisions[-1]
        seat, choices = decision.seat, table.choices(decision)
        seat_view = SeatView(JUMBO_JET, session, seat, table.view(seat), table.decisions, 0)
        asked = presenter.decide(seat_view, decision)
        assert len(components.rows(asked.controls)) <= 2
        within_reach = [*asked.controls, *presenter.page(seat_view, "rights").controls]
        lines = [line for control in within_reach for line in getattr(control, "items", [control])]
        assert set(choices) <= {line.target for line in lines}
        for panel in (
            asked,
            presenter.rest(seat_view),
            *(presenter.page(seat_view, p) for p in ("plan", "rights")),
        ):
            assert len(components.rows(panel.controls)) <= 4
            assert 0 < len(panel.text) < 600
        seen.add((decision.kind, len(table.state.airlines[seat].rights) == 8))
        table.apply(seat, choices[-1] if decision.kind == "landing" else rng.choice(choices))
    assert seen >= {("roll", False), ("landing", False), ("landing", True), ("debt", False), ("bid", False)}


async def test_every_page_of_the_rules_opens(sim):
    page = reply(await sim.ada.slash(sim.channel, "rules", game="jumbojet"))
    assert "published by Jumbo" in page.content
    for title in ("Flying", "Landing rights", "Selling and debts", "Winning"):
        page = reply(await press(sim.ada, page, title))
        assert page.content.startswith(f"## Jumbo Jet: {title}")
        assert page.content.endswith(".")
