"""What one person sees and does in one channel, as the page's JSON. Ids are strings, as in Discord's."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType
from discord import ComponentType, app_commands
from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage, RoleHandle, SetupError
from simcord.backend.models import Message

from bot.demo.markdown import to_html
from bot.demo.pretend import PretendServer

Json = dict[str, Any]
Mentionable = MemberActor | RoleHandle | ChannelHandle

_ENTITY_MENUS = {
    ComponentType.user_select.value: OptionType.user,
    ComponentType.role_select.value: OptionType.role,
    ComponentType.channel_select.value: OptionType.channel,
    ComponentType.mentionable_select.value: OptionType.mentionable,
}


class Visit:
    """An unknown person stands for the first, and so does an unknown channel."""

    def __init__(self, server: PretendServer, person: str, channel_id: str) -> None:
        self._server, self._backend = server, server.backend
        self._person = next((p for p in server.people if p.name == person), server.people[0])
        self._places = [self._person.user.dm_channel, *server.channels]
        places = {str(place.id): place for place in self._places} | {"direct": self._places[0]}
        self._channel = places.get(channel_id, server.channels[0])
        self._in_server = self._channel.guild is not None
        self._actor: Any = self._person if self._in_server else self._person.user
        self._where = [self._channel] if self._in_server else []
        """A member's commands are given their channel; a direct message's are not."""
        everything: list[Mentionable] = [*server.people, *server.roles, *server.channels]
        self._by_id = {str(entity.id): entity for entity in everything}
        self._names = {entity.id: (entity.name or "").lstrip("@") for entity in everything}
        self._names[self._backend.bot_user.id] = self._backend.bot_user.name

    def screen(self, limit: int) -> Json:
        """Return the channel list, and the channel's last `limit` messages."""
        messages = self._visible(self._channel)
        return {
            "person": self._person.name,
            "people": [person.name for person in self._server.people],
            "channel": str(self._channel.id),
            "places": [self._place(place) for place in self._places],
            "messages": [self._message(message) for message in messages[-limit:]],
            "earlier": len(messages) > limit,
        }

    def commands(self) -> list[Json]:
        """Return the commands that this person may use here."""
        tree: app_commands.CommandTree = self._server.env.bot.tree  # type: ignore[attr-defined]
        allowed = self._actor.available_commands(*self._where)
        return [
            {
                "name": command.qualified_name,
                "description": command.description,
                "fields": [self._option(option) for option in command.to_dict(tree)["options"]],
            }
            for command in tree.walk_commands()
            if command.qualified_name in allowed
        ]

    async def run(self, command: str, values: Json) -> InteractionResult:
        return await self._server.interact(self._actor.slash(*self._where, command, **self._resolve(values)))

    async def suggest(self, command: str, option: str, typed: str, values: Json) -> list[Json]:
        arguments = (*self._where, command, option, typed)
        answer = await self._server.interact(self._actor.autocomplete(*arguments, **self._resolve(values)))
        return [{"label": c["name"], "value": c["value"]} for c in answer.autocomplete_choices or []]

    async def press(self, message_id: str, custom_id: str, values: list[Any] | None) -> InteractionResult:
        """Press a button, or pick `values` from a menu."""
        return await self._server.interact(self._press(message_id, custom_id, values))

    async def _press(self, message_id: str, custom_id: str, values: list[Any] | None) -> None:
        stored = self._backend.messages[self._channel.id].get(int(message_id))
        controls = [control for row in stored.components for control in row["components"]] if stored else []
        if stored is None or not any(control.get("custom_id") == custom_id for control in controls):
            raise SetupError("That message changed just before you pressed it. Try again.")
        message = ResponseMessage(self._server.env, stored)
        if values is None:
            await self._actor.click(message, custom_id=custom_id)
        else:
            await self._actor.select(message, self._resolve(values), custom_id=custom_id)

    async def submit(self, popup: InteractionResult, values: Json) -> InteractionResult:
        return await self._server.interact(self._actor.submit_modal(popup, self._resolve(values)))

    def popup(self, modal: Json) -> Json:
        """Return a pop-up as a form."""
        fields = []
        for label in modal["components"]:
            control = label["component"]
            fields.append(
                control
                | {"name": control["custom_id"], "label": label["label"], "hint": label.get("description")}
                | {"required": control.get("required", True), "choices": self._lines(control)}
            )
        return {"title": modal["title"], "fields": fields}

    def _visible(self, channel: ChannelHandle) -> list[Message]:
        return [m for m in self._backend.messages[channel.id].values() if m.visible_to(self._person.id)]

    def _place(self, channel: ChannelHandle) -> Json:
        messages, direct = self._visible(channel), channel.guild is None
        pings = [m for m in messages if direct or self._is_pinged(m)]
        return {
            "id": str(channel.id),
            "name": channel.name or "Direct messages",
            "kind": "direct" if direct else "thread" if channel.is_thread else "channel",
            "newest": str(messages[-1].id) if messages else "0",
            "pinged": str(pings[-1].id) if pings else "0",
        }

    def _is_pinged(self, message: Message) -> bool:
        roles = self._backend.get_member(self._person.guild.id, self._person.id).role_ids
        return self._person.id in message.ping_user_ids or any(r in roles for r in message.ping_role_ids)

    def _message(self, message: Message) -> Json:
        text, origin = message.content, message.interaction_metadata or {}
        if message.type == discord.MessageType.thread_created.value:
            text = "-# A thread was opened."
        if message.flags & discord.MessageFlags.loading.flag:
            text = "-# Thinking…"
        thread_id = message.system_metadata.channel_id if message.system_metadata else message.id
        if thread_id in self._names and thread_id != message.channel_id:
            text += f"\n🧵 <#{thread_id}>"
        return {
            "id": str(message.id),
            "author": self._names[message.author_id],
            "at": discord.utils.snowflake_time(message.id).timestamp(),
            "cause": f"{origin['user']['username']} used /{origin['name']}" if "name" in origin else None,
            "html": to_html(text, self._names),
            "private": message.is_ephemeral,
            "pinged": self._is_pinged(message),
            "files": message.attachments,
            "rows": [
                [control | {"choices": self._lines(control)} for control in row["components"]]
                for row in message.components
            ],
        }

    def _lines(self, control: Json) -> list[Json] | None:
        """Return a menu's lines, or None for any other control."""
        if control["type"] not in _ENTITY_MENUS:
            return control.get("options")
        chosen = {str(default["id"]) for default in control.get("default_values") or []}
        lines = self._entities(_ENTITY_MENUS[control["type"]], control) or []
        return [line | {"default": line["value"]["@id"] in chosen} for line in lines]

    def _option(self, option: Json) -> Json:
        kind = OptionType(option["type"])
        choices = [{"label": c["name"], "value": c["value"]} for c in option.get("choices", [])]
        if kind is OptionType.boolean:
            choices = [{"label": "True", "value": True}, {"label": "False", "value": False}]
        return option | {
            "label": option["name"],
            "hint": option["description"],
            "number": kind in (OptionType.integer, OptionType.number),
            "choices": choices or self._entities(kind, option),
        }

    def _entities(self, kind: OptionType, field: Json) -> list[Json] | None:
        """Return the people, roles or channels that a field offers, or None if it takes something else."""
        server, types = self._server, field.get("channel_types")
        channels = [c for c in server.channels if not types or self._backend.channels[c.id].type in types]
        offered: Mapping[OptionType, list[Any]] = {
            OptionType.user: server.people,
            OptionType.role: server.roles,
            OptionType.mentionable: [*server.people, *server.roles],
            OptionType.channel: channels,
        }
        if kind not in offered:
            return None
        return [{"label": entity.name, "value": {"@id": str(entity.id)}} for entity in offered[kind]]

    def _resolve(self, value: Any) -> Any:
        """Replace each `{"@id": ...}` that `_entities` gave out with its person, role or channel."""
        match value:
            case {"@id": str(id_)}:
                if id_ not in self._by_id:
                    raise SetupError("That is no longer on the server.")
                return self._by_id[id_]
            case dict():
                return {name: self._resolve(inner) for name, inner in value.items()}
            case list():
                return [self._resolve(inner) for inner in value]
        return value
