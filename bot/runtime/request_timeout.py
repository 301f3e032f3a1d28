"""A time limit on each HTTP request to Discord. discord.py has no setting for it, and aiohttp's is 5 min."""

import asyncio
from contextlib import AsyncExitStack
from http import HTTPStatus
from typing import Any

import aiohttp


def request_timeout(seconds: float) -> aiohttp.TraceConfig:
    """Return hooks that make a request raise `TimeoutError` unless its whole answer arrives in time.

    A limit around discord.py's call is no substitute: cancelling it during a global 429 blocks all calls.
    """

    async def start(_: object, request: Any, event: object) -> None:
        request.timeout = AsyncExitStack()
        await request.timeout.enter_async_context(asyncio.timeout(seconds))

    async def finish(_: object, request: Any, event: aiohttp.TraceRequestEndParams) -> None:
        async with request.timeout:
            if event.response.status != HTTPStatus.SWITCHING_PROTOCOLS:
                await event.response.read()

    async def fail(_: object, request: Any, event: aiohttp.TraceRequestExceptionParams) -> None:
        async with request.timeout:
            raise event.exception

    hooks = aiohttp.TraceConfig()
    hooks.on_request_start.append(start)
    hooks.on_request_end.append(finish)
    hooks.on_request_exception.append(fail)
    return hooks
