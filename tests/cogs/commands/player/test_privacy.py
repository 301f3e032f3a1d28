import asyncio
import json
import threading

import pytest

from bot.model.actors import User
from bot.referee import leaving, lobby, seating
from bot.service.people import privacy
from bot.service.people.servers import SERVER_GRACE
from bot.store.queries import erasure
from tests.cogs.simulator import press, reply


def stored(sim):
    path = sim.service.db.path
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*") if file.is_file())


async def erase(person, sim):
    warning = reply(await press(person, reply(await person.slash(sim.channel, "privacy")), "Erase me"))
    assert "Erased" in reply(await press(person, warning, "Erase everything")).content


async def test_after_erasure_the_id_and_names_are_nowhere_in_the_file_and_other_people_keep_their_games(sim):
    zed = sim.guild.add_member(sim.env.create_user("zed"), nick="Zebulon Quirk")
    sim.people.append(zed)
    channels = [sim.guild.create_text_channel(name) for name in ("past", "running", "lobby", "invited")]
    await sim.start("airport", [zed, sim.ada, sim.ben], channels[0], rounds="2")
    await zed.slash(sim.table, "airport name", name="Quixotic Air")
    await sim.finish()
    await sim.lobby("aeropoly", [zed, sim.cy], channels[2])
    await sim.lobby("aeropoly", 1, channels[3])
    await sim.ada.slash(channels[3], "game invite", player=zed)
    await sim.service.solo.daily(sim.guild.id, "hubs", User(zed.id, "Zebulon Quirk"))
    await sim.start("airport", [sim.ada, zed, sim.ben], channels[1], rounds="2")
    await zed.slash(sim.table, "airport name", name="Quixotic Two")
    traces = [b"Zebulon", b"Quixotic", zed.id.to_bytes(8)]
    assert all(trace in stored(sim) for trace in traces)
    before = reply(await sim.ada.slash(sim.channel, "leaderboard")).content

    await erase(zed, sim)

    assert not [trace for trace in (*traces, str(zed.id).encode()) if trace in stored(sim)]
    assert "nothing about you" in reply(await zed.slash(sim.channel, "privacy")).content
    after = reply(await sim.ada.slash(sim.channel, "leaderboard")).content
    assert after == before.replace("Zebulon Quirk", "Anonymous")
    assert (
        "Anonymous"
        in reply(await sim.ada.slash(channels[0], "game replay", turn=3)).attachments[0].description
    )
    assert "**Cy** · host" in sim.posts(channels[2])[0].content
    assert (await sim.finish()).progress.ranks[1] == 3
    assert "**Anonymous** · resigned" in sim.post.content
    await sim.env.advance_time(2 * 86_400)


async def test_no_copy_of_a_name_survives_among_rows_that_have_moved_between_pages(sim):
    db = sim.service.db
    await sim.start("aeropoly", 2)
    async with db.transaction() as writer:
        for number in range(600):
            name = "Zebulon" if number % 7 == 0 else "x" * (number % 90)
            player = 1 if number % 7 == 0 else 2
            seat = 2 + number * 37 % 600
            await writer.execute("INSERT INTO seats VALUES (1, ?, ?, '{}')", (seat, player))
            await writer.execute("INSERT INTO seat_names VALUES (1, ?, ?, NULL)", (seat, name))
        await writer.execute("UPDATE games SET status = 'over'")
    await sim.service.privacy.erase(User(sim.ada.id, "Ada"))
    assert b"Zebulon" not in stored(sim)


async def test_a_person_can_see_and_export_what_is_stored_even_in_a_direct_message(sim):
    await sim.start("aeropoly", 2, length="quick")
    await sim.finish()
    shown = reply(await sim.ada.user.slash("privacy"))
    assert "1 seat" in shown.content
    assert "1 result" in shown.content
    file = await sim.download(reply(await sim.ada.slash(sim.channel, "privacy", action="export")))
    data = json.loads(file)
    assert data["discord_id"] == str(sim.ada.id)
    assert [(seat["name"], seat["kind"]) for seat in data["seats"]] == [("Ada", "aeropoly")]
    assert len(data["ratings"]) == 4
    assert b"Ben" not in file


async def test_a_change_that_was_under_way_does_not_write_an_erased_guest_back(sim):
    await sim.lobby("aeropoly", 1)
    await sim.ada.slash(sim.channel, "game invite", player=sim.ben)
    loaded, go_on = threading.Event(), threading.Event()

    def invite_slowly(change):
        loaded.set()
        go_on.wait(10)
        lobby.invite(change, User(sim.ada.id, "Ada"), User(sim.cy.id, "Cy"))

    change = asyncio.create_task(sim.service.runner.change(sim.session_id, invite_slowly))
    await asyncio.to_thread(loaded.wait, 10)
    erasure = asyncio.create_task(sim.service.privacy.erase(User(sim.ben.id, "Ben")))
    await asyncio.wait([erasure], timeout=0.3)
    go_on.set()
    await asyncio.gather(change, erasure)
    assert (await sim.session()).invited == [sim.cy.id]
    assert sim.ben.id.to_bytes(8) not in stored(sim)


