"""Finds a quick way to a food that leaves the snake on a tour, and in a tidy shape.

A trail holds, for each cell and hub, the move on which the head was last there: 0 for now, less
for the body, more for a route being tried. So a body of `length` has left a place, and a loop
through it is gone, from move `trail[place] + length + 1` on.

A route may close loops and drive against the traffic, since no other food can appear before it
ends. That runs up a debt: the first move at which the tail has drawn past all of it. The snake
may eat only once the debt is paid.
"""

import heapq
from array import array
from collections.abc import Generator, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from .streets import Streets

NODES = 6_000
"""The most nodes that one search with one deadline may visit."""
ALL_NODES = 20_000
"""No further search starts after this many nodes in all."""

# What a move costs beside the move itself, which is 1. A snake that keeps to the rim and to its
# own body leaves the free cells in one piece, so that later foods are near.
BESIDE_BODY = -0.55
"""For each segment next to the cell, times the share of its stay that is still to come."""
BESIDE_RIM = -0.38
RETURNING = -0.3
"""Through a gate's second lane, times the same share for the first."""
NEW_JUNCTION = 0.27
INLAND = 0.3
"""At the very middle of the board."""

# These only decide which routes are followed further.
OVERDUE = 3
"""For each move of debt that the shortest way on would leave unpaid."""
FARTHER = 0.03
"""For each move still to go."""

Result = TypeVar("Result")
Work = Generator[None, None, Result]
"""A computation that yields wherever it can be paused."""

_NEVER = -(10**6)
Route = tuple[int, "Route"] | None
"""A linked list: the route's last cell, and the rest."""
Tip = tuple[float, float, int, Route, "array[int]"]
"""Rank, cost, debt, the route, and its trail up to the move before."""


