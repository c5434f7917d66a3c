"""Achievements: how they count, that only live play counts, and that no game feels them."""

import pytest

import glowsnake
from glowsnake import Observer
from glowsnake.blocks import Button
from glowsnake.testing import Harness
from glowsnake_frontend.player.records.rankings import ranking_of
from support.modding import errors, write_mod

# A lone snake eats a crumb with every move, and is out at the edge.
FEATS = """
[food.crumb]
weight = 0
effects = { score = 2, add.crumbs = 1 }

[ruleset.feast]
default = true
size = [12, 12]
spawn.main = { count = 0 }
medals = { bronze = 1, silver = 2, gold = 3 }

[achievement.total]
on = "food_eaten"
add = "points"
target = 1000

[achievement.at_a_sitting]
on = "food_eaten"
in_one_game = true
target = 1000

[achievement.counted]
on = "food_eaten"
reach = "snake.vars.crumbs"
target = 1000

[achievement.kinds]
on = "food_eaten"
different = "food.id"
target = 9

[achievement.elsewhere]
on = "food_eaten"
ruleset = "classic"

[achievement.begun]
on = "game_started"
target = 9

[achievement.faulty]
on = "food_eaten"
if = "1 / (points - 2)"
"""
FEED = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, snake):
    ahead = game.next_cell(snake.head, snake.heading)
    if game.rules.id == "feats:feast" and ahead and game.is_free(ahead):
        game.place("crumb", ahead)
"""


@pytest.fixture(scope="module")
def feats(tmp_path_factory):
    return glowsnake.load(write_mod(tmp_path_factory.mktemp("mods") / "feats", FEATS, FEED))


def played(game):
    game.advance(20_000)
    return game


def progress(catalog, profiles):
    profile, entries = profiles.get("[achievement]", {}), catalog.content("achievement")
    return {key: entry.progress(profile, catalog) for key, entry in entries.items()}


def counts(catalog, profiles):
    own = (each for each in progress(catalog, profiles).items() if each[0].startswith("feats:"))
    return {key.partition(":")[2]: count for key, count in own}


def won_in(catalog, profiles):
    entries = catalog.content("achievement")
    return {key for key, done in progress(catalog, profiles).items() if done == entries[key].target}


def test_each_way_of_counting_over_two_games(feats):
    profiles = {}
    for _ in range(2):
        observer = Observer(game := feats.new_game(seed=1), profiles)
        meals = played(game).snakes[0].eaten["feats:crumb"]
        profiles = observer.profiles
    assert meals > 1
    assert counts(feats, profiles) == {
        **{"total": 4 * meals, "at_a_sitting": meals, "counted": meals, "kinds": 1},
        **{"elsewhere": 0, "begun": 2, "faulty": 0},
    }


def test_an_observed_game_is_the_same_game(feats):
    for ruleset in "feast", "neon":
        plain, game = (feats.new_game(ruleset, seed=3) for _ in range(2))
        observer = Observer(game, {"[achievement]": {"won": ["achievements:winner"]}})
        assert played(game).replay() == played(plain).replay()
        assert game.snapshot() == plain.snapshot()
        assert observer.profiles["[achievement]"]["counts"]


def test_the_plugin_changes_no_digest_and_no_ranking():
    catalogs = glowsnake.load(), glowsnake.load(disable=["achievements"])
    one, other = (played(each.new_game(seed=3)) for each in catalogs)
    assert (one.digest(), ranking_of(one)) == (other.digest(), ranking_of(other))
    assert len(catalogs[0].content("achievement")) >= 24
    assert not catalogs[0].left_out("achievement")


@pytest.mark.parametrize("how", ["ai", "autopilot", "other seat", "edited", "fork"])
def test_only_a_person_here_in_the_game_itself_counts(feats, how):
    game = feats.new_game(seed=1, seats=["greedy" if how == "ai" else "human"])
    observer = Observer(game, seats=[] if how == "other seat" else None)
    if how == "autopilot":
        game.autopilot()
    if how == "edited":
        game.place("crumb", (0, 0))
    game = game.fork() if how == "fork" else game
    game.advance(2000)
    assert game.snakes[0].eaten
    assert counts(feats, observer.profiles)["total"] == 0


def test_a_kill_is_the_killers(feats):
    game = feats.new_game("neon", seed=1)
    observer, (own, rival) = Observer(game), game.snakes
    observer.tell("snake_died", snake=own, cause="snake", killer=rival)
    observer.tell("snake_died", snake=own, cause="self", killer=own)
    assert won_in(feats, observer.profiles) == set()
    observer.tell("snake_died", snake=rival, cause="snake", killer=own)
    assert won_in(feats, observer.profiles) == {"achievements:cut_off"}


def test_a_profile_that_was_edited_badly_only_starts_afresh(feats):
    damaged = {"won": 7, "counts": {"feats:total": "x"}, "best": [], "seen": {"feats:kinds": 3}}
    observer = Observer(game := feats.new_game(seed=1, strict=True), {"[achievement]": damaged})
    assert played(game).snakes[0].score == counts(feats, observer.profiles)["total"] > 0


def test_mistakes_are_named(tmp_path):
    toml = """
    [achievement.both]
    on = "food_eaten"
    add = "1"
    reach = "2"
    [achievement.typo]
    on = "achievements_result"
    if = "medel > 1"
    [skin.prize]
    won_by = "long_snak"
    """
    said = " ".join(map(str, errors(glowsnake.load(write_mod(tmp_path / "bad", toml)))))
    for words in "only one of add, reach", 'Did you mean "medal"', 'Did you mean "long_snake"':
        assert words in said


def test_what_is_won_is_announced_once_and_shown_on_the_result_and_the_page(tmp_path):
    harness = Harness(write_mod(tmp_path / "feats", FEATS, FEED))
    window = harness.window()

    def tiles_after_a_game():
        window.follow(game := harness.load().new_game(seed=1), best=1)
        window.follow(played(game))
        blocks = [block for block in window.result(game) if not isinstance(block, Button)]
        return game, [each for block in blocks for each in block.items]

    first = [each.name for each in tiles_after_a_game()[1] if each.caption == "Achievement"]
    game, tiles = tiles_after_a_game()
    assert first == ["First bite", "Personal best", "On the podium", "Gold medal"]
    assert [each.caption for each in tiles] == ["Bronze", "Silver", "Gold"]
    assert window.notices.count("Achievement won: First bite") == 1
    assert "Gold medal is won, and unlocks the skin Gilded" in window.notices

    page = window.open("achievements:achievements")
    badges = {each.name: each for each in page.blocks[0].items}
    assert page.subtitle == f"4 of {len(badges)} won"
    assert (badges["Gold medal"].won, badges["Gold medal"].mark) == (True, "shirt")
    assert (badges["Total"].value, badges["Total"].max) == (2 * game.snakes[0].score, 1000)
