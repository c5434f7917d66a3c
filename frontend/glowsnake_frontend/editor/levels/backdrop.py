"""Shows a drawing as a scene, so that it looks just as it will in play."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from glowsnake import Cell, Direction, Game, Scene, SceneItem, SceneMark
from glowsnake_frontend.editor.levels.drawing import Drawing
from glowsnake_frontend.editor.levels.things import Things
from glowsnake_frontend.editor.overlay import Flaws
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.player.draft import Draft

_FIRST_ID = 2**32  # clear of the items that the game itself has
_MOST_MARKS = 2000
_MOST_CELLS = 64 * 64  # on a larger board, the search for flaws would hold up the next stroke
_WAYS = {way.letter: way for way in Direction}


class Backdrop:
    def __init__(self, things: Things, colors: Sequence[str]) -> None:
        self.things, self.colors = things, colors
        self._sampler = things.catalog.new_game("", seats=[HUMAN], seed=0)
        self._samples: dict[str, SceneItem | None] = {}
        self._items: dict[tuple[Cell, str], SceneItem] = {}
        self._ids = count(_FIRST_ID)
        self._last: tuple[Drawing, Scene] | None = None

    def scene(self, drawing: Drawing, empty: Scene) -> Scene:
        """`empty` is that of a game with the level's size and rules."""
        if not self._last or self._last[0] is not drawing or self._last[1].theme != empty.theme:
            self._last = drawing, self._compose(drawing, empty)
        return self._last[1]

    def _sample(self, full_id: str) -> SceneItem | None:
        """How the game shows a food or a tile."""
        if full_id not in self._samples:
            game, content = self._sampler, self.things.items.get(full_id)
            owner = game.snakes[0] if getattr(content, "owned", False) else None
            item = content and game.place(full_id, (0, 0), owner=owner)
            scene = game.scene()
            shown = (each for each in (*scene.tiles, *scene.foods) if each.cell == (0, 0))
            self._samples[full_id] = next(shown, None)
            if item:
                game.remove(item)
        return self._samples[full_id]

    def _compose(self, drawing: Drawing, empty: Scene) -> Scene:
        known, self._items = self._items, {}
        tiles = [tile for tile in empty.tiles if tile.cell not in drawing.ground]
        foods, marks = list[SceneItem](), list[SceneMark]()
        all_foods = self.things.catalog.content("food")
        unknown = SceneMark((0, 0), None, "?", empty.theme.dim_text, 0.8, 1)
        for cell, (full_id, _, _) in drawing.ground.items():
            if not (sample := self._sample(full_id)):
                marks.append(replace(unknown, at=cell))
                continue
            item = self._items[cell, full_id] = known.get((cell, full_id)) or replace(
                sample, id=next(self._ids), cell=cell, expires_ms=None
            )
            (foods if full_id in all_foods else tiles).append(item)
        for cell, here in drawing.figures.items():
            token = self.things.tokens.get(here[-1])
            look = token and SceneMark(cell, token.icon[0], None, token.color, token.size, 1)
            marks.append(look or replace(unknown, at=cell))
        snakes = tuple(
            replace(
                empty.snakes[0],
                seat=seat,
                color=self.colors[seat] if seat else empty.snakes[0].color,
                body=tuple(body.cells),
                ways=body.ways,
                looking=_WAYS[body.ways[0]],
                vacated=None,
                progress=1,
                tints=(),
                segments=(),
                shimmer=False,
                blink=False,
            )
            for seat, body in sorted(drawing.snakes.items())
        )
        return replace(
            empty,
            tiles=tuple(tiles),
            foods=tuple(foods),
            snakes=snakes,
            marks=tuple(marks[:_MOST_MARKS]),
            leader=None,
            darkness=0,
            events=(),
            choice=None,
        )

    def flaws(self, drawing: Drawing) -> Flaws:
        """Found in a game that has the drawing's tiles."""
        alone = [cells[0] for cells in drawing.pairs() if len(cells) == 1]
        if math.prod(drawing.size) > _MOST_CELLS:
            return Flaws([], [], alone)
        return replace(Flaws.of(self._with_tiles(drawing)), unpaired=alone)

    def _with_tiles(self, drawing: Drawing) -> Game:
        game, tiles = self.things.game.fork(), self.things.catalog.content("tile")
        twins = drawing.twins()
        pieces = [
            (tile.id, tile.cell, None) for tile in game.tiles if tile.cell not in drawing.ground
        ]
        drawn = [
            (p.id, cell, twins.get(cell)) for cell, p in drawing.ground.items() if p.id in tiles
        ]
        return Draft((*pieces, *drawn)).lay_on(game)
