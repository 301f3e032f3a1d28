"""`/hubs`, and the buttons that open a deal, the coach and the day's table."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from discord import app_commands

from bot.client import HoldShort
from bot.model.actors import Place
from cogs.games.hubs import coaching, daily_post, day_table, formatting, results
from cogs.interactions import languages, lookup, permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.play import advice, moves
from cogs.play.game_cog import GameCog
from cogs.ui import components, pictures, text
from cogs.ui.autocomplete import Choices, Suggestion, matching
from cogs.ui.seat_view import SeatView
from games.formatting import format_money, listed
from games.hubs.actions import AddSpoke, AskHint, ChooseHub, Discard, GiveUp
from games.hubs.cards import CARDS, REGION_NAMES, Code, parse_card
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.hubs.scoring import DISCARD_COST
from games.hubs.state import Deal, HubsState
from games.language import tr, trn
from games.model import Action, Refusal

Which = Literal["practice", "daily", "match"]
_WHICH: dict[str, Which] = {"solo": "practice", "daily": "daily", "table": "match"}
_DEAL = "Which deal, if you have several under way"
_CARD = "The card, if you hold more than one"


@handler("hubs_play")
async def open_practice(interaction: Interaction, _: int) -> None:
    server_id, solo = replies.place(interaction).server_id, interaction.client.service.solo
    await moves.show(interaction, await solo.practice(server_id, GAME.id, replies.user(interaction)))


@handler("hubs_daily")
async def open_daily(interaction: Interaction, _: int) -> None:
    server_id, solo = replies.place(interaction).server_id, interaction.client.service.solo
    view, notices = await solo.daily(server_id, GAME.id, replies.user(interaction)), []
    if view.session.status != "over" and (day := await solo.day_of(view.session.id)):
        notices.append(
            "📅 "
            + tr(
                "**The daily deal of {date}.** Everyone here gets these cards, and one try.",
                date=results.date_of(day),
            )
            + " "
            + tr("It closes {when}.", when=text.timestamp(day.closes_at))
        )
    await moves.show(interaction, view, *notices)


@handler("hubs_table")
async def show_table(interaction: Interaction, _: int) -> None:
    server_id, user = replies.place(interaction).server_id, replies.user(interaction)
    await replies.show(interaction, await day_table.panel(interaction.client.service, server_id, user))


@handler("hubs_remind")
async def set_reminder(interaction: Interaction, _: int, wanted: bool, server_id: int | None = None) -> None:
    """Turn the streak's reminder on or off. In a direct message the button names its server."""
    place = Place(server_id, 0) if server_id else replies.place(interaction)
    await interaction.client.service.subscriptions.set(place, "streak", interaction.user.id, wanted=wanted)
    await replies.show(interaction, daily_post.reminder_panel(wanted))


@handler("hubs_coach")
async def show_coach(interaction: Interaction, session_id: int) -> None:
    await advice.show_review(interaction, session_id)


@handler("hubs_captain")
async def show_captains_table(interaction: Interaction, session_id: int) -> None:
    service, seat_view = interaction.client.service, await _seat_view(interaction, session_id)
    await replies.show(
        interaction, await coaching.captains_table(service, seat_view, replies.user(interaction)), session_id
    )


