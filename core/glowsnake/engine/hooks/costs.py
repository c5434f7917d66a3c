"""What the engine's work costs, in the units of a mod's budget.

Wherever the engine works, it adds to `guard.work`, and the guard charges that to the mod whose
effect or entry is running. `benchmarks/budget.py` shows how long a whole budget takes to spend.
These numbers decide when a mod is silenced, so a change to one needs a new rules version.
"""

from glowsnake.engine.state.board import Board

LOOK = 3
"""A query of one cell or one name, or a use of a store."""
LISTED = 3
"""Each item or segment in a list that is handed out, since the caller will go through it."""
VERB = 6
CALL = 10
EVENT = 40
"""Putting an event to an entry that reacts to it."""
READING = 45
"""Checking one effect that is given as a table."""
FORMULA = 10
"""And one for each of its characters."""
CHANCE = 8
ITEM = 12
"""Making or removing one."""
REFILL = 80
"""Dealing one food."""
TIMER = 20
SEGMENT = 4
"""Lifting one and laying it again."""
VIEW = 200
_TRY = 5
_SEAT = 600


def of_item(board: Board, part_of: int | None) -> int:
    """Adding or removing an item. The other parts of its whole are sorted again."""
    return ITEM + len(board.parts.get(part_of, ())) if part_of else ITEM


def of_search(board: Board) -> int:
    """`Board.free_cell`, on average. It tries cells at random, and at last lists all of them."""
    cells, free = board.width * board.height, board.room - len(board.bodies)
    if board.room == 0:
        return LOOK
    return min(_TRY * cells // max(free, 1), 2 * cells)


def of_seating(board: Board, length: int) -> int:
    """Finding a safe place for a snake, and coiling it there."""
    return _SEAT + 32 * of_search(board) + 3 * SEGMENT * length


def of_view(board: Board) -> int:
    tiles = len(board.solids) + len(board.floors)
    return VIEW + ITEM * len(board.foods) + tiles + len(board.bodies)
