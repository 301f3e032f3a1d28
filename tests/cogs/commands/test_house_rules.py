import json

import pytest

from cogs.messages.presenter import PRESENTERS
from games import record
from games.house_rules import RuleSet
from games.registry import GAMES
from tests.cogs.commands.player.games import labels, say
from tests.cogs.simulator import press, reply


@pytest.fixture
def manager(sim):
    return sim.member("Mo", manage_guild=True)


async def walk(person, message, *path):
    """The private message at the end of these presses. No panel on the way is taller than three rows."""
    for label in path:
        message = reply(await press(person, message, label))
        assert len(message.components) <= 3
    return message


async def terms(sim):
    config = (await sim.session()).config
    return config.house_rules, config.length


async def test_a_printed_game_is_classic_shows_only_its_differences_and_is_rated(sim):
    lobby = await sim.lobby("jumbojet", rules="printed", thread=False)
    assert "The next schedule: drawn before keep-or-cash" in lobby.content
    assert not any(words in lobby.content for words in ("Starting cash", "casual"))
    assert (await terms(sim))[1] == "classic"
    await sim.begin(lobby)
    await sim.finish()
    assert "won 1 of 1" in (await say(sim, sim.ada, "leaderboard")).content


async def test_other_rules_are_casual_and_reach_the_rule_pages_and_the_export_across_a_restart(sim):
    lobby = await sim.lobby("airport", rules="target=300k, loan_limit=0", thread=False)
    assert all(words in lobby.content for words in ("First to $300,000", "casual, so unrated"))
    await sim.begin(lobby)
    await sim.restart()
    page = await say(sim, sim.ben, "rules")
    assert "- Target: $300,000\n- Loan limit: $0\n-#" in page.content
    assert "does not lend" in (await walk(sim.ben, page, "Jets and money")).content
    await sim.finish()
    assert "Casual, so not rated" in sim.post.content
    assert "won 1 of 1" not in (await say(sim, sim.ada, "leaderboard")).content
    exported = await sim.service.replays.export(sim.session_id, sim.ada.id)
    assert json.loads(exported)["setup"]["house_rules"] == {"target": 300_000, "loan_limit": 0}
    assert record.verify(record.read(exported)).not_replayed is None


async def test_a_rematch_keeps_the_house_rules_and_is_rated_once_they_are_dropped(sim):
    await sim.start("jumbojet", rules="flights=3")
    await sim.finish()
    await press(sim.ada, sim.post, "Rematch")
    assert all(words in sim.post.content for words in ("Flights in a quick game: 3", "casual"))
    await say(sim, sim.ada, "game options", rules="standard")
    assert "casual" not in sim.posts()[0].content


async def test_the_host_changes_single_rules_by_menu_or_by_typing(sim):
    lobby = await sim.lobby("aeropoly")
    panel = await walk(sim.ada, lobby, "Options", "House rules", "Eating", "Off")
    assert "- Eating: off\n-# Games under these rules are casual." in panel.content
    assert "Eating: off" in sim.posts()[0].content
    page = await walk(sim.ada, panel, "Starting cash")
    refused = await sim.ada.submit_modal(await press(sim.ada, page, "Type a figure"), {"figure": "75"})
    assert "from $0 to $2,000, in steps of $50" in reply(refused).content
    typed = await sim.ada.submit_modal(await press(sim.ada, page, "Type a figure"), {"figure": "$750"})
    assert await terms(sim) == ({"eating": "off", "starting_cash": 750}, "quick")
    panel = await walk(sim.ada, reply(typed), "As printed")
    assert (await terms(sim))[1] == "classic"
    await walk(sim.ada, panel, "Standard")
    assert await terms(sim) == ({}, "quick")
    assert "casual" not in sim.posts()[0].content


async def test_only_the_host_sets_rules_and_only_before_the_start(sim):
    lobby = await sim.lobby("airport", rules="printed", length="quick", thread=False)
    assert "host" in (await say(sim, sim.ben, "game options", rules="standard")).content
    panel = await walk(sim.ada, lobby, "Options", "House rules")
    await sim.begin(lobby)
    assert "already started" in (await walk(sim.ada, panel, "Standard")).content
    assert await terms(sim) == ({"may_forfeit": True}, "quick")


async def test_the_limit_on_flights_and_the_house_rule_replace_each_other(sim):
    lobby = await sim.lobby("jumbojet", rules="flights=3")
    popup = await press(sim.ada, await walk(sim.ada, lobby, "Options"), "Time and limits")
    await sim.ada.submit_modal(popup, {"deadline": "1d", "flights": "2"})
    assert (await terms(sim))[0] == {}
    await say(sim, sim.ada, "game options", rules="flights=4")
    assert (await sim.session()).config.options == {}


