"""The feed's list of open tables, and its line for a result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.model.session import Session
from bot.referee import vacancies
from cogs.messages import status
from cogs.messages.welcome import DAILY_DEAL, PLAY
from cogs.ui import links, text
from cogs.ui.controls import Button, Control, Handler, Message
from games.formatting import listed
from games.language import lazy, tr, trn

MOST_LISTED = 10
PING_ME = Button(lazy("Ping me"), Handler("table_pings", "true"), emoji="🔔")
_FOOT = 140
"""Characters that are kept for the line on what did not fit."""


def open_tables(sessions: Sequence[Session], *, pings: bool, call: str = "") -> Message:
    """List as many vacancies as fit, the longest wait first. `call` heads it, and `pings` offers one."""
    found = [vacancy for session in sessions for vacancy in _vacancies(session)]
    content = text.lines(call, "## 🛫 " + tr("Open tables"))
    joins: list[Control] = []
    for line, button in found[:MOST_LISTED]:
        if text.size(content) + text.size(line) > text.MESSAGE_SIZE - _FOOT:
            break
        content += f"\n{line}"
        joins.append(button)
    if not found:
        content += "\n" + tr("Nobody is waiting just now. **Play** opens a table.")
    elif hidden := len(found) - len(joins):
        content += "\n-# " + trn(
            "And {count} more. **Play** finds the table that suits you best.",
            "And {count} more. **Play** finds the table that suits you best.",
            hidden,
        )
    play = replace(PLAY, new_row=True)
    return Message(content, [*joins, play, DAILY_DEAL, *([PING_ME] if pings else [])])


def result(session: Session) -> Message:
    placed = sorted(zip(session.progress.ranks or (), text.names(session), strict=True), key=lambda p: p[0])
    winners = listed(name for rank, name in placed if rank == 1)
    if others := listed(name for rank, name in placed if rank != 1):
        won = trn(
            "{winners} won {game}, ahead of {others}.",
            "{winners} won {game}, ahead of {others}.",
            sum(rank == 1 for rank, _ in placed),
            winners=winners,
            game=links.link(session),
            others=others,
        )
        return Message(f"🏁 {won}")
    return Message("🏁 " + tr("{winners} tied in {game}.", winners=winners, game=links.link(session)))


def _vacancies(session: Session) -> Iterator[tuple[str, Button]]:
    link, names = links.link(session), text.names(session)
    if free := vacancies.open_seats(session):
        facts = [link, listed(names), trn("{count} seat free", "{count} seats free", free)]
        if session.progress.starts_at:
            facts.append(tr("starts {when}", when=text.timestamp(session.progress.starts_at)))
        join = Button(
            tr("Join {game} {number}", game=session.game.title, number=session.id),
            Handler("sit", str(session.id)),
            "success",
        )
        yield f"{' · '.join(filter(None, facts))}\n-# {status.terms(session)}", join
    for seat in vacancies.vacant_seats(session):
        take = Button(
            tr("Substitute in {number}: {player}", number=session.id, player=text.labels(session)[seat]),
            Handler("sit", f"{session.id}/{seat}"),
        )
        yield (
            f"{link} · "
            + tr("wants a substitute for {player}", player=names[seat])
            + f"\n-# {status.terms(session)}",
            take,
        )
