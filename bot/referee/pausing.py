"""The end of a pause, whoever or whatever began it."""

from bot.referee import news
from bot.referee.change import Change
from bot.referee.time import clocks
from games.language import lazy
from games.time_units import DAY

LONGEST_PAUSE = 30 * DAY


def unpause(change: Change) -> None:
    change.session.status = "playing"
    change.progress.paused_at, change.progress.silent, change.progress.moderator_paused = None, False, False
    clocks.await_users(change.session, change.now, here=[change.present])
    news.withdraw(change, "pause")
    change.draft.note(lazy("▶️ The game goes on."))
    change.draft.update_status()
    ping_again(change)


def ping_again(change: Change) -> None:
    """Ping whoever is to play, since the clocks may be starting again weeks after their first ping."""
    decisions, change.progress.undo_clocks = change.table.decisions, []
    for clock in change.progress.clocks:
        if clock.decision.blocks and clock.decision in decisions:
            clock.ping_at = clocks.awake_at(change.session, clock, change.now)
