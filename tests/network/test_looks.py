"""Everybody sees the skin and the colour that each player has brought."""

from dataclasses import replace

import glowsnake
from glowsnake.blocks import Look
from support.modding import write_mod


def test_the_hosts_and_the_guests_looks_reach_everybody(host, catalog):
    viper, fossil = (catalog.get("skin", name).in_scene() for name in ("viper", "fossil"))
    party = host(catalog)
    party.hosting.roster.wear([Look(viper, "#a566ff")])
    first = party.call(look=Look(fossil, "#ff3df0"))
    second = party.call(look=Look(replace(viper, body_picture="portals:portal.svg"), "#000001"))
    assert [place.color for place in party.hosting.roster.places][:2] == ["#a566ff", "#ff3df0"]
    party.start(first, second)
    for guest in first, second:
        looks = [(snake.skin, snake.color) for snake in guest.view.latest.snakes]
        assert looks == [(viper, "#a566ff"), (fossil, "#ff3df0"), (viper, "#b4ff2e")]
        assert "skull" in guest.view.icons
        assert "portals:portal.svg" not in guest.view.icons


def test_a_picture_with_a_very_long_name_does_not_keep_a_guest_out(host, catalog):
    viper = catalog.get("skin", "viper").in_scene()
    party = host(catalog)
    party.start(guest := party.call(look=Look(replace(viper, head_picture="x" * 1500))))
    assert guest.view.latest.snakes[1].skin == viper


def test_a_guest_gets_the_looks_that_a_game_changes_in_play(host, tmp_path):
    toml = """
        [theme.night]
        floor = "#000022"
        [skin.king]
        hat = "crown"
        [status.giant]
        skin = "king"
        size = 2
    """
    catalog = glowsnake.load([write_mod(tmp_path / "m", toml)])
    party = host(catalog)
    game = party.start(guest := party.call(look=Look(catalog.get("skin", "viper").in_scene())))
    effects = {"theme": "m:night", "music": "showdown", "shake": 2, "status": "m:giant"}
    game.apply(effects, game.snakes[1])
    party.until(lambda: guest.view.latest.music)
    seen = guest.view.latest
    assert (seen.theme.floor, seen.music) == ("#000022", "music:showdown")
    assert (seen.shake, seen.snakes[1].size) == (game.scene().shake, 2)
    assert seen.snakes[1].skin.hat == "crown"
    assert "crown" in guest.view.icons
