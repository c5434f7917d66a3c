"""Seeded damage to real messages. Each must be refused, or else be safe to obey and to draw."""

import random
from contextlib import suppress
from types import SimpleNamespace

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

import glowsnake
from glowsnake import Direction, GlowsnakeError
from glowsnake_frontend.net import encryption, protocol
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.guest.remote_game import RemoteGame
from glowsnake_frontend.net.host.broadcast import Broadcast
from glowsnake_frontend.net.protocol import ProtocolError, pack
from glowsnake_frontend.platform.display import create_window
from support.network import CODE, false_host, hello, next_frame, until, whole_frame
from support.system import lacking

ODD = (
    *(None, True, -1, 0, 1, 7, 8, 511, 512, 60_000, 2**31, 2**62, 2**64 - 1, -(2**63)),
    *(0.0, 1e-300, 1024.0, -1024.0, 1e300, float("nan"), float("inf")),
    *("", "U", "up", "death", "block", "#000000", "\0\n\u202e", "蛇" * 2000, b"", b"\xff"),
    *([], [[]], [0, 0], [[0, 0, []]], [[0, 2**62, []]], {}, {"type": "frame"}, {1: 2}),
    *(msgpack.ExtType(1, b"x"), msgpack.Timestamp(0)),
)
KNOCK = pack("knock", version=protocol.VERSION, share=bytes(33), has_ticket=False)


def damaged(message, chance):
    if chance.random() < 0.25:
        data, at = bytearray(message), chance.randrange(len(message))
        data[at : at + chance.choice([0, 1, 1, 9999])] = chance.choice(
            [b"", chance.randbytes(1), b"\xdd\xff\xff\xff\xff", b"\x91" * 900]
        )
        return bytes(data)
    root, places = msgpack.unpackb(message), []

    def walk(part):
        if isinstance(part, dict | list):
            for key in part if isinstance(part, dict) else range(min(len(part), 12)):
                places.append((part, key))
                walk(part[key])

    walk(root)
    part, key = chance.choice(places)
    alike = [odd for odd in ODD if type(odd) is type(part[key])]
    if chance.random() < 0.15:
        del part[key]
    else:
        part[key] = chance.choice(alike if alike and chance.random() < 0.7 else ODD)
    return msgpack.packb(root)


@pytest.fixture(scope="module")
def script():
    """The start, assets and frames of a lively game."""
    catalog = glowsnake.load(enable=["fog", "dash", "combo"])
    game = catalog.new_game("neon", seed=3, seats=["human", "greedy"], rules={"level": False})
    game.autopilot()
    broadcast = Broadcast(game, [0])
    game.advance(3000)
    next_frame(broadcast, game.scene())
    frames = [whole_frame(broadcast)]
    for _ in range(3):
        game.advance(400)
        frames.append(next_frame(broadcast, game.scene()))
    return [broadcast.start(0), broadcast.assets[0].message, broadcast.assets[-1].message, *frames]


def visits(script, count):
    """The game and its scenes, for each damaged script that a guest puts up with."""
    chance = random.Random(1)
    for _ in range(count):
        messages, at = list(script), chance.randrange(len(script))
        messages[at] = damaged(messages[at], chance)
        with suppress(ProtocolError):
            showing, scenes = RemoteGame(protocol.from_host(messages[0])), []
            for data in messages[1:]:
                showing.take(message := protocol.from_host(data), len(data))
                if isinstance(message, protocol.Frame):
                    showing.turn_eyes(1, Direction.UP)
                    scenes += [showing.moment().scene, showing.latest]
            yield showing, scenes


def test_whatever_a_guest_accepts_can_be_drawn(script):
    try:
        window = create_window((16, 16), visible=False)
    except GlowsnakeError as error:
        lacking(str(error))
    from glowsnake_frontend.audio.clips import wav_of
    from glowsnake_frontend.render.gl.gpu import Target
    from glowsnake_frontend.render.renderer import Renderer

    accepted = 0
    try:
        renderer, target = Renderer(lambda key: b"<svg/>", lambda problem: None), Target()
        for accepted, (showing, scenes) in enumerate(visits(script, 400), 1):  # noqa: B007
            animation = renderer.animation(scenes[0])
            for scene in scenes:
                animation.update(scene, 0.2)
            renderer.draw(renderer.begin(animation, (64, 48)), target)
            assert all(wav_of(clip) for clip in showing.bank.clips.values())
    finally:
        window.close()
    assert 50 < accepted < 350


@pytest.fixture
def _quick_joins(monkeypatch):
    """These tests join hundreds of times, and are about what comes after the key exchange."""
    proofs = {"guest": bytes(32), "host": bytes(32)}
    exchange = SimpleNamespace(share=bytes(33), finish=lambda share: proofs)
    monkeypatch.setattr(encryption, "KeyExchange", lambda *arguments: exchange)


@pytest.mark.usefixtures("_quick_joins")
def test_a_guest_comes_to_an_end_whatever_the_host_sends(script):
    chance, endings = random.Random(2), set()
    lobby = pack("lobby", title="", description="", seat=0, places=[])
    played = {"seed": 1, "moves": 1, "ms": 1, "ended": "", "digest": "", "snakes": []}
    whole, messages = [pack("welcome", token=b""), lobby, *script, pack("result", game=played)], []
    with false_host(messages) as address:
        for _ in range(60):
            messages[:] = [*whole, pack("goodbye")]
            at = chance.randrange(len(whole))
            messages[at] = damaged(messages[at], chance)
            guest = Guest(address, CODE)
            endings.add(until(lambda guest=guest: guest.ended).split()[3])
    assert endings == {"left.", "sent"}


@pytest.mark.usefixtures("_quick_joins")
def test_a_host_plays_on_whatever_guests_send(host):
    chance, party = random.Random(3), host(glowsnake.load(enable=["dash"]))
    good = party.call()
    whole = [hello(name="Fuzz"), pack("turn", way="up"), pack("act", action=0)]
    for number in range(150):
        if number % 30 == 0:
            party.hosting.start()
        messages, at = list(whole), chance.randrange(len(whole))
        messages[at] = damaged(messages[at], chance)
        line = party.proved_line()
        with suppress(ConnectionClosed):
            for message in messages:
                line.send(message)
        party.frame()
        line.close()
    party.until(
        lambda: [member.name for member in party.hosting.guests if member.link] == ["Guest 1"]
    )
    game = party.start()
    good.turn(Direction.UP)
    party.until(lambda: game.snakes[1].heading is Direction.UP)


def test_reading_a_guests_message_raises_nothing_but_a_breach():
    chance, refused = random.Random(4), 0
    for _ in range(5000):
        message = chance.choice([KNOCK, hello(), pack("turn", way="up"), pack("act", action=0)])
        try:
            protocol.from_guest(damaged(message, chance))
        except ProtocolError:
            refused += 1
    assert 2500 < refused < 5000
