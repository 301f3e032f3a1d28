"""What the host can set, from the environment or `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HOLDSHORT_", env_file=".env", extra="ignore", populate_by_name=True
    )

    db: Path = Field(default_factory=lambda: user_data_path("holdshort") / "holdshort.db")
    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
