from glowsnake import DEADLY, Canvas, Cell, Game, Item, Mod, Passage, Registry, Snake, hookimpl

from . import rooms, upgrades
from .kinds import Peril, Upgrade

SMASH_POINTS = 15
LIFE_POINTS = 250
"""For each life that is left after the last room."""


def rogue_life_began(game: Game, snake: Snake) -> None:
    """A snake starts a room, or is back in it after a death."""


def rogue_door_opened(game: Game) -> None:
    """The last gem that the door needs has been eaten."""


@hookimpl
def register(registry: Registry) -> None:
    registry.only_in("rogue")
    registry.kind("upgrade", Upgrade)
    registry.kind("peril", Peril)
    registry.field("tile", "breaks", bool, False, "In Rogue, a snake with a sledge smashes it.")
    registry.effect(upgrades.upgrade, worth=upgrades.upgrade_worth)
    registry.hook(rogue_life_began)
    registry.hook(rogue_door_opened)


def players(game: Game) -> list[Snake]:
    return [snake for snake in game.snakes if not snake.follows]


def smashes(game: Game, snake: Snake, tile: Item) -> bool:
    return bool(tile.content["breaks"] and game.status(snake, "sledge"))


@hookimpl
def snakes_seated(game: Game, mod: Mod) -> None:
    game.set_counter("room", game.counter("room") + 1)
    rooms.build(game, mod)


@hookimpl
def round_started(game: Game, mod: Mod) -> None:
    perils, room = rooms.perils(game, mod), rooms.number(game)
    game.show(f"Room {room}")
    for peril in perils:
        game.apply(peril.effects)
        game.show(f"{peril.name}: {peril.description}", color="#ff9d3b")
    for snake in players(game):
        snake_spawned(game, mod, snake)
        upgrades.run(game, mod, snake, "at_room")
    for snake in mod.store.pop("fallen", ()):  # they come back with one life
        game.adjust(snake, lives=1 - snake.lives)


@hookimpl
def snake_spawned(game: Game, mod: Mod, snake: Snake) -> None:
    if not snake.follows:
        game.emit(rogue_life_began, snake=snake)
        upgrades.run(game, mod, snake, "at_life")


@hookimpl
def snake_moved(game: Game, mod: Mod, snake: Snake) -> None:
    upgrades.run(game, mod, snake, "at_move")


@hookimpl
def food_eaten(game: Game, mod: Mod, snake: Snake, food: Item) -> None:
    for peril in rooms.perils(game, mod):
        game.apply(peril.at_meal, snake)
    if food.id == f"{mod.id}:gem":
        upgrades.run(game, mod, snake, "at_gem")
    if game.counter("left") <= 0 and not game.counter("open"):
        game.set_counter("open", 1)
        for door in game.find("locked_door"):
            game.replace(door, "door")
        game.emit(rogue_door_opened)


@hookimpl(trylast=True)
def step_ended(game: Game) -> None:
    """Keep the open door usable. Other mods may block it until a next meal that never comes."""
    if not game.counter("open"):
        return
    for door in game.find("door"):
        game.set_faint(door, False)
        for item in game.items_at(door.cell):
            if item.stands:
                game.remove(item)


@hookimpl
def tile_passage(game: Game, snake: Snake, tile: Item) -> Passage | None:
    return "pass" if smashes(game, snake, tile) else None


@hookimpl
def segment_passage(game: Game, snake: Snake, other: Snake) -> Passage | None:
    return "pass" if other is snake and game.status(snake, "wraith") else None


@hookimpl
def tile_entered(game: Game, mod: Mod, snake: Snake, tile: Item) -> None:
    if smashes(game, snake, tile):
        game.remove(tile)
        game.give(snake, "sledge", amount=-1)
        game.apply({"score": SMASH_POINTS}, snake)
        game.show(cell=tile.cell, color="#ffb030", sound="smash")
    elif tile.id == f"{mod.id}:door" and "fallen" not in mod.store:
        clear_room(game, mod, snake)


def clear_room(game: Game, mod: Mod, first: Snake) -> None:
    room = rooms.number(game)
    game.apply({"score": rooms.bonus(game, mod)[0]}, first)
    mod.store["fallen"] = [snake for snake in players(game) if not snake.alive]
    if room >= mod.settings["rooms"]:
        for snake in players(game):
            game.apply({"score": LIFE_POINTS * snake.lives}, snake)
        game.end(players(game), "escaped")
        return
    hands = [(snake, upgrades.deal(game, mod, snake)) for snake in players(game) if snake.alive]
    mod.store["choosing"] = sum(bool(hand) for _, hand in hands)
    for snake, hand in hands:
        if hand:
            game.offer(snake, f"Room {room} cleared", hand)
    if not mod.store["choosing"]:
        game.start_round()


@hookimpl
def choice_made(game: Game, mod: Mod, option: str) -> None:
    if mod.store.get("choosing") and option in game.catalog.content("upgrade"):
        mod.store["choosing"] -= 1
        if not mod.store["choosing"]:
            game.start_round()


@hookimpl
def game_ended(game: Game, mod: Mod) -> None:
    if not any(snake.human for snake in game.snakes):
        return
    room, profile, before = rooms.number(game), mod.profile, upgrades.unlocked(game, mod)
    for key, more in ("runs", 1), ("rooms", room), ("escapes", int(game.ended == "escaped")):
        profile[key] = profile.get(key, 0) + more
    profile["best_room"] = max(profile.get("best_room", 0), room)
    mod.store["unlocked"] = len(upgrades.unlocked(game, mod)) - len(before)


@hookimpl
def result_title(game: Game, mod: Mod) -> str:
    room, unlocked = rooms.number(game), mod.store.get("unlocked", 0)
    news = "a new upgrade" if unlocked == 1 else f"{unlocked} new upgrades"
    if game.ended == "escaped":
        return f"Escaped: {news}" if unlocked else "Escaped"
    return f"Room {room}: {news}" if unlocked else f"Fell in room {room}"


@hookimpl(trylast=True)
def advise_ai(game: Game, snake: Snake, worths: dict[Cell, float]) -> None:
    for door in game.find("door"):
        if worths.get(door.cell, 0) > DEADLY / 2:  # ignore a sentry that only might come
            worths[door.cell] = game.worth(door, snake)


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    points, share = rooms.bonus(game, mod)
    canvas.hud(f"Room {rooms.number(game)} of {mod.settings['rooms']}", "door-open")
    canvas.hud(f"Bonus {points}", "timer", color="#ffd34d", fraction=share)
    for door in game.find("locked_door"):
        left = str(max(int(game.counter("left")), 1))
        canvas.mark(door, text=left, color="#7dffe8", size=0.7, offset=(0, 0.85))
    for door in game.find("door"):
        canvas.mark(door, "scan", color="#4dff88", size=1.9)
    # In play a snake's card needs its room for statuses.
    for snake in players(game) if game.choice or share == 1 else ():
        for entry, _ in upgrades.owned(game, mod, snake):
            canvas.hud(icon=entry.icon, snake=snake, color=entry.color)
    if sights := [peril.sight for peril in rooms.perils(game, mod) if peril.sight]:
        canvas.darken(0.92)
        for snake in game.snakes:
            canvas.light(snake, min(sights) if snake.alive else 0)
        for item in *game.foods, *game.find("door"), *game.find("locked_door"):
            canvas.light(item.cell, 1.6)
