"""`holdshort simulate` and `holdshort render`: games played by pilots, with no Discord and no database."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.cli.parsing import parse_game, parse_lineup
from bot.errors import HostError
from bot.runtime.workers import map_in_processes
from games.contract import Game
from games.formatting import plural
from games.house_rules import STANDARD
from games.jobs import play_one
from games.language import ENGLISH, LANGUAGES, call_in, nearest
from games.registry import GAMES
from games.simulation import play, summarise

MOST_JOBS = 61
"""The most processes that Windows can wait for."""
AIRLINES = ("Albatross", "Bluebird", "Condor", "Dove", "Eagle", "Falcon", "Gannet", "Heron")

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(GAMES)}.")]
Players = Annotated[int | None, typer.Option(help="How many seats: one for each of --pilots, or else two.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same play.")]
Length = Annotated[str | None, typer.Option(help="One of the game's lengths, as in /game new.")]
Rules = Annotated[
    str, typer.Option(help="standard or printed, and any single house rules: printed,starting_cash=200k.")
]
Pilots = Annotated[
    str | None,
    typer.Option(
        metavar="A,B,...", help="ace, captain (the default), random or passive: one each, or one for all."
    ),
]


def simulate(
    name: GameName,
    players: Players = None,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Seed = 1,
    length: Length = None,
    pilots: Pilots = None,
    rules: Rules = STANDARD,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_JOBS, help="How many processes; by default one for each core."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play games between computer pilots, and report how long they took and who won."""
    game = parse_game(name)
    setup, lineup = parse_lineup(game, players, length, pilots, rules)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        seeds = [f"{seed}:{number}" for number in range(games)]
        with closing(map_in_processes(partial(play_one, game.id, setup, lineup), seeds, jobs)) as played:
            summary = summarise(game, setup.players, progress.track(played, games, description=game.title))
    if as_json:
        options = {"game": game.id, "players": setup.players, "length": setup.length, "pilots": lineup}
        print(json.dumps({**options, "house_rules": setup.house_rules, "seed": seed, **summary}, indent=2))
    else:
        print(f"{game.title}, {setup.length}, {plural(setup.players, 'player')}, seed {seed}")
        for line in game.house_rules.describe(setup.house_rules):
            print(line)
        print(_format_summary(game, lineup, summary))


def render(
    name: GameName,
    players: Players = None,
    seed: Seed = 1,
    turn: Annotated[int, typer.Option(min=0, help="How many turns to play first.")] = 20,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the PNG.")] = Path("board.png"),
    length: Length = None,
    pilots: Pilots = None,
    rules: Rules = STANDARD,
    language: Annotated[str, typer.Option(help=f"One of: {', '.join(LANGUAGES)}.")] = ENGLISH,
) -> None:
    """Paint the board of a simulated game."""
    # Pillow and the painters' assets would slow the start of every other command.
    from images.registry import PAINTERS
    from images.scene import Scene

    if nearest(language) == ENGLISH and language.split("-")[0].lower() != "en":
        raise typer.BadParameter(f"choose one of {', '.join(LANGUAGES)}.", param_hint="--language")
    game = parse_game(name)
    setup, lineup = parse_lineup(game, players, length, pilots, rules)
    table = play(game, setup, lineup, f"{seed}:0", until_turn=turn).table
    viewer = 0 if setup.players == 1 else None
    scene = Scene(table.view(viewer), AIRLINES[: setup.players], table.decisions, viewer)
    picture = call_in(nearest(language), PAINTERS[game.id].paint, scene)
    out = out.expanduser()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(picture)
    except OSError as error:
        raise HostError(f"Cannot write {out}: {error.strerror}.") from None
    ended = ", when the game ended" if table.state.over else ""
    print(f"Wrote {out}: {game.title} after {plural(table.state.turn, 'turn')}{ended}.")


def _format_summary(game: Game[Any], lineup: list[str], summary: dict[str, Any]) -> str:
    rows = [("Finished", f"{summary['finished']:,} of {summary['games']:,}")]
    for key in ("median_turns", "median_waits", "mean_score"):
        if summary[key] is not None:
            rows.append((key.replace("_", " ").capitalize(), f"{summary[key]:,.1f}".removesuffix(".0")))
    for seat, (pilot, share) in enumerate(zip(lineup, summary["wins_by_seat"], strict=True), 1):
        rows.append((f"Wins, seat {seat} ({pilot})", f"{share:.1%}"))
    if "win_rate" in summary:
        rows.append(("Winning scores", f"{summary['win_rate']:.1%}"))
    if choice := game.seat_choice:
        for option, share in summary[f"wins_by_{choice.id}"].items():
            rows.append((f"Wins, {choice.options[option][0]}", f"{share:.1%}"))
    left, right = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(f"  {label:<{left}}  {figure:>{right}}" for label, figure in rows)
