"""Gathers the `/game` commands. Discord allows a group 25."""

from discord.ext import commands

from cogs.game.afterwards import AfterwardsCommands
from cogs.game.lobby_commands import LobbyCommands
from cogs.game.log import LogCommand
from cogs.game.moving import MoveCommand
from cogs.game.table_commands import TableCommands


class GameCommands(
    LobbyCommands,
    TableCommands,
    LogCommand,
    MoveCommand,
    AfterwardsCommands,
    commands.GroupCog,
    name="game",
    description="Open, join and manage games",
):
    pass
