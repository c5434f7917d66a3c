"""What one catalog does with a built-in plugin's Python never shows in another."""

import shutil

import glowsnake
from glowsnake.files import places
from support.modding import errors, write_mod

MEDDLER = """
from walls import plugin

plugin.register = None
del plugin.hookimpl
"""


def test_a_mod_that_changes_a_plugins_module_changes_it_for_no_other_catalog(tmp_path):
    before = set(glowsnake.load().content("walls"))
    mod = write_mod(tmp_path / "meddler", '[mod]\nrequires = ["walls"]', MEDDLER)
    assert errors(glowsnake.load(mod)) == []
    assert set(glowsnake.load().content("walls")) == before


def test_an_edit_to_a_built_in_plugin_is_in_the_next_load(tmp_path, monkeypatch):
    for name in "walls", "collisions", "effects", "respawn":
        folder = f"plugins/rules/{name}"
        shutil.copytree(places.bundled() / folder, tmp_path / folder)
    monkeypatch.setattr(places, "bundled", lambda: tmp_path)
    first = glowsnake.load()
    plugin = tmp_path / "plugins/rules/walls/plugin.py"
    plugin.write_text(plugin.read_text("utf-8").replace("wrap", "loop_round"), "utf-8")
    assert "walls:loop_round" in first.reload().content("walls")
    assert "walls:wrap" in first.content("walls")
    with plugin.with_name("mod.toml").open("a", encoding="utf-8") as manifest:
        manifest.write("\n[tile.rubble]\n")
    assert "walls:rubble" in glowsnake.load().content("tile")
