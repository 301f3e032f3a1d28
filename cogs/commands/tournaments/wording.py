"""Words and buttons that several of a tournament's messages share."""

from bot.model.tournaments import Exit, Tournament, TournamentFormat
from bot.service.tournaments import scoring
from bot.service.tournaments.terms import LONGEST_NAME
from cogs.ui import text
from cogs.ui.controls import Button, Handler
from games.formatting import listed
from games.language import lazy, tr, trn

MOST_NAMED = 8
EXITS: dict[Exit, str] = {
    # Translators: why an entrant is out, after their name. So are removed and vanished.
    "withdrawn": lazy("withdrew"),
    "removed": lazy("removed"),
    "banned": lazy("removed"),
    "vanished": lazy("vanished"),
}


def label(tournament: Tournament) -> str:
    """Return its name for a picture or a menu."""
    return with_season(text.plain(tournament.name, LONGEST_NAME), tournament.format, tournament.season)


def name(tournament: Tournament) -> str:
    """Return its name for a message."""
    return with_season(text.escaped(tournament.name, LONGEST_NAME), tournament.format, tournament.season)


def stage(tournament: Tournament) -> str:
    if tournament.status != "running":
        return {"signup": tr("Sign-up"), "over": tr("Result"), "cancelled": tr("Cancelled")}[
            tournament.status
        ]
    return tr("In play") if tournament.format == "league" else round_name(tournament, tournament.round)


def round_name(tournament: Tournament, number: int) -> str:
    last = len(tournament.round_ends)
    if tournament.format == "knockout":
        # Translators: the last round of a knockout.
        return {0: tr("Final"), 1: tr("Semi-finals")}.get(last - number, tr("Round {number}", number=number))
    return tr("Round {number} of {rounds}", number=number, rounds=last)


def entrants(tournament: Tournament, numbers: list[int]) -> str:
    """Return entrants' names in bold, or the first few and a count of the rest."""
    names = [text.bold(tournament.entrants[number].name) for number in numbers[:MOST_NAMED]]
    if len(numbers) > MOST_NAMED:
        names.append(trn("{count} more", "{count} more", len(numbers) - MOST_NAMED))
    return listed(names)


def winners(tournament: Tournament) -> str:
    champions = scoring.champions(tournament)
    if not champions:
        return tr("Nobody takes the title.")
    names = entrants(tournament, champions)
    return "👑 " + trn(
        "{players} takes the title.", "{players} share the title.", len(champions), players=names
    )


def standings_button(tournament: Tournament) -> Button:
    # Translators: a button that shows a knockout's tree.
    shown = tr("Bracket") if tournament.format == "knockout" else tr("Standings")
    return Button(shown, Handler("tournament_standings", str(tournament.id)), "primary", "📊")


def with_season(shown: str, format_: TournamentFormat, season: int) -> str:
    return (
        tr("{tournament}, season {season}", tournament=shown, season=season) if format_ == "league" else shown
    )
