"""All that a player has won under an id is still theirs once it has been renamed."""

import shutil

import pytest

import glowsnake
from glowsnake.internal import Window
from glowsnake_frontend.player.profile import Profile
from glowsnake_frontend.player.records.rankings import merge_rankings, ranking_of
from glowsnake_frontend.player.records.scores import Scores
from glowsnake_frontend.player.records.targets import targets_of
from support.campaigns import missions_on_the_map
from support.modding import write_mod

MOD = """
[mod]
id = "{mod}"
{header}
[campaign.walk]
chapters = [{{ missions = ["{name}"] }}]
[ruleset.{name}]
{renamed}
goal = {{ text = "Move", count = "snake.moves", target = 3 }}
medals = {{ bronze = 1, silver = 2, gold = 3 }}
[food.{name}]
{renamed}
[skin.{name}]
{renamed}
won_by = "won_{name}"
[achievement.won_{name}]
{won}
on = "snake_moved"
[achievement.count_{name}]
{count}
on = "snake_moved"
target = 100
[achievement.modes]
on = "snake_moved"
different = "ruleset"
target = 2
"""
DIARY = """
from glowsnake import hookimpl
@hookimpl
def game_ended(mod):
    mod.profile["games"] = mod.profile.get("games", 0) + 1
"""


def install(home, mod, name):
    shutil.rmtree(home / "mods", ignore_errors=True)
    lines = {
        key: f'renamed_from = ["{prefix}old"]' * (name != "old")
        for key, prefix in {"renamed": "", "won": "won_", "count": "count_"}.items()
    }
    header = 'renamed_from = ["first"]' * (mod != "first")
    write_mod(home / "mods" / mod, MOD.format(mod=mod, name=name, header=header, **lines), DIARY)
    return glowsnake.load(player=True)


def play(catalog, name):
    profile = Profile()
    game = profile.start_game(lambda profiles: catalog.new_game(name, profiles=profiles))
    window = Window(catalog, profile)
    window.follow(game, [0], ranked=True)
    game.advance(1000)
    window.follow(game, [0], ranked=True)
    window.keep_counts()
    profile.keep(game)
    assert window.problems == []
    return game, [entry.id for entry in window.live.states["achievements"].get("fresh", ())]


def achieved(catalog, mod):
    own = [e for key, e in catalog.content("achievement").items() if key.startswith(f"{mod}:")]
    return [each.progress(Profile().read()["[achievement]"], catalog) for each in own]


@pytest.mark.parametrize(("mod", "name"), [("first", "new"), ("second", "old"), ("second", "new")])
def test_a_rename_loses_nothing(home, mod, name):
    before, scores = install(home, "first", "old"), Scores(pytest.fail)
    game, news = play(before, "old")
    assert "first:won_old" in news
    scores.add(ranking_of(game), "own", "Al", 2)
    scores.add(ranking_of(before.new_game("neon")), "with", "Al", 7)
    Profile().merge({}, {"[skins]": {"player 1": {"skin": "first:old", "color": ""}}})

    catalog = install(home, mod, name)
    assert achieved(catalog, mod) == [1, 3, 1]
    assert Window(catalog, Profile()).look(0).skin
    best = f"Best time 0:{game.now_ms // 100 / 10:04.1f}"
    assert missions_on_the_map(catalog, mod) == [((True,), best)]
    score = targets_of(preview := catalog.new_game(name), pytest.fail).best
    (medals,) = Window(catalog, Profile()).mode_blocks(preview, score)
    assert (score, [each.won for each in medals.items]) == (2, [True, True, False])
    assert targets_of(catalog.new_game("neon"), pytest.fail).best == 7

    game, news = play(catalog, name)
    assert (achieved(catalog, mod), [each for each in news if mod in each]) == ([1, 6, 1], [])
    assert Profile().read()[mod] == {"games": 2}
    scores.add(ranking := ranking_of(game), "next", "Al", 1)
    assert (
        scores.place(ranking, "next"),
        len(merge_rankings(scores.rankings(), catalog, ranking)),
    ) == (
        2,
        2,
    )
    scores.clear(ranking)
    assert [each.ruleset for each in scores.rankings()] == ["neon:neon"]


def test_an_id_that_is_still_in_use_is_nobodys_former_id(tmp_path):
    toml = """
        [mod]
        renamed_from = ["gone", "fog"]
        enabled = false
        [food.a]
        renamed_from = ["b", "c"]
        [food.b]
    """
    write_mod(tmp_path / "m", toml)
    catalog = glowsnake.load([tmp_path], disable=["m"])
    assert catalog.former_ids("mod") == {"m": ("gone",)}
    assert catalog.former_ids("food") == {"m:a": ("m:c", "gone:a", "gone:c"), "m:b": ("gone:b",)}
