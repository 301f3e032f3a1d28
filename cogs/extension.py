"""The extension that the client loads. It registers the presenters and adds the cogs.

A button's handler registers itself when its module is imported, which every cog's module here sees to.
"""

from bot.client import HoldShort
from cogs.commands.community import feed  # noqa: F401 (it has writers and no cog)
from cogs.commands.community.play import PlayCommands
from cogs.commands.community.servers import ServerWatcher
from cogs.commands.community.welcome import Welcome
from cogs.commands.game.cog import GameCommands
from cogs.commands.help import Help
from cogs.commands.house_rules import HouseRuleCommands
from cogs.commands.learn import LearnCommand
from cogs.commands.moderation.commands import ModerateCommands
from cogs.commands.player.cog import PlayerCommands
from cogs.commands.player.privacy import PrivacyCommands
from cogs.commands.server import ServerCommand
from cogs.commands.stats.leaderboard import Leaderboards
from cogs.commands.stats.profile import ProfileCommand
from cogs.commands.tournaments.commands import TournamentCommands
from cogs.delivery.watcher import AccessWatcher
from cogs.delivery.worker import DeliveryWorker
from cogs.games.aeropoly.presenter import AeropolyPresenter
from cogs.games.airport.presenter import AirportPresenter
from cogs.games.hubs.presenter import HubsPresenter
from cogs.games.jumbojet.presenter import JumboPresenter
from cogs.interactions import rate_limit, replies
from cogs.interactions.languages import CommandTranslator
from cogs.messages.presenter import PRESENTERS
from cogs.play.router import Router

PRESENTERS.update(
    airport=AirportPresenter(), aeropoly=AeropolyPresenter(), jumbojet=JumboPresenter(), hubs=HubsPresenter()
)


async def setup(bot: HoldShort) -> None:
    await bot.tree.set_translator(CommandTranslator())
    bot.tree.error(replies.explain)
    bot.tree.interaction_check = rate_limit.admit  # type: ignore[method-assign]
    worker = DeliveryWorker(bot)
    for cog in (
        worker,
        AccessWatcher(bot, worker),
        Router(bot),
        GameCommands(worker),
        ServerCommand(),
        PlayerCommands(),
        PlayCommands(),
        Welcome(bot),
        Help(),
        LearnCommand(),
        HouseRuleCommands(),
        ModerateCommands(),
        Leaderboards(),
        ProfileCommand(),
        PrivacyCommands(),
        ServerWatcher(bot),
        TournamentCommands(),
    ):
        await bot.add_cog(cog)
    for game_id in PRESENTERS:
        await bot.load_extension(f"cogs.games.{game_id}.commands")
