"""Checksums taken during play, so that a replay can tell when it stops matching."""

import zlib

from glowsnake.engine.world import World

CHECK_EVERY_MS = 1000


def checksum(world: World) -> int:
    """Covers the snakes and the random state. Unlike a digest, it is quick on any board."""
    snakes = [(s._cells[0], len(s._cells), s._score, s._lives) for s in world.snakes]
    return zlib.crc32(repr((snakes, world.random.state, world.items_made)).encode())


def note_check(world: World) -> None:
    due = not world.checks or world.played_ms - world.checks[-1][0] >= CHECK_EVERY_MS
    if due and world.origin and world.ended is None:  # a fork has no replay; the end has a digest
        world.checks.append((world.played_ms, world.moves, checksum(world)))
