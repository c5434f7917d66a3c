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
