"""A simulated server with the real bot in it. The `sim` fixture is one of these."""

import itertools

import discord
from simcord.components import walk_components
from simcord.results import to_discord_message

from bot.client import create_bot
from bot.referee import recording
from bot.settings import Settings
from cogs.ui import components
from games.autoplay import Crew, next_move
from games.chance import derive_seed
from games.table import Table

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal")


class Simulator:
    def __init__(self, env, seed):
        self.env = env
        self.guild = env.create_guild("Flying Club")
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.member(name) for name in NAMES]
        self.ada, self.ben, self.cy, self.dee = self.people[:4]
        self.seeds = (derive_seed(seed, count) for count in itertools.count())
        self.service.runner.new_seed = lambda: next(self.seeds)
        self.session_id = None
        self.table = self.channel
        """Where the last game that was started is played."""

    @property
    def service(self):
        return self.env.bot.service

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        roles = (
            [guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        )
        return guild.add_member(self.env.create_user(name), roles=roles)

    async def close(self):
        for name in list(self.env.bot.cogs):
            await self.env.bot.remove_cog(name)
        await self.env.bot.service.close()

    async def restart(self, down_for=0, database=None):
        """Stop the bot, let time pass, and start a new one on the same database."""
        path = database or self.service.db.path
        await self.close()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot(Settings(db=path, workers=0, _env_file=None)))
        self.service.runner.new_seed = lambda: next(self.seeds)

    async def lobby(self, game, players=2, channel=None, **options):
        """Open a lobby, seat `players` (a number or a list of members), and return its message."""
        channel = channel or self.channel
        host, *guests = self.people[:players] if isinstance(players, int) else players
        opened = await host.slash(channel, "game new", game=game, **options)
        assert not opened.ephemeral, opened.response.content
        self.session_id = components.parse(controls(opened.response)[0]["custom_id"]).session_id
        for guest in guests:
            await guest.click(opened.response, custom_id=handler_id(opened.response, "join"))
        self.host, self.table = host, channel
        return opened.response

    async def start(self, game, players=2, channel=None, **options):
        """Open and start a game, by default in the channel itself, and return where it is played."""
        await self.begin(await self.lobby(game, players, channel, **{"thread": False, **options}))
        return self.table

    async def begin(self, lobby):
        await self.host.click(lobby, custom_id=handler_id(lobby, "start"))
        channel_id = (await self.session()).channel_id
        self.table = next(place for place in (self.table, *self.table.threads) if place.id == channel_id)

    async def session(self):
        return await self.service.runner.session(self.session_id)

    async def peek(self) -> Table:
        """A copy of the game as it stands, secrets and all, from which a test can work out its next move."""
        return await self.service.runner.ask(self.session_id, lambda change: change.table)

    async def rig(self, edit):
        """Call `edit(state)` on the stored game, then post it. It must leave the same seat to decide."""

        def operation(change):
            edit(change.table.state)
            change.draft.board_due = True

        await self.service.runner.change(self.session_id, operation)
        await self.settle()

    async def finish(self):
        """Have the captain play every seat to the end, as if each person had chosen those moves."""

        def play_out(change):
            table = change.table
            while move := next_move(table, [Crew("captain")] * len(table.acts), "async", change.rng):
                recording.record(change, table.apply(move.seat, move.action))

        await self.service.runner.change(self.session_id, play_out)
        await self.settle()
        return await self.session()

    async def resign(self, person):
        """Resign, and let the time to take it back pass."""
        await person.slash(self.table, "game resign")
        await self.env.advance_time(121)

    async def download(self, message):
        """The bytes of a message's attachment."""
        return await message.attachments[0].read()

    async def settle(self):
        """Wait for posts caused by calling the service directly, which the simulator does not see."""
        await self.service.thinking.drain()
        await self.env.bot.get_cog("DeliveryWorker").drain()
        await self.env.settle()

    async def mover(self):
        """The person whose turn it is; the first of them, in a match."""
        session = await self.session()
        clock = next(clock for clock in session.progress.clocks if clock.decision.blocks)
        return self.actor(session.seats[clock.decision.seat].discord_id)

    def actor(self, discord_id):
        return next(person for person in self.people if person.id == discord_id)

    def posts(self, channel=None):
        """The public messages, oldest first."""
        return [message for message in (channel or self.table).history() if not message.flags.ephemeral]

    @property
    def post(self):
        """The latest public message. Unlike `posts`, it stays quick in a long game."""
        stored = reversed(self.env.backend.messages[self.table.id].values())
        return to_discord_message(self.env, next(m for m in stored if not m.flags & 64))

    def pings(self):
        """(channel id, Discord ids notified, content) for each message that notified somebody."""
        sent = [r for r in self.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
        found = [(r, [int(id_) for id_ in r.json.get("allowed_mentions", {}).get("users", ())]) for r in sent]
        return [(int(r.path.split("/")[-2]), ids, r.json["content"]) for r, ids in found if ids]


def reply(result):
    """The private message that answered an interaction, or None if the bot answered only in public."""
    for message in (*reversed(result.followups), result.response):
        if message is not None and message.ephemeral:
            return message
    return None


def controls(message):
    """A message's buttons and menus, as Discord's dictionaries."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [component for component in walk_components(rows) if "custom_id" in component]


def handler_id(message, name):
    """The id of the button that runs a handler, whatever the language of its label."""
    (found,) = (c["custom_id"] for c in controls(message) if c["custom_id"].endswith(f":c{name}="))
    return found


def offered(message, game=None):
    """(label, target, `await press(person)`) for each button and menu line; targets only with a `game`."""
    found = []
    for control in controls(message):
        if control.get("disabled") or control["type"] > discord.ComponentType.string_select.value:
            continue
        for line in control.get("options") or [control]:
            code = components.parse(line.get("value") or line["custom_id"]).code
            target = game and components.decode(code, game)

            async def press(person, control=control, line=line):
                if "value" in line:
                    return await person.select(message, [line["value"]], custom_id=control["custom_id"])
                return await person.click(message, custom_id=control["custom_id"])

            found.append((line.get("label", ""), target, press))
    return found


async def press(person, message, label):
    """Press the one button, or pick the one menu line, whose label starts with `label`."""
    found = [(name, action) for name, _, action in offered(message) if name.startswith(label)]
    assert len(found) == 1, f"{label!r} among {[name for name, _, _ in offered(message)]}"
    return await found[0][1](person)


async def press_in_panel(person, post, label):
    """Open one's panel from a post, and press a control there."""
    return await press(person, reply(await press(person, post, "My panel")), label)
