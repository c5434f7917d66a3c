"""Which key to press next, from a mission's aims. `record.py` describes them."""

from collections import deque
from math import dist

from glowsnake import DEADLY, Direction

SHOT_RANGE = 9
WARY_MOVES = 3
"""Creatures move, so only those that are this near are steered round."""


def next_key(game, aims):
    """A direction's letter, an action, or None to go straight on."""
    snake = game.snakes[0]
    route = Route(game)
    for aim in aims:
        if "level" in aim and game.level.id != f"journey:{aim['level']}":
            continue
        if "if" in aim and not game.calculate(f"journey: {aim['if']}", snake):
            continue
        if "to" not in aim:
            return aim["press"] if "press" in aim else game.ask_ai(snake).letter
        goals = set(route.goals(aim))
        if "shoot" in aim and (snake.head, snake.heading) in goals and route.is_safe(snake.heading):
            return aim["shoot"]
        if goals and (way := route.first_move(goals)):
            return way.letter
    safe = sorted(route.safe_ways(), key=lambda way: way is not snake.heading)
    return safe[0].letter if safe else None


class Route:
    def __init__(self, game):
        self.game, self.snake = game, game.snakes[0]
        self.view = game.view(self.snake)
        self.creatures = game.emit("creatures_all") or ()
        self.warned = {}
        for warning in game.emit("strikes_all") or ():
            move = -((self.snake.due_ms - warning.due_ms) // self.snake.interval_ms)
            for cell in warning.cells:
                self.warned.setdefault(cell, set()).add(move)

    def is_safe(self, way):
        option = self.view.option(way)
        return not (option.deadly or option.blocked or self._harms(option.cell, 1))

    def safe_ways(self):
        return [each.direction for each in self.view.options() if self.is_safe(each.direction)]

    def things(self, name):
        """The cells of each food, tile or creature of this name, and the way that it faces."""
        if isinstance(name, list):
            return [([tuple(name)], None)]
        if name == "food":
            return [([cell], None) for cell, worth in self.view.foods.items() if worth > 0]
        if f"journey:{name}" in self.game.catalog.content("creature"):
            own = (each for each in self.creatures if each.id == f"journey:{name}")
            return [(each.cells, each.heading) for each in own]
        return [([item.cell], None) for item in self.game.find(name)]

    def goals(self, aim):
        """Each is a cell, and the way that the head must be going as it gets there."""
        dx, dy = aim.get("by", (0, 0))
        for cells, facing in self.things(aim["to"]):
            if "at" in aim and tuple(aim["at"]) not in cells:
                continue
            if not self._is_placed_as_asked(aim, cells[len(cells) // 2]):
                continue
            going = aim.get("going")
            ways = [facing] if going == "its way" else [Direction(going)] if going else Direction
            for way in filter(None, ways):
                if "hits" in aim and not self._rolls_into(cells[0], way, aim["hits"]):
                    continue
                for x, y in cells:
                    cell = (x + dx, y + dy)
                    yield from self._line_of_fire(cell, way) if "shoot" in aim else [(cell, way)]

    def _is_placed_as_asked(self, aim, cell):
        if "beyond" in aim and dist(cell, self.snake.head) <= aim["beyond"]:
            return False
        if "near" not in aim:
            return True
        name, reach = aim["near"]
        return any(dist(cell, each) <= reach for cells, _ in self.things(name) for each in cells)

    def _rolls_into(self, cell, way, name):
        targets = {each for cells, _ in self.things(name) for each in cells}
        for _ in range(sum(self.game.size)):
            if (cell := way.beyond(cell)) in targets:
                return True
            for item in self._items_at(cell):
                if item.stands:
                    return False
                way = _carries(item) or way
        return False

    def _line_of_fire(self, cell, way):
        for gap in range(1, SHOT_RANGE):
            cell = way.opposite.beyond(cell)
            if any(item.stands for item in self._items_at(cell)):
                return
            if gap > 2:
                yield cell, way

    def _items_at(self, cell):
        (x, y), (width, height) = cell, self.game.size
        return self.game.items_at(cell) if 0 <= x < width and 0 <= y < height else ()

    def _reflection_crashes(self, cell):
        """With the twist `mirror`, a second snake goes to the opposite cell."""
        if not any(each.follows for each in self.game.snakes):
            return False
        image = tuple(side - 1 - at for side, at in zip(self.game.size, cell, strict=True))
        is_walled = any(item.stands for item in self._items_at(image))
        return is_walled or dist(image, cell) < 2

    def _harms(self, cell, move):
        if self._reflection_crashes(cell):
            return True
        if move in self.warned.get(cell, ()):
            return True
        harm = self.view.hazards.get(cell, 0)
        if harm <= DEADLY and self.game.items_at(cell):
            return True
        return harm < 0 and move <= WARY_MOVES and cell not in self.warned

    def first_move(self, goals):
        """Of the shortest way to any of them."""
        snake, exits, bodies = self.snake, self.view.exits, self.view.bodies
        carried, doors = {}, set()
        for tile in self.game.tiles:
            if way := _carries(tile):
                carried[tile.cell] = way
            elif tile.id == "journey:door":
                doors.add(tile.cell)
        queue, seen = deque([(snake.head, snake.heading, None, 1)]), set()
        while queue:
            cell, heading, first, move = queue.popleft()
            back = heading.opposite
            leads = dict(exits[cell])
            forced = carried.get(cell)
            for way in [forced] if forced and forced is not back else (heading, *_SIDES[heading]):
                near = leads.get(way) or way.beyond(cell)
                if (near, way) in seen or bodies.get(near, 0) > move:
                    continue
                if carried.get(near) is way.opposite:
                    continue
                if (near, way) in goals and move not in self.warned.get(near, ()):
                    return first or way
                if way in leads and near not in doors and not self._harms(near, move):
                    seen.add((near, way))
                    queue.append((near, way, first or way, move + 1))
        return None


def _carries(tile):
    return _BY_WORD.get(tile.id.rpartition("_")[2])


_BY_WORD = {way.value: way for way in Direction}
_SIDES = {way: [w for w in Direction if w not in (way, way.opposite)] for way in Direction}
