"""The loopback Discord's HTTP routes. Each takes the body and the files, then the parts of its path."""

import re
import time

from fake_discord import limits
from fake_discord.objects import BOT, BOT_ID, SOME_TIME, ApiError, Channel, Message, snowflake, user_json

ACK_SECONDS = 3
TOKEN_LIFE = 15 * 60
REPLY, THINK, DEFER, UPDATE, SUGGEST, POPUP = 4, 5, 6, 7, 8, 9
INVALID_BODY = 50035
OPENED_PER_SECOND = 2
"""Direct conversations. Discord gives no figure."""

ROUTES = []


def route(method, path):
    def register(handler):
        ROUTES.append((method, re.compile(path.replace("{}", "([^/]+)")), handler))
        return handler

    return register


class Rest:
    def __init__(self, server):
        self._server = server

    def answer(self, method, path, body, files):
        for wanted, pattern, handler in ROUTES:
            if wanted == method and (found := pattern.fullmatch(path)):
                parts = (int(part) if part.isdecimal() else part for part in found.groups())
                return handler(self, body, files, *parts)
        self._check([f"{method} {path} is not modelled"])
        return None

    def _check(self, violations):
        if violations := list(violations):
            self._server.violations += violations
            raise ApiError(400, INVALID_BODY, f"Invalid Form Body: {violations[0]}")

    @route("GET", "/users/@me")
    def me(self, *_):
        return BOT

    @route("GET", "/oauth2/applications/@me")
    def application(self, *_):
        blank = dict.fromkeys(("description", "verify_key"), "") | {"icon": None, "flags": 0}
        rights = {"bot_public": True, "bot_require_code_grant": False, "owner": user_json(1, "host")}
        return {"id": str(BOT_ID), "name": BOT["username"], **blank, **rights}

    @route("GET", "/gateway/bot")
    def gateway(self, *_):
        starts = {"total": 1000, "max_concurrency": 1, **self._server.starts}
        return {"url": self._server.gateway.url, "shards": 1, "session_start_limit": starts}

    @route("GET", "/applications/{}/commands")
    def commands(self, *_):
        return list(self._server.commands.values())

    @route("PUT", "/applications/{}/commands")
    def sync(self, body, *_):
        self._check(limits.commands(body))
        own = {"application_id": str(BOT_ID), "version": "1"}
        self._server.commands = {
            command["name"]: command | own | {"id": str(snowflake())} for command in body
        }
        return self.commands()

    @route("GET", "/guilds/{}/members/{}")
    def member(self, _, __, guild_id, user_id):
        guild = self._server.guilds[guild_id]
        if not guild.has_bot:
            raise ApiError(404, 10004, "Unknown Guild")
        if user_id not in guild.members:
            raise ApiError(404, 10007, "Unknown Member")
        return {"user": self._server.users[user_id].json(), "roles": [], "joined_at": SOME_TIME, "flags": 0}

    @route("GET", "/users/@me/guilds")
    def guilds(self, query, _):
        ids = sorted(guild.id for guild in self._server.guilds.values() if guild.has_bot)
        page = [id_ for id_ in ids if id_ > int(query.get("after", 0))][: int(query["limit"])]
        return [{"id": str(id_), "name": "Flying Club"} for id_ in page]

    @route("GET", "/channels/{}/thread-members/{}")
    def thread_member(self, _, __, channel_id, user_id):
        if user_id not in (self._channel(channel_id).members or ()):
            raise ApiError(404, 10007, "Unknown Member")
        return {"id": str(channel_id), "user_id": str(user_id), "join_timestamp": SOME_TIME, "flags": 0}

    @route("POST", "/users/@me/channels")
    def open_dm(self, body, _):
        if self._server.spend("opening", OPENED_PER_SECOND, 1)[0] < 0:
            raise ApiError(400, 40003, "You are opening direct messages too fast")
        user = self._server.users[int(body["recipient_id"])]
        self._server.channels[user.dm.id] = user.dm
        return user.dm.json()

    def _channel(self, channel_id):
        if channel_id not in self._server.channels:
            raise ApiError(404, 10003, "Unknown Channel")
        channel = self._server.channels[channel_id]
        channel.require()
        return channel

    def _post(self, channel, message_id):
        for post in reversed(channel.posts):
            if post.id == message_id:
                return post
        raise ApiError(404, 10008, "Unknown Message")

    def _create(self, channel, body, files, answers=None):
        self._check(limits.message(body, files))
        if not (body.get("content") or "").strip() and not files and not body.get("components"):
            self._check(["a message is empty"])
        return self._add(channel, body, files, answers)

    def _add(self, channel, body, files, answers):
        message = Message(channel, body, files, answers=answers, keep_files=self._server.keep_files)
        self._check_mentions(message)
        if not message.private:
            channel.posts.append(message)
            self._server.trim(channel)
        channel.touch()
        return message

    def _edit(self, message, body, files):
        self._check(limits.message(body, files))
        message.edit(body, files, self._server.keep_files)
        self._check_mentions(message)
        message.channel.touch()
        return message

    def _check_mentions(self, message):
        if message.unknown_users:
            self._server.violations.append(f"{message} can show @unknown-user")

    @route("GET", "/channels/{}")
    def channel(self, _, __, channel_id):
        return self._channel(channel_id).json()

    @route("POST", "/channels/{}/messages")
    def send(self, body, files, channel_id):
        channel, nonces = self._channel(channel_id), self._server.nonces
        channel.require_sending(body, files)
        earlier = nonces.get(body.get("nonce")) if body.get("enforce_nonce") else None
        if earlier and time.monotonic() - earlier.at < self._server.nonce_life:
            return self._post(earlier.channel, earlier.id).json()
        message = self._create(channel, body, files)
        nonces[message.nonce] = message
        if channel.archived:
            self._server.set_thread(channel, archived=False)
        return message.json()

    @route("GET", "/channels/{}/messages")
    def history(self, query, _, channel_id):
        channel, most = self._channel(channel_id), int(query.get("limit", 50))
        self._check(["limit is outside 1 to 100"] * (not 1 <= most <= 100))
        if channel.voice and not channel.permissions.connect:
            raise ApiError(403, 50001, "Missing Access")
        posts = channel.posts if channel.permissions.read_message_history else []
        pivot = int(query.get("around") or query.get("after") or query.get("before") or snowflake())
        older, newer = [p for p in posts if p.id < pivot], [p for p in posts if p.id > pivot]
        if "around" in query:
            found = older[-(most // 2) :] + newer[: most // 2]
        else:
            found = newer[:most] if "after" in query else older[-most:]
        return [post.json() for post in reversed(found)]

    @route("PATCH", "/channels/{}/messages/{}")
    def edit(self, body, files, channel_id, message_id):
        channel = self._channel(channel_id)
        if channel.archived:
            raise ApiError(400, 50083, "Thread is archived")
        if channel.locked:
            raise ApiError(403, 160005, "Thread is locked")
        return self._edit(self._post(channel, message_id), body, files).json()

    @route("DELETE", "/channels/{}/messages/{}")
    def delete(self, _, __, channel_id, message_id):
        channel = self._channel(channel_id)
        channel.posts.remove(self._post(channel, message_id))
        channel.touch()

    @route("POST", "/channels/{}/messages/{}/threads")
    def open_thread(self, body, _, channel_id, message_id):
        channel = self._channel(channel_id)
        channel.require("create_public_threads")
        self._post(channel, message_id)
        self._check(["a thread's name is outside 1 to 100"] * (not 1 <= limits.length(body["name"]) <= 100))
        if message_id in self._server.channels:
            raise ApiError(400, 160004, "A thread has already been created for this message")
        return self._server.add(Channel(channel.guild, parent=channel, channel_id=message_id)).json()

    @route("POST", "/interactions/{}/{}/callback")
    def acknowledge(self, body, files, interaction_id, token):
        asked, kind, data = self._server.interactions.get(token), body["type"], body.get("data") or {}
        if asked and asked.acked_at:
            raise ApiError(400, 40060, "Interaction has already been acknowledged")
        if not asked or asked.expired or time.monotonic() - asked.at > self._server.ack_seconds:
            raise ApiError(404, 10062, "Unknown interaction")
        if kind == REPLY:
            asked.original = asked.hear(self._create(asked.channel, data, files, asked))
        elif kind == THINK:
            asked.original = self._add(asked.channel, data, {}, asked)
        elif kind in (DEFER, UPDATE):
            self._check(["only a control can update its message"] * (asked.message is None))
            asked.original = asked.message
            if kind == UPDATE:
                self._update(asked, data, files)
        else:
            self._check(limits.choices(data["choices"]) if kind == SUGGEST else limits.modal(data))
            asked.prompt, asked.answered_at = data, time.monotonic()
        if asked.picked and kind in (REPLY, THINK, DEFER):
            asked.message.picked.add((asked.user, asked.picked))
        asked.acked_at = time.monotonic()
        self._server.ack_times.append(asked.acked_at - asked.at)
        asked.channel.touch()
        about = {"id": str(interaction_id), "type": asked.kind}
        if kind not in (REPLY, THINK):
            return {"interaction": about}
        about["response_message_id"] = str(asked.original.id)
        return {"interaction": about, "resource": {"type": kind, "message": asked.original.json()}}

    def _update(self, asked, data, files):
        if asked.channel.archived and not asked.message.private:
            raise ApiError(400, 50083, "Thread is archived")
        self._edit(asked.message, data, files)
        if data.keys() & {"content", "components"}:
            asked.hear(asked.message)

    def _answering(self, token):
        asked = self._server.interactions.get(token)
        if not asked or not asked.acked_at:
            raise ApiError(404, 10015, "Unknown Webhook")
        if asked.expired or time.monotonic() - asked.at > TOKEN_LIFE:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return asked

    @route("POST", "/webhooks/{}/{}")
    def follow_up(self, body, files, _, token):
        asked = self._answering(token)
        asked.channel.require_uploads(files)
        return asked.hear(self._create(asked.channel, body, files, asked)).json()

    @route("GET", "/webhooks/{}/{}/messages/@original")
    def original(self, _, __, ___, token):
        return self._answering(token).original.json()

    @route("PATCH", "/webhooks/{}/{}/messages/@original")
    def edit_original(self, body, files, _, token):
        asked = self._answering(token)
        asked.channel.require_uploads(files)
        return asked.hear(self._edit(asked.original, body, files)).json()
