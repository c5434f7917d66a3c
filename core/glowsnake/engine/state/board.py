"""The board: which items and snakes are on each cell."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated, Any

from glowsnake.content.kinds import Food, Tile
from glowsnake.engine.state.chance import Chance
from glowsnake.engine.state.saved import Always, Saved, SavedAs, Whole, Word
from glowsnake.engine.state.snake import Snake
from glowsnake.grid import Cell
from glowsnake.problems import GlowsnakeError


@dataclass(slots=True, eq=False)
class Item:
    """A food or a tile on the board."""

    content: Annotated[Food | Tile, SavedAs("id", always=True)] = field(repr=False)
    """Its entry in the catalog."""
    _cell: Always[tuple[Whole, Whole]]
    serial: Always[Whole]
    """A number that no other item of this game has."""
    born_ms: Saved[Whole] = 0
    expires_ms: Saved[Whole | None] = None
    owner: Saved[Snake | None] = None
    twin: Annotated["Item | None", SavedAs(form="twin")] = field(default=None, repr=False)
    """The other end of a linked tile."""
    part_of: Saved[Whole | None] = None
    """The `serial` of the item with which it leaves the board."""
    _faint: Saved[bool] = False
    _spawner: Saved[Word | None] = None
    """The name of the spawner that counts it."""
    _stores: dict[str, dict[Any, Any]] | None = field(default=None, repr=False)
    """What mods keep about it, by mod. These are saved with the mods' other stores."""

    @property
    def cell(self) -> Cell:
        return self._cell

    @cell.setter
    def cell(self, cell: Cell) -> None:
        raise GlowsnakeError("to move an item, use game.move(item, cell).")

    @property
    def id(self) -> str:
        """Such as `fruit:apple`."""
        return self.content.id

    @property
    def name(self) -> str:
        return self.content.name

    @property
    def stands(self) -> bool:
        """Whether it is a tile that is `solid` or `blocks`, even while it is faint."""
        return isinstance(self.content, Tile) and self.content.stands

    @property
    def faint(self) -> bool:
        """Whether snakes pass over it as if it were not there."""
        return self._faint

    @property
    def spawner(self) -> str | None:
        """The name of the spawner that dealt it, if one did."""
        return self._spawner


@dataclass(slots=True, eq=False, repr=False)
class Board:
    """Three layers of items, and the snakes, which may overlap."""

    width: int
    height: int
    bodies: dict[Cell, tuple[Snake, ...]] = field(default_factory=dict)
    """Each cell's snakes, once for each of their segments on it."""
    foods: dict[Cell, Item] = field(default_factory=dict)
    solids: dict[Cell, Item] = field(default_factory=dict)
    floors: dict[Cell, Item] = field(default_factory=dict)
    kinds: dict[str, int] = field(default_factory=dict)
    spawned: dict[str | None, int] = field(default_factory=dict)
    """How many items there are, by id and by spawner."""
    parts: dict[int, tuple[Item, ...]] = field(default_factory=dict)
    """By the serial of the item that they are part of, oldest first."""
    room: int = field(init=False)
    """The cells with no item. While snakes cover fewer cells, one is certainly free."""
    layout: object = field(init=False)
    """Replaced whenever a tile changes. Caches use it as their key."""
    stamp: object = field(init=False)
    """Replaced whenever a food or a tile changes."""

    def __post_init__(self) -> None:
        self.room = self.width * self.height
        self.layout = self.stamp = object()

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def items(self) -> list[Item]:
        return [*self.floors.values(), *self.solids.values(), *self.foods.values()]

    def item_count(self) -> int:
        return len(self.floors) + len(self.solids) + len(self.foods)

    def tiles_at(self, cell: Cell) -> list[Item]:
        """The solid tile, then the floor, unless they are faint."""
        tiles = []
        if cell in self.solids and not self.solids[cell]._faint:
            tiles.append(self.solids[cell])
        if cell in self.floors and not self.floors[cell]._faint:
            tiles.append(self.floors[cell])
        return tiles

    def layer(self, content: Food | Tile) -> dict[Cell, Item]:
        if isinstance(content, Food):
            return self.foods
        return self.solids if content.stands else self.floors

    def holds(self, item: Item) -> bool:
        return self.layer(item.content).get(item._cell) is item

    def fits(self, content: Food | Tile, cell: Cell, *, under: bool = False) -> bool:
        """A floor needs a cell with no floor. Anything else needs one with at most a floor."""
        if self.layer(content) is self.floors:
            return cell not in self.floors
        return not (
            (cell in self.bodies and not under) or cell in self.foods or cell in self.solids
        )

    def add(self, item: Item) -> None:
        if not self._has_item(item._cell):
            self.room -= 1
        self.layer(item.content)[item._cell] = item
        self._changed(item, 1)

    def remove(self, item: Item) -> None:
        del self.layer(item.content)[item._cell]
        if not self._has_item(item._cell):
            self.room += 1
        self._changed(item, -1)

    def _has_item(self, cell: Cell) -> bool:
        return cell in self.foods or cell in self.solids or cell in self.floors

    def _changed(self, item: Item, more: int) -> None:
        self.spawned[item._spawner] = self.spawned.get(item._spawner, 0) + more
        self.kinds[item.content.id] = self.kinds.get(item.content.id, 0) + more
        if item.part_of:
            self._update_parts(item.part_of, item, added=more > 0)
        self.stamp = object()
        if not isinstance(item.content, Food):
            self.layout = self.stamp

    def _update_parts(self, whole: int, item: Item, *, added: bool) -> None:
        parts = [part for part in self.parts.pop(whole, ()) if part is not item]
        if added:
            parts.append(item)
        if parts:
            self.parts[whole] = tuple(sorted(parts, key=attrgetter("serial")))

    def occupy(self, cell: Cell, snake: Snake) -> None:
        others = self.bodies.get(cell)
        self.bodies[cell] = (*others, snake) if others else snake._alone

    def vacate(self, cell: Cell, snake: Snake) -> None:
        snakes = self.bodies.pop(cell)
        if len(snakes) > 1:
            index = snakes.index(snake)
            self.bodies[cell] = snakes[:index] + snakes[index + 1 :]

    def shift(self, snake: Snake, entered: Cell, left: Cell) -> None:
        """`occupy` one cell and `vacate` another, as nearly every move does."""
        bodies = self.bodies
        if entered not in bodies and bodies[left] is snake._alone:
            bodies[entered] = bodies.pop(left)
        else:
            self.occupy(entered, snake)
            self.vacate(left, snake)

    def is_free(self, cell: Cell) -> bool:
        return not (
            cell in self.bodies or cell in self.foods or cell in self.solids or cell in self.floors
        )

    def is_clear(self, cell: Cell) -> bool:
        """Whether a cell is on the board, and has at most a food on it."""
        x, y = cell
        if not (0 <= x < self.width and 0 <= y < self.height):
            return False
        return not (cell in self.bodies or cell in self.solids or cell in self.floors)

    def is_full(self) -> bool:
        if len(self.bodies) < self.room:
            return False
        return self.room == 0 or self.room == sum(not self._has_item(cell) for cell in self.bodies)

    def free_cell(self, random: Chance) -> Cell | None:
        """A uniformly random free cell. It depends only on the board, not on its history."""
        if self.is_full():
            return None
        cells = self.width * self.height
        for _ in range(cells // 8 + 1):
            y, x = divmod(random.below(cells), self.width)
            if self.is_free((x, y)):
                return (x, y)
        return random.choice([cell for cell in self.cells() if self.is_free(cell)])
