"""What `/turns` and the daily digest say: all that waits for one user, most urgent first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from bot.model.news import News
from bot.model.session import Session
from bot.referee import deadlines, votes
from cogs.messages import panel
from cogs.ui import text
from cogs.ui.controls import MENU_SIZE, MY_PANEL, Button, Control, Handler, Item, Menu, Message
from cogs.ui.links import link, title
from games.formatting import listed, plural
from games.model import Seat

RECAP = "Since your last turn"


class Line(NamedTuple):
    """Lines sort by urgency, and then by deadline."""

    urgency: int
    deadline: float
    text: str
    session: Session


NewsList = Sequence[tuple[Session, News]]
_DUE, _ASKED, _DEAL, _NEWS = range(4)


def digest(sessions: Sequence[Session], news: NewsList, discord_id: int, now: float) -> Message | None:
    lines = [*_lines(sessions, discord_id, now), *_news_lines(news)]
    foot = ["-# `/turns` shows this at any time, and `/settings` changes how you are told."]
    return _message("## 📬 Your daily digest", lines, foot) if lines else None


def turns(
    shown: Sequence[Session], elsewhere: Sequence[Session], news: NewsList, discord_id: int, now: float
) -> Message:
    lines = _lines(shown, discord_id, now)
    idle = [session for session in shown if all(line.session is not session for line in lines)]
    foot = []
    if idle:
        more = [f"{len(idle) - 4} more"] if len(idle) > 4 else []
        foot.append(f"-# Waiting for others: {listed([*map(link, idle[:4]), *more])}.")
    if hidden := _lines(elsewhere, discord_id, now):
        foot.append(f"-# {len(hidden)} more in other servers: send me `/turns` in a direct message.")
    if not shown and not elsewhere:
        foot.append("You are not in a game. `/game new` opens one.")
    nothing = "Nothing is waiting for you here." if hidden else "Nothing is waiting for you."
    return _message("## 🛫 Waiting for you" if lines else nothing, [*lines, *_news_lines(news)], foot, idle)


def _message(
    heading: str, lines: Sequence[Line], foot: Sequence[str], idle: Sequence[Session] = ()
) -> Message:
    room = text.MESSAGE_SIZE - 50 - text.size("\n".join([heading, *foot]))
    kept: list[str] = []
    for line in lines:
        room -= text.size(line.text) + 1
        if room < 0:
            kept.append(f"-# And {len(lines) - len(kept)} more, none of them sooner.")
            break
        kept.append(line.text)
    named = {session.id: session for session in (*(line.session for line in lines), *idle)}
    games = [session for session in named.values() if session.status in ("playing", "paused")]
    return Message("\n".join([heading, *kept, *foot]), _controls(games[:MENU_SIZE]))


def _controls(games: Sequence[Session]) -> list[Control]:
    with_recap = [session for session in games if session.format.takes_orders]
    if len(games) == 1:
        buttons = [Button(RECAP, Handler("recap", str(s.id)), emoji="🕘") for s in with_recap]
        return [replace(MY_PANEL, target=Handler("panel", str(games[0].id))), *buttons]
    return [
        Menu("Play from here", [Item(title(s), Handler("panel", str(s.id))) for s in games]),
        Menu(RECAP, [Item(title(s), Handler("recap", str(s.id))) for s in with_recap]),
    ]


def _lines(sessions: Sequence[Session], discord_id: int, now: float) -> list[Line]:
    found = [
        line
        for session in sessions
        if (seat := session.seat_of(discord_id)) is not None
        for line in _waiting_in(session, seat, now)
    ]
    return sorted(found, key=lambda line: (line.urgency, line.deadline))


def _news_lines(news: NewsList) -> list[Line]:
    return [
        Line(_NEWS, 0, f"📰 {link(session)}: {text.note(item.note, text.names(session))}", session)
        for session, item in news
    ]


def _in_lobby(session: Session, seat: Seat) -> Line:
    seated, until = session.seats[seat], deadlines.idle_until(session)
    if seated.asked_again:
        state = "its terms have changed, so press **Join** there if you agree. It expires {when}."
    elif seated.host and session.progress.full_announced:
        state = "the table is full, so press **Start** there. It expires {when}."
    elif seated.host:
        state = "you are this lobby's host. It expires {when} unless you press **Start**."
    else:
        state = "you have a seat in this lobby. It expires {when} unless its host starts it."
    return Line(_ASKED, until, f"🪑 {link(session)}: {state.format(when=text.timestamp(until))}", session)


def _waiting_in(session: Session, seat: Seat, now: float) -> Iterator[Line]:
    game, where = session.game, link(session)
    if not session.format.has_channel:
        yield Line(_DEAL, session.mode == "solo", f"🃏 {title(session)}: unfinished", session)
        return
    if session.status == "lobby":
        yield _in_lobby(session, seat)
        return
    if (final := session.seats[seat].resigns_at) is not None:
        line = f"🏳️ {where}: your resignation is final {text.timestamp(final)}. `/game resume` takes it back."
        yield Line(_DUE, final, line, session)
        return
    if closing := session.progress.closing:
        yield Line(_ASKED, 0, f"🛑 {where}: a moderator is ending it {text.timestamp(closing.at)}", session)
    elif session.status == "paused":
        until = deadlines.idle_until(session)
        state = "closes {} unless someone plays" if session.progress.silent else "paused, and goes on {}"
        yield Line(_ASKED, until, f"⏸️ {where}: {state.format(text.timestamp(until))}", session)
    else:
        for clock in session.clocks_on(seat):
            blocks, prompt = clock.decision.blocks, game.kind[clock.decision.kind].prompt
            request = f"🎲 {where}: {prompt}" if blocks else f"📨 {where}: {prompt}"
            line = f"{request} · due {text.timestamp(clock.deadline)}"
            if blocks and (stopped := session.orders_of(seat).stopped):
                line += f"\n-# {panel.halt_notice(stopped)}"
            yield Line(_DUE, clock.deadline, line, session)
    if session.seats[seat].covered and session.seats[seat].playing:
        missed = plural(session.seats[seat].misses, "missed deadline")
        yield Line(_ASKED, 0, f"🧑‍✈️ {where}: the captain has your seat after {missed}", session)
    for topic in votes.awaiting(session, seat, now):
        command = f"/game {topic}" if topic in ("end", "pause") else f"/game pace {topic}"
        question = f"do you agree to {votes.WORDS[topic]}? `{command}` there says yes"
        yield Line(_ASKED, inf, f"🗳️ {where}: {question}", session)
