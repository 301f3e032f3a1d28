"""Each user's private list of people with whom they are never matched."""

from bot.model.actors import User
from bot.store.queries import avoids, people
from bot.store.sqlite.database import Database
from games.language import tr
from games.model import Refusal

MOST_AVOIDED = 25


class Avoids:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, user: User) -> dict[int, str]:
        """Return the names on a user's list, by Discord id."""
        return await avoids.of_user(self._db.reader, user.discord_id)

    async def add(self, user: User, avoided: User) -> None:
        if avoided.discord_id == user.discord_id:
            raise Refusal(tr("You cannot avoid yourself. Pick someone else."))
        async with self._db.transaction() as db:
            if len({*await avoids.of_user(db, user.discord_id), avoided.discord_id}) > MOST_AVOIDED:
                raise Refusal(
                    tr("Your list holds {most} people at most. Take someone off it first.", most=MOST_AVOIDED)
                )
            own_id = await people.player_id(db, user.discord_id)
            await avoids.add(db, own_id, await people.player_id(db, avoided.discord_id), avoided.name)

    async def remove(self, user: User, discord_id: int) -> None:
        async with self._db.transaction() as db:
            await avoids.remove(db, user.discord_id, discord_id)
