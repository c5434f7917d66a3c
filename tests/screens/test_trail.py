"""The trail block among other blocks."""

import glowsnake
from glowsnake.blocks import Open, Stop, Stretch, Trail
from glowsnake_frontend.ui.blocks.trail import TrailRow
from support.modding import write_mod

CODE = """
from glowsnake import hookimpl
from glowsnake.blocks import Button, Stop, Stretch, Trail


def hike(player):
    def walk(player):
        player.state["done"] = done + 1

    done = player.state.get("done", 0)
    stops = [Stop(f"Hut {n}", walk, enabled=n <= done, details=["A hut"]) for n in range(14)]
    trail = Trail([Stretch("Empty", []), Stretch("Hills", stops)])
    return [f"{done} done", trail, Trail([]), Button("Rest")]


@hookimpl
def register(registry):
    registry.page(hike, menu="play")
"""


def test_a_trail_keeps_its_focus_as_it_grows_and_lets_the_focus_leave(open_app, tmp_path):
    catalog = glowsnake.load([write_mod(tmp_path / "hike", "", CODE)])
    sitting = open_app(catalog, "neon", straight_in=False)
    sitting.app.press(Open("hike:hike"))
    screen = sitting.app.screen
    sitting.wait(0.3)
    sitting.press("ENTER", "RIGHT", "ENTER")
    assert (screen.page.blocks[0].text, screen.form.row.hint) == ("2 done", "Hut 1")
    sitting.press("DOWN", "ENTER")  # a locked stop leads to the end of the path
    assert (screen.page.blocks[0].text, screen.form.row.hint) == ("2 done", "Hut 2")
    sitting.press("DOWN", "DOWN", "DOWN")
    assert screen.form.row.label == "Rest"


def test_the_arrows_follow_a_branch_and_reach_every_stop():
    afters = {"gate": [], "hill": [0], "marsh": [0], "ridge": [1], "ford": [2], "troll": [3, 4]}
    stops = [Stop(name, after=after) for name, after in afters.items()]
    woods = Stretch("Woods", [*stops, Stop("cave", after=[], style="extra")])
    block = Trail([woods, Stretch("Town", [Stop("inn", after=[5]), Stop("home")])])

    def walk(keys):
        row = TrailRow(block, print, calm=True)
        return " ".join(row.stop.name for key in keys.split() if row.on_key(key))

    assert walk("right down right up right down down left") == (
        "hill marsh ford ridge troll cave home"
    )
