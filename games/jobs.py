"""The thinking that is done in worker processes. A job names its game, since a `Game` cannot be pickled."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from games import ace, hints, review, simulation, table
from games.model import Action, Decision, Seat, Setup
from games.registry import GAMES, rules_for


class Question(NamedTuple):
    """A decision, and all that its seat may know. It holds nothing that comes from the secret seed."""

    game_id: str
    rules_version: int
    view: Any
    decision: Decision
    seed: str
    """For the ace's own generator."""


class Finished(NamedTuple):
    game_id: str
    rules_version: int
    setup: Setup
    seed: bytes
    log: list[tuple[Seat, table.Agent, str | None]]
    """Each step after the start, with its action as JSON."""


def choose(question: Question) -> Action:
    game_id, version, view, decision, seed = question
    game = rules_for(game_id, version)
    return ace.choose(game, view, decision, table.choices(game, view, decision), Random(seed))


def hint(question: Question) -> hints.Hint:
    game_id, version, view, decision, seed = question
    return hints.hint(rules_for(game_id, version), view, decision, Random(seed))


def review_game(finished: Finished, seat: Seat | None) -> review.Review:
    game = rules_for(finished.game_id, finished.rules_version)
    log = [
        (mover, by, game.action_codec.validate_json(action) if action else None)
        for mover, by, action in finished.log
    ]
    return review.review(game, finished.setup, finished.seed, log, seat)


def play_one(game_id: str, setup: Setup, pilots: Sequence[str], seed: str) -> simulation.Outcome:
    played = simulation.play(GAMES[game_id], setup, pilots, seed)
    return simulation.Outcome(played.state, played.waits)
