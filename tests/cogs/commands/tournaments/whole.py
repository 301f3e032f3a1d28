"""Runs a whole tournament with a third of its entrants silent, and checks it against a count of its own."""

import re
from collections import Counter, defaultdict
from fractions import Fraction

from tests.cogs.commands.tournaments.club import HOUR


async def run_and_check(club, game, format_, entrants):
    sim = club.sim
    await club.open(game, format_, entrants, **({"rounds": 3} if format_ == "swiss" else {}))
    starts, *dates = map(int, re.findall(r"<t:(\d+):f>", sim.posts(sim.channel)[0].content))
    silent = club.people[1::3] if entrants > 2 else club.people[1:]
    await club.until(starts)
    for ends in dates:
        if club.said("Tournament over"):
            break
        await club.wait(HOUR / 10)
        number = (await club.tournament()).round
        for session in await club.sessions():
            await _visit(club, session, [person for person in club.seated(session) if person not in silent])
        if (await club.tournament()).round == number and not club.said("Tournament over"):
            await club.until(ends - 100)
            await sim.restart()
            await club.until(ends)
        await sim.restart()
        await club.wait(0)
    (ending,) = club.said("Tournament over")
    assert ending.created_at.timestamp() <= dates[-1] + 1
    assert ending.attachments[0].description
    assert await club.sessions() == []
    await _check_count(club, format_, {person.name for person in silent})


async def _visit(club, session, people):
    if session.format.shared_deadline:
        for person in people:
            await club.first_card(session, person)
        await club.play(session, people, pilot="random")
        return
    for _ in range(40):
        await club.play(session, people)
        session = await club.sim.service.sessions.get(session.id)
        waiting = [clock.deadline for clock in session.progress.clocks]
        if not waiting or min(waiting) >= session.tournament.ends_at - 100:
            return
        await club.until(min(waiting))


async def _check_count(club, format_, silent):
    """Count from the games' own results, and compare with the exported standings."""
    sql = """SELECT game_id, json_extract(progress, '$.tournament.round'),
            json_extract(progress, '$.tournament.table'), name, rank
        FROM games JOIN seat_names ON game_id = id LEFT JOIN results USING (game_id, seat)"""
    games = defaultdict(dict)
    for game, number, table, name, rank in await club.sim.service.db.reader.execute_fetchall(sql):
        games[number, table, game][name] = 99 if name in silent else rank
    assert len({key[:2] for key in games}) == len(games) == len(club.sim.channel.threads)
    points, met, reached = Counter(), defaultdict(list), {}
    for (number, _, _), ranks in games.items():
        for name, rank in ranks.items():
            others = [other for other in ranks if other != name]
            share = sum(Fraction(1 + (ranks[other] > rank) - (ranks[other] < rank), 2) for other in others)
            points[name] += 0 if name in silent else 12 * share / len(others)
            met[name] += others
            reached[name] = max(reached.get(name, 0), number)
    exported = await club.results(name="#1")
    assert set(exported) == {person.name for person in club.people}
    assert {name for name, row in exported.items() if row["status"] == "vanished"} == silent
    assert all(reached[name] == 1 for name in silent)
    champions = {name for name, row in exported.items() if row["status"] == "champion"}
    if format_ == "knockout":
        assert champions == _knockout_winner(games, exported, silent)
        return
    merit = {
        name: (name not in silent, points[name], Fraction(sum(map(points.get, met[name])), len(met[name])))
        for name in exported
    }
    for name, row in exported.items():
        rivals = [other for other in exported if exported[other]["division"] == row["division"]]
        assert int(row["points"]) == points[name]
        assert int(row["place"]) == 1 + sum(merit[other] > merit[name] for other in rivals)
        assert (name in champions) == (row["place"] == row["division"] == "1")


def _knockout_winner(games, exported, silent):
    """Check that only winners play on, and return the one who was never beaten."""
    standing = set(exported) - silent
    for _, ranks in sorted(games.items()):
        assert set(ranks) - silent <= standing
        standing -= set(sorted(ranks, key=lambda name: (ranks[name], int(exported[name]["seed"])))[1:])
    assert len(standing) == 1
    return standing
