"""The `[web]` section of the settings."""

from pydantic import BaseModel, Field, StrictBool, StrictInt, field_validator

DEFAULT_PORT = 8620


class WebSettings(BaseModel, frozen=True, extra="forbid"):
    port: StrictInt | None = Field(
        None, ge=0, le=65535, description=f"The page's port. Left out: {DEFAULT_PORT}, or a free one if that is taken."
    )
    lan: StrictBool = Field(False, description="Serve the page to the network, and print a QR code that pairs a phone.")
    host: str | None = Field(
        None, description="The name or address by which phones reach this computer. Left out, it is looked up."
    )

    @field_validator("host")
    @classmethod
    def _is_bare(cls, host: str | None) -> str | None:
        if host is not None and not (host.isascii() and host.replace(".", "").replace("-", "").isalnum()):
            raise ValueError("give the name or IPv4 address alone, as in board.local or 192.168.1.20")
        return host and host.lower()
