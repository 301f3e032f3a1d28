import asyncio
import json
import threading

import pytest

from bot.service import lobby, seating
from bot.service.privacy import SERVER_GRACE
from bot.store.records import Person
from tests.cogs.club import press, reply

pytestmark = pytest.mark.usefixtures("unpainted")


def stored(club):
    path = club.service.db.path
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*") if file.is_file())


async def erase(person, club):
    warning = reply(await press(person, reply(await person.slash(club.channel, "privacy")), "Erase me"))
    assert "Erased" in reply(await press(person, warning, "Erase everything")).content


async def test_after_erasure_the_id_and_names_are_nowhere_in_the_file_and_other_people_keep_their_games(club):
    zed = club.guild.add_member(club.env.create_user("zed"), nick="Zebulon Quirk")
    club.people.append(zed)
    channels = [club.guild.create_text_channel(name) for name in ("past", "running", "lobby", "invited")]
    await club.start("airport", [zed, club.ada, club.ben], channels[0], rounds="2")
    await zed.slash(club.table, "airport name", name="Quixotic Air")
    await club.finish()
    await club.lobby("aeropoly", [zed, club.cy], channels[2])
    await club.lobby("aeropoly", 1, channels[3])
    await club.ada.slash(channels[3], "game invite", player=zed)
    await club.service.solo.daily(club.guild.id, "hubs", Person(zed.id, "Zebulon Quirk"))
    await club.start("airport", [club.ada, zed, club.ben], channels[1], rounds="2")
    await zed.slash(club.table, "airport name", name="Quixotic Two")
    traces = [b"Zebulon", b"Quixotic", zed.id.to_bytes(8)]
    assert all(trace in stored(club) for trace in traces)
    before = reply(await club.ada.slash(club.channel, "leaderboard")).content

    await erase(zed, club)

    assert not [trace for trace in (*traces, str(zed.id).encode()) if trace in stored(club)]
    assert "nothing about you" in reply(await zed.slash(club.channel, "privacy")).content
    after = reply(await club.ada.slash(club.channel, "leaderboard")).content
    assert after == before.replace("Zebulon Quirk", "Anonymous")
    assert (
        "Anonymous"
        in reply(await club.ada.slash(channels[0], "game replay", turn=3)).attachments[0].description
    )
    assert "**Cy** · host" in club.posts(channels[2])[0].content
    assert (await club.finish()).progress.ranks[1] == 3
    assert "**Anonymous** · resigned" in club.post.content
    await club.env.advance_time(2 * 86_400)


async def test_no_copy_of_a_name_survives_among_rows_that_have_moved_between_pages(club):
    db = club.service.db
    await club.start("aeropoly", 2)
    async with db.transaction() as writer:
        for number in range(600):
            name = "Zebulon" if number % 7 == 0 else "x" * (number % 90)
            player = 1 if number % 7 == 0 else 2
            await writer.execute(
                "INSERT INTO seats VALUES (1, ?, ?, ?, NULL, '{}')", (2 + number * 37 % 600, player, name)
            )
        await writer.execute("UPDATE games SET status = 'over'")
    await club.service.privacy.erase(Person(club.ada.id, "Ada"))
    assert b"Zebulon" not in stored(club)


async def test_a_person_can_see_and_export_what_is_stored_even_in_a_direct_message(club):
    await club.start("aeropoly", 2, length="quick")
    await club.finish()
    shown = reply(await club.ada.user.slash("privacy"))
    assert "1 seat" in shown.content
    assert "1 result" in shown.content
    file = await club.download(reply(await club.ada.slash(club.channel, "privacy", action="export")))
    data = json.loads(file)
    assert data["discord_id"] == str(club.ada.id)
    assert [(seat["name"], seat["kind"]) for seat in data["seats"]] == [("Ada", "aeropoly")]
    assert len(data["ratings"]) == 4
    assert b"Ben" not in file


