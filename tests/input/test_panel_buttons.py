"""A panel's buttons in play, by keyboard, mouse and gamepad."""

import glowsnake
from support.modding import write_mod

CODE = """
from glowsnake import hookimpl
from glowsnake.blocks import Button, Run

@hookimpl
def draw(game, canvas):
    for snake in game.snakes:
        canvas.panel("left", [Button("Buy", Run({"add": {"bought": 1}}))], snake=snake)
"""


def test_each_player_here_presses_their_own_and_nobody_a_rivals(open_app, tmp_path):
    catalog = glowsnake.load([write_mod(tmp_path / "m", "", CODE)])
    sitting = open_app(catalog, "classic", ["human", "human", "greedy"])
    sitting.picture()

    def bought():
        return [sitting.game.counter("m:bought", snake) for snake in sitting.game.snakes]

    sitting.press("_2", "_3")
    assert bought() == [0, 1, 0]
    sitting.app.controls.on_pad(0, "enter", down=True)
    assert bought() == [1, 1, 0]
    frame = sitting.app.renderer.begin(sitting.app.screen.match.animation, sitting.size)
    left, top, width, _ = frame.layout.slots["left"]
    sitting.click(left + width / 2, top + 12)
    assert bought() == [2, 1, 0]
    sitting.press("P")
    sitting.press("_1")
    assert bought() == [2, 1, 0]
