"""The ways in, as the welcome, `/help` and the feed offer them."""

from cogs.messages.lesson import LEARN
from cogs.ui.controls import Button, Handler, Message
from games.language import lazy, lazyc, tr

PLAY = Button(lazyc("button: start playing", "Play"), Handler("play"), "primary", "✈️")
DAILY_DEAL = Button(lazy("Daily deal"), Handler("hubs_daily"), emoji="📅")
SET_UP = Button(lazy("Set up"), Handler("setup"), emoji="🛠️")


def message() -> Message:
    return Message(
        "## ✈️ "
        + tr("Hold Short is here")
        + "\n"
        + tr("I referee aviation board games, in one sitting or a turn at a time over days.")
        + "\n"
        + tr(
            "**Play** finds you a table, and **Learn** teaches you a game. The **Daily deal** is a "
            "two-minute solitaire, the same for everyone."
        )
        + "\n-# "
        + tr("A manager can press **Set up** to choose where I post. `/help` has the rest."),
        [PLAY, LEARN, DAILY_DEAL, SET_UP],
    )
