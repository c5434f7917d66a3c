"""Plans the route to the next food.

A plan depends only on its question, so it can be computed ahead of time, in slices, without
changing the moves.
"""

import time
from typing import NamedTuple

from glowsnake import Cell

from .search import Search, Work
from .streets import streets_of

CELLS_A_PAUSE = 50
"""After a failed search, the next one waits one move for every this many cells."""
SLICE_S = 0.007
"""The seconds of each frame that may be spent planning ahead."""


class Question(NamedTuple):
    size: tuple[int, int]
    body: tuple[Cell, ...]
    """The snake's body, tail first."""
    growth: int
    foods: tuple[Cell, ...]
    to_beat: int
    """The length of the route that the snake is on, or 0."""
    on_credit: bool


Answer = tuple[tuple[Cell, ...], int]
"""A new route, with its next cell last, or none. Then the moves until another search."""


def answer(question: Question) -> Answer:
    # Taken out of the cache, so that two threads with one question never share a generator.
    thought = _ahead.pop(question, None) or _PlanInProgress(question)
    while thought.answer is None:
        thought.resume()
    return thought.answer


def plan_ahead(question: Question) -> None:
    until = time.perf_counter() + SLICE_S
    thought = _ahead.pop(question, None) or _PlanInProgress(question)
    while thought.answer is None and time.perf_counter() < until:
        thought.resume()
    _ahead.clear()
    _ahead[question] = thought


class _PlanInProgress:
    def __init__(self, question: Question) -> None:
        self._work = _plan(question)
        self.answer: Answer | None = None

    def resume(self) -> None:
        try:
            next(self._work)
        except StopIteration as done:
            self.answer = done.value


_ahead: dict[Question, _PlanInProgress] = {}


def _plan(question: Question) -> Work[Answer]:
    search = _search(question)
    yield
    streets, to_beat = search.streets, question.to_beat
    cells = len(streets.cells)
    goals = {streets.numbers[cell]: cell for cell in question.foods}
    # A second try must beat the tour that it is on, so that no meal is put off for ever.
    first_limit = 2 * cells if search.debt else cells
    most = to_beat - 1 if to_beat else first_limit
    found = yield from search.route(set(goals), most, on_credit=question.on_credit)
    wait = len(found) or 1 + cells // CELLS_A_PAUSE
    if not (found or to_beat or search.debt):
        yield
        found = streets.tour(search.body, next(iter(goals), search.body[-1]))
    route = [streets.cells[number] for number in reversed(found)]
    if found:
        route[0] = goals.get(found[-1], route[0])  # which may be the cell's twin
    return tuple(route), wait


def _search(question: Question) -> Search:
    """Search, with the direction of the streets chosen to suit the body."""
    searches = []
    for clockwise in (True, False):
        streets = streets_of(question.size, clockwise)
        numbers = [streets.numbers[cell] for cell in question.body if cell in streets.numbers]
        searches.append(Search(streets, numbers, len(numbers) + question.growth))
        if not searches[-1].debt:
            break
    return min(searches, key=lambda search: search.debt)
