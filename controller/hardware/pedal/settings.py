"""The `[[pedals]]` entries of the settings."""

import re
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from controller.core.table.devices import Role

FIRMWARE_PINS = (2, 3)


class PedalSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    source: Literal["firmware", "gpio", "usb"] = Field(description="Where the pedal is plugged in.")
    pin: int | None = Field(None, ge=2, le=27, description="2 or 3 on the Arduino; the GPIO (BCM) number on a Pi.")
    device: str | None = Field(None, description="For usb: the vendor and product id, as in 0c45:7403.")
    code: int | None = Field(None, ge=1, le=767, description="For usb: the number of the key or button that it sends.")
    role: Role = Field(
        "play",
        description="play starts and stops; stop only stops; select steps through the bumps; answer takes a choice.",
    )
    normally_closed: bool = Field(False, description="The contact opens when the pedal is pressed.")
    allow_start: bool = Field(
        False, description="Let a normally closed pedal start the motor, although unplugging it reads as a press."
    )

    @property
    def name(self) -> str:
        return {"firmware": f"D{self.pin}", "gpio": f"GPIO{self.pin}", "usb": f"USB {self.device} key {self.code}"}[
            self.source
        ]

    @property
    def allowed_role(self) -> Role:
        return "stop" if self.role == "play" and self.normally_closed and not self.allow_start else self.role

    @field_validator("device")
    @classmethod
    def _is_a_usb_id(cls, device: str | None) -> str | None:
        if device is not None and not re.fullmatch("[0-9a-f]{4}:[0-9a-f]{4}", device := device.strip().lower()):
            raise ValueError("write the vendor and product id, as in 0c45:7403")
        return device

    @model_validator(mode="after")
    def _fits_the_source(self) -> Self:
        if self.source == "firmware" and self.pin not in FIRMWARE_PINS:
            raise ValueError("a pedal on the Arduino needs pin = 2 or pin = 3")
        if self.source == "gpio" and self.pin is None:
            raise ValueError("a pedal on a Pi needs a pin; `bumpboard setup` learns it")
        if self.source == "usb" and (self.device is None or self.code is None):
            raise ValueError("a USB pedal needs a device and a code; `bumpboard setup` learns them")
        return self
