"""Keeping foods on the board, as the ruleset's spawners say."""

from collections.abc import Container
from dataclasses import dataclass

from glowsnake import hookspecs, limits
from glowsnake.content.fields import whole_ms
from glowsnake.content.formulas.formula import FormulaError, Varying
from glowsnake.content.ruleset import Spawner
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.blame import author_of
from glowsnake.engine.rules.board import items
from glowsnake.engine.rules.effects.formulas import calculate
from glowsnake.engine.rules.effects.judging import fixed_worth, worth
from glowsnake.engine.state import since
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.saved import Always, Word
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Task, World

_MOST_NEW_FOODS = 8
Pool = dict[str, float]
"""Weights by food id."""


@dataclass
class SpawnerTick(Task):
    kind = "spawner"
    name: Always[Word]

    def run(self, world: World) -> None:
        world.needs_food = True
        spawner = _spawner(world, self.name) if self.name in world.rules.spawn else None
        if spawner and spawner.every_s:
            beat = max(whole_ms(spawner.every_s * 1000), 1)
            world.clock.set(_paced(world, beat, None, "spawn", self.name, "every_s"), self)
            if world.board.spawned.get(self.name, 0) < spawner.count:
                _spawn(world, self.name, _open_pool(world, spawner))


def start(world: World) -> None:
    """Count the foods that the board came with, deal the opening foods, and set the timers."""
    world.needs_food = True
    for name in sorted(world.rules.spawn) if world.spawning else ():
        spawner = _spawner(world, name)
        if not (spawner.count or spawner.varies):  # a formula's count may rise later
            continue
        pool, wanted = _pool(world, spawner), spawner.count
        for food in world.board.foods.values():
            if wanted and food.id in pool and not food._spawner:
                food._spawner, wanted = name, wanted - 1
                world.board.spawned[name] = world.board.spawned.get(name, 0) + 1
        if spawner.showcase:
            _showcase(world, name, pool)
        if spawner.every_s or spawner.start_s:
            world.clock.set(_start_ms(spawner), SpawnerTick(name))


def show_new_foods(world: World, known: Container[str]) -> None:
    """Put one of each food that is new to the game on the board, if a spawner draws on it."""
    pools = [(name, _pool(world, spawner)) for name, spawner in _spawners(world)]
    new = {food: name for name, pool in pools for food in pool if food not in known}
    for food, name in list(new.items())[:_MOST_NEW_FOODS]:
        _spawn(world, name, {food: 1})


def refill(world: World) -> None:
    """Bring each spawner up to its count, and keep a helpful food on the board."""
    world.needs_food = False
    if not (spawners := _spawners(world)):
        return
    if (snakes := world.in_play()) and not (world.board.foods and has_helpful_food(world)):
        _spawn_helpful(world, snakes, spawners)
    for name, spawner in spawners:
        short = 0 if spawner.every_s else spawner.count - world.board.spawned.get(name, 0)
        if short > 0 and world.clock.now >= world.round_ms + _start_ms(spawner):
            for _ in range(short):
                if not _spawn(world, name, _open_pool(world, spawner)):
                    break


def has_helpful_food(world: World) -> bool:
    # One of each kind first, so that a board of poison is not judged all over at each refill.
    seen, rest = set(), []
    for food in world.board.foods.values():
        if (kind := (food.content.id, food.owner, food._faint)) in seen:
            rest.append(food)
        elif _helps(world, food):
            return True
        seen.add(kind)
    # A tile that has replaced a dealt food stands for it.
    tiles = sum(count for name, count in world.board.spawned.items() if name)
    tiles -= sum(food._spawner is not None for food in world.board.foods.values())
    return tiles > 0 or any(_helps(world, food) for food in rest)


def _helps(world: World, food: Item) -> bool:
    for snake in () if food._faint else world.snakes:
        if snake._lives and worth(world, food, snake, spawning=True) > 0:
            return True
    return False


def _spawners(world: World) -> list[tuple[str, Spawner]]:
    if world.spawning and (steady := world.rules._steady_spawners) is not None:
        return steady
    names = sorted(world.rules.spawn) if world.spawning else ()
    # Sorted, so that the order in which a save format keeps a table cannot change a game.
    return [(name, spawner) for name in names if (spawner := _spawner(world, name)).count]


def _spawner(world: World, name: str) -> Spawner:
    """With its formulas worked out. Their values may change at any move, so refills go on."""
    spawner = world.rules.spawn[name]
    if not spawner.varies:
        return spawner
    world.needs_food = True
    return spawner.worked_out(lambda number: _value(world, number))


