"""How long pairing takes, how often the strongest pilot wins each format, and whether stalling pays.

For strength, one ace plays three captains `--games` times. Tournaments of one ace and 15 captains, seeded at
random, then draw each result of the ace's table from those games; other tables finish in a random order,
or level if they all have the same deal.

For stalling, a captain meets an ace heads-up, both as users, under the referee's own clocks.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import inf, sqrt
from random import Random
from statistics import fmean

from benchmarks.report import Result, print_table
from bot.model.actors import Place, User
from bot.model.seats import SeatRecord
from bot.model.session import Progress, Secrets, Session
from bot.model.tournaments import TableResult, Tournament, TournamentFormat
from bot.referee import announcements, deadlines, lobby, moves
from bot.referee.change import Change
from bot.referee.time import clocks
from bot.service.tournaments import scoring, stages, tables, terms
from bot.service.tournaments.terms import TournamentOptions
from games import autoplay, simulation
from games.ace import ACE
from games.chance import derive_seed
from games.model import Seat
from games.orders import CAPTAIN
from games.registry import GAMES
from games.time_units import DAY, HOUR

FIELD = 16
FORMATS: tuple[TournamentFormat, ...] = ("swiss", "knockout", "league")
HOURS = ((7, 10), (18, 23))
STALLER, RIVAL = 0, 1
HABITS: dict[str, Callable[[Change], bool]] = {
    "never": lambda _: False,
    "when ahead": lambda change: change.game.standings(change.table.state)[RIVAL].rank > 1,
    "always": lambda _: True,
}
"""When the staller waits until the last minute, instead of playing on their next visit."""


def started(game_id: str, format_: TournamentFormat, entrants: int, chosen: TournamentOptions) -> Tournament:
    tournament = terms.draw_up(Place(1, 1), game_id, format_, chosen, 0)
    for number in range(1, entrants + 1):
        stages.enter(tournament, User(number, str(number)))
    stages.start(tournament, dict.fromkeys(tournament.entrants, 0))
    return tournament


def play_round(tournament: Tournament, rng: Random, ace: int = 0, seen: Sequence[list[int]] = ()) -> None:
    """Give each table a result. `seen` has the ranks of real games, the ace's first."""
    for table in tournament.tables_in(tournament.round):
        ranks = rng.sample(range(1, len(table.entrants) + 1), len(table.entrants))
        if GAMES[tournament.game_id].simultaneous:
            ranks = [1] * len(ranks)
        if ace in table.entrants:
            own, *ranks = rng.choice(seen)
            rng.shuffle(ranks)
            ranks.insert(table.entrants.index(ace), own)
        table.result = TableResult(ranks=ranks, played=table.entrants)


def slowest_pairing(size: int, rng: Random) -> float:
    """Return the most seconds that any of ten Swiss rounds of the largest field takes to score and seat."""
    tournament = started(
        "airport", "swiss", stages.MOST_ENTRANTS, TournamentOptions(rounds=10, table_size=size)
    )
    slowest = 0.0
    while tournament.status == "running":
        play_round(tournament, rng)
        began = time.process_time()
        stages.close_round(tournament)
        slowest = max(slowest, time.process_time() - began)
    return slowest


def aces_games(game_id: str, games: int, seed: int) -> list[list[int]]:
    game, found = GAMES[game_id], []
    for number in range(games):
        pilots = [ACE if seat == number % 4 else CAPTAIN for seat in range(4)]
        played = simulation.play(game, game.setup(4), pilots, f"tournaments:{seed}:{number}")
        ranks = [standing.rank for standing in game.standings(played.state)]
        found.append([ranks.pop(number % 4), *ranks])
    return found


def aces_title(game_id: str, format_: TournamentFormat, seen: Sequence[list[int]], rng: Random) -> float:
    """Return the ace's share of first place in one tournament; in a league, in its division."""
    tournament, ace = started(game_id, format_, FIELD, TournamentOptions()), rng.randint(1, FIELD)
    while tournament.status == "running":
        play_round(tournament, rng, ace, seen)
        stages.close_round(tournament)
    rows = next(rows for rows in scoring.standings(tournament) if ace in [row.entrant for row in rows])
    first = [row.entrant for row in rows if row.place == 1]
    return first.count(ace) / len(first)


