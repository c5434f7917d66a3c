"""A board as the player drew it, apart from the game that is played on it."""

from dataclasses import dataclass, replace

from glowsnake import Cell, Game, Item

STARTS = "ABCDEFGH"
_TRIES = 4  # to move a snake off what was drawn
_Piece = tuple[str, Cell, Cell | None]


@dataclass(frozen=True, slots=True)
class Draft:
    pieces: tuple[_Piece, ...] = ()
    """Each item's id, its cell and its twin's cell. Floors come first, and foods last."""
    starts: tuple[Cell, ...] = ()
    """Where the seats start in the saved level, in order."""
    level: str = ""
    """The id of the level that it was opened from or saved as."""
    unsaved: bool = False

    @classmethod
    def of(cls, game: Game) -> "Draft":
        glyphs = game.level.picture.glyphs() if game.level else ()
        starts = sorted((glyph, cell) for cell, glyph in glyphs if glyph in STARTS)
        level = game.level.id if game.level else ""
        return cls((), tuple(cell for _, cell in starts), level).showing(game)

    def showing(self, game: Game) -> "Draft":
        """With the items that are on the game's board, except the foods that its rules dealt."""
        items = [item for item in (*game.tiles, *game.foods) if not is_dealt(game, item)]
        pieces = tuple((i.id, i.cell, i.twin.cell if i.twin else None) for i in items)
        return replace(self, pieces=pieces)

    def lay_on(self, game: Game) -> Game:
        """Replace a new game's board with this one. What does not fit is left out."""
        for item in (*game.foods, *game.tiles):
            game.remove(item)
        known = {*game.catalog.content("tile"), *game.catalog.content("food")}
        left = [piece for piece in self.pieces if piece[0] in known]
        for _ in range(_TRIES):
            left = _place(game, left)
            wanted = {cell for _, cell, _ in left}
            for snake in game.snakes:
                if wanted & set(snake.body):
                    game.move(snake)
        return game


def is_dealt(game: Game, item: Item) -> bool:
    """Whether the rules put it there. A spawner also counts a level's own foods, but deals none."""
    if not (item.spawner and game.level):
        return bool(item.spawner)
    (x, y), (width, height) = item.cell, game.level.picture.size  # its file may have changed
    glyph = game.level.picture.rows[y][x] if x < width and y < height else "."
    if glyph in game.level.legend:
        return game.level.legend[glyph] != item.id
    return glyph != item.content.glyph


def _place(game: Game, pieces: list[_Piece]) -> list[_Piece]:
    """Place what fits, and return the rest."""
    left = []
    # A linked tile pairs with any unpaired one, so whole pairs go first.
    for name, cell, twin in sorted(pieces, key=lambda piece: piece[2] is None):
        if twin and twin < cell:
            continue
        cells = [cell, twin] if twin else [cell]
        if all(game.fits(name, each) for each in cells):
            for each in cells:
                game.place(name, each)
        else:
            left += [(name, cell, twin), *([(name, twin, cell)] if twin else [])]
    return left
