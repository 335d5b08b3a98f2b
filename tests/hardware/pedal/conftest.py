from tests.hardware.pedal.fakes import header, plug_usb

__all__ = ["header", "plug_usb"]
