"""With `gravity`, snakes and crates fall after each move, and what is in the way stops a snake."""

from glowsnake import Canvas, Direction, Game, Item, Mod, Passage, Registry, Snake, hookimpl

from .gravity import FALL_MS, beneath, down, drop, is_a, is_inside, loose, obstacle, slide


def can_push(game: Game, item: Item, direction: Direction) -> bool:
    cell = direction.beyond(item.cell)
    return is_a(item, "crate") and game.fits(item.id, cell)


@hookimpl
def may_move(game: Game, snake: Snake, direction: Direction) -> bool:
    cell = direction.beyond(snake.head)
    if not is_inside(game, cell) or any(cell in each.body for each in game.snakes if each.alive):
        return False
    item = obstacle(game, cell)
    return not item or not getattr(item.content, "blocks", False) or can_push(game, item, direction)


@hookimpl
def segment_passage() -> Passage:
    return "block"


@hookimpl
def tile_passage(game: Game, tile: Item, direction: Direction) -> Passage | None:
    return "pass" if can_push(game, tile, direction) else None


@hookimpl
def snake_moved(game: Game, mod: Mod, snake: Snake) -> None:
    if (item := obstacle(game, snake.head)) and is_a(item, "crate"):
        slide(game, mod, item, snake.heading.beyond(item.cell), snake.interval_ms - 1)
        game.show(sound="scrape")


@hookimpl
def round_started(game: Game, mod: Mod) -> None:
    mod.store["trodden"] = []
    come_to_rest(game, mod, FALL_MS)


@hookimpl
def step_ended(game: Game, mod: Mod) -> None:
    still_trodden = trodden_ice(game)
    for ice in mod.store.get("trodden", ()):
        if ice not in still_trodden:
            game.remove(ice)
            game.show(sound="shatter")
    mod.store["trodden"] = []
    come_to_rest(game, mod, game.snakes[0].interval_ms - 2)  # once the move has been seen


def trodden_ice(game: Game) -> list[Item]:
    cells = [cell for snake in game.snakes if snake.alive for cell in snake.body]
    return [item for item in beneath(game, cells) if is_a(item, "ice")]


def come_to_rest(game: Game, mod: Mod, fall_in_ms: int) -> bool:
    """Let the players move again, or else hold them until the next cell of a fall."""
    if not game.foods:
        for door in game.find("shut_door"):
            game.replace(door, "door")
            game.show(cell=door.cell, color=door.content.color, sound="chime")
    doors = [door.cell for door in game.find("door")]
    if home := [snake for snake in game.snakes if snake.alive and snake.head in doors]:
        game.set_counter("home", 1, home[0])
        game.show(cell=home[0].head)
        game.end(home, "goal_reached")
        return False
    is_falling = any(loose(game))
    for snake in game.snakes:
        if is_falling:
            game.give(snake, "falling")
        else:
            game.take(snake, "falling")
    if is_falling:
        game.after(max(fall_in_ms, 1), {"fall": True})
    else:
        mod.store["trodden"] = trodden_ice(game)
    return not is_falling


def fall(game: Game, mod: Mod) -> None:
    """Let what nothing holds up fall until it lands."""
    drop(game, mod, *loose(game))
    if come_to_rest(game, mod, FALL_MS):
        game.show(sound="thud")


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    for crate in game.find("crate"):
        glide = mod.store_for(crate).get("glide")
        if glide and game.now_ms < glide[2] and not (game.waiting or game.over):
            canvas.fade(crate, 0)
            icon, color = crate.content.icon[0], crate.content.color
            canvas.mark(crate.cell, icon, color=color, size=1.06, glide=tuple(glide))
    hint, width = game.rules.description, game.size[0]
    size = min(0.42, 1.7 * width / max(len(hint), 1))  # with room for a longer translation
    canvas.mark(((width - 1) / 2, 0), text=hint, size=size, opacity=0.85)
    for ice in mod.store.get("trodden", ()):
        canvas.fade(ice, 0.4)
        canvas.mark(ice.cell, "zap", color="#ffffff", size=0.6)
    if game.counter("flips") or game.find("puffball"):
        arrow = "chevrons-up" if down(game) is Direction.UP else "chevrons-down"
        for x in (0, game.size[0] - 1):
            for y in range(1, game.size[1], 3):
                canvas.mark((x, y), arrow, color="#c9a2ff", size=0.6, opacity=0.4)


@hookimpl
def register(registry: Registry) -> None:
    registry.field("ruleset", "gravity", bool, False, "Snakes and crates fall after each move.")
    registry.effect(fall)
    registry.only_with("ruleset", "gravity")
