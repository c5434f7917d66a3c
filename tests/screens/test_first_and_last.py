"""What a newcomer is told, and what the end of a game looks back on."""

import subprocess
import sys

import pytest
from PIL import Image

import glowsnake
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.records.rankings import Ranking
from glowsnake_frontend.player.records.scores import Scores
from glowsnake_frontend.render.board.death_messages import death_message
from glowsnake_frontend.screens.history import LAST_MS, History
from support.modding import write_mod

CALM = """
[ruleset.calm]
default = true
walls = "wrap"
interval_ms = 9000
spawn.main = { count = 1, foods = { pear = 1 } }
"""


def test_each_food_is_explained_once_even_across_launches(launch, home):
    write_mod(home / "mods/calm", CALM)
    named = []
    for _ in range(2):
        sitting = launch()
        sitting.press("ENTER")
        for seconds in 1, 3:
            sitting.wait(seconds)
            food = sitting.app.screen.food_names.food
            named.append(food and food.name)
        sitting.press("P")
    assert named == [None, "Pear", None, None]
    assert launch().app.session.known == {"food fruit:pear"}


def test_the_rival_is_gentle_until_there_is_a_score_unless_another_is_chosen():
    def rival(plan):
        return plan.start(glowsnake.load()).snakes[1].name

    assert (rival(Plan()), rival(Plan(seats=["human", "greedy"]))) == ("Gentle", "Greedy")
    Scores(print).add(Ranking("a:a", "", "A", ""), "token", "Al", 1)
    assert rival(Plan()) == "Greedy"


def test_a_ruleset_with_more_seats_than_the_one_it_extends_keeps_them_for_a_newcomer(home):
    four = 'extends = "neon"\nseats = ["human", "survivor", "greedy", "hunter"]'
    write_mod(home / "mods/four", f"[ruleset.four]\n{four}")
    assert len(Plan("four").start(glowsnake.load(player=True)).snakes) == 4


@pytest.mark.parametrize("x", [1, 18])
def test_the_pause_menu_leaves_the_head_in_sight(open_app, x):
    sitting = open_app(glowsnake.load(), "classic")
    sitting.game.move(sitting.game.snakes[0], (x, 7))
    sitting.wait(0.1)
    sitting.press("P")
    sitting.wait(1)
    left, _, width, _ = sitting.app.screen.menu.boxes[0]
    assert (left > sitting.size[0] / 2, left + width < sitting.size[0] / 2) == (x < 10, x > 10)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["A . . . . . . . #"], "Hit a wall"),
        (["A . . . . . . . . . B"], "Head-on with Player 2"),
    ],
)
def test_a_death_says_what_killed_you(tmp_path, rows, words):
    board = "\n".join(rows)
    write_mod(tmp_path / "lane", f'[level.lane]\nboard = """\n{board}\n"""')
    seats = ["human"] * (1 + ("B" in board))
    rules = {"level": "lane", "length": 1, "spawn": {"main": {"count": 0}}}
    game = glowsnake.load(tmp_path / "lane").new_game("classic", seats=seats, rules=rules)
    while not game.over:
        game.step()
    death = next(e for e in game.scene().events if e.kind == "death" and e.seat == 0)
    assert death_message(death, game.scene()) == words


def test_history_keeps_the_last_seconds_and_a_bounded_chart_of_the_whole_game():
    game, history = glowsnake.load().new_game("neon", seed=1), History()
    game.autopilot()
    for _ in range(600):
        game.advance(100)
        history.note(game.scene())
    assert history.at(0).now_ms == game.now_ms - LAST_MS
    assert 32 <= len(history.samples) <= 64
    assert history.samples[0][0] == 100
    assert history.samples[-1] == (game.now_ms, [snake.score for snake in game.snakes])


@pytest.mark.parametrize(("seconds", "is_named"), [(2, True), (8, False)])
def test_the_last_seconds_name_only_a_death_that_they_show(open_app, home, seconds, is_named):
    toml = f"[ruleset.r]\nlives = 2\nwalls = 'wrap'\ntime_limit_s = {seconds}\nspawn.main.count = 0"
    sitting = open_app(glowsnake.load([write_mod(home / "mods/r", toml)]), "r")
    sitting.start()
    sitting.wait(0.5)
    sitting.game.kill(sitting.game.snakes[0], cause="wall")
    while sitting.screen == "PlayScreen":
        sitting.tick(0.1)
    screen = sitting.app.screen
    assert bool(screen._final_seconds.caption(screen.match.animation)) == is_named


@pytest.mark.usefixtures("hidden_window")
def test_a_replay_is_exported_as_an_animated_picture(tmp_path):
    catalog = glowsnake.load()
    game = catalog.new_game("classic", seed=1)
    game.advance(9000)
    catalog.save(game.replay(), tmp_path / "replay.json")
    catalog.save(game, tmp_path / "save.json")

    def clip(name):
        command = [sys.executable, "-m", "glowsnake_frontend", "clip", tmp_path / name]
        options = [tmp_path / "out.gif", "--size", "96x72", "--seconds", "1"]
        return subprocess.run([*command, *options], capture_output=True, text=True)

    assert "not a replay" in clip("save.json").stderr
    assert clip("replay.json").returncode == 0
    with Image.open(tmp_path / "out.gif") as picture:
        assert (picture.size, picture.n_frames > 20) == ((96, 72), True)
