from itertools import groupby

from glowsnake import DEADLY, Direction, Game, Option, Registry, Snake, View, hookimpl

from .grid import Grid, grid_of
from .search import FULL, Player, Search

BUDGET = 4000
"""The search budget for one move, in flood-fill steps, shared by all tacticians in the game.

It is counted, not timed, so that a game replays. Served, it goes on while the request's time lasts.
"""
MOST_CELLS = 32 * 32
NEAR = 6
"""Where points decide the game, a rival further off than this is not worth a search."""
CONTESTED = 400
_BY_LENGTH = (":longer_wins", ":duel")


def tactician(game: Game, snake: Snake, view: View) -> Direction | None:
    """Searches its rivals' moves, and the room that each would have. Alone, it is survivor."""
    width, height = game.size
    rivals = [each for each in game.snakes if each.alive and each is not snake]
    rivals = [rival for rival in rivals if rival.head in view.bodies]
    if not rivals or width * height > MOST_CELLS:
        return game.ask_ai(snake, "survivor")
    wraps = game.next_cell((0, 0), Direction.LEFT) == (width - 1, 0)

    def distance(rival: Snake) -> int:
        dx, dy = (abs(a - b) for a, b in zip(rival.head, snake.head, strict=True))
        return min(dx, width - dx) + min(dy, height - dy) if wraps else dx + dy

    rivals.sort(key=distance)
    options = [option for option in view.options() if not (option.deadly or option.blocked)]
    if len(options) < 2 or (snake.health is None and distance(rivals[0]) > NEAR):
        return game.ask_ai(snake, "survivor")
    grid = grid_of(game.size, wraps)
    search = _search(game, snake, view, grid, rivals)

    def bonus(option: Option) -> float:
        """A bonus for what the search ignores: other rivals' heads, and the worth of items."""
        theirs = grid.bit(option.cell) in grid.beside(search.rival.trail[-1])
        risky = option.contested and (len(rivals) > 1 or not theirs)
        harm = 0 if any(search.damages.values()) else view.hazards.get(option.cell, 0)
        return 3 * harm - CONTESTED * risky

    best = search.best({grid.bit(option.cell): bonus(option) for option in options})
    return next(option.direction for option in options if grid.bit(option.cell) == best)


def _search(game: Game, snake: Snake, view: View, grid: Grid, rivals: list[Snake]) -> Search:
    rules = getattr(game.rules, "battlesnake_rules", None) if snake.health is not None else None
    endless = getattr(rules, "constrict", False)

    def player(each: Snake) -> Player:
        trail = [grid.bit(cell) for cell, _ in groupby(reversed(each.body))]
        length = each.length + each.growth
        owed = 10**6 if endless else length - len(trail)
        return Player(trail, (0, owed, length, each.health or FULL))

    walls = [tile.cell for tile in game.tiles if tile.twin or tile.stands]
    walls += [cell for cell, worth in view.hazards.items() if worth <= DEADLY / 2]
    tacticians = sum(each.alive and each.ai == snake.ai for each in game.snakes)
    return Search(
        grid,
        us=player(snake),
        rival=player(rivals[0]),
        others=[player(rival) for rival in rivals[1:]],
        open=grid.whole & ~grid.bits([*walls, *view.bodies]),
        foods=grid.bits(cell for cell, worth in view.foods.items() if worth > 0),
        hazards=grid.bits(view.hazards),
        hunger=int(snake.health is not None and not endless),
        damages={grid.bit(cell): rules.damage_at(cell) for cell in view.hazards} if rules else {},
        longer_wins=(game.rules.collisions or "").endswith(_BY_LENGTH),
        budget=BUDGET // (tacticians if snake.ai else 1),
        deadline=view.deadline,
    )


@hookimpl
def register(registry: Registry) -> None:
    registry.ai(tactician)
