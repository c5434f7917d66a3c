"""What a host refuses of a guest, and a guest of a host."""

import socket
import threading
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from glowsnake import Direction, GlowsnakeError
from glowsnake_frontend.net import PORT, addresses, encryption, protocol
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.net.protocol import pack
from glowsnake_frontend.net.scene_changes import NO_SCENE, changes_between
from support.network import CODE, LOOPBACK, false_host, hello, until

TURN = pack("turn", way="up")
WELCOME = pack("welcome", token=b"")
START = pack("start", seat=0, actions=[], cues=[])
VOICE = {"key": "a", "wav": None, "notes": [], "wave": "sine", "slide": 1, "volume": 1}


def svg(inside):
    return pack(
        "icon", key="a", data=f'<svg xmlns="http://www.w3.org/2000/svg">{inside}</svg>'.encode()
    )


def test_a_web_page_cannot_knock(host):
    with pytest.raises(InvalidStatus, match="403"):
        host().line(origin="http://page.invalid")


def test_a_code_works_however_it_is_typed(host):
    assert host().call(code=" oｐ en\n").joined


def test_a_bad_message_closes_that_connection_only(host):
    party = host()
    good = party.call()
    offences = {
        "oversized": [pack("turn", way="up" * 600)],
        "text": ["up"],
        "not msgpack": [b"\xc1"],
        "two in one": [TURN + TURN],
        "another seat": [pack("turn", way="up", seat=0)],
        "a pause": [pack("pause")],
        "an edit": [pack("place", what="apple", cell=[1, 1])],
        "the host's own": [pack("goodbye")],
        "a second hello": [hello()],
        "too frequent": [pack("act", action=0)] * 1000,
    }
    for offence, messages in offences.items():
        line = party.seated_line()
        game = party.start(good)
        with suppress(ConnectionClosed):
            for message in messages:
                line.send(message)
        party.until(lambda: party.hosting.away)
        assert [command.split()[1] for command in game.replay()["commands"]] == ["autopilot"]
        assert (party.hosting.away, party.hosting.running) == ([2], True), offence
        party.hosting.to_lobby()
    game = party.start(good)
    good.turn(Direction.UP)
    party.until(lambda: game.snakes[1].heading is Direction.UP)


def test_a_flood_of_pings_closes_the_connection(host):
    party = host()
    line = party.seated_line()
    with suppress(ConnectionClosed):
        for number in range(2000):
            line.ping(b"%100d" % number)
    party.until(lambda: not party.hosting.guests)


def test_names_stay_text(host):
    party = host()
    party.proved_line().send(hello(name="\x1b[2J{0}%s\n<b>"))
    party.until(lambda: party.hosting.guests)
    assert party.start().snakes[1].name == r"\x1b[2J{0}%s\n<b>"


def whole_frame(scene, whole=True):
    changes, snakes = changes_between(NO_SCENE, scene)
    return pack("frame", at_ms=0, whole=whole, scene=changes, snakes=snakes, glides=[(0, 100, 0)])


def test_a_guest_leaves_a_host_that_breaks_the_rules(catalog):
    game = catalog.new_game("")
    scene, snake = game.scene(), game.scene().snakes[0]
    breaches = [
        (svg('<image href="/a/file"/>'), ".svg file"),
        (svg("<g>" * 100 + "</g>" * 100), ".svg file"),
        (svg(" " * 300_000), ".svg file"),
        (pack("icon", key="a", data=b"\xff\xfe\x00\xd8"), ".svg file"),
        (pack("icon", key="a", data=b"\x89PNG\r\n\x1a\n" + bytes(99)), ".png file"),
        (pack("icon", key="\x1b[2J", data=b"<svg/>"), "malformed"),
        (pack("sound", **VOICE | {"wav": b"RIFF"}), ".wav file"),
        (pack("sound", **VOICE | {"notes": [(440, 20)] * 2}), "too long"),
        (pack("sound", **VOICE), "empty sound"),
        (pack("shader", key="a", data=b"void main() {}"), "malformed"),
        (whole_frame(replace(scene, theme=replace(scene.theme, shader="a"))), "malformed"),
        (whole_frame(replace(scene, theme=None)), "malformed"),
        (whole_frame(replace(scene, size=(513, 9))), "malformed"),
        (whole_frame(replace(scene, darkness=float("nan"))), "malformed"),
        (whole_frame(replace(scene, snakes=(replace(snake, ways="R"),))), "does not add up"),
        (whole_frame(scene, whole=False), "never sent"),
        (pack("piece", data=b"a"), "not asked for"),
        (pack("offer", assets=[[b"a"] * 200] * 99), "too many"),
        (protocol.deflated(svg("")), "malformed"),
        (protocol.deflated(pack("frame", a=bytes(protocol.HOST_BYTES))), "malformed"),
        (WELCOME, "out of turn"),
        (bytes(protocol.HOST_BYTES + 1), "limit of 8 MB"),
    ]
    for message, why in [*breaches, (whole_frame(scene), "has left")]:
        with false_host([WELCOME, START, message, pack("goodbye")]) as address:
            visitor = Guest(address, CODE)
            assert why in until(lambda visitor=visitor: visitor.ended)


