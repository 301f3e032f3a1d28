import asyncio
from itertools import pairwise
from types import SimpleNamespace

import pytest

from bot.runtime import pacing


async def test_a_backlog_goes_out_at_the_full_rate_and_is_spaced_out_once_it_meets_the_limit(monkeypatch):
    clock = SimpleNamespace(now=100.0)

    async def sleep(seconds):
        clock.now += seconds

    pacer, times = pacing.Pacer(48), []
    monkeypatch.setattr(pacing, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep))
    for _ in range(3 * 48):
        await pacer.wait()
        times.append(clock.now)
    assert times[:49] == [100] * 48 + [101]
    assert [
        later - earlier for earlier, later in zip(times[48:96], times[96:], strict=True)
    ] == pytest.approx([1] * 48)
    assert min(later - earlier for earlier, later in pairwise(times[48:96])) > 0.015


async def test_an_urgent_request_goes_ahead_of_a_backlog(monkeypatch):
    pacer, order, sleep = pacing.Pacer(1), [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda _: sleep(0))

    async def request(name):
        await pacer.wait(urgent=name == "urgent")
        order.append(name)

    await asyncio.gather(*map(request, ["sent", "next", "third", "fourth", "urgent"]))
    assert order == ["sent", "next", "urgent", "third", "fourth"]
