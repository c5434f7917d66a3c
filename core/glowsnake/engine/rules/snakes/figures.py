"""A snake's score, lives and speed, and the team with which it shares its score."""

from glowsnake import limits
from glowsnake.engine.rules.snakes import bodies
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World


def adjust(
    world: World, snake: Snake, score: int, lives: int, length: int, interval_ms: int
) -> None:
    """Add to each figure. Of a snake that is out, only the score can change."""
    if score or (snake.follows or snake).team:
        add_score(world, snake, score)
    if snake._out_ms is not None:
        return
    if lives:
        add_lives(world, snake, lives)
    if length:
        cut_off = min(max(-length, 0), snake.length)
        world.listed(cut_off + len(snake._tints))
        bodies.add_length(world, snake, length)
    if interval_ms:
        world.listed(len(snake.statuses))
        add_interval(world, snake, interval_ms)


def add_score(world: World, earner: Snake, points: int) -> None:
    """The points go to the snake that the earner follows, and to that one's team."""
    snake = earner.follows or earner
    score = min(max(snake._score + points, 0), limits.TOTAL)
    change = score - snake._score
    snake._score = score
    if snake.team:
        for mate in world.snakes:
            if mate.team == snake.team:
                mate._score = score
    if change and earner._out_ms is None:
        world.show("score", (earner.head,), text=f"{change:+}", snake=snake)


def add_lives(world: World, snake: Snake, lives: int) -> None:
    """Only a death takes the last life."""
    least = min(snake._lives, 1)
    most = max(world.rules.max_lives, snake._lives)
    snake._lives = min(max(snake._lives + lives, least), most)


def add_interval(world: World, snake: Snake, ms: int) -> None:
    # The player's starting speed is allowed even if it lies outside the ruleset's limits.
    rules, now = world.rules, snake.base_interval_ms
    least = min(rules.min_interval_ms, rules.interval_ms, now)
    most = max(rules.max_interval_ms, rules.interval_ms, now)
    snake.base_interval_ms = min(max(now + ms, least), most)
    snake._apply_statuses()


def set_team(world: World, snake: Snake, team: str | None) -> None:
    for mate in world.snakes:
        if team and mate.team == team:
            snake._score = mate._score
    snake.team = team
