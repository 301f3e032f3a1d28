"""Where a session is shown: its status message, its board and its channel."""

from bot.model.actors import User
from bot.model.posts import Note, Post
from bot.referee import access, news
from bot.referee.change import Change
from games.language import lazy, tr
from games.model import Refusal


def set_message(change: Change, message_id: int | None) -> None:
    """Note the message that shows the lobby or status. With None, the delivery worker sends a new one."""
    change.session.message_id = message_id
    # Someone may have joined before the message was known.
    if message_id is None or change.session.revision > 1:
        change.draft.update_status()


def set_channel(change: Change, channel_id: int) -> None:
    change.session.channel_id = channel_id
    change.draft.update_status()


def set_forum_post(change: Change, post_id: int, message_id: int) -> None:
    """Play in a forum post, whose first message shows the status."""
    change.session.home_id, change.session.message_id = post_id, message_id
    set_channel(change, post_id)


def mark_deleted(change: Change, channel_id: int | None) -> None:
    change.progress.deleted_channel = channel_id


def show_board(change: Change) -> None:
    """Post the position and its controls again."""
    access.require_running(change.session)
    change.load_table()
    change.draft.board_due = True


def repost(change: Change, _: User) -> None:
    """Post the lobby, or else the board, again."""
    if change.session.status == "lobby":
        set_message(change, None)
    else:
        show_board(change)


def check_move(change: Change, actor: User, channel_id: int) -> None:
    access.require_open(change.session)
    if not actor.moderator:
        access.seat_of(change.session, actor)
    if change.session.where == channel_id:
        raise Refusal(tr("That game is already here. Type `/game move` in the channel that it should go to."))


def move(change: Change, actor: User, channel_id: int) -> None:
    """Take a session to another channel, with its waiting posts and its status message."""
    check_move(change, actor, channel_id)
    session = change.session
    set_channel(change, channel_id)
    session.progress.threadable = False
    if session.home_id != channel_id:
        session.home_id, session.message_id = channel_id, None
    if session.status != "lobby":
        show_board(change)


def set_result_message(change: Change, message_id: int) -> None:
    change.progress.result_message_id = message_id


def announce_void(change: Change) -> None:
    """Have a session's messages say that it is void, and tell all who played."""
    change.progress.void = True
    text = lazy(
        "🚫 Game {number} has been voided. It no longer counts for any rating.", number=change.session.id
    )
    news.tell(change, range(len(change.session.seats)), "result", text, noted=False)
    # The notice goes first, since it reopens an archived thread for the edits.
    change.draft.post(Post(kind="notice", notes=[Note(text=text)], tells=change.draft.tells))
    change.draft.update_status()
