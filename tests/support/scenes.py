"""Scenes made by hand, so that the renderer is tested apart from the game."""

from dataclasses import replace

from glowsnake import Direction, Scene, SceneEvent, SceneItem, SceneSnake, SceneTheme

NEON = SceneTheme(
    "#000000", "#000000", "#101010", "#0000ff", "#ffffff", "#808080", 1, 1, None, None
)
FLAT = replace(NEON, glow=0)

_WAYS = {direction.letter: direction for direction in Direction}


def scene(**changes):
    empty = Scene(
        title="Test",
        size=(12, 8),
        open_edges=False,
        theme=FLAT,
        now_ms=0,
        time_left_ms=None,
        round=1,
        tiles=(),
        foods=(),
        snakes=(),
        leader=None,
        marks=(),
        darkness=0,
        lights=(),
        hud=(),
        events=(),
        ended=None,
        winners=(),
    )
    return replace(empty, **changes)


def snake(*body, ways=None, **changes):
    """A green snake, head first, that heads right unless `ways` says otherwise."""
    ways = ways or "R" * len(body)
    plain = SceneSnake(
        seat=0,
        name="Ada",
        human=True,
        color="#00ff00",
        mark=None,
        body=body,
        ways=ways,
        vacated=None,
        progress=1,
        looking=_WAYS[ways[0]] if ways else Direction.RIGHT,
        tints=(),
        shimmer=False,
        blink=False,
        score=0,
        lives=1,
        hud=(),
    )
    return replace(plain, **changes)


def item(cell, **changes):
    """A red square icon."""
    plain = SceneItem(
        hash(cell) % 10**6, cell, "icon", "square", "#ff0000", 0, None, 0, None, False
    )
    return replace(plain, **changes)


def event(kind, *cells, **changes):
    return replace(SceneEvent(1, 0, kind, cells, "#ff0000", "", None, None), **changes)
