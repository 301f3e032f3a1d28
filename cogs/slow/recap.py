"""A private recap of what has changed for one player since their last turn."""

from typing import Any

from bot.service import orders, recaps
from bot.service.recaps import Recap
from cogs import panels, replies, text
from cogs.controls import MY_PANEL, Button, Call, Panel
from cogs.marks import marks
from cogs.presenter import Cockpit
from cogs.registry import PRESENTERS
from cogs.replies import Interaction
from cogs.verbs import verb
from games.reading import plural

TITLE = "Since your last turn"
WHOLE_LINES = 12
"""The story's last lines are all told. Before those, only the ones that name the reader are."""


@verb("recap")
async def show_recap(interaction: Interaction, game_id: int, listed_game: str) -> None:
    """A list of several games names the game in the argument."""
    service, game_id = interaction.client.service, int(listed_game or game_id)
    glance = await service.desk.glance(game_id, interaction.user.id)
    cockpit: Cockpit[Any] = Cockpit.of(glance)
    recap = await recaps.recap(service.db, glance, cockpit.seat)
    session, game, seat, names = glance.session, glance.game, cockpit.seat, cockpit.names
    title = TITLE if session.seats[seat].last_step else "Since the start"
    head = [
        f"## 🕘 {title}",
        f"-# {game.title} · {text.timestamp(recap.since)} · {plural(recap.turns, 'turn')} played since",
        *_cash(cockpit, recap),
        _standing(cockpit, recap),
        *(PRESENTERS[game.id].changes(cockpit, recap.then) if recap.then else ()),
    ]
    story = game.narrate(recap.events, cockpit.view, names) if recap.events else []
    own = [line for line in story[:-WHOLE_LINES] if names[seat] in line]
    if (skipped := len(story[:-WHOLE_LINES]) - len(own)) > 1:
        story = [*own, f"-# … {plural(skipped, 'line')} about the others left out …", *story[-WHOLE_LINES:]]
    tail = marks(game, recap.own, names, seat)
    if stopped := orders.left_by(session, seat).stopped:
        tail.append(panels.halt_notice(stopped))
    controls = [MY_PANEL, Button("Whole log", Call("log"), emoji="📜")]
    content = text.fitted([*head, ""], story or ["Nothing has happened to you."], tail)
    await replies.show(interaction, Panel(content, [*controls]), game_id)


def _cash(cockpit: Cockpit[Any], recap: Recap) -> list[str]:
    game = cockpit.game
    if not (cash := game.cash(cockpit.view)):
        return []
    now, changes = cash[cockpit.seat], sorted(recap.cash.items(), key=lambda change: -abs(change[1]))
    causes = [
        f"{reason.replace('_', ' ')} {'+' if amount > 0 else '−'}{game.money(abs(amount))}"
        for reason, amount in changes
        if amount
    ]
    if not causes:
        return [f"**Cash** {game.money(now)}, as it was"]
    return [
        f"**Cash** {game.money(now - sum(recap.cash.values()))} → {game.money(now)} ({', '.join(causes)})"
    ]


def _standing(cockpit: Cockpit[Any], recap: Recap) -> str:
    then, now = (
        f"{text.place(standing.rank)} {standing.text}"
        for view in (recap.then or cockpit.view, cockpit.view)
        for standing in [cockpit.game.standings(view)[cockpit.seat]]
    )
    return f"**Standing** {now}" + (f" (was {then})" if then != now else "")
