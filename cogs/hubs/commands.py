"""`/hubs`, and the buttons that open a deal, the coach and the day's table."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from discord import app_commands

from bot.client import HoldShort
from cogs import components, panels, pictures, replies, text
from cogs.game_cog import GameCog
from cogs.hubs import coaching, day_table, results, wording
from cogs.presenter import Cockpit
from cogs.replies import Interaction
from cogs.suggesting import Choices, Suggestion, matching
from cogs.verbs import verb
from games.hubs.actions import AddSpoke, AskHint, ChooseHub, Discard, GiveUp
from games.hubs.cards import CARDS, Code, read_card
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.hubs.state import Deal, HubsState
from games.model import Action, Refusal
from games.reading import listed

Which = Literal["practice", "daily", "match"]
_WHICH: dict[str, Which] = {"solo": "practice", "daily": "daily", "table": "match"}
_DEAL = "Which deal, if you have several under way"
_CARD = "The card, if you hold more than one"


@verb("hubs_play")
async def open_practice(interaction: Interaction, _: int, __: str) -> None:
    server_id, solo = replies.place(interaction).server_id, interaction.client.service.solo
    await panels.show(interaction, await solo.practice(server_id, GAME.id, replies.person(interaction)))


@verb("hubs_daily")
async def open_daily(interaction: Interaction, _: int, __: str) -> None:
    server_id, solo = replies.place(interaction).server_id, interaction.client.service.solo
    glance, notices = await solo.daily(server_id, GAME.id, replies.person(interaction)), []
    if glance.session.status != "over" and (day := await solo.day_of(glance.session.id)):
        notices.append(
            f"📅 **The daily deal of {results.date_of(day)}.** Everyone here gets these cards, and one try."
            f" It closes {text.timestamp(day.closes_at)}."
        )
    await panels.show(interaction, glance, *notices)


@verb("hubs_table")
async def show_table(interaction: Interaction, _: int, __: str) -> None:
    server_id, person = replies.place(interaction).server_id, replies.person(interaction)
    await replies.show(interaction, await day_table.panel(interaction.client.service, server_id, person))


@verb("hubs_coach")
async def show_coach(interaction: Interaction, game_id: int, _: str) -> None:
    cockpit = await _cockpit(interaction, game_id)
    panel = await coaching.panel(interaction.client.service, cockpit, replies.person(interaction))
    await replies.show(interaction, panel, game_id)


@verb("hubs_share")
async def share(interaction: Interaction, game_id: int, _: str) -> None:
    service, cockpit = interaction.client.service, await _cockpit(interaction, game_id)
    post = await results.share(service, cockpit)
    attach = post.picture and not replies.lacking(interaction, "attach_files")
    files = [await pictures.attach(post.picture)] if attach and post.picture else []
    await interaction.followup.send(post.text, files=files, view=components.draw(post.controls))
    await interaction.edit_original_response(
        view=components.draw(results.panel(cockpit, True).controls, game_id)
    )


class HubsCog(GameCog[HubsState], name="hubs", description="Play Hubs and Spokes, a two-minute solitaire"):
    game = GAME

    @app_commands.command(
        name="play", description="Deal yourself a practice hand, or pick up where you left off"
    )
    async def practise(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        here = [c for c in await _under_way(interaction) if c.session.channel_id == interaction.channel_id]
        if here:
            desk = interaction.client.service.desk
            await panels.show(interaction, await desk.glance(here[0].session.id, interaction.user.id))
        else:
            await open_practice(interaction, 0, "")

    @app_commands.command(description="Play today's deal: the same cards for the whole server, one try each")
    async def daily(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        await open_daily(interaction, 0, "")

    @app_commands.command(description="Today's scores on the daily deal, and your streak")
    async def table(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        await show_table(interaction, 0, "")

    @app_commands.command(description="Review your last deal: the captain's score, and what cost you most")
    async def coach(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        server_id, solo = replies.place(interaction).server_id, interaction.client.service.solo
        game_id = await solo.last_finished(server_id, GAME.id, replies.person(interaction))
        if game_id is None:
            raise Refusal("The coach reviews finished deals, and you have none here yet. Try `/hubs play`.")
        await show_coach(interaction, game_id, "")

    @app_commands.command(description="Make one of your opening cards a hub")
    @app_commands.describe(card="The airport", deal=_DEAL)
    async def hub(self, interaction: Interaction, card: str, deal: Which | None = None) -> None:
        await _move(interaction, deal, lambda held: ChooseHub(card=_card(held, card)))

    @app_commands.command(description="Add a card to one of your hubs as a spoke")
    @app_commands.describe(hub="The hub", card=_CARD, deal=_DEAL)
    async def spoke(
        self, interaction: Interaction, hub: str, card: str | None = None, deal: Which | None = None
    ) -> None:
        await _move(interaction, deal, lambda held: AddSpoke(hub=_hub(held, hub), card=_card(held, card)))

    @app_commands.command(description="Discard a card, which costs 2 points")
    @app_commands.describe(card=_CARD, deal=_DEAL)
    async def discard(
        self, interaction: Interaction, card: str | None = None, deal: Which | None = None
    ) -> None:
        await _move(interaction, deal, lambda held: Discard(card=_card(held, card)))

    @app_commands.command(description="See the captain's move in a practice deal, which then sets no record")
    async def hint(self, interaction: Interaction) -> None:
        await _move(interaction, None, lambda _: AskHint())

    @app_commands.command(name="give-up", description="End your deal with no score")
    @app_commands.describe(deal=_DEAL)
    async def give_up(self, interaction: Interaction, deal: Which | None = None) -> None:
        await _move(interaction, deal, lambda _: GiveUp())

    @hub.autocomplete("card")
    async def _hubs(self, interaction: Interaction, typed: str) -> Choices:
        return await _suggest(interaction, typed, _hub_suggestions)

    @spoke.autocomplete("hub")
    async def _homes(self, interaction: Interaction, typed: str) -> Choices:
        return await _suggest(
            interaction, typed, lambda deal: _home_suggestions(deal, interaction.namespace.card)
        )

    @spoke.autocomplete("card")
    @discard.autocomplete("card")
    async def _cards(self, interaction: Interaction, typed: str) -> Choices:
        return await _suggest(interaction, typed, _card_suggestions)


async def _cockpit(interaction: Interaction, game_id: int) -> Cockpit[HubsState]:
    return Cockpit.of(await interaction.client.service.desk.glance(game_id, interaction.user.id))


async def _under_way(interaction: Interaction, which: str | None = None) -> list[Cockpit[HubsState]]:
    """Where the person has a card to play: their own deals, and matches in this channel or its threads."""
    server_id, solo = replies.place(interaction).server_id, interaction.client.service.solo
    cockpits = [
        await _cockpit(interaction, session.id)
        for session in await solo.unfinished(server_id, GAME.id, replies.person(interaction))
        if which in (None, _WHICH[session.mode])
        and (session.mode != "table" or interaction.channel_id in (session.channel_id, session.home_id))
    ]
    return [cockpit for cockpit in cockpits if cockpit.on_turn]


async def _move(interaction: Interaction, which: Which | None, read: Callable[[Deal], Action]) -> None:
    """Play in the one deal that the command fits. A card is never played in a deal by guesswork."""

    def choose(cockpit: Cockpit[HubsState]) -> Action:
        return read(cockpit.view.deal(cockpit.seat))

    await replies.acknowledge(interaction)
    cockpits, fitting = await _under_way(interaction, which), []
    if not cockpits:
        opener = {"daily": "`/hubs daily`", "match": "`/game new game:hubs`"}.get(which or "", "`/hubs play`")
        raise Refusal(f"You have no {which + ' ' if which else ''}deal under way here. {opener} starts one.")
    for cockpit in cockpits:
        with suppress(Refusal):
            if choose(cockpit) in cockpit.legal:
                fitting.append(cockpit)
    if len(fitting) > 1:
        kinds = listed(dict.fromkeys(f"`deal:{_WHICH[c.session.mode]}`" for c in fitting), "or")
        raise Refusal(f"That fits more than one of your deals. Add {kinds}, or use the deal's own buttons.")
    # Where none fits, the newest deal explains why.
    await panels.move(interaction, (fitting or cockpits)[-1].session.id, choose)


def _card(deal: Deal, typed: str | None) -> Code:
    if typed is not None:
        return read_card(typed, deal.hand, "in your hand")
    if len(deal.hand) > 1:
        raise Refusal(f"You hold {listed(deal.hand)}. Say which with `card:`.")
    return deal.hand[0]


def _hub(deal: Deal, typed: str) -> Code:
    if deal.choosing_hubs:
        raise Refusal("Choose both of your hubs first, with `/hubs hub`.")
    return read_card(typed, [hub.card for hub in deal.hubs], "one of your hubs")


async def _suggest(
    interaction: Interaction, typed: str, suggestions: Callable[[Deal], list[Suggestion]]
) -> Choices:
    try:
        cockpits = await _under_way(interaction, interaction.namespace.deal)
    except Refusal:
        return []
    found: list[Suggestion] = []
    for cockpit in cockpits:
        where = f" ({_WHICH[cockpit.session.mode]})" if len(cockpits) > 1 else ""
        found += [(shown + where, code) for shown, code, *_ in suggestions(cockpit.view.deal(cockpit.seat))]
    return matching(found, typed)


def _named(code: Code) -> str:
    return f"{code} {CARDS[code].name} · {CARDS[code].region}"


def _hub_suggestions(deal: Deal) -> list[Suggestion]:
    return [
        (f"{_named(code)} · {CARDS[code].gates} gates · {wording.gain(deal, ChooseHub(card=code))}", code)
        for code in (deal.hand if deal.choosing_hubs else ())
    ]


def _home_suggestions(deal: Deal, typed_card: str | None) -> list[Suggestion]:
    cards = deal.hand
    with suppress(Refusal):
        cards = [_card(deal, typed_card)]
    found: list[Suggestion] = []
    for hub in deal.hubs if not deal.choosing_hubs else ():
        gains = ", ".join(f"{card} {wording.gain(deal, AddSpoke(card=card, hub=hub.card))}" for card in cards)
        if hub.open_gates:
            found.append((f"{_named(hub.card)} · {hub.open_gates} open · {gains}", hub.card))
    return found


def _card_suggestions(deal: Deal) -> list[Suggestion]:
    return [
        (f"{_named(code)} · ${CARDS[code].revenue}", code) for code in deal.hand if not deal.choosing_hubs
    ]


async def setup(bot: HoldShort) -> None:
    await bot.add_cog(HubsCog())
