"""Achievements: how they count, that only live play counts, and that no game feels them."""

import json

import pytest

import glowsnake
from glowsnake import Observer
from glowsnake_frontend.player.achievements import achievements_in, progress, won_in
from glowsnake_frontend.player.records.rankings import ranking_of
from support.modding import cli, errors, write_mod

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


def counts(catalog, profiles):
    own = (each for each in achievements_in(catalog).values() if each.id.startswith("feats:"))
    return {each.id.partition(":")[2]: progress(each, profiles, catalog) for each in own}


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
    assert len(achievements_in(catalogs[0])) >= 24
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


def test_live_play_wins_announces_shows_and_unlocks_and_nothing_else_does(launch, home):
    write_mod(home / "mods/feats", FEATS, FEED)
    sitting = launch()
    sitting.wait(3)
    cli("sim", "--max-moves", 20)
    assert not (home / "profile.json").exists()
    assert "skins:gilded" in sitting.app.session.chosen_skins.locked(sitting.game.catalog)

    sitting.press("ENTER")
    while not (sitting.game.snakes[0].eaten or sitting.game.over):
        sitting.app.update(0.05)
    assert sitting.notices == "Achievement won: First bite"
    assert "unlocked" in sitting.heard()
    sitting.wait(4)
    shown = [each.name for each in sitting.row("Achievements").entries]
    assert shown == ["First bite", "On the podium", "Gold medal"]
    assert "skins:gilded" not in sitting.app.session.chosen_skins.locked(sitting.game.catalog)

    stored, score = json.loads((home / "profile.json").read_text()), sitting.game.snakes[0].score
    sitting.pick("Watch replay")
    sitting.wait(3)
    sitting.app.show_title()
    assert json.loads((home / "profile.json").read_text()) == stored
    sitting.pick("Achievements")
    assert sitting.app.screen.subtitle.startswith("3 of ")
    assert (sitting.row("Gold medal").won, sitting.row("Total").done) == (True, score)
