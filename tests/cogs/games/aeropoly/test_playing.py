from random import Random

import pytest

from cogs.games.aeropoly.hangar import parse_aircraft
from games.aeropoly.box import AIRCRAFT
from games.aeropoly.game import AEROPOLY
from games.autoplay import fly
from games.chance import Chance, derive_seed
from games.reading import Ambiguous
from tests.cogs.simulator import offered, press, press_in_panel, reply

COMMANDS = {
    "roll": lambda _: ("roll", {}),
    "fly": lambda action: ("fly", {"die": str(action.die)}),
    "wild": lambda _: ("wild", {}),
    "wait": lambda _: ("wait", {}),
    "go_back": lambda _: ("back", {}),
    "chance": lambda action: ("chance", {"deck": action.deck}),
    "pay_fine": lambda _: ("jail", {"how": "pay"}),
    "jail_card": lambda _: ("jail", {"how": "card"}),
    "buy_throw": lambda _: ("buy", {}),
    "end_turn": lambda _: ("done", {}),
}


@pytest.fixture
def dice(monkeypatch):
    """Throws added to this list come before the seed's."""
    loaded, fair = [], Chance.die
    monkeypatch.setattr(Chance, "die", lambda chance: loaded.pop(0) if loaded else fair(chance))
    return loaded


@pytest.fixture
def duel(sim, dice):
    """Starts a live game with Ada's Pacer to move against Ben's 777, and one kind of card in each deck."""

    async def start(yellow="filed", blue="clear", **fields):
        lobby = await sim.lobby("aeropoly", pace="live", thread=False)
        await sim.ada.slash(sim.channel, "aeropoly aircraft", name="pacer")
        await press(sim.ben, lobby, "Boeing 777")
        dice.extend([6, 1])
        await sim.begin(lobby)

        def arrange(state):
            state.yellow.undrawn, state.blue.undrawn = [yellow] * 9, [blue] * 9
            for field, values in fields.items():
                for plane, value in zip(state.planes, values, strict=False):
                    setattr(plane, field, value)

        await sim.rig(arrange)

    return start


def labels(message):
    return [label for label, _, _ in offered(message)]


async def say(sim, person, command, **options):
    return reply(await person.slash(sim.table, f"aeropoly {command}", **options))


async def suggestions(sim, person, command, option):
    found = await person.autocomplete(sim.table, f"aeropoly {command}", option, "")
    return [(choice["name"], choice["value"]) for choice in found]


async def captains_moves(sim):
    rng = Random(0)
    while not (table := await sim.peek()).state.over:
        yield await sim.mover(), fly(table, table.decisions[0], "captain", rng)


async def test_eight_players_play_a_whole_game_by_commands(sim):
    sim.seeds = iter([derive_seed(5)])  # a short game
    await sim.start("aeropoly", 8)
    async for person, action in captains_moves(sim):
        command, options = COMMANDS[action.type](action)
        acts = sum((await sim.peek()).acts)
        await say(sim, person, command, **options)
        assert sum((await sim.peek()).acts) > acts
    assert "Game over" in sim.post.content
    assert [post.attachments[0].filename for post in sim.posts()[-2:]] == ["board.png", "race.png"]


async def test_two_players_play_a_whole_live_classic_game_by_buttons(sim):
    sim.seeds = iter([derive_seed(47)])  # a short game
    await sim.start("aeropoly", 2, pace="live", length="classic")
    panel = None
    async for person, action in captains_moves(sim):
        post = sim.post
        (button,) = [push for _, target, push in offered(panel or post, AEROPOLY) if target == action]
        answer = reply(await button(person))
        panel = answer if sim.post.id == post.id else None
    assert "Game over" in sim.post.content


async def test_a_grounded_turn_is_one_tap_and_one_post(sim, duel):
    await duel(yellow="deer")
    assert reply(await press(sim.ada, sim.post, "Roll")) is None
    assert "deer" in sim.post.content
    assert await sim.mover() is sim.ben


