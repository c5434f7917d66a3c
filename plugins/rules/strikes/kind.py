"""`[strike.NAME]`, and the cells that one hits."""

from typing import Annotated, Literal

from pydantic import Field

from glowsnake import AtHand, Cell, Color, Direction, Effects, Game, Icon, Ref, Seconds, Table

LONGEST = 512
WIDEST_AREA = 32


class Strike(Table):
    """Cells that light up as a warning, and are then hit."""

    shape: Literal["square", "circle", "ring", "row", "column", "cross", "beam"] = Field(
        default="square", description="A beam goes toward the nearest head, and a wall stops it."
    )
    reach: int | None = Field(
        default=None,
        ge=0,
        le=LONGEST,
        description="Cells from its middle. Default: 1; a line has no end."
        f" An area reaches {WIDEST_AREA} at most.",
    )
    width: int = Field(default=1, ge=1, le=9, description="Of a line or a ring, in cells.")
    warns_s: Seconds = Field(default=1, description="How long the cells show before they are hit.")
    color: Color = Field(default="#ff4d5e", description="Of the warning and the flash.")
    icon: Icon | None = Field(default=None, description="Shown in the middle of the warning.")
    sound: Annotated[str | None, Ref("sound", optional=True)] = Field(
        default=None, description="Played as it hits."
    )

    effects: Annotated[Effects, AtHand()] = Field(
        default=(), description="For each snake whose head is hit."
    )
    at_body: Annotated[Effects, AtHand()] = Field(
        default=(), description="For each other snake that has a segment there."
    )
    at_creature: Annotated[Effects, AtHand(gives=("creature",))] = Field(
        default=(), description="As each creature that is hit, for the snake that set it off."
    )
    at_item: Annotated[
        dict[Annotated[str, Ref("item")], Effects], AtHand(gives=("source", "placed", "food"))
    ] = Field(default={}, description="By food or tile that is hit: effects for that snake.")
    at_end: Annotated[Effects, AtHand()] = Field(
        default=(), description="Last, at its middle, for that snake."
    )
    leaves: Annotated[str | None, Ref("item", optional=True)] = Field(
        default=None, description="A food or a tile, placed on each cell where it fits."
    )


def cells_of(game: Game, strike: Strike, middle: Cell, way: Direction) -> list[Cell]:
    (x, y), (width, height) = middle, game.size
    lanes = range(-((strike.width - 1) // 2), strike.width // 2 + 1)
    length = min(LONGEST if strike.reach is None else strike.reach, max(width, height))
    along = range(-length, length + 1)
    if strike.shape == "beam":
        starts = [(x + lane * abs(way.dy), y + lane * abs(way.dx)) for lane in lanes]
        cells = [cell for start in starts for cell in _ray(game, start, way, length)]
    elif strike.shape in ("row", "column", "cross"):
        row = [(x + step, y + lane) for lane in lanes for step in along]
        column = [(x + lane, y + step) for lane in lanes for step in along]
        cells = {"row": row, "column": column, "cross": row + column}[strike.shape]
    else:
        cells = [(x + dx, y + dy) for dx, dy in _area(strike)]
    game.spend(2 * (len(cells) + len(along) * len(lanes)), strike)
    return [c for c in dict.fromkeys(cells) if 0 <= c[0] < width and 0 <= c[1] < height]


def _area(strike: Strike) -> list[Cell]:
    reach = 1 if strike.reach is None else min(strike.reach, WIDEST_AREA)
    span = range(-reach, reach + 1)
    offsets = [(dx, dy) for dy in span for dx in span]
    if strike.shape == "square":
        return offsets
    hole = reach - strike.width + 0.5 if strike.shape == "ring" else -1
    return [(dx, dy) for dx, dy in offsets if hole <= (dx * dx + dy * dy) ** 0.5 < reach + 0.5]


def _ray(game: Game, cell: Cell, way: Direction, length: int) -> list[Cell]:
    """Up to the first wall, which is hit too."""
    cells = []
    for _ in range(length):
        cells.append(cell := way.beyond(cell))
        if any(item.stands and not item.faint for item in game.items_at(cell)):
            break
    return cells


def check_strike(value: Strike) -> dict[str, str]:
    if value.shape in ("square", "circle"):
        return {"width": "a square or a circle is sized by reach."}
    return {}
