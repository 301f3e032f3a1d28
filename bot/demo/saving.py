"""Keeps the pretend server in a folder beside the database, whose games refer to its threads and messages."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from simcord.backend import Backend
from simcord.backend.cdn import CdnStore
from simcord.backend.models import Channel, Guild, Message, User

from bot.errors import HostError

FILES_URL = "/files"


class _Saved(BaseModel):
    ahead: float
    users: dict[int, User]
    guilds: dict[int, Guild]
    channels: dict[int, Channel]
    dm_channels: dict[int, int]
    messages: dict[int, dict[int, Message]]


class Files(CdnStore):
    """Stores attachments on disk, under names that cannot be guessed."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def store_attachment(
        self, attachment_id: int, channel_id: int, filename: str, data: bytes, description: str | None
    ) -> dict[str, Any]:
        name = secrets.token_hex(16) + Path(filename).suffix
        (self.folder / name).write_bytes(data)
        attachment = super().store_attachment(attachment_id, channel_id, filename, b"", description)
        return attachment | {"size": len(data), "url": f"{FILES_URL}/{name}"}

    def delete_unattached(self, messages: Mapping[int, Mapping[int, Message]]) -> None:
        attached = {
            Path(attachment["url"]).name
            for channel in messages.values()
            for message in channel.values()
            for attachment in message.attachments
        }
        for file in self.folder.iterdir():
            if file.name not in attached:
                file.unlink()


class SavedServer:
    def __init__(self, db: Path) -> None:
        folder = db.parent / f"{db.name}.demo"
        self.files = Files(folder / "files")
        self._file = folder / "server.json"
        try:
            if db.is_dir():
                raise HostError(f"{db} is a folder. Give --db the name of a file, such as {db / 'demo.db'}.")
            self._has_games = db.exists() and db.stat().st_size > 0
            # On a real bot's database, the bot would be in none of its servers, and so erase their games.
            if self._has_games and not folder.is_dir():
                raise HostError(
                    f"{db} was not made by the demo, or has lost its folder {folder.name}. "
                    "It is left as it is: give --db another name."
                )
            self.files.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise HostError(f"{folder} cannot be made: {error.strerror}.") from None

    def load(self, backend: Backend) -> float:
        """Put the saved server, if any, into `backend`; return how many seconds ahead its clock is."""
        backend.cdn = self.files
        if not (self._has_games and self._file.exists()):
            return 0
        try:
            saved = _Saved.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            raise HostError(f"{self._file} cannot be read. Give --db another name to start afresh.") from None
        backend.users |= saved.users | {backend.bot_user.id: backend.bot_user}
        backend.guilds, backend.channels = saved.guilds, saved.channels
        backend.dm_channels, backend.messages = saved.dm_channels, saved.messages
        return saved.ahead

    def save(self, backend: Backend, ahead: float) -> None:
        saved = _Saved.model_construct(
            ahead=ahead,
            users=backend.users,
            guilds=backend.guilds,
            channels=backend.channels,
            dm_channels=backend.dm_channels,
            messages=backend.messages,
        )
        draft = self._file.with_suffix(".new")
        draft.write_text(saved.model_dump_json(), encoding="utf-8")
        draft.replace(self._file)
