"""A replay as plain data: the start, the timed commands, and checksums along the way."""

from collections.abc import Container
from typing import Any, NamedTuple

from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER, Direction
from glowsnake.loader.build.recorded_entries import record
from glowsnake.problems import GlowsnakeError, quoted
from glowsnake.saves.migrations import REPLAY
from glowsnake.saves.schema import StoredReplay
from glowsnake.saves.snapshot import digest


class Line(NamedTuple):
    """A command to give, or a checksum to compare."""

    at_ms: int
    """From the replay's start."""
    is_command: bool
    what: str
    """A direction's letter or a verb. For a checksum, the number of moves."""
    rest: str


def origin_of(world: World) -> dict[str, Any] | None:
    if callable(world.origin):
        world.origin = world.origin()
    return world.origin


def recording(world: World) -> dict[str, Any]:
    """A command is a line: its time, then a turn and a seat, or a verb and its arguments."""
    if (origin := origin_of(world)) is None:
        raise GlowsnakeError("a fork has no replay.")
    return {
        "glowsnake": "replay",
        "format": REPLAY.newest,
        "end_ms": world.played_ms,
        "moves": world.moves,
        "scores": [snake._score for snake in world.snakes],
        "digest": digest(world),
        "commands": [
            f"{ms} {what.letter if isinstance(what, Direction) else what} {whom}"
            for ms, what, whom in world.commands
        ],
        "ai_turns": world.ai_turns.decode(),
        "checks": [f"{ms} {moves} {value:08x}" for ms, moves, value in world.checks],
        "entries": record(world.contents, {*world.levels_played, origin["state"].get("level")}),
        "start": origin,
    }


def script_of(stored: StoredReplay, start_ms: int, verbs: Container[str]) -> list[Line]:
    """In order of time. At one time, checksums were taken before commands were given."""
    script = []
    for is_command, lines in ((False, stored.checks), (True, stored.commands)):
        for line in lines:
            ms, what, rest = line.split(" ", 2)
            known = not is_command or what in BY_LETTER or what in verbs
            if not (known and start_ms <= int(ms) <= stored.end_ms):
                raise GlowsnakeError(f"this replay is damaged: it has {quoted(line)}.")
            script.append(Line(int(ms) - start_ms, is_command, what, rest))
    return sorted(script, key=lambda line: line[:2])


def ai_turns_of(stored: StoredReplay) -> dict[tuple[int, int], Direction]:
    """By seat, and the number of moves that its snake had made."""
    return {(int(turn[0]), int(turn[2:])): BY_LETTER[turn[1]] for turn in stored.ai_turns.split()}
