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


async def start_in(sim, home):
    users = [User(person.id, person.name) for person in (sim.ada, sim.ben)]
    await sim.env.settle()
    place, config = Place(sim.guild.id, home.id), Config(length="quick")
    sim.session_id = await sim.service.opening.without_host(place, "aeropoly", users, config)
    await sim.settle()
    return await sim.session()


async def test_a_voice_channel_has_no_threads_so_the_session_plays_in_its_chat(sim):
    voice = sim.guild.create_voice_channel("Cockpit")
    assert (await start_in(sim, voice)).channel_id == voice.id
    assert [channel for channel, _, _ in sim.pings()] == [voice.id]


async def test_in_a_forum_the_session_has_a_post_that_begins_with_its_status(sim):
    forum = sim.guild.create_forum_channel("tables")
    session = await start_in(sim, forum)
    (post,) = forum.threads
    assert session.channel_id == post.id
    status, _ = sim.posts(post)
    assert (status.id, "In play" in status.content) == (session.message_id, True)
    assert [channel for channel, _, _ in sim.pings()] == [post.id]
