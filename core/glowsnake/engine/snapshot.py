"""A game as plain data that JSON, TOML and msgpack all keep unchanged.

So there is no None, no tuple and no key but text, and whatever has an order is a list.
"""

import hashlib
import json
from typing import Any

from glowsnake import limits
from glowsnake.engine import values
from glowsnake.engine.clock import Timer
from glowsnake.engine.mod import Mod
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER
from glowsnake.migrations import newest
from glowsnake.problems import GlowsnakeError, Problem, quoted

OFFSETS = {letter: (way.dx, way.dy) for letter, way in BY_LETTER.items()}


def snapshot(world: World) -> dict[str, Any]:
    return {
        "glowsnake": "save",
        "format": newest("save"),
        **world.catalog._setup(),
        "rules": world.rules.model_dump(mode="json", exclude_none=True),
        "overrides": json.dumps(world.overrides),
        "altered": sorted(world.altered),
        "names": [snake.name for snake in world.snakes],
        "state": state(world),
    }


def digest(world: World) -> str:
    """Of the state alone, so that names, looks and mods that change nothing do not count."""
    played = state(world)
    for timer in played["timers"]:
        if "effects" in timer:  # who wrote them is for blame, and a replay does not keep it
            timer["effects"] = [table for _, table in json.loads(timer["effects"])]
    text = json.dumps([world.rules.id, played], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def state(world: World) -> dict[str, Any]:
    stores = (_store(world, world.mods[mod_id]) for mod_id in sorted(world.mods))
    return _present(
        seed=world.seed,
        random=f"{world.random.state:016x}",
        now_ms=world.clock.now,
        moves=world.moves,
        last_meal=world.last_meal,
        round=world.round,
        round_ms=world.round_ms,
        level=world.level,
        size=[world.board.width, world.board.height],
        spawning=world.spawning,
        needs_food=world.needs_food,
        ended=world.ended,
        winners=[snake.seat for snake in world.winners],
        silenced=sorted(world.guard.silenced),
        snakes=[_snake(snake) for snake in world.snakes],
        items_made=world.items_made,
        items=[values.item_record(item) for item in world.board.items()],
        timers=[_timer(world, timer) for timer in sorted(world.clock.timers, key=lambda t: t[:2])],
        stores=[store for store in stores if store],
    )


def _present(**table: Any) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def _snake(snake: Snake) -> dict[str, Any]:
    # A body is its head and its ways. Only where it crossed an edge or a link is a cell spelt out.
    jumps = []
    expected = snake.head
    for index, ((x, y), way) in enumerate(zip(snake._cells, snake._ways, strict=True)):
        if (x, y) != expected:
            jumps.append([index, x, y])
        dx, dy = OFFSETS[way]
        expected = (x - dx, y - dy)
    return _present(
        human=snake.human,
        ai=snake.ai,
        head=list(snake.head),
        ways="".join(snake._ways),
        jumps=jumps,
        heading=snake._heading.letter,
        turns="".join(turn.letter for turn in snake._turns),
        growth=snake.growth,
        tints=[{"start": a, "stop": b, "color": color} for a, b, color in snake._tints],
        score=snake._score,
        lives=snake._lives,
        interval_ms=snake.base_interval_ms,
        due_ms=snake._due_ms,
        out_ms=snake._out_ms,
        moves=snake.moves,
        deaths=snake.deaths,
        died_of=snake.died_of,
        eaten=dict(sorted(snake.eaten.items())),
        ready_ms=dict(sorted(snake._ready_ms.items())),
        statuses=[
            _present(
                id=has.status.id,
                since_ms=has.since_ms,
                until_ms=has.until_ms,
                speed=float(has.speed),
                amount=has.amount,
            )
            for has in snake.statuses.values()
        ],
    )


def _timer(world: World, timer: Timer) -> dict[str, Any]:
    record: dict[str, Any] = {"at_ms": timer.at_ms, "kind": timer.kind}
    match timer.kind:
        case "effects":
            calls, snake, source = timer.data
            return record | _present(
                effects=json.dumps([[call.mod, call.table()] for call in calls]),
                seat=snake and snake.seat,
                source=source and values.item_record(source),
            )
        case "expiry" if timer.data and world.board.holds(timer.data):
            return record | {"item": timer.data.serial}
        case "status":
            return record | {"seat": timer.data[0], "name": timer.data[1]}
        case "spawner":
            return record | {"name": timer.data}
    return record


def _store(world: World, mod: Mod) -> dict[str, Any] | None:
    """None for a mod that has kept nothing and drawn no number."""
    kept = {seat: mod._stores.get(seat) for seat in (None, *range(len(world.snakes)))}
    kept = {seat: store for seat, store in kept.items() if store}
    if not kept and mod._random.state == mod._first_state:
        return None
    try:
        text = values.dumps(kept)
        if len(text) > limits.STORE_BYTES:
            raise GlowsnakeError(f"it is over the limit of {limits.STORE_BYTES // limits.MB} MB.")
    except GlowsnakeError as error:
        words = f"the store of the mod {quoted(mod.id)} is left out of saves: {error}"
        world.guard.report(Problem(world.catalog._code_file(mod.id), 1, words, mod.id), error)
        text = values.dumps({})
    return {"mod": mod.id, "random": f"{mod._random.state:016x}", "store": text}
