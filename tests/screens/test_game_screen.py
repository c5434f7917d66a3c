"""The control panel, joining, the end of a round and the editor, by keys and mouse."""

import random

import pytest

import glowsnake
from support.boards import edit_empty_board

WALL, APPLE = "walls:wall", "fruit:apple"


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load(enable=["light_cycles"])


@pytest.fixture
def sitting(open_app, catalog):
    sitting = open_app(catalog, "neon")
    sitting.wait(0.1)
    return sitting


@pytest.fixture
def editor(sitting):
    edit_empty_board(sitting)
    return sitting


def middle(box):
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def push(sitting, label):
    sitting.click(*middle(sitting.app.screen.panel.boxes[label]))
    sitting.wait(0.1)


def at(editor, x, y):
    return editor.app.screen.layout.pixel(x, y)


def board(sitting):
    return {item.cell: item.id for item in sitting.game.tiles + sitting.game.foods}


def test_the_panel_pauses_saves_edits_and_resumes(sitting, home):
    screens = []
    for label in "Pause", "Save", "Resume", "Edit", "Done":
        push(sitting, label)
        screens.append(sitting.screen.removesuffix("Screen"))
    assert screens == ["Pause", "Pause", "Play", "Editor", "Pause"]
    assert len(list((home / "saves").iterdir())) == 1
    assert not sitting.game.altered


def test_a_player_who_joins_is_told_their_keys_and_steers_with_them(sitting):
    sitting.start()
    push(sitting, "Add player")
    assert (sitting.screen, sitting.notices) == ("PauseScreen", "Player 2 has joined, with WASD.")
    key, way = ("W", "UP") if sitting.game.snakes[1].heading.dx else ("A", "LEFT")
    sitting.press("R", key)
    assert [snake.looking.name for snake in sitting.game.scene().snakes] == ["RIGHT", way]


def test_joining_stops_at_three_people_and_eight_seats(sitting):
    for _ in range(3):
        push(sitting, "Add player")
    assert "at most 3 players" in sitting.notices
    for _ in range(6):
        push(sitting, "Add AI")
        sitting.press("DOWN", "ENTER")
        sitting.wait(0.1)
    assert "limit of 8 seats" in sitting.notices
    assert [snake.ai for snake in sitting.game.snakes] == [None] * 3 + ["ai:greedy"] * 5


def test_the_crash_that_ends_a_round_is_seen_and_heard_while_the_game_waits(open_app, catalog):
    sitting = open_app(catalog, "light_cycles", ["human", "rider"])
    animation = sitting.app.screen.match.animation
    while sitting.game.round == 1:
        sitting.heard()
        sitting.tick(0.05)
    began = sitting.now_ms
    sitting.wait(0.6)
    assert (animation.scene.round, "death" in sitting.heard()) == (1, True)
    assert not all(snake.body for snake in animation.scene.snakes)
    sitting.wait(1.8)
    assert (animation.scene.round, sitting.now_ms) == (2, began)
    briefing = sitting.app.screen.briefing
    assert briefing._messages in (["Round to Rider"], ["Round to You"], ["A draw"])
    assert briefing.shown > 0.9
    sitting.wait(0.4)
    assert sitting.now_ms > began


def test_the_mouse_draws_moves_and_deletes(editor):
    editor.drag(at(editor, 1, 1), at(editor, 4, 1))
    assert board(editor) == {(x, 1): WALL for x in (1, 2, 3, 4)}
    editor.drag(at(editor, 1, 1), at(editor, 1, 5))
    editor.drag(at(editor, 2, 1), at(editor, -1.2, 5))
    editor.click(*at(editor, 3, 1), "RIGHT")
    assert set(board(editor)) == {(1, 5), (4, 1)}
    editor.press("Z", "CTRL+Z", "Z", "Z", "Y")
    assert set(board(editor)) == {(x, 1) for x in (1, 2, 3, 4)}


