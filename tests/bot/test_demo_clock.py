import asyncio

import aiohttp
import simcord

from bot.demo.server import serve


async def test_a_click_that_arrives_while_the_clock_ticks_waits_its_turn(monkeypatch):
    ticking, address = asyncio.Event(), asyncio.Future()

    async def slow_tick(env, seconds):
        env._begin_operation("advance_time")
        try:
            ticking.set()
            await asyncio.sleep(0.5)
        finally:
            env._end_operation()

    monkeypatch.setattr(simcord.Env, "advance_time", slow_tick)
    serving = asyncio.create_task(serve(0, address.set_result))
    try:
        origin, key = (await asyncio.wait_for(address, 60)).split("/#")
        async with aiohttp.ClientSession(origin, headers={"X-Simcord-Capability": key}) as browser:
            page = await (await browser.post("/api/pages", json={})).json()
            click = {
                "protocol_version": 3,
                "kind": "refresh",
                "sequence": 1,
                "request_id": "first",
                "generation": page["context"]["generation"],
                "bot_generation": page["botGeneration"],
            }
            ticking.clear()
            await ticking.wait()
            context = {"X-Simcord-Context": page["context"]["id"]}
            answer = await (await browser.post("/api/action", json=click, headers=context)).json()
        assert answer.get("settlement") == "settled", answer
    finally:
        serving.cancel()
        await asyncio.gather(serving, return_exceptions=True)