def test_a_message_of_countless_maps_is_refused_before_they_are_built():
    with pytest.raises(protocol.ProtocolError) as refusal:
        protocol.from_host(pack("goodbye", more=[{}] * 100_000))
    assert "too many maps" in str(refusal.value.__cause__)


def test_a_guest_keeps_only_so_many_assets(monkeypatch):
    monkeypatch.setattr(protocol, "MOST_ASSETS", 3)
    with false_host([WELCOME, START, *[svg("")] * 4]) as address:
        visitor = Guest(address, CODE)
        assert "too many icons and sounds" in until(lambda: visitor.ended)


def test_a_guest_uses_no_proxy_and_follows_no_redirect(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as door, socket.create_server((LOOPBACK, 0)) as trap:
        elsewhere = f"{LOOPBACK}:{trap.getsockname()[1]}"
        for scheme in ("ws", "wss", "http", "https", "all"):
            monkeypatch.setenv(f"{scheme}_proxy", f"http://{elsewhere}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)

        tls, _ = encryption.host_context()

        def redirect():
            with door, tls.wrap_socket(door.accept()[0], server_side=True) as line:
                line.recv(4096)
                head = f"HTTP/1.1 302 Found\r\nLocation: wss://{elsewhere}/\r\nContent-Length: 0"
                line.sendall(f"{head}\r\n\r\n".encode())

        threading.Thread(target=redirect, daemon=True).start()
        with pytest.raises(GlowsnakeError, match="not a Glowsnake host"):
            Guest(f"{LOOPBACK}:{door.getsockname()[1]}", CODE).wait_until_joined()
        trap.setblocking(False)
        with pytest.raises(BlockingIOError):
            trap.accept()


@pytest.mark.parametrize("dual", [True, False])
def test_with_no_bind_a_host_asks_for_every_address(dual):
    with (
        mock.patch("socket.create_server") as create,
        mock.patch("socket.has_dualstack_ipv6", return_value=dual),
    ):
        addresses.listen(HostOptions().bind, 1234)
        with pytest.raises(GlowsnakeError, match="empty"):
            addresses.listen(" ", 1234)
    both = {"family": socket.AF_INET6, "dualstack_ipv6": True} if dual else {}
    create.assert_called_once_with(("", 1234), **both)


def test_the_lobby_shows_the_home_network_first():
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("vpn0", "100.64.0.7"),
        adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.20"),
    ]
    with mock.patch("ifaddr.get_adapters", return_value=adapters):
        shown = addresses.reachable(SimpleNamespace(getsockname=lambda: ("::", 9, 0, 0)))
    assert shown == ["192.168.1.20:9", "100.64.0.7:9", "172.17.0.1:9"]


def test_addresses_as_people_type_them():
    typed = {
        " 10.0.0.2 : 80 ": ("10.0.0.2", 80),
        "10.0.0.2：８０": ("10.0.0.2", 80),
        "ws://den.local:80/": ("den.local", 80),
        "den": ("den", PORT),
        "[::1]:80": ("::1", 80),
        "fd00::2": ("fd00::2", PORT),
    }
    assert {text: addresses.parse(text) for text in typed} == typed
    for text in ("", ":80", "den:0", "den:65536", "den:x", "a b", "me@den:80", "den/path"):
        with pytest.raises(GlowsnakeError, match="is not an address"):
            addresses.parse(text)
