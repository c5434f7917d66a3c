"""Which way a creature goes next."""

from functools import cached_property
from typing import Any, NamedTuple

from glowsnake import Cell, Direction, Game, Item, Snake

from .herd import QUICKEST_MS, Creature, Herd, is_friend

DIRECTIONS = tuple(Direction)
SEARCHED = 1500
"""The most cells that a search for the way visits. Further off, plain distance is used."""
WORK_OF_A_STEP = 3
_SNAKES = ("head", "tail", "owner")
_PLAIN_AIMS = (("head",), ("tail",), ("food",))
"""With these alone, a creature never stops and never turns back for its aim."""
Exits = list[tuple[Direction, Cell]]


class Trail(NamedTuple):
    """What a creature follows: a creature, or a snake's tail."""

    cell: Cell
    is_leaving: bool
    due_ms: int


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def stops(item: Item, kind: Any) -> bool:
    return item.stands and not item.faint and item.id not in kind.passes


def onto_board(game: Game, kind: Any, cell: Cell) -> Cell:
    """The nearest cell at which all of a large creature is on the board."""
    if kind.covers == 1:
        return cell
    x, y = (
        min(max(min(at, side - 1 - kind.span[-1]), -kind.span[0]), side - 1)
        for at, side in zip(cell, game.size, strict=True)
    )
    return x, y


def step(game: Game, kind: Any, cell: Cell, way: Direction) -> tuple[Cell | None, list[Cell]]:
    """Where a move leads, or None at the edge; and the cells that it newly covers.

    A large creature crosses no wrapping edge and no portal, which would tear it apart.
    """
    if kind.covers == 1:
        near = game.next_cell(cell, way)
        return near, [near] if near else []
    (x, y), (width, height), span = way.beyond(cell), game.size, kind.span
    across = [span[-1] if way.dx > 0 else span[0]] if way.dx else span
    down = [span[-1] if way.dy > 0 else span[0]] if way.dy else span
    front = [(x + dx, y + dy) for dy in down for dx in across]
    if all(0 <= fx < width and 0 <= fy < height for fx, fy in front):
        return (x, y), front
    return None, []


def toward(start: Cell, aim: Cell) -> Direction:
    return max(DIRECTIONS, key=lambda w: w.dx * (aim[0] - start[0]) + w.dy * (aim[1] - start[1]))


