import discord
import pytest

from tests.cogs.simulator import controls, press, reply


def lobby_text(sim):
    return sim.posts(sim.channel)[0].content


async def names(sim):
    return [seat.name for seat in (await sim.session()).seats]


def deny(sim, *permissions):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    return sim.guild.create_text_channel("strict", overwrites={sim.guild.default_role: overwrite})


async def test_a_game_starts_in_its_own_thread_and_leaves_one_status_message(sim):
    await sim.begin(await sim.lobby("airport", 2))
    assert sim.table.is_thread
    (status,) = [
        post for post in sim.posts(sim.channel) if post.type is not discord.MessageType.thread_created
    ]
    assert f"In play in {sim.table.mention}" in status.content
    assert controls(status) == []
    assert sim.post.attachments[0].filename == "board.png"
    assert sim.pings()[-1][:2] == (sim.table.id, [(await sim.mover()).id])


async def test_a_channel_holds_one_game_at_a_time_but_any_number_of_threads(sim):
    lobby = await sim.lobby("airport", 2, thread=False)
    refused = await sim.cy.slash(sim.channel, "game new", game="hubs", thread=False)
    assert "already a game here" in reply(refused).content
    await sim.begin(lobby)
    await sim.start("aeropoly", [sim.cy, sim.dee], thread=True)
    listing = reply(await sim.ada.slash(sim.channel, "game list")).content.splitlines()
    assert [line.split("**")[1] for line in listing] == ["Airport", "Aeropoly"]


async def test_commands_typed_in_the_parent_channel_reach_my_game_in_its_thread(sim):
    await sim.start("airport", 2, thread=True)
    await (await sim.mover()).slash(sim.channel, "airport place", route="DAL-MIA")
    assert "DAL-MIA" in sim.post.content


async def test_the_lobby_works_by_commands_alone(sim):
    await sim.ada.slash(sim.channel, "game new", game="airport", thread=False)
    sim.session_id = 1
    for person, command in ((sim.ben, "join"), (sim.cy, "join"), (sim.ben, "leave"), (sim.ada, "pilot")):
        assert reply(await person.slash(sim.channel, f"game {command}"))
    await sim.ada.slash(sim.channel, "game pilot", kind="Passive")
    await sim.ada.slash(sim.channel, "game remove", player="captain alfa")
    await sim.ada.slash(sim.channel, "game options", length=" QUICK", deadline="48 h", rounds="12 rounds")
    assert "quick · async pace · 2 days a decision · round limit 12" in lobby_text(sim)
    await sim.cy.slash(sim.channel, "game join")
    await sim.ada.slash(sim.channel, "game start")
    assert await names(sim) == ["Ada", "Cy", "Cadet Bravo"]
    assert (await sim.peek()).state.target == 600_000


async def test_the_options_panel_sets_everything_by_buttons(sim):
    lobby = await sim.lobby("airport", 3)
    assert "Only this game's host" in reply(await sim.ben.click(lobby, label="Options")).content
    panel = reply(await sim.ada.click(lobby, label="Options"))
    for label in ("Classic", "Quick", "Live", "Own thread", "Invite only", "Casual", "Cy"):
        panel = reply(await press(sim.ada, panel, label))
    popup = await press(sim.ada, panel, "Time and limits")
    await sim.ada.submit_modal(popup, {"deadline": "5 min", "rounds": "", "time_limit": "2h"})
    terms = "quick · live pace · 5 minutes a decision · time limit 2 hours · invite only · casual"
    assert terms in lobby_text(sim)
    assert await names(sim) == ["Ada", "Ben"]
    await sim.begin(lobby)
    assert not sim.table.is_thread


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"length": "epic"}, "`epic` is not a length of Airport"),
        ({"deadline": "10 s"}, "from 1 minute to 7 days"),
        ({"deadline": "whenever"}, "`whenever`"),
        ({"rounds": "301"}, "from 1 to 300"),
        ({"pilots": 4}, "seats 4 at most"),
        ({"game": "aeropoly", "rounds": "5"}, "Aeropoly has no `rounds`"),
    ],
)
async def test_a_bad_option_is_refused_in_private_and_opens_nothing(sim, options, cause):
    assert (
        cause in reply(await sim.ada.slash(sim.channel, "game new", **{"game": "airport", **options})).content
    )
    assert sim.posts() == []
    assert "No game is open" in reply(await sim.ada.slash(sim.channel, "game list")).content


