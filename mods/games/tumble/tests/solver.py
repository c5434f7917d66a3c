"""A quick model of Tumble's rules, and a breadth-first search for a level's shortest solution."""

from collections import deque

from glowsnake import Direction

WIDE = 64
WAYS = {way.letter: way.dx + way.dy * WIDE for way in Direction}
WON, LOST = "won", "lost"


def number(cell):
    return cell[0] + cell[1] * WIDE


def cells_of(game, *names):
    return frozenset(number(item.cell) for name in names for item in game.find(f"tumble:{name}"))


def position_of(game):
    """The body, the foods, the crates, the ice, and the way down."""
    if game.over:
        return WON if game.winners else LOST
    body = tuple(map(number, game.snakes[0].body))
    down = -WIDE if game.counter("tumble:flips") % 2 else WIDE
    foods = cells_of(game, "berry", "puffball")
    return body, foods, cells_of(game, "crate"), cells_of(game, "ice"), down


class Model:
    def __init__(self, game):
        width, height = game.size
        self.start = position_of(game)
        self.rock, self.thorns = cells_of(game, "rock"), cells_of(game, "thorns")
        self.doors, self.flips = cells_of(game, "door", "shut_door"), cells_of(game, "puffball")
        self.inside = {number((x, y)) for x in range(width) for y in range(height)}
        self.open = self.inside - self.rock - self.thorns

    def move(self, position, letter):
        """The position once all has landed, WON or LOST. None if the move is blocked."""
        body, foods, crates, ice, down = position
        head = body[0] + WAYS[letter]
        if head not in self.open or head in ice or head in body:
            return None
        if head in crates:
            to = head + WAYS[letter]
            if to not in self.open or any(to in each for each in (ice, body, foods, crates)):
                return None
            crates = crates - {head} | {to}
        trodden = ice and ice.intersection([cell + down for cell in body])
        if head in foods:
            body, foods = (head, *body), foods - {head}
            down = -down if head in self.flips else down
        else:
            body = (head, *body[:-1])
        if trodden:
            ice -= trodden.difference([cell + down for cell in body])
        return self.fall(body, foods, crates, ice, down)

    def fall(self, body, foods, crates, ice, down):
        while foods or body[0] not in self.doors:
            lower = [cell + down for cell in body]
            rests = not (
                self.rock.isdisjoint(lower) and foods.isdisjoint(lower) and ice.isdisjoint(lower)
            )
            loose = set(crates)
            for _ in crates:
                for crate in [*loose]:
                    under = crate + down
                    firm = under in self.rock or under in self.thorns or under in ice
                    firm = firm or under in foods or (under in crates and under not in loose)
                    if firm or (rests and under in body):
                        loose.remove(crate)
                        rests = rests or crate in lower
                if rests:
                    loose -= {crate for crate in loose if crate + down in body}
            if rests and not loose:
                return body, foods, crates, ice, down
            if not rests:
                if not self.open.issuperset(lower):
                    return LOST
                body = tuple(lower)
            crates = (crates - loose | {crate + down for crate in loose}) & self.inside
        return WON

    def solve(self):
        ways_to, waiting = {self.start: ""}, deque([self.start])
        while waiting:
            position = waiting.popleft()
            for letter in WAYS:
                reached = self.move(position, letter)
                if reached is WON:
                    return ways_to[position] + letter
                if reached and reached is not LOST and reached not in ways_to:
                    ways_to[reached] = ways_to[position] + letter
                    waiting.append(reached)
        return None
