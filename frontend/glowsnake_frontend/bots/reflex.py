"""The move to send when a served AI has not answered in time."""

from collections import Counter

from glowsnake import Direction
from glowsnake_frontend.bots.incoming import Request


def reflex_move(asked: Request) -> Direction:
    """The way that avoids the edge and every body, and then as many hazards as it can."""
    board, head = asked.board, asked.you.body[0]
    wraps = "wrapped" in asked.game.ruleset.name
    bodies = {(at["x"], at["y"]) for each in (asked.you, *board.snakes) for at in each.body[:-1]}
    hazards = Counter((at["x"], at["y"]) for at in board.hazards or ())

    def harm(way: Direction) -> tuple[bool, int]:
        x, y = head["x"] + way.dx, head["y"] - way.dy
        if wraps:
            x, y = x % board.width, y % board.height
        return not board.holds({"x": x, "y": y}) or (x, y) in bodies, hazards[x, y]

    return min(Direction, key=harm)
