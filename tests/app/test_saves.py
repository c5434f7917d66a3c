"""Saves and replays, as the window makes and opens them."""

import json
import shutil

import pytest

import glowsnake
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.screens import places
from support.modding import cli, write_mod

MOD = """
[ruleset.meadow]
size = [30, 20]
walls = "wrap"
"""


@pytest.fixture
def meadow(home):
    write_mod(home / "mods/meadow", MOD)
    return glowsnake.load(player=True)


@pytest.fixture
def sitting(open_app, meadow):
    sitting = open_app(meadow, "meadow")
    sitting.wait(3)
    return sitting


def test_f9_brings_back_the_newest_save_paused(sitting, meadow):
    sitting.press("F5")
    sitting.wait(1)
    sitting.press("F5")
    saved = sitting.game.digest()
    sitting.wait(1)
    sitting.press("F9")
    sitting.wait(1)
    assert (sitting.screen, sitting.game.digest()) == ("PauseScreen", saved)
    assert [entry.ruleset for entry in game_files.saves(meadow)] == ["meadow", "meadow"]
    sitting.press("R")
    sitting.wait(2)
    assert sitting.game.digest() != saved


def test_restarting_a_loaded_game_keeps_its_rules_and_seats(sitting, meadow):
    other = meadow.new_game("classic", seats=["human", "greedy"], rules={"lives": 4})
    game_files.save(meadow, other)
    sitting.press("F9", "DOWN", "ENTER")
    assert sitting.screen == "PlayScreen"
    assert sitting.game.rules.id == other.rules.id
    assert [(snake.human, snake.lives) for snake in sitting.game.snakes] == [(True, 4), (False, 4)]


def test_failures_are_notices_and_the_game_goes_on(sitting, home):
    game = sitting.game
    sitting.press("F9")
    assert "no save yet" in sitting.notices
    (home / "saves").write_text("a file where the folder should be")
    sitting.press("F5")
    assert "cannot be written" in sitting.notices
    (home / "saves").unlink()
    (home / "saves").mkdir()
    (home / "saves/mine.json").touch()
    sitting.press("F9")
    assert "the file is empty" in sitting.notices
    assert (sitting.screen, sitting.game) == ("PlayScreen", game)


def test_with_no_format_there_is_no_save_and_no_replay(open_app, home):
    off = ["json", "toml", "binary", "achievements"]  # the last would write a profile
    sitting = open_app(glowsnake.load(disable=off), "classic")
    sitting.wait(2)
    sitting.press("F5", "ESCAPE", "Q")
    assert sitting.notices == "Nothing can be saved, for every save format is switched off."
    assert not list(home.iterdir())


@pytest.mark.parametrize(("key", "screen"), [("ENTER", "PlayScreen"), ("ESCAPE", "TitleScreen")])
def test_a_missing_mod_is_named_before_the_player_goes_on(open_app, meadow, home, key, screen):
    path = game_files.save(meadow, meadow.new_game("classic"))
    saved = path.read_bytes()
    shutil.rmtree(home / "mods")
    sitting = open_app(glowsnake.load(player=True), "classic")
    sitting.press("F9")
    sitting.wait(1)
    assert sitting.app.screen.lines == [
        'The mod "meadow" is missing, so the game goes on without it.'
    ]
    sitting.press(key)
    sitting.wait(2)
    assert (sitting.screen, path.read_bytes()) == (screen, saved)


def test_only_a_game_that_was_played_leaves_a_replay_and_only_one(open_app, meadow):
    sitting = open_app(meadow, "classic", straight_in=False)
    sitting.wait(2)
    sitting.press("ENTER", "ESCAPE", "Q", "ENTER", "UP")
    assert not game_files.replays(meadow)
    sitting.wait(8)
    assert sitting.screen == "GameOverScreen"
    digest = sitting.game.digest()
    sitting.press("ESCAPE")
    (entry,) = game_files.replays(meadow)
    replay = meadow.open(entry.path)
    replay.seek(replay.length_ms)
    assert (replay.game.digest(), replay.mismatch) == (digest, None)


def test_the_latest_twenty_replays_are_kept_and_any_that_the_player_named(meadow):
    first = game_files.keep_replay(meadow, meadow.new_game(seed=99))
    first.rename(first.with_name("my best.json"))
    for seed in range(25):
        game_files.keep_replay(meadow, meadow.new_game(seed=seed))
    seeds = [meadow.open(entry.path).game.seed for entry in game_files.replays(meadow)]
    assert seeds == [*range(24, 4, -1), 99]


@pytest.fixture
def recorded(meadow):
    game = meadow.new_game("meadow", seats=["survivor"], seed=1)
    game.advance(20_000)
    assert not game.over
    return game_files.keep_replay(meadow, game)


def test_a_long_seek_is_spread_over_frames(sitting, recorded, monkeypatch):
    monkeypatch.setattr("glowsnake_frontend.screens.play.replay._SEEKING_S", 0)
    sitting.app.load(recorded)
    viewer = sitting.app.screen
    sitting.press("END")
    sitting.wait(0.1)
    assert 0 < viewer.replay.position_ms < 20_000
    sitting.wait(12)
    assert viewer.match.scene.now_ms == 20_000


def test_the_viewer_pauses_hurries_and_seeks(sitting, recorded):
    sitting.app.load(recorded)
    viewer = sitting.app.screen
    for keys, at_ms in (
        ([], 1000),
        (["UP"], 3000),
        (["SPACE"], 3000),
        (["RIGHT", "RIGHT"], 13_000),
        (["LEFT"], 8000),
        (["END"], 20_000),
        (["HOME"], 0),
    ):
        sitting.press(*keys)
        sitting.wait(1)
        assert sitting.app.screen.match.scene.now_ms == at_ms

    left, middle, width, _ = viewer.bar
    sitting.click(left + width * 0.75, middle)
    sitting.wait(0.1)
    assert sitting.now_ms == 15_000
    sitting.app.controls.on_mouse_drag(left + width * 0.25, 0, 0, 0, 1, 0)
    sitting.wait(0.1)
    assert sitting.now_ms == 5000
    assert viewer.still


def test_a_replay_that_strays_says_so_over_the_board(sitting, recorded):
    def letters():
        sitting.app.load(recorded)
        sitting.press("END")
        sitting.wait(0.1)
        frame = sitting.app.renderer.begin(sitting.app.screen.match.animation, sitting.size)
        sitting.app.screen.draw(frame)
        return sum(map(len, frame.top.glyphs.values()))

    usual = letters()
    recorded.write_text(json.dumps(json.loads(recorded.read_text()) | {"digest": "0" * 16}))
    assert letters() - usual >= len(sitting.app.screen.replay.mismatch) - 5


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["absent.json"], "absent.json"),
        (["absent.json", "--seed", "1"], "its own rules"),
        (["--ruleset", "party", "--seats", "human,human,human,human"], "serves at most 3"),
    ],
)
def test_play_refuses_before_a_window_opens(flags, words):
    done = cli("play", *flags)
    assert done.exit_code
    assert words in done.stderr


def test_a_listed_save_says_how_far_the_player_had_come(sitting, meadow):
    game = meadow.new_game(seats=["greedy", "human"])
    game.adjust(game.snakes[0], score=5000)
    game.adjust(game.snakes[1], score=1200)
    for snake in game.snakes:
        game.give(snake, "frozen")
    game.advance(65_400)
    game_files.save(meadow, game).with_name("mine.json").write_text("")
    sitting.app.open(places.SAVES)
    labels = {row.label for row in sitting.app.screen.form.rows}
    assert labels == {"mine", "Neon  ·  1,200 points in 1:05"}
