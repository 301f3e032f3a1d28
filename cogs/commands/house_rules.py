"""`/houserules`, and the buttons that change a lobby's house rules or a saved set.

A handler's `saved_as` names the saved set that it changes. Without one, it changes the lobby's rules.
"""

from discord import app_commands
from discord.ext import commands

from bot.model.preferences import SavedRules
from bot.referee.lobby_options import LobbyOptions
from bot.referee.view import SessionView
from bot.service.people.house_rules import MOST_SETS
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import house_rules
from cogs.messages.house_rules import Edited
from cogs.ui import components, text
from cogs.ui.autocomplete import GAME_CHOICES, Choices, matching
from cogs.ui.controls import Handler, Item, Menu, Message, Question
from cogs.ui.errors import Retired
from games.house_rules import PRINTED, STANDARD, HouseRule, Number, RuleSet
from games.language import tr, trn
from games.registry import GAMES

RULES_OPTION = "standard, printed (exactly as in the rule book), or a set that this server has saved"


async def suggest_rule_sets(interaction: Interaction, typed: str) -> Choices:
    """Complete a `rules` option, for the command's `game` or else the game here."""
    view = None if interaction.namespace.game else await lookup.peek(interaction)
    game_id = view.game.id if view else interaction.namespace.game
    saved = await interaction.client.service.house_rules.saved(interaction.guild_id or 0, game_id)
    named = [
        (tr("standard: suited to play over days"), STANDARD),
        (tr("printed: as in the rule book"), PRINTED),
    ]
    return matching([*named, *((_label(one), one.name) for one in saved)], typed)


async def parse_rules(interaction: Interaction, game_id: str, typed: str | None) -> RuleSet | None:
    """Return the set that a `rules` option names, or None if the option was left out."""
    if typed is None:
        return None
    server_id = replies.place(interaction).server_id
    return await interaction.client.service.house_rules.parse(server_id, game_id, typed)


@handler("house_rules")
async def show_panel(interaction: Interaction, session_id: int, saved_as: str = "") -> None:
    await _show(interaction, session_id, await _edited(interaction, session_id, saved_as))


@handler("house_rule")
async def show_rule(interaction: Interaction, session_id: int, rule_id: str, saved_as: str = "") -> None:
    edited = await _edited(interaction, session_id, saved_as)
    await replies.show(interaction, house_rules.rule_panel(edited, _rule(edited, rule_id)), session_id)


@handler("set_rule")
async def set_rule(
    interaction: Interaction, session_id: int, rule_id: str, value: str, saved_as: str = ""
) -> None:
    game = (await _edited(interaction, session_id, saved_as)).game
    values = game.house_rules.parse_setting(rule_id, value)
    if saved_as:
        server_id = replies.place(interaction).server_id
        saved = await interaction.client.service.house_rules.amend(server_id, saved_as, values)
        await _show(interaction, 0, _of_saved(saved))
    else:
        await _configure(interaction, session_id, LobbyOptions(single_rules=values))


@handler("ask_rule", opens_popup=True)
async def ask_number(interaction: Interaction, session_id: int, rule_id: str, saved_as: str = "") -> None:
    rule = _rule(await _edited(interaction, session_id, saved_as), rule_id)
    if not isinstance(rule, Number):
        raise Retired
    # Translators: {bounds} is a range, such as "from 1 to 5".
    questions = {"figure": Question(rule.label, hint=tr("It must be {bounds}.", bounds=rule.bounds))}
    target = Handler("rule_is", f"{rule_id}/{saved_as}")
    await interaction.response.send_modal(components.modal(rule.label, questions, target, session_id))


@handler("rule_is")
async def set_number(interaction: Interaction, session_id: int, rule_id: str, saved_as: str = "") -> None:
    await set_rule(interaction, session_id, rule_id, components.answers(interaction)["figure"], saved_as)


@handler("rule_set")
async def use_set(interaction: Interaction, session_id: int, name: str, saved_as: str = "") -> None:
    game = (await _edited(interaction, session_id, saved_as)).game
    rules = await parse_rules(interaction, game.id, name)
    if saved_as:
        await _save(interaction, saved_as, game.id, rules)
    else:
        await _configure(interaction, session_id, LobbyOptions(rules=rules))


@handler("saved_rules")
async def use_saved_set(interaction: Interaction, session_id: int, name: str) -> None:
    saved = await interaction.client.service.house_rules.get(replies.place(interaction).server_id, name)
    await use_set(interaction, session_id, saved.name)


@handler("read_rules")
async def show_saved_set(interaction: Interaction, _: int, name: str) -> None:
    """Show a saved set: to an organiser, with the controls that change it."""
    saved = await interaction.client.service.house_rules.get(replies.place(interaction).server_id, name)
    panel = house_rules.panel(_of_saved(saved))
    if not await permissions.is_organiser(interaction):
        panel.controls = [await _saved_menu(interaction)]
    await replies.show(interaction, panel)


