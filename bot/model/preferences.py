"""What users and servers choose for all of their sessions."""

from typing import Literal

from pydantic import BaseModel

from games.autoplay import Pace
from games.language import ENGLISH
from games.model import RuleValue

Notify = Literal["channel", "dm", "digest", "none"]
AwayMode = Literal["clock", "captain"]


class Away(BaseModel):
    began: float
    until: float
    mode: AwayMode


class Preferences(BaseModel):
    notify: Notify = "channel"
    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From and to, in minutes after local midnight."""
    digest_at: int = 9 * 60
    """Minutes after local midnight."""
    away: Away | None = None
    """The latest absence, which may be over."""
    holidays: list[tuple[float, float]] = []
    """The earlier absences that stopped the clock, for as long as they count against the allowance."""
    colour: str | None = None
    """The token colour that they last chose in a lobby."""
    language: str | None = None
    """The language that they chose; None to follow their Discord app."""
    app_language: str = ENGLISH
    """The language of their Discord app when last seen, for direct messages."""

    def notify_at(self, pace: Pace) -> Notify:
        """Return how the user is pinged at a pace. A live game cannot wait for a digest."""
        return "channel" if self.notify == "digest" and pace == "live" else self.notify

    def away_at(self, now: float) -> Away | None:
        return self.away if self.away and now < self.away.until else None


class SavedRules(BaseModel):
    """A named set of house rules."""

    name: str
    game_id: str
    changes: dict[str, RuleValue] = {}
    length: str | None = None


class ServerSettings(BaseModel):
    channels: list[int] = []
    """Where sessions may be opened; empty for anywhere."""
    threads: bool = True
    pace: Pace = "async"
    deadline: int | None = None
    """For sessions at the server's default pace."""
    zone: str = "UTC"
    language: str = ENGLISH
    every_board: bool = False
    feed: int | None = None
    """The channel for open tables, results and the daily deal."""
    players_role: int | None = None
    """Members take it to be pinged for a new table."""
    organisers_role: int | None = None
    """Its members may organise play, as managers may."""
    house_rules: list[SavedRules] = []
