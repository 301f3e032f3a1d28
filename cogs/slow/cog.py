"""Gathers the commands for games played over days."""

from cogs.slow.away import AwayCommand
from cogs.slow.orders import OrdersCommand
from cogs.slow.server import ServerCommand
from cogs.slow.settings import SettingsCommand
from cogs.slow.turns import TurnsCommand


class SlowPlay(TurnsCommand, OrdersCommand, AwayCommand, SettingsCommand, ServerCommand):
    pass
