"""What the loopback Discord holds: servers, channels and messages, and who may do what with them."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from fake_discord import limits

BOT_ID = 1000
EPHEMERAL, SILENT = 64, 4096
TEXT, DM, VOICE, THREAD, PRIVATE_THREAD = 0, 1, 2, 11, 12
SOME_TIME = "2026-01-01T00:00:00+00:00"
USUAL = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)

_last_id = 0


def snowflake():
    global _last_id
    _last_id = max(_last_id + 1, (int(time.time() * 1000) - discord.utils.DISCORD_EPOCH) << 22)
    return _last_id


def user_json(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user_json(BOT_ID, "Hold Short") | {"bot": True}


class ApiError(Exception):
    def __init__(self, status, code, text):
        super().__init__(text)
        self.status, self.code = status, code


class Waitable:
    """Something that can be waited on without polling hard."""

    def __init__(self):
        self._watchers = set()

    def touch(self):
        for watcher in self._watchers:
            watcher.set()

    async def wait(self, condition, seconds, poll=0.25):
        """What `condition` gives as soon as that is true, or once the time is up."""
        watcher, end = asyncio.Event(), time.monotonic() + seconds
        self._watchers.add(watcher)
        try:
            while not (found := condition()) and (left := end - time.monotonic()) > 0:
                watcher.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(left, poll)):
                        await watcher.wait()
            return found
        finally:
            self._watchers.discard(watcher)


@dataclass(eq=False)
class Guild:
    id: int = field(default_factory=snowflake)
    channels: list = field(default_factory=list)
    members: set = field(default_factory=set)
    has_bot: bool = True
    available: bool = True
    takes_uploads: bool = True

    def json(self):
        role = {"id": str(self.id), "name": "@everyone", "permissions": str(USUAL.value), "position": 0}
        present = [channel for channel in self.channels if channel.sent_on_connect]
        return {
            "id": str(self.id),
            "name": "Flying Club",
            "member_count": len(self.members) + 1,
            "roles": [role | {"colors": {"primary_color": 0}}],
            "members": [{"user": BOT, "roles": [], "joined_at": SOME_TIME, "flags": 0}],
            "channels": [channel.json() for channel in present if not channel.parent],
            "threads": [channel.json() for channel in present if channel.parent],
        }


class Channel(Waitable):
    """A text channel, a thread (which has a `parent`) or a direct conversation (which has a `user`)."""

    def __init__(self, guild, parent=None, user=None, channel_id=None):
        super().__init__()
        self.id = channel_id or snowflake()
        self.guild, self.parent, self.user = guild, parent, user
        self.denied = discord.Permissions.none()
        self.hidden_from = []
        self.voice = False
        self.members = None
        """The ids of those added to a private thread; None for any other channel."""
        self.archived = self.locked = self.deleted = False
        self.posts = []
        """The public messages, oldest first."""

    @property
    def permissions(self):
        return USUAL & ~(self.parent or self).denied

    @property
    def has_bot(self):
        return self.members is None or BOT_ID in self.members

    @property
    def sent_on_connect(self):
        return self.has_bot and not self.deleted and not self.archived

    def require(self, *permissions):
        if self.deleted:
            raise ApiError(404, 10003, "Unknown Channel")
        if (self.guild and not self.guild.has_bot) or not self.permissions.view_channel or not self.has_bot:
            raise ApiError(403, 50001, "Missing Access")
        if not all(getattr(self.permissions, name) for name in permissions):
            raise ApiError(403, 50013, "Missing Permissions")

    def require_uploads(self, files):
        if files and self.guild and not self.guild.takes_uploads:
            raise ApiError(403, 400001, "Access to file uploads has been limited for this guild")

    def require_sending(self, body, files):
        sending = "send_messages_in_threads" if self.parent else "send_messages"
        self.require(sending, *["attach_files"] * bool(files), *["embed_links"] * bool(body.get("embeds")))
        self.require_uploads(files)
        if self.locked:
            raise ApiError(403, 160005, "Thread is locked")
        if self.user and not self.user.takes_dms:
            raise ApiError(403, 50007, "Cannot send messages to this user")

    def json(self):
        if self.user:
            return {"id": str(self.id), "type": DM, "recipients": [self.user.json()]}
        own = {"id": str(self.id), "guild_id": str(self.guild.id), "name": "games"}
        if not self.parent:
            denials = {BOT_ID: self.denied} | dict.fromkeys(
                self.hidden_from, discord.Permissions(view_channel=True)
            )
            overwrites = [
                {"id": id_, "type": 1, "allow": 0, "deny": deny.value} for id_, deny in denials.items()
            ]
            kind = {"type": VOICE, "bitrate": 64000, "user_limit": 0} if self.voice else {"type": TEXT}
            return own | kind | {"position": 0, "permission_overwrites": overwrites}
        state = {"archived": self.archived, "locked": self.locked}
        return own | {
            "type": THREAD if self.members is None else PRIVATE_THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT_ID),
            "message_count": len(self.posts),
            "member_count": 1,
            "thread_metadata": state | {"auto_archive_duration": 10080, "archive_timestamp": SOME_TIME},
        }


class Message:
    """One of the bot's. `at` and `edited_at` are readings of `time.monotonic`."""

    def __init__(self, channel, body, files, *, answers=None, keep_files=True):
        self.id, self.at = snowflake(), time.monotonic()
        self.channel, self.answers, self.nonce = channel, answers, body.get("nonce")
        self.flags = body.get("flags") or 0
        self.content, self.components, self.attachments, self.files = "", [], [], {}
        self.unknown_users = set()
        """Those whom it mentions without leave to ping, who can show as @unknown-user."""
        self.edit(body, files, keep_files)
        self.pings = [] if self.flags & SILENT else self._pings(body.get("allowed_mentions"))
        """Who it notified: ids, and "everyone" or "role"."""
        self.first_attachments = self.attachments
        """As it was sent, before any edit."""

    def edit(self, body, files, keep_files=True):
        self.edited_at = time.monotonic()
        self.picked = set()
        """(user, value) for each menu line that still shows as picked. An edit resets them."""
        if "content" in body:
            self.content = (body["content"] or "").strip()
            self.unknown_users = set(_mentioned(self.content)) - set(
                self._pings(body.get("allowed_mentions"))
            )
        self.components = body.get("components", self.components) or []
        if "attachments" in body:
            self.attachments = body["attachments"]
            self.files = files if keep_files else dict.fromkeys(files, b"")

    def _pings(self, allowed):
        allowed = {"parse": ["users", "roles", "everyone"]} if allowed is None else allowed
        parse, users = allowed.get("parse", ()), {int(id_) for id_ in allowed.get("users", ())}
        pings = [id_ for id_ in _mentioned(self.content) if "users" in parse or id_ in users]
        pings += ["everyone"] * bool("everyone" in parse and re.search("@(everyone|here)", self.content))
        return pings + ["role"] * ("roles" in parse and "<@&" in self.content)

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def controls(self):
        return limits.controls(self.components)

    def json(self):
        """Without the nonce, which Discord does not keep."""
        attachments = [
            attachment | {"id": str(self.id), "size": 1, "url": "", "proxy_url": ""}
            for attachment in self.attachments
        ]
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": BOT,
            "type": 0,
            "flags": self.flags,
            "content": self.content,
            "components": self.components,
            "attachments": attachments,
            "timestamp": SOME_TIME,
            "edited_timestamp": None,
            **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
            **{key: [] for key in ("mentions", "mention_roles", "embeds")},
            **({"webhook_id": str(BOT_ID)} if self.answers else {}),
        }

    def __repr__(self):
        return f"<Message {self.content!r}>"


def _mentioned(content):
    return list(dict.fromkeys(map(int, re.findall(r"<@!?(\d+)>", content))))
