"""`canvas.panel`, and its buttons."""

import pytest

from glowsnake import Replay, load
from support.modding import write_mod

DRAW = """
from glowsnake import hookimpl
from glowsnake.blocks import *

@hookimpl
def draw(game, canvas):
    first = game.snakes[0]
    {}
"""
SHOP = """
    buy = Button("Buy", Run({"score": 5}), enabled=first.score < 10)
    canvas.panel("left", [buy], snake=first)
    canvas.panel("top", [Button("Buy", Run({"score": 100}))])
""".strip()


def game_with(tmp_path, code):
    catalog = load([write_mod(tmp_path / "m", "", DRAW.format(code))])
    return catalog.new_game("classic", seed=1, seats=["human", "human"])


def test_blocks_become_lines(tmp_path):
    blocks = """['Hi', Bar('b', 9, 3), Picture('star', caption='c'), Table([['n', 1.5]]),
        Chart('', [Series(range(-1, 100))]), Badges([Badge('won', won=True)])]"""
    game = game_with(tmp_path, f"canvas.panel('card', {blocks})")
    one, other = game.scene().panels
    assert (one.seat, other.seat) == (0, 1)
    kinds = ["text", "bar", "picture", "note", "cells", "curve", "text"]
    assert [line.kind for line in one.lines] == kinds
    assert (one.lines[1].shares, one.lines[4].cells) == ((1,), ("n", "1.5"))
    assert (len(one.lines[5].shares), one.lines[5].aside) == (48, "99")
    assert game.catalog.asset(one.lines[6].icon)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("canvas.panel('lef', [])", 'Did you mean "left"?'),
        ("canvas.panel('top', [Switch('s', True)])", "must be one of Text, Picture"),
        ("canvas.panel('top', iter(str, 1))", "over the limit of 32 entries"),
        ("canvas.panel('top', [Bar('b', float('nan'))])", "Bar.value must be"),
        ("canvas.panel('top', [Button('b', lambda: None)])", "can only Run effects"),
        ("canvas.panel('top', [Button('b', Run({'score': 1}, Back()))])", "can only Run effects"),
    ],
)
def test_a_wrong_panel_is_blamed_on_its_line(tmp_path, code, words):
    game = game_with(tmp_path, code)
    assert game.scene().panels == ()
    (problem,) = game.problems
    assert (problem.mod, problem.line) == ("m", 7)
    assert words in problem.message


def test_a_button_works_only_for_its_seat_while_it_is_offered_and_is_replayed(tmp_path):
    game = game_with(tmp_path, SHOP)
    own, shared = (panel.lines[0].button for panel in game.scene().panels)
    first, second = game.snakes
    game.step()
    assert [game.press(second, own), game.press(first, 7)] == [False, False]
    assert [game.press(first, own) for _ in range(3)] == [True, True, False]
    assert game.press(second, shared)
    game.step()
    assert (first.score, second.score, game.altered) == (10, 100, set())
    replay = Replay(game.catalog, game.replay())
    replay.advance(game.now_ms)
    assert replay.game.digest() == game.digest()


@pytest.mark.parametrize("first_row", ["[buy(5, new)]", "[buy(5, True)] * new"])
def test_a_second_press_does_not_reach_the_next_button_with_the_same_words(tmp_path, first_row):
    code = f"""
    new, buy = first.score == 0, lambda n, on: Button("Buy", Run({{"score": n}}), enabled=on)
    canvas.panel("left", {first_row} + [buy(100, True)])
    """
    game = game_with(tmp_path, code.strip())
    snake, button = game.snakes[0], game.scene().panels[0].lines[0].button
    assert [game.press(snake, button) for _ in range(2)] == [True, False]
    assert game.press(snake, game.scene().panels[0].lines[-1].button)
    assert snake.score == 105