@handler("hubs_share")
async def share(interaction: Interaction, session_id: int) -> None:
    service, seat_view = interaction.client.service, await _seat_view(interaction, session_id)
    results.require_shareable(seat_view)
    with languages.in_public(interaction):
        post = await results.share(service, seat_view)
        picture = None if permissions.lacking(interaction, "attach_files") else post.picture
        files = [await pictures.attach(interaction.client.painters, picture)] if picture else []
        await interaction.followup.send(post.text, files=files, view=components.draw(post.controls))
    await interaction.edit_original_response(
        view=components.draw(results.panel(seat_view, True).controls, session_id)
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
            await moves.show(interaction, await lookup.view(interaction, here[0].session.id))
        else:
            await open_practice(interaction, 0)

    @app_commands.command(description="Play today's deal: the same cards for the whole server, one try each")
    async def daily(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        await open_daily(interaction, 0)

    @app_commands.command(description="Today's scores on the daily deal, and your streak")
    async def table(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        await show_table(interaction, 0)

    @app_commands.command(description="Review your last deal: the captain's score, and what cost you most")
    async def coach(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        server_id, solo = replies.place(interaction).server_id, interaction.client.service.solo
        session_id = await solo.last_finished(server_id, GAME.id, replies.user(interaction))
        if session_id is None:
            raise Refusal(
                tr("The coach reviews finished deals, and you have none here yet. Try `/hubs play`.")
            )
        await show_coach(interaction, session_id)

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

    @app_commands.command(description=f"Discard a card, which costs {DISCARD_COST} points")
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


async def _seat_view(interaction: Interaction, session_id: int) -> SeatView[HubsState]:
    return SeatView.of(await lookup.view(interaction, session_id))


async def _under_way(interaction: Interaction, which: str | None = None) -> list[SeatView[HubsState]]:
    """Return where the user has a card to play: their deals, and matches here or in threads of here."""
    server_id, solo = replies.place(interaction).server_id, interaction.client.service.solo
    seat_views = [
        await _seat_view(interaction, session.id)
        for session in await solo.unfinished(server_id, GAME.id, replies.user(interaction))
        if which in (None, _WHICH[session.mode])
        and (
            not session.format.has_channel or interaction.channel_id in (session.channel_id, session.home_id)
        )
    ]
    return [seat_view for seat_view in seat_views if seat_view.on_turn]


async def _move(interaction: Interaction, which: Which | None, read: Callable[[Deal], Action]) -> None:
    """Play in the one deal that the command fits. A card is never played in a deal by guesswork."""

    def choose(seat_view: SeatView[HubsState]) -> Action:
        return read(seat_view.state.deal(seat_view.seat))

    await replies.acknowledge(interaction)
    seat_views, fitting = await _under_way(interaction, which), []
    if not seat_views:
        refusals = {
            None: tr("You have no deal under way here. `/hubs play` starts one."),
            "practice": tr("You have no practice deal under way here. `/hubs play` starts one."),
            "daily": tr("You have no daily deal under way here. `/hubs daily` starts one."),
            "match": tr("You have no match deal under way here. `/game new game:hubs` starts one."),
        }
        raise Refusal(refusals[which])
    for seat_view in seat_views:
        with suppress(Refusal):
            if choose(seat_view) in seat_view.legal:
                fitting.append(seat_view)
    if len(fitting) > 1:
        kinds = listed(dict.fromkeys(f"`deal:{_WHICH[c.session.mode]}`" for c in fitting), "or")
        raise Refusal(
            tr(
                "That fits more than one of your deals. Add {kinds}, or use the deal's own buttons.",
                kinds=kinds,
            )
        )
    # Where none fits, the newest deal explains why.
    await moves.move(interaction, (fitting or seat_views)[-1].session.id, choose)


def _card(deal: Deal, typed: str | None) -> Code:
    if typed is not None:
        return parse_card(typed, deal.hand, tr("in your hand"))
    if len(deal.hand) > 1:
        raise Refusal(tr("You hold {cards}. Say which with `card:`.", cards=listed(deal.hand)))
    return deal.hand[0]


def _hub(deal: Deal, typed: str) -> Code:
    if deal.choosing_hubs:
        raise Refusal(tr("Choose both of your hubs first, with `/hubs hub`."))
    return parse_card(typed, [hub.card for hub in deal.hubs], tr("one of your hubs"))


async def _suggest(
    interaction: Interaction, typed: str, suggestions: Callable[[Deal], list[Suggestion]]
) -> Choices:
    try:
        seat_views = await _under_way(interaction, interaction.namespace.deal)
    except Refusal:
        return []
    found: list[Suggestion] = []
    for seat_view in seat_views:
        where = f" ({_WHICH[seat_view.session.mode]})" if len(seat_views) > 1 else ""
        found += [
            (shown + where, code) for shown, code, *_ in suggestions(seat_view.state.deal(seat_view.seat))
        ]
    return matching(found, typed)


def _named(code: Code) -> str:
    return f"{code} {CARDS[code].name} · {REGION_NAMES[CARDS[code].region]}"


def _hub_suggestions(deal: Deal) -> list[Suggestion]:
    return [
        (f"{_named(code)} · {formatting.gates(code)} · {formatting.gain(deal, ChooseHub(card=code))}", code)
        for code in (deal.hand if deal.choosing_hubs else ())
    ]


def _home_suggestions(deal: Deal, typed_card: str | None) -> list[Suggestion]:
    cards = deal.hand
    with suppress(Refusal):
        cards = [_card(deal, typed_card)]
    found: list[Suggestion] = []
    for hub in deal.hubs if not deal.choosing_hubs else ():
        gains = ", ".join(
            f"{card} {formatting.gain(deal, AddSpoke(card=card, hub=hub.card))}" for card in cards
        )
        if hub.open_gates:
            # Translators: a hub's free gates.
            free = trn("{count} open", "{count} open", hub.open_gates)
            found.append((f"{_named(hub.card)} · {free} · {gains}", hub.card))
    return found


def _card_suggestions(deal: Deal) -> list[Suggestion]:
    return [
        (f"{_named(code)} · {format_money(CARDS[code].revenue)}", code)
        for code in deal.hand
        if not deal.choosing_hubs
    ]


async def setup(bot: HoldShort) -> None:
    await bot.add_cog(HubsCog())
