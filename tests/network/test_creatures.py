"""Creatures are marks, so a guest needs no mod to see them."""

import glowsnake


def test_a_guest_sees_the_ghosts_where_the_host_has_them(host):
    party = host(glowsnake.load(enable=["ghosts"]), ruleset="ghosts", rules={})
    party.start(guest := party.call())
    party.game.advance(4000)
    party.until(lambda: guest.view.latest.marks == party.game.scene().marks)
    marks = guest.view.latest.marks
    assert len(marks) == 4
    assert marks[0].glide[:2] != marks[0].at
    assert {mark.icon for mark in marks} <= set(guest.view.icons)


def test_a_guest_sees_a_boss_its_bar_and_its_warning(host):
    party = host(glowsnake.load(enable=["warden"]), ruleset="warden", rules={"lives": 9})
    party.start(guest := party.call())
    party.game.emit("creatures_all")[0].hurt()
    party.game.advance(4000 - party.game.now_ms)
    party.until(lambda: guest.view.latest.marks == party.game.scene().marks)
    plates = [mark.size for mark in guest.view.latest.marks if mark.shape == "plate"]
    assert (max(plates), len(plates) > 10) == (3, True)
    assert guest.view.latest.panels == party.game.scene().panels != ()
