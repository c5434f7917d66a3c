"""The messages of network play. Each is one msgpack map in one WebSocket message."""

import dataclasses
import functools
import itertools
import operator
import zlib
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

import msgpack
from pydantic import Field, TypeAdapter

from glowsnake import SceneChoice, printable
from glowsnake_frontend.game_setup.rewinding import Rewind
from glowsnake_frontend.game_setup.seats import MOST_SEATS, NAME_LETTERS
from glowsnake_frontend.net.scene_models import (
    Color,
    Count,
    DirectionName,
    Key,
    SceneChanges,
    Seat,
    Share,
    Skin,
    SnakeChanges,
    Text,
    Whole,
    Wire,
    at_most,
)

VERSION = 3
"""`knock` and `refused` keep `type` and `version` in every version, so a mismatch is detected."""
GUEST_BYTES = 1024
HOST_BYTES = 8 * 1024 * 1024
MOST_ASSETS = 2048
ASSET_BYTES = 64 * 1024 * 1024
"""The limit on all the icons and sounds of one game together."""
PIECE_BYTES = 32 * 1024
MOST_PIECES = ASSET_BYTES // PIECE_BYTES + MOST_ASSETS
MOST_ACTIONS = 256
MOST_TRANSLATIONS = 256
_MOST_MAPS = 64  # in one message: an empty map takes 1 byte to send and 64 bytes of memory

T = TypeVar("T")
_Token = Annotated[bytes, Field(max_length=16)]
_Share = Annotated[bytes, Field(min_length=33, max_length=33)]
_Proof = Annotated[bytes, Field(min_length=32, max_length=32)]
_Coordinate = Annotated[int, Field(ge=0, lt=2**16)]
_Percent = Annotated[int, Field(ge=0, le=100)]
_Ms = Annotated[int, Field(ge=0, le=60_000)]


class ProtocolError(Exception):
    """The other side has sent what the protocol does not allow."""


class OtherVersionError(ProtocolError):
    """The other side speaks another version of the protocol."""


class Knock(Wire):
    """A guest's first message. `Challenge`, `Proof` and `Accepted` follow: see `encryption.py`."""

    type: Literal["knock"]
    version: int
    share: _Share
    has_ticket: bool
    """Whether the guest will prove the ticket from an earlier `Accepted`, and not the code."""


class Challenge(Wire):
    type: Literal["challenge"]
    share: _Share


class Proof(Wire):
    type: Literal["proof"]
    proof: _Proof


class Accepted(Wire):
    type: Literal["accepted"]
    proof: _Proof
    ticket: Annotated[bytes, Field(min_length=16, max_length=16)]
    """A secret with which a guest who is cut off gets back in, even if the code has changed."""


class Hello(Wire):
    """Sent once the host has proved the code too. `Welcome` or `Refused` answers it."""

    type: Literal["hello"]
    name: Annotated[str, Field(max_length=NAME_LETTERS)]
    headless: bool
    token: _Token
    """The token from the last `Welcome`, to get the same seat back. Empty the first time."""
    skin: Skin | None = None
    color: Color | None = None
    language: Annotated[str, Field(max_length=16)] = ""


class Turn(Wire):
    """A turn. It names no seat, because a connection can steer only its own."""

    type: Literal["turn"]
    way: DirectionName
    """The direction to turn to. The protocol fixes this key."""


class Act(Wire):
    type: Literal["act"]
    action: Annotated[int, Field(ge=0, lt=MOST_ACTIONS)]
    """The action's index in `Start.actions`."""
    cell: tuple[_Coordinate, _Coordinate] | None = None
    """Where the guest aims, if anywhere."""


class Choose(Wire):
    type: Literal["choose"]
    choice: Count
    """Identifies the choice that the guest saw, so that a late answer cannot hit the next one."""
    option: Count


class Press(Wire):
    """A panel's button. The host runs it only if it is offered to the guest's seat just now."""

    type: Literal["press"]
    button: Count


class Undo(Wire):
    """Undo, redo or the like, in a turn-based game. Any guest with a seat may ask."""

    type: Literal["undo"]
    how: Rewind


class Want(Wire):
    """The answer to an `Offer`."""

    type: Literal["want"]
    pieces: bytes
    """A bit for each offered piece, lowest first: 1 if the guest lacks it."""


class Progress(Wire):
    """How much of a game's start the guest has. It is 100 once they can see the board."""

    type: Literal["progress"]
    percent: _Percent


class Refused(Wire):
    type: Literal["refused"]
    version: int
    reason: Literal["code", "full", "version"]


class Welcome(Wire):
    type: Literal["welcome"]
    token: _Token
    translations: Annotated[tuple[bytes, ...], at_most(MOST_TRANSLATIONS)] = ()
    """The `.po` files of the host's mods in the guest's language."""


class Place(Wire):
    name: Text
    color: Color
    kind: Literal["local", "guest", "ai"]


class Lobby(Wire):
    type: Literal["lobby"]
    title: Text
    description: Text
    places: Annotated[tuple[Place, ...], at_most(MOST_SEATS)]
    seat: Seat | None


class Start(Wire):
    """A game has started, or was already running. Assets and frames follow."""

    type: Literal["start"]
    seat: Seat | None
    """The guest's seat. None for one who came late, and watches until the next game."""
    actions: Annotated[tuple[Text, ...], at_most(MOST_ACTIONS)]
    """The key that triggers each action."""
    about_actions: Annotated[tuple[tuple[Key, Text, bool], ...], at_most(MOST_ACTIONS)] = ()
    """The id and name of each, and whether it is the ruleset's own."""
    cues: Annotated[tuple[tuple[Key, Key], ...], at_most(64)]


