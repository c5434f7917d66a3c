"""The example mods, alone, in pairs and all at once."""

import itertools
import random
import re
from pathlib import Path

import pytest

import glowsnake
from glowsnake import Direction, Replay

ROOT = Path(__file__).parents[2]
TOML_ONLY = ["dash", "golden_apple", "mystery_box", "terrain", "twin"]
MODS = [
    *TOML_ONLY,
    "campaign",
    "combo",
    "crates",
    "fog",
    "keys",
    "lcd",
    "light_cycles",
    "mouse",
    "royale",
]


def play(catalog, ruleset, seed, steps):
    """A person who presses keys at random, beside two AIs. Checks a save and the replay."""
    game = catalog.new_game(ruleset, seed=seed, seats=["human", "survivor", "hunter"], strict=True)
    game.autopilot()
    keys, twin = random.Random(seed), None
    for step in range(steps):
        if step == steps // 2:
            twin = catalog.restore(game.snapshot(), strict=True)
            assert twin.problems == ()
        roll, way = keys.random(), keys.choice(list(Direction))
        for each in filter(None, (game, twin)):
            if roll < 0.03:
                each.turn(each.snakes[0], way)
            for action in each.catalog.content("action") if roll > 0.95 else ():
                each.act(each.snakes[0], action)
            each.step()
        if step % 20 == 0:
            game.scene()
    assert twin.digest() == game.digest()
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest(), game.problems) == (None, game.digest(), ())


@pytest.mark.parametrize("mod", MODS)
def test_a_mod_is_short_described_and_off(mod):
    info = glowsnake.load().mods[mod]
    assert info.description
    assert info.state == "off"
    lines = sum(
        len(file.read_text("utf-8").splitlines()) for file in Path(info.folder).glob("*.py")
    )
    assert lines <= (0 if mod in TOML_ONLY else 80)
    assert f"`{mod}`" in (ROOT / "docs/bundled-mods.md").read_text("utf-8")


@pytest.mark.parametrize("mod", MODS)
def test_saves_and_replays_are_exact(mod):
    catalog = glowsnake.load(enable=[mod])
    assert catalog.problems == ()
    play(catalog, None, 1, 200)


@pytest.mark.parametrize("pair", list(itertools.combinations(MODS, 2)), ids="+".join)
def test_every_pair_plays_together(pair):
    catalog = glowsnake.load(enable=pair)
    assert catalog.problems == ()
    play(catalog, None, MODS.index(pair[0]), 40)


def test_all_at_once_in_every_ruleset():
    catalog = glowsnake.load(enable=MODS)
    assert catalog.problems == ()
    for seed, ruleset in enumerate(catalog.content("ruleset")):
        play(catalog, ruleset, seed, 80)


def test_no_source_outside_the_mods_names_one():
    words = re.compile(rf"""["'`]({"|".join(set(MODS) - {"keys", "mouse", "twin"})})[:"'`]""")
    files = [*ROOT.glob("core/**/*.py"), *ROOT.glob("frontend/**/*.py")]
    files.remove(ROOT / "core/glowsnake/saves/mod_migrations.py")  # it knows what old saves hold
    files.remove(ROOT / "frontend/glowsnake_frontend/bots/request.py")  # Battlesnake's "royale"
    assert len(files) > 50
    assert [file.name for file in files if words.search(file.read_text("utf-8"))] == []


def test_a_mode_switched_on_for_one_run_beats_the_config(home):
    (home / "config.toml").write_text('ruleset = "classic"\n')
    assert glowsnake.load(player=True, enable=["fog"]).get("ruleset").id == "classic:classic"
    assert glowsnake.load(player=True, enable=["royale"]).get("ruleset").id == "royale:royale"


def test_a_mod_copes_with_its_food_switched_off(home):
    (home / "config.toml").write_text("[patch.food.mouse]\nenabled = false\n")
    game = glowsnake.load(player=True, enable=["mouse"]).new_game(seed=1, strict=True)
    game.advance(1000)
    assert (game.find("mouse"), game.place("mouse"), game.problems) == ([], None, ())
