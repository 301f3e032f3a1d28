"""Serves the demo's page, and carries what is done on it to the pretend server."""

import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError
from simcord import BackendError, InteractionResult, SetupError

from bot.demo.pretend import PretendServer
from bot.demo.saving import FILES_URL
from bot.demo.visit import Json, Visit
from bot.errors import HostError
from games.time_units import HOUR

HOST = "127.0.0.1"
STATIC = Path(__file__).with_name("static")


class Request(BaseModel):
    """Who asks and from where, and the arguments of whichever request it is."""

    person: str = ""
    channel: str = ""
    changes: int | None = None
    limit: Annotated[int, Field(gt=0)] = 30
    hours: Annotated[int, Field(gt=0, le=24)] = 1
    command: Annotated[str, Field(pattern=r"\w")] = "help"
    option: str = ""
    typed: str = ""
    message: Annotated[str, Field(pattern=r"^[0-9]+$")] = "0"
    control: str = ""
    picked: list[Any] | None = None
    values: Json = {}


class Api:
    def __init__(self, server: PretendServer) -> None:
        self.key = secrets.token_urlsafe(24)
        """Every request must have it, so that no other page in the browser can play."""
        self._server = server
        self._popups: dict[str, InteractionResult] = {}
        """The last pop-up that each person was shown."""

    async def handle(self, http: web.Request) -> web.Response:
        if not secrets.compare_digest(http.query.get("key", "").encode(errors="replace"), self.key.encode()):
            raise web.HTTPForbidden(text="Open the whole of the address that the demo printed.")
        try:
            request = Request.model_validate_json(await http.read())
            return web.json_response(await self._answer(http.match_info["name"], request))
        except (ValidationError, SetupError, BackendError) as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    async def _answer(self, name: str, request: Request) -> object:
        server = self._server
        visit = Visit(server, request.person, request.channel)
        match name:
            case "screen":
                screen = None if request.changes == server.changes else visit.screen(request.limit)
                return {"now": server.env.now().timestamp(), "changes": server.changes, "screen": screen}
            case "commands":
                return visit.commands()
            case "suggest":
                return await visit.suggest(request.command, request.option, request.typed, request.values)
            case "skip":
                await server.skip(request.hours * HOUR)
                return None
            case "run":
                answer = await visit.run(request.command, request.values)
            case "press":
                answer = await visit.press(request.message, request.control, request.picked)
            case "submit" if request.person in self._popups:
                answer = await visit.submit(self._popups[request.person], request.values)
            case _:
                raise web.HTTPNotFound
        if answer.modal is None:
            return None
        self._popups[request.person] = answer
        return visit.popup(answer.modal)


async def serve(port: int, db: Path | None, on_ready: Callable[[str], object]) -> None:
    """Run until cancelled. Without `db` nothing is kept. `on_ready` is given the page's address."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(port))
        db = db or Path(stack.enter_context(TemporaryDirectory(prefix="holdshort-demo-")), "demo.db")
        server = PretendServer(db)
        await stack.enter_async_context(server.running())
        on_ready(await stack.enter_async_context(_site(server, listener)))
        await server.keep_time()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        raise HostError(f"Port {port} is taken or not allowed. Try another, or leave out --port.") from None


@asynccontextmanager
async def _site(server: PretendServer, listener: socket.socket) -> AsyncIterator[str]:
    async def page(_: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    api, app = Api(server), web.Application()
    app.router.add_get("/", page)
    app.router.add_static("/static", STATIC)
    app.router.add_static(FILES_URL, server.files)
    app.router.add_post("/api/{name}", api.handle)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield f"http://{HOST}:{listener.getsockname()[1]}/#{api.key}"
    finally:
        await runner.cleanup()
