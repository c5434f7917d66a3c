def heard(game):
    return [event.sound.removeprefix("sounds:") for event in game.scene().events if event.sound]


def test_a_game_has_its_sounds(glowsnake):
    legend = {"*": "apple", "s": "heart"}
    game = glowsnake.game("A * s #\n. . . .", legend=legend, rules={"max_lives": 1}, run_ms=300)
    assert heard(game) == ["start", "eat", "power_up", "death", "game_over"]


def test_a_win_has_its_own(glowsnake):
    game = glowsnake.game("v * A\n> > ^", legend={"*": "apple"}, moves={"A": "L"})
    assert heard(game)[-1] == "win"
