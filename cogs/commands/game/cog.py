"""Gathers the `/game` commands. Discord allows a group 25."""

from discord.ext import commands

from cogs.commands.game.advice import AdviceCommands
from cogs.commands.game.finished import FinishedCommands
from cogs.commands.game.lobby_commands import LobbyCommands
from cogs.commands.game.log import LogCommand
from cogs.commands.game.moving import MoveCommand
from cogs.commands.game.running_commands import RunningCommands


class GameCommands(
    LobbyCommands,
    RunningCommands,
    LogCommand,
    MoveCommand,
    FinishedCommands,
    AdviceCommands,
    commands.GroupCog,
    name="game",
    description="Open, join and manage games",
):
    pass
