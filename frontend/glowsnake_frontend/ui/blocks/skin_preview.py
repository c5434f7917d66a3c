"""A snake that winds round a small board for ever, to show off a look."""

from dataclasses import replace

from glowsnake import Cell, Direction, Scene, SceneSnake
from glowsnake.blocks import Look

SIZE = (16, 5)
_LAP = "R" * 5 + "D" + "R" * 3 + "U" + "R" * 5 + "DD" + "L" * 13 + "UU"
_LENGTH = 18
_CELLS_A_SECOND = 4
_WAYS = {direction.letter: direction for direction in Direction}


def _lap() -> list[Cell]:
    cells = [(1, 1)]
    for letter in _LAP:
        cells.append(_WAYS[letter].beyond(cells[-1]))
    return cells[1:]


_CELLS = _lap()


def preview_scene(backdrop: Scene, look: Look, usual_color: str, seconds: float) -> Scene:
    """The scene after so many seconds, in the backdrop's theme."""
    moves, progress = divmod(_LENGTH - 1.01 + seconds * _CELLS_A_SECOND, 1)
    places = [(int(moves) - back) % len(_LAP) for back in range(_LENGTH + 1)]
    snake = SceneSnake(
        *(0, "", True, look.color or usual_color, None),
        body=tuple(_CELLS[place] for place in places[:-1]),
        ways="".join(_LAP[place] for place in places[:-1]),
        vacated=_CELLS[places[-1]],
        progress=progress,
        looking=_WAYS[_LAP[places[0]]],
        tints=(),
        shimmer=False,
        blink=False,
        score=0,
        lives=1,
        hud=(),
        skin=look.skin,
    )
    bare = replace(backdrop, tiles=(), foods=(), marks=(), events=(), darkness=0, ended=None)
    return replace(bare, size=SIZE, open_edges=False, snakes=(snake,), leader=0, round=1)
