"""The private list of people with whom `/play` never seats a user."""

from typing import Any

from bot.model.actors import User
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import components, text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message, Picker
from games.formatting import listed
from games.language import lazy, tr
from games.model import Refusal

AVOID_LIST = Button(lazy("Avoid list"), Handler("avoid_list"), emoji="🚫")


@handler("avoid_list")
async def show(interaction: Interaction, _: int) -> None:
    names = await interaction.client.service.avoids.of(replies.user(interaction))
    lines = [
        "## 🚫 " + tr("Your avoid list"),
        listed(text.bold(name) for name in names.values()) or tr("Nobody is on it."),
        "-# "
        + tr(
            "`/play` never seats you with them, in any server, and they cannot join a table that it"
            " found for you. Only you can see this list. It does not take you from a table that you"
            " already share."
        ),
    ]
    items = [Item(text.plain(name), Handler("unavoid", str(id_))) for id_, name in names.items()]
    controls: list[Control] = [
        Picker(tr("Add someone"), of="users", target=Handler("avoid")),
        Menu(tr("Take someone off"), items),
    ]
    await replies.show(interaction, Message("\n".join(lines), controls))


@handler("avoid")
async def add_picked(interaction: Interaction, _: int) -> None:
    data: Any = interaction.data
    for discord_id in components.picked(interaction):
        account = data["resolved"]["users"][str(discord_id)]
        nickname = data["resolved"].get("members", {}).get(str(discord_id), {}).get("nick")
        name = nickname or account.get("global_name") or account["username"]
        await add(interaction, User(discord_id, name), is_bot=account.get("bot", False))
    await show(interaction, 0)


async def add(interaction: Interaction, avoided: User, *, is_bot: bool) -> None:
    if is_bot:
        raise Refusal(tr("Bots never take a seat, so there is no need to avoid one."))
    await interaction.client.service.avoids.add(replies.user(interaction), avoided)


@handler("unavoid")
async def remove(interaction: Interaction, _: int, discord_id: int) -> None:
    await interaction.client.service.avoids.remove(replies.user(interaction), discord_id)
    await show(interaction, 0)
