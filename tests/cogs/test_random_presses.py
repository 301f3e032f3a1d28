"""People who press any control and type any command, in any order, never meet an error."""

from random import Random

import discord
import pytest
from simcord.components import walk_components
from simcord.results import to_discord_message

from games.registry import GAMES
from scripts.list_commands import leaves
from tests.cogs.simulator import offered

STEPS = 100
TYPED = (
    "",
    " ",
    "20k",
    "2d",
    "1",
    "0",
    "-1",
    "9" * 40,
    "@everyone",
    "seat 2",
    "²",
    "{0}",
    "dal mia",
    "東京",
    "a/b=c",
)
ENDS_IT = ("resign", "end", "erase", "remove", "give", "fold")
"""Words in the commands and labels that would cut every run short, so that they are mostly passed over."""


class Monkey:
    def __init__(self, sim, kind, rng):
        self.sim, self.rng = sim, rng
        self.people = [*sim.people[:4], sim.member("Mod_*{x}*", manage_guild=True)]
        commands = leaves(sim.env.bot.tree)
        self.commands = [c for c in commands if not c.parent or c.parent.name in (kind, "game")]

    def holds_back(self, words):
        return any(word in words.lower() for word in ENDS_IT) and self.rng.random() < 0.9

    async def type(self, person):
        command, options, table = self.rng.choice(self.commands), {}, self.sim.table
        name = command.qualified_name
        for option in command.parameters:
            if option.required or (self.rng.random() < 0.3 and option.name != "animation"):
                options[option.display_name] = await self.value(person, name, option, options)
        return None if self.holds_back(name) else await person.slash(table, name, **options)

    async def value(self, person, name, option, filled):
        rng, kinds = self.rng, discord.AppCommandOptionType
        if option.choices:
            return rng.choice(option.choices).value
        if option.autocomplete and rng.random() < 0.7:
            typed = rng.choice(("", "", *TYPED))
            if found := await person.autocomplete(self.sim.table, name, option.display_name, typed, **filled):
                return rng.choice(found)["value"]
        fitting = [text for text in TYPED if text.strip() and len(text) <= (option.max_value or 100)]
        by_kind = {
            kinds.boolean: (True, False),
            kinds.integer: (option.min_value or 0, option.max_value or 3),
            kinds.user: self.people,
            kinds.role: (self.sim.guild.default_role, *self.sim.guild.roles.values()),
            kinds.channel: (self.sim.channel,),
        }
        return rng.choice(by_kind.get(option.type, fitting))

    async def press(self, person):
        """Mostly on the newest messages that the person can see, but sometimes on an old one."""
        stored = self.sim.env.backend.messages[self.sim.table.id].values()
        seen = [message for message in stored if message.components and message.visible_to(person.id)]
        if not seen:
            return None
        message = to_discord_message(
            self.sim.env, self.rng.choice(seen[-self.rng.choice((1, 1, 1, 3, 30)) :])
        )
        if not (found := offered(message)):
            return None
        label, _, press = self.rng.choice(found[: self.rng.choice((1, 99))])
        if self.holds_back(label) or label == "Animation":
            return None
        result = await press(person)
        if result.modal:
            fields = [c for c in walk_components(result.modal["components"]) if c["type"] == 4]
            texts = {f["custom_id"]: self.rng.choice(TYPED[2:])[: f["max_length"]] for f in fields}
            return await person.submit_modal(result, texts)
        return result


@pytest.mark.parametrize("kind", GAMES)
async def test_any_press_or_command_is_answered_without_an_error(sim, kind):
    rng = Random(kind)
    monkey = Monkey(sim, kind, rng)
    await sim.start(kind, 3, pilots=1, pace=rng.choice(("live", "async")))
    for _ in range(STEPS):
        session = await sim.session()
        waiting = [session.seats[clock.decision.seat].discord_id for clock in session.progress.clocks]
        person = rng.choice(
            [*(p for p in monkey.people if p.id in waiting for _ in range(8)), *monkey.people]
        )
        result = await rng.choice((monkey.press, monkey.press, monkey.type))(person)
        assert result is None or result.acknowledged
        await sim.env.advance_time(rng.choice((1,) * 40 + (200, 30 * 3600)))
