import discord
import pytest

from tests.cogs.club import controls, press, reply

pytestmark = pytest.mark.usefixtures("unpainted")


def lobby_text(club):
    return club.posts(club.channel)[0].content


async def names(club):
    return [seat.name for seat in (await club.session()).seats]


def deny(club, *permissions):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    return club.guild.create_text_channel("strict", overwrites={club.guild.default_role: overwrite})


async def test_a_game_starts_in_its_own_thread_and_leaves_one_status_message(club):
    await club.begin(await club.lobby("airport", 2))
    assert club.table.is_thread
    (status,) = [
        post for post in club.posts(club.channel) if post.type is not discord.MessageType.thread_created
    ]
    assert f"In play in {club.table.mention}" in status.content
    assert controls(status) == []
    assert club.post.attachments[0].filename == "board.png"
    assert club.pings()[-1][:2] == (club.table.id, [(await club.mover()).id])


async def test_a_channel_holds_one_game_at_a_time_but_any_number_of_threads(club):
    lobby = await club.lobby("airport", 2)
    assert "already a game here" in reply(await club.cy.slash(club.channel, "game new", game="hubs")).content
    await club.begin(lobby)
    await club.start("aeropoly", [club.cy, club.dee], thread=True)
    listing = reply(await club.ada.slash(club.channel, "game list")).content.splitlines()
    assert [line.split("**")[1] for line in listing] == ["Airport", "Aeropoly"]


async def test_commands_typed_in_the_parent_channel_reach_my_game_in_its_thread(club):
    await club.start("airport", 2, thread=True)
    await (await club.mover()).slash(club.channel, "airport place", route="DAL-MIA")
    assert "DAL-MIA" in club.post.content


async def test_the_lobby_works_by_commands_alone(club):
    await club.ada.slash(club.channel, "game new", game="airport", thread=False)
    club.game_id = 1
    for person, command in ((club.ben, "join"), (club.cy, "join"), (club.ben, "leave"), (club.ada, "pilot")):
        assert reply(await person.slash(club.channel, f"game {command}"))
    await club.ada.slash(club.channel, "game pilot", kind="Passive")
    await club.ada.slash(club.channel, "game remove", player="captain alfa")
    await club.ada.slash(club.channel, "game options", length=" QUICK", deadline="48 h", rounds="12 rounds")
    assert "quick · async pace · 2 days a decision · round limit 12" in lobby_text(club)
    await club.ada.slash(club.channel, "game start")
    assert await names(club) == ["Ada", "Cy", "Cadet Bravo"]
    assert (await club.peek()).state.target == 600_000


async def test_the_options_panel_sets_everything_by_buttons(club):
    lobby = await club.lobby("airport", 3)
    assert "Only this game's host" in reply(await club.ben.click(lobby, label="Options")).content
    panel = reply(await club.ada.click(lobby, label="Options"))
    for label in ("Quick", "Live", "Own thread", "Invite only", "Casual", "Cy"):
        panel = reply(await press(club.ada, panel, label))
    popup = await press(club.ada, panel, "Time and limits")
    await club.ada.submit_modal(popup, {"deadline": "5 min", "rounds": "", "time_limit": "2h"})
    terms = "quick · live pace · 5 minutes a decision · time limit 2 hours · invite only · casual"
    assert terms in lobby_text(club)
    assert await names(club) == ["Ada", "Ben"]
    await club.begin(lobby)
    assert not club.table.is_thread


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"length": "epic"}, "`epic` is not a length of Airport"),
        ({"deadline": "10 s"}, "from 1 minute to 7 days"),
        ({"deadline": "whenever"}, "`whenever`"),
        ({"rounds": "301"}, "from 1 to 300"),
        ({"pilots": 4}, "seats 4 at most"),
        ({"game": "aeropoly", "rounds": "5"}, "Aeropoly has no rounds"),
    ],
)
async def test_a_bad_option_is_refused_in_private_and_opens_nothing(club, options, cause):
    assert (
        cause
        in reply(await club.ada.slash(club.channel, "game new", **{"game": "airport", **options})).content
    )
    assert club.posts() == []
    assert "No game is open" in reply(await club.ada.slash(club.channel, "game list")).content


