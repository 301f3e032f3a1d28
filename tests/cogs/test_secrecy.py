"""What the service hands to the cogs."""

import re
from pathlib import Path

import cogs
from bot.model.actors import User


def test_no_cog_reaches_past_the_named_operations():
    sources = Path(cogs.__file__).parent.rglob("*.py")
    reaching = re.compile(r"service\.(runner|db|timers)\b")
    assert [path.name for path in sources if reaching.search(path.read_text("utf-8"))] == []


async def test_nobody_is_handed_another_seats_orders_or_the_seed(sim):
    await sim.start("aeropoly")
    service, kind = sim.service, (await sim.session()).game.kinds[-1].id
    own = await service.sessions.give_order(sim.session_id, User(sim.ada.id, "Ada"), kind, "captain")
    assert own.session.seats[0].orders
    rival = await service.sessions.view(sim.session_id, sim.ben.id)
    handed = [
        rival.session,
        await service.sessions.get(sim.session_id),
        *await service.finder.of_user(sim.ben.id),
        *await service.finder.in_server(sim.guild.id),
    ]
    assert [session.seats[0].orders for session in handed] == [{}] * 4
    assert (own.seed, rival.seed) == (None, None)
