"""The options that a host starts with."""

from dataclasses import dataclass

from glowsnake_frontend.net import PORT


@dataclass(frozen=True)
class HostOptions:
    """Where to listen, and whom to let in."""

    bind: str | None = None
    port: int = PORT
    code: str | None = None
    """The join code. None means a random one."""
    most_guests: int | None = None
