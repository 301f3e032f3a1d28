import asyncio

from bot.service.scheduling.timers import BATCH, RETRY
from bot.store.queries import timers


async def serve(driver, rows, handler):
    service = driver.service
    service.timers.handlers["test"] = handler
    async with service.db.transaction() as db:
        for ref, due in rows.items():
            await timers.put(db, "test", ref, due)
    service.timers.start()
    await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() == "timers"))
    return await timers.earliest(service.db.reader, 5)


async def test_every_timer_that_is_due_is_served_once_and_a_failing_one_holds_up_no_other(driver, errors):
    served = []

    async def handler(ref):
        served.append(ref)
        if ref == 0:
            raise RuntimeError("a fault in one game")
        async with driver.service.db.transaction() as db:
            await timers.put(db, "test", ref, None)

    due = {ref: driver.now - 100 + ref for ref in range(BATCH + 5)}
    left = await serve(driver, {**due, 99: driver.now + 60}, handler)
    assert sorted(served) == list(due)
    assert left == [("test", 99, driver.now + 60), ("test", 0, driver.now + RETRY)]
    assert len(errors.take()) == 1
