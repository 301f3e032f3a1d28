"""Turns finishing orders into ratings, with openskill's Plackett-Luce model."""

from collections import deque
from collections.abc import Iterable
from datetime import UTC, datetime

from openskill.models import PlackettLuce

from bot.model.ratings import ALL_TIME, OVERALL, Placing, RatedSession, Rating, RatingChange, Ratings, Scope
from games.time_units import DAY

START = 1000
POINTS_PER_SKILL = 40
PROVISIONAL_GAMES = 5
REPEAT_WINDOW = DAY

_MODEL = PlackettLuce()
NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma, games=0, wins=0, points=START)


def season_of(moment: float) -> str:
    """Return a moment's quarter. It is in UTC, so a change of time zone moves no session to another."""
    day = datetime.fromtimestamp(moment, UTC)
    return f"{day.year}-Q{(day.month + 2) // 3}"


def _placings(session: RatedSession) -> list[Placing]:
    """Return one placing for each player. One who left and came back as a substitute keeps the worse."""
    by_player = {placing.player_id or -n: placing for n, placing in enumerate(session.placings)}
    return list(by_player.values())


class RatingCalculator:
    """Rates games one after another. A single game and a server's whole history go the same way."""

    def __init__(self, ratings: Ratings, earlier: Iterable[RatedSession] = ()) -> None:
        self.ratings = ratings
        self.changes: list[RatingChange] = []
        self._recent = deque((session.ended_at, _players(session)) for session in earlier)

    def rate(self, session: RatedSession) -> None:
        placings = _placings(session)
        if len(placings) < 2:
            return
        weight = self._weigh(session)
        own, players = Scope(session.game_id), _players(session)
        before = {player: self.ratings.get((own, player), NEWCOMER).points for player in players}
        for game_id in (session.game_id, OVERALL):
            for season in (ALL_TIME, season_of(session.ended_at)):
                self._update(Scope(game_id, season), placings, weight)
        for player in sorted(players):
            after, overall = self.ratings[own, player].points, self.ratings[Scope(), player].points
            self.changes.append(RatingChange(session.session_id, player, before[player], after, overall))

    def _weigh(self, session: RatedSession) -> float:
        """Return how much a session counts: a half for the same players' second in a day, and so on."""
        while self._recent and self._recent[0][0] < session.ended_at - REPEAT_WINDOW:
            self._recent.popleft()
        players = _players(session)
        repeats = sum(len(players) > 1 and players <= others for _, others in self._recent)
        self._recent.append((session.ended_at, players))
        return 1 / (1 + repeats)

    def _update(self, scope: Scope, placings: list[Placing], weight: float) -> None:
        olds = [self.ratings.get((scope, placing.player_id or 0), NEWCOMER) for placing in placings]
        teams = [[_MODEL.rating(old.mu, old.sigma)] for old in olds]
        rated = _MODEL.rate(teams, ranks=[float(placing.rank) for placing in placings])
        best = min(placing.rank for placing in placings)
        for placing, old, (new,) in zip(placings, olds, rated, strict=True):
            mu, sigma = old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma)
            if placing.part == "substitute" and (mu < old.mu or _points(mu, sigma) < old.points):
                mu, sigma = old.mu, old.sigma
            if placing.player_id:
                won = placing.rank == best and placing.part != "left"
                rating = Rating(mu, sigma, old.games + 1, old.wins + won, _points(mu, sigma))
                self.ratings[scope, placing.player_id] = rating


def _points(mu: float, sigma: float) -> int:
    """Return points for the skill that the model is fairly sure of, so one lucky win counts little."""
    return round(START + POINTS_PER_SKILL * (mu - 3 * sigma))


def _players(session: RatedSession) -> set[int]:
    return {placing.player_id for placing in session.placings if placing.player_id}
