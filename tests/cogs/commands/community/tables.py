"""What the tests of `/play` and the feed share."""

from cogs.ui import components
from tests.cogs.simulator import controls, reply

HOUR, DAY = 3600, 24 * 3600


async def play(sim, person, channel=None, **options):
    """Use `/play`, make its table the simulator's session, and return the answer."""
    answer = reply(await person.slash(channel or sim.channel, "play", **options))
    sim.session_id = components.parse(controls(answer)[0]["custom_id"]).session_id
    return answer


async def wait(sim, seconds):
    await sim.env.advance_time(seconds)
    await sim.settle()


async def wait_until(sim, hour):
    """Move on to the next time that it is this hour in UTC."""
    await wait(sim, (hour * HOUR - sim.env.now().timestamp()) % DAY)


def said(sim, channel):
    return [message.content for message in sim.posts(channel)]


def role_pings(sim):
    sent = [r.json for r in sim.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    return [int(id_) for body in sent for id_ in body.get("allowed_mentions", {}).get("roles", ())]