async def test_a_change_that_was_under_way_does_not_write_an_erased_guest_back(club):
    await club.lobby("aeropoly", 1)
    await club.ada.slash(club.channel, "game invite", player=club.ben)
    loaded, go_on = threading.Event(), threading.Event()

    def invite_slowly(sitting):
        loaded.set()
        go_on.wait(10)
        lobby.invite(sitting, Person(club.ada.id, "Ada"), club.cy.id)

    change = asyncio.create_task(club.service.desk.change(club.game_id, invite_slowly))
    await asyncio.to_thread(loaded.wait, 10)
    erasure = asyncio.create_task(club.service.privacy.erase(Person(club.ben.id, "Ben")))
    await asyncio.wait([erasure], timeout=0.3)
    go_on.set()
    await asyncio.gather(change, erasure)
    assert (await club.session()).invited == [club.cy.id]
    assert club.ben.id.to_bytes(8) not in stored(club)


@pytest.mark.parametrize("trouble", ["paused", "unreadable", "faulty"])
async def test_no_state_of_a_game_stands_in_the_way_of_erasure(club, trouble, monkeypatch, errors):
    for person in (club.ada, club.ben):
        await person.slash(club.channel, "settings", time_zone="Reykjavik" if person is club.ada else "Lima")
    await club.start("airport", 2)
    mover = await club.mover()
    await mover.slash(club.channel, "settings", pings="digest")
    if trouble == "paused":
        for person in (club.ada, club.ben):
            await person.slash(club.table, "game pause")
    elif trouble == "unreadable":
        async with club.service.db.transaction() as db:
            await db.execute("UPDATE games SET snapshot = 'nonsense'")
    else:
        monkeypatch.setattr(seating, "resign", lambda *_: 1 / 0)

    await erase(mover, club)

    assert mover.id.to_bytes(8) not in stored(club)
    assert "Anonymous" in [seat.name for seat in (await club.session()).seats]
    assert not await club.service.db.reader.execute_fetchall("SELECT 1 FROM timers WHERE kind = 'digest'")
    if trouble == "faulty":
        assert "could not resign" in errors.take()[0]
    else:
        assert (b"Reykjavik" if mover is club.ada else b"Lima") not in stored(club)


async def test_a_substitutes_export_has_none_of_the_former_players_moves(club):
    await club.start("airport", 2)
    mover = await club.mover()
    await mover.slash(club.table, "airport place", route="DAL-MIA")

    def substitute(sitting):
        seat = sitting.session.seat_of(mover.id)
        sitting.session.seats[seat].covered = True
        seating.take_seat(sitting, Person(club.cy.id, "Cy"), seat)

    await club.service.desk.change(club.game_id, substitute)
    await club.settle()
    for _ in range(2):
        await (await club.mover()).slash(club.table, "airport place", route="NYC-LAX")
    moves = (await club.service.privacy.export(club.cy.id))["moves"]
    assert [move["action"]["route"] for move in moves] == ["NYC-LAX"]


async def count_games(club):
    ((count,),) = await club.service.db.reader.execute_fetchall("SELECT count(*) FROM games")
    return count


def remove_bot(club):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})


async def test_a_servers_data_is_deleted_30_days_after_the_bot_is_removed(club):
    await club.start("aeropoly", 2, length="quick")
    await club.finish()
    remove_bot(club)
    await club.env.advance_time(SERVER_GRACE - 60)
    assert await count_games(club) == 1
    await club.env.advance_time(120)
    assert await count_games(club) == 0
    assert club.ada.id.to_bytes(8) not in stored(club)


async def test_a_server_that_invites_the_bot_back_keeps_its_data(club):
    await club.start("aeropoly", 2, length="quick")
    await club.finish()
    remove_bot(club)
    await club.env.advance_time(86_400)
    await club.restart(down_for=SERVER_GRACE)
    await club.env.advance_time(3600)
    assert await count_games(club) == 1


async def test_a_removal_while_the_bot_was_down_is_noticed(club):
    await club.start("aeropoly", 2, length="quick")
    await club.finish()
    del club.env.backend.guilds[club.guild.id]
    await club.restart()
    await club.env.advance_time(SERVER_GRACE + 60)
    assert await count_games(club) == 0
