"""The posts that a change has written so far, and what its last one is to say."""

from collections.abc import Sequence

from bot.model.log import StepSummary
from bot.model.news import News
from bot.model.posts import DirectQueue, Note, Post
from bot.model.session import Session
from games.model import Seat

MOST_STEPS = 400
"""Steps that wait for a post. It could not tell more, and the log has the rest."""


class Draft:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.posts: list[Post] = []
        self.direct: list[tuple[DirectQueue, Post]] = []
        self.notes: list[Note] = []
        self.buttons: list[str] = []
        self.news: list[tuple[Seat, News]] = []
        self.unseated: list[tuple[int, News]] = []
        """News for users who have been put out of the lobby, by Discord id."""
        self.withdrawn: set[str] = set()
        """Topics of news that is no longer true."""
        self.tells: list[Seat] = []
        """The seats that the last post pings for news."""
        self.board_due = False
        self.board_outdated = False
        """The board on show no longer has the right cash, owners or prompt."""
        self.held_board: Post | None = None
        """A turn that gets a post of its own if play goes on. Otherwise the change's last post tells it."""
        self._has_steps = False

    def note(self, text: str, *, when: float | None = None, buttons: Sequence[str] = ()) -> None:
        """Add a remark, and perhaps buttons, to the change's last post."""
        self.notes.append(Note(text=text, when=when, first=not self._has_steps and not buttons))
        self.buttons += [button for button in buttons if button not in self.buttons]

    def post(self, post: Post) -> None:
        if self._session.format.has_channel:
            self.posts.append(post)

    def update_status(self) -> None:
        """Have the session's lobby or status message written again."""
        self.post(Post(kind="status"))

    def add_step(self, step: StepSummary) -> None:
        unposted = self._session.progress.unposted
        if board := self.held_board:
            self.post(board)
            del unposted[: len(board.steps)], self.notes[: len(board.notes)]
            self.held_board = None
        unposted.append(step)
        del unposted[:-MOST_STEPS]
        self._has_steps = True


def name(seat: Seat) -> str:
    """Return the placeholder for a seat's name in a `Note`."""
    return f"{{{seat}}}"
