"""What a game notes for its replay: its start, its timed commands, and checksums on the way."""

import zlib
from typing import Any

from glowsnake.engine.snapshot import digest
from glowsnake.engine.world import World
from glowsnake.grid import Direction
from glowsnake.migrations import newest
from glowsnake.problems import GlowsnakeError

CHECK_EVERY_MS = 1000


def checksum(world: World) -> int:
    """Of the snakes and the chance. Unlike a digest, it costs the same on any board."""
    snakes = [(s._cells[0], len(s._cells), s._score, s._lives) for s in world.snakes]
    return zlib.crc32(repr((snakes, world.random.state, world.items_made)).encode())


def note_check(world: World) -> None:
    if not world.checks or world.clock.now - world.checks[-1][0] >= CHECK_EVERY_MS:
        world.checks.append((world.clock.now, world.moves, checksum(world)))


def recording(world: World) -> dict[str, Any]:
    """A command is a line: its time, then a turn and a seat, or a verb and its arguments."""
    if world.origin is None:
        raise GlowsnakeError("a fork has no replay.")
    return {
        "glowsnake": "replay",
        "format": newest("replay"),
        "end_ms": world.clock.now,
        "moves": world.moves,
        "scores": [snake._score for snake in world.snakes],
        "digest": digest(world),
        "commands": [
            f"{ms} {what.letter if isinstance(what, Direction) else what} {whom}"
            for ms, what, whom in world.commands
        ],
        "ai_turns": world.ai_turns.decode(),
        "checks": [f"{ms} {moves} {value:08x}" for ms, moves, value in world.checks],
        "start": world.origin,
    }
