"""Saves and replays of content that has since been renamed, retuned or removed."""

import pytest

from glowsnake import Replay, load
from support.modding import write_mod

ORCHARD = """
[mod]
version = "{version}"
[food.{name}]
{renamed}
effects = {{ score = {points}, grow = 1, status = {{ name = "{name}", seconds = 9 }} }}
[status.{name}]
{renamed}
[food.pear]
effects.score = 1
[ruleset.orchard]
extends = "classic"
spawn.main = {{ count = 6, foods = {{ pellet = 0, {name} = 3, pear = 1 }} }}
"""


@pytest.fixture
def orchard(tmp_path):
    def make(name="plum", points=5, renamed="", version="1", python=None, **options):
        toml = ORCHARD.format(name=name, points=points, renamed=renamed, version=version)
        return load([write_mod(tmp_path / "m", toml, python), *options.pop("more", ())], **options)

    return make


def played(catalog):
    game = catalog.new_game("orchard", seed=1, seats=["greedy"])
    game.advance(6000)
    assert game.snakes[0].eaten["m:plum"]
    return game


def ends_as(catalog, data):
    replay = Replay(catalog, data)
    replay.seek(replay.length_ms)
    return replay.mismatch, replay.game.snakes[0].score


def test_a_save_goes_on_under_the_new_name(orchard):
    game = played(orchard())
    restored = orchard("damson", renamed='renamed_from = ["plum"]').restore(game.snapshot())
    assert ["has changed" in problem.message for problem in restored.problems] == [True]
    assert restored.snakes[0].eaten["m:damson"] == game.snakes[0].eaten["m:plum"]
    for each in (game, restored):
        each.advance(12_000)
    assert [food.cell for food in restored.find("damson")] == [
        food.cell for food in game.find("plum")
    ]
    assert restored.snakes[0].score == game.snakes[0].score


def test_the_old_name_works_in_other_mods_and_the_config(orchard, tmp_path, home):
    other = '[mod]\nrequires = "m"\n[level.l]\nboard = "A * ."\nlegend."*" = "m:plum"'
    (home / "config.toml").write_text("[patch.food.plum]\nweight = 3")
    more = [write_mod(tmp_path / "other", other)]
    catalog = orchard("damson", renamed='renamed_from = "plum"', player=True, more=more)
    assert (catalog.problems, catalog.get("food", "m:plum").weight) == ((), 3)
    assert catalog.get("level", "l").legend == {"*": "m:damson"}


def test_what_a_save_has_lost_is_named_and_counted(orchard):
    game = played(orchard())
    (problem,) = orchard("damson").restore(game.snapshot()).problems
    count = len(game.find("plum"))
    assert count > 1
    assert problem.message.endswith(f'has lost 1 "m:plum" status, {count} "m:plum" items.')


@pytest.mark.parametrize("edit", [{"points": 50}, {"name": "damson"}])
def test_a_replay_plays_with_the_entries_that_it_carries(orchard, edit):
    game = played(orchard())
    assert ends_as(orchard(**edit), game.replay()) == (None, game.snakes[0].score)


def test_a_newer_food_or_trigger_stays_out_of_a_replay(tmp_path):
    game = load([write_mod(tmp_path / "m", "[food.a]")]).new_game("neon", seed=1, seats=["greedy"])
    game.advance(9000)
    toml = '[food.a]\n[food.b]\nweight = 999\n[trigger.t]\non = "snake_moved"\neffects.score = 1'
    catalog = load([write_mod(tmp_path / "m", toml)])
    assert ends_as(catalog, game.replay()) == (None, game.snakes[0].score)


def test_a_replay_with_no_entries_follows_a_rename_but_not_a_retuning(orchard):
    game = played(orchard())
    data = {key: value for key, value in game.replay().items() if key != "entries"} | {"format": 1}
    renamed = orchard("damson", renamed='renamed_from = ["plum"]')
    assert ends_as(renamed, data) == (None, game.snakes[0].score)
    assert "strays" in ends_as(orchard(points=50), data)[0]


def test_a_mod_hears_of_a_restore_and_its_old_version(orchard):
    python = """
    from glowsnake import hookimpl

    @hookimpl
    def game_restored(game, saved_version):
        game.adjust(game.snakes[0], score=1000 * int(saved_version))
    """
    game = played(orchard(version="3"))
    catalog = orchard(version="4", python=python)
    restored = catalog.restore(game.snapshot())
    assert restored.snakes[0].score == game.snakes[0].score + 3000
    restored.advance(500)
    assert ends_as(catalog, restored.replay()) == (None, restored.snakes[0].score)
