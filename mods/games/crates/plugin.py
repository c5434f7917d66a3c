from glowsnake import Cell, Direction, Game, Item, Mod, Passage, Snake, hookimpl


def room_behind(game: Game, crate: Item, direction: Direction) -> Cell | None:
    """Where a push would send a crate, if it can go there."""
    cell = game.next_cell(crate.cell, direction)
    return cell if cell and game.fits(crate.id, cell) else None


@hookimpl
def tile_passage(game: Game, mod: Mod, tile: Item, direction: Direction) -> Passage | None:
    is_crate = tile.id == f"{mod.id}:crate"
    return "pass" if is_crate and room_behind(game, tile, direction) else None


@hookimpl
def tile_entered(game: Game, mod: Mod, snake: Snake, tile: Item) -> None:
    if tile.id != f"{mod.id}:crate":
        return
    # Another snake may have got behind it in the same step. Then it jumps clear.
    game.move(tile, room_behind(game, tile, snake.heading))
    for target in game.items_at(tile.cell):
        if target.id == f"{mod.id}:target":
            game.remove(target)
            game.remove(tile)
            game.show(cell=tile.cell, color=target.content.color, sound="power_up")
            game.apply({"score": mod.settings["points"]}, snake)
            if tile.id in game.rules.scatter and not game.find(tile.id):
                game.start_round()


@hookimpl
def game_started(game: Game, mod: Mod) -> None:
    if f"{mod.id}:crate" in game.rules.scatter:
        game.show("Push every crate onto a target")
