"""What one guest has of the game, and sending them the rest."""

from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.broadcast import Broadcast
from glowsnake_frontend.net.changes import NO_SCENE
from glowsnake_frontend.net.link import Link
from glowsnake_frontend.net.pieces import Asset, wanted_pieces

MOST_BACKLOG = 64
"""A guest with this many unsent messages gets none until they have gone, then all in one frame."""


class Feed:
    """It lasts as long as one connection."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._broadcast: Broadcast | None = None
        self._scene = NO_SCENE
        self._assets = 0
        self._offered: list[Asset] = []
        self._in_step = False

    def send(self, broadcast: Broadcast, seat: int | None) -> bool:
        """Bring the guest up to the broadcast's scene. False if that has to wait."""
        link = self._link
        if self._offered or link.backlog >= (MOST_BACKLOG if self._in_step else 1):
            self._in_step = False
            return False
        if self._broadcast is not broadcast:
            self._broadcast, self._scene, self._assets = broadcast, NO_SCENE, 0
            link.send(broadcast.start(seat))
        frames = broadcast.since(self._scene)  # first, since it finds the icons that they need
        new, self._assets = broadcast.assets[self._assets :], len(broadcast.assets)
        for asset in new:
            if asset.names:
                self._offered.append(asset)
            else:
                link.send(asset.message)
        if self._offered:
            link.send(protocol.pack("offer", assets=[asset.names for asset in self._offered]))
            return False
        for frame in frames:
            link.send(frame)
        self._scene, self._in_step = broadcast.scene, True
        return True

    def grant(self, want: protocol.Want) -> None:
        """Send the pieces that the guest lacks. Each offer is answered only once."""
        offered, self._offered = self._offered, []
        for piece in wanted_pieces(offered, want):
            self._link.send(piece)
