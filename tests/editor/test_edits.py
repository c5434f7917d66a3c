"""Edits, their undoing, and the level that is saved of them."""

import random
import tomllib

import pytest

import glowsnake
from glowsnake import GlowsnakeError, Replay
from glowsnake_frontend.editor.edits import Edits, empty_board
from glowsnake_frontend.editor.level_file import save_level, stacked_cells
from support.modding import write_files

WALL, APPLE, PORTAL, MUD = "walls:wall", "fruit:apple", "portals:portal", "terrain:mud"


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load(enable=["terrain"])


@pytest.fixture
def edits(catalog):
    return Edits(empty_board(catalog))


def board(game):
    return {(item.id, item.cell, item.twin and item.twin.cell) for item in game.foods + game.tiles}


def played_level(folder, **options):
    catalog = glowsnake.load(player=True, **options)
    assert catalog.problems == ()
    (level,) = [id_ for id_ in catalog.content("level") if id_.startswith(f"{folder.name}:")]
    return catalog.new_game("", rules={"level": level})


def test_an_empty_board_has_one_snake_and_gets_food_once_it_is_played(catalog):
    game = empty_board(catalog)
    assert (board(game), len(game.snakes), game.size) == (set(), 1, catalog.new_game().size)
    game.step()
    assert game.foods


def test_a_taken_cell_refuses_and_leaves_nothing_to_undo(edits):
    edits.add(WALL, (1, 1))
    edits.add(APPLE, (2, 1))
    assert not edits.add(APPLE, (1, 1))
    assert not edits.add(WALL, edits.game.snakes[0].head)
    assert not edits.add(WALL, (-1, 1))
    assert not edits.move(edits.top((2, 1)), (1, 1))
    assert [edits.undo() for _ in range(3)] == [True, True, False]


def test_a_stroke_is_undone_at_once_and_a_new_edit_ends_redo(edits):
    for x in range(4):
        edits.add(WALL, (x, 1), same_stroke=x > 0)
    edits.undo()
    assert board(edits.game) == set()
    edits.add(APPLE, (0, 0))
    assert not edits.redo()


@pytest.mark.parametrize("seed", range(8))
def test_undo_and_redo_pass_through_every_state_and_a_replay_agrees(catalog, edits, seed):
    chance, game = random.Random(seed), edits.game
    states = [board(game)]
    for _ in range(80):
        cell, other = ((chance.randrange(4), chance.randrange(3)) for _ in range(2))
        item, way = edits.top(cell), chance.random()
        if item and way < 0.6:
            changed = edits.remove(item) if way < 0.35 else edits.move(item, other)
        else:
            changed = edits.add(chance.choice([WALL, APPLE, MUD, PORTAL, PORTAL]), cell)
        if changed:
            states.append(board(game))
    assert len(states) > 30
    for state in reversed(states[:-1]):
        assert edits.undo()
        assert board(game) == state
    for state in states[1:]:
        assert edits.redo()
        assert board(game) == state

    assert board(catalog.restore(game.snapshot())) == states[-1]
    game.advance(500)
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


def test_an_undone_removal_keeps_the_owner_and_the_time_left(catalog):
    game = catalog.new_game("", seats=["human", "human"])
    food = game.place(APPLE, (0, 0), owner=game.snakes[1], lifetime_ms=5000)
    game.advance(200)
    edits = Edits(game)
    edits.remove(food)
    edits.undo()
    assert (edits.top((0, 0)).owner, edits.top((0, 0)).expires_ms) == (game.snakes[1], 5000)


def test_random_food_marks_the_game_but_never_ends_it_by_filling_the_board(catalog):
    game = catalog.new_game("", rules={"size": [5, 3]})
    edits, chance = Edits(game), random.Random(1)
    assert not game.altered
    added = [edits.add_random_food(chance) for _ in range(15)]
    assert sum(cell is not None for cell in added) == len(game.foods) == 15 - 3 - 1
    assert (game.over, game.altered) == (False, {"edited"})


