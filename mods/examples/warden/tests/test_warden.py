from glowsnake import Direction


def charge(game, *, from_behind):
    """Put the snake next to the warden, facing it, just before its move."""
    snake = game.snakes[0]
    game.advance(snake.due_ms - game.now_ms - 1)
    (boss,) = (each for each in game.emit("creatures_all") if each.health)
    boss.move((13, 9))
    boss.apply({"veer": "right"})
    cell, way = ((11, 9), Direction.RIGHT) if from_behind else ((15, 9), Direction.LEFT)
    game.set_body(snake, [cell], way)
    game.advance(1)
    return boss


def test_from_the_front_it_kills(glowsnake):
    game = glowsnake.game(ruleset="warden")
    assert (charge(game, from_behind=False).health, game.snakes[0].died_of) == (4, "warden")


def test_four_bites_from_behind_go_through_both_phases_and_win(glowsnake):
    game, seen = glowsnake.game(ruleset="warden"), []
    game.apply({"shield": 60}, game.snakes[0])
    for _ in range(4):
        boss = charge(game, from_behind=True)
        seen.append((boss.id, boss.health))
        game.set_body(game.snakes[0], [(0, 0)], Direction.RIGHT)
        game.advance(1500)
    phases = ["warden:warden", *["warden:raging"] * 3]
    assert seen == list(zip(phases, (3, 2, 1, 0), strict=True))
    assert (game.ended, game.winners, game.snakes[0].score) == ("goal_reached", game.snakes, 200)
