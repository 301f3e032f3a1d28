"""The ways in, as the welcome, `/help` and the feed offer them."""

from cogs.messages.lesson import LEARN
from cogs.ui.controls import Button, Handler, Message

PLAY = Button("Play", Handler("play"), "primary", "✈️")
DAILY_DEAL = Button("Daily deal", Handler("hubs_daily"), emoji="📅")
SET_UP = Button("Set up", Handler("setup"), emoji="🛠️")


def message() -> Message:
    return Message(
        "## ✈️ Hold Short is here\n"
        "I referee aviation board games, in one sitting or a turn at a time over days.\n"
        "**Play** finds you a table, and **Learn** teaches you a game."
        " The **Daily deal** is a two-minute solitaire, the same for everyone.\n"
        "-# A manager can press **Set up** to choose where I post. `/help` has the rest.",
        [PLAY, LEARN, DAILY_DEAL, SET_UP],
    )
