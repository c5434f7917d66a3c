"""Everybody sees the skin and the colour that each player has brought."""

from dataclasses import replace

from glowsnake.blocks import Look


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
