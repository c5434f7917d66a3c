from glowsnake import Cell, Direction, Game, Mod, Snake, View

SIGHT = 9


def territory(view: View, start: Cell, rivals: list[Cell]) -> int:
    """The cells nearby that a rider at `start` reaches first, less those that its rivals do."""
    seen, fronts, lead = {start, *rivals}, [(1, [start]), (-1, rivals)], 0
    for _ in range(SIGHT):
        for side, front in reversed(fronts):
            ahead = (near for cell in front for _, near in view.exits[cell])
            front[:] = dict.fromkeys(c for c in ahead if c not in seen and c not in view.bodies)
            seen.update(front)
            lead += side * len(front)
    return lead


def rider(game: Game, mod: Mod, snake: Snake, view: View) -> Direction | None:
    """Rides straight until there is ground to gain, and cuts rivals off."""
    heads = [rival.head for rival in game.snakes if rival.alive and rival is not snake]
    scores = {}
    for option in view.options():
        if not option.deadly:
            ground = territory(view, option.cell, list(heads))
            is_straight = option.direction is snake.heading
            preference = 6 * mod.random.random() + 5 * is_straight - 40 * option.contested
            scores[option.direction] = ground + preference
    return max(scores, key=scores.__getitem__, default=None)
