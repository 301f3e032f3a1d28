"""Posts that belong to no session."""

import pytest

from bot.model.posts import Bulletin, BulletinQueue
from cogs.delivery import bulletins
from cogs.messages.turn import Outgoing
from cogs.ui.controls import Message, Picture


@pytest.fixture(autouse=True)
def _writer(monkeypatch):
    async def write(bot, server_id, words, picture=False):
        chart = Picture(lambda: b"a chart", "A chart", "chart.png") if picture else None
        return Outgoing(Message(words, picture=chart)) if words else None

    monkeypatch.setitem(bulletins.WRITERS, "test", write)


async def post(sim, words, channel=None, picture=False, **how):
    queue = BulletinQueue(sim.guild.id, (channel or sim.channel).id)
    bulletin = Bulletin(topic="test", arguments={"words": words, "picture": picture}, **how)
    async with sim.service.db.transaction() as db:
        await sim.service.bulletins.post(db, queue, bulletin)
    await sim.settle()
    return [message.content for message in sim.posts(channel)]


async def test_a_bulletin_that_waited_through_a_restart_is_sent_once_with_its_picture(sim, monkeypatch):
    monkeypatch.setattr(sim.env.bot, "post_queued", lambda queue: None)
    assert await post(sim, "Standings", picture=True) == []
    for _ in range(2):
        await sim.restart()
        await sim.settle()
    (message,) = sim.posts()
    assert await sim.download(message) == b"a chart"


async def test_a_kept_message_is_edited_reposted_moved_and_deleted(sim):
    await post(sim, "One table", key="tables")
    await post(sim, "A result")
    assert await post(sim, "Two tables", key="tables") == ["Two tables", "A result"]
    assert await post(sim, "Three tables", key="tables", repost=True) == ["A result", "Three tables"]
    await sim.post.delete()
    assert await post(sim, "Four tables", key="tables") == ["A result", "Four tables"]
    other = sim.guild.create_text_channel("other")
    assert await post(sim, "Five tables", other, key="tables") == ["Five tables"]
    assert len(sim.posts()) == 1
    assert await post(sim, "", other, key="tables") == []


async def test_a_bulletin_for_a_deleted_channel_is_dropped(sim):
    async with sim.service.db.transaction() as db:
        lost = Bulletin(topic="test", arguments={"words": "Lost"})
        await sim.service.bulletins.post(db, BulletinQueue(sim.guild.id, sim.channel.id + 999), lost)
    await sim.settle()
    assert await sim.service.outbox.queues() == []
