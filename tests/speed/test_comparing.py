import json

from support.modding import cli


def sim(*flags):
    result = cli("sim", "--json", "--seed", "1", *flags)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_compare_gives_each_ai_each_seat_and_its_means():
    flags = ("--seats", "greedy,hunter,survivor", "--games", "3", "--max-moves", "60")
    printed = sim("--compare", *flags)
    seats = [[snake["ai"] for snake in game["snakes"]] for game in printed["games"]]
    assert all(len(set(column)) == 3 for column in zip(*seats, strict=True))
    for row in printed["ais"]:
        own = [s for game in printed["games"] for s in game["snakes"] if s["ai"] == row["ai"]]
        assert row["score"] == sum(snake["score"] for snake in own) / 3
        assert row["thinking_ms"] > 0
    assert len(printed["ais"]) == 3


def test_a_game_in_which_lives_can_be_won_back_for_ever_is_ended():
    flags = ("--ruleset", "cyber", "--seats", "survivor", "--set", "size=[12,12]")
    (game,) = sim(*flags)["games"]
    assert (game["ended"], game["moves"]) == ("endless", 4 * 12 * 12)
    (game,) = sim(*flags, "--max-moves", "600")["games"]
    assert (game["ended"], game["moves"]) == ("max_moves", 600)