def _value(world: World, number: float) -> float:
    if type(number) is not Varying or number.formula._mod in world.guard.silenced:
        return number
    try:
        return min(max(calculate(world, number.formula, None, None), 0), limits.AMOUNT)
    except FormulaError as error:
        world.guard.blame(error)
        return 0


def _start_ms(spawner: Spawner) -> int:
    return whole_ms((spawner.every_s if spawner.start_s is None else spawner.start_s) * 1000)


def _pool(world: World, spawner: Spawner) -> Pool:
    if steady := spawner._steady_weights:
        return steady.copy()
    if (weights := spawner.foods) is None:
        weights = {food.id: food.weight for food in world.contents.entries["food"].values()}
    if Varying in map(type, weights.values()):
        weights = {food: _value(world, weight) for food, weight in weights.items()}
        world.needs_food |= not any(weights.values())
    return {food: weight for food, weight in weights.items() if weight}


def _open_pool(world: World, spawner: Spawner) -> Pool:
    """The pool without the foods that have reached the spawner's `most`."""
    pool = _pool(world, spawner)
    if spawner.most:
        count, most = world.board.kinds.get, spawner.most.get
        pool = {food: weight for food, weight in pool.items() if count(food, 0) < most(food, 1e9)}
    return pool


def _spawn_helpful(world: World, snakes: list[Snake], spawners: list[tuple[str, Spawner]]) -> None:
    foods, dealt = world.contents.entries["food"], world.board.spawned.get
    if len(spawners) > 1:  # first those that are short, and of them those that refill at once
        spawners = sorted(spawners, key=lambda e: (dealt(e[0], 0) >= e[1].count, e[1].every_s > 0))
    for name, spawner in [*spawners, (None, None)]:
        pool = _open_pool(world, spawner or Spawner())
        while pool:
            # Judging one food at a time is cheaper than judging the pool, and just as fair.
            food = foods[_draw(world, pool)]
            owner = world.random.choice(snakes) if food.owned else None
            surely_helps = fixed_worth(world, food) > 0
            if surely_helps or _helps(world, Item(food, snakes[0].head, 0, owner=owner)):
                _spawn(world, name, {food.id: 1}, owner)
                return
            del pool[food.id]


def _showcase(world: World, name: str, pool: Pool) -> None:
    by_mod: dict[str, Pool] = {}
    for food, weight in pool.items():
        if (mod := food.partition(":")[0]) not in world.contents.names.built_in:
            by_mod.setdefault(mod, {})[food] = weight
    room = max(_spawner(world, name).count - world.board.spawned.get(name, 0), 0)
    for mod_pool in world.random.sample(list(by_mod.values()), min(room, len(by_mod))):
        _spawn(world, name, mod_pool)


def _draw(world: World, pool: Pool) -> str:
    if len(pool) > 1:
        return world.random.choices(list(pool), list(pool.values()))[0]
    world.random.skip()  # as `choices` would, since stored games depend on it
    return next(iter(pool))


def _paced(world: World, ms: int, food: str | None, *key: str) -> int:
    """Charge a brief time to whoever wrote its key. Once their budget is spent, stretch it."""
    if not 0 < ms < limits.BRIEF_MS:
        return ms
    table = world.contents.tables.get(("food", food) if food else ("ruleset", world.rules.id))
    if author := author_of(world.overrides, *key) or author_of(table, *key):
        work = limits.WORK_OF_A_BRIEF_THING
        if world.rules_version >= since.ALL_WORK_COUNTS:
            work += costs.REFILL + costs.of_search(world.board)
        world.guard.spend(work, author)
    return limits.BRIEF_MS if author and author.mod in world.budget.stopped else ms


def _spawn(world: World, name: str | None, pool: Pool, owner: Snake | None = None) -> bool:
    if not pool:
        return False
    cell = world.board.free_cell(world.random)
    if cell is None:
        world.needs_food = True  # try again when a cell is free
        return False
    content = world.contents.entries["food"][_draw(world, pool)]
    cell = items.allowed_cell(world, cell, content.id)
    lifetime_ms = 0
    if seconds := content.lifetime_s or (_spawner(world, name).lifetime_s if name else 0):
        where = (content.id,) if content.lifetime_s else (None, "spawn", name or "")
        lifetime_ms = _paced(world, whole_ms(seconds * 1000), *where, "lifetime_s")
    if lifetime_ms and not content.lifetime_s and not _spawner(world, name or "").every_s:
        lifetime_ms += world.random.randrange(lifetime_ms // 2 + 1)  # so they don't expire together
    food = items.make(world, content, cell, owner=owner, lifetime_ms=lifetime_ms, spawner=name)
    if world.watcher or "food_spawned" in world.hooks:
        world.emit(hookspecs.food_spawned, game=world.game, food=food)
    return True
