"""A board as the player drew it, apart from the game that is played on it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from glowsnake import Cell, Game, Item

_TRIES = 4  # to move a snake off what was drawn
_Piece = tuple[str, Cell, Cell | None]


class Absent(NamedTuple):
    """A food or tile that is not on the board because it was switched off."""

    id: str
    group: str
    """Linked tiles of one group are a pair."""
    cell: Cell


@dataclass(frozen=True, slots=True)
class Draft:
    pieces: tuple[_Piece, ...] = ()
    """Each item's id, its cell and its twin's cell. Floors come first, and foods last."""
    level: str = ""
    """The id of the level that it was opened from or saved as."""
    unsaved: bool = False
    absent: frozenset[Absent] = frozenset()
    """Switched-off items. They stay in the level wherever nothing else is drawn."""

    @classmethod
    def of(cls, game: Game) -> "Draft":
        level = game.level.id if game.level else ""
        return cls(level=level, absent=absent_from(game)).showing(game)

    def showing(self, game: Game) -> "Draft":
        """This draft with the items on the game's board, except the foods from its spawners."""
        items = [item for item in (*game.tiles, *game.foods) if not is_dealt(game, item)]
        pieces = tuple((i.id, i.cell, i.twin.cell if i.twin else None) for i in items)
        there = {(name, cell) for name, cell, _ in pieces}
        absent = self.with_content_of(game).absent
        absent = frozenset(each for each in absent if (each.id, each.cell) not in there)
        return replace(self, pieces=pieces, absent=absent)

    def with_content_of(self, game: Game) -> "Draft":
        """This draft with the items that the game's mods lack marked as absent."""
        known = _in_play(game)
        gone = {
            Absent(name, str(min(cell, twin)) if twin else "", cell)
            for name, cell, twin in self.pieces
            if name not in known
        }
        pieces = tuple(piece for piece in self.pieces if piece[0] in known)
        return replace(self, pieces=pieces, absent=self.absent | gone)

    def absent_on(self, game: Game) -> list[Absent]:
        """The absent things that a level of this game's size has room for."""
        (width, height), taken = game.size, {cell for _, cell, _ in self.pieces}
        return sorted(
            each
            for each in self.absent
            if each.cell not in taken and each.cell[0] < width and each.cell[1] < height
        )

    def lay_on(self, game: Game) -> Game:
        """Replace a new game's board with this one. What does not fit is left out."""
        for item in (*game.foods, *game.tiles):
            game.remove(item)
        known = _in_play(game)
        left = [piece for piece in self.pieces if piece[0] in known]
        for _ in range(_TRIES):
            left = _place(game, left)
            wanted = {cell for _, cell, _ in left}
            for snake in game.snakes:
                if wanted & set(snake.body):
                    game.move(snake)
        return game


def absent_from(game: Game) -> frozenset[Absent]:
    """The items of the game's level that its mods do not provide."""
    if not game.level:
        return frozenset()
    legend, known = game.catalog.legend(game.level.id), _in_play(game)
    return frozenset(
        Absent(legend[glyph], glyph, cell)
        for cell, glyph in game.level.picture.glyphs()
        if glyph in legend and legend[glyph] not in known
    )


def _in_play(game: Game) -> set[str]:
    return {*game.catalog.content("tile"), *game.catalog.content("food")}


def is_dealt(game: Game, item: Item) -> bool:
    """Whether a spawner placed this food.

    A spawner counts a level's own foods too, but did not place them.
    """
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
