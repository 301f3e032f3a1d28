"""Takes a game to another channel."""

from bot.model.posts import Post
from bot.model.session import User
from bot.referee import lobby, moves
from bot.referee.change import Change
from games.model import Refusal


def check(change: Change, user: User, channel_id: int) -> None:
    change.require_open()
    if not user.moderator:
        change.seat_of(user)
    if change.session.channel_id == channel_id:
        raise Refusal("That game is already here. Type `/game move` in the channel that it should go to.")


def move(change: Change, user: User, channel_id: int) -> None:
    """Posts that were waiting go to the new channel too. The status message follows, unless it is there."""
    check(change, user, channel_id)
    session = change.session
    session.channel_id = channel_id
    if session.home_id != channel_id:
        session.home_id = channel_id
        lobby.remember_message(change, None)
    else:
        change.post(Post(kind="status"))
    if session.status != "lobby":
        moves.show_board(change)
