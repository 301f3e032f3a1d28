"""The extension that the client loads. It brings in all the rest."""

from bot.client import HoldShort
from cogs import admission, replies
from cogs.courier import Courier
from cogs.game.cog import GameCommands
from cogs.help import Help
from cogs.presses import Presses
from cogs.records.leaderboard import Leaderboards
from cogs.records.privacy import PrivacyCommands
from cogs.records.profile import Profiles
from cogs.registry import GAME_COGS
from cogs.slow.cog import SlowPlay


async def setup(bot: HoldShort) -> None:
    bot.tree.error(replies.explain)
    bot.tree.interaction_check = admission.admit  # type: ignore[method-assign]
    for cog in (
        Courier(bot),
        Presses(bot),
        GameCommands(),
        SlowPlay(),
        Help(),
        Leaderboards(),
        Profiles(),
        PrivacyCommands(bot),
    ):
        await bot.add_cog(cog)
    for name in GAME_COGS:
        await bot.load_extension(name)
