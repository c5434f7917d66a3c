import shutil

import pytest

from glowsnake import Replay, load
from support.modding import cli, trust_as_author, write_files, write_mod

TOML = """
[mod]
version = "1.0"
[settings.bonus]
default = 1
[food.gem]
effects = { score = 5 }
[tile.rock]
solid = true
[status.lucky]
"""
PYTHON = """
from glowsnake import hookimpl
def idle(): return None
def jingle(game): game.show("ding")
@hookimpl
def register(registry):
    registry.ai(idle)
    registry.effect(jingle)
@hookimpl
def snake_moved(mod, snake):
    mod.store["moves"] = snake.moves
    snake.score += mod.settings["bonus"]
"""


@pytest.fixture
def played(tmp_path):
    """A game that holds something of every sort from the mod `gems`."""
    rules = {"spawn": {"main": {"foods": {"gem": 1}}}, "scatter": {"rock": 2}, "walls": "wrap"}
    catalog = load([write_mod(tmp_path / "gems", TOML, PYTHON)])
    game = catalog.new_game("classic", seed=1, seats=["idle"], rules=rules)
    game.place("gem", (0, 0))
    game.give(game.snakes[0], "lucky", 900)
    game.after(900, {"jingle": True, "score": 100}, game.snakes[0])
    game.advance(300)
    catalog.save(game, tmp_path / "game.json")
    return game


def test_a_game_goes_on_without_a_missing_mod(played, catalog, tmp_path):
    assert {"id": "gems", "version": "1.0"}.items() <= played.snapshot()["mods"][-1].items()
    before = (tmp_path / "game.json").read_bytes()
    game = catalog.open(tmp_path / "game.json")
    (problem,) = game.problems
    assert '"gems" is missing' in problem.message
    assert (game.snakes[0].body, game.tiles) == (played.snakes[0].body, [])
    game.advance(1000)
    assert (game.snakes[0].score >= 102, len(game.foods), len(game.problems)) == (True, 1, 1)
    assert catalog.restore(game.snapshot()).digest() == game.digest()
    result = cli("sim", tmp_path / "game.json", "--max-moves", 5)
    assert (result.exit_code, '"gems" is missing' in result.stderr) == (0, True)
    assert (tmp_path / "game.json").read_bytes() == before


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"mod.toml": TOML.replace("1.0", "2.0")}, "from version 1.0 to 2.0"),
        ({"mod.toml": TOML.replace("food.gem", "food.jewel")}, "has changed"),
        ({"plugin.py": PYTHON.replace("+=", "+= 2 *")}, "has changed"),
        ({"plugin.py": "1 / 0"}, "without it"),
    ],
)
def test_a_changed_mod_is_named(played, tmp_path, files, words):
    catalog = load([write_files(tmp_path / "gems", files)])
    game = catalog.open(tmp_path / "game.json")
    assert [words in problem.message for problem in game.problems] == [True]
    game.step()
    assert game.moves == 3


def test_a_replay_that_strays_blames_the_changed_mod(played, tmp_path):
    changed = write_files(tmp_path / "gems", {"plugin.py": PYTHON.replace("+=", "+= 2 *")})
    replay = Replay(load([changed]), played.replay())
    replay.seek(replay.length_ms)
    assert '"gems" has changed' in replay.mismatch
    assert [problem.file for problem in replay.problems] == ["the replay"]


def test_a_save_keeps_its_own_mods_and_settings_wherever_they_now_lie(played, tmp_path, home):
    shutil.move(tmp_path / "gems", home / "mods/gems")
    trust_as_author(home / "mods/gems")
    write_mod(home / "mods/newcomer", python=PYTHON.replace('mod.settings["bonus"]', "50"))
    write_files(home, {"config.toml": "[settings.gems]\nbonus = 9"})
    game = load(player=True).open(tmp_path / "game.json")
    for each in (game, played):
        each.advance(1000)
    assert (game.digest(), game.problems) == (played.digest(), ())
