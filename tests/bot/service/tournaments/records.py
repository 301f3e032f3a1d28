"""Tournaments and tables, made by hand."""

from bot.model.session import Config
from bot.model.tournaments import Entrant, TableResult, Tournament, TournamentTable


def table(entrants, ranks, round_number=1, **how):
    result = TableResult(ranks=ranks, forfeited=how.pop("forfeited", []), played=entrants)
    return TournamentTable(round=round_number, number=1, entrants=entrants, result=result, **how)


def tournament(format_, count, tables=(), size=4, rounds=4, **fields):
    return Tournament(
        server_id=1,
        name="Cup",
        channel_id=1,
        game_id="airport",
        format=format_,
        config=Config(length="quick"),
        table_size=size,
        rounds=rounds,
        round_length=1,
        secret="",
        starts_at=0,
        credited=0,
        round_ends=[1] * (1 if format_ == "league" else rounds),
        entrants={n: Entrant(name=f"P{n}", seed=n if tables else 0) for n in range(1, count + 1)},
        tables=list(tables),
        **fields,
    )