async def test_die_buttons_say_where_they_lead_and_the_post_says_why_the_plane_flew_on(sim, duel, dice):
    await duel(space=[14, 19])
    dice.extend([1, 5])
    panel = reply(await press(sim.ada, sim.post, "Roll"))
    assert labels(panel)[:2] == ["1 · Manassas, 23 to go", "5 · Buffalo, eats one"]
    assert await suggestions(sim, sim.ada, "fly", "die") == [
        ("1 · Manassas, 23 to go", "1"),
        ("5 · Buffalo, eats one", "5"),
    ]
    assert await suggestions(sim, sim.ben, "fly", "die") == []
    await press(sim.ada, panel, "1 ·")
    assert "the Pacer cannot use Shoestring (too short) or Pittsburgh (Class B)" in sim.post.content


async def test_refusals_are_private_and_name_the_cause(sim, duel, dice):
    await duel()
    assert "not your turn" in (await say(sim, sim.ben, "roll")).content
    assert "not in jail" in (await say(sim, sim.ada, "jail", how="doubles")).content
    dice.extend([2, 3])
    await say(sim, sim.ada, "roll")
    assert "You rolled 2 and 3" in (await say(sim, sim.ada, "fly", die="5")).content
    assert "not a face of a die" in (await say(sim, sim.ada, "fly", die="seven")).content
    await say(sim, sim.ada, "fly", die=" Three ")
    assert (await sim.peek()).state.planes[0].space == 3


async def test_a_delay_shows_the_dice_and_what_a_wild_would_buy(sim, duel, dice):
    await duel(yellow="vip", space=[13], cards=[["blue_wild"]])
    dice.extend([1, 4])
    panel = reply(await press(sim.ada, sim.post, "Roll"))
    assert labels(panel)[:3] == [
        "Play a wild card and fly",
        "Go back to Milwaukee",
        "Miss two turns",
    ]
    assert "1 · Katama, 26 to go; 4 · Manassas, 23 to go" in panel.content


async def test_one_wild_against_two_delays_promises_no_flight(sim, duel):
    await duel(yellow="deer", blue="major", cards=[["blue_wild"]])
    panel = reply(await press(sim.ada, sim.post, "Roll"))
    assert labels(panel)[:2] == ["Play a wild card: save two turns", "Miss three turns"]
    assert "If you could fly" not in panel.content


@pytest.mark.parametrize("typed", ["3 → Milwaukee, +$50", "3 · Milwaukee, +$50", "milwaukee", "MKE"])
async def test_a_die_may_be_named_by_its_label_or_by_where_it_leads(sim, duel, dice, typed):
    await duel(space=[8])
    dice.extend([1, 3])
    await say(sim, sim.ada, "roll")
    await say(sim, sim.ada, "fly", die=typed)
    assert (await sim.peek()).state.planes[0].space == 11


async def test_a_cruise_goal_may_be_a_corners_name_or_the_next_chance(sim, duel):
    await duel(space=[0, 16])
    for typed, space in (("halfway", 20), ("The last corner, space 30", 30), ("chance", 24)):
        assert f"reach space {space}" in (await say(sim, sim.ben, "cruise", to=typed)).content


async def test_a_pilot_whose_tap_loses_the_plane_is_told_so_in_private(sim, duel, dice):
    await duel(yellow="closed", space=[25], cash=[0], defaulted=[True])
    dice.extend([3, 5])
    assert "The FAA seizes the plane" in reply(await press(sim.ada, sim.post, "Roll")).content


async def test_jail_offers_only_the_ways_out_that_are_open(sim, duel):
    await duel(blue="snow", space=[0, 10], jailed=[False, True])
    await press(sim.ada, sim.post, "Roll")
    assert labels(sim.post)[:2] == ["Pay $50 and roll", "Roll for doubles"]
    assert [value for _, value in await suggestions(sim, sim.ben, "jail", "how")] == ["pay", "doubles"]
    await say(sim, sim.ben, "jail", how="$50")
    assert (await sim.peek()).state.planes[1].cash == 450


