"""A scene comes out of its changes as it went in."""

import dataclasses
from dataclasses import replace

import pytest

import glowsnake
from glowsnake import Scene, SceneSnake
from glowsnake.testing import Harness
from glowsnake_frontend.net import protocol, scene_changes, scene_models
from glowsnake_frontend.net.host.broadcast import Broadcast
from support.network import next_frame, whole_frame

LONG_OR_MANY = {"journey:dewdrops", "tumble", "wilds"}
"""Dozens of missions on one base, and one huge board: these are followed for fewer frames."""


@pytest.fixture(scope="module")
def modded(catalog):
    return glowsnake.load(enable=[mod for mod in catalog.mods if mod != "perfect"])


def as_sent(scene):
    """Glides and bars travel a little coarser, and are compared apart."""

    def bare(hud):
        return tuple(replace(entry, fraction=entry.fraction is not None) for entry in hud)

    snakes = tuple(replace(s, human=False, progress=0, hud=bare(s.hud)) for s in scene.snakes)
    theme = replace(scene.theme, shader=None, font=None)
    return replace(scene, snakes=snakes, theme=theme, hud=bare(scene.hud))


def fractions(scene):
    bars = [entry.fraction or 0 for part in (scene, *scene.snakes) for entry in part.hud]
    return bars + [snake.progress for snake in scene.snakes]


def test_every_field_of_a_scene_has_a_form():
    def names(kind):
        return {field.name for field in dataclasses.fields(kind)}

    assert names(Scene) == {*scene_models.SceneChanges.model_fields, "snakes"}
    derived = {"seat", "human", "progress", "ways"}
    assert names(SceneSnake) == {*scene_models.SnakeChanges.model_fields, *derived}


def test_a_guest_follows_every_ruleset_with_every_example_mod_on(modded):
    for ruleset in modded.content("ruleset"):
        game = modded.new_game(ruleset, seed=2, seats=["human", "greedy"])
        game.autopilot()
        broadcast, mirror = Broadcast(game, []), scene_changes.NO_SCENE
        is_brief = LONG_OR_MANY & {*game.rules.lineage, ruleset.partition(":")[0]}
        for number in range(9 if is_brief else 45):
            game.advance(17 + number % 5 * 90)
            sent = game.scene()
            data = next_frame(broadcast, sent)
            frame = protocol.from_host(data if number % 40 else whole_frame(broadcast))
            before, mirror = mirror, scene_changes.apply(mirror, frame, None)
            assert as_sent(mirror) == as_sent(sent), ruleset
            assert fractions(mirror) == pytest.approx(fractions(sent), abs=0.005)
            if number % 40 and mirror.tiles == before.tiles:
                assert mirror.tiles is before.tiles  # the renderer caches them by identity
        icons = {protocol.from_host(asset.message).key for asset in broadcast.assets}
        assert {item.icon for item in mirror.foods + mirror.tiles} - {None} <= icons


def test_a_move_costs_the_same_at_any_length():
    def cost(length):
        game = Harness().game((">" * (length - 1)).rjust(499, ".") + "A..\n" + "." * 502)
        broadcast = Broadcast(game, [])
        next_frame(broadcast, game.scene())
        game.step()
        return len(next_frame(broadcast, game.scene())), len(whole_frame(broadcast))

    (short, whole_short), (long, whole_long) = cost(3), cost(500)
    assert whole_long > whole_short + 1000
    assert long <= short


def test_a_guests_card_names_the_key_of_a_first_player(modded):
    game = modded.new_game("neon", seats=["human"] * 4)
    broadcast = Broadcast(game, [2, 3])
    next_frame(broadcast, game.scene())
    scene = scene_changes.apply(
        scene_changes.NO_SCENE, protocol.from_host(whole_frame(broadcast)), 3
    )
    entries = [entry for snake in scene.snakes for entry in snake.hud]
    assert [e.text for e in entries if e.icon == "fast-forward"] == ["SPACE", "Q", "SPACE", "SPACE"]
    assert [snake.seat for snake in scene.snakes if snake.human] == [3]