async def _edited(interaction: Interaction, session_id: int, saved_as: str) -> Edited:
    """Return the set that a control changes, or refuse a user who may not change it."""
    service = interaction.client.service
    if not saved_as:
        return _of_lobby(
            await service.sessions.check_configure(session_id, await permissions.actor(interaction))
        )
    await permissions.require_organiser(interaction)
    return _of_saved(await service.house_rules.get(replies.place(interaction).server_id, saved_as))


def _of_lobby(view: SessionView) -> Edited:
    return Edited(view.game, view.session.config.house_rules)


def _of_saved(saved: SavedRules) -> Edited:
    return Edited(GAMES[saved.game_id], saved.changes, saved.name)


def _rule(edited: Edited, rule_id: str) -> HouseRule:
    if rule_id not in edited.game.house_rules.rules:
        raise Retired
    return edited.game.house_rules.rules[rule_id]


def _label(saved: SavedRules) -> str:
    return f"{text.plain(saved.name)} ({GAMES[saved.game_id].title})"


async def _show(interaction: Interaction, session_id: int, edited: Edited) -> None:
    server_id = replies.place(interaction).server_id
    saved = await interaction.client.service.house_rules.saved(server_id, edited.game.id)
    await replies.show(interaction, house_rules.panel(edited, () if edited.saved_as else saved), session_id)


async def _configure(interaction: Interaction, session_id: int, chosen: LobbyOptions) -> None:
    view = await interaction.client.service.sessions.configure(
        session_id, await permissions.actor(interaction), chosen
    )
    await _show(interaction, session_id, _of_lobby(view))


async def _save(interaction: Interaction, name: str, game_id: str, rules: RuleSet | None) -> None:
    server_id = replies.place(interaction).server_id
    saved = await interaction.client.service.house_rules.save(server_id, name, game_id, rules)
    panel = house_rules.panel(_of_saved(saved))
    panel.text += " " + tr("The set is saved: name it in the `rules` option of `/game new`.")
    await replies.show(interaction, panel)


async def _saved_menu(interaction: Interaction) -> Menu:
    sets = await interaction.client.service.house_rules.saved(replies.place(interaction).server_id)
    return Menu(tr("See a set…"), [Item(_label(saved), Handler("read_rules", saved.name)) for saved in sets])


async def _saved_names(interaction: Interaction, typed: str) -> Choices:
    sets = await interaction.client.service.house_rules.saved(interaction.guild_id or 0)
    return matching(((_label(saved), saved.name) for saved in sets), typed)


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class HouseRuleCommands(commands.GroupCog, name="houserules", description="This server's house rules"):
    @app_commands.command(name="list", description="The sets of house rules that this server has saved")
    async def list_sets(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        sets = await interaction.client.service.house_rules.saved(replies.place(interaction).server_id)
        lines = [
            f"- {text.bold(saved.name)} · {GAMES[saved.game_id].title} · "
            + trn("{count} change", "{count} changes", len(saved.changes))
            for saved in sets
        ]
        heading = "## 📜 " + tr("House rules: {saved} of {most} sets saved", saved=len(sets), most=MOST_SETS)
        footer = "-# " + tr(
            "Every game also has `standard` and `printed`. Organisers add sets with `/houserules save`."
        )
        message = Message(text.lines(heading, *lines, footer), [await _saved_menu(interaction)])
        await replies.show(interaction, message)

    @app_commands.command(description="Save a set of house rules, and change it in a panel (organisers)")
    @app_commands.describe(
        name="What to call the set",
        game="Which game",
        rules="What to start from, such as printed; by default the house rules of the game here",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(rules=suggest_rule_sets)
    async def save(self, interaction: Interaction, name: str, game: str, rules: str | None = None) -> None:
        await replies.acknowledge(interaction)
        await permissions.require_organiser(interaction)
        chosen, view = await parse_rules(interaction, game, rules), await lookup.peek(interaction)
        if chosen is None and view and view.game.id == game and view.session.config.house_rules:
            chosen = RuleSet(view.session.config.house_rules, view.session.config.length)
        await _save(interaction, name, game, chosen)

    @app_commands.command(description="Delete a saved set of house rules (organisers)")
    @app_commands.describe(name="Which set")
    @app_commands.autocomplete(name=_saved_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await replies.acknowledge(interaction)
        await permissions.require_organiser(interaction)
        saved = await interaction.client.service.house_rules.delete(
            replies.place(interaction).server_id, name
        )
        deleted = tr(
            "**{name}** is deleted. Games that use it keep their rules.", name=text.escaped(saved.name)
        )
        await replies.show(interaction, Message(deleted))