class Ways:
    """Finds creatures' moves for one instant. Creatures with the same target share one search."""

    def __init__(self, herd: Herd) -> None:
        self.game: Game = herd.game
        self._herd = herd
        self._exits: dict[tuple[Any, Cell], Exits] = {}
        self._searches: dict[tuple[Any, Cell], tuple[dict[Cell, int], list[Cell]]] = {}
        self._aims: dict[tuple[str, str, Snake | None], list[tuple[Cell, int]]] = {}

    def exits(self, kind: Any, cell: Cell) -> Exits:
        if (key := (kind.gait, cell)) not in self._exits:
            self._exits[key] = exits = []
            if kind.covers > 1:
                self.game.spend(WORK_OF_A_STEP * len(DIRECTIONS) * kind.covers)
            for way in DIRECTIONS:
                near, front = step(self.game, kind, cell, way)
                if near and self.is_open(kind, front):
                    exits.append((way, near))
        return self._exits[key]

    def is_open(self, kind: Any, cells: list[Cell]) -> bool:
        for cell in cells:
            for item in self.game.items_at(cell):
                if stops(item, kind):
                    return False
        return not self.is_fenced(kind, cells)

    def is_fenced(self, kind: Any, cells: list[Cell]) -> bool:
        return kind.fenced and not self._bodies.isdisjoint(cells)

    @cached_property
    def _bodies(self) -> set[Cell]:
        return {cell for snake in self.game.snakes if snake.alive for cell in snake.body[1:]}

    def choices(self, kind: Any, cell: Cell, came: Direction | None) -> Exits:
        """The moves that it could make. Only a dead end, or the way home, turns it round."""
        if kind.moves == "still":
            return []
        exits, back = self.exits(kind, cell), came and came.opposite
        if came and kind.moves in ("straight", "patrol"):
            onward = [each for each in exits if each[0] is came]
            return onward or [each for each in exits if each[0] is back and kind.moves == "patrol"]
        return [each for each in exits if each[0] is not back or kind.moves == "home"] or exits

    def choose(self, creature: Creature) -> Direction | None:
        kind, random = self._herd.kinds[creature.kind], self._herd.mod.random
        if kind.moves == "straight" and creature.came:
            return creature.came  # into a wall too, which it may break
        if kind.moves == "bounce":
            return creature.came or random.choice(DIRECTIONS)
        if kind.moves == "follow" and (trail := self._trail(creature)):
            return self._behind(creature, trail)
        choices = self.choices(kind, creature.cell, creature.came)
        is_choosy = kind.moves == "chase" and (kind.keeps or kind.aims_at not in _PLAIN_AIMS)
        if len(choices) < 2 and not is_choosy:
            return choices[0][0] if choices else None
        name, aim = self.aim(creature)
        if is_choosy and aim:
            gap = distance(aim, creature.cell)
            if kind.keeps and name in _SNAKES and gap <= kind.keeps:
                return None
            if gap == 1 and kind.covers == 1 and name not in _SNAKES:
                return toward(creature.cell, aim)  # even backward, or into a wall to gnaw at it
        if not choices:
            return None
        if aim and not (kind.strays and random.random() < kind.strays):
            far = self._distances(kind, aim, [cell for _, cell in choices])
            best = max(far) if kind.moves == "flee" else min(far)
            choices = [each for each, moves in zip(choices, far, strict=True) if moves == best]
        return random.choice(choices)[0]

    def across(self, came: Direction, before: Direction | None) -> Direction:
        """A diagonal is a step across and a step up or down in turn: it repeats the one before."""
        sideways = [way for way in DIRECTIONS if way not in (came, came.opposite)]
        return before if before and before in sideways else self._herd.mod.random.choice(sideways)

    def _trail(self, creature: Creature) -> Trail | None:
        """One that has yet to move in this instant counts as where it is about to be."""
        now = self.game.now_ms
        if leader := self._herd.leader(creature):
            cell, way = leader.cell, leader.going
            if way and leader.due_ms <= now:
                cell = dict(self.exits(self._herd.kinds[leader.kind], cell)).get(way, cell)
            return Trail(cell, way is not None, leader.due_ms)
        if (owner := creature.owner) and owner.alive:
            is_leaving = not (owner.frozen or owner.growth)
            is_due = is_leaving and owner.due_ms <= now and owner.length > 1
            return Trail(owner.body[-2] if is_due else owner.tail, is_leaving, owner.due_ms)
        return None

    def _behind(self, creature: Creature, trail: Trail) -> Direction | None:
        kind, aim = self._herd.kinds[creature.kind], trail.cell
        exits = self.exits(kind, creature.cell)
        if aim == creature.cell or not exits:
            return None
        if way := next((way for way, cell in exits if cell == aim), None):
            return way if trail.is_leaving else None
        far = self._distances(kind, aim, [cell for _, cell in exits])
        return exits[far.index(min(far))][0]

    def in_step(self, creature: Creature) -> Creature:
        """A follower hurries while there is a gap, and then moves when the one ahead does."""
        if not (trail := self._trail(creature)):
            return creature
        exits = self.exits(self._herd.kinds[creature.kind], creature.cell)
        now, due_ms = self.game.now_ms, creature.due_ms
        if trail.cell not in (creature.cell, *(cell for _, cell in exits)):
            due_ms = now + max((due_ms - now) // 2, QUICKEST_MS)
        elif trail.due_ms > now:
            due_ms = min(due_ms, trail.due_ms)
        return creature._replace(due_ms=due_ms)

    def aim(self, creature: Creature) -> tuple[str, Cell | None]:
        """Which of its aims it has in sight, and where."""
        kind = self._herd.kinds[creature.kind]
        if kind.moves not in ("chase", "flee"):
            return "", creature.home if kind.moves == "home" else None
        for name in kind.aims_at:
            aim = self.nearest(creature, name)
            if aim and (name == "owner" or distance(aim, creature.cell) <= kind.sight):
                return name, aim
        return "", None

    def nearest(self, creature: Creature, name: str) -> Cell | None:
        if (key := (creature.kind, name, creature.owner)) not in self._aims:
            self._aims[key] = self._targets(creature, name)
        self.game.spend(WORK_OF_A_STEP * len(self._aims[key]))
        cells = (cell for cell, serial in self._aims[key] if serial != creature.serial)
        return min(cells, key=lambda cell: distance(cell, creature.cell), default=None)

    def _targets(self, creature: Creature, name: str) -> list[tuple[Cell, int]]:
        """Cells, each with the serial of the creature that is there, or 0."""
        game, herd, kind = self.game, self._herd, self._herd.kinds[creature.kind]
        snakes = [s for s in game.snakes if s.alive and not is_friend(creature, s)]
        if name == "owner":
            snakes = [creature.owner] if creature.owner and creature.owner.alive else []
        if name in _SNAKES:
            return [(s.tail if name == "tail" else self._ahead(s, kind), 0) for s in snakes]
        if name == "food":
            return sorted((food.cell, 0) for food in game.foods)
        found = (
            [(each.cell, each.serial) for each in herd.named(name)] if name in herd.kinds else []
        )
        if any(name in game.catalog.content(sort) for sort in ("food", "tile")):
            found += [(item.cell, 0) for item in game.find(name) if not item.faint]
        return sorted(found)

    def _ahead(self, snake: Snake, kind: Any) -> Cell:
        cell = snake.head
        self.game.spend(WORK_OF_A_STEP * kind.ahead)
        for _ in range(kind.ahead):
            cell = dict(self.exits(kind, cell)).get(snake.heading, cell)
        return cell

    def _distances(self, kind: Any, aim: Cell, cells: list[Cell]) -> list[int]:
        """Searches out from the aim, only as far as these cells."""
        aim = onto_board(self.game, kind, aim)
        moves, ring = self._searches.setdefault((kind.gait, aim), ({aim: 0}, [aim]))
        while ring and len(moves) < SEARCHED and not all(cell in moves for cell in cells):
            last, ring[:] = list(ring), []
            # One search of a large creature is long, so it must not go on past the budget.
            if not self.game.spend(WORK_OF_A_STEP * len(last), kind if kind.covers > 1 else None):
                break
            for cell in last:
                for _, near in self.exits(kind, cell):
                    if near not in moves:
                        moves[near] = moves[cell] + 1
                        ring.append(near)
        return [moves.get(cell, SEARCHED + distance(cell, aim)) for cell in cells]
