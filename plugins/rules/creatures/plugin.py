from glowsnake import Canvas, Cell, Game, Mod, Registry, Snake, hookimpl, hookspec

from . import effects, formulas, health, life, meetings, moving_effects, rounds
from .advice import advise
from .brushes import editor_brushes
from .channels import channels_of
from .herd import Herd
from .kind import Kind, check_kind
from .looks import draw_herd
from .objects import LiveCreature

__all__ = ["editor_brushes"]


@hookspec(firstresult=True)
def creatures_of(name: str) -> list[Cell] | None:
    """Where are the creatures that have this id? This plugin answers."""


@hookspec(firstresult=True)
def creatures_all() -> list[LiveCreature] | None:
    """Which creatures are on the board? This plugin answers with objects, the oldest first."""


@hookimpl(specname="creatures_of")
def cells_of(game: Game, mod: Mod, name: str) -> list[Cell]:
    return [each.cell for each in Herd(game, mod) if each.kind == name]


@hookimpl(specname="creatures_all")
def objects(game: Game, mod: Mod) -> list[LiveCreature]:
    herd = Herd(game, mod)
    return [LiveCreature(herd, each) for each in herd]


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("creature", Kind, check=check_kind, acts_unnamed="count")
    about = "The cells on which creatures start, by name: `{ wasp = [[3, 4]] }`."
    registry.field("level", "creatures", rounds.Starts, {}, about, check=rounds.check_level)
    for event in (meetings.creatures_touched, health.creatures_hurt, health.creatures_died):
        registry.hook(event)
    registry.hook(creatures_of)
    registry.hook(creatures_all)

    registry.effect(effects.release)
    registry.effect(effects.morph, check=effects.check_morph)
    registry.effect(effects.vanish, needs=["creature"])
    registry.effect(life.stir, check=effects.check_stir)
    registry.effect(effects.for_owner, picks_snakes=True, needs=["creature"])
    registry.effect(effects.sever, worth=effects.sever_worth, needs=["creature"])
    registry.effect(effects.hurt, worth=effects.hurt_worth, needs=["creature"])
    registry.effect(effects.tame, worth=5, needs=["creature"])
    registry.effect(effects.feed, needs=["placed", "food"])
    registry.effect(effects.for_creature, worth=effects.inner_worth, needs=["creature"])
    registry.effect(effects.for_met, needs=["meeting"])
    registry.effect(effects.each_creature)
    for effect in (moving_effects.veer, moving_effects.push, moving_effects.warp):
        registry.effect(effect, needs=["creature"])

    for who in ("creature", "met"):
        registry.subject(formulas.parts_of(who), "creature", formulas.PARTS, name=who)
    for lookup in (formulas.count, formulas.distance, formulas.health, formulas.defeated):
        registry.lookup(lookup, "creature")
    registry.only_with("creature")
    registry.only_with("creature", "blocks", may_enter, cell_bumped)
    registry.only_with("level", "remembers", round_ended)


@hookimpl
def round_ended(game: Game, mod: Mod) -> None:
    rounds.remember(Herd(game, mod))


@hookimpl
def snakes_seated(game: Game, mod: Mod) -> None:
    rounds.clear(Herd(game, mod))


@hookimpl(tryfirst=True)
def round_started(game: Game, mod: Mod) -> None:
    rounds.populate(Herd(game, mod))


@hookimpl(tryfirst=True)
def game_restored(game: Game, mod: Mod) -> None:
    rounds.bring_up_to_date(Herd(game, mod))


@hookimpl
def snake_moved(game: Game, mod: Mod, snake: Snake) -> None:
    herd = Herd(game, mod)
    for serial in herd.at(snake.head) if herd.rows else ():
        meetings.touch(herd, serial, snake, 0, None)


@hookimpl
def may_enter(game: Game, mod: Mod, snake: Snake, cell: Cell) -> bool | None:
    return False if meetings.blocker(Herd(game, mod), snake, cell) else None


@hookimpl
def cell_bumped(game: Game, mod: Mod, snake: Snake, cell: Cell) -> None:
    meetings.bump(Herd(game, mod), snake, cell)


@hookimpl(optionalhook=True)
def counters_of_creature(game: Game, mod: Mod, name: str, number: float, adds: bool) -> None:
    formulas.change_counter(Herd(game, mod), name, number, adds=adds)


@hookimpl
def advise_ai(game: Game, mod: Mod, snake: Snake, worths: dict[Cell, float]) -> None:
    advise(Herd(game, mod), snake, worths)


@hookimpl
def show_agent(game: Game, mod: Mod, snake: Snake, channels: dict[str, dict[Cell, float]]) -> None:
    channels.update(channels_of(Herd(game, mod), snake))


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    draw_herd(Herd(game, mod), canvas)
