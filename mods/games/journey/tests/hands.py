"""Plays recorded keys, and holds them to what a person's hands and eyes can do.

- Two keys are at least `BETWEEN_KEYS_MS` apart.
- No key comes within `REACTION_MS` of something new: a room or a food anywhere, and a tile, a
  creature or a warning within `NEAR` cells of the head. What lies behind the head is not
  counted, nor a tile that grows on or beside the body, as spikes do.
"""

import tomllib
from math import dist
from pathlib import Path

from glowsnake import Direction

BETWEEN_KEYS_MS, REACTION_MS, NEAR = 150, 250, 5
BY_LETTER = {way.letter: way for way in Direction}
MOVES = Path(__file__).parent / "moves"


def recordings():
    """By mission: its `seed`, and its `keys` such as "1300:U 1500:rivet"."""
    files = sorted(MOVES.glob("*.toml"))
    return {name: run for file in files for name, run in tomllib.loads(file.read_text()).items()}


def keys_of(recording):
    pairs = (each.split(":", 1) for each in recording["keys"].split())
    return [(int(ms), key) for ms, key in pairs]


class Hands:
    def __init__(self, game):
        self.game, self.pressed = game, []
        self.round, self.round_ms = game.round, 0
        self.first_seen = {}
        """By a creature's serial."""

    @property
    def snake(self):
        return self.game.snakes[0]

    def wait_until(self, ms):
        game = self.game
        while game.now_ms < ms and not game.over:
            game.advance(max(min(ms, self.snake.due_ms) - game.now_ms, 1))
            while game.choice:
                game.choose()
            if game.round != self.round:
                self.round, self.round_ms = game.round, game.now_ms
            for creature in game.emit("creatures_all") or ():
                self.first_seen.setdefault(creature.serial, game.now_ms)

    def why_not_now(self):
        """Why no person could press a key at this instant; None if one could."""
        game = self.game
        since = game.now_ms - REACTION_MS
        if self.pressed and game.now_ms < self.pressed[-1][0] + BETWEEN_KEYS_MS:
            return "too soon after the last key"
        if self.round_ms > since:
            return "a new room"
        if any(food.born_ms > since for food in game.foods):
            return "a new food"
        cells = [tile.cell for tile in game.tiles if tile.born_ms > since]
        cells = [cell for cell in cells if all(dist(cell, c) > 1 for c in self.snake.body[2:])]
        for warning in game.emit("strikes_all") or ():
            cells += warning.cells if warning.since_ms > since else ()
        for creature in game.emit("creatures_all") or ():
            if self.first_seen.get(creature.serial, 0) > since and not creature.owner:
                cells += creature.cells
        return "something new nearby" if any(map(self._is_in_sight, cells)) else None

    def _is_in_sight(self, cell):
        (x, y), way = self.snake.head, self.snake.heading
        dx, dy = cell[0] - x, cell[1] - y
        return max(abs(dx), abs(dy)) <= NEAR and dx * way.dx + dy * way.dy > 0

    def press(self, key):
        self.pressed.append((self.game.now_ms, key))
        if key in BY_LETTER:
            self.game.turn(self.snake, BY_LETTER[key])
        else:
            self.game.act(self.snake, key)

    def play(self, keys):
        for ms, key in keys:
            self.wait_until(ms)
            assert not self.why_not_now(), f"{key} at {ms} ms: {self.why_not_now()}"
            self.press(key)