def test_a_saved_level_is_the_board_with_every_pair(edits):
    cells = [(x, y) for y in (0, 1, 2, 3) for x in range(32)]
    random.Random(1).shuffle(cells)
    for cell in cells[:121]:  # more pairs than there are plain glyphs, and one end over
        edits.add(PORTAL, cell)
    for name, cell in zip((WALL, APPLE, MUD), cells[121:], strict=False):
        edits.add(name, cell)
    folder = save_level(edits.game, "Pairs")
    assert tomllib.loads((folder / "mod.toml").read_text("utf-8"))["mod"]["api"] == 1
    assert board(played_level(folder, enable=["terrain"])) == board(edits.game)
    # Its example mod is not switched on behind the player's back.
    assert {id_ for id_, *_ in board(played_level(folder))} == {PORTAL, WALL, APPLE}


def test_a_level_keeps_the_top_of_a_stack_but_never_half_a_pair(edits):
    for name, cell in (MUD, (0, 0)), (PORTAL, (1, 0)), (PORTAL, (2, 0)):
        edits.add(name, cell)
    edits.add(APPLE, (0, 0))
    edits.add(APPLE, (1, 0))
    assert stacked_cells(edits.game) == 2
    assert board(played_level(save_level(edits.game, "Stack"))) == {
        (APPLE, (0, 0), None),
        (PORTAL, (1, 0), (2, 0)),
        (PORTAL, (2, 0), (1, 0)),
    }


@pytest.mark.parametrize("name", ["Cross", "../../up", 'a "b" \\ <i>', "蛇 🐍", "CON", "7"])
def test_any_name_is_kept_whole_and_nothing_is_overwritten(edits, home, name):
    first = save_level(edits.game, name)
    text = (first / "mod.toml").read_bytes()
    edits.add(WALL, (0, 0))
    second = save_level(edits.game, name)
    assert first != second
    assert first.parent == second.parent == home / "mods"
    assert (first / "mod.toml").read_bytes() == text
    game = played_level(second)
    assert (game.level.name, board(game)) == (name, {(WALL, (0, 0), None)})
    assert game.catalog.get("level", "cross").id == "levels:cross"


def test_a_level_keeps_the_starts_of_the_one_it_was_made_from():
    game = glowsnake.load(enable=["campaign"]).new_game()
    starts = [entry for entry in game.level.picture.glyphs() if entry[1] == "A"]
    saved = played_level(save_level(game, "Again"), enable=["campaign"])
    assert [(saved.snakes[0].head, "A")] == starts


def test_a_folder_that_cannot_be_written_is_named(edits, home):
    home.mkdir(exist_ok=True)
    (home / "mods").write_text("in the way")
    with pytest.raises(GlowsnakeError, match="mods cannot be written"):
        save_level(edits.game, "Lost")


def test_a_level_outlasts_the_switching_off_of_a_players_mod(home):
    write_files(home, {"mods/zest/mod.toml": "[food.lime]"})
    edits = Edits(empty_board(glowsnake.load(player=True)))
    edits.add("zest:lime", (0, 0))
    edits.add(WALL, (1, 0))
    folder = save_level(edits.game, "Limes")
    assert board(played_level(folder)) == board(edits.game)
    assert board(played_level(folder, disable=["zest"])) == {(WALL, (1, 0), None)}


def test_a_saved_level_keeps_a_drawn_body_as_far_as_nothing_covers_it(tmp_path):
    toml = '[level.curl]\nboard = """\nv....\n>>v..\n.A<..\n.....\n"""'
    write_files(tmp_path / "curl", {"mod.toml": toml})
    game = glowsnake.load([tmp_path / "curl"]).new_game(rules={"level": "curl"}, seed=1)
    game.set_body(game.snakes[0], [(4, 3)])
    Edits(game).add(WALL, (0, 1))
    [snake] = played_level(save_level(game, "Curled")).snakes
    assert snake.body == [(1, 2), (2, 2), (2, 1), (1, 1)]
