"""What a learning agent is shown of creatures."""

from glowsnake import Cell, Direction, Snake

from .herd import Herd, is_friend

_ABOUT_ANY = (*(f"faces_{way}" for way in Direction), "moves", "health", "safe", "friend")


def channels_of(herd: Herd, snake: Snake) -> dict[str, dict[Cell, float]]:
    """One for each kind. `moves` is 1 for a creature that moves before the snake does."""
    channels: dict[str, dict[Cell, float]] = {name: {} for name in (*herd.kinds, *_ABOUT_ANY)}
    for creature in herd:
        state = herd.state(creature.serial)
        later_ms = max(creature.due_ms - snake.due_ms, 0)
        shares = {
            creature.kind: 1,
            f"faces_{creature.going or herd.facing(creature)}": 1,
            "moves": snake.interval_ms / (snake.interval_ms + later_ms) if creature.going else 0,
            "health": min(max(state["health"] / state["most"], 0), 1) if "health" in state else 0,
            "safe": state.get("safe_ms", 0) > snake.due_ms,
            "friend": is_friend(creature, snake),
        }
        for name, share in shares.items():
            if share:
                channels[name].update(dict.fromkeys(herd.cells(creature), share))
    return channels
