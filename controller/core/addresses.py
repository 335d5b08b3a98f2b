"""An address as people type it, with a login in it whose password nobody has percent-encoded."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote, unquote

_HOST = re.compile(r"(\[[^\]]+\]|[^:]+)(:\d*)?")


@dataclass(frozen=True, slots=True)
class Address:
    scheme: str
    user: str | None
    password: str | None = field(repr=False)
    place: str = field(repr=False)  # the host, and all after it: some cameras take their password there

    @classmethod
    def parse(cls, text: str, has_path: bool = True) -> Self:
        """The login ends at the last @, unless the address is sound as it stands with that @ in its path."""
        scheme, _, rest = text.strip().partition("://")
        login, _, place = rest.rpartition("@")
        authority = re.split("[/?]", rest)[0]
        if has_path and _HOST.fullmatch(authority.rpartition("@")[2]) and "#" not in authority.rpartition("@")[2]:
            login = authority.rpartition("@")[0]
            place = rest[len(login) :].removeprefix("@")
        user, colon, password = login.partition(":")
        return cls(scheme.lower(), _unquoted(user) if login else None, _unquoted(password) if colon else None, place)

    @property
    def host(self) -> str | None:
        """With its port, and fit to be shown. None if it might be the start of a login, or hold one."""
        host = re.split("[/?#]", self.place)[0]
        return host if "@" not in self.place and _HOST.fullmatch(host) else None

    @property
    def url(self) -> str:
        """As libraries want it."""
        login = ":".join(quote(part, safe="") for part in (self.user, self.password) if part is not None)
        return f"{self.scheme}://{login}{'@' if login else ''}{self.place}"


def may_hold_password(text: str) -> bool:
    """For what was meant as an address, and is too mistyped to be parsed."""
    return bool(re.search(r"(?i)@|://|pass(word|wd)?=|pwd=", text))


def _unquoted(text: str) -> str:
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:  # the % is the password's own
        return text