class Search:
    """The search for one body, given tail first, that is to grow to `length`."""

    def __init__(self, streets: Streets, body: list[int], length: int) -> None:
        self.streets, self.body, self.length = streets, body, length
        self.debt = 0
        """0 if the body lies on a tour."""
        self._nodes = 0
        self._trail = trail = array("i", [_NEVER]) * streets.count
        blocks, junctions = streets.blocks, streets.junctions
        trail[body[0]] = trail[blocks[body[0]]] = trail[junctions[body[0]]] = 1 - len(body)
        for move, (start, cell) in enumerate(pairwise(body), 2 - len(body)):
            for lane in streets.exits[start]:
                if lane.cell == cell:
                    if lane.gate and trail[lane.gate[1]] != trail[lane.gate[2]]:
                        self.debt = max(self.debt, trail[lane.gate[1]] + length + 1)
                    break
            else:
                self.debt = move + length
            trail[cell] = trail[blocks[cell]] = trail[junctions[cell]] = move

    def route(self, foods: set[int], most: int, *, on_credit: bool) -> Work[list[int]]:
        """The cells up to the nearest food, in `most` moves at most. Empty if none is found.

        Unless it is `on_credit`, no move adds to the debt, so a meal may come at any time.
        """
        soonest, food = next((found for found in self._arrivals() if found[1] in foods), (most, -1))
        anywhere = on_credit and (self.length < soonest or self.debt > 0)
        deadline, slack = max(soonest, self.debt), 4
        while food >= 0 and deadline <= most and self._nodes < ALL_NODES:
            route = yield from self._best(food, deadline, on_credit, anywhere)
            if route:
                return _cells_of(route)
            deadline, slack = deadline + slack, 2 * slack
        return []

    def _arrivals(self) -> Iterator[tuple[int, int]]:
        """The first move that could reach each cell, in order, if the snake were able to wait."""
        trail, exits, stay = self._trail, self.streets.exits, self.length + 1
        queue, seen = [(0, self.body[-1])], set()
        while queue:
            move, start = heapq.heappop(queue)
            if move:
                yield move, start
            for cell, _, _ in exits[start]:
                if cell not in seen:
                    seen.add(cell)
                    heapq.heappush(queue, (max(move + 1, trail[cell] + stay), cell))

    def _last_chances(self, food: int, deadline: int, anywhere: bool) -> list[int]:
        """For each cell, the last move at which it could be on the way to the food. Else 0."""
        trail, entries, stay = self._trail, self.streets.entries, self.length + 1
        last = [0] * len(entries)
        last[food], queue = deadline, [food]
        for cell in queue:
            if last[cell] <= max(1, trail[cell] + stay - 1):
                continue
            for start, (_, with_traffic, gate) in entries[cell]:
                if last[start] or not (with_traffic or anywhere):
                    continue
                if gate and trail[cell] != trail[start] + 1:
                    left, reached, other = trail[gate[0]], trail[gate[1]], trail[gate[2]]
                    if reached != other and min(left, reached) + stay > deadline:
                        continue  # a loop that would outlast the deadline
                last[start] = last[cell] - 1
                queue.append(start)
        return last

    def _best(self, food: int, deadline: int, on_credit: bool, anywhere: bool) -> Work[Route]:
        """Extends all routes a move at a time, and keeps the best one that ends at each cell."""
        streets, length = self.streets, self.length
        blocks, junctions, neighbours = streets.blocks, streets.junctions, streets.neighbours
        lanes, tolls = streets.lanes if anywhere else streets.exits, _tolls(streets)
        last = self._last_chances(food, deadline, anywhere)
        breadth = max(NODES // deadline, 4)
        tips: dict[int, Tip] = {self.body[-1]: (0, 0, self.debt, None, self._trail)}
        best, least = None, float("inf")
        for move in range(1, deadline + 1):
            yield
            tail = move - length  # where the trail is less than this, the body has gone
            reached: dict[int, Tip] = {}
            self._nodes += len(tips)
            for start, (_, spent, owed, route, trail) in tips.items():
                trail = trail[:]
                trail[start] = trail[blocks[start]] = trail[junctions[start]] = move - 1
                for cell, with_traffic, gate in lanes[start]:
                    if last[cell] < move or trail[cell] >= tail:
                        continue
                    cost, debt = spent + tolls[cell], owed
                    if gate:
                        visited = trail[gate[1]]
                        if visited >= tail and visited == trail[gate[2]]:
                            cost += RETURNING * (visited - tail) / length
                        else:
                            if visited >= tail and visited + length >= debt:
                                debt = visited + length + 1
                            if blocks[cell] == blocks[start]:
                                cost += NEW_JUNCTION
                    elif not with_traffic:
                        debt = move + length
                    if debt > (deadline if on_credit else max(owed, move)):
                        continue
                    for near in neighbours[cell]:
                        if trail[near] > tail and near != start:
                            cost += BESIDE_BODY * (trail[near] - tail) / length
                    if cell == food:
                        if debt <= move and cost < least:
                            best, least = (cell, route), cost
                        continue
                    to_go = deadline - last[cell]
                    rank = cost + FARTHER * to_go
                    if debt > move + to_go:
                        rank += OVERDUE * (debt - move - to_go)
                    if cell not in reached or rank < reached[cell][0]:
                        reached[cell] = (rank, cost, debt, (cell, route), trail)
            tips = reached
            if len(tips) > breadth:
                tips = dict(sorted(tips.items(), key=lambda tip: tip[1][0])[:breadth])
        return best


def _cells_of(route: Route) -> list[int]:
    cells = []
    while route:
        cell, route = route
        cells.append(cell)
    return cells[::-1]


@lru_cache(maxsize=4)
def _tolls(streets: Streets) -> list[float]:
    """The part of the cost of entering each cell that does not depend on the snake."""
    width, height = streets.size
    tolls = []
    for x, y in streets.cells:
        gaps = (x, width - 1 - x, y, height - 1 - y)
        tolls.append(1 + BESIDE_RIM * gaps.count(0) + INLAND * 2 * min(gaps) / min(width, height))
    return tolls
