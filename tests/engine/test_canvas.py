"""Segments and items that mods give a look of their own."""

import glowsnake
from glowsnake import SceneSegment
from glowsnake_frontend.net import protocol, scene_changes
from glowsnake_frontend.net.host.broadcast import Broadcast
from support.modding import write_mod
from support.network import next_frame


def game_with(tmp_path, *draws):
    head = "from glowsnake import hookimpl\n@hookimpl\ndef draw(game, canvas):\n"
    head += "    snake = game.snakes[0]\n    "
    mods = [write_mod(tmp_path / f"m{n}", python=head + draw) for n, draw in enumerate(draws)]
    return glowsnake.load(mods).new_game("neon", seed=1)


def test_several_mods_looks_combine_and_reach_a_guest(tmp_path):
    game = game_with(
        tmp_path,
        'for i in (1, -1, 99): canvas.segment(snake, i, opacity=0.5, color="red")',
        'canvas.segment(snake, 1, opacity=0.5, icon="anchor")',
    )
    looks = (SceneSegment(1, 0.25, "#ff0000", "anchor"), SceneSegment(3, 0.5, "#ff0000", None))
    assert [snake.segments for snake in game.scene().snakes] == [looks, ()]
    broadcast = Broadcast(game, [])
    frame = protocol.from_host(next_frame(broadcast, game.scene()))
    assert scene_changes.apply(scene_changes.NO_SCENE, frame, None).snakes[0].segments == looks
    assert "anchor" in {protocol.from_host(asset.message).key for asset in broadcast.assets}


def test_fades_multiply_and_tiles_stay_the_same_tuple(tmp_path):
    draw = "for item in (game.foods[0], game.tiles[0]): canvas.fade(item, 0.5)"
    game = game_with(tmp_path, draw, draw)
    scene = game.scene()
    for items in scene.foods, scene.tiles:
        assert sorted(item.opacity for item in items)[:2] == [0.25, 1]
    assert game.scene().tiles is scene.tiles


def test_a_wrong_argument_is_the_mods_fault(tmp_path):
    game = game_with(tmp_path, "canvas.segment(snake, snake.head)", "canvas.fade((1, 1), 0)")
    game.scene()
    first, second = sorted(problem.message for problem in game.problems)
    assert "canvas.fade takes a food or a tile" in first
    assert "canvas.segment takes a snake and a whole number" in second


def test_other_snakes_give_way_to_a_chosen_colour():
    game = glowsnake.load().new_game("neon", seed=1, seats=["human"] * 3)
    cyan, orange, lime = (snake.color for snake in game.scene().snakes)

    def colors(chosen, **more):
        return [snake.color for snake in game.scene(colors=chosen, **more).snakes]

    assert colors({0: orange}) == [orange, cyan, lime]
    assert colors({2: "red", 1: "#fe0101"}) == [cyan, "#fe0101", lime]
    assert colors({0: orange}, color_blind=True) == colors({}, color_blind=True)