def test_a_thing_dropped_on_a_taken_cell_springs_back(editor):
    editor.drag(at(editor, 1, 1), at(editor, 2, 1))
    before = editor.game.digest()
    for taken in (2, 1), editor.game.snakes[0].head:
        editor.heard()
        editor.drag(at(editor, 1, 1), at(editor, *taken))
        assert (editor.game.digest(), "back" in editor.heard()) == (before, True)
    assert not editor.app.screen.still
    editor.wait(2)
    assert editor.app.screen.still


def test_the_palette_reaches_every_food_and_tile_with_the_mouse(editor, catalog):
    palette, seen = editor.app.screen.palette, {}
    while True:
        seen |= {palette.entries[place].id: place for place in palette.boxes}
        if max(palette.boxes) == palette.entries.index(palette.brush):
            break
        editor.click(*middle(palette.boxes[max(palette.boxes)]))
        editor.wait(0.05)
    assert set(seen) == {*catalog.content("food"), *catalog.content("tile")}
    editor.click(*at(editor, 0, 0))
    assert board(editor) == {(0, 0): palette.entries[-1].id}


def test_keys_alone_add_move_remove_and_reach_the_buttons(editor):
    x, y = editor.app.screen.cursor
    editor.press("ENTER", "ENTER", "RIGHT", "RIGHT", "ENTER", "UP", "SPACE")
    assert board(editor) == {(x + 2, y): WALL, (x + 2, y - 1): WALL}
    editor.press("DELETE", "TAB", "TAB", "TAB", "ENTER")
    assert (len(editor.game.tiles), len(editor.game.foods)) == (1, 1)


def test_dead_ends_are_marked_until_they_are_opened(editor):
    for cell in (5, 4), (4, 5), (6, 5):
        editor.click(*at(editor, *cell))
    editor.wait(0.1)
    assert (editor.app.screen.flaws.dead_ends, str(editor.app.screen.flaws)) == (
        [(5, 5)],
        "1 dead end",
    )
    editor.press("Z")
    editor.wait(0.1)
    assert editor.app.screen.flaws.dead_ends == []


def test_a_level_is_named_saved_and_taken_up_while_undo_still_works(open_app):
    from glowsnake_frontend.player.file_watcher import Edit

    editor = open_app(glowsnake.load(player=True), "neon")
    editor.press("E")
    editor.wait(0.1)
    editor.click(*at(editor, 0, 0))
    editor.press("CTRL+S")
    editor.type("My maze")
    editor.press("ENTER")
    editor.app.reload({Edit.MODS})
    assert editor.app.session.catalog.get("level", "my_maze").name == "My maze"
    assert (editor.screen, board(editor)[0, 0]) == ("EditorScreen", WALL)
    editor.press("Z")
    assert (0, 0) not in board(editor)


def test_whatever_is_done_in_the_editor_can_be_undone(editor):
    chance, screen = random.Random(5), editor.app.screen
    keys = ["UP", "LEFT", "ENTER", "DELETE", "PAGEDOWN", "PAGEUP", "F", "Z", "Y"]

    def somewhere():
        return at(editor, chance.uniform(-1, 5), chance.uniform(-1, 5))

    for _ in range(400):
        editor.press(chance.choice(keys))
        editor.drag(somewhere(), somewhere())
        editor.click(*somewhere(), chance.choice(["LEFT", "RIGHT"]))
    editor.wait(0.1)
    assert board(editor)
    while screen.edits.can_undo:
        editor.press("Z")
    assert board(editor) == {}


def test_darkness_lifts_in_the_editor_only_once_the_game_counts_as_edited(open_app):
    sitting = open_app(glowsnake.load(enable=["fog"]), "neon")
    sitting.press("E")
    sitting.wait(0.1)
    assert sitting.app.screen.match.scene.darkness > 0
    sitting.press("F")
    sitting.wait(0.1)
    assert sitting.app.screen.match.scene.darkness == 0


def test_a_board_is_kept_for_continue_once_it_has_been_edited(editor, home):
    editor.press("ESCAPE", "Q")
    assert not list(home.glob("continue.*"))
    edit_empty_board(editor)
    editor.click(*at(editor, 3, 3))
    editor.press("ESCAPE", "Q", "RIGHT", "ENTER")
    editor.app.resume()
    assert board(editor) == {(3, 3): WALL}