class Duel:
    """One heads-up table. Both users look in twice a day, and keep their flight plans filled."""

    def __init__(self, game_id: str, stalls: Callable[[Change], bool], seed: str) -> None:
        tournament = started(game_id, "swiss", 2, TournamentOptions(table_size=2))
        self.now, self._stalls, self._rng = tournament.starts_at, stalls, Random(seed)
        self._users = [User(1, "Staller"), User(2, "Rival")]
        self.session = Session(
            server_id=1,
            game_id=game_id,
            created_at=self.now,
            config=tournament.config,
            progress=Progress(tournament=tables.round_terms(tournament, tournament.tables[0], self.now)),
            seats=[SeatRecord.of(user) for user in self._users],
        )
        self._secrets = Secrets(derive_seed(seed))
        self._visits = self._visiting(Random(f"visits:{seed}"))
        self.rivals_steps = self.flown = 0
        self._stalling = False

    def play(self) -> float:
        """Return the staller's share of the win."""
        self._change(lobby.deal)
        visit, seat = next(self._visits)
        while self.session.status != "over":
            due = deadlines.next_due(self.session, self.now) or inf
            own = [clock.deadline - 60 for clock in self.session.clocks_on(STALLER)]
            last_minute = min((moment for moment in own if moment > self.now), default=inf)
            self.now = max(self.now, min(due, visit, last_minute))
            if self.now >= due:
                self._change(deadlines.tick)
            elif self.now == last_minute:
                self._change(lambda change: self._answer(change, STALLER, 1 if self._stalling else 1000))
            else:
                self._change(lambda change, seat=seat: self._visit(change, seat))
                visit, seat = next(self._visits)
        ranks = self.session.progress.ranks or [1, 1]
        return (ranks[STALLER] == 1) / ranks.count(1)

    def _visiting(self, rng: Random) -> Iterator[tuple[float, Seat]]:
        start = self.now
        for day in count():
            yield from sorted((start + day * DAY + rng.uniform(*h) * HOUR, s) for h in HOURS for s in (0, 1))

    def _visit(self, change: Change, seat: Seat) -> None:
        if seat == STALLER:
            self._stalling = self._stalls(change)
            if self._stalling:
                return
        self._answer(change, seat, 1000)
        if self.session.requires_plans and not change.table.state.over:
            change.game.top_up(change.table.view(seat), seat, change.orders(seat))
            moves.delegate(change, seat)

    def _answer(self, change: Change, seat: Seat, most: int) -> None:
        for _ in range(most):
            waiting = [d for d in change.table.decisions if d.seat == seat and not d.held]
            if not waiting or change.progress.carry_on:
                return
            action = autoplay.fly(change.table, waiting[0], ACE if seat == RIVAL else CAPTAIN, self._rng)
            moves.act(change, self._users[seat], action)

    def _change(self, rule: Callable[[Change], object]) -> None:
        change = Change(self.session, self._secrets, self.now)
        clocks.catch_up(self.session, [], self.now)
        rule(change)
        announcements.wrap_up(change)
        change.pack()
        agents = [entry.agent for entry in change.log.entries if entry.seat == RIVAL]
        self.rivals_steps += len(agents)
        self.flown += agents.count("cover")


def share(values: Sequence[float]) -> str:
    """Return a mean with the half-width of its 95% interval."""
    mean = fmean(values)
    return f"{mean:.0%} ±{196 * sqrt(fmean((value - mean) ** 2 for value in values) / len(values)):.0f}"


def main(games: int = 200, tournaments: int = 500, seed: int = 1, only: str = "") -> list[Result]:
    rng, chosen = Random(seed), [game for game in GAMES.values() if only in ("", game.id)]
    slowest = max(slowest_pairing(size, rng) for size in terms.TABLE_SIZES)
    results = [Result("Pairing 256 entrants", "under 1 s", f"{slowest:.2f} s", slowest < 1)]

    def strength(game_id: str) -> list[str]:
        seen = aces_games(game_id, games, seed)
        wins = [(ranks[0] == 1) / ranks.count(1) for ranks in seen]
        titles = [fmean(aces_title(game_id, f, seen, rng) for _ in range(tournaments)) for f in FORMATS]
        return [GAMES[game_id].title, share(wins), *(f"{title:.0%}" for title in titles)]

    print_table(
        ("The ace wins", "One game (even: 25%)", "Swiss (6%)", "Knockout (6%)", "Its division (13%)"),
        (strength(game.id) for game in chosen),
    )

    def stalling(game_id: str) -> Iterator[list[str]]:
        wins: dict[str, list[float]] = {}
        for habit, stalls in HABITS.items():
            duels = [Duel(game_id, stalls, f"{seed}:{number}") for number in range(games)]
            wins[habit] = [duel.play() for duel in duels]
            flown = sum(duel.flown for duel in duels) / sum(duel.rivals_steps for duel in duels)
            gains = [stalled - prompt for stalled, prompt in zip(wins[habit], wins["never"], strict=True)]
            yield [GAMES[game_id].title, habit, share(wins[habit]), share(gains), f"{flown:.1%}"]

    print_table(
        ("Game", "The captain stalls", "It wins", "Gain", "The ace's steps that were played for it"),
        (row for game in chosen if not game.simultaneous for row in stalling(game.id)),
    )
    return results
