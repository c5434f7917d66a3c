"""Guests get meters, panels and results, and can press only what their seat is offered."""

import pytest

import glowsnake
from glowsnake.internal import MemoryProfiles, Window
from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.host.result_lines import result_lines
from glowsnake_frontend.net.protocol import ProtocolError
from support.modding import write_mod

METER = '[meter.m]\ntext = "{snake.score} points"\nicon = "flame"'
CODE = """
from glowsnake import hookimpl
from glowsnake.blocks import Button, Run, Text

@hookimpl
def draw(game, canvas):
    for snake in game.snakes:
        canvas.panel("left", [Button("Buy", Run({"score": 10**snake.seat}))], snake=snake)

@hookimpl
def result_blocks(game):
    return [Text("Well done", icon="crown"), Button("Spend the host's coins", Run({}))]
"""


def test_a_guest_sees_it_all_and_presses_only_their_own(host, tmp_path):
    party = host(glowsnake.load([write_mod(tmp_path / "m", METER, CODE)]))
    guest = party.call()
    game, view = party.start(guest), guest.view
    assert view.latest.panels == game.scene().panels
    for panel in view.latest.panels:
        if panel.slot == "left":
            guest.press(panel.lines[0].button)
    party.until(lambda: "10 points" in [panel.lines[0].text for panel in view.latest.panels])
    assert [snake.score for snake in game.snakes] == [0, 10]

    game.end()
    party.hosting.result_lines = result_lines(
        Window(game.catalog, MemoryProfiles(game.profiles)), game
    )
    (line,) = party.until(lambda: view.latest.result)
    assert line.text == "Well done"
    assert {"flame", "crown"} <= view.icons.keys()


@pytest.mark.parametrize(
    ("slot", "changes"),
    [("middle", {}), ("top", {0: "script"}), ("top", {1: "x" * 2001}), ("top", {7: [1.5]})],
)
def test_a_panel_out_of_bounds_is_refused(slot, changes):
    def frame(slot, changes):
        line = ["bar", "Heat", "", None, None, False, 0.0, [0.5], [], None]
        line = [changes.get(place, value) for place, value in enumerate(line)]
        scene = {"panels": [[0, 0, [[slot, None, [line], True]]]]}
        return protocol.pack("frame", at_ms=0, scene=scene, snakes=[{}], glides=[])

    assert protocol.from_host(frame("top", {})).scene.panels
    with pytest.raises(ProtocolError):
        protocol.from_host(frame(slot, changes))
