"""Whole runs of Rogue. Its rules are in its own scenarios."""

import pytest

import glowsnake
from glowsnake import Replay
from glowsnake.tools import play_out
from support.modding import write_mod

RELICS = """
[mod]
requires = ["rogue"]

[upgrade.idol]
icon = "idol.svg"
weight = 1000000
most = 2
effects.score = 100000
at_room.add = { rooms = 1 }

[food.reliquary]
weight = 0
effects."rogue:upgrade" = "rogue:spare_heart"

[peril.tax]
every = 2
at_meal.add = { taxed = 1 }
"""
IDOL = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0H2V2z"/></svg>'


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load(enable=["rogue"])


def to_the_cards(game):
    while not (game.choice or game.over):
        game.turn(game.snakes[0], game.ask_ai(game.snakes[0], "survivor"))
        game.step()
    return [option.name for option in game.choice.options]


@pytest.mark.parametrize("seats", [["human"], ["human", "human"]])
def test_rooms_differ_get_harder_and_have_no_dead_end(catalog, seats):
    layouts, stones = set(), [0] * 12
    for seed in range(3):
        game = catalog.new_game("rogue", seed=seed, seats=seats)
        for room in range(12):
            cells = frozenset(tile.cell for tile in game.tiles if tile.content.solid)
            layouts.add(cells)
            stones[room] += len(cells)
            assert (game.flaws(), len(game.find("rogue:locked_door"))) == (([], []), 1)
            assert game.counter("rogue:left") == 5 + room
            assert game.snakes[0].interval_ms == 150 - 5 * room
            game.start_round()
    assert len(layouts) == 36
    assert sum(stones[-3:]) > 1.5 * sum(stones[:3])


def test_an_ai_escapes_from_a_short_run_and_its_save_and_replay_are_exact(catalog):
    game = catalog.new_game("rogue", seed=1, rules={"mods": {"rogue": {"rooms": 4}}})
    assert len(set(to_the_cards(game))) == 3
    restored = catalog.restore(game.snapshot())
    for each in game, restored:
        each.autopilot()
        assert (play_out(each, 2000), each.round, each.problems) == ("escaped", 4, ())
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert game.digest() == restored.digest() == replay.game.digest()


def test_a_finished_run_unlocks_an_upgrade_and_the_next_run_deals_it_once_as_new(catalog):
    first = catalog.new_game("rogue", seed=1)
    locked = {each.name for each in catalog.content("upgrade").values() if each.unlocked_at}
    assert locked.isdisjoint(to_the_cards(first))
    assert first.profiles == {}
    first.end()
    assert first.scene().headline == "Room 1: a new upgrade"
    second = catalog.new_game("rogue", seed=1, profiles=first.profiles)
    assert to_the_cards(second)[0] == "New: Streak"
    third = catalog.new_game("rogue", seed=1, profiles=second.profiles)
    assert not any(name.startswith("New") for name in to_the_cards(third))
    third.end()
    assert (third.scene().headline, third.profiles["rogue"]["runs"]) == ("Fell in room 1", 2)


def test_another_mod_adds_an_upgrade_and_a_peril_in_toml(tmp_path):
    relics = write_mod(tmp_path / "relics", RELICS, files={"idol.svg": IDOL})
    game = glowsnake.load([relics], enable=["rogue"]).new_game("rogue", seed=1)
    for name in "Idol", "Idol II":
        assert to_the_cards(game)[0] == name
        assert game.catalog.asset(icon := game.scene().choice.options[0].icon)
        game.choose()
    snake = game.snakes[0]
    assert [entry.icon for entry in game.scene().snakes[0].hud] == [icon]
    assert (snake.score // 100000, game.counter("relics:rooms", snake)) == (2, 3)
    assert game.counter("relics:taxed", snake) >= 6
    assert "Idol III" not in to_the_cards(game)
    lives = snake.lives
    game.apply(game.catalog.get("food", "reliquary").effects, snake)
    assert (snake.lives, game.problems) == (lives + 1, ())


def test_a_twist_cannot_hide_the_open_door():
    game = glowsnake.load(enable=["rogue", "dimension"]).new_game("rogue", seed=2)
    game.autopilot()
    play_out(game, 300)
    assert game.round > 2


def test_other_rulesets_are_left_alone(catalog):
    game = catalog.new_game("classic", seed=1)
    game.end()
    assert (game.tiles, game.profiles, game.scene().headline) == ([], {}, None)
