"""The post that ends a game."""

from bot.service.glance import Glance, Position
from cogs import text
from cogs.controls import Panel
from cogs.registry import PRESENTERS
from games.reading import listed

_ABSENCES = {"resigned": "resigned", "removed": "removed", "gone": "left the server"}


def panel(glance: Glance, position: Position | None) -> Panel:
    ranks, names = glance.session.progress.ranks, text.names(glance.session)
    if ranks is None or position is None:
        lines = ["## 🏁 Game over", "It ended early, so it has no result and is not rated."]
    else:
        winners = [name for name, rank in zip(names, ranks, strict=True) if rank == 1]
        verdict = "wins" if len(winners) == 1 else "share the win"
        lines = [f"## 🏁 Game over: {listed(winners) if len(winners) < 4 else len(winners)} {verdict}"]
        standings = glance.game.standings(position.view)
        for seat in sorted(range(len(ranks)), key=ranks.__getitem__):
            occupant = glance.session.seats[seat]
            absence = _ABSENCES[occupant.left] if occupant.left else "never came back" * occupant.covered
            place = text.place(ranks[seat])
            lines.append(f"{place} {text.badge(seat)} {names[seat]} · {absence or standings[seat].text}")
    if glance.seed:
        lines.append(f"-# Fair dice: the seed was `{glance.seed.hex()}`.")
    return Panel("\n".join(lines), [*PRESENTERS[glance.game.id].encore] if ranks else [])