async def test_joining_twice_or_a_full_or_started_game_is_refused(club):
    lobby = await club.lobby("airport", 4, thread=False)
    assert "already have a seat" in reply(await club.ben.click(lobby, label="Join")).content
    assert "full" in reply(await club.people[4].click(lobby, label="Join")).content
    await club.begin(lobby)
    assert "already started" in reply(await club.people[4].slash(club.channel, "game join")).content
    assert "`/game resign`" in reply(await club.ben.slash(club.channel, "game leave")).content


async def test_only_the_host_starts_and_only_with_two_seats(club):
    lobby = await club.lobby("airport", 1)
    assert "needs 2 players" in reply(await club.ada.click(lobby, label="Start")).content
    await club.ben.click(lobby, label="Join")
    assert "host" in reply(await club.ben.click(lobby, label="Start")).content
    assert club.channel.threads == []


async def test_an_invitation_pings_its_guest_and_opens_an_invite_only_game(club):
    lobby = await club.lobby("airport", 1, invite_only=True)
    assert "by invitation" in reply(await club.ben.click(lobby, label="Join")).content
    invitation = (await club.ada.slash(club.channel, "game invite", player=club.ben)).response
    sent = next(r.json["data"] for r in club.env.http_requests if "invites you" in str(r.json))
    assert [int(id_) for id_ in sent["allowed_mentions"]["users"]] == [club.ben.id]
    await club.ben.click(invitation, label="Join")
    assert await names(club) == ["Ada", "Ben"]
    await club.ada.slash(club.channel, "game remove", player=club.ben.mention)
    assert "by invitation" in reply(await club.ben.click(lobby, label="Join")).content


async def test_the_host_passes_on_and_the_last_person_to_leave_closes_the_lobby(club):
    lobby = await club.lobby("airport", 2, pilots=1)
    await club.ada.click(lobby, label="Leave")
    assert "**Ben** · host" in lobby_text(club)
    await club.ben.click(lobby, label="Leave")
    assert "closed" in lobby_text(club)
    await club.lobby("airport", 2)
    await club.ada.slash(club.channel, "game cancel")
    assert (await club.session()).ending == "cancelled"


async def test_a_lobby_survives_a_restart_even_with_a_popup_open(club):
    lobby = await club.lobby("airport", 1)
    popup = await club.ada.click(lobby, label="Name my airline")
    await club.restart()
    await club.ada.submit_modal(popup, {"name": "  Tailwind   Air "})
    await club.ben.click(lobby, label="Join")
    assert "**Tailwind Air** · Ada" in lobby_text(club)
    taken = await club.ben.submit_modal(
        await club.ben.click(lobby, label="Name my airline"), {"name": "tailwind air"}
    )
    assert "already goes by that name" in reply(taken).content


@pytest.mark.parametrize(
    ("permission", "name"), [("attach_files", "Attach Files"), ("send_messages", "Send Messages")]
)
async def test_a_missing_permission_is_named(club, permission, name):
    assert (
        f"**{name}**"
        in reply(await club.ada.slash(deny(club, permission), "game new", game="airport")).content
    )


async def test_without_the_thread_permission_the_game_plays_in_the_channel_and_says_why(club):
    channel = deny(club, "create_public_threads")
    started = await club.ada.click(await club.lobby("airport", 2, channel), label="Start")
    assert "Create Public Threads" in reply(started).content
    assert club.posts(channel)[-1].attachments


@pytest.mark.parametrize(
    ("command", "options"),
    [("game new", {"game": "airport"}), ("game board", {}), ("airport roll", {}), ("leaderboard", {})],
)
async def test_a_direct_message_is_told_to_use_a_server(club, command, options):
    assert "in a server" in reply(await club.ada.user.slash(command, **options)).content


async def test_a_game_in_a_private_channel_is_not_listed_to_outsiders(club):
    crew = club.guild.create_role("crew")
    seen, hidden = (
        discord.PermissionOverwrite(view_channel=True),
        discord.PermissionOverwrite(view_channel=False),
    )
    insider = club.guild.add_member(club.env.create_user("Insider"), roles=[crew])
    club.env.backend.guilds[club.guild.id].members[club.env.bot.user.id].role_ids.append(crew.id)
    secret = club.guild.create_text_channel(
        "secret", overwrites={club.guild.default_role: hidden, crew: seen}
    )
    await club.lobby("airport", [insider], secret)
    assert "Airport" in reply(await insider.slash(club.channel, "game list")).content
    assert "No game is open" in reply(await club.ada.slash(club.channel, "game list")).content
