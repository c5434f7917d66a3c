"""Follows a planned path to the best food, one move at a time, while that leaves a way out."""

import heapq
from collections.abc import Callable

from glowsnake import DEADLY, Cell, Direction, Game, Mod, Option, Snake, View

PATH_NODES = 900
ROOM_NODES = 1200
PATIENCE = 30
"""Moves for which a food stays a last resort, after a search found no way to it."""
TRUSTED_MOVES = 6
"""In the open, a check that found enough room is trusted for this many moves."""
Distance = Callable[[Cell, Cell], int]


def survivor(game: Game, mod: Mod, snake: Snake, view: View) -> Direction | None:
    """Finds paths to the best food, and takes care never to wall itself in."""
    options = [option for option in view.options() if not option.deadly]
    moving = [option for option in options if not option.blocked]
    if len(moving) < 2:
        return (moving or options)[0].direction if options else None
    memory = mod.store_for(snake)
    meals = sum(snake.eaten.values())
    if memory.get("meals") != meals:
        memory.update(meals=meals, fed=snake.moves)
    path = memory["path"] = _plan(game, mod, snake, view, moving)
    wanted = path.pop() if path else None
    width, height = game.size
    if snake.moves - memory["fed"] > 3 * width * height:  # starving: take the risk
        return next((option for option in moving if option.cell == wanted), moving[0]).direction
    if not any(option.cell == wanted for option in moving):
        mod.random.shuffle(moving)
        moving.sort(key=lambda option: _open_sides(view, option.cell))  # hug walls, to leave room
    moving.sort(key=lambda o: (o.contested, o.cell != wanted, -view.hazards.get(o.cell, 0)))
    if snake.moves < memory.get("roomy", 0) and _is_in_the_open(view, snake, moving):
        return moving[0].direction
    rooms, own = [], set(snake.body)
    for option in moving:
        room = _room(snake, own, view, option)
        rooms.append(room)
        if room == 1:
            memory["roomy"] = snake.moves + TRUSTED_MOVES
            return option.direction
    memory["roomy"] = 0
    return moving[rooms.index(max(rooms))].direction


def _is_in_the_open(view: View, snake: Snake, moving: list[Option]) -> bool:
    """Whether all three moves lead into one space, so that none has less room than another."""
    near = [cell for option in moving for _, cell in view.exits[option.cell] if cell != snake.head]
    return len(near) == 9 and not any(cell in view.bodies or cell in view.hazards for cell in near)


def _open_sides(view: View, cell: Cell) -> int:
    return sum(near not in view.bodies for _, near in view.exits[cell])


def _room(snake: Snake, own: set[Cell], view: View, option: Option) -> float:
    """Score a move: 1 if the snake can then reach its own trail or has ample space, else less."""
    exits, bodies, hazards = view.exits, view.bodies, view.hazards
    slack = 1 + (option.cell in view.foods)  # a meal holds the tail back
    enough = min(2 * (snake.length + snake.growth) + 8, ROOM_NODES)
    if option.cell in own and slack == 1:
        return 1
    seen, ring, move, soonest = {option.cell}, [option.cell], 1, ROOM_NODES
    while ring:
        move += 1
        reached = []
        for cell in ring:
            for _, near in exits[cell]:
                if near in seen:
                    continue
                if near in bodies:
                    if bodies[near] + slack - (near in own) > move:
                        soonest = min(soonest, bodies[near] + slack)
                        continue
                    if near in own:
                        return 1
                elif near in hazards and hazards[near] < DEADLY / 2:
                    continue
                seen.add(near)
                reached.append(near)
        if len(seen) >= enough:
            return 1
        ring = reached
    # Shut in for now: prefer more space relative to the wait for an opening.
    return len(seen) / (len(seen) + soonest)


