"""`/privacy`."""

from collections.abc import Mapping
from typing import Literal

from discord import app_commands
from discord.ext import commands
from pydantic_core import to_json

from cogs.interactions import replies
from cogs.interactions.files import send_file
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.controls import Button, Handler, Message
from games.formatting import listed
from games.language import lazy, tr, trn

_POLICY = lazy(
    "I keep your Discord id, the names that you played under, your moves and their times,"
    " your orders, results and ratings, and your settings: pings, time zone, quiet hours,"
    " days away, reminders and avoid list. They are used only to run games and "
    "leaderboards, and each server sees only its own. I cannot read your messages. A "
    "server's data is deleted 30 days after it removes me."
)
_WARNING = lazy(
    "**Erase everything about you, in every server?** This cannot be undone.\n"
    "- You resign from games and tournaments in play, and your deals, streaks and "
    "settings are deleted. Your ratings start again.\n"
    "- Other people's games and ratings stay, with your seat marked Anonymous.\n"
    "- A ban stays in force: until it ends I keep a hash of your id, and nothing else "
    "about you.\n"
    "- Messages already posted stay in Discord. The host's automatic backups expire "
    "within 30 days."
)


@handler("privacy")
async def show(interaction: Interaction, _: int) -> None:
    counts = await interaction.client.service.privacy.summary(interaction.user.id)
    if counts is None:
        nothing = await _kept_for_bans(interaction) or tr("I store nothing about you.")
        await replies.show(interaction, Message(f"{_policy()}\n\n**{nothing}**"))
        return
    held = _counted(counts)
    controls = [
        Button(tr("Export my data"), Handler("my_data")),
        Button(tr("Erase me"), Handler("erase", "ask"), "danger"),
    ]
    # Translators: items of the list in "About you".
    kept = [tr("your id"), tr("your settings"), *held]
    stored = tr("**About you:** {things}.", things=listed(kept))
    await replies.show(interaction, Message(f"{_policy()}\n\n{stored}", [*controls]))


@handler("my_data")
async def export(interaction: Interaction, _: int) -> None:
    data = to_json(await interaction.client.service.privacy.export(interaction.user.id), indent=1)
    await send_file(interaction, tr("Everything that I store about you."), "holdshort-my-data.json", data)


@handler("erase")
async def erase(interaction: Interaction, _: int, answer: str = "ask") -> None:
    if answer != "yes":
        controls = [
            Button(tr("Erase everything"), Handler("erase", "yes"), "danger"),
            Button(tr("Keep it"), Handler("privacy")),
        ]
        await replies.show(interaction, Message(_WARNING, [*controls]))
        return
    await interaction.client.service.privacy.erase(replies.user(interaction))
    nothing = await _kept_for_bans(interaction) or tr("I store nothing about you now.")
    await replies.show(interaction, Message(tr("Erased.") + f" {nothing}"))


async def _kept_for_bans(interaction: Interaction) -> str | None:
    if bans := await interaction.client.service.privacy.bans(interaction.user.id):
        return trn(
            "I keep only a hash of your id, to uphold {count} ban. It goes when a ban ends.",
            "I keep only a hash of your id, to uphold {count} bans. It goes when a ban ends.",
            len(bans),
        )
    return None


class PrivacyCommands(commands.Cog):
    @app_commands.command(description="See, export or erase what is stored about you")
    @app_commands.describe(action="By default, show")
    async def privacy(
        self, interaction: Interaction, action: Literal["show", "export", "erase"] = "show"
    ) -> None:
        await replies.acknowledge(interaction)
        if action == "show":
            await show(interaction, 0)
        elif action == "export":
            await export(interaction, 0)
        else:
            await erase(interaction, 0)


def _policy() -> str:
    return text.lines("## 🔒 " + tr("Privacy"), _POLICY)


def _counted(counts: Mapping[str, int]) -> list[str]:
    """Return how many there are of each kind of record, leaving out the kinds with none."""
    said = {
        "seats": trn("{count} seat", "{count} seats", counts["seats"]),
        "moves": trn("{count} move", "{count} moves", counts["moves"]),
        "results": trn("{count} result", "{count} results", counts["results"]),
        "ratings": trn("{count} rating", "{count} ratings", counts["ratings"]),
        "tournaments": trn("{count} tournament place", "{count} tournament places", counts["tournaments"]),
        "invitations": trn("{count} invitation", "{count} invitations", counts["invitations"]),
        "reliability": trn(
            "{count} reliability record", "{count} reliability records", counts["reliability"]
        ),
        "moderation": trn("{count} moderation record", "{count} moderation records", counts["moderation"]),
        "avoided": trn("{count} avoided player", "{count} avoided players", counts["avoided"]),
        "subscriptions": trn("{count} subscription", "{count} subscriptions", counts["subscriptions"]),
    }
    return [words for part, words in said.items() if counts[part]]
