import asyncio

from bot.model.posts import ChannelQueue


async def test_a_listener_that_outlives_the_worker_starts_no_delivery(sim):
    worker = await sim.env.bot.remove_cog("DeliveryWorker")
    before = asyncio.all_tasks()
    worker.wake(ChannelQueue(1))
    worker.take_up_unparked([ChannelQueue(2)])
    assert asyncio.all_tasks() == before
