"""More moves than the painters can keep up with."""

import asyncio

from bot.store.queries import steps
from cogs.delivery import transport
from cogs.ui import pictures
from fake_discord.player_group import PlayerGroup


async def test_a_burst_delays_pictures_but_no_acknowledgement_or_move(server, running_bot, monkeypatch):
    painters_free, begun, attach = asyncio.Event(), [], pictures.attach

    async def held(painters, picture):
        begun.append(picture)
        await painters_free.wait()
        return await attach(painters, picture)

    monkeypatch.setattr(transport, "IN_HAND", 2)
    await running_bot.stop()
    await running_bot.start()
    groups = [PlayerGroup.gather(server) for _ in range(5)]
    await asyncio.gather(*(group.start("aeropoly", pace="live") for group in groups))
    await running_bot.client.get_cog("DeliveryWorker").drain()
    monkeypatch.setattr(pictures, "attach", held)
    before = [group.post for group in groups]

    asked = [group.users[0].slash(group.channel, "game board") for group in groups]
    await server.until(lambda: all(each.acked_at for each in asked) and len(begun) == 2)
    for group in groups:
        (mover,) = group.asked_by(group.post)
        await mover.ask(group.channel, "aeropoly roll")

    assert len(begun) == 2
    assert [group.post for group in groups] == before
    for group in groups:
        log = await steps.read(running_bot.service.db.reader, group.session_id)
        assert "person" in [step.agent for step in log]
    painters_free.set()
    await running_bot.client.get_cog("DeliveryWorker").drain()
    for group, post in zip(groups, before, strict=True):
        assert group.post is not post
        assert group.post.files == {"board.png": b"a board"}
