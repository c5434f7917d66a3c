"""A choice over the network."""

import pytest

from glowsnake import Replay
from glowsnake_frontend.net import protocol
from support.network import Party


@pytest.fixture
def party(catalog):
    party = Party(catalog, "shop", rules={})
    yield party
    party.close()


def sees(party, guest, seat, title):
    def shown():
        choice = guest.view.latest.choice
        return choice if choice and (choice.seat, choice.title) == (seat, title) else None

    return party.until(shown)


def test_a_guest_answers_only_the_choice_that_is_theirs_and_that_they_saw(party):
    guest = party.call("Far")
    game = party.start(guest)
    hosts = sees(party, guest, 0, "First")
    assert {option.icon for option in hosts.options} <= guest.view.icons.keys()

    def sends(choice, option):
        """A turn follows, so that the test knows when the host has heard both."""
        (member,), turns = party.hosting.guests, party.hosting.guests[0].turns
        guest.choose(choice, option)
        guest._link.send(protocol.pack("turn", way="left"))
        party.until(lambda: member.turns > turns)
        return [snake.score for snake in game.snakes]

    assert sends(hosts, 0) == [0, 0]
    game.choose(0)
    game.choose(0)
    first = sees(party, guest, 1, "First")
    assert [sends(first, option) for option in (3, 2, 2)] == [[11, 0], [11, 2], [11, 2]]
    assert sends(sees(party, guest, 1, "Second"), 0) == [11, 12]
    assert (game.now_ms, party.hosting.running) == (200, False), "a countdown comes first"


def test_an_ai_answers_for_a_guest_who_drops_out(party, catalog):
    guest = party.call("Far")
    game = party.start(guest)
    sees(party, guest, 0, "First")
    game.choose(0)
    game.choose(0)
    sees(party, guest, 1, "First")
    party.hosting.paused = True
    guest.close()
    party.until(lambda: not game.choice)
    assert (game.snakes[1].score, party.hosting.paused) == (33, True)
    game.advance(300)
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())
