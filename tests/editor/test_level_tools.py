"""What each tool draws, and that undo takes it back."""

import random

import pytest

import glowsnake
from glowsnake.internal import Body
from glowsnake_frontend.editor.levels.drawing import Drawing, History
from glowsnake_frontend.editor.levels.tools import Tool, Tools


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load()


@pytest.fixture
def tools(catalog):
    tools = Tools(Drawing((6, 4)))
    tools.brush = catalog.get("tile", "wall")
    return tools


def stroke(tools, tool, *cells):
    if tool is not tools.tool:
        tools.choose(tool)
    tools.begin(cells[0])
    for cell in cells[1:]:
        tools.move(cell)
    tools.end()


def rows(tools):
    """Each cell as the first letter of what is on it."""
    drawing = tools.drawing
    width, height = drawing.size
    letters = {cell: piece.id.partition(":")[2][0] for cell, piece in drawing.ground.items()}
    letters |= dict.fromkeys(drawing.snake_cells, "S")
    return " ".join("".join(letters.get((x, y), ".") for x in range(width)) for y in range(height))


@pytest.mark.parametrize(
    ("tool", "cells", "wanted"),
    [
        (Tool.DRAW, [(0, 0), (3, 0), (3, 2)], "wwww.. ...w.. ...w.. ......"),
        (Tool.LINE, [(0, 0), (5, 0), (3, 3)], "w..... .w.... ..w... ...w.."),
        (Tool.BOX, [(4, 3), (0, 0), (1, 1)], "...... .wwww. .w..w. .wwww."),
        (Tool.SNAKE, [(0, 0), (4, 0), (2, 0), (2, 1)], "SSS... ..S... ...... ......"),
    ],
)
def test_a_stroke_is_one_step(tools, tool, cells, wanted):
    stroke(tools, tool, *cells)
    assert rows(tools) == wanted
    tools.undo()
    assert tools.drawing == Drawing((6, 4))


def test_fill_stops_at_other_things_and_spares_a_snake(tools, catalog):
    stroke(tools, Tool.LINE, (0, 3), (3, 0))
    stroke(tools, Tool.SNAKE, (4, 3), (5, 3))
    tools.brush = catalog.get("food", "apple")
    stroke(tools, Tool.FILL, (5, 0))
    assert rows(tools) == "...waa ..waaa .waaaa waaaSS"


def test_a_mirror_draws_and_erases_on_every_side_and_pairs_linked_tiles(tools, catalog):
    tools.mirror = (True, True)
    stroke(tools, Tool.DRAW, (0, 0), (1, 0))
    stroke(tools, Tool.ERASE, (5, 3))
    tools.brush = catalog.get("tile", "portal")
    stroke(tools, Tool.DRAW, (0, 1))
    assert rows(tools) == ".w..w. p....p p....p .w..w."
    assert tools.drawing.pairs() == [[(0, 1), (5, 1)], [(0, 2), (5, 2)]]


def test_a_selection_moves_flips_and_is_copied_but_never_off_the_board(tools):
    stroke(tools, Tool.DRAW, (0, 0))
    stroke(tools, Tool.SNAKE, (0, 1), (1, 1))
    stroke(tools, Tool.SELECT, (0, 0), (1, 1))
    stroke(tools, Tool.SELECT, (0, 0), (5, 0))
    tools.flip_selection(0)
    assert rows(tools) == ".....w ....SS ...... ......"
    assert tools.drawing.snakes == {0: Body([(4, 1), (5, 1)], "LL")}
    tools.duplicate_selection((4, 0))
    tools.move((0, 2))
    tools.end()
    assert rows(tools) == ".....w ....SS .w.... ......"
    tools.delete_selection()
    assert rows(tools) == ".....w ....SS ...... ......"


def test_undo_and_redo_pass_through_every_state_with_resizing(tools, catalog):
    chance, states = random.Random(3), [tools.drawing]
    for _ in range(300):
        width, height = tools.drawing.size
        cells = [(chance.randrange(width), chance.randrange(height)) for _ in range(3)]
        tools.brush = catalog.get("tile", chance.choice(["wall", "portal"]))
        tools.seat = chance.randrange(3)
        if chance.random() < 0.1:
            tools.do(tools.drawing.resized((chance.randint(3, 8), chance.randint(3, 8))))
        else:
            stroke(tools, chance.choice(list(Tool)), *cells)
        drawing = tools.drawing
        assert all(map(drawing.holds, [*drawing.ground, *drawing.snake_cells]))
        assert not drawing.snake_cells & drawing.ground.keys()
        states += [drawing] if drawing != states[-1] else []
    for step, wanted in (tools.undo, states[-2::-1]), (tools.redo, states[1:]):
        for state in wanted:
            step()
            assert tools.drawing == state


def test_the_oldest_steps_are_forgotten_once_they_hold_too_much(tools, monkeypatch):
    monkeypatch.setattr(History, "MOST_THINGS", 9)
    for x in range(6):
        stroke(tools, Tool.DRAW, (x, 0))
    assert [each.count for each in tools.history.before] == [4, 5]
