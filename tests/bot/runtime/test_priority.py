import asyncio

from bot.runtime import priority


async def test_work_stands_aside_until_the_loop_is_quick_again_and_keeps_its_order(monkeypatch):
    clock, done, queue = [0.0], [], priority.Priority()
    monkeypatch.setattr(priority, "perf_counter", lambda: clock[0])

    async def work(number):
        await queue.give_way()
        done.append(number)

    waiting = asyncio.gather(*map(work, range(3)))
    await asyncio.sleep(0)
    for _ in range(20):
        clock[0] += 2 * priority.BUSY_SECONDS
        await asyncio.sleep(0)
    assert done == []
    await waiting
    assert done == [0, 1, 2]
