"""Gathers a player's own commands, which span their games."""

from cogs.commands.player import recap  # noqa: F401  It has a button and no command.
from cogs.commands.player.away import AwayCommand
from cogs.commands.player.orders import OrdersCommand
from cogs.commands.player.settings import SettingsCommand
from cogs.commands.player.turns import TurnsCommand


class PlayerCommands(
    TurnsCommand,
    OrdersCommand,
    AwayCommand,
    SettingsCommand,
):
    pass