async def test_joining_twice_or_a_full_or_started_game_is_refused(sim):
    lobby = await sim.lobby("airport", 4, thread=False)
    assert "already have a seat" in reply(await sim.ben.click(lobby, label="Join")).content
    assert "full" in reply(await sim.people[4].click(lobby, label="Join")).content
    await sim.begin(lobby)
    assert "already started" in reply(await sim.people[4].slash(sim.channel, "game join")).content
    assert "`/game resign`" in reply(await sim.ben.slash(sim.channel, "game leave")).content


async def test_only_the_host_starts_and_only_with_two_seats(sim):
    lobby = await sim.lobby("airport", 1)
    assert "needs 2 players" in reply(await sim.ada.click(lobby, label="Start")).content
    await sim.ben.click(lobby, label="Join")
    assert "host" in reply(await sim.ben.click(lobby, label="Start")).content
    assert sim.channel.threads == []


async def test_an_invitation_pings_its_guest_and_opens_an_invite_only_game(sim):
    lobby = await sim.lobby("airport", 1, invite_only=True)
    assert "by invitation" in reply(await sim.ben.click(lobby, label="Join")).content
    invitation = (await sim.ada.slash(sim.channel, "game invite", player=sim.ben)).response
    sent = next(r.json["data"] for r in sim.env.http_requests if "invites you" in str(r.json))
    assert [int(id_) for id_ in sent["allowed_mentions"]["users"]] == [sim.ben.id]
    await sim.ben.click(invitation, label="Join")
    assert await names(sim) == ["Ada", "Ben"]
    await sim.ada.slash(sim.channel, "game remove", player=sim.ben.mention)
    assert "by invitation" in reply(await sim.ben.click(lobby, label="Join")).content


async def test_the_host_passes_on_and_the_last_person_to_leave_closes_the_lobby(sim):
    lobby = await sim.lobby("airport", 2, pilots=1)
    await sim.ada.click(lobby, label="Leave")
    assert "**Ben** · host" in lobby_text(sim)
    await sim.ben.click(lobby, label="Leave")
    assert "closed" in lobby_text(sim)
    await sim.lobby("airport", 2)
    await sim.ada.slash(sim.channel, "game cancel")
    assert (await sim.session()).ending == "cancelled"


async def test_a_lobby_survives_a_restart_even_with_a_popup_open(sim):
    lobby = await sim.lobby("airport", 1)
    popup = await sim.ada.click(lobby, label="Name my airline")
    await sim.restart()
    await sim.ada.submit_modal(popup, {"name": "  Tailwind   Air "})
    await sim.ben.click(lobby, label="Join")
    assert "**Tailwind Air** · Ada" in lobby_text(sim)
    taken = await sim.ben.submit_modal(
        await sim.ben.click(lobby, label="Name my airline"), {"name": "tailwind air"}
    )
    assert "already goes by that name" in reply(taken).content


@pytest.mark.parametrize(
    ("permission", "name"), [("attach_files", "Attach Files"), ("send_messages", "Send Messages")]
)
async def test_a_missing_permission_is_named(sim, permission, name):
    assert (
        f"**{name}**" in reply(await sim.ada.slash(deny(sim, permission), "game new", game="airport")).content
    )


async def test_without_the_thread_permission_the_game_plays_in_the_channel_and_says_why(sim):
    channel = deny(sim, "create_public_threads")
    started = await sim.ada.click(await sim.lobby("airport", 2, channel), label="Start")
    assert "Create Public Threads" in reply(started).content
    assert sim.posts(channel)[-1].attachments


@pytest.mark.parametrize(
    ("command", "options"),
    [("game new", {"game": "airport"}), ("game board", {}), ("airport roll", {}), ("leaderboard", {})],
)
async def test_a_direct_message_is_told_to_use_a_server(sim, command, options):
    assert "in a server" in reply(await sim.ada.user.slash(command, **options)).content


async def test_a_game_in_a_private_channel_is_not_listed_to_outsiders(sim):
    crew = sim.guild.create_role("crew")
    seen, hidden = (
        discord.PermissionOverwrite(view_channel=True),
        discord.PermissionOverwrite(view_channel=False),
    )
    insider = sim.guild.add_member(sim.env.create_user("Insider"), roles=[crew])
    sim.env.backend.guilds[sim.guild.id].members[sim.env.bot.user.id].role_ids.append(crew.id)
    secret = sim.guild.create_text_channel("secret", overwrites={sim.guild.default_role: hidden, crew: seen})
    await sim.lobby("airport", [insider], secret)
    assert "Airport" in reply(await insider.slash(sim.channel, "game list")).content
    assert "No game is open" in reply(await sim.ada.slash(sim.channel, "game list")).content
