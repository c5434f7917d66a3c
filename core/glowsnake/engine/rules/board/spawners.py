"""Keeping foods on the board, as the ruleset's spawners say."""

from collections.abc import Container
from dataclasses import dataclass

from glowsnake import hookspecs, limits
from glowsnake.content.fields import whole_ms
from glowsnake.content.formulas.formula import FormulaError, Varying
from glowsnake.content.kinds import Food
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
            world.clock.set(
                _charge_if_brief(world, beat, None, "spawn", self.name, "every_s"), self
            )
            if world.board.spawned.get(self.name, 0) < spawner.count:
                _spawn(world, self.name, _open_pool(world, spawner))


def start(world: World) -> None:
    """Count the foods that the board came with, deal the opening foods, and set the timers."""
    world.needs_food = True
    if not world.spawning:
        return
    for name in sorted(world.rules.spawn):
        spawner = _spawner(world, name)
        if not (spawner.count or spawner.varies):  # a formula's count may rise later
            continue
        pool = _pool(world, spawner)
        _adopt_foods(world, name, pool, spawner.count)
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
    spawners = _spawners(world)
    if not spawners:
        return
    snakes = world.in_play()
    if snakes and not (world.board.foods and has_helpful_food(world)):
        _spawn_helpful(world, snakes, spawners)
    for name, spawner in spawners:
        missing = spawner.count - world.board.spawned.get(name, 0)
        if missing <= 0 or spawner.every_s:  # one with a beat deals only on the beat
            continue
        if world.clock.now >= world.round_ms + _start_ms(spawner):
            for _ in range(missing):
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


def _adopt_foods(world: World, name: str, pool: Pool, count: int) -> None:
    """Let a spawner count foods that the level has placed, as if it had dealt them."""
    board = world.board
    unclaimed = [food for food in board.foods.values() if food.id in pool and not food._spawner]
    for food in unclaimed[:count]:
        food._spawner = name
        board.spawned[name] = board.spawned.get(name, 0) + 1


def _helps(world: World, food: Item) -> bool:
    if food._faint:
        return False
    return any(worth(world, food, snake, spawning=True) > 0 for snake in world.in_play())


def _spawners(world: World) -> list[tuple[str, Spawner]]:
    """Those that keep any food on the board now, with their names."""
    if not world.spawning:
        return []
    if world.rules._steady_spawners is not None:
        return world.rules._steady_spawners
    # Sorted, so that the order in which a save format keeps a table cannot change a game.
    spawners = [(name, _spawner(world, name)) for name in sorted(world.rules.spawn)]
    return [(name, spawner) for name, spawner in spawners if spawner.count]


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
    for food, most in spawner.most.items():
        if world.board.kinds.get(food, 0) >= most:
            pool.pop(food, None)
    return pool


def _spawn_helpful(world: World, snakes: list[Snake], spawners: list[tuple[str, Spawner]]) -> None:
    """Deal one food that helps: from a spawner's pool if possible, and else from all foods."""

    def priority(named: tuple[str, Spawner]) -> tuple[bool, bool]:
        """First those that are short of food, and of them those that refill at once."""
        name, spawner = named
        return world.board.spawned.get(name, 0) >= spawner.count, spawner.every_s > 0

    foods = world.contents.entries["food"]
    for name, spawner in [*sorted(spawners, key=priority), (None, None)]:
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
    """Deal one food of each added mod, as far as the spawner's count allows."""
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


def _charge_if_brief(world: World, ms: int, food: str | None, *key: str) -> int:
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
    lifetime_ms = _lifetime_ms(world, content, name)
    food = items.make(world, content, cell, owner=owner, lifetime_ms=lifetime_ms, spawner=name)
    world.emit(hookspecs.food_spawned, game=world.game, food=food)
    return True


def _lifetime_ms(world: World, food: Food, name: str | None) -> int:
    """The food's own lifetime, or else its spawner's. 0 is for ever."""
    if food.lifetime_s:
        return _charge_if_brief(world, whole_ms(food.lifetime_s * 1000), food.id, "lifetime_s")
    if not name:
        return 0
    seconds = _spawner(world, name).lifetime_s
    if not seconds:
        return 0
    ms = _charge_if_brief(world, whole_ms(seconds * 1000), None, "spawn", name, "lifetime_s")
    if ms and not _spawner(world, name).every_s:
        ms += world.random.randrange(ms // 2 + 1)  # so that they do not all expire together
    return ms
