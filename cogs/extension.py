"""The extension that the client loads. It brings in all the rest."""

from bot.client import HoldShort
from cogs.commands.game.cog import GameCommands
from cogs.commands.help import Help
from cogs.commands.player.cog import PlayerCommands
from cogs.commands.player.privacy import PrivacyCommands
from cogs.commands.stats.leaderboard import Leaderboards
from cogs.commands.stats.profile import Profiles
from cogs.delivery.worker import DeliveryWorker
from cogs.interactions import rate_limit, replies
from cogs.play.router import Router
from cogs.registry import GAME_COGS


async def setup(bot: HoldShort) -> None:
    bot.tree.error(replies.explain)
    bot.tree.interaction_check = rate_limit.admit  # type: ignore[method-assign]
    for cog in (
        DeliveryWorker(bot),
        Router(bot),
        GameCommands(),
        PlayerCommands(),
        Help(),
        Leaderboards(),
        Profiles(),
        PrivacyCommands(bot),
    ):
        await bot.add_cog(cog)
    for name in GAME_COGS:
        await bot.load_extension(name)
