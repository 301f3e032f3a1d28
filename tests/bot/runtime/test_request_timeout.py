import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from bot.runtime.request_timeout import request_timeout

SECONDS = 0.2


async def answer(request):
    if request.path == "/socket":
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await asyncio.sleep(SECONDS * 1.5)
        await socket.send_str("late")
        return socket
    if request.path == "/whole":
        return web.Response(text="whole")
    if request.path == "/half":
        await web.StreamResponse().prepare(request)
    return await asyncio.Future()


@pytest.fixture
async def client():
    app = web.Application()
    app.router.add_get("/{path}", answer)
    async with TestClient(TestServer(app), trace_configs=[request_timeout(SECONDS)]) as client:
        yield client


@pytest.mark.parametrize("path", ["/silent", "/half"])
async def test_a_stalled_request_times_out_and_the_next_one_works(client, path):
    with pytest.raises(TimeoutError):
        await client.get(path)
    assert not asyncio.current_task().cancelling()
    assert await (await client.get("/whole")).text() == "whole"


async def test_a_cancelled_request_stays_cancelled(client):
    request = asyncio.ensure_future(client.get("/silent"))
    await asyncio.sleep(SECONDS / 10)
    request.cancel()
    with pytest.raises(asyncio.CancelledError):
        await request


async def test_the_gateways_socket_outlives_the_limit(client):
    async with client.ws_connect("/socket") as socket:
        assert await socket.receive_str() == "late"
