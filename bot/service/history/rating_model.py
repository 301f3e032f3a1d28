"""Turns finishing orders into ratings, with openskill's Plackett-Luce model."""

from collections import deque
from collections.abc import Iterable
from datetime import UTC, datetime

from openskill.models import PlackettLuce

from bot.store.queries.ratings import ALL_TIME, OVERALL, Board, Change, Placing, RatedSession, Rating, Ratings

START = 1000
POINTS_PER_SKILL = 40
PROVISIONAL_GAMES = 5
REPEAT_WINDOW = 24 * 3600

_MODEL = PlackettLuce()
NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma, games=0, wins=0, points=START)


def season_of(moment: float) -> str:
    """Quarters are in UTC, so that changing a server's time zone never moves a game to another season."""
    day = datetime.fromtimestamp(moment, UTC)
    return f"{day.year}-Q{(day.month + 2) // 3}"


def entrants(contest: RatedSession) -> list[Placing]:
    """Each person once. Someone who left and came back as a substitute keeps the worse place."""
    by_person = {user.player_id or -n: user for n, user in enumerate(contest.people)}
    return list(by_person.values())


class RatingCalculator:
    """Rates games one after another. A single game and a server's whole history go the same way."""

    def __init__(self, ratings: Ratings, earlier: Iterable[RatedSession] = ()) -> None:
        self.ratings = ratings
        self.changes: list[Change] = []
        self._recent = deque((contest.ended_at, _players(contest)) for contest in earlier)

    def rate(self, contest: RatedSession) -> None:
        people = entrants(contest)
        if len(people) < 2:
            return
        weight = self._weigh(contest)
        own, players = Board(contest.kind), _players(contest)
        before = {player: self.ratings.get((own, player), NEWCOMER).points for player in players}
        for kind in (contest.kind, OVERALL):
            for season in (ALL_TIME, season_of(contest.ended_at)):
                self._update(Board(kind, season), people, weight)
        for player in sorted(players):
            after, overall = self.ratings[own, player].points, self.ratings[Board(), player].points
            self.changes.append(Change(contest.session_id, player, before[player], after, overall))

    def _weigh(self, contest: RatedSession) -> float:
        """The second game in a day with all the same people counts a half, the third a third, and so on."""
        while self._recent and self._recent[0][0] < contest.ended_at - REPEAT_WINDOW:
            self._recent.popleft()
        players = _players(contest)
        repeats = sum(len(players) > 1 and players <= others for _, others in self._recent)
        self._recent.append((contest.ended_at, players))
        return 1 / (1 + repeats)

    def _update(self, board: Board, people: list[Placing], weight: float) -> None:
        olds = [self.ratings.get((board, user.player_id or 0), NEWCOMER) for user in people]
        teams = [[_MODEL.rating(old.mu, old.sigma)] for old in olds]
        rated = _MODEL.rate(teams, ranks=[float(user.rank) for user in people])
        best = min(user.rank for user in people)
        for user, old, (new,) in zip(people, olds, rated, strict=True):
            mu, sigma = old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma)
            if user.part == "substitute" and (mu < old.mu or _points(mu, sigma) < old.points):
                mu, sigma = old.mu, old.sigma
            if user.player_id:
                won = user.rank == best and user.part != "left"
                rating = Rating(mu, sigma, old.games + 1, old.wins + won, _points(mu, sigma))
                self.ratings[board, user.player_id] = rating


def _points(mu: float, sigma: float) -> int:
    """From the skill that the model is fairly sure of, so that one lucky game does not top the table."""
    return round(START + POINTS_PER_SKILL * (mu - 3 * sigma))


def _players(contest: RatedSession) -> set[int]:
    return {user.player_id for user in contest.people if user.player_id}
