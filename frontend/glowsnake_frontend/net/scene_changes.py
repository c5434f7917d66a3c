"""The changes between two scenes: the host finds them, and a guest applies them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from glowsnake import Scene, SceneSnake
from glowsnake_frontend.net.protocol import Frame, ProtocolError
from glowsnake_frontend.net.scene_models import (
    LONGEST,
    MOST_CELLS,
    SceneChanges,
    SnakeChanges,
    Wire,
    blank,
    icon_fields,
)

Changes = dict[str, Any]
Piece = tuple[int, int, list[Any]]

_MOST_TRIES = 4  # a head's old cell is in the body more than once where a snake crosses itself
_NO_SNAKE: SceneSnake = blank(SceneSnake)
NO_SCENE: Scene = blank(Scene)
"""The blank scene that a whole frame's changes are applied to."""

_SCENE_FIELDS = tuple(SceneChanges.model_fields)
_SNAKE_FIELDS = tuple(name for name in SnakeChanges.model_fields if name != "body")


def changes_between(old: Scene, new: Scene) -> tuple[Changes, list[Changes]]:
    """The changes of the scene and of each snake, in the form that a `Frame` holds."""
    snakes = []
    for seat, snake in enumerate(new.snakes):
        before = old.snakes[seat] if seat < len(old.snakes) else _NO_SNAKE
        changes = _differences(before, snake, _SNAKE_FIELDS)
        if snake.body != before.body or snake.ways != before.ways:
            changes["body"] = _body_change(before, snake)
        snakes.append(changes)
    return _differences(old, new, _SCENE_FIELDS), snakes


def icons_in(kind: type, changes: Mapping[str, Any]) -> Iterator[str]:
    """Every icon that the changes of a `Scene` or a `SceneSnake` bring into view."""
    for name in icon_fields(kind):
        if value := changes.get(name):
            yield from _icons([new for _, _, new in value] if name in LONGEST[kind] else value)


def _icons(part: Any) -> Iterator[str]:
    """`part` is an icon, a row, or a list of those."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, list | tuple):
        for each in part:
            yield from _icons(each)
    elif part:
        for name in icon_fields(part.__class__):
            yield from _icons(getattr(part, name))


def apply(old: Scene, frame: Frame, own_seat: int | None) -> Scene:
    """The next scene. Only the guest's own snake counts as human in it."""
    if frame.whole:
        old = NO_SCENE
    elif old is NO_SCENE:
        raise ProtocolError("changes to a scene that it never sent")
    if len(frame.glides) != len(frame.snakes):
        raise ProtocolError("a frame that does not add up")
    snakes = []
    for seat, (changes, glide) in enumerate(zip(frame.snakes, frame.glides, strict=True)):
        before = old.snakes[seat] if seat < len(old.snakes) else _NO_SNAKE
        fields = _new_values(before, changes)
        if "body" in fields:
            fields |= _new_body(before, changes)
        fields |= {"seat": seat, "human": seat == own_seat, "progress": glide[0] / 1000}
        snakes.append(replace(before, **fields))
    return replace(old, snakes=tuple(snakes), **_new_values(old, frame.scene))


def _differences(old: object, new: object, names: Sequence[str]) -> Changes:
    changes, lists = {}, LONGEST[type(old)]
    for name in names:
        before, after = getattr(old, name), getattr(new, name)
        if before is not after and before != after:
            changes[name] = _splice(before, after) if name in lists else after
    return changes


def _splice(old: Sequence[Any], new: Sequence[Any]) -> list[Piece]:
    if not old:
        return [(0, 0, list(new))]
    places = {row: place for place, row in enumerate(old)}
    pieces: list[Piece] = []
    start = stop = 0
    rows: list[Any] = []
    for row in new:
        place = places.get(row)
        if place is None:
            rows.append(row)
        elif place == stop and not rows:
            stop += 1
        else:
            if rows or start < stop:
                pieces.append((start, stop, rows))
            start, stop, rows = place, place + 1, []
    return [*pieces, (start, stop, rows)]


def _body_change(old: SceneSnake, new: SceneSnake) -> tuple[object, ...]:
    """A move adds cells at the head and keeps the rest, so its size is the same at any length."""
    moves = -1
    for _ in range(_MOST_TRIES if old.body else 0):
        try:
            moves = new.body.index(old.body[0], moves + 1)
        except ValueError:
            break
        kept = min(len(old.body), len(new.body) - moves)
        end = moves + kept
        if new.body[moves:end] == old.body[:kept] and new.ways[moves:end] == old.ways[:kept]:
            return new.body[:moves], new.ways[:moves], kept, new.body[end:], new.ways[end:]
    return new.body, new.ways, 0, (), ""


def _new_values(old: object, changes: Wire) -> Changes:
    values = {name: getattr(changes, name) for name in changes.model_fields_set}
    longest = LONGEST[type(old)]
    for name in values.keys() & longest.keys():
        values[name] = _spliced(getattr(old, name), values[name], longest[name])
    return values


def _spliced(old: Sequence[Any], pieces: Sequence[Piece], most: int) -> tuple[Any, ...]:
    new: list[Any] = []
    for start, stop, rows in pieces:
        if not start <= stop <= len(old) or len(new) + stop - start + len(rows) > most:
            raise ProtocolError("a list that does not add up")
        new += old[start:stop]
        new += rows
    return tuple(new)


def _new_body(old: SceneSnake, changes: SnakeChanges) -> Changes:
    head, head_ways, kept, tail, tail_ways = changes.body
    fits = kept <= len(old.body) and len(head) + kept + len(tail) <= MOST_CELLS
    if not fits or (len(head), len(tail)) != (len(head_ways), len(tail_ways)):
        raise ProtocolError("a snake that does not add up")
    return {"body": head + old.body[:kept] + tail, "ways": head_ways + old.ways[:kept] + tail_ways}
