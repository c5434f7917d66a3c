from typing import Annotated

from pydantic import Field

from glowsnake import Canvas, Game, Mod, Ref, Registry, hookimpl

from . import changes

Size = Annotated[float, Field(ge=0.25, le=3)]


@hookimpl
def theme_shown(game: Game, mod: Mod) -> str | None:
    return changes.current(game, mod, "theme")


@hookimpl
def music_asked(game: Game, mod: Mod) -> str | None:
    return changes.current(game, mod, "music")


@hookimpl(specname="music_asked", trylast=True)
def music_of_ruleset(game: Game) -> str | None:
    name: str | None = game.rules["music"]
    return name


@hookimpl
def draw(mod: Mod, canvas: Canvas) -> None:
    if shake := mod.store.get("shake"):
        canvas.shake(*shake)


@hookimpl(specname="draw")
def dress_snakes(game: Game, canvas: Canvas) -> None:
    for snake in game.snakes:
        for has in snake.statuses.values():
            if skin := has.status["skin"]:
                canvas.dress(snake, game.catalog.get("skin", skin).in_scene())


@hookimpl(specname="draw")
def size_snakes(game: Game, canvas: Canvas) -> None:
    for snake in game.snakes:
        for has in snake.statuses.values():
            if size := has.status["size"]:
                canvas.dress(snake, size=size)


@hookimpl
def register(registry: Registry) -> None:
    registry.only_once_used(theme_shown, music_asked, draw)
    registry.only_with("ruleset", "music", music_of_ruleset)
    registry.only_with("status", "skin", dress_snakes)
    registry.only_with("status", "size", size_snakes)
    registry.effect(changes.theme)
    registry.effect(changes.music)
    registry.effect(changes.shake)
    registry.field(
        "ruleset",
        "music",
        Annotated[str | None, Ref("music", optional=True)],
        None,
        description="The piece that plays in its games.",
    )
    registry.field(
        "status",
        "skin",
        Annotated[str | None, Ref("skin", optional=True)],
        None,
        description="The snake wears this, in place of its player's.",
    )
    registry.field(
        "status",
        "size",
        Size | None,
        None,
        description="How thick the snake looks; 1 is usual. No rule changes.",
    )
