"""What `mods check` says to a modder is not offered to translators."""

from support.modding import cli, write_mod

PLUGIN = """
from glowsnake import hookimpl
from . import checks

def cheer(game):
    game.show("Well played")

def check_cheer(value):
    return {"": "Nobody is here to cheer."}

@hookimpl
def register(registry):
    registry.effect(cheer, check=check_cheer)
    registry.effect(cheer, name="boo", check=checks.no_boo)
"""
CHECKS = 'def no_boo(value):\n    return {"": "Nobody is here to boo."}'


def test_a_template_leaves_out_the_words_of_checks(tmp_path):
    mod = write_mod(tmp_path / "crowd", "", PLUGIN, {"checks.py": CHECKS})
    assert cli("mods", "template", mod).exit_code == 0
    template = (mod / "locale/template.pot").read_text("utf-8")
    assert ("Well played" in template, "Nobody" in template) == (True, False)
