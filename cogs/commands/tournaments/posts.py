"""The bulletins that a tournament posts in its channel and in the feed."""

from bot.client import HoldShort
from bot.model.tournaments import Tournament
from bot.service.tournaments import scoring, stages
from cogs.commands.tournaments import pages, sign_up, wording
from cogs.delivery.bulletins import writer
from cogs.messages.turn import Outgoing
from cogs.ui import text
from cogs.ui.controls import Button, Handler, Message
from games.language import tr, trn


@writer("tournament")
async def terms(bot: HoldShort, server_id: int, tournament_id: int) -> Outgoing:
    return Outgoing(sign_up.message(await bot.service.tournaments.get(server_id, tournament_id)))


@writer("tournament_round")
async def new_round(bot: HoldShort, server_id: int, tournament_id: int, round_number: int) -> Outgoing | None:
    tournament = await bot.service.tournaments.get(server_id, tournament_id)
    tables = tournament.tables_in(round_number)
    games = [table for table in tables if len(table.entrants) > 1]
    if not games:
        return None
    heading = f"## 🏆 {wording.name(tournament)}"
    if tournament.format != "league":
        heading += f": {wording.round_name(tournament, round_number)}"
    ends_at = text.timestamp(tournament.round_ends[round_number - 1], "f")
    lines = [
        heading,
        trn(
            "Opening now: {count} table. Play ends by {when}.",
            "Opening now: {count} tables. Play ends by {when}.",
            len(games),
            when=ends_at,
        ),
    ]
    if round_number < len(tournament.round_ends):
        lines[-1] += " " + tr(
            "The last round ends by {when}.", when=text.timestamp(tournament.round_ends[-1], "f")
        )
    if byes := [table.entrants[0] for table in tables if len(table.entrants) == 1]:
        lines.append(
            tr("A bye, which counts as a win: {players}.", players=wording.entrants(tournament, byes))
        )
    lines += _last_round(tournament, round_number - 1)
    return _with_picture(tournament, lines)


@writer("tournament_over")
async def ending(bot: HoldShort, server_id: int, tournament_id: int) -> Outgoing:
    tournament = await bot.service.tournaments.get(server_id, tournament_id)
    lines = [
        "## 🏁 " + tr("Tournament over: {tournament}", tournament=wording.name(tournament)),
        wording.winners(tournament),
    ]
    if tournament.format == "league":
        moves = stages.league_moves(tournament)
        for way in (-1, 1):
            if moving := [number for number, move in moves.items() if move == way]:
                players = wording.entrants(tournament, moving)
                lines.append(
                    "⬆️ " + tr("Going up: {players}.", players=players)
                    if way < 0
                    else "⬇️ " + tr("Going down: {players}.", players=players)
                )
    elif tournament.format == "swiss":
        stayed = [
            row for row in scoring.standings(tournament)[0] if not tournament.entrants[row.entrant].left
        ]
        for row in stayed[:3]:
            name = wording.entrants(tournament, [row.entrant])
            lines.append(
                f"{text.place(row.place)} {name} · " + trn("{count} point", "{count} points", row.points)
            )
    outgoing = _with_picture(tournament, [*lines, *_last_round(tournament, tournament.round)])
    outgoing.message.controls.append(export_button(tournament))
    return outgoing


@writer("tournament_title")
async def title(bot: HoldShort, server_id: int, tournament_id: int) -> Outgoing | None:
    tournament = await bot.service.tournaments.get(server_id, tournament_id)
    if not scoring.champions(tournament):
        return None
    return _with_picture(tournament, [f"🏆 **{wording.name(tournament)}** · {wording.winners(tournament)}"])


@writer("tournament_dates")
async def dates(bot: HoldShort, server_id: int, tournament_id: int, outage: bool) -> Outgoing:
    tournament = await bot.service.tournaments.get(server_id, tournament_id)
    name = wording.name(tournament)
    why = "📅 " + tr("An organiser has moved the dates of **{tournament}**.", tournament=name)
    if outage:
        why = "📅 " + tr(
            "I was out of reach for a while, so the dates of **{tournament}** have moved by as much.",
            tournament=name,
        )
    if tournament.status == "signup":
        when = tr("It starts {when}.", when=text.timestamp(tournament.starts_at, "f"))
    else:
        when = tr("The games in play end by {when}.", when=text.timestamp(tournament.round_ends_at, "f"))
    return Outgoing(
        Message(
            f"{why} {when} "
            + tr("It is over by {when}.", when=text.timestamp(tournament.round_ends[-1], "f"))
        )
    )


@writer("tournament_cancelled")
async def cancelled(bot: HoldShort, server_id: int, tournament_id: int, too_few: bool) -> Outgoing:
    name = wording.name(await bot.service.tournaments.get(server_id, tournament_id))
    if too_few:
        return Outgoing(
            Message(
                "🚫 "
                + tr("**{tournament}** is cancelled, because it has fewer than 2 entrants.", tournament=name)
            )
        )
    return Outgoing(
        Message(
            "🚫 "
            + tr(
                "An organiser has cancelled **{tournament}**. Its finished games stay rated.", tournament=name
            )
        )
    )


@writer("tournament_ruling")
async def ruling(
    bot: HoldShort,
    server_id: int,
    tournament_id: int,
    entrant: int | None = None,
    session_id: int | None = None,
) -> Outgoing | None:
    """Say that an entrant has been removed, or else that a game is void."""
    tournament = await bot.service.tournaments.get(server_id, tournament_id)
    name = wording.name(tournament)
    lines = [
        "⚖️ "
        + tr(
            "An organiser has voided game {number} of **{tournament}**. It counts as a tie, and is "
            "not rated.",
            number=session_id,
            tournament=name,
        )
    ]
    if entrant is not None:
        lines = [
            "⚖️ "
            + tr(
                "An organiser has removed {player} from **{tournament}**.",
                player=wording.entrants(tournament, [entrant]),
                tournament=name,
            )
        ]
    if tournament.status == "over":
        lines.append(wording.winners(tournament))
    return _with_picture(tournament, lines) if tournament.round else Outgoing(Message(text.lines(*lines)))


def export_button(tournament: Tournament) -> Button:
    return Button(tr("Export"), Handler("tournament_export", str(tournament.id)), emoji="📄")


def _last_round(tournament: Tournament, number: int) -> list[str]:
    """Say who vanished in a round, and how many of its games the captains finished."""
    tables, lines = tournament.tables_in(number), []
    seated = dict.fromkeys(entrant for table in tables for entrant in table.entrants)
    if vanished := [entrant for entrant in seated if tournament.entrants[entrant].left == "vanished"]:
        lines.append(
            "-# " + tr("Out for not playing: {players}.", players=wording.entrants(tournament, vanished))
        )
    if count := sum(bool(table.result and table.result.played_out) for table in tables):
        lines.append(
            "-# "
            + trn(
                "Captains played out {count} game when time ran out.",
                "Captains played out {count} games when time ran out.",
                count,
            )
        )
    return lines


def _with_picture(tournament: Tournament, lines: list[str]) -> Outgoing:
    first, *rest = pages.of(tournament)
    if rest:
        lines = [
            *lines,
            "-# " + tr("The picture is page 1 of {pages}. The button opens yours.", pages=len(rest) + 1),
        ]
    return Outgoing(Message(text.lines(*lines), [wording.standings_button(tournament)], first.picture))
