"""The one message that a tournament keeps current: its terms, its dates and its entrants."""

from bot.model.rounds import WAITING_SHARE
from bot.model.tournaments import Tournament, TournamentFormat
from bot.service.tournaments import bracket, stages
from bot.service.tournaments.scoring import WIN
from cogs.commands.tournaments import wording
from cogs.messages import house_rules
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Message
from games.formatting import format_duration, plural
from games.registry import GAMES

_FORMATS: dict[TournamentFormat, str] = {
    "swiss": (
        "**Swiss.** Everyone plays every round, at tables of up to {size} by score. First place earns {win}"
        " points and last earns none. Ties are broken by opponents' points."
    ),
    "knockout": (
        "**Knockout.** Tables of up to {size} are seeded by rating, and each winner goes through to one"
        " final. A tie at a table goes to the better seed."
    ),
    "league": (
        "**League.** In a division of 4 to 8, you play {games} at once, at tables of up to {size}. First"
        " place earns {win} points. The top quarter goes up and the bottom quarter down, and the next season"
        " starts by itself."
    ),
}
_ROUND_ROBIN = (
    "**League.** In a division of 4 to 8, you play everyone heads-up, all at once. A win earns {win} points."
    " The top quarter goes up and the bottom quarter down, and the next season starts by itself."
)


def message(tournament: Tournament) -> Message:
    heading = f"## 🏆 {wording.name(tournament)}"
    if tournament.status == "cancelled":
        return Message(f"{heading}\nThis tournament was cancelled.")
    if tournament.status == "over":
        return Message(f"{heading}\n{wording.winners(tournament)}", [wording.standings_button(tournament)])
    lines = [heading, _game(tournament), _format(tournament), *_dates(tournament), *_small_print(tournament)]
    room = text.MESSAGE_SIZE - text.size(text.lines(*lines)) - 1
    return Message(text.lines(*lines, _entrants(tournament, room)), _controls(tournament))


def _game(tournament: Tournament) -> str:
    game, config = GAMES[tournament.game_id], tournament.config
    goal = game.describe_length(config.length, config.house_rules).rstrip(".")
    parts = [f"**{game.title}**", goal, house_rules.title(game, config.house_rules)]
    parts.append("Rated" if game.house_rules.name_of(config.house_rules) else "Unrated")
    if config.flight_plans:
        parts.append("Flight plans required")
    changes = " · ".join(game.house_rules.describe(config.house_rules))
    return text.lines(" · ".join(parts), changes and f"-# 📜 {text.clip(changes, 400)}")


def _format(tournament: Tournament) -> str:
    round_robin = tournament.format == "league" and tournament.table_size == 2
    about = _ROUND_ROBIN if round_robin else _FORMATS[tournament.format]
    return about.format(size=tournament.table_size, win=WIN, games=plural(tournament.rounds, "game"))


def _dates(tournament: Tournament) -> list[str]:
    lines, starts_at = [], tournament.starts_at
    if tournament.status == "signup":
        lines.append(f"🛫 It starts {text.timestamp(starts_at, 'f')}, {text.timestamp(starts_at)}.")
    if tournament.format == "league":
        return [*lines, f"🏁 The season ends by {text.timestamp(tournament.round_ends_at, 'f')}."]
    needed = len(tournament.round_ends)
    if tournament.format == "knockout" and tournament.status == "signup":
        needed = bracket.rounds_needed(len(stages.still_in(tournament)), tournament.table_size)
    for number, ends_at in enumerate(tournament.round_ends, 1):
        when = text.timestamp(ends_at, "f")
        if number < tournament.round:
            lines.append(f"- Round {number} is over.")
        elif number > needed:
            fit = tournament.table_size ** (number - 1)
            lines.append(f"- With over {fit} entrants, round {number} ends by {when}.")
        else:
            lines.append(f"- Round {number} ends by {when}.")
    return lines


def _small_print(tournament: Tournament) -> list[str]:
    if GAMES[tournament.game_id].simultaneous:
        clock = "Every table has the same deal. One left unfinished is played out, and ranks below the rest."
    else:
        clock = (
            f"You have {format_duration(tournament.config.allowance)} for a decision, and"
            f" {format_duration(tournament.round_length * WAITING_SHARE)} in all for a game. After that,"
            " while you are away, and when the round ends, the captain plays for you, following your plans."
        )
    absent = "A round starts early once every table is done. Whoever vanishes forfeits, and is out."
    if tournament.format == "league":
        absent = "Newcomers join the bottom division. Whoever plays no turn in a season is dropped."
    return [f"-# {clock} {absent}"]


def _entrants(tournament: Tournament, room: int) -> str:
    """Name as many entrants as there is room for."""
    names = [text.escaped(tournament.entrants[number].name) for number in stages.still_in(tournament)]
    line = f"**Entrants: {len(names)}** of at most {stages.capacity(tournament)}"
    for name in names:
        if text.size(line) + text.size(name) + 5 > min(room, 600):
            return f"{line} …"
        line += f" · {name}"
    return line


def _controls(tournament: Tournament) -> list[Control]:
    number = str(tournament.id)
    leave = Button("Leave", Handler("tournament_leave", number))
    rules = Button("How to play", Handler("rules", tournament.game_id), emoji="📖")
    if tournament.status == "signup":
        join = Button("Join", Handler("tournament_join", number), "primary")
        return [join, leave, rules, Button("Start now", Handler("tournament_start", number))]
    controls: list[Control] = [wording.standings_button(tournament), leave, rules]
    if tournament.format == "league":
        controls.append(Button("Join next season", Handler("tournament_join", number), "success"))
    return controls
