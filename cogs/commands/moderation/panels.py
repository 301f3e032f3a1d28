"""The private messages of `/moderate`: a ban, the list of bans, and the log."""

from collections.abc import Sequence
from math import ceil

from bot.model.actors import User
from bot.model.moderation import LOG_SIZE, Ban, Intervention, Measure
from bot.model.session import Session
from bot.service.moderation.bans import MOST_BANS
from cogs.ui import links, text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message
from games.formatting import format_duration, listed

PAGE_SIZE = 10

_ERASED = "someone who has erased their data"
_FOR_GOOD = "{moderator} banned {player} for good."
_ENTRIES: dict[Measure, str] = {
    "ban": "{moderator} banned {player} for {length}.",
    "unban": "{moderator} lifted the ban on {player}.",
    "pause": "{moderator} paused game {game}.",
    "resume": "{moderator} resumed game {game}.",
    "deadline": "{moderator} set the deadline of game {game} to {length}.",
    "end": "{moderator} ended game {game}.",
    "take_back": "{moderator} took back the ending of game {game}.",
    "remove": "{moderator} removed {player} from game {game}.",
    "reset_name": "{moderator} reset the airline name of {player} in game {game}.",
    "cancel": "{moderator} closed the lobby of game {game}.",
    "void": "{moderator} voided game {game}.",
    "cancel_tournament": "{moderator} cancelled {tournament}.",
    "extend_tournament": "{moderator} put back the dates of {tournament} by {length}.",
    "remove_entrant": "{moderator} removed {player} from {tournament}.",
}
_LOG = Button("Log", Handler("moderation_log"), emoji="📜")
_BANS = Button("Bans", Handler("bans"), emoji="🚫")


def banned(ban: Ban | None, kept: Sequence[Session]) -> Message:
    """Confirm a ban. `kept` are the sessions in which the user keeps their seat."""
    if ban is None:
        return Message("That ban has already been lifted.", [_LOG])
    lines = [f"🚫 {_term(ban)} They leave their lobbies, and their seats are offered to substitutes."]
    if kept:
        games = (
            listed(str(session.id) for session in kept) if len(kept) > 3 else listed(map(links.link, kept))
        )
        lines.append(
            f"They keep their seat in the games that you share with them: {games}."
            " Another moderator can free it by banning them again."
        )
    return Message("\n".join(lines), [Button("Lift the ban", Handler("unban", str(ban.id))), _LOG])


def unbanned(ban: Ban) -> Message:
    said = f"The ban on {_name(ban.user)} is lifted. They can take back any seat that is still free."
    return Message(said, [_BANS, _LOG])


def bans(found: Sequence[Ban], page: int) -> Message:
    page, turning = _pages("bans", len(found), page)
    shown = found[page * PAGE_SIZE :][:PAGE_SIZE]
    lines = [f"`{ban.id}` {_term(ban)}" for ban in shown] or ["Nobody is banned."]
    items = [
        Item(f"{ban.id}: {text.plain(ban.user.name) if ban.user else _ERASED}", Handler("unban", str(ban.id)))
        for ban in shown
    ]
    foot = f"-# This server has {len(found)} of the {MOST_BANS} bans that it may."
    return Message(text.lines("## 🚫 Bans", *lines, foot), [Menu("Lift a ban", items), *turning, _LOG])


def log(entries: Sequence[Intervention], page: int) -> Message:
    page, turning = _pages("moderation_log", len(entries), page)
    lines = [_entry(entry) for entry in entries[page * PAGE_SIZE :][:PAGE_SIZE]]
    foot = f"-# The latest {LOG_SIZE} entries are kept." if lines else "No moderator has had to step in yet."
    return Message(text.lines("## 📜 Moderation log", *lines, foot), [*turning, _BANS])


def _pages(handler: str, count: int, page: int) -> tuple[int, list[Control]]:
    """Return the nearest page that exists, and the buttons to its neighbours."""
    last = max(0, ceil(count / PAGE_SIZE) - 1)
    page = max(0, min(page, last))
    neighbours = {"Newer": page - 1, "Older": page + 1}
    return page, [
        Button(label, Handler(handler, str(n))) for label, n in neighbours.items() if 0 <= n <= last
    ]


def _entry(entry: Intervention) -> str:
    sentence = _FOR_GOOD if entry.measure == "ban" and not entry.seconds else _ENTRIES[entry.measure]
    said = sentence.format(
        moderator=_name(entry.moderator),
        player=_name(entry.player),
        game=entry.session_id,
        length=format_duration(entry.seconds or 0),
        tournament=f"**{text.escaped(entry.tournament or '', 40)}**",
    )
    return f"{text.timestamp(entry.at, 'f')} · {said}"


def _term(ban: Ban) -> str:
    who = _name(ban.user) if ban.user else _ERASED.capitalize()
    if ban.until is None:
        return f"{who} is banned for good."
    return f"{who} is banned until {text.timestamp(ban.until, 'f')}."


def _name(user: User | None) -> str:
    return f"**{text.escaped(user.name)}**" if user else _ERASED
