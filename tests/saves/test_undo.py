"""Turn-based play, and its undo in saves, replays, forks and reloads."""

import json
import pickle
import random

import pytest

import glowsnake
from glowsnake import Direction, GlowsnakeError, Observer, Replay, limits
from support.modding import errors, write_mod

UP, LEFT, DOWN, RIGHT = Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT
RIDDLE = '''
[food.coin]
weight = 0
glyph = "$"
effects = { score = 1, add.profile.coins = 1 }

[action.cheer]
key = "space"
ruleset = "riddle"
effects.score = 10

[achievement.rich]
on = "food_eaten"
target = 2

[level.hall]
board = """
. . . . . . . .
> > A $ . . $ #
. . . . . . . .
. . . . . . . .
"""

[ruleset.riddle]
turn_based = true
level = "hall"
'''


def riddle_in(folder, toml=RIDDLE):
    catalog = glowsnake.load([write_mod(folder / "riddle", toml)])
    assert errors(catalog) == []
    return catalog


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return riddle_in(tmp_path_factory.mktemp("mods"))


@pytest.fixture
def game(catalog):
    return catalog.new_game("riddle", seed=1)


def move(game, *ways, seat=0):
    for way in ways:
        game.turn(game.snakes[seat], way)
        game.advance(5000)


def test_time_passes_by_one_move_a_press(game):
    [snake] = game.snakes
    game.advance(5000)
    assert (game.waiting, game.now_ms, game.moves) == (True, 0, 0)
    for way in (LEFT, RIGHT, RIGHT, DOWN, UP):  # two of them lead into its neck
        game.turn(snake, way)
    game.advance(1)
    assert (snake.head, game.waiting) == ((3, 1), False)
    game.advance(5000)
    assert (snake.head, game.now_ms, game.moves, game.undoable) == ((4, 2), 300, 3, 3)


def test_step_plays_one_turn_and_goes_straight_on_with_no_press(game):
    [snake] = game.snakes
    game.step()
    assert (snake.head, game.waiting, game.undoable) == ((3, 1), True, 1)
    game.turn(snake, DOWN)
    game.turn(snake, RIGHT)
    game.step()
    assert snake.head == (3, 2)
    game.step()
    assert (snake.head, game.waiting, game.undoable) == ((4, 2), True, 3)


def test_a_press_moves_its_own_snake_and_the_ais(catalog):
    rules = {"turn_based": True}
    game = catalog.new_game("classic", rules=rules, seats=["human", "human", "greedy"], seed=1)
    move(game, UP, UP, seat=1)
    assert [snake.moves for snake in game.snakes] == [0, 2, 2]


def test_a_death_can_be_undone_until_the_player_gives_up(game):
    [snake] = game.snakes
    move(game, *[RIGHT] * 4)
    before = game.digest()
    move(game, RIGHT)
    assert (game.over, snake.alive) == (True, False)
    assert (game.undo(), game.digest(), snake.alive, snake.head) == (1, before, True, (6, 1))
    assert (game.redo(5), game.over) == (1, True)
    game.end()
    assert game.undo() == 0


def test_a_win_is_final(tmp_path):
    toml = RIDDLE.replace("score = 1, add", 'end = "win", add')
    game = riddle_in(tmp_path, toml).new_game("riddle")
    move(game, RIGHT)
    assert (game.winners, game.undo()) == (game.snakes, 0)


def test_an_action_is_undone_like_a_move_and_a_new_move_forgets_the_redo(game):
    [snake] = game.snakes
    game.act(snake, "cheer")
    move(game, UP)
    assert (game.undo(), snake.score, game.undo(), snake.score) == (1, 10, 1, 0)
    move(game, DOWN)
    assert (game.undoable, game.redoable) == (1, 0)


def test_undo_takes_back_profiles_and_achievements(game):
    observer = Observer(game)
    for _ in range(3):
        move(game, RIGHT)
        assert game.profiles == {"riddle": {"coins": 1}}
        assert observer.profiles["[achievement]"]["counts"]["riddle:rich"] == 1
        game.undo()
        assert game.profiles == {}
        assert "riddle:rich" not in observer.profiles["[achievement]"].get("counts", {})
    game.redo()
    move(game, RIGHT, RIGHT, RIGHT)
    assert "riddle:rich" in observer.profiles["[achievement]"]["won"]


def test_a_move_from_before_a_save_does_not_count_twice(catalog, game):
    observer = Observer(game)
    move(game, RIGHT)
    continued = catalog.restore(game.snapshot())
    observer = Observer(continued, observer.profiles)
    continued.undo()
    move(continued, RIGHT)
    assert observer.profiles["[achievement]"]["counts"]["riddle:rich"] == 1


def test_undo_never_brings_back_a_profile_that_other_games_have_changed(game):
    move(game, RIGHT, UP, RIGHT)
    game.set_profiles({"riddle": {"coins": 50}})
    assert (game.undo(3), game.snakes[0].head) == (2, (3, 1))
    assert game.profiles == {"riddle": {"coins": 50}}


