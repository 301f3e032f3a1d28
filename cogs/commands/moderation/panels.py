"""The private messages of `/moderate`: a ban, the list of bans, and the log."""

from collections.abc import Sequence
from typing import TypeVar

from bot.model.actors import User
from bot.model.moderation import LOG_SIZE, Ban, Intervention, Measure
from bot.model.paging import nearest_page
from bot.model.session import Session
from bot.service.moderation.bans import MOST_BANS
from bot.service.tournaments.terms import LONGEST_NAME
from cogs.ui import links, text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message
from games.formatting import capitalised, format_duration, listed
from games.language import lazy, tr

T = TypeVar("T")

# Translators: stands for a name, anywhere in a sentence.
_ERASED = lazy("someone who has erased their data")


# Translators: a button that shows what moderators have done.
_LOG = Button(lazy("Log"), Handler("moderation_log"), emoji="📜")
_BANS = Button(lazy("Bans"), Handler("bans"), emoji="🚫")


def banned(ban: Ban | None, kept: Sequence[Session]) -> Message:
    """Confirm a ban. `kept` are the sessions in which the user keeps their seat."""
    if ban is None:
        return Message(tr("That ban has already been lifted."), [_LOG])
    lines = [
        f"🚫 {_term(ban)} " + tr("They leave their lobbies, and their seats are offered to substitutes.")
    ]
    if kept:
        games = (
            listed(str(session.id) for session in kept) if len(kept) > 3 else listed(map(links.link, kept))
        )
        lines.append(
            tr(
                "They keep their seat in the games that you share with them: {games}. Another "
                "moderator can free it by banning them again.",
                games=games,
            )
        )
    return Message("\n".join(lines), [Button(tr("Lift the ban"), Handler("unban", str(ban.id))), _LOG])


def unbanned(ban: Ban) -> Message:
    said = tr(
        "The ban on {player} is lifted. They can take back any seat that is still free.",
        player=_name(ban.user),
    )
    return Message(said, [_BANS, _LOG])


def bans(found: Sequence[Ban], page: int) -> Message:
    shown, turning = _page("bans", found, page)
    lines = [f"`{ban.id}` {_term(ban)}" for ban in shown] or [tr("Nobody is banned.")]
    items = [
        Item(f"{ban.id}: {text.plain(ban.user.name) if ban.user else _ERASED}", Handler("unban", str(ban.id)))
        for ban in shown
    ]
    foot = "-# " + tr(
        "This server has {bans} of the {most} bans that it may.", bans=len(found), most=MOST_BANS
    )
    return Message(
        text.lines("## 🚫 " + tr("Bans"), *lines, foot), [Menu(tr("Lift a ban"), items), *turning, _LOG]
    )


def log(entries: Sequence[Intervention], page: int) -> Message:
    shown, turning = _page("moderation_log", entries, page)
    lines = [_entry(entry) for entry in shown]
    foot = (
        "-# " + tr("The latest {most} entries are kept.", most=LOG_SIZE)
        if lines
        else tr("No moderator has had to step in yet.")
    )
    return Message(text.lines("## 📜 " + tr("Moderation log"), *lines, foot), [*turning, _BANS])


def _page(handler: str, rows: Sequence[T], wanted: int) -> tuple[Sequence[T], list[Control]]:
    """Return the rows of the nearest page that exists, and the buttons to its neighbours."""
    paging = nearest_page(wanted, len(rows))
    neighbours = {tr("Newer"): paging.page - 1, tr("Older"): paging.page + 1}
    return rows[paging.rows.start : paging.rows.stop], [
        Button(label, Handler(handler, str(n))) for label, n in neighbours.items() if 0 <= n < paging.pages
    ]


def _entry(entry: Intervention) -> str:
    moderator, player, number = _name(entry.moderator), _name(entry.player), entry.session_id
    duration, tournament = (
        format_duration(entry.seconds or 0),
        text.bold(entry.tournament or "", LONGEST_NAME),
    )
    sentences: dict[Measure, str] = {
        "ban": tr(
            "{moderator} banned {player} for {duration}.",
            moderator=moderator,
            player=player,
            duration=duration,
        )
        if entry.seconds
        else tr("{moderator} banned {player} for good.", moderator=moderator, player=player),
        "unban": tr("{moderator} lifted the ban on {player}.", moderator=moderator, player=player),
        "pause": tr("{moderator} paused game {number}.", moderator=moderator, number=number),
        "resume": tr("{moderator} resumed game {number}.", moderator=moderator, number=number),
        "deadline": tr(
            "{moderator} set the deadline of game {number} to {duration}.",
            moderator=moderator,
            number=number,
            duration=duration,
        ),
        "end": tr("{moderator} ended game {number}.", moderator=moderator, number=number),
        "take_back": tr(
            "{moderator} took back the ending of game {number}.", moderator=moderator, number=number
        ),
        "remove": tr(
            "{moderator} removed {player} from game {number}.",
            moderator=moderator,
            player=player,
            number=number,
        ),
        "reset_name": tr(
            "{moderator} reset the airline name of {player} in game {number}.",
            moderator=moderator,
            player=player,
            number=number,
        ),
        "cancel": tr("{moderator} closed the lobby of game {number}.", moderator=moderator, number=number),
        "void": tr("{moderator} voided game {number}.", moderator=moderator, number=number),
        "cancel_tournament": tr(
            "{moderator} cancelled {tournament}.", moderator=moderator, tournament=tournament
        ),
        "extend_tournament": tr(
            "{moderator} put back the dates of {tournament} by {duration}.",
            moderator=moderator,
            tournament=tournament,
            duration=duration,
        ),
        "remove_entrant": tr(
            "{moderator} removed {player} from {tournament}.",
            moderator=moderator,
            player=player,
            tournament=tournament,
        ),
    }
    return f"{text.timestamp(entry.at, 'f')} · {sentences[entry.measure]}"


def _term(ban: Ban) -> str:
    who = _name(ban.user) if ban.user else capitalised(_ERASED)
    if ban.until is None:
        return tr("{player} is banned for good.", player=who)
    return tr("{player} is banned until {when}.", player=who, when=text.timestamp(ban.until, "f"))


def _name(user: User | None) -> str:
    return text.bold(user.name) if user else _ERASED
