"""Installs the systemd user unit, pointed at this installation and this board's files."""

import sys
from importlib import resources
from pathlib import Path

import platformdirs

from config.errors import UserError
from config.files import write_whole

SYSTEM_FILES = resources.files("config") / "system"
_INSTALLED = "%h/.local/bin/bumpboard"


def install_unit(config: Path | None, data_dir: Path | None) -> str:
    """Returns what is left for the coach to do, since that needs their password."""
    if sys.platform != "linux":
        raise UserError("--unattended needs Linux with systemd. Elsewhere, add `bumpboard run` to your login items.")
    given = {"--config": config, "--data-dir": data_dir}
    flags = "".join(f" {flag} {_quoted(path)}" for flag, path in given.items() if path)
    unit = (SYSTEM_FILES / "bumpboard.service").read_text()
    for command in ("run", "motor-off"):
        unit = unit.replace(f"{_INSTALLED} {command}", f"{_quoted(Path(sys.argv[0]))} {command}{flags}")
    path = platformdirs.user_config_path("systemd") / "user" / "bumpboard.service"
    write_whole(path, unit.encode())
    return f"""Wrote {path}. To start Bumpboard now and at every boot, run:

  sudo cp "{SYSTEM_FILES / "70-bumpboard.rules"}" /etc/udev/rules.d/
  sudo udevadm control --reload && sudo udevadm trigger
  sudo usermod -aG dialout,input,video $USER
  sudo loginctl enable-linger $USER
  systemctl --user daemon-reload && systemctl --user enable --now bumpboard

New groups count from the next boot."""


def _quoted(path: Path) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$", "\n": "\\n"}
    return f'"{str(path.absolute()).translate(str.maketrans(escapes))}"'
