"""What the host can set, from the environment or `.env`."""

import codecs
import io
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from bot.errors import HostError
from games.formatting import listed
from games.reading import Unreadable, parse_sum, squash

ENV_FILE = Path(".env")
LARGEST_ENV_FILE = 1 << 20
TOKEN = "DISCORD_TOKEN"
PREFIX = "HOLDSHORT_"
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
REQUEST_LIMITS = range(10, 10_001)

# Docker's --env-file and cmd.exe's `set` keep the quotes, and word processors curl them.
_QUOTES = "\"'`“”‘’„«»"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, extra="ignore", populate_by_name=True, hide_input_in_errors=True
    )

    db: Path = Field(default_factory=lambda: user_data_path("holdshort") / "holdshort.db")
    log_level: str = "INFO"
    request_limit: int = 50
    """Requests a second that Discord allows this bot, apart from its answers to interactions."""
    token: SecretStr | None = Field(default=None, validation_alias=TOKEN)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The environment overrules the file, and a blank value is no value."""
        names = [TOKEN if field == "token" else PREFIX + field.upper() for field in cls.model_fields]
        found = [*_read_env_file(names).items(), *os.environ.items()]
        source = EnvSettingsSource(settings_cls)
        source.env_vars = {name.lower(): value for name, text in found if (value := _unwrapped(text))}
        return init_settings, source

    @field_validator("db")
    @classmethod
    def _parse_path(cls, path: Path) -> Path:
        if re.search(r"[\x00-\x1f]", str(path)):
            raise HostError(
                f"{PREFIX}DB holds a control character. Between double quotes a backslash starts an escape: "
                "use single quotes or none."
            )
        return Path(os.path.expanduser(os.path.expandvars(path)))  # noqa: PTH111 (Path's raises on ~typo)

    @field_validator("log_level")
    @classmethod
    def _parse_level(cls, text: str) -> str:
        name = squash(text).upper()
        level = {"WARN": "WARNING"}.get(name, name)
        if level not in LOG_LEVELS:
            raise HostError(f"{PREFIX}LOG_LEVEL must be {listed(LOG_LEVELS, 'or').lower()}.")
        return level

    @field_validator("request_limit", mode="before")
    @classmethod
    def _parse_limit(cls, text: object) -> int:
        with suppress(Unreadable):
            if (limit := parse_sum(str(text))) in REQUEST_LIMITS:
                return limit
        least, most = REQUEST_LIMITS[0], REQUEST_LIMITS[-1]
        raise HostError(f"{PREFIX}REQUEST_LIMIT must be a whole number from {least} to {most:,}.")

    @field_validator("token", mode="before")
    @classmethod
    def _parse_token(cls, text: Any) -> Any:
        if not isinstance(text, str):
            return text
        bare = re.sub(r"(?i)^bot(\s+|$)", "", _unwrapped(unicodedata.normalize("NFKC", text)))
        token = "".join(bare.split()).strip(_QUOTES + "<>")
        if not re.fullmatch(r"[\w.=-]*", token, re.ASCII):
            raise HostError(
                f"{TOKEN} holds characters that no token has.\n"
                "Copy it again from the Bot page of https://discord.com/developers/applications."
            )
        return token or None


def _unwrapped(text: str) -> str:
    """Without the quotes, spaces and invisible characters that come with copying and pasting."""
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return visible.strip().strip(_QUOTES).strip()


def _read_env_file(names: list[str]) -> dict[str, str]:
    """No message quotes a line, since it may hold the token."""
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(_env_text())):
        text, line = binding.original
        # The parser counts from the blank lines that come before.
        where = f"Line {line + text[: -len(text.lstrip())].count(chr(10))} of {ENV_FILE.absolute()}"
        if binding.error or (binding.key and binding.value is None):
            raise HostError(f"{where} is not NAME=value, or has a quote that is never closed.")
        name = _unwrapped(binding.key or "").upper()
        if name.startswith(PREFIX) and name not in names:
            raise HostError(f"{where} names no setting. There are {listed(names)}.")
        if name in names and (value := _unwrapped(binding.value or "")):
            if values.get(name, value) != value:
                raise HostError(f"{where} gives {name} a second value. Keep one of the two.")
            values[name] = value
    return values


def _env_text() -> str:
    # A folder of this name is somebody's virtual environment.
    if ENV_FILE.is_dir():
        return ""
    try:
        with ENV_FILE.open("rb") as file:
            raw = file.read(LARGEST_ENV_FILE + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise HostError(f"Cannot read {ENV_FILE.absolute()}: {error.strerror}.") from None
    if len(raw) > LARGEST_ENV_FILE:
        raise HostError(f"{ENV_FILE.absolute()} is over 1 MiB, too large to be a settings file.")
    # Windows PowerShell's `>` writes UTF-16, and older Notepads write the system's code page.
    try:
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", "replace")
    if "\0" in text:
        raise HostError(f"{ENV_FILE.absolute()} is not plain text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
