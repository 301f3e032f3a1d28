"""Parses the games, lengths, rules and pilots that are typed on the command line."""

import re
from typing import Any

from games.autoplay import pilot_names
from games.contract import Game
from games.formatting import listed, plural
from games.house_rules import STANDARD
from games.model import Refusal, Setup
from games.orders import CAPTAIN
from games.reading import parse_name
from games.registry import GAMES


def parse_game(text: str) -> Game[Any]:
    spellings = {game.id: (game.id, game.title, game.title.replace("and", "&")) for game in GAMES.values()}
    return GAMES[parse_name(text, spellings, "a game")]


def parse_lineup(
    game: Game[Any], players: int | None, length: str | None, typed_pilots: str | None, rules: str = STANDARD
) -> tuple[Setup, list[str]]:
    """Return the set-up and each seat's pilot. One name fills every seat; several set the seat count."""
    known = {pilot: [pilot] for pilot in pilot_names(game)}
    names = re.findall(r"[^\s,;/+'\"\[\]]+", typed_pilots or "") or [CAPTAIN]
    pilots = [parse_name(name, known, f"a pilot in {game.title}") for name in names]
    if players is None:
        players = max(len(pilots), 2, game.players[0])
    if length is not None:
        length = parse_name(length, {name: [name] for name in game.lengths}, f"a length of {game.title}")
    rule_set = game.house_rules.parse(rules)
    setup = game.setup(players, length or rule_set.length, house_rules=rule_set.changes)
    if len(pilots) not in (1, players):
        raise Refusal(
            f"--pilots names {len(pilots)} pilots ({listed(pilots)}) for {plural(players, 'player')}. "
            "Name one for each seat, or one for them all."
        )
    if len(pilots) == 1:
        pilots *= players
    return setup, pilots
