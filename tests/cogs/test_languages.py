"""Every game is played through the cogs in the pseudo-language, where English would stand out."""

import re

import pytest

from bot.referee import recording
from cogs.messages.presenter import PRESENTERS
from cogs.ui import components, text
from cogs.ui.controls import Form, Handler, Page
from games.autoplay import Crew, next_move
from games.language import PSEUDO, pseudo, speaking
from games.registry import GAMES
from scripts.list_commands import leaves
from tests.cogs.simulator import NAMES, controls, offered, reply
from tests.images.test_languages import english

VERBATIM = re.compile(rf"`[^`\n]*`|<[^<>]*>|\b({'|'.join(NAMES)})\b")
"""Commands, mentions, times, links and the players' names."""
LOOKING = ("story", "recap", "white_card")
"""Handlers that only show something."""
MOST_MOVES = 100


class Reader:
    """Plays a game, and keeps every word that it is shown."""

    def __init__(self, sim, game):
        self.sim, self.game = sim, game
        self.said, self.opened, self.decided = [], set(), set()

    def read(self, message):
        assert text.size(message.content) < text.MESSAGE_SIZE, f"cut short: {message.content}"
        self.said += [message.content, *(file.description or "" for file in message.attachments)]
        self.read_fields(controls(message))

    def read_fields(self, fields):
        for field in fields:
            self.said += [field.get(key) or "" for key in ("title", "label", "description", "placeholder")]
            self.read_fields(field.get("options", ()))

    async def press(self, person, message, wanted):
        return await next(p for _, target, p in offered(message, self.game) if target == wanted)(person)

    async def follow(self, person, message, route):
        """Press each control of a route in turn. A panel is edited in place, so is opened anew each time."""
        for target in route:
            result = await self.press(person, message, target)
            message = reply(result)
        return result

    async def browse(self, person, post, route):
        """Read where a route leads from a post, and one of each kind of page and pop-up beyond that."""
        result = await self.follow(person, post, route)
        if result.modal:
            self.read_fields([result.modal, *result.modal["components"]])
            return
        self.read(reply(result))
        for _, target, _ in offered(reply(result), self.game):
            if (kind := kind_of(target)) and kind not in self.opened:
                self.opened.add(kind)
                await self.browse(person, post, [*route, target])

    async def type_commands(self, person):
        """Read each of the game's suggestions, and the refusal of an option that makes no sense."""
        for command in leaves(self.sim.env.bot.tree):
            completed = [option.display_name for option in command.parameters if option.autocomplete]
            if not command.qualified_name.startswith(f"{self.game.id} ") or not completed:
                continue
            name, table = command.qualified_name, self.sim.table
            for option in completed:
                found = await person.autocomplete(table, name, option, "")
                # A typed flight plan is in English.
                self.said += [line["name"] for line in found if option != "steps"]
            nonsense = {o.display_name: "?" for o in command.parameters if o.required} | {completed[0]: "?"}
            self.read(reply(await person.slash(table, name, **nonsense)))

    async def play_to_new_decision(self):
        """Have the captain play until a new kind of decision comes, and return whether one did."""

        def play(change):
            table = change.table
            for _ in range(MOST_MOVES):
                if any(d.blocks and d.kind not in self.decided for d in table.decisions):
                    return
                if move := next_move(table, [Crew("captain")] * len(table.acts), "async", change.rng):
                    recording.record(change, table.apply(move.seat, move.action))

        await self.sim.service.runner.change(self.sim.session_id, play)
        await self.sim.settle()
        new = {d.kind for d in (await self.sim.peek()).decisions if d.blocks} - self.decided
        self.decided |= new
        return bool(new)


def kind_of(target):
    """Return what a control opens, without its details; None if it is not there to be read."""
    if isinstance(target, Handler):
        return target.name if target.name in LOOKING else None
    if isinstance(target, Page | Form) and target.name:
        return type(target), *(
            part if part.isalpha() and part.islower() else "" for part in target.name.split("/")
        )
    return None


def leaks(said):
    return {line for message in said for line in message.splitlines() if english([VERBATIM.sub("", line)])}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_no_english_is_left_in_a_game_and_nothing_is_too_long(sim, unpainted, game):
    reader, preferences = Reader(sim, game), sim.service.preferences
    await preferences.update_server(sim.guild.id, language=PSEUDO)
    for person in (sim.ada, sim.ben):
        await preferences.update(person.id, language=PSEUDO)

    lobby = (await sim.ada.slash(sim.channel, "game new", game=game.id, thread=False, pace="async")).response
    sim.session_id = components.parse(controls(lobby)[0]["custom_id"]).session_id
    await reader.press(sim.ben, lobby, Handler("join"))
    reader.read(lobby)
    await reader.press(sim.ada, lobby, Handler("start"))

    while await reader.play_to_new_decision():
        mover = await sim.mover()
        post = next(p for p in reversed(sim.posts()) if Page() in [t for _, t, _ in offered(p, game)])
        await reader.browse(mover, post, [Page()])
        if len(reader.decided) == 2:
            await reader.type_commands(mover)
            reader.read(reply(await mover.slash(sim.table, "turns")))
            await reader.browse(sim.ben if mover is sim.ada else sim.ada, post, [Page()])
    assert len(reader.decided) > 1
    reader.read(reply(await sim.ada.slash(sim.table, "rules", game=game.id)))

    await sim.finish()
    for post in sim.posts():
        reader.read(post)
    assert not leaks(reader.said)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_page_is_translated_and_fits_with_its_heading(game):
    presenter = PRESENTERS[game.id]
    for changes in ({}, game.house_rules.printed):
        with speaking(PSEUDO):
            pages = [
                f"## {game.title}: {title}\n{page}" for title, page in presenter.rule_pages(changes).items()
            ]
            pages[0] += f"\n-# {presenter.credit}"
        assert pseudo("How to play") in pages[0]
        assert not leaks(pages)
        assert max(map(text.size, pages)) <= text.MESSAGE_SIZE
