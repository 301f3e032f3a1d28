"""Gets the ace's hints and reviews from the workers."""

from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from bot.model.actors import User
from bot.model.log import LogEntry
from bot.referee import hints, lobby
from bot.referee.change import Change
from bot.runtime.workers import WorkerFailed, Workers
from bot.service.history.replays import Replay
from bot.service.running.runner import Runner
from games import jobs
from games.hints import Hint
from games.language import tr
from games.model import IllegalAction, Refusal, Seat
from games.review import Review

SECONDS_FOR_HINT = 15
SECONDS_FOR_REVIEW = 30
REVIEWS_KEPT = 32


class Advice:
    def __init__(self, runner: Runner, workers: Workers) -> None:
        self._runner = runner
        self._workers = workers
        self._waiting: set[int] = set()
        self._reviews: LRUCache[tuple[int, Seat | None], Review] = LRUCache(REVIEWS_KEPT)

    async def hint(self, session_id: int, actor: User) -> tuple[jobs.Question, Hint]:
        """Return the actor's open decision, and what the ace would do about it."""
        question = await self._runner.ask(session_id, hints.question, actor)
        with self._one_at_a_time(actor):
            hint = await self._workers.run(SECONDS_FOR_HINT, jobs.hint, question)
        if (await self._runner.session(session_id)).game.hint_taken:
            await self._runner.change_as(session_id, actor, hints.note_hint)
        return question, hint

    async def review(self, replay: Replay, actor: User) -> Review:
        """Return the review of a finished session, for the actor's seat if they had one."""
        session_id, seat = replay.view.session.id, replay.view.seat
        if known := self._reviews.get((session_id, seat)):
            return known
        finished = await self._runner.ask(session_id, _finished, [e for turn in replay.turns for e in turn])
        with self._one_at_a_time(actor):
            try:
                review = await self._workers.run(SECONDS_FOR_REVIEW, jobs.review_game, finished, seat)
            except IllegalAction:
                raise Refusal(
                    tr("This game's log does not follow its rules, so it cannot be reviewed.")
                ) from None
        self._reviews[session_id, seat] = review
        return review

    @contextmanager
    def _one_at_a_time(self, actor: User) -> Iterator[None]:
        """Keep one user from filling the workers' queue, and turn a failed worker into a refusal."""
        if actor.discord_id in self._waiting:
            raise Refusal(tr("The ace is still working on your last question."))
        self._waiting.add(actor.discord_id)
        try:
            yield
        except WorkerFailed:
            raise Refusal(tr("The ace could not finish thinking. Please ask again.")) from None
        finally:
            self._waiting.remove(actor.discord_id)


def _finished(change: Change, entries: list[LogEntry]) -> jobs.Finished:
    session = change.session
    log = [(entry.seat, entry.agent, entry.action) for entry in entries[1:]]
    return jobs.Finished(
        session.game_id, session.rules_version, lobby.setup_of(session), change.secrets.seed, log
    )
