"""Alpha-beta search against the nearest rival, who is taken to know each move before replying.

This is a guess at the rules, kept small to be quick. Only the first move is checked with the real
ones. Other rivals stand still, but their tails draw up and they claim room.
"""

import time
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from .grid import Grid

WON = 100_000
DRAWN = -WON // 2
OUTGUESSED = -WON + 1000
"""The score of losing head on, which beats other losses since the rival must guess right."""
FULL = 100
DEEPEST = 12
HORIZON = 14
"""How many moves the flood fill looks ahead when it divides the room between the snakes."""
WORK_A_POSITION = 4
"""What one position costs of the budget, in flood-fill steps."""

# What each thing is worth, where a cell of room is worth 1.
SEGMENT = 9.0
LONGER = 10.0
LEAD = 4
"""Segments ahead, beyond which more of them count for little."""
NEAR_FOOD = 0.5
SHUT_IN = 150
STARVING = 120
HEALTH = 0.04

State = tuple[int, int, int, int]
"""A snake's tail as an index into its trail, its segments owed, its length and its health."""


class Player(NamedTuple):
    trail: list[int]
    """Its cells, tail first. The search adds the moves that it is trying."""
    state: State


class _SpentError(Exception):
    pass


@dataclass
class Search:
    grid: Grid
    us: Player
    rival: Player
    others: list[Player]
    open: int
    """The cells with no wall and no snake."""
    foods: int
    hazards: int
    hunger: int
    """Health lost on each move."""
    damages: dict[int, int]
    """Health lost besides, by the cell of each hazard."""
    longer_wins: bool
    budget: int
    deadline: float | None = None
    """With one, the search goes on past its budget until then."""

    def __post_init__(self) -> None:
        self._other_heads = sum({other.trail[-1] for other in self.others})
        leaving = ([0] * min(owed, 99) + trail for trail, (_, owed, _, _) in self.others)
        self._others_leave = [sum(set(bits)) for bits in zip_longest(*leaving, fillvalue=0)]
        self._others_leave += [0] * (DEEPEST + HORIZON)
        self._best_moves = [0] * DEEPEST
        self._best_replies = [0] * DEEPEST

    def best(self, moves: dict[int, float]) -> int:
        """The best of some cells for the head, each with a bonus.

        The search deepens until the budget is spent.
        """
        order, position = list(moves), (self.open, self.foods, self.us.state, self.rival.state)
        for depth in range(1, DEEPEST + 1):
            best = -2.0 * WON
            try:
                for move in tuple(order):
                    bonus = moves[move]
                    value = bonus + self._reply(move, 0, depth, best - bonus, WON, *position)
                    if value > best:
                        best = value
                        order.sort(key=move.__ne__)
            except _SpentError:
                break
            if abs(best) > WON * 0.9:
                break
        return order[0]

    def _move(
        self,
        ply: int,
        depth: int,
        low: float,
        high: float,
        free: int,
        foods: int,
        a: State,
        b: State,
    ) -> float:
        if ply == depth:
            return self._judge(ply, free, foods, a, b)
        trail, rival = self.us.trail, self.rival.trail
        room = free | self._others_leave[ply] | _leaves(trail, a) | _leaves(rival, b)
        moves = [move for move in self.grid.beside(trail[-1]) if move & room]
        moves.sort(key=self._best_moves[ply].__ne__)
        best = float(ply - WON)
        for move in moves:
            value = self._reply(move, ply, depth, max(low, best), high, free, foods, a, b)
            if value > best:
                best, self._best_moves[ply] = value, move
                if best >= high:
                    break
        return best

    def _reply(
        self,
        move: int,
        ply: int,
        depth: int,
        low: float,
        high: float,
        free: int,
        foods: int,
        a: State,
        b: State,
    ) -> float:
        ours, theirs = self.us.trail, self.rival.trail
        free |= self._others_leave[ply] | _leaves(ours, a) | _leaves(theirs, b)
        a = self._after(a, move, foods)
        if a[3] <= 0:
            return ply - WON
        replies = [reply for reply in self.grid.beside(theirs[-1]) if reply & free]
        replies.sort(key=self._best_replies[ply].__ne__)
        worst = float(WON - ply)
        if not replies and self.others:  # the game goes on, so it still matters where we go
            replies = [0]
        ours.append(move)
        for reply in replies:
            after = self._after(b, reply, foods)
            if after[3] <= 0:
                continue
            if reply == move:
                lead = a[2] - after[2] if self.longer_wins else 0
                value: float = WON - ply if lead > 0 else ply + (OUTGUESSED if lead else DRAWN)
            else:
                theirs.append(reply)
                taken = ~(move | reply)
                value = self._move(
                    ply + 1, depth, low, min(high, worst), free & taken, foods & taken, a, after
                )
                theirs.pop()
            if value < worst:
                worst, self._best_replies[ply] = value, reply
                if worst <= low:
                    break
        ours.pop()
        return worst

    def _is_spent(self) -> bool:
        return self.budget <= 0 and (self.deadline is None or time.monotonic() > self.deadline)

    def _after(self, state: State, move: int, foods: int) -> State:
        tail, owed, length, health = state
        tail, owed = (tail, owed - 1) if owed else (tail + 1, 0)
        if move & foods:
            return tail, owed + 1, length + 1, FULL
        return tail, owed, length, health - self.hunger - self.damages.get(move, 0)

    def _judge(self, ply: int, free: int, foods: int, a: State, b: State) -> float:
        """Score a position.

        Each cell counts for whoever can reach it first, as the tails move on.
        """
        if self._is_spent():
            raise _SpentError
        our_trail, their_trail, spread = self.us.trail, self.rival.trail, self.grid.spread
        (our_tail, our_wait, our_length, health), (their_tail, their_wait, their_length, _) = a, b
        lead, others_leave = our_length - their_length, self._others_leave
        ties = lead if self.longer_wins else 0
        ours, theirs = our_trail[-1], their_trail[-1] | self._other_heads
        our_end, their_end, to_food = len(our_trail), len(their_trail), 0
        our_room = their_room = 0
        for move in range(1, HORIZON + 1):
            if move > our_wait and our_tail < our_end:
                free |= our_trail[our_tail]
                our_tail += 1
            if move > their_wait and their_tail < their_end:
                free |= their_trail[their_tail]
                their_tail += 1
            free |= others_leave[ply + move - 1]
            # A snake can wait for an opening for only as many moves as it has cells.
            we = spread(ours) & free if our_room >= move - 1 else 0
            they = spread(theirs) & free if their_room >= move - 1 else 0
            if not we | they:
                break
            free ^= we | they
            ours |= we if ties > 0 else we & ~they
            theirs |= they if ties < 0 else they & ~we
            if not ties and our_room < move + 2:  # a cell that both reach is still a way out
                ours |= we
                theirs |= they
            our_room, their_room = ours.bit_count() - 1, theirs.bit_count() - 1
            if not to_food and ours & foods:
                to_food = move
        self.budget -= move + WORK_A_POSITION

        value = our_room - their_room / (1 + len(self.others))
        if self.hazards:
            value -= 0.7 * ((ours & self.hazards).bit_count() - (theirs & self.hazards).bit_count())
        if our_room < min(our_length, HORIZON):
            value -= SHUT_IN - 5 * our_room
        if their_room < min(their_length, HORIZON):
            value += SHUT_IN - 5 * their_room
        value += SEGMENT * (min(lead, LEAD) + max(lead - LEAD, 0) / 4)
        value += LONGER * ((ties > 0) - (ties < 0))
        far = to_food or HORIZON + 2
        if foods:
            value -= NEAR_FOOD * far
        if self.hunger:
            value += HEALTH * health
            if health < far + 12:
                value -= STARVING * (far + 12 - health) / 12
        return value


def _leaves(trail: list[int], state: State) -> int:
    """The cell that a snake's tail leaves on its next move."""
    return 0 if state[1] else trail[state[0]]
