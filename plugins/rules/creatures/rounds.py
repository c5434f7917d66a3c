"""The creatures that a round starts with, and those of a game that is restored."""

from collections import Counter
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from glowsnake import Cell, GlowsnakeError, Ref

from . import changing, life
from .herd import MOST_CREATURES, Herd
from .ways import Ways, onto_board

_REMEMBERED = ("health", "most", "life", "first", "vars")
_Coordinate = Annotated[int, Field(ge=0)]
_Cells = Annotated[
    list[Annotated[list[_Coordinate], Field(min_length=2, max_length=2)]],
    Field(max_length=MOST_CREATURES),
]
Starts = Annotated[
    dict[Annotated[str | None, Ref("creature", optional=True)], _Cells],
    AfterValidator(lambda starts: {name: starts[name] for name in sorted(filter(None, starts))}),
]
"""Without those that are switched off."""


def check_level(value: Any) -> dict[str, str]:
    width, height = value.picture.size
    for x, y in (cell for cells in value["creatures"].values() for cell in cells):
        if x >= width or y >= height:
            last = f"[{width - 1}, {height - 1}]"
            return {"creatures": f"[{x}, {y}] is off the board, whose last cell is {last}."}
    return {}


def clear(herd: Herd) -> None:
    """A new round has a new board, and cancels all timers. Pets, rooms and the tally go on."""
    store, game = herd.store, herd.game
    pets = [each for each in herd if each.owner and herd.kinds[each.kind].travels]
    lasting = ("defeated", "rooms", *(pet.serial for pet in pets))
    kept = {key: store[key] for key in lasting if key in store}
    if pets:
        kept["made"] = store["made"]
    store.clear()
    store.update(kept)
    herd = Herd(game, herd.mod)
    for pet in pets:
        kind = herd.kinds[pet.kind]
        if pet.owner and pet.owner.alive and kind.covers <= min(game.size):
            cell = onto_board(game, kind, pet.owner.tail)
            herd.put(pet := life.standing(Ways(herd), herd, pet._replace(cell=cell, home=cell)))
            herd.wake_at(pet.due_ms)
            changing.equip(herd, pet)


def populate(herd: Herd) -> None:
    game, ways, taken = herd.game, Ways(herd), Counter[Cell]()
    is_a_return = _recall(herd)
    for name, cells in game.level["creatures"].items() if game.level and not is_a_return else ():
        for x, y in cells:
            life.release(ways, herd, herd.kinds[name], (x, y), None, None)
    for kind in herd.kinds.values():
        if not kind.count or kind.ruleset not in (None, *game.rules.lineage):
            continue
        if kind.owned:
            _give_to_each_snake(ways, herd, kind)
        if kind.owned or is_a_return:
            continue
        tiles = sorted(tile.cell for tile in game.find(kind.starts_on)) if kind.starts_on else []
        for _ in range(min(round(game.calculate(kind.count)), MOST_CREATURES - len(herd.rows))):
            if not game.spend(len(tiles) // 4, kind):
                break
            if kind.starts_on:
                cell = min(tiles, key=taken.__getitem__, default=None)
            else:
                cell = life.far_cell(herd, kind)
            if cell:
                taken[cell] += 1
                life.release(ways, herd, kind, cell, None, None)


def _give_to_each_snake(ways: Ways, herd: Herd, kind: Any) -> None:
    """Those that have travelled with it count."""
    for snake in (each for each in herd.game.snakes if each.alive and not each.follows):
        has = sum(each.owner is snake and each.born_as == kind.id for each in herd)
        for _ in range(min(round(herd.game.calculate(kind.count, snake)) - has, MOST_CREATURES)):
            life.release(ways, herd, kind, snake.tail, snake, None)


def bring_up_to_date(herd: Herd) -> None:
    """An edit may have renamed a kind, taken it away, or given it health, timers or a size."""

    def id_now(name: str) -> str | None:
        try:
            return str(herd.game.catalog.get("creature", name).id)
        except GlowsnakeError:
            return None

    for each in herd:
        kind, born_as = id_now(each.kind), id_now(each.born_as)
        if not (kind and born_as) or herd.kinds[kind].covers > min(herd.game.size):
            herd.remove(each)
            continue
        if "health" in (state := herd.state(each.serial)):
            state["life"] = id_now(state["life"]) or kind
            state["first"] = id_now(state["first"]) or kind
        cell = onto_board(herd.game, herd.kinds[kind], each.cell)
        herd.put(each := each._replace(kind=kind, born_as=born_as, cell=cell))
        changing.equip(herd, each)
    if defeated := herd.store.get("defeated"):
        herd.store["defeated"] = {id_now(name) or name: count for name, count in defeated.items()}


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
        left.append(
            (kind.id, cell, {key: value for key, value in state.items() if key in _REMEMBERED})
        )
    herd.store.setdefault("rooms", {})[level.id] = left


def _recall(herd: Herd) -> bool:
    """Bring back those that were left here. False if the level has no such memory."""
    level, ways = herd.game.level, Ways(herd)
    if not level or (left := herd.store.get("rooms", {}).pop(level.id, None)) is None:
        return False
    for kind, cell, state in left:
        names = {kind, state.get("life", kind), state.get("first", kind)}
        if names <= herd.kinds.keys():  # an edit may have taken one away
            life.release(ways, herd, herd.kinds[kind], cell, None, None, state=state)
    return True
