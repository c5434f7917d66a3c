"""What formulas can read of creatures."""

from collections.abc import Callable

from glowsnake import Game, GlowsnakeError, Mod, Snake

from . import ways
from .herd import Herd

MOST_COUNTERS = 64
LARGEST_NUMBER = 2**53
_FROM_FOCUS = ("id", "serial", "x", "y", "dx", "dy", "moving")
PARTS = (
    *_FROM_FOCUS,
    *("health", "max_health", "safe", "owned", "distance", "from_behind", "from_front", "vars"),
)


def parts_of(who: str) -> Callable[..., float | str]:
    """The reader of `creature.PART`, or of `met.PART`. With no such creature, each is 0."""

    def read(game: Game, mod: Mod, part: str) -> float | str:
        focused, herd = game.focused, Herd(game, mod)
        if not (serial := focused.get(f"{who}.serial")):
            return 0
        if part in _FROM_FOCUS:
            given: float | str = focused[f"{who}.{part}"]
            return given
        if part == "distance":
            return _distance(game, *(focused[f"{who}.{key}"] for key in ("x", "y", "owner")))
        state = herd.state(serial)
        if part.startswith("vars."):
            return state.get("vars", {}).get(part.removeprefix("vars."), 0)
        figures: dict[str, float] = {
            "health": state.get("health", 0),
            "max_health": state.get("most", 0),
            "safe": herd.is_safe(serial),
            "owned": focused[f"{who}.owner"] >= 0,
            "from_behind": focused.get(f"{who}.side") == "back",
            "from_front": focused.get(f"{who}.side") == "front",
        }
        return figures[part]

    return read


def _distance(game: Game, x: int, y: int, owner: int) -> int:
    """Moves to the nearest head but its owner's, with no regard for walls."""
    heads = [snake.head for snake in game.snakes if snake.alive and snake.seat != owner]
    return min((abs(hx - x) + abs(hy - y) for hx, hy in heads), default=sum(game.size))


def count(game: Game, mod: Mod, name: str) -> int:
    return len(Herd(game, mod).named(name))


def distance(game: Game, mod: Mod, snake: Snake, name: str) -> int:
    """Moves from the head to the nearest cell of such a creature, with no regard for walls."""
    herd = Herd(game, mod)
    cells = [cell for each in herd.named(name) for cell in herd.cells(each)]
    game.spend(len(cells))
    return min((ways.distance(snake.head, cell) for cell in cells), default=sum(game.size))


def health(game: Game, mod: Mod, name: str) -> int:
    herd = Herd(game, mod)
    return sum(herd.state(each.serial).get("health", 0) for each in herd.named(name))


def defeated(mod: Mod, name: str) -> int:
    number: int = mod.store.get("defeated", {}).get(name, 0)
    return number


def change_counter(herd: Herd, name: str, number: float, *, adds: bool) -> None:
    if (serial := herd.game.focused.get("creature.serial")) not in herd.rows:
        return
    counters = herd.edit(serial).setdefault("vars", {})
    number += counters.get(name, 0) if adds else 0
    if abs(number) > LARGEST_NUMBER:
        raise GlowsnakeError("a counter holds a number of at most 15 digits.")
    if name not in counters and len(counters) >= MOST_COUNTERS:
        raise GlowsnakeError(f"a creature has counters over the limit of {MOST_COUNTERS}.")
    counters[name] = int(number) if number % 1 == 0 else number
