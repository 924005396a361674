"""Settings, all from the environment."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path, user_data_path
from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

Names = Annotated[list[str], NoDecode, BeforeValidator(lambda text: text.replace(",", " ").split())]
NO_WAY_IN = "Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP."


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="NEXTBEST_", env_ignore_empty=True, validate_default=False
    )

    home: Path = user_data_path("nextbest")
    cache: Path = user_cache_path("nextbest")
    files: str | None = None  # an fsspec URL
    playbooks: Path | None = None  # a folder of further playbooks
    admins: Names = []
    retention_days: int = Field(default=90, ge=1)
    host: str = "0.0.0.0"  # where `serve` listens

    local_model: str = "HuggingFaceTB/SmolLM2-360M-Instruct"  # a hub name, a folder, or "off"
    chat_url: str | None = None  # an OpenAI-compatible endpoint, which then words replies live
    chat_model: str | None = None
    chat_key: SecretStr | None = None
    chat_seconds: float = Field(default=4, gt=0)  # a slower call gives way to the plain sentence

    redis_url: SecretStr | None = Field(default=None, validation_alias="REDIS_URL")
    bot_token: SecretStr | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    app_token: SecretStr | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    signing_secret: SecretStr | None = Field(default=None, validation_alias="SLACK_SIGNING_SECRET")
    slack_api_url: str = Field(default="https://slack.com/api/", validation_alias="SLACK_API_URL")
    port: int = Field(default=3000, validation_alias="PORT")
