"""Plans one route for each meal, and follows it."""

from glowsnake import Cell, Direction, Game, Mod, Registry, Snake, View, hookimpl

from ..ai.survivor import survivor
from .search import Search
from .streets import streets_of

MOST_CELLS = 64 * 64
"""On a larger board a search would hold up the game."""
CELLS_A_PAUSE = 50
"""After a search that finds nothing, the next one waits a move for each so many cells."""


def perfect(game: Game, mod: Mod, snake: Snake, view: View) -> Direction | None:
    """Fills the board in few moves. Among rivals, tiles or harmful foods it plays as survivor."""
    memory = mod.store_for(snake)
    if _suits(game) and not memory.get("harmed"):
        if view.hazards:
            memory["harmed"] = True  # it will come again, and no tour can go round it
        elif route := _route(game, mod, snake):
            cell = route.pop()
            way = next(way for way in Direction if way.beyond(snake.head) == cell)
            option = view.option(way)  # a mod may have changed where moves lead
            if option.cell == cell and not option.deadly and way is not snake.heading.opposite:
                memory["expected"] = (snake.moves + 1, cell, snake.length + snake.growth)
                return way
    memory["route"] = []
    return survivor(game, mod, snake, view)


def _suits(game: Game) -> bool:
    """Whether the snake has an empty board to itself, and all the time it needs."""
    width, height = game.size
    alone = len(game.snakes) == 1 and not game.rules.time_limit_s
    return alone and min(width, height) > 1 and width * height <= MOST_CELLS and not game.tiles


def _route(game: Game, mod: Mod, snake: Snake) -> list[Cell]:
    """The cells on the way to a food, the next one last. Empty if no safe way is known."""
    memory = mod.store_for(snake)
    route: list[Cell] = memory.get("route", [])
    foods = [food.cell for food in game.foods]
    as_expected = memory.get("expected") == (snake.moves, snake.head, snake.length + snake.growth)
    if route and not (as_expected and (route[0] in foods or not foods)):
        route = []
    elif snake.moves < memory.get("next_search", 0):
        return route

    search = _search(game, snake)
    streets = search.streets
    cells = len(streets.cells)
    goals = {streets.numbers[cell]: cell for cell in foods}
    # A second try must beat the tour that it is on, so that no meal is put off for ever.
    most = len(route) - 1 if route else 2 * cells if search.debt else cells
    found = search.route(set(goals), most, on_credit=_has_one_lasting_food(game))
    wait = len(found) or 1 + cells // CELLS_A_PAUSE
    if not (found or route or search.debt):
        found = streets.tour(search.body, next(iter(goals), search.body[-1]))
    if found:
        route = [streets.cells[number] for number in reversed(found)]
        route[0] = goals.get(found[-1], route[0])  # which may be the cell's twin
    memory.update(route=route, next_search=snake.moves + min(wait, len(route) or wait))
    return route


def _search(game: Game, snake: Snake) -> Search:
    """With the traffic going whichever way suits the body."""
    body = snake.body[::-1]
    if len(body) == 1:  # it cannot turn back, just as if it had a neck
        body.insert(0, snake.heading.opposite.beyond(snake.head))
    searches = []
    for clockwise in (True, False):
        streets = streets_of(game.size, clockwise)
        numbers = [streets.numbers[cell] for cell in body if cell in streets.numbers]
        searches.append(Search(streets, numbers, len(numbers) + snake.growth))
        if not searches[-1].debt:
            break
    return min(searches, key=lambda search: search.debt)


def _has_one_lasting_food(game: Game) -> bool:
    """Then the next meal cannot come sooner than planned."""
    spawners, foods = game.rules.spawn.values(), game.foods
    alone = len(foods) == 1 and sum(spawner.count for spawner in spawners) <= 1
    return alone and foods[0].expires_ms is None


@hookimpl
def register(registry: Registry) -> None:
    registry.ai(perfect)
