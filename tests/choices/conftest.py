import pytest

import glowsnake
from support.modding import write_mod

SHOP = """
[ruleset.shop]
size = [40, 40]
walls = "wrap"
"""
# After its second move each snake is asked twice. The second option is always worth most.
ASKING = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, snake):
    for title, scale in (("First", 1), ("Second", 10)) if snake.moves == 2 else ():
        icons = {1: "anchor", 3: "wand", 2: "tent"}
        options = [
            {"name": f"{title} {points}", "icon": icon, "effects": {"score": points * scale}}
            for points, icon in icons.items()
        ]
        game.offer(snake, title, options)

@hookimpl
def choice_made(mod, option):
    mod.profile.setdefault("taken", []).append(option)
"""


@pytest.fixture(scope="package")
def shop(tmp_path_factory):
    return write_mod(tmp_path_factory.mktemp("mods") / "shop", SHOP, ASKING)


@pytest.fixture(scope="package")
def catalog(shop):
    return glowsnake.load([shop])
