from typing import Annotated

from pydantic import BeforeValidator, Field

from glowsnake import Canvas, Game, Registry, Table, hookimpl

Span = Annotated[int, Field(ge=3, le=512)]


def _both_ways(cells: object) -> object:
    return tuple(cells) if isinstance(cells, list | tuple) else (cells, cells)


class Camera(Table):
    cells: Annotated[tuple[Span, Span], BeforeValidator(_both_ways, Span | tuple[Span, Span])] = (
        Field(description="At least so many are seen each way: a number, or [across, down].")
    )


@hookimpl
def register(registry: Registry) -> None:
    about = "The view follows each player's head. Default: only where cells would be too small."
    registry.field("ruleset", "camera", Camera | None, None, about)
    registry.only_with("ruleset", "camera")


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    if camera := game.rules["camera"]:
        canvas.zoom(*camera.cells)