def test_undo_outlasts_a_reload(tmp_path):
    catalog = riddle_in(tmp_path)
    game = catalog.new_game("riddle")
    move(game, RIGHT)
    game = riddle_in(tmp_path, RIDDLE.replace("score = 1,", "score = 7,")).carry_over(game)
    assert game.undo() == 1
    move(game, RIGHT)
    assert game.snakes[0].score == 7


@pytest.mark.parametrize("damage", ["", "[]", "{}", '{"snakes":[]}', '{"now_ms":[1,2,3]}'])
@pytest.mark.parametrize("place", [0, 1])
def test_damaged_moves_in_a_save_leave_the_game_as_it_is(catalog, game, damage, place):
    move(game, RIGHT, UP)
    data = game.snapshot()
    data["past"][place] = damage if damage != "{}" else '{"size":[]}'
    restored = catalog.restore(data)
    with pytest.raises(GlowsnakeError, match="cannot be undone"):
        restored.undo(2)
    assert (restored.digest(), restored.undoable) == (game.digest(), 0)


def test_the_oldest_moves_are_forgotten_at_the_limit(game, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_MOVES", 2)
    move(game, RIGHT, UP, RIGHT, RIGHT)
    assert (game.undo(9), game.snakes[0].head) == (2, (3, 0))


@pytest.mark.parametrize(
    ("seed", "ruleset", "twists"),
    [
        (0, "neon", ["twin", "mines"]),
        (1, "party", ["gates", "winged"]),
        (3, "neon", ["mouse", "dash"]),
    ],
)
def test_random_play_undoes_saves_forks_and_replays_exactly(seed, ruleset, twists):
    catalog, chance = glowsnake.load(enable=twists), random.Random(seed)
    rules = {"turn_based": True, "lives": 2}
    game = catalog.new_game(ruleset, rules=rules, seats=["human", "greedy"], seed=seed)
    digests, jumps = [game.digest()], 0
    for _ in range(50):
        if game.over or chance.random() < 0.2:
            jumps += game.undo(chance.randint(1, 4)) + game.redo(chance.randint(0, 1))
            assert game.digest() == digests[game.undoable]
            continue
        before = game.undoable
        move(game, chance.choice(list(Direction)))
        if game.undoable > before:
            digests[before + 1 :] = [game.digest()]
    assert jumps > 5
    saved = catalog.restore(json.loads(json.dumps(game.snapshot())))
    for copy in (saved, pickle.loads(pickle.dumps(game)), game.fork()):
        copy.undo(1000)
        assert copy.snakes[0].body == Replay(catalog, game.replay()).game.snakes[0].body
    assert saved.digest() == digests[0]
    for _ in range(25):  # and in the middle of moves
        game.turn(game.snakes[0], chance.choice(list(Direction)))
        game.advance(chance.choice([0, 1, 30, 99, 250]))
        chance.choice([game.undo, game.redo, int, int])()
    for played in (game, saved):
        replay = Replay(catalog, played.replay())
        for position in (replay.length_ms, replay.length_ms // 2, replay.length_ms):
            replay.seek(position)
        assert (replay.mismatch, replay.game.digest()) == (None, played.digest())


def test_a_replay_whose_end_was_edited_stops_at_once(catalog, game):
    move(game, RIGHT)
    replay = Replay(catalog, game.replay() | {"end_ms": 900_000_000})
    replay.advance(900_000_000)
    assert "over too soon" in replay.mismatch


WASP = '[creature.wasp]\ncount = 1\nmoves = "still"\n'
TICK = "[trigger.tick]\nevery_s = 0.1\neffects.score = 1000\n"


def test_moves_from_before_an_edit_are_brought_up_to_date_as_they_are_undone(tmp_path):
    game = riddle_in(tmp_path, RIDDLE + WASP).new_game("riddle", seed=1, strict=True)
    move(game, UP, RIGHT)
    catalog = riddle_in(tmp_path, RIDDLE + WASP.replace("wasp", "bee") + TICK)
    game = catalog.carry_over(game)
    assert game.undo(2) == 2
    move(game, UP, RIGHT)
    assert game.emit("creatures_all") == []
    assert game.snakes[0].score >= 1000
    replay = Replay(catalog, game.replay())
    replay.advance(60_000)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


def test_an_undo_does_not_silence_a_mod_that_an_edit_has_mended(tmp_path):
    broken = RIDDLE.replace("effects.score = 10", "effects.score = '1 / snake.moves'")
    game = riddle_in(tmp_path, broken).new_game("riddle")
    game.act(game.snakes[0], "cheer")
    assert "silenced" in str(game.problems)
    move(game, UP)
    game = riddle_in(tmp_path).carry_over(game)
    game.undo()
    game.act(game.snakes[0], "cheer")
    assert game.snakes[0].score == 10


def test_clicks_never_run_out_while_time_stands_still(tmp_path, monkeypatch):
    catalog = riddle_in(tmp_path, RIDDLE + '[action.poke]\nkey = "click"\neffects.score = 1')
    monkeypatch.setattr(limits, "WORK_A_SECOND", 1000)
    game = catalog.new_game("riddle", strict=True)
    for _ in range(100):
        game.act(game.snakes[0], "poke", (0, 0))
    assert (game.snakes[0].score, game.undoable, game.now_ms) == (100, 100, 0)
