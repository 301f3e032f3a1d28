"""Tells players of what matters to them, in the way and at the hours that they chose."""

from collections.abc import Iterable

from bot.model.news import UNSEATED, News
from bot.model.posts import DirectQueue, Note, Post
from bot.model.preferences import Notify, Preferences
from bot.referee.change import Change
from bot.referee.time import clocks
from games.autoplay import Pace
from games.model import Seat
from games.time_units import DAY

LIFE = 3 * DAY
"""Seconds for which news is listed, counted from its ping."""


def tell(
    change: Change,
    seats: Iterable[Seat],
    topic: str,
    text: str,
    *,
    when: float | None = None,
    buttons: Iterable[str] = (),
    listed: bool = True,
    noted: bool = True,
) -> None:
    """Give these seats' users news. With `noted` the change's last post says it to everyone, too."""
    note, buttons = Note(text=text, when=when), list(buttons)
    if noted:
        change.draft.note(text, when=when, buttons=buttons)
    withdraw(change, topic)
    for seat in seats:
        if change.session.seats[seat].discord_id is not None and seat != change.present:
            item = News(topic=topic, note=note, buttons=buttons, at=change.now, listed=listed)
            change.draft.news.append((seat, item))
            if _send(change, seat, item) and seat not in change.draft.tells:
                change.draft.tells.append(seat)


def tell_unseated(change: Change, discord_id: int, text: str) -> None:
    """Give news to a user who has been put out of a lobby. Its timer sends the ping."""
    item = News(topic=UNSEATED, note=Note(text=text), at=change.now, ping_at=change.now)
    change.draft.unseated.append((discord_id, item))


def withdraw(change: Change, topic: str) -> None:
    """Forget news that is no longer true, along with any ping for it that was held back."""
    change.draft.withdrawn.add(topic)
    change.draft.news = [(seat, item) for seat, item in change.draft.news if item.topic != topic]


def everyone(change: Change) -> list[Seat]:
    return [number for number, seat in enumerate(change.session.seats) if seat.playing]


def send_held(change: Change, player_id: int, item: News) -> None:
    """Send a ping that was held back, or hold it back further."""
    for seat, seated in enumerate(change.session.seats):
        if seated.player_id == player_id:
            change.draft.news.append((seat, item))
            if _send(change, seat, item):
                change.draft.post(Post(kind="news", notes=[item.note], buttons=item.buttons, tells=[seat]))


def next_due(item: News, now: float) -> float:
    """Return when an item's held ping is due, or else when it is forgotten."""
    return item.ping_at or (now + LIFE if item.listed else now)


def ping_or_hold(
    item: News, preferences: Preferences, pace: Pace, now: float, *, here: bool = False
) -> Notify | None:
    """Return how to ping a user for an item now, if at all. Hold it for one who is asleep and not `here`."""
    way, item.ping_at = preferences.notify_at(pace), None
    if way in ("none", "digest"):
        return None
    if here or clocks.is_awake(preferences, now):
        return way
    item.ping_at = clocks.next_awake(preferences, now)
    return None


def _send(change: Change, seat: Seat, item: News) -> bool:
    """Hold a ping back or send it by direct message; return whether it belongs in the channel instead."""
    seated, pace = change.session.seats[seat], change.session.config.pace
    here = pace == "live" and seat in clocks.just_seen(change.session, change.now)
    way = ping_or_hold(item, seated.preferences, pace, change.now, here=here)
    if way == "dm" and seated.player_id:
        post = Post(kind="news", notes=[item.note], buttons=item.buttons, tells=[seat])
        change.draft.direct.append((DirectQueue(seated.player_id), post))
        return False
    return way is not None
