"""More moves than the painters can keep up with."""

import asyncio

import pytest

from bot.store.queries import steps
from cogs.delivery import transport
from cogs.ui import pictures
from tests.wire.party import Party


@pytest.mark.usefixtures("unpainted")
async def test_a_burst_delays_pictures_but_no_acknowledgement_or_move(server, stage, monkeypatch):
    painters_free, begun, attach = asyncio.Event(), [], pictures.attach

    async def held(picture):
        begun.append(picture)
        await painters_free.wait()
        return await attach(picture)

    monkeypatch.setattr(transport, "IN_HAND", 2)
    await stage.stop()
    await stage.start()
    parties = [Party.gather(server) for _ in range(5)]
    await asyncio.gather(*(party.start("aeropoly", pace="live") for party in parties))
    await stage.bot.get_cog("DeliveryWorker").drain()
    monkeypatch.setattr(pictures, "attach", held)
    before = [party.post for party in parties]

    asked = [party.people[0].slash(party.table, "game board") for party in parties]
    await server.until(lambda: all(each.acked_at for each in asked) and len(begun) == 2)
    for party in parties:
        (mover,) = party.asked_by(party.post)
        await mover.ask(party.table, "aeropoly roll")

    assert len(begun) == 2
    assert [party.post for party in parties] == before
    for party in parties:
        log = await steps.read(stage.service.db.reader, party.session_id)
        assert "person" in [step.agent for step in log]
    painters_free.set()
    await stage.bot.get_cog("DeliveryWorker").drain()
    for party, post in zip(parties, before, strict=True):
        assert party.post is not post
        assert party.post.files == {"board.png": b"a board"}