@pytest.mark.parametrize("trouble", ["paused", "unreadable", "faulty"])
async def test_no_state_of_a_game_stands_in_the_way_of_erasure(sim, trouble, monkeypatch, errors):
    for person in (sim.ada, sim.ben):
        await person.slash(sim.channel, "settings", time_zone="Reykjavik" if person is sim.ada else "Lima")
    await sim.start("airport", 2)
    mover = await sim.mover()
    await mover.slash(sim.channel, "settings", pings="digest")
    if trouble == "paused":
        for person in (sim.ada, sim.ben):
            await person.slash(sim.table, "game pause")
    elif trouble == "unreadable":
        async with sim.service.db.transaction() as db:
            await db.execute("UPDATE games SET snapshot = 'nonsense'")
    else:
        monkeypatch.setattr(leaving, "depart", lambda *_: 1 / 0)

    await erase(mover, sim)

    assert mover.id.to_bytes(8) not in stored(sim)
    assert "Anonymous" in [seat.name for seat in (await sim.session()).seats]
    assert not await sim.service.db.reader.execute_fetchall("SELECT 1 FROM timers WHERE kind = 'digest'")
    if trouble == "faulty":
        assert "could not resign" in errors.take()[0]
    else:
        assert (b"Reykjavik" if mover is sim.ada else b"Lima") not in stored(sim)


async def test_a_substitutes_export_has_none_of_the_former_players_moves(sim):
    await sim.start("airport", 2)
    mover = await sim.mover()
    await mover.slash(sim.table, "airport place", route="DAL-MIA")

    def substitute(change):
        seat = change.session.seat_of(mover.id)
        change.session.seats[seat].covered = True
        seating.take_seat(change, User(sim.cy.id, "Cy"), seat)

    await sim.service.runner.change(sim.session_id, substitute)
    await sim.settle()
    for _ in range(2):
        await (await sim.mover()).slash(sim.table, "airport place", route="NYC-LAX")
    moves = (await sim.service.privacy.export(sim.cy.id))["moves"]
    assert [move["action"]["route"] for move in moves] == ["NYC-LAX"]


async def count_games(sim):
    ((count,),) = await sim.service.db.reader.execute_fetchall("SELECT count(*) FROM games")
    return count


def remove_bot(sim):
    sim.env.backend.emit("GUILD_DELETE", {"id": str(sim.guild.id)})


async def test_a_servers_data_is_deleted_30_days_after_the_bot_is_removed(sim):
    await sim.start("aeropoly", 2, length="quick")
    await sim.finish()
    remove_bot(sim)
    await sim.env.advance_time(SERVER_GRACE - 60)
    assert await count_games(sim) == 1
    await sim.env.advance_time(120)
    assert await count_games(sim) == 0
    assert sim.ada.id.to_bytes(8) not in stored(sim)


async def test_a_server_that_invites_the_bot_back_keeps_its_data(sim):
    await sim.start("aeropoly", 2, length="quick")
    await sim.finish()
    remove_bot(sim)
    await sim.env.advance_time(86_400)
    await sim.restart(down_for=SERVER_GRACE)
    await sim.env.advance_time(3600)
    assert await count_games(sim) == 1


async def test_a_removal_while_the_bot_was_down_is_noticed(sim):
    await sim.start("aeropoly", 2, length="quick")
    await sim.finish()
    del sim.env.backend.guilds[sim.guild.id]
    await sim.restart()
    await sim.env.advance_time(SERVER_GRACE + 60)
    assert await count_games(sim) == 0


async def test_an_erasure_cut_short_between_batches_is_finished_by_its_timer_with_one_stand_in(
    sim, monkeypatch
):
    zed = sim.guild.add_member(sim.env.create_user("zed"), nick="Zebulon")
    for _ in range(2):
        await sim.start("jumbojet", [sim.ada, zed])
        await sim.finish()
    await sim.env.advance_time(privacy.RECENT + 1)
    before = await sim.service.profiles.of(sim.guild.id, sim.ada.id)
    erase_batch = erasure.erase_from_sessions

    async def crash_in_the_second(db, player, session_ids):
        if session_ids == [2]:
            raise ConnectionAbortedError
        await erase_batch(db, player, session_ids)

    with monkeypatch.context() as patch:
        patch.setattr(privacy, "SESSIONS_AT_ONCE", 1)
        patch.setattr(erasure, "erase_from_sessions", crash_in_the_second)
        with pytest.raises(ConnectionAbortedError):
            await sim.service.privacy.erase(User(zed.id, "Zebulon"))
    await sim.restart(down_for=privacy.RESUMED_AFTER + 1)

    assert b"Zebulon" not in stored(sim)
    assert zed.id.to_bytes(8) not in stored(sim)
    after = await sim.service.profiles.of(sim.guild.id, sim.ada.id)
    assert after.rivalries == [before.rivalries[0]._replace(name="Anonymous")]
    counted = "SELECT count(DISTINCT player_id), count(player_id) FROM results"
    assert tuple(*await sim.service.db.reader.execute_fetchall(counted)) == (2, 4)
