"""Words and buttons that several of a tournament's messages share."""

from bot.model.tournaments import Exit, Tournament, TournamentFormat
from bot.service.tournaments import scoring
from bot.service.tournaments.terms import LONGEST_NAME
from cogs.ui import text
from cogs.ui.controls import Button, Handler
from games.formatting import listed

MOST_NAMED = 8
EXITS: dict[Exit, str] = {
    "withdrawn": "withdrew",
    "removed": "removed",
    "banned": "removed",
    "vanished": "vanished",
}


def label(tournament: Tournament) -> str:
    """Return its name for a picture or a menu."""
    return with_season(text.plain(tournament.name, LONGEST_NAME), tournament.format, tournament.season)


def name(tournament: Tournament) -> str:
    """Return its name for a message."""
    return with_season(text.escaped(tournament.name, LONGEST_NAME), tournament.format, tournament.season)


def stage(tournament: Tournament) -> str:
    if tournament.status != "running":
        return {"signup": "Sign-up", "over": "Result", "cancelled": "Cancelled"}[tournament.status]
    return "In play" if tournament.format == "league" else round_name(tournament, tournament.round)


def round_name(tournament: Tournament, number: int) -> str:
    last = len(tournament.round_ends)
    if tournament.format == "knockout":
        return {0: "Final", 1: "Semi-finals"}.get(last - number, f"Round {number}")
    return f"Round {number} of {last}"


def entrants(tournament: Tournament, numbers: list[int]) -> str:
    """Return entrants' names in bold, or the first few and a count of the rest."""
    names = [f"**{text.escaped(tournament.entrants[number].name)}**" for number in numbers[:MOST_NAMED]]
    if len(numbers) > MOST_NAMED:
        names.append(f"{len(numbers) - MOST_NAMED} more")
    return listed(names)


def winners(tournament: Tournament) -> str:
    champions = scoring.champions(tournament)
    if not champions:
        return "Nobody takes the title."
    names = entrants(tournament, champions)
    return f"👑 {names} takes the title." if len(champions) == 1 else f"👑 {names} share the title."


def standings_button(tournament: Tournament) -> Button:
    shown = "Bracket" if tournament.format == "knockout" else "Standings"
    return Button(shown, Handler("tournament_standings", str(tournament.id)), "primary", "📊")


def with_season(shown: str, format_: TournamentFormat, season: int) -> str:
    return f"{shown}, season {season}" if format_ == "league" else shown
