"""A private recap of what has changed for one player since their last turn."""

from typing import Any

from bot.service.history.recaps import Recap
from cogs.interactions import lookup, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import panel, played_for, turn_list
from cogs.messages.presenter import PRESENTERS
from cogs.ui import text
from cogs.ui.controls import MY_PANEL, Button, Handler, Message
from cogs.ui.seat_view import SeatView
from games.language import tr, trn

WHOLE_LINES = 12
"""The story's last lines are all told. Before those, only the ones that name the reader are."""


@handler("recap")
async def show_recap(interaction: Interaction, session_id: int, from_list: int = 0) -> None:
    """Show a recap. A list of several sessions names the one that is meant in `from_list`."""
    service, session_id = interaction.client.service, from_list or session_id
    view = await lookup.view(interaction, session_id)
    seat_view: SeatView[Any] = SeatView.of(view)
    recap = await service.recaps.of(view, seat_view.seat)
    session, game, seat, names = view.session, view.game, seat_view.seat, seat_view.names
    title = turn_list.RECAP if session.seats[seat].last_step else tr("Since the start")
    head = [
        f"## 🕘 {title}",
        f"-# {game.title} · {text.timestamp(recap.since)} · "
        + trn("{count} turn played since", "{count} turns played since", recap.turns),
        *_cash(seat_view, recap),
        _standing(seat_view, recap),
        *(PRESENTERS[game.id].changes(seat_view, recap.then) if recap.then else ()),
    ]
    lines = game.story(recap.events, seat_view.state, names)
    story = [line.text for line in lines]
    own = [line.text for line in lines[:-WHOLE_LINES] if seat in line.seats]
    if (skipped := len(story[:-WHOLE_LINES]) - len(own)) > 1:
        story = [
            *own,
            "-# "
            + trn(
                "… {count} line about the others left out …",
                "… {count} lines about the others left out …",
                skipped,
            ),
            *story[-WHOLE_LINES:],
        ]
    tail = played_for.all_lines(game, recap.own, names, seat)
    orders = session.orders_of(seat)
    last_turn = seat_view.state.turn - recap.turns - 1
    tail += [f"⏭️ {skip.reason}" for skip in orders.skipped if skip.turn >= last_turn]
    if orders.stopped:
        tail.append(panel.halt_notice(orders.stopped))
    controls = [MY_PANEL, Button(tr("Whole log"), Handler("log"), emoji="📜")]
    content = text.fitted([*head, ""], story or [tr("Nothing has happened to you.")], tail)
    await replies.show(interaction, Message(content, [*controls]), session_id)


def _cash(seat_view: SeatView[Any], recap: Recap) -> list[str]:
    game = seat_view.game
    if not (cash := game.cash(seat_view.state)):
        return []
    now, changes = cash[seat_view.seat], sorted(recap.cash.items(), key=lambda change: -abs(change[1]))
    causes = [
        f"{game.cash_reasons[reason]} {game.money(amount, signed=True)}"
        for reason, amount in changes
        if amount
    ]
    if not causes:
        return [tr("**Cash** {amount}, as it was", amount=game.money(now))]
    return [
        tr(
            "**Cash** {before} → {amount} ({causes})",
            before=game.money(now - sum(recap.cash.values())),
            amount=game.money(now),
            causes=", ".join(causes),
        )
    ]


def _standing(seat_view: SeatView[Any], recap: Recap) -> str:
    views = (recap.then or seat_view.state, seat_view.state)
    standings = [seat_view.game.standings(view)[seat_view.seat] for view in views]
    then, now = (f"{text.place(standing.rank)} {standing.text}" for standing in standings)
    return (
        # Translators: {now} is a player's place and score.
        tr("**Standing** {now}", now=now)
        if then == now
        else tr("**Standing** {now} (was {before})", now=now, before=then)
    )
