"""A session that has no host."""

from bot.model.actors import Place, User
from bot.model.session import Config


async def test_the_worker_announces_a_session_with_no_host_and_opens_its_one_thread(sim):
    users = [User(person.id, person.name) for person in (sim.ada, sim.ben)]
    place, config = Place(sim.guild.id, sim.channel.id), Config(length="quick")
    sim.session_id = await sim.service.opening.without_host(place, "aeropoly", users, config)
    await sim.settle()
    await sim.restart()
    (sim.table,) = sim.channel.threads
    assert f"In play in <#{sim.table.id}>" in sim.posts(sim.channel)[0].content
    assert [ids for _, ids, _ in sim.pings()] == [[(await sim.mover()).id]]
    assert (await sim.finish()).ending == "played"
    assert "rating" in sim.post.content
