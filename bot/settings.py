"""The host's settings, read from the environment or `.env`."""

import io
import logging
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes
from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, field_validator

from bot.errors import HostError
from bot.runtime.workers import default_count
from games.formatting import listed
from games.reading import Unreadable, parse_sum, squash

ENV_FILE = Path(".env")
LARGEST_ENV_FILE = 1 << 20
TOKEN = "DISCORD_TOKEN"
PREFIX = "HOLDSHORT_"
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
REQUEST_LIMITS = range(10, 10_001)
WORKER_COUNTS = range(33)

# Docker's --env-file and cmd.exe's `set` keep the quotes, and word processors curl them.
_QUOTES = "\"'`“”‘’„«»"
# A line that is neither blank nor a comment, with any further lines that its quoted value runs over.
_ENTRY = re.compile(
    r"""^[^\S\n]*(?!export +#)[^\s#](?:[^=\n]*=[^\S\n]*(["'])(?:\\[\s\S]|[^\\])*?\1)?.*""", re.MULTILINE
)

# It is given one entry at a time, so its own warning would always blame line 1.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class Settings(BaseModel):
    model_config = ConfigDict(populate_by_name=True, hide_input_in_errors=True)

    db: Path = Field(default_factory=lambda: user_data_path("holdshort") / "holdshort.db")
    log_level: str = "INFO"
    request_limit: int = 50
    """Requests a second that Discord allows this bot, apart from its answers to interactions."""
    workers: int = Field(default_factory=default_count)
    """Processes for heavy work; with 0 it is done on threads."""
    token: SecretStr | None = Field(default=None, validation_alias=TOKEN)

    def __init__(self, _env_file: Path | str | None = ENV_FILE, **arguments: Any) -> None:
        """Take each setting from the arguments, else the environment, else the file. Blanks do not count."""
        found = _read_env_file(Path(_env_file).absolute()) if _env_file else {}
        found |= {name.upper(): value for name, text in os.environ.items() if (value := _strip_pasted(text))}
        fields = {name.removeprefix(PREFIX).lower(): found[name] for name in found if name.startswith(PREFIX)}
        if TOKEN in found:
            fields["token"] = found[TOKEN]
        super().__init__(**fields | arguments)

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
        return _parse_count(text, "REQUEST_LIMIT", REQUEST_LIMITS)

    @field_validator("workers", mode="before")
    @classmethod
    def _parse_workers(cls, text: object) -> int:
        return _parse_count(text, "WORKERS", WORKER_COUNTS)

    @field_validator("token", mode="before")
    @classmethod
    def _parse_token(cls, text: Any) -> Any:
        if not isinstance(text, str):
            return text
        bare = re.sub(r"(?i)^bot(\s+|$)", "", _strip_pasted(unicodedata.normalize("NFKC", text)))
        token = "".join(bare.split()).strip(_QUOTES + "<>")
        if not re.fullmatch(r"[\w.=-]*", token, re.ASCII):
            raise HostError(
                f"{TOKEN} holds characters that no token has.\n"
                "Copy it again from the Bot page of https://discord.com/developers/applications."
            )
        return token or None


def _parse_count(text: object, name: str, allowed: range) -> int:
    with suppress(Unreadable):
        if (count := parse_sum(str(text))) in allowed:
            return count
    raise HostError(f"{PREFIX}{name} must be a whole number from {allowed[0]} to {allowed[-1]:,}.")


def _strip_pasted(text: str) -> str:
    """Remove the quotes, spaces and invisible characters that come with copying and pasting."""
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return visible.strip().strip(_QUOTES).strip()


def _read_env_file(path: Path) -> dict[str, str]:
    """Return the settings in a `.env` file. No error quotes a line, since it may hold the token."""
    names = [TOKEN if field == "token" else PREFIX + field.upper() for field in Settings.model_fields]
    values: dict[str, str] = {}
    for entry in _ENTRY.finditer(_read_text(path)):
        parsed = dotenv_values(stream=io.StringIO(entry[0]), interpolate=False)
        key, value = next(iter(parsed.items()), ("", None))
        name = _strip_pasted(key).upper()
        if value is None:
            raise _bad_entry(path, entry, "is not NAME=value, or has a quote that is never closed.")
        if name.startswith(PREFIX) and name not in names:
            raise _bad_entry(path, entry, f"names no setting. There are {listed(names)}.")
        if name in names and (value := _strip_pasted(value)):
            if values.get(name, value) != value:
                raise _bad_entry(path, entry, f"gives {name} a second value. Keep one of the two.")
            values[name] = value
    return values


def _bad_entry(path: Path, entry: re.Match[str], problem: str) -> HostError:
    line = entry.string.count("\n", 0, entry.start()) + 1
    return HostError(f"Line {line} of {path} {problem}")


def _read_text(path: Path) -> str:
    """Return the file's text, or nothing if there is no such file."""
    # A folder named .env is somebody's virtual environment.
    if path.is_dir() or not path.exists():
        return ""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_ENV_FILE + 1)
    except OSError as error:
        raise HostError(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > LARGEST_ENV_FILE:
        raise HostError(f"{path} is over 1 MiB, too large to be a settings file.")
    # PowerShell's `>` writes UTF-16, and older Notepads cp1252. The options stop the library from judging
    # tokens and paths as prose, which would misread some UTF-8.
    found = from_bytes(raw, steps=1, chunk_size=1, threshold=100, cp_isolation=["utf_8", "utf_16"]).best()
    text = raw.decode(found.encoding if found else "cp1252", "replace")
    if "\0" in text:
        raise HostError(f"{path} is not plain text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
