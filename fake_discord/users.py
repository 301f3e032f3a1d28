"""Users on the loopback Discord: they type commands, press controls and fill in pop-ups."""

import time

import discord

from fake_discord import limits
from fake_discord.objects import BOT_ID, SOME_TIME, Channel, snowflake, user_json
from fake_discord.server import WAIT_SECONDS

COMMAND, CONTROL, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
_USER, _CHANNEL = 6, 7


class Interaction:
    """`at`, `acked_at` and `answered_at` are readings of `time.monotonic`."""

    def __init__(self, user, channel, kind, message):
        self.id, self.at = snowflake(), time.monotonic()
        self.user, self.channel, self.kind, self.message = user, channel, kind, message
        self.acked_at = self.answered_at = self.original = None
        self.reply = None
        """The last message that the bot sent or edited in answer."""
        self.prompt = None
        """The pop-up, or the suggestions, that it answered with."""
        self.expired = False
        self.picked = None
        """The value of the menu line that was picked."""

    def hear(self, message):
        self.reply, self.answered_at = message, time.monotonic()
        return message

    async def answer(self):
        """The reply, or else the prompt, once there is one."""
        found = await self.channel.wait(lambda: self.reply or self.prompt, WAIT_SECONDS)
        assert found, "the bot did not answer"
        return found


class User:
    def __init__(self, server, guild, name, *, moderator=False):
        self.id, self.name, self.moderator = snowflake(), name, moderator
        self.takes_dms = True
        self.dm = Channel(None, user=self)
        self._server = server
        server.users[self.id] = self
        guild.members.add(self.id)

    def json(self):
        return user_json(self.id, self.name)

    def slash(self, channel, command, /, *, typing=None, **values):
        """Send a command such as "game new"; or, `typing` one of its options, ask for suggestions."""
        name, *path = command.split()
        spec = self._server.commands[name]
        data = level = {"id": spec["id"], "name": name, "type": 1, "resolved": {"users": {}}}
        for word in path:
            spec = next(option for option in spec["options"] if option["name"] == word)
            level["options"] = [{"name": word, "type": spec["type"]}]
            level = level["options"][0]
        types = {option["name"]: option["type"] for option in spec.get("options", ())}
        level["options"] = []
        for key, value in values.items():
            if types[key] == _USER:
                data["resolved"]["users"][str(value.id)], value = value.json(), str(value.id)
            elif types[key] == _CHANNEL:
                allowed = next(option for option in spec["options"] if option["name"] == key)["channel_types"]
                assert value.json()["type"] in allowed, "Discord does not offer that kind of channel"
                data["resolved"]["channels"] = {str(value.id): value.json() | {"permissions": "0"}}
                value = str(value.id)
            level["options"].append(
                {"name": key, "type": types[key], "value": value, "focused": key == typing}
            )
        return self._send(channel, AUTOCOMPLETE if typing else COMMAND, data)

    async def ask(self, channel, command, /, **values):
        """The text that answers a command."""
        return (await self.slash(channel, command, **values).answer()).content

    def press(self, message, label):
        """Press the button, or pick the menu line, whose label starts with `label`."""
        found = [line for line in lines(message) if line[1].get("label", "").startswith(label)]
        assert found, f"no {label!r} among {[line.get('label') for _, line in lines(message)]}"
        return self.use(message, *found[0])

    def use(self, message, control, line):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if control["type"] == limits.MENU:
            assert (self, line["value"]) not in message.picked, "a line that is still picked sends nothing"
            data["values"] = [line["value"]]
        return self._send(message.channel, CONTROL, data, message)

    def submit(self, opened, *texts):
        """Fill in the pop-up that answered the interaction `opened`."""
        fields = [
            {
                "type": limits.LABEL,
                "component": {"type": field["type"], "custom_id": field["custom_id"], "value": text},
            }
            for field, text in zip(limits.controls(opened.prompt["components"]), texts, strict=True)
        ]
        data = {"custom_id": opened.prompt["custom_id"], "components": fields}
        return self._send(opened.channel, SUBMIT, data, opened.message)

    def _send(self, channel, kind, data, message=None):
        assert not channel.deleted
        assert kind == CONTROL or not channel.archived, "Discord takes no command in an archived thread"
        asked = Interaction(self, channel, kind, message)
        asked.picked = next(iter(data.get("values", ())), None)
        token = f"interaction-token-{asked.id}"
        self._server.interactions[token] = asked
        event = {
            "id": str(asked.id),
            "application_id": str(BOT_ID),
            "type": kind,
            "token": token,
            "version": 1,
            "data": data,
            "channel": channel.json(),
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": limits.FILE_SIZE,
        }
        if message:
            event["message"] = message.json()
        if channel.guild:
            rights = str(
                discord.Permissions(manage_messages=self.moderator, manage_guild=self.moderator).value
            )
            member = {"user": self.json(), "roles": [], "joined_at": SOME_TIME, "flags": 0}
            event |= {"guild_id": str(channel.guild.id), "member": member | {"permissions": rights}}
        else:
            event["user"] = self.json()
        self._server.gateway.dispatch("INTERACTION_CREATE", event)
        return asked


def lines(message):
    """(control, line) for each menu line, and (button, button) for each button, that can be used."""
    usable = [
        control for control in message.controls if "custom_id" in control and not control.get("disabled")
    ]
    return [(control, line) for control in usable for line in control.get("options") or [control]]
