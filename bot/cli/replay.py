"""`holdshort replay`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.errors import HostError
from games import record
from games.formatting import plural
from games.reading import squash
from games.registry import GAMES, RULES


def replay(
    file: Annotated[Path, typer.Argument(help="A game from /game export.")],
    posted_hash: Annotated[
        str | None, typer.Option("--hash", help="The hash in the game's first post, which must match too.")
    ] = None,
) -> None:
    """Check an exported game's dice and cards against its seed, and play it again."""
    try:
        with file.open("rb") as opened:
            game = record.read(opened.read(record.LARGEST_FILE + 1))
    except OSError as error:
        raise HostError(f"{file} cannot be read: {error.strerror}.") from None
    verdict = record.verify(game, posted_hash and squash(posted_hash))
    title = GAMES[game.game].title if game.game in GAMES else record.printable(game.game)
    print(f"{title}: {plural(len(game.seats), 'seat')}, {plural(game.steps[-1].turn, 'turn')}.")
    print(f"All {verdict.draws:,} dice and cards follow from the seed whose hash is {game.seed_hash}.")
    if posted_hash is None:
        print("Compare that hash with the one in the game's first post.")
    if verdict.not_replayed:
        print(f"The actions were not applied again: {verdict.not_replayed}.")
        return
    for line in RULES[game.game, game.rules_version].house_rules.describe(game.setup.house_rules):
        print(f"House rule · {line}")
    print(f"All {len(game.steps):,} steps were applied again and gave the same result:")
    results = zip(game.seats, verdict.standings, strict=True)
    for seat, standing in sorted(results, key=lambda result: result[0].rank or 0):
        left = " (left)" if seat.left else ""
        print(record.printable(f"  {seat.rank or '-'}. {seat.name}: {standing.text}{left}"))
