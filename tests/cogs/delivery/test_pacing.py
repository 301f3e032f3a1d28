from itertools import pairwise
from types import SimpleNamespace

import pytest

from cogs.delivery import pacing


async def test_a_backlog_goes_out_at_the_full_rate_and_never_in_a_bunch(monkeypatch):
    clock = SimpleNamespace(now=100.0)

    async def sleep(seconds):
        clock.now += seconds

    pacer, times = pacing.Pacer(48), []
    monkeypatch.setattr(pacing, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep))
    for _ in range(3 * 48):
        await pacer.wait()
        times.append(clock.now)
    assert [later - earlier for earlier, later in zip(times, times[48:], strict=False)] == pytest.approx(
        [1] * 96
    )
    assert min(later - earlier for earlier, later in pairwise(times)) > 0.015
