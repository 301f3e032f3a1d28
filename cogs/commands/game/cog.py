"""Gathers the `/game` commands. Discord allows a group 25."""

from discord.ext import commands

from cogs.commands.game import rematch  # noqa: F401  It has a button and no command.
from cogs.commands.game.advice import AdviceCommands
from cogs.commands.game.lobby_commands import LobbyCommands
from cogs.commands.game.log import LogCommand
from cogs.commands.game.moving import MoveCommand
from cogs.commands.game.replays import ReplayCommands
from cogs.commands.game.running_commands import RunningCommands
from cogs.commands.game.voiding import VoidCommand


class GameCommands(
    LobbyCommands,
    RunningCommands,
    LogCommand,
    MoveCommand,
    VoidCommand,
    ReplayCommands,
    AdviceCommands,
    commands.GroupCog,
    name="game",
    description="Open, join and manage games",
):
    pass
