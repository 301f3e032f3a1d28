"""Takes a game to another channel."""

from bot.service import lobby, play
from bot.service.sitting import Sitting
from bot.store.posts import Post
from bot.store.records import Person
from games.model import Refusal


def check(sitting: Sitting, person: Person, channel_id: int) -> None:
    sitting.require_open()
    if not person.moderator:
        sitting.seat_of(person)
    if sitting.session.channel_id == channel_id:
        raise Refusal("That game is already here. Type `/game move` in the channel that it should go to.")


def move(sitting: Sitting, person: Person, channel_id: int) -> None:
    """Posts that were waiting go to the new channel too. The status message follows, unless it is there."""
    check(sitting, person, channel_id)
    session = sitting.session
    session.channel_id = channel_id
    if session.home_id != channel_id:
        session.home_id = channel_id
        lobby.remember_message(sitting, None)
    else:
        sitting.post(Post(kind="status"))
    if session.status != "lobby":
        play.show_board(sitting)
