"""Reads the games, lengths and pilots that are typed on the command line."""

import re
from typing import Any

from games.contract import Game
from games.formatting import listed, plural
from games.model import Refusal, Setup
from games.orders import CAPTAIN
from games.reading import parse_name
from games.registry import GAMES


def parse_game(text: str) -> Game[Any]:
    spellings = {game.id: (game.id, game.title, game.title.replace("and", "&")) for game in GAMES.values()}
    return GAMES[parse_name(text, spellings, "a game")]


def parse_lineup(
    game: Game[Any], players: int | None, length: str | None, pilots: str | None
) -> tuple[Setup, list[str]]:
    """The set-up, and each seat's pilot. One pilot flies every seat; several say how many seats there are."""
    known = {pilot: [pilot] for pilot in game.pilots}
    names = re.findall(r"[^\s,;/+'\"\[\]]+", pilots or "") or [CAPTAIN]
    crew = [parse_name(name, known, f"a pilot in {game.title}") for name in names]
    if players is None:
        players = max(len(crew), 2, game.players[0])
    if length is not None:
        length = parse_name(length, {name: [name] for name in game.lengths}, f"a length of {game.title}")
    setup = game.setup(players, length)
    if len(crew) not in (1, players):
        raise Refusal(
            f"--pilots names {len(crew)} pilots ({listed(crew)}) for {plural(players, 'player')}. "
            "Name one for each seat, or one for them all."
        )
    return setup, crew * players if len(crew) == 1 else crew
