"""Slow networks, cut lines, and guests who do not listen."""

import itertools
import random
import socket
import time
from contextlib import closing, contextmanager

import pytest

from glowsnake import Direction
from glowsnake_frontend.net import link, protocol, scene_changes
from glowsnake_frontend.net.guest import guest
from glowsnake_frontend.net.guest.playback import Playback
from glowsnake_frontend.net.host.broadcast import MOST_BACKLOG, Broadcast
from support.network import (
    ENDLESS,
    LOOPBACK,
    Relay,
    bare_line,
    hello,
    next_frame,
    prove,
    until,
    whole_frame,
)

STAIRS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.LEFT)


@pytest.fixture
def relay():
    relays = []
    yield lambda *arguments: relays.append(Relay(*arguments)) or relays[-1]
    for each in relays:
        each.close()


def travelled(scene, seat=0):
    """Cells to the right, of a snake that goes straight."""
    return scene.snakes[seat].body[0][0] + scene.snakes[seat].progress


def test_no_turn_is_lost_or_reordered_by_delay_and_jitter(host, relay):
    party = host(rules={**ENDLESS, "interval_ms": 40})
    far = party.call(port=relay(party.port, 0.1, 0.04).port)
    game, member = party.start(far), party.hosting.guests[0]
    turns = list(itertools.islice(itertools.cycle(STAIRS), 18))
    for sent, way in enumerate(turns, 1):
        far.turn(way)
        if sent % 3 == 0:  # three are on their way at once, which is what a snake's queue holds
            party.until(lambda sent=sent: member.turns == sent)
            moves = game.snakes[1].moves
            party.until(lambda moves=moves: game.snakes[1].moves >= moves + 3)
    taken = [command.split()[1:] for command in game.replay()["commands"]]
    assert taken == [[way.letter, "1"] for way in turns]


def test_through_delay_and_jitter_a_snake_glides_and_does_not_hop(host, relay):
    party = host(rules={"size": [500, 9], "walls": "wrap"})
    far = party.call(port=relay(party.port, 0.1, 0.04).port)
    party.start(far)
    party.until(lambda: far.view.latest.now_ms > 700)
    places = []

    def watch():
        places.append((time.monotonic(), travelled(far.view.moment().scene)))
        return len(places) > 200

    party.until(watch)
    speeds = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in itertools.pairwise(places)]
    # Only the bulk, for the machine may stall. The next test has the clock to itself.
    assert sum(8 < speed < 12 for speed in speeds) > 0.6 * len(speeds)


@pytest.mark.parametrize("host_frame_ms", [16, 50])
def test_jitter_never_shows_in_any_frame(catalog, host_frame_ms):
    game = catalog.new_game("", rules={"size": [500, 9], "interval_ms": 130})
    broadcast, chance, scene = Broadcast(game, []), random.Random(1), scene_changes.NO_SCENE
    playback, arrivals, arrival = Playback(), [], 0.0
    for at_ms in range(0, 12_000, host_frame_ms):
        next_frame(broadcast, game.scene())
        frame = protocol.from_host(whole_frame(broadcast)).model_copy(update={"at_ms": at_ms})
        arrival = max(arrival, at_ms / 1000 + 0.1 + chance.uniform(-0.04, 0.04))
        arrivals.append((arrival, frame, scene := scene_changes.apply(scene, frame, 0)))
        game.advance(host_frame_ms)

    shown, raw = [], []
    for now in (number / 60 for number in range(700)):
        while arrivals[0][0] <= now:
            arrival, frame, scene = arrivals.pop(0)
            playback.add(frame, scene, arrival)
        if (moment := playback.at(now)) and now > 1:
            shown.append(travelled(moment.scene))
            raw.append(travelled(scene))
            assert now - moment.scene.now_ms / 1000 < 0.25

    def unevenness(places):
        return max(abs((b - a) * 60 * 0.13 - 1) for a, b in itertools.pairwise(places))

    assert unevenness(shown) < 0.12
    assert unevenness(raw) > 1


