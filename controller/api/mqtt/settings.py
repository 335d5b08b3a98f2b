"""The `[mqtt]` section of the settings."""

import re
from pathlib import Path
from typing import Self
from urllib.parse import SplitResult, urlsplit

from pydantic import BaseModel, Field, SecretStr, StrictBool, StrictInt, field_validator, model_validator

from controller.core.addresses import Address

DEFAULT_PORTS = {"mqtt": 1883, "mqtts": 8883}
BOARD_NAME = re.compile(r"[A-Za-z0-9_-]{1,40}")


def broker_address(url: str) -> SplitResult:
    return urlsplit(Address.parse(url, has_path=False).url)


class MqttSettings(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    board: str = Field("main", description="This board's name in its topics. Boards on one broker each need their own.")
    allow_start: StrictBool = Field(False, description="Let MQTT commands start the motor. They can always stop it.")
    url: str | None = Field(
        None, repr=False, description="An outside broker, as mqtt://HOST:PORT, or mqtts://HOST:PORT for TLS."
    )
    username: str | None = Field(None, description="For the outside broker, or for tools to give the embedded one.")
    password: SecretStr | None = Field(None, min_length=1, description="Goes with username.")
    ca_file: Path | None = Field(None, description="For TLS: the authority to trust instead of the system's.")
    cert_file: Path | None = Field(None, description="For TLS: this board's certificate, if the broker asks for one.")
    key_file: Path | None = Field(None, description="The key of cert_file, unless that file holds it too.")
    broker_port: StrictInt | None = Field(
        None, ge=0, le=65535, description="The embedded broker's port. Left out: 1883, or a free one if that is taken."
    )
    broker_lan: StrictBool = Field(False, description="Open the embedded broker to the network. It needs a password.")
    home_assistant: StrictBool = Field(False, description="Announce the board to Home Assistant.")

    @field_validator("board")
    @classmethod
    def _fits_a_topic(cls, board: str) -> str:
        if not BOARD_NAME.fullmatch(board):
            raise ValueError("use up to 40 letters, digits, - and _, as in table-2")
        return board

    @field_validator("url")
    @classmethod
    def _names_a_broker(cls, url: str | None) -> str | None:
        if url is None:
            return None
        try:
            parts = broker_address(url)
            if parts.scheme in DEFAULT_PORTS and parts.port != 0 and (parts.hostname or "").encode("idna"):
                return url.strip()
        except ValueError:
            pass
        raise ValueError("write mqtt://HOST:PORT, or mqtts://HOST:PORT for TLS")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.password and not self.username:
            raise ValueError("a password needs a username; add one")
        if self.broker_lan and not self.password:
            raise ValueError("broker_lan needs a username and a password; add them, or remove broker_lan")
        if self.key_file and not self.cert_file:
            raise ValueError("key_file needs a cert_file; add one")
        if (self.ca_file or self.cert_file) and broker_address(self.url or "").scheme != "mqtts":
            raise ValueError("ca_file and cert_file are for TLS; give a url that starts with mqtts://")
        return self
