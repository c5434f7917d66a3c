"""The session of a window that `glowsnake host` has opened."""

from collections.abc import Callable

from glowsnake import Catalog, Game
from glowsnake_frontend.net.host import Door
from glowsnake_frontend.session import Session


class HostSession(Session):
    """It keeps `--bind` and its kin, for when the player hosts again from the start screen."""

    def __init__(self, catalog: Catalog, start: Callable[[Catalog], Game], door: Door) -> None:
        super().__init__(catalog, start)
        self.door = door


def door_of(session: Session) -> Door:
    return session.door if isinstance(session, HostSession) else Door()