def test_an_ai_stands_in_while_the_line_is_cut(host, relay):
    party = host()
    line = relay(party.port)
    cut, other = party.call("Cut", port=line.port), party.call()
    game = party.start(cut, other)
    snake, before = game.snakes[1], cut.view

    line.cut()
    party.until(lambda: snake.ai and other.view.moment().away == (1,) and not cut.connected)
    line.open = True
    party.until(lambda: cut.view is not before and cut.view.moment() and not snake.ai)
    assert (snake.ai, cut.view.seat, cut.ended) == (None, 1, None)
    assert cut.view.icons.keys() == before.icons.keys()
    way = Direction.UP if snake.heading.dx else Direction.LEFT
    cut.turn(way)
    party.until(lambda: snake.heading is way)


def test_a_guest_who_starts_their_game_again_gets_their_seat_back(host):
    party = host(guests=2)
    first, _ = party.call("First"), party.call("Second")
    game = party.start(first)
    first.close()
    party.until(lambda: game.snakes[1].ai)
    assert party.call("Stranger").ended == "The game is full."
    assert party.call("First").view.seat == 1
    party.until(lambda: game.snakes[1].ai is None)


def test_a_guest_gives_up_on_a_line_that_stays_cut(host, relay, monkeypatch):
    monkeypatch.setattr(guest, "REJOIN_S", 0.3)
    party = host()
    line = relay(party.port)
    cut = party.call(port=line.port)
    line.cut()
    assert party.until(lambda: cut.ended) == "The connection to the host is lost."
    party.until(lambda: not party.hosting.guests)


def test_guests_are_told_when_the_host_leaves_and_the_port_is_closed(host):
    party = host()
    told = party.call()
    party.hosting.close()
    assert until(lambda: told.ended) == "The host has left."
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((LOOPBACK, party.port))


@contextmanager
def deaf_guest(party):
    """It joins, and never reads again."""
    with closing(Relay(party.port)) as relay, bare_line(relay.port) as line:
        prove(line)
        line.send(hello(name="Deaf"))
        party.until(lambda: party.hosting.guests and party.hosting.guests[-1].name == "Deaf")
        relay.stall()
        yield


def test_a_guest_who_never_reads_stalls_nobody_and_their_queue_is_bounded(host, monkeypatch):
    monkeypatch.setattr(link, "SILENCE_S", 60)
    party = host(rules={**ENDLESS, "interval_ms": 1})
    other = party.call()
    with deaf_guest(party):
        game, deaf = party.start(other), party.hosting.guests[1]
        for size in 16_000_000, 100_000:  # they fill the system's buffers, and then TLS's
            deaf.link.send(bytes(size))
        until(lambda: not deaf.link.backlog)
        party.until(lambda: deaf.link.backlog >= MOST_BACKLOG)
        for _ in range(200):
            game.advance(1)
            party.frame()
        assert deaf.link.backlog == MOST_BACKLOG
        now_ms = game.now_ms
        party.until(lambda: other.view.latest.now_ms > now_ms)


def test_a_guest_who_never_reads_loses_the_seat_to_an_ai(host, monkeypatch):
    monkeypatch.setattr(link, "SILENCE_S", 0.3)
    party = host()
    with deaf_guest(party):
        game = party.start()
        party.until(lambda: game.snakes[1].ai)


def test_a_guest_who_has_fallen_behind_catches_up(host, monkeypatch):
    party = host()
    slow = party.call()
    game = party.start(slow)
    with monkeypatch.context() as patch:
        patch.setattr(link.Link, "backlog", MOST_BACKLOG)
        party.until(lambda: game.now_ms > slow.view.latest.now_ms + 400)
    party.hosting.paused = True
    party.until(lambda: slow.view.latest.now_ms == game.now_ms)
    assert [s.body for s in slow.view.latest.snakes] == [tuple(s.body) for s in game.snakes]
