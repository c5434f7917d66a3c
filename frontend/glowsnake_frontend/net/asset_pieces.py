"""Large icons and sounds travel in pieces, each named by its hash.

The host offers them, and the guest asks for those that it lacks. So nothing is sent twice: not for
a rematch, and not after a connection that was cut halfway.
"""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.protocol import ProtocolError

SMALL_BYTES = 2048
"""An asset up to this size is simply sent, since asking first would cost more."""
_KEPT_PIECES = 2 * protocol.MOST_PIECES


def name_of(piece: bytes) -> bytes:
    return hashlib.sha256(piece).digest()[:16]


@dataclass(frozen=True)
class Asset:
    """The host's side: an icon's or a sound's packed message."""

    message: bytes
    names: tuple[bytes, ...]
    """The hashes of its pieces. Empty if it is small."""

    @classmethod
    def of(cls, message: bytes) -> "Asset":
        return cls(
            message, tuple(map(name_of, _cut(message))) if len(message) > SMALL_BYTES else ()
        )


def _cut(message: bytes) -> Iterable[bytes]:
    step = protocol.PIECE_BYTES
    return (message[start : start + step] for start in range(0, len(message), step))


def wanted_pieces(offered: Sequence[Asset], want: protocol.Want) -> Iterable[bytes]:
    """The messages that answer a guest's `Want`."""
    bits = int.from_bytes(want.pieces, "little")
    pieces = (piece for asset in offered for piece in _cut(asset.message))
    return (protocol.pack("piece", data=piece) for n, piece in enumerate(pieces) if bits >> n & 1)


class Downloads:
    """The guest's side: the pieces that it has, which outlast a game and a connection."""

    def __init__(self) -> None:
        self._pieces: dict[bytes, bytes] = {}
        self._offered: Sequence[Sequence[bytes]] = ()
        self._missing: set[bytes] = set()
        self._count = 0

    @property
    def share(self) -> float | None:
        """The share of the last offer that has arrived, or None once it is complete."""
        return 1 - len(self._missing) / self._count if self._missing else None

    def answer(self, offer: protocol.Offer) -> bytes:
        """The `Want` for an offer."""
        names = [name for asset in offer.assets for name in asset]
        if len(names) > protocol.MOST_PIECES:
            raise ProtocolError("too many icons and sounds")
        self._offered, self._missing, self._count, bits = offer.assets, set(), len(names), 0
        for number, name in enumerate(names):
            if name in self._pieces:
                self._pieces[name] = self._pieces.pop(name)  # the oldest are forgotten first
            elif name not in self._missing:
                self._missing.add(name)
                bits |= 1 << number
        self._make_room(set(names))
        return protocol.pack("want", pieces=bits.to_bytes((len(names) + 7) // 8, "little"))

    def add(self, piece: protocol.Piece) -> None:
        name = name_of(piece.data)
        if name not in self._missing:
            raise ProtocolError("a piece that was not asked for")
        self._missing.remove(name)
        self._pieces[name] = piece.data

    def finished(self) -> Iterable[bytes]:
        """Return the offered messages, once only, when their last piece has arrived."""
        if self._missing:
            return ()
        offered, self._offered = self._offered, ()
        return (b"".join(self._pieces[name] for name in asset) for asset in offered)

    def _make_room(self, needed: set[bytes]) -> None:
        held = sum(map(len, self._pieces.values()))
        for name in [name for name in self._pieces if name not in needed]:
            if held <= protocol.ASSET_BYTES and len(self._pieces) <= _KEPT_PIECES:
                break
            held -= len(self._pieces.pop(name))
