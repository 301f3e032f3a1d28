"""`/turns` and the daily digest: all that waits for one person, most urgent first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from discord import app_commands
from discord.ext import commands

from bot.service import deadlines, motions, orders
from bot.service.core import Service
from bot.store.records import Session
from cogs import panels, replies, text
from cogs.controls import MENU_SIZE, MY_PANEL, Button, Call, Control, Item, Menu, Panel
from cogs.links import link, title
from cogs.replies import Interaction
from cogs.slow import recap
from cogs.verbs import verb
from games.model import Seat
from games.reading import listed, plural
from games.registry import GAMES


class Line(NamedTuple):
    """Lines sort by urgency, and then by deadline."""

    urgency: int
    deadline: float
    text: str
    session: Session


_DUE, _ASKED, _DEAL = range(3)


async def games_here(interaction: Interaction) -> tuple[list[Session], list[Session]]:
    """The person's games that may be shown where they are, and those of other servers."""
    sessions = await interaction.client.service.directory.of_person(interaction.user.id)
    shown = [s for s in sessions if s.mode != "table" or interaction.guild_id in (None, s.server_id)]
    return shown, [session for session in sessions if session not in shown]


async def digest(service: Service, discord_id: int) -> Panel | None:
    lines = _lines(await service.digests.games(discord_id), discord_id, service.now())
    foot = ["-# `/turns` shows this at any time, and `/settings` changes how you are told."]
    return _panel("## 📬 Your daily digest", lines, foot) if lines else None


async def show_turns(interaction: Interaction) -> None:
    discord_id, now = interaction.user.id, interaction.client.service.now()
    shown, elsewhere = await games_here(interaction)
    lines = _lines(shown, discord_id, now)
    idle = [session for session in shown if all(line.session is not session for line in lines)]
    foot = []
    if idle:
        more = [f"{len(idle) - 4} more"] * (len(idle) > 4)
        foot.append(f"-# Waiting for others: {listed([*map(link, idle[:4]), *more])}.")
    if hidden := _lines(elsewhere, discord_id, now):
        foot.append(f"-# {len(hidden)} more in other servers: send me `/turns` in a direct message.")
    if not shown and not elsewhere:
        foot.append("You are not in a game. `/game new` opens one.")
    heading = "## 🛫 Waiting for you" if lines else f"Nothing is waiting for you{' here' * bool(hidden)}."
    await replies.show(interaction, _panel(heading, lines, foot, idle))


@verb("panel")
async def open_panel(interaction: Interaction, _: int, game_id: str) -> None:
    """A list of several games names the game in the argument."""
    glance = await interaction.client.service.desk.glance(int(game_id), interaction.user.id)
    await panels.show(interaction, glance)


def _panel(heading: str, lines: Sequence[Line], foot: Sequence[str], idle: Sequence[Session] = ()) -> Panel:
    room = text.MESSAGE_SIZE - 50 - text.size("\n".join([heading, *foot]))
    kept: list[str] = []
    for line in lines:
        room -= text.size(line.text) + 1
        if room < 0:
            kept.append(f"-# And {len(lines) - len(kept)} more, none of them sooner.")
            break
        kept.append(line.text)
    games = list({session.id: session for session in (*(line.session for line in lines), *idle)}.values())
    return Panel("\n".join([heading, *kept, *foot]), _controls(games[:MENU_SIZE]))


def _controls(games: Sequence[Session]) -> list[Control]:
    with_recap = [session for session in games if orders.takes_orders(session)]
    if len(games) == 1:
        buttons = [Button(recap.TITLE, Call("recap", str(s.id)), emoji="🕘") for s in with_recap]
        return [replace(MY_PANEL, target=Call("panel", str(games[0].id))), *buttons]
    return [
        Menu("Play from here", [Item(title(s), Call("panel", str(s.id))) for s in games]),
        Menu(recap.TITLE, [Item(title(s), Call("recap", str(s.id))) for s in with_recap]),
    ]


def _lines(sessions: Sequence[Session], discord_id: int, now: float) -> list[Line]:
    found = [
        line
        for session in sessions
        if (seat := session.seat_of(discord_id)) is not None
        for line in _waiting_in(session, seat, now)
    ]
    return sorted(found, key=lambda line: (line.urgency, line.deadline))


def _waiting_in(session: Session, seat: Seat, now: float) -> Iterator[Line]:
    game, where = GAMES[session.kind], link(session)
    if session.mode != "table":
        yield Line(_DEAL, session.mode == "solo", f"🃏 {title(session)}: unfinished", session)
        return
    if session.status == "paused":
        until = deadlines.idle_until(session)
        state = "closes {} unless someone plays" if session.progress.silent else "paused, and goes on {}"
        yield Line(_ASKED, until, f"⏸️ {where}: {state.format(text.timestamp(until))}", session)
    else:
        for wait in (wait for wait in session.progress.waits if wait.decision.seat == seat):
            blocks, prompt = wait.decision.blocks, game.kind[wait.decision.kind].prompt
            request = f"🎲 {where}: your turn to {prompt}" if blocks else f"📨 {where}: {prompt}"
            line = f"{request} · due {text.timestamp(wait.deadline)}"
            if blocks and (stopped := orders.left_by(session, seat).stopped):
                line += f"\n-# {panels.halt_notice(stopped)}"
            yield Line(_DUE, wait.deadline, line, session)
    if session.seats[seat].covered:
        missed = plural(session.seats[seat].misses, "missed deadline")
        yield Line(_ASKED, 0, f"🧑‍✈️ {where}: the captain has your seat after {missed}", session)
    for motion in motions.awaiting(session, seat, now):
        command = f"/game {motion}" if motion in ("end", "pause") else f"/game pace {motion}"
        question = f"do you agree to {motions.WORDS[motion]}? `{command}` there says yes"
        yield Line(_ASKED, inf, f"🗳️ {where}: {question}", session)


class TurnsCommand(commands.Cog):
    @app_commands.command(description="Every turn, offer and auction that is waiting for you")
    async def turns(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        await show_turns(interaction)
