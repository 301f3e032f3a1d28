"""The sets of house rules that a server has saved."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from bot.model.preferences import SavedRules
from bot.store.queries import people
from bot.store.sqlite.database import Database
from games.house_rules import PRINTED, STANDARD, RuleSet
from games.language import tr
from games.model import Refusal, RuleValue
from games.reading import Unreadable, quoted, squash
from games.registry import GAMES

MOST_SETS = 25
LONGEST_NAME = 32


class HouseRuleService:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def saved(self, server_id: int, game_id: str | None = None) -> list[SavedRules]:
        """Return a server's sets for one game, or for all."""
        sets = (await people.server_settings(self._db.reader, server_id)).house_rules
        return [saved for saved in sets if game_id in (None, saved.game_id)]

    async def get(self, server_id: int, name: str) -> SavedRules:
        return _require(await self.saved(server_id), name)

    async def parse(self, server_id: int, game_id: str, text: str) -> RuleSet:
        """Return what a `rules` option means: `standard`, `printed` or a saved name, and any single rules."""
        sets = await self.saved(server_id)
        if (named := _find(sets, text)) and named.game_id != game_id:
            raise Refusal(
                tr(
                    "{text} is a set of rules for {game}.",
                    text=quoted(named.name),
                    game=GAMES[named.game_id].title,
                )
            )
        own = {s.name: RuleSet(s.changes, s.length) for s in sets if s.game_id == game_id}
        return GAMES[game_id].house_rules.parse(text, own)

    async def save(self, server_id: int, name: str, game_id: str, rules: RuleSet | None) -> SavedRules:
        """Save a set, in place of any of that name. Without `rules`, a new set begins as standard."""
        name, game = _checked_name(name), GAMES[game_id]
        if not game.house_rules.rules:
            raise Refusal(tr("{game} is played as printed, and has no house rules to save.", game=game.title))
        async with self._editing(server_id) as sets:
            saved = _find(sets, name)
            if saved is None:
                if len(sets) >= MOST_SETS:
                    raise Refusal(
                        tr("A server can save {most} sets. `/houserules delete` makes room.", most=MOST_SETS)
                    )
                saved = SavedRules(name=name, game_id=game_id)
                sets.append(saved)
            elif saved.game_id != game_id:
                title = GAMES[saved.game_id].title
                raise Refusal(
                    tr(
                        "{text} is already a set for {game}. Choose another name.",
                        text=quoted(saved.name),
                        game=title,
                    )
                )
            if rules is not None:
                saved.changes, saved.length = game.house_rules.checked(rules.changes), rules.length
        return saved

    async def amend(self, server_id: int, name: str, values: Mapping[str, RuleValue | None]) -> SavedRules:
        """Change single rules of a saved set."""
        async with self._editing(server_id) as sets:
            saved = _require(sets, name)
            saved.changes = GAMES[saved.game_id].house_rules.checked({**saved.changes, **values})
        return saved

    async def delete(self, server_id: int, name: str) -> SavedRules:
        """Delete a set. Sessions that use it have their own copy."""
        async with self._editing(server_id) as sets:
            saved = _require(sets, name)
            sets.remove(saved)
        return saved

    @asynccontextmanager
    async def _editing(self, server_id: int) -> AsyncIterator[list[SavedRules]]:
        async with self._db.transaction() as db:
            settings = await people.server_settings(db, server_id)
            yield settings.house_rules
            await people.save_server_settings(db, server_id, settings)


def _checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME or not squash(name) or "=" in name or not name.isprintable():
        raise Refusal(
            tr("A name has up to {most} characters, with a letter or digit and no `=`.", most=LONGEST_NAME)
        )
    if squash(name) in (STANDARD, PRINTED):
        raise Refusal(
            tr("Every game already has a set called `{name}`. Choose another name.", name=squash(name))
        )
    return name


def _find(sets: list[SavedRules], name: str) -> SavedRules | None:
    return next((saved for saved in sets if squash(saved.name) == squash(name)), None)


def _require(sets: list[SavedRules], name: str) -> SavedRules:
    if saved := _find(sets, name):
        return saved
    raise Unreadable(
        tr("This server has no set called {text}. `/houserules list` shows those it has.", text=quoted(name))
    )