class Icon(Wire):
    type: Literal["icon"]
    key: Key
    data: bytes


_Note = tuple[Annotated[float, Field(ge=0, le=20_000)], Annotated[float, Field(gt=0, le=30)]]


class Sound(Wire):
    type: Literal["sound"]
    key: Key
    wav: bytes | None
    notes: Annotated[tuple[_Note, ...], at_most(256)]
    wave: Literal["sine", "triangle", "square", "saw", "noise"]
    slide: Annotated[float, Field(ge=0.01, le=100)]
    volume: Share


class Offer(Wire):
    """Large `Icon` and `Sound` messages, each as the names of its pieces. See `asset_pieces.py`."""

    type: Literal["offer"]
    assets: Annotated[
        tuple[Annotated[tuple[_Token, ...], at_most(HOST_BYTES // PIECE_BYTES)], ...],
        at_most(MOST_ASSETS),
    ]


class Piece(Wire):
    type: Literal["piece"]
    data: Annotated[bytes, Field(max_length=PIECE_BYTES)]


class _Deflated(Wire):
    """A `Frame`, compressed with zlib."""

    type: Literal["deflated"]
    data: bytes


_Glide = tuple[Annotated[int, Field(ge=0, le=1000)], Annotated[int, Field(ge=1, le=2**32)], Count]


class Frame(Wire):
    type: Literal["frame"]
    at_ms: Count
    """When it was sent, on the host's real-time clock."""
    whole: bool = False
    """Whether the changes apply to a blank scene instead of the previous frame."""
    more: Count = 0
    """A large scene comes as several frames. This many follow, and only the last is shown."""
    loading: Annotated[tuple[tuple[Seat, _Percent], ...], at_most(MOST_SEATS)] = ()
    """The guests for whom the start is waiting, and how far they are."""
    countdown_ms: _Ms = 0
    paused: bool = False
    away: Annotated[tuple[Seat, ...], at_most(MOST_SEATS)] = ()
    """The seats of guests who are disconnected."""
    scene: SceneChanges
    snakes: Annotated[tuple[SnakeChanges, ...], at_most(MOST_SEATS), Field(min_length=1)]
    glides: Annotated[tuple[_Glide, ...], at_most(MOST_SEATS)]
    """For each snake: its move's progress in thousandths, ms a move, and turns received."""


class SeatResult(Wire):
    seat: Text
    ai: Text | None
    score: Whole
    length: Count
    deaths: Count
    won: bool
    eaten: Annotated[dict[Key, Count], at_most(100_000)]


class GameResult(Wire):
    """One game's result, as in `sim --json`."""

    seed: Whole
    moves: Count
    ms: Count
    ended: Text
    digest: Text
    snakes: Annotated[tuple[SeatResult, ...], at_most(MOST_SEATS)]


class Result(Wire):
    type: Literal["result"]
    game: GameResult


class Goodbye(Wire):
    type: Literal["goodbye"]


FromGuest = Knock | Proof | Hello | Turn | Act | Choose | Press | Undo | Want | Progress
_Answer = Challenge | Accepted | Refused | Welcome
FromHost = _Answer | Lobby | Start | Icon | Sound | Offer | Piece | Frame | Result | Goodbye
_FROM_GUEST: TypeAdapter[FromGuest] = TypeAdapter(Annotated[FromGuest, Field(discriminator="type")])
_FROM_HOST: TypeAdapter[FromHost | _Deflated] = TypeAdapter(
    Annotated[FromHost | _Deflated, Field(discriminator="type")]
)


def pack(kind: str, /, **fields: object) -> bytes:
    return bytes(msgpack.packb({"type": kind, **fields}, default=_row, unicode_errors="replace"))


def refusal(reason: str) -> bytes:
    return pack("refused", version=VERSION, reason=reason)


def deflated(message: bytes) -> bytes:
    return pack("deflated", data=zlib.compress(message, 1))


def from_guest(data: str | bytes) -> FromGuest:
    return _unpack(data, _FROM_GUEST)


def from_host(data: str | bytes) -> FromHost:
    message = _unpack(data, _FROM_HOST)
    if isinstance(message, _Deflated):
        try:
            data = zlib.decompressobj().decompress(message.data, HOST_BYTES)
        except zlib.error as error:
            raise ProtocolError("a malformed message") from error
        message = _unpack(data, _FROM_HOST)
        if not isinstance(message, Frame):  # an asset would get past the limit on their size
            raise ProtocolError("a malformed message")
    return message


def mark_of(choice: SceneChoice) -> int:
    return zlib.crc32(pack("", choice=choice))


def plain_name(name: str) -> str:
    return printable(name.strip())[:NAME_LETTERS]


def _row(value: Any) -> Any:
    return _fields_of(value.__class__)(value)


@functools.cache
def _fields_of(kind: Any) -> Callable[[Any], Any]:
    return operator.attrgetter(*(field.name for field in dataclasses.fields(kind)))


def _unpack(data: str | bytes, adapter: TypeAdapter[T]) -> T:
    maps = itertools.count(1)

    def counted(fields: object) -> object:
        if next(maps) > _MOST_MAPS:
            raise ValueError("too many maps")
        return fields

    try:
        fields = msgpack.unpackb(
            data, use_list=False, object_hook=counted, max_ext_len=0, max_map_len=100_000
        )
        greets = isinstance(fields, dict) and fields.get("type") in ("knock", "refused")
        if greets and type(fields.get("version")) is int and fields["version"] != VERSION:
            raise OtherVersionError
        return adapter.validate_python(fields)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise ProtocolError("a malformed message") from error
