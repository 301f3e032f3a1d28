"""Choices and suggestions for commands' options."""

from collections.abc import Iterable

from discord import app_commands

from cogs.ui import text
from cogs.ui.controls import MENU_SIZE
from games.reading import LONGEST, squash
from games.registry import GAMES

Suggestion = tuple[str, str] | tuple[str, str, str]
"""What is shown, the value that is sent, and perhaps other words by which it can be found."""
Choices = list[app_commands.Choice[str]]

GAME_CHOICES = [app_commands.Choice(name=game.title, value=game.id) for game in GAMES.values()]
PACE_OPTION = "async: a turn at a time over days. live: in one sitting"


def matching(suggestions: Iterable[Suggestion], typed: str) -> Choices:
    """Return the suggestions that hold every word typed so far, in any order."""
    words = [squash(word) for word in "".join(c if c.isalnum() else " " for c in typed[:LONGEST]).split()]
    found = [
        app_commands.Choice(name=text.clip(suggestion[0], 100), value=suggestion[1])
        for suggestion in suggestions
        # One value that is too long would have Discord refuse them all.
        if text.size(suggestion[1]) <= 100
        and all(any(word in squash(part[:LONGEST]) for part in suggestion) for word in words)
    ]
    return found[:MENU_SIZE]
