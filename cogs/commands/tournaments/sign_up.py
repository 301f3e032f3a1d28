"""The one message that a tournament keeps current: its terms, its dates and its entrants."""

from dataclasses import replace

from bot.model.rounds import WAITING_SHARE
from bot.model.tournaments import Tournament
from bot.service.tournaments import bracket, stages
from bot.service.tournaments.scoring import WIN
from cogs.commands.tournaments import wording
from cogs.messages import house_rules
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Message, rules_button
from games.formatting import capitalised, format_duration
from games.language import tr, trn
from games.registry import GAMES


def message(tournament: Tournament) -> Message:
    heading = f"## 🏆 {wording.name(tournament)}"
    if tournament.status == "cancelled":
        return Message(text.lines(heading, tr("This tournament was cancelled.")))
    if tournament.status == "over":
        return Message(f"{heading}\n{wording.winners(tournament)}", [wording.standings_button(tournament)])
    lines = [heading, _game(tournament), _format(tournament), *_dates(tournament), *_small_print(tournament)]
    room = text.MESSAGE_SIZE - text.size(text.lines(*lines)) - 1
    return Message(text.lines(*lines, _entrants(tournament, room)), _controls(tournament))


def _game(tournament: Tournament) -> str:
    game, config = GAMES[tournament.game_id], tournament.config
    goal = str(game.describe_length(config.length, config.house_rules)).rstrip(".")
    parts = [f"**{game.title}**", goal, house_rules.title(game, config.house_rules)]
    parts.append(tr("Rated") if game.house_rules.name_of(config.house_rules) else tr("Unrated"))
    if config.flight_plans:
        parts.append(capitalised(tr("flight plans required")))
    changes = " · ".join(game.house_rules.describe(config.house_rules))
    return text.lines(" · ".join(map(str, parts)), changes and f"-# 📜 {text.clip(changes, 400)}")


def _format(tournament: Tournament) -> str:
    size = tournament.table_size
    if tournament.format == "swiss":
        return tr(
            "**Swiss.** Everyone plays every round, at tables of up to {size} by score. First "
            "place earns {points} points and last earns none. Ties are broken by opponents' "
            "points.",
            size=size,
            points=WIN,
        )
    if tournament.format == "knockout":
        return tr(
            "**Knockout.** Tables of up to {size} are seeded by rating, and each winner goes "
            "through to one final. A tie at a table goes to the better seed.",
            size=size,
        )
    if size == 2:
        about = tr(
            "**League.** In a division of 4 to 8, you play everyone heads-up, all at once. A "
            "win earns {points} points.",
            points=WIN,
        )
    else:
        about = trn(
            "**League.** In a division of 4 to 8, you play {count} game at once, at tables of "
            "up to {size}. First place earns {points} points.",
            "**League.** In a division of 4 to 8, you play {count} games at once, at tables of "
            "up to {size}. First place earns {points} points.",
            tournament.rounds,
            size=size,
            points=WIN,
        )
    return f"{about} " + tr(
        "The top quarter goes up and the bottom quarter down, and the next season starts by itself."
    )


def _dates(tournament: Tournament) -> list[str]:
    lines, starts_at = [], tournament.starts_at
    if tournament.status == "signup":
        lines.append(
            "🛫 "
            # Translators: {when} is a time from now, such as "in 3 days".
            + tr(
                "It starts {date}, {when}.",
                date=text.timestamp(starts_at, "f"),
                when=text.timestamp(starts_at),
            )
        )
    if tournament.format == "league":
        return [
            *lines,
            "🏁 " + tr("The season ends by {when}.", when=text.timestamp(tournament.round_ends_at, "f")),
        ]
    needed = len(tournament.round_ends)
    if tournament.format == "knockout" and tournament.status == "signup":
        needed = bracket.rounds_needed(len(stages.still_in(tournament)), tournament.table_size)
    for number, ends_at in enumerate(tournament.round_ends, 1):
        when = text.timestamp(ends_at, "f")
        if number < tournament.round:
            lines.append("- " + tr("Round {number} is over.", number=number))
        elif number > needed:
            fit = tournament.table_size ** (number - 1)
            lines.append(
                "- "
                + tr(
                    "With over {entrants} entrants, round {number} ends by {when}.",
                    entrants=fit,
                    number=number,
                    when=when,
                )
            )
        else:
            lines.append("- " + tr("Round {number} ends by {when}.", number=number, when=when))
    return lines


def _small_print(tournament: Tournament) -> list[str]:
    if GAMES[tournament.game_id].simultaneous:
        clock = tr(
            "Every table has the same deal. One left unfinished is played out, and ranks below the rest."
        )
    else:
        clock = tr(
            "You have {allowance} for a decision, and {total} in all for a game. After that, "
            "while you are away, and when the round ends, the captain plays for you, following "
            "your plans.",
            allowance=format_duration(tournament.config.allowance),
            total=format_duration(tournament.round_length * WAITING_SHARE),
        )
    absent = tr("A round starts early once every table is done. Whoever vanishes forfeits, and is out.")
    if tournament.format == "league":
        absent = tr("Newcomers join the bottom division. Whoever plays no turn in a season is dropped.")
    return [f"-# {clock} {absent}"]


def _entrants(tournament: Tournament, room: int) -> str:
    """Name as many entrants as there is room for."""
    names = [text.escaped(tournament.entrants[number].name) for number in stages.still_in(tournament)]
    line = tr(
        "**Entrants: {entrants}** of at most {most}", entrants=len(names), most=stages.capacity(tournament)
    )
    for name in names:
        if text.size(line) + text.size(name) + 5 > min(room, 600):
            return f"{line} …"
        line += f" · {name}"
    return line


def _controls(tournament: Tournament) -> list[Control]:
    number = str(tournament.id)
    leave = Button(tr("Leave"), Handler("tournament_leave", number))
    rules = replace(
        rules_button(tournament.game_id), target=Handler("rules", f"{tournament.game_id}/0/{number}")
    )
    if tournament.status == "signup":
        join = Button(tr("Join"), Handler("tournament_join", number), "primary")
        return [join, leave, rules, Button(tr("Start now"), Handler("tournament_start", number))]
    controls: list[Control] = [wording.standings_button(tournament), leave, rules]
    if tournament.format == "league":
        controls.append(Button(tr("Join next season"), Handler("tournament_join", number), "success"))
    return controls
