import pytest

from glowsnake import DEADLY


def test_one_of_and_chance_follow_their_odds(glowsnake):
    game = glowsnake.game()
    snake = game.snakes[0]
    for _ in range(400):
        game.apply({"one_of": [{"score": 1, "weight": 3}, {"grow": 1}]}, snake)
        game.apply({"when": {"chance": 0.25, "then": {"lives": 1}}}, snake)
    assert snake.score + snake.growth == 400
    assert (snake.score, snake.lives) == pytest.approx((300, 100), abs=30)


def test_teleport_moves_the_whole_snake(glowsnake):
    game = glowsnake.game(rules={"length": 6})
    snake, before = game.snakes[0], game.snakes[0].body
    game.apply({"grow": 2, "teleport": True}, snake)
    assert snake.body != before
    assert (len(set(snake.body)), snake.growth) == (6, 2)


def test_show_floats_words(glowsnake):
    game = glowsnake.game()
    game.apply({"show": "Yum"}, game.snakes[0])
    event = game.scene().events[-1]
    assert (event.kind, event.text, event.cells) == ("text", "Yum", (game.snakes[0].head,))


def test_remove_takes_its_source_away(glowsnake):
    game = glowsnake.game()
    game.apply({"remove": True}, source=game.place("wall"))
    assert game.tiles == []


def test_each_effect_says_whether_it_helps_or_harms(glowsnake):
    game = glowsnake.game(rules={"seats": ["human", "human"]})

    def worth(effects):
        return game.worth(effects, game.snakes[0])

    for effect in ("score", "grow", "lives"):
        assert worth({effect: -1}) < 0 < worth({effect: 1})
    assert worth({"status": "frozen"}) < 0 < worth({"shield": 1})
    assert worth({"others": {"score": 1}}) < 0 < worth({"others": {"die": True}})
    die = {"die": True}
    for effects in (
        die,
        {"one_of": [die, die]},
        {"when": {"min_score": 1, "otherwise": die}},
        {"after": {"seconds": 1, "effects": die}},
        {"nearby": {"radius": 2, "effects": die}},
    ):
        assert worth(effects) == DEADLY, effects