def _plan(game: Game, mod: Mod, snake: Snake, view: View, moving: list[Option]) -> list[Cell]:
    """The cells on the way to the best food, the next one last."""
    memory = mod.store_for(snake)
    path: list[Cell] = memory.get("path", [])
    distance = _distance(game, view)
    failed = {cell: at for cell, at in memory.get("failed", {}).items() if cell in view.foods}
    memory["failed"] = failed
    appeal = _appeal(game, snake, view, distance, path[0] if path else None)
    fresh = [cell for cell in appeal if snake.moves >= failed.get(cell, -PATIENCE) + PATIENCE]
    untried = [cell for cell in fresh if cell not in failed]
    # With nothing better to do it tries again, but seldom: a failed search costs the most.
    retried = [cell for cell in appeal if snake.moves - failed.get(cell, 0) > 3]
    goal = max(untried or fresh or retried, key=appeal.__getitem__, default=None)
    open_ahead = all(view.bodies.get(cell, 0) <= move for move, cell in enumerate(path[:-5:-1], 1))
    still_best = path and (path[0] == goal or (path[0] in failed and not untried))
    if still_best and open_ahead and any(option.cell == path[-1] for option in moving):
        return path
    if goal is None:
        return []
    path, arrives = _search(view, moving, goal, _estimate(view, distance, snake.head, goal))
    if arrives:
        failed.pop(goal, None)
    else:
        failed[goal] = snake.moves
    return path


def _distance(game: Game, view: View) -> Distance:
    """Moves between two cells of an empty board."""
    width, height = game.size
    wraps = any(way is Direction.LEFT for way, _ in view.exits[0, height // 2])
    if not wraps and not any(way is Direction.UP for way, _ in view.exits[width // 2, 0]):
        return lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1])

    def wrapped(a: Cell, b: Cell) -> int:
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        return (dx if 2 * dx < width else width - dx) + (dy if 2 * dy < height else height - dy)

    return wrapped


def _estimate(view: View, distance: Distance, start: Cell, goal: Cell) -> Callable[[Cell], int]:
    """Moves from a cell to the goal, directly or through the link that suits `start` best."""
    if not view.links:
        return lambda cell: distance(cell, goal)
    entry, twin = min(
        view.links.items(), key=lambda link: distance(start, link[0]) + distance(link[1], goal)
    )
    onward = distance(twin, goal) - 1
    return lambda cell: min(distance(cell, goal), distance(cell, entry) + onward)


def _appeal(
    game: Game, snake: Snake, view: View, distance: Distance, old: Cell | None
) -> dict[Cell, float]:
    """What each helpful food is worth for the effort."""
    heads = [
        rival.head for rival in game.snakes if rival.alive and snake not in (rival, rival.follows)
    ]
    appeal = {}
    ends = {food.cell: food.expires_ms for food in game.foods}
    for cell, worth in view.foods.items():
        if worth <= 0:
            continue
        moves = _estimate(view, distance, snake.head, cell)(snake.head)
        appeal[cell] = worth**0.5 / (moves + 3) * (1.3 if cell == old else 1)
        if (end := ends.get(cell)) is not None and game.now_ms + moves * snake.interval_ms > end:
            appeal[cell] /= 100
        elif any(distance(head, cell) < moves for head in heads):
            appeal[cell] /= 3
    return appeal


def _search(
    view: View, first: list[Option], goal: Cell, estimate: Callable[[Cell], int]
) -> tuple[list[Cell], bool]:
    """A* that counts a body's cell as free once the tail will have passed it."""
    exits, bodies, hazards = view.exits, view.bodies, view.hazards
    first = [option for option in first if option.cell not in hazards] or first
    came: dict[Cell, Cell | None] = {option.cell: None for option in first}
    queue = [(1 + estimate(cell), -1, 1, cell) for cell in came]
    heapq.heapify(queue)
    while queue and len(came) < PATH_NODES and goal not in came:
        _, back, cost, cell = heapq.heappop(queue)
        for _, near in exits[cell]:
            if near in came or bodies.get(near, 0) > 1 - back:
                continue
            harm = hazards.get(near, 0)
            if harm > DEADLY / 2:
                came[near] = cell
                spent = cost + 1 + min(int(-2 * harm), 12)
                heapq.heappush(queue, (spent + estimate(near), back - 1, spent, near))
    if goal not in came and not queue:
        return [], False
    # When the search runs out of nodes, head for the most promising cell so far.
    path = [goal if goal in came else queue[0][-1]]
    while before := came[path[-1]]:
        path.append(before)
    return (path, True) if goal in came else ([goal, *path], False)
