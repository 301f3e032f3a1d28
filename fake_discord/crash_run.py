"""Kills the real process, or its workers, again and again during play, then audits what it posted."""

import asyncio
import itertools
import os
import signal
from collections import Counter
from contextlib import suppress
from math import inf
from pathlib import Path
from random import Random

from bot.model.posts import Post
from bot.referee.view import Position
from bot.service.app import Service
from bot.store.queries import steps
from bot.store.sqlite.file import check_pages, connect
from cogs.ui import pictures
from fake_discord.offline import Offline
from fake_discord.player_group import PlayerGroup
from fake_discord.process import Process
from fake_discord.server import SENDING, WAIT_SECONDS, Server
from fake_discord.tournament_group import TournamentGroup
from fake_discord.visitor import Visitor
from games.table import Table, load_view

# The trigger keeps a copy of every post that is ever committed, in the transaction that commits it.
COPY_POSTS = """
CREATE TABLE committed_posts (game_id, post);
CREATE TRIGGER copy_post AFTER INSERT ON outbox
BEGIN INSERT INTO committed_posts VALUES (new.game_id, new.post); END;
"""
WORKERS_EVERY = 3
"""One kill in so many is of the workers alone."""


class CrashRun:
    """`tables` has the options of `/game new` for each table, or the game of a `tournament`.

    One that finishes starts again. A visitor opens and leaves lobbies of the game `visited`, beside a feed.
    """

    def __init__(self, folder, tables, seed, launcher=Process, visited=None):
        self.server = Server()
        # Every outage is as good as a long one: no nonce outlives it.
        self.server.nonce_life, self.server.keep_files = 0, False
        # Speed has its own benchmark, and a busy machine must not pass for a lost move.
        self.server.ack_seconds = WAIT_SECONDS
        self.folder, self.tables, self.rng = folder, tables, Random(seed)
        self.groups, self.tournaments, self.errors = [], [], []
        self.figures = Counter()
        self._launcher = launcher
        self._visitor = Visitor(self.server, visited) if visited else None
        self._orphans = []
        """The workers that the bot had when it was last killed."""
        self._playing, self._last_moves = {}, {}
        self._seen = set()
        """The latest log entry that each game was seen to have, at any kill."""

    async def run(self, kills, moves_after=inf, progress=lambda: None):
        """After the last kill each game goes on for `moves_after` moves, by default to its end."""
        async with self.server, self._launcher(self.server, self.folder) as self.process:
            self._query(COPY_POSTS, script=True)
            try:
                if self._visitor:
                    await self._visitor.set_up_feed()
                    self._playing["visitor"] = asyncio.create_task(self._visitor.keep_visiting())
                for number in range(1, kills + 1):
                    await self._fill_tables()
                    if number % WORKERS_EVERY or not await self._kill_workers():
                        await self._kill()
                    progress()
                await self._play_on(moves_after)
            finally:
                for task in self._playing.values():
                    task.cancel()
            pending = "SELECT 1 FROM outbox UNION SELECT 1 FROM timers WHERE kind = 'ended'"
            await self.server.until(lambda: not self._query(pending))
            await self.process.stop()
        await self._audit()
        return self

    async def _fill_tables(self):
        for number, options in enumerate(self.tables):
            if task := self._playing.get(number):
                if not task.done():
                    continue
                task.result()
            if "tournament" in options:
                self.tournaments.append(entrants := TournamentGroup(self.server, self.rng.random()))
                await entrants.start(options["tournament"])
                self._playing[number] = asyncio.create_task(entrants.play(self._play_table))
                continue
            guild = self._visitor and self._visitor.home.guild
            group = PlayerGroup.gather(self.server, self.rng.choice((2, 3)), guild, self.rng.random())
            await group.start(**options)
            self.groups.append(group)
            self._playing[number] = asyncio.create_task(self._keep_playing(group))

    async def _play_table(self, group):
        self.groups.append(group)
        await self._keep_playing(group)

    async def _keep_playing(self, group):
        while len(group.moves) < self._last_moves.get(group, inf) and await group.move():
            self.figures["moves"] += 1

    async def _kill_workers(self):
        """Kill them, if possible in the middle of a picture. Return whether there were any."""
        # Until a board has been painted, a painter is busy only with starting.
        posts = self.server.count(SENDING)
        await self.server.wait(lambda: self.server.count(SENDING) >= posts + 4, 10)
        known = self.process.workers()
        await self.server.wait(
            lambda: any(map(_is_busy, known)) and self._query("SELECT 1 FROM outbox"), 3, poll=0.003
        )
        workers = self.process.workers()
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
        self.figures["kills of workers"] += bool(workers)
        return bool(workers)

    async def _kill(self):
        """Half of the kills come at any moment, and half just as Discord has accepted a post."""
        server, moves = self.server, self.figures["moves"]
        # A bot that is never left time to post would rightly fold its backlog, which the audit cannot follow.
        ((newest,),) = self._query("SELECT coalesce(max(id), 0) FROM outbox")
        await server.wait(lambda: not self._query(f"SELECT 1 FROM outbox WHERE id <= {newest}"), 60)
        await server.wait(lambda: self.figures["moves"] > moves, 10, poll=0.01)
        await asyncio.sleep(self.rng.uniform(0, 0.5))
        held = server.fail(SENDING, "hang", after=True) if self.figures["kills"] % 2 == 0 else None
        if held:
            await server.wait(lambda: held.hits, 3)
            server.failures.remove(held)
        self._seen.update(self._query("SELECT game_id, max(number), at FROM steps GROUP BY game_id"))
        outlived = not await server.wait(lambda: not any(map(_is_running, self._orphans)), WAIT_SECONDS)
        self._expect(not outlived, "a worker outlived the bot")
        self._orphans = self.process.workers()
        await self.process.kill()
        self.figures["kills"] += 1
        self.figures["posts in doubt"] += len(self._query("SELECT 1 FROM outbox WHERE tried_at"))
        self.figures["posts sent but not recorded"] += bool(held and held.hits)
        await self.process.start()

    async def _play_on(self, moves):
        if self._visitor:
            self._visitor.going_on = False
        self._last_moves = {group: len(group.moves) + moves for group in self.groups}
        await asyncio.gather(*self._playing.values())

    def _query(self, sql, *, script=False):
        with connect(self.process.db, "rw" if script else "ro") as db:
            return (db.executescript if script else db.execute)(sql).fetchall()

    def _expect(self, holds, error):
        if not holds:
            self.errors.append(error)

    async def _audit(self):
        self.errors += self.server.violations
        for entrants in self.tournaments:
            self.errors += entrants.faults()
            self.figures["tournaments finished"] += 1
        if visitor := self._visitor:
            lobbies = self._query(
                f"SELECT id, status FROM games WHERE home_id = {visitor.home.id} ORDER BY id"
            )
            played = f"SELECT id FROM games WHERE server_id = {visitor.home.guild.id} AND ending = 'played'"
            self.errors += visitor.faults(lobbies, [id_ for (id_,) in self._query(played)])
            self.figures["lobbies"] += len(lobbies)
            self.figures["posts in the feed"] += len(visitor.feed.posts)
        self.figures["pictures painted again"] += self.process.log.count("is painted again")
        self._expect("ERROR" not in self.process.log, "the log has an error")
        with connect(self.process.db, "ro") as db:
            check_pages(db, self.process.db)
        kept = set(self._query("SELECT game_id, number, at FROM steps"))
        self.errors += [f"game {row[0]} lost step {row[1]}" for row in self._seen if row not in kept]
        service = Service(self.process.db, Offline())
        await service.open()
        try:
            for group in self.groups:
                change = await service.runner.ask(group.session_id, lambda change: change)
                self._audit_moves(group, change, await steps.read(service.db.reader, group.session_id))
                self._audit_posts(group, change)
                self.figures["games"] += 1
                self.figures["games finished"] += change.session.status == "over"
        finally:
            await service.close()

    def _audit_moves(self, group, change, log):
        """The log replays to the stored position, and each of its moves had a press of its own."""
        game, session = change.game, change.session
        setup = game.setup(len(session.seats), session.config.length, options=session.config.options)
        table, _ = Table.start(game, setup, change.secrets.seed)
        presses = iter(group.moves)
        for entry in log[1:]:
            table.apply(entry.seat, game.action_codec.validate_json(entry.action))
            if entry.agent == "person":
                who = session.seats[entry.seat].discord_id
                own = (move.code for move in presses if move.asked.user.id == who)
                pressed = any(code[0] != "a" or code[1:] == entry.action for code in own)
                self._expect(pressed, f"game {session.id} has step {entry.number} with no press for it")
                self.figures["moves logged"] += 1
        self._expect(table.dump() == change.secrets.snapshot, f"game {session.id} differs from its log")

    def _audit_posts(self, group, change):
        """The channel has each committed board once, in order, and no message twice."""
        game, session, posts = change.game, change.session, group.channel.posts
        rows = self._query(f"SELECT post FROM committed_posts WHERE game_id = {session.id} ORDER BY rowid")
        turns = [post for (row,) in rows if (post := Post.model_validate_json(row)).kind == "turn"]
        positions = (Position(load_view(game, post.view), post.decisions, post.acts) for post in turns)
        wanted = [pictures.board(session, position).alt for position in positions]
        ends = [post for post in posts if "Game over" in post.content]
        found = [
            post.first_attachments[0]["description"] for post in posts if post.files and post not in ends
        ]
        pairs = itertools.zip_longest(wanted, found, fillvalue="")
        for number, (committed, shown) in enumerate(pairs, 1):
            if committed[:500] != shown[:500]:
                self.errors.append(f"board {number} of game {session.id} is {shown!r}, not {committed!r}")
                break
        self._expect(len(ends) == (session.status == "over"), f"game {session.id} ended {len(ends)} times")
        nonces = [post.nonce for post in posts if post.nonce]
        self._expect(len(set(nonces)) == len(nonces), f"game {session.id} has a post twice")
        self.figures["boards"] += len(found)


def _is_running(pid):
    with suppress(OSError):
        # That of a process which has ended, and only waits to be reaped, is empty.
        return b"worker_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    return False


def _is_busy(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "R"
    return False
