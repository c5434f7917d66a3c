"""Where a host listens."""

from dataclasses import dataclass

from glowsnake_frontend.net import PORT


@dataclass(frozen=True)
class HostOptions:
    """Where to listen, and whom to let in."""

    bind: str | None = None
    port: int = PORT
    code: str | None = None
    """None: a random one."""
    most_guests: int | None = None
