from collections import Counter

from glowsnake import Canvas, Cell, Game, GlowsnakeError, Mod, Registry, Snake, hookimpl, hookspec

from . import effects, life
from .advice import advise
from .herd import MOST, Herd
from .kind import Kind, check_kind
from .looks import draw_herd
from .ways import Ways


@hookspec(firstresult=True)
def creatures_of(name: str) -> list[Cell] | None:
    """Where are the creatures that have this id? This plugin answers."""


@hookimpl(specname="creatures_of")
def cells_of(game: Game, mod: Mod, name: str) -> list[Cell]:
    return [each.cell for each in Herd(game, mod) if each.kind == name]


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("creature", Kind, check=check_kind, acts_unnamed="count")
    registry.hook(life.creatures_touched)
    registry.hook(creatures_of)
    registry.effect(effects.release)
    registry.effect(effects.morph, check=effects.check_morph)
    registry.effect(effects.vanish, needs=["creature"])
    registry.effect(life.stir, check=effects.check_stir)
    registry.effect(effects.for_owner, picks_snakes=True, needs=["creature"])
    registry.effect(effects.sever, worth=effects.sever_worth, needs=["creature"])
    registry.only_with("creature")


@hookimpl
def snakes_seated(mod: Mod) -> None:
    mod.store.clear()  # a new round has a new board, and cancels all timers


@hookimpl(tryfirst=True)
def round_started(game: Game, mod: Mod) -> None:
    herd = Herd(game, mod)
    ways, taken = Ways(herd), Counter[Cell]()
    for kind in herd.kinds.values():
        if not kind.count or kind.ruleset not in (None, *game.rules.lineage):
            continue
        tiles = sorted(tile.cell for tile in game.find(kind.starts_on)) if kind.starts_on else []
        for _ in range(min(round(game.calculate(kind.count)), MOST - len(herd.rows))):
            if not game.spend(len(tiles) // 4, kind):
                break
            if kind.starts_on:
                cell = min(tiles, key=taken.__getitem__, default=None)
            else:
                cell = life.far_cell(herd, kind)
            if cell:
                taken[cell] += 1
                life.release(ways, herd, kind, cell, None, None)


@hookimpl(tryfirst=True)
def game_restored(game: Game, mod: Mod) -> None:
    """An edit may have renamed a kind, or taken it away."""
    herd = Herd(game, mod)
    for each in herd:
        try:
            kind, born_as = (game.catalog.get("creature", n).id for n in (each.kind, each.born_as))
        except GlowsnakeError:
            herd.remove(each)
        else:
            herd.put(each._replace(kind=kind, born_as=born_as))


@hookimpl
def snake_moved(game: Game, mod: Mod, snake: Snake) -> None:
    herd = Herd(game, mod)
    for serial in herd.at(snake.head):
        life.touch(herd, serial, snake, 0)


@hookimpl
def advise_ai(game: Game, mod: Mod, snake: Snake, worths: dict[Cell, float]) -> None:
    advise(Herd(game, mod), snake, worths)


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    draw_herd(Herd(game, mod), canvas)
