"""An opening list that is left in the lobby, before there is a position."""

from bot.model.session import Session
from bot.referee import access
from cogs.games.airport import drafts
from cogs.games.airport.plan_editor import MOST_RANKED
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message
from games.airport.board import ROUTES, dollars
from games.airport.plans import FlightPlan
from games.airport.suggested_plans import suggest_opening
from games.language import lazy, tr
from games.model import Seat
from games.table import Table

MY_OPENING = Button(lazy("My opening"), Handler("opening"), emoji="🗒️")
_EMPTY = "-"


@handler("opening")
async def show_opening(interaction: Interaction, session_id: int, draft: str = "") -> None:
    """Show a draft list: by default the filed one, or else the captain's."""
    user = replies.user(interaction)
    session = (await interaction.client.service.sessions.view(session_id, user.discord_id)).session
    access.require_lobby(session)
    seat = access.seat_of(session, user)
    suggested, filed = _suggested(session, seat), FlightPlan.filed_in(session.orders_of(seat)).opening
    ranked = suggested if filed is None else filed
    if draft:
        ranked = drafts.parse_routes(draft.strip(_EMPTY))
    await replies.show(interaction, _page(ranked, suggested), session_id)


@handler("opening_is")
async def file_draft(interaction: Interaction, session_id: int, draft: str) -> None:
    await file_opening(interaction, session_id, drafts.parse_routes(draft.strip(_EMPTY)))


async def file_opening(interaction: Interaction, session_id: int, routes: list[str]) -> None:
    plan = FlightPlan(opening=routes)
    await interaction.client.service.sessions.leave_lobby_plan(session_id, replies.user(interaction), plan)
    await replies.show(
        interaction,
        Message("🗒️ " + tr("Filed, for when the game starts: {opening}", opening=plan.describe_opening())),
    )


def _suggested(session: Session, seat: Seat) -> list[str]:
    """Return the seat's part of an opening between captains. A fixed seed keeps the real order secret."""
    game = session.game
    table, _ = Table.start(game, game.setup(max(len(session.seats), game.players[0])), b"")
    return suggest_opening(table.state, seat, FlightPlan()).opening or []


def _page(ranked: list[str], suggested: list[str]) -> Message:
    def to(routes: list[str], name: str = "opening") -> Handler:
        return Handler(name, drafts.format_routes(routes) or _EMPTY)

    items = [
        Item(
            code,
            to([*ranked, code]),
            tr(
                "{fare} for one jet, {shared_fare} each for two",
                fare=dollars(route.fare(1)),
                shared_fare=dollars(route.fare(2)),
            ),
        )
        for code, route in ROUTES.items()
        if len(ranked) < MOST_RANKED["opening"]
    ]
    controls: list[Control] = [
        Menu(tr("Add a route to your list…"), items),
        Button(tr("File my opening"), to(ranked, "opening_is"), "primary", "🛫"),
    ]
    if ranked:
        controls.append(Button(tr("Remove the last"), to(ranked[:-1]), emoji="↩️"))
    if ranked != suggested:
        # Translators: a button that fills in the plan with the captain's suggestions.
        controls.append(Button(tr("Suggest"), to(suggested), emoji="🧑‍✈️"))
    said = FlightPlan(opening=ranked).describe_opening()
    return Message(
        f"{said}\n-# " + tr("Only you see this. A route that is full or adds nothing is skipped."), controls
    )
