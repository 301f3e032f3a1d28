"""What `/turns` and the daily digest say: all that waits for one user, most urgent first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from bot.model.news import News
from bot.model.session import Session
from bot.referee import idling, votes
from bot.referee.view import SessionView
from cogs.messages import panel, status
from cogs.messages.presenter import PRESENTERS
from cogs.messages.welcome import PLAY
from cogs.ui import text
from cogs.ui.controls import MENU_SIZE, MY_PANEL, Button, Control, Handler, Item, Menu, Message
from cogs.ui.links import link, title
from games.formatting import listed
from games.language import lazy, tr, trn
from games.model import Seat

RECAP = lazy("Since your last turn")


class Line(NamedTuple):
    """Lines sort by urgency, and then by deadline."""

    urgency: int
    deadline: float
    text: str
    session: Session


NewsList = Sequence[tuple[Session, News]]
_DUE, _ASKED, _AHEAD, _DEAL, _NEWS = range(5)


def digest(
    sessions: Sequence[Session], off_turn: Sequence[SessionView], news: NewsList, discord_id: int, now: float
) -> Message | None:
    """Return the digest, if anything waits. A plan that runs short is mentioned, but is no reason for one."""
    lines, told = _lines(sessions, discord_id, now), _news_lines(news)
    if not lines and not told:
        return None
    foot = ["-# " + tr("`/turns` shows this at any time, and `/settings` changes how you are told.")]
    return _message("## 📬 " + tr("Your daily digest"), [*lines, *_invitations(off_turn), *told], foot)


def turns(
    shown: Sequence[Session],
    elsewhere: Sequence[Session],
    off_turn: Sequence[SessionView],
    news: NewsList,
    discord_id: int,
    now: float,
) -> Message:
    waiting = _lines(shown, discord_id, now)
    lines = [*waiting, *_invitations(off_turn)]
    idle = [session for session in shown if all(line.session.id != session.id for line in lines)]
    foot = []
    if idle:
        # Translators: ends a list of games.
        more = [trn("{count} more", "{count} more", len(idle) - 4)] if len(idle) > 4 else []
        foot.append("-# " + tr("Waiting for others: {games}.", games=listed([*map(link, idle[:4]), *more])))
    if hidden := _lines(elsewhere, discord_id, now):
        foot.append(
            "-# "
            + trn(
                "{count} more in other servers: send me `/turns` in a direct message.",
                "{count} more in other servers: send me `/turns` in a direct message.",
                len(hidden),
            )
        )
    if not shown and not elsewhere:
        foot.append(tr("You are not in a game. `/play` finds you a table."))
    nothing = tr("Nothing is waiting for you here.") if hidden else tr("Nothing is waiting for you.")
    message = _message(
        "## 🛫 " + tr("Waiting for you") if waiting else nothing, [*lines, *_news_lines(news)], foot, idle
    )
    return message if shown or elsewhere or news else replace(message, controls=[PLAY])


def _message(
    heading: str, lines: Sequence[Line], foot: Sequence[str], idle: Sequence[Session] = ()
) -> Message:
    room = text.MESSAGE_SIZE - 80 - text.size("\n".join([heading, *foot]))
    kept: list[str] = []
    for line in lines:
        room -= text.size(line.text) + 1
        if room < 0:
            kept.append(
                "-# "
                + trn(
                    "And {count} more, none of them sooner.",
                    "And {count} more, none of them sooner.",
                    len(lines) - len(kept),
                )
            )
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
        Menu(tr("Play from here"), [Item(title(s), Handler("panel", str(s.id))) for s in games]),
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


def _invitations(off_turn: Sequence[SessionView]) -> list[Line]:
    """Return a line for each session in which the user can choose ahead, and so keep nobody waiting."""
    return [
        Line(_AHEAD, 0, f"🗒️ {link(view.session)}: {PRESENTERS[view.game.id].ahead_prompt}", view.session)
        for view in off_turn
        if panel.asks_ahead(view)
    ]


def _news_lines(news: NewsList) -> list[Line]:
    return [
        Line(_NEWS, 0, f"📰 {link(session)}: {text.note(item.note, text.names(session))}", session)
        for session, item in news
    ]


def _in_lobby(session: Session, seat: Seat) -> Line:
    seated, until = session.seats[seat], idling.idle_until(session)
    game, when = link(session), text.timestamp(until)
    if seated.asked_again:
        line = tr(
            "{game}: its terms have changed, so press **Join** there if you agree. It expires {when}.",
            game=game,
            when=when,
        )
    else:
        line = tr("{game}: you have a seat in this lobby.", game=game) + f" {status.outlook(session)}"
    return Line(_ASKED, until, f"🪑 {line}", session)


def _waiting_in(session: Session, seat: Seat, now: float) -> Iterator[Line]:
    game, where = session.game, link(session)
    if not session.format.has_channel:
        yield Line(
            _DEAL, session.mode == "solo", "🃏 " + tr("{game}: unfinished", game=title(session)), session
        )
        return
    if session.status == "lobby":
        yield _in_lobby(session, seat)
        return
    if (final := session.seats[seat].resigns_at) is not None:
        line = "🏳️ " + tr(
            "{game}: your resignation is final {when}. `/game resume` takes it back.",
            game=where,
            when=text.timestamp(final),
        )
        yield Line(_DUE, final, line, session)
        return
    if closing := session.progress.closing:
        yield Line(
            _ASKED,
            0,
            "🛑 "
            + tr("{game}: a moderator is ending it {when}", game=where, when=text.timestamp(closing.at)),
            session,
        )
    elif session.status == "paused":
        until = idling.idle_until(session)
        when = text.timestamp(until)
        line = (
            tr("{game}: closes {when} unless someone plays", game=where, when=when)
            if session.progress.silent
            else tr("{game}: paused, and goes on {when}", game=where, when=when)
        )
        yield Line(_ASKED, until, f"⏸️ {line}", session)
    else:
        for clock in session.clocks_on(seat):
            blocks, prompt = clock.decision.blocks, game.kind[clock.decision.kind].prompt
            request = f"🎲 {where}: {prompt}" if blocks else f"📨 {where}: {prompt}"
            line = f"{request} · " + tr("due {when}", when=text.timestamp(clock.deadline))
            if blocks and (stopped := session.orders_of(seat).stopped):
                line += f"\n-# {panel.halt_notice(stopped)}"
            yield Line(_DUE, clock.deadline, line, session)
    if session.seats[seat].vacant and session.seats[seat].playing:
        misses = session.seats[seat].misses
        yield Line(
            _ASKED,
            0,
            "🧑‍✈️ "
            + trn(
                "{game}: the captain has your seat after {count} missed deadline",
                "{game}: the captain has your seat after {count} missed deadlines",
                misses,
                game=where,
            ),
            session,
        )
    for topic in votes.awaiting(session, seat, now):
        questions = {
            "end": tr(
                "{game}: do you agree to end the game with no result? `/game end` there says yes", game=where
            ),
            "pause": tr("{game}: do you agree to pause the game? `/game pause` there says yes", game=where),
            "live": tr(
                "{game}: do you agree to play at live pace? `/game pace live` there says yes", game=where
            ),
            "async": tr(
                "{game}: do you agree to play at async pace? `/game pace async` there says yes", game=where
            ),
        }
        yield Line(_ASKED, inf, f"🗳️ {questions[topic]}", session)
