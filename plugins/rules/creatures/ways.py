"""Which way a creature goes next."""

from typing import Any

from glowsnake import Cell, Direction, Game, Item, Snake

from .herd import Creature, Herd, is_friend

DIRECTIONS = tuple(Direction)
SEARCHED = 1500
"""The most cells that a search for the way visits. Further off, plain distance is used."""
WORK_OF_A_STEP = 3
Exits = list[tuple[Direction, Cell]]


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def stops(item: Item, kind: Any) -> bool:
    return getattr(item.content, "stands", False) and not item.faint and item.id not in kind.passes


class Ways:
    """Finds creatures' moves for one instant. Creatures with the same target share one search."""

    def __init__(self, herd: Herd) -> None:
        self.game: Game = herd.game
        self._herd = herd
        self._exits: dict[tuple[Any, Cell], Exits] = {}
        self._searches: dict[tuple[Any, Cell], tuple[dict[Cell, int], list[Cell]]] = {}
        self._aims: dict[tuple[str, Snake | None], list[Cell]] = {}

    def exits(self, kind: Any, cell: Cell) -> Exits:
        if (key := (kind.passes, cell)) not in self._exits:
            self._exits[key] = exits = []
            for way in DIRECTIONS:
                near = self.game.next_cell(cell, way)
                if near and not any(stops(item, kind) for item in self.game.items_at(near)):
                    exits.append((way, near))
        return self._exits[key]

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
        choices = self.choices(kind, creature.cell, creature.came)
        if len(choices) < 2:
            return choices[0][0] if choices else None
        aim = self._aim(creature, kind)
        if aim and not (kind.strays and random.random() < kind.strays):
            far = self._distances(kind, aim, [cell for _, cell in choices])
            best = max(far) if kind.moves == "flee" else min(far)
            choices = [each for each, moves in zip(choices, far, strict=True) if moves == best]
        return random.choice(choices)[0]

    def _aim(self, creature: Creature, kind: Any) -> Cell | None:
        if kind.moves not in ("chase", "flee"):
            return creature.home if kind.moves == "home" else None
        if (key := (kind.id, creature.owner)) not in self._aims:
            snakes = [s for s in self.game.snakes if s.alive and not is_friend(creature, s)]
            if kind.aims_at == "food":
                self._aims[key] = sorted(food.cell for food in self.game.foods)
            elif kind.aims_at == "tail":
                self._aims[key] = [snake.tail for snake in snakes]
            else:
                self._aims[key] = [self._ahead(snake, kind) for snake in snakes]
        self.game.spend(WORK_OF_A_STEP * len(self._aims[key]))
        aim = min(self._aims[key], key=lambda cell: distance(cell, creature.cell), default=None)
        return aim if aim and distance(aim, creature.cell) <= kind.sight else None

    def _ahead(self, snake: Snake, kind: Any) -> Cell:
        cell = snake.head
        self.game.spend(WORK_OF_A_STEP * kind.ahead)
        for _ in range(kind.ahead):
            cell = dict(self.exits(kind, cell)).get(snake.heading, cell)
        return cell

    def _distances(self, kind: Any, aim: Cell, cells: list[Cell]) -> list[int]:
        """Searches out from the aim, only as far as these cells."""
        moves, ring = self._searches.setdefault((kind.passes, aim), ({aim: 0}, [aim]))
        while ring and len(moves) < SEARCHED and not all(cell in moves for cell in cells):
            last, ring[:] = list(ring), []
            self.game.spend(WORK_OF_A_STEP * len(last))
            for cell in last:
                for _, near in self.exits(kind, cell):
                    if near not in moves:
                        moves[near] = moves[cell] + 1
                        ring.append(near)
        return [moves.get(cell, SEARCHED + distance(cell, aim)) for cell in cells]
