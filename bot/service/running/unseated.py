"""Stores the news for users whom a change puts out of a lobby."""

from bot.referee import news
from bot.referee.change import Change
from bot.service.scheduling.timers import Timers
from bot.store.queries import news as news_store
from bot.store.queries import people
from bot.store.sqlite.database import Connection


async def save_news(timers: Timers, db: Connection, change: Change) -> None:
    for discord_id, item in change.draft.unseated:
        if player_id := await people.find_player(db, discord_id):
            news_id = await news_store.put(db, player_id, change.session.id, item)
            await timers.put(db, "news", news_id, news.next_due(item, change.now))
