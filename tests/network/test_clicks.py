"""A guest's clicks."""

import glowsnake
from support.modding import write_mod
from support.network import ENDLESS

MOD = '[action.plant]\nkey = "click"\neffects.spawn = "wall"'


def test_a_guest_clicks_on_a_cell_and_a_flood_does_not_lose_their_seat(host, tmp_path):
    catalog = glowsnake.load([write_mod(tmp_path / "garden", MOD)])
    rules = {**ENDLESS, "size": [200, 200], "camera": {"cells": 20}}
    party = host(catalog, ruleset="neon", rules=rules)
    game = party.start(guest := party.call())
    assert guest.view.about_actions == (("garden:plant", "Plant", False),)
    guest.act(0, (5000, 1))
    for _ in range(1000):
        guest.act(0, (3, 1))
    party.until(lambda: guest.view.latest.tiles)
    assert [tile.cell for tile in game.tiles] == [(3, 1)]
    assert guest.view.latest.zoom == (20, 20)
    assert guest.connected
    assert not party.hosting.away


def test_a_guest_cannot_act_while_a_dialogue_is_open(host, tmp_path):
    mod = write_mod(tmp_path / "chat", '[action.ask]\nkey = "space"\neffects.say = "Well?"')
    party = host(glowsnake.load([mod]), ruleset="neon", rules=ENDLESS)
    game = party.start(guest := party.call())
    guest.act(0)
    party.until(lambda: guest.view.latest.choice)
    for _ in range(5):
        guest.act(0)
    guest.choose(guest.view.latest.choice, 0)
    party.until(lambda: "choose" in str(game.replay()["commands"]))
    assert game.choice is None
