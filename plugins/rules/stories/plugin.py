from typing import Annotated

from pydantic import Field

from glowsnake import DEADLY, AtHand, Canvas, Effects, Game, Mod, Ref, Registry, hookimpl

from . import cast, darkness, ending, rooms, talking

Radius = Annotated[float, Field(ge=0, le=1024)]


@hookimpl
def register(registry: Registry) -> None:
    registry.effect(talking.say, worth=talking.say_worth)
    registry.effect(talking.offer, worth=talking.offer_worth)
    registry.effect(rooms.level, worth=5, check=rooms.check_level)
    registry.effect(ending.end, worth=ending.end_worth)
    registry.effect(darkness.darken)
    registry.effect(cast.join, picks_snakes=True)
    registry.effect(cast.leave, worth=DEADLY)
    about = "Effects that run once, with no snake, each time that the level is entered."
    registry.field("level", "at_start", Annotated[Effects, AtHand()], (), about)
    about = "What was taken, broken or built is still so when the game comes back here."
    registry.field("level", "remembers", bool, False, about)
    about = "Where `level = { next = true }` leads from here. With none, that does nothing."
    registry.field("level", "next", Annotated[str | None, Ref("level")], None, about)
    for kind in ("food", "tile"):
        registry.field(kind, "light", Radius, 0, "It lights so many cells after darken.")
    registry.only_with("level", "at_start", round_started)
    registry.only_with("level", "remembers", recall_the_level)
    registry.only_once_used(snakes_seated, result_title, draw)


@hookimpl
def round_ended(game: Game, mod: Mod) -> None:
    rooms.pack(game, mod)
    darkness.lift(mod)


@hookimpl(specname="snakes_seated", tryfirst=True)
def recall_the_level(game: Game, mod: Mod) -> None:
    rooms.note_drawing(game, mod)
    rooms.recall(game, mod)


@hookimpl
def snakes_seated(game: Game, mod: Mod) -> None:
    rooms.arrive(game, mod)
    rooms.unpack(game, mod)


@hookimpl(trylast=True)
def round_started(game: Game) -> None:
    if game.level and game.level["at_start"]:
        game.apply(game.level["at_start"])


@hookimpl
def result_title(mod: Mod) -> str | None:
    return mod.store.get("title") or None


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    darkness.draw_darkness(game, mod, canvas)