async def test_a_throw_that_could_win_is_offered_with_its_odds(sim, duel, dice):
    await duel(yellow="closed", space=[38])
    dice.extend([1, 4])
    panel = reply(await press(sim.ada, sim.post, "Roll"))
    assert "100%" in panel.content
    await press(sim.ada, panel, "Buy a roll for $500: any die wins")
    assert "Game over" in sim.post.content


async def test_a_throw_that_cannot_win_is_bought_by_asking_ahead(sim, duel, dice):
    await duel()
    dice.extend([1, 2, 1, 1])
    panel = reply(await press(sim.ada, sim.post, "Roll"))
    panel = reply(await press(sim.ada, panel, "Buy a roll after"))
    await press(sim.ada, panel, "2 ·")
    ada = (await sim.peek()).state.planes[0]
    assert (ada.space, ada.cash) == (3, 0)
    assert "you have $0" in (await say(sim, sim.ada, "buy")).content


async def test_looking_ahead_lists_six_dice_and_can_hand_over_to_the_captain(sim, duel):
    await duel(yellow="deer", space=[0, 16])
    page = await say(sim, sim.ben, "ahead")
    assert page.content.count("\n- ") == 6
    assert "Buffalo's 8,829 ft is too short for the 777" in page.content
    assert "Planned" in reply(await press(sim.ben, page, "The finish")).content
    await press(sim.ada, sim.post, "Roll")
    assert await sim.mover() is sim.ada
    assert "already reached" in (await say(sim, sim.ben, "cruise", to="slc")).content


async def test_cards_are_traded_by_command_and_by_buttons(sim, duel):
    await duel(cards=[["blue_wild"], ["paws"]])
    assert await suggestions(sim, sim.ada, "offer", "give") == [("Wild card", "wild")]
    assert await suggestions(sim, sim.ada, "offer", "take") == [("Get out of Jail card", "jail")]
    assert "$50 or $100" in (await say(sim, sim.ada, "offer", player="ben", give="wild", price="75")).content
    await say(sim, sim.ada, "offer", player="ben", give="Wild Card", price="$100")
    await say(sim, sim.ada, "withdraw")
    await say(sim, sim.ada, "offer", player="ben", take="jail", price="50")
    await say(sim, sim.ben, "decline")
    panel = await say(sim, sim.ada, "offer", player="ben", give="wild", price="100")
    await say(sim, sim.ben, "accept")
    for label in ("Trade", "Buy a Get out", "$50"):
        panel = reply(await press(sim.ada, panel, label))
    await press(sim.ben, sim.post, "Accept")
    assert [(plane.cash, plane.cards) for plane in (await sim.peek()).state.planes] == [
        (550, ["paws"]),
        (450, ["blue_wild"]),
    ]


async def test_anyone_can_call_up_a_white_card_in_a_game_or_not(sim, duel):
    assert "Air Force One, 2008" in (await say(sim, sim.cy, "card", aircraft="747")).content
    await duel()
    assert "Boeing 777" in (await say(sim, sim.ben, "card")).content
    card = reply(await press_in_panel(await sim.mover(), sim.post, "About the Pacer"))
    assert "Shoestring (1,000 ft)" in card.content
    assert card.attachments[0].filename == "card.png"
    assert "Sopwith Camel" in reply(await press(await sim.mover(), card, "Sopwith")).content


async def test_two_players_cannot_choose_the_same_aircraft(sim):
    await sim.lobby("aeropoly")
    assert "Cessna Turbo 182T" in (await say(sim, sim.ada, "aircraft", name="cessna")).content
    assert "already chosen" in (await say(sim, sim.ben, "aircraft", name="182")).content


def test_aircraft_are_read_however_they_are_spelled():
    typed = [
        "Sopwith",
        "j3",
        "PA 20",
        "182t",
        "piper arrow",
        "MIRAGE",
        "e-170",
        "boeing 777",
        "air force one",
    ]
    assert list(map(parse_aircraft, typed)) == list(AIRCRAFT)
    assert parse_aircraft("Boeing 777: Heavy. Lands at A, B and C; needs 10,500 ft.") == "777"
    with pytest.raises(Ambiguous):
        parse_aircraft("piper")
