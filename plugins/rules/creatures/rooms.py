"""The creatures of a level that `remembers`."""

from . import life
from .herd import Herd
from .ways import Ways

_KEPT = ("health", "most", "life", "first", "vars")


def remember(herd: Herd) -> None:
    """Only kinds that a round starts with stay. Whatever released the others can do so again."""
    if not (level := herd.game.level) or not level["remembers"]:
        return
    left = []
    for each in herd:
        state = herd.state(each.serial)
        first = herd.kinds[state.get("first", each.born_as)]
        if each.owner or not (first.count or first.id in level["creatures"]):
            continue
        kind = herd.kinds[each.kind if each.turns_back_ms is None else each.born_as]
        # One that walks goes home, or it would be waiting at the door.
        cell = each.cell if kind.moves == "still" else each.home
        left.append((kind.id, cell, {key: value for key, value in state.items() if key in _KEPT}))
    herd.store.setdefault("rooms", {})[level.id] = left


def recall(herd: Herd) -> bool:
    """Bring back those that were left here. False if the level has no such memory."""
    level, ways = herd.game.level, Ways(herd)
    if not level or (left := herd.store.get("rooms", {}).pop(level.id, None)) is None:
        return False
    for kind, cell, state in left:
        names = {kind, state.get("life", kind), state.get("first", kind)}
        if names <= herd.kinds.keys():  # an edit may have taken one away
            life.release(ways, herd, herd.kinds[kind], cell, None, None, state=state)
    return True
