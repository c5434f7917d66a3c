def test_every_fourth_orange_speeds_the_snake_up(glowsnake):
    row = "A" + " o" * 32 + " ."
    game = glowsnake.game(row + "\n" + ". " * 34, ruleset="time_attack", legend={"o": "orange"})
    intervals = []
    for _ in range(32):
        game.step()
        intervals.append(game.snakes[0].interval_ms)
    faster = [ms for ms in (80, 67, 57, 50, 44, 40, 40) for _ in range(4)]
    assert intervals == [100] * 3 + faster + [40]