async def test_a_saved_set_is_edited_listed_used_and_deleted(sim, manager):
    panel = await say(sim, manager, "houserules save", name="Gran's *rules*/2", game="airport")
    await walk(manager, panel, "Strikes", "Off")
    listing = await say(sim, sim.ada, "houserules list")
    assert "**Gran's \\*rules\\*/2** · Airport · 1 change" in listing.content
    shown = await walk(sim.ada, listing, "Gran")
    assert ("Strikes: off" in shown.content, labels(shown)) == (True, ["Gran's *rules*/2 (Airport)"])
    assert (
        "for Airport" in (await say(sim, sim.ada, "game new", game="aeropoly", rules="grans rules 2")).content
    )
    lobby = await sim.lobby("airport", rules="gran")
    await walk(sim.ada, lobby, "Options", "House rules", "Standard", "Gran")
    await say(sim, manager, "houserules delete", name="gran's rules 2")
    assert (await terms(sim))[0] == {"strikes": False}
    assert "0 of 25" in (await say(sim, sim.ada, "houserules list")).content


async def test_saving_takes_the_rules_of_the_game_here(sim, manager):
    await sim.lobby("jumbojet", rules="trading=off", length="short")
    await say(sim, manager, "houserules save", name="Quiet", game="jumbojet")
    assert await sim.service.house_rules.parse(sim.guild.id, "jumbojet", "quiet") == (
        {"trading": False},
        "short",
    )


async def test_organisers_may_save_sets_for_as_long_as_the_server_names_their_role(sim, manager):
    role = sim.guild.create_role("Stewards")
    steward = sim.guild.add_member(sim.env.create_user("Sam"), roles=[role])
    save = {"name": "Club", "game": "airport"}
    assert "organisers' role" in (await say(sim, steward, "houserules save", **save)).content
    assert "Only a server manager" in (await say(sim, steward, "server", organisers_role=role)).content
    settings = await say(sim, manager, "server", organisers_role=role)
    panel = await say(sim, steward, "houserules save", **save)
    assert "is saved" in panel.content
    assert "organisers' role" in (await say(sim, sim.ada, "houserules delete", name="Club")).content
    await walk(manager, settings, "Clear the organisers' role")
    assert "organisers' role" in (await walk(steward, panel, "As printed")).content


async def test_a_server_saves_25_sets_with_sensible_names(sim, manager):
    async def save(name, game="airport"):
        return (await say(sim, manager, "houserules save", name=name, game=game)).content

    for name, refusal in (("Printed", "already has"), ("x" * 33, "up to 32"), ("!!", "a letter or digit")):
        assert refusal in await save(name)
    assert "no house rules" in await save("Cards", "hubs")
    for number in range(25):
        await sim.service.house_rules.save(sim.guild.id, f"{number:.>32}", "airport", RuleSet({}))
    assert "can save 25 sets" in await save("One more")
    assert "already a set for Airport" in await save("7", "aeropoly")
    assert "is saved" in await save("7")
    listing = await say(sim, manager, "houserules list")
    assert listing.content.endswith("`/houserules save`.")
    assert len(labels(listing)) == 25
    await walk(manager, listing, f"{24:.>32}", "Target", "$2,000,000")


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_rule_pages_fit_a_message_under_any_house_rule(game):
    rules = game.house_rules.rules.values()
    for changes in (
        game.house_rules.printed,
        *({rule.id: value} for rule in rules for value in rule.settings),
    ):
        pages = PRESENTERS[game.id].rule_pages(changes).values()
        assert all(len(page) <= 1_800 and "{" not in page for page in pages)


async def test_aeropolys_printed_choices_are_played_by_buttons_and_commands(sim):
    await sim.start("aeropoly", 3, rules="printed", length="quick", pace="live")

    def behind_a_pair(state):
        for plane in state.planes:
            plane.aircraft, plane.space = "cub", 8
        state.plane.aircraft, state.plane.space = "777", 6
        state.phase, state.throw, state.dice, state.drawn = "die", "doubles", (2, 4), ()

    async def rigged():
        def operation(change):
            behind_a_pair(change.table.state)
            change.table.state.spared = ()
            change.table.decisions = [change.table._open(ask) for ask in change.game.asks(change.table.state)]
            change.draft.board_due = True

        await sim.service.runner.change(sim.session_id, operation)
        await sim.settle()
        return await sim.mover()

    pilot = await rigged()
    assert {"2 · Spokane, eats two", "Do not eat at Spokane", "Hold here"} <= set(labels(sim.post))
    await pilot.slash(sim.table, "aeropoly spare")
    assert (await sim.peek()).state.spared == (8,)
    await press(await rigged(), sim.post, "Hold here")
    assert await sim.mover() is not pilot
    assert "Buying a roll before your own" in (await say(sim, pilot, "orders")).content
