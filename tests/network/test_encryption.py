"""Nobody on the way can read the game or stand in for the host, and guessing does not pay."""

import socket
import ssl
import tempfile
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from glowsnake import Direction, GlowsnakeError
from glowsnake.tools import result_of
from glowsnake_frontend.net import encryption, link, protocol
from glowsnake_frontend.net.guest import guest
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.host import server
from glowsnake_frontend.net.protocol import pack
from support.network import (
    CODE,
    LOOPBACK,
    PATIENCE_S,
    Relay,
    bare_line,
    false_host,
    heard_until_closed,
    hello,
    knock,
    prove,
    serving,
    until,
)

OLD_HELLO = pack("hello", version=2, code=CODE, name="", headless=False, token=b"")
"""As a guest of 1.1.0 sends it."""


def test_neither_the_code_nor_any_of_a_whole_game_is_on_the_wire(host, monkeypatch):
    messages, send = [], link.Link.send
    monkeypatch.setattr(link.Link, "send", lambda *both: messages.append(both[1]) or send(*both))
    code = "SESAME-OPEN"
    party = host(ruleset="neon", rules={"interval_ms": 20, "time_limit_s": 1}, code=code)
    with closing(Relay(party.port)) as relay:
        visitor = party.call("Wilhelmina", code=code, port=relay.port)
        game = party.start(visitor)
        visitor.turn(Direction.UP)
        party.until(lambda: game.over)
        party.hosting.result = result_of(game, game.ended)
        assert party.until(lambda: visitor.result)["digest"] == game.digest()

    plain, wire = b"".join(messages), b"".join(relay.recorded)
    assert len(wire) > len(plain) > 5000
    words = [b"Wilhelmina", b"<svg ", b"snakes", game.digest().encode()]
    assert all(word in plain for word in words)
    assert not [word for word in [code.encode(), b"websocket", *words] if word in wire]
    runs = {wire[at : at + 12] for at in range(len(wire))}
    # TLS's own greetings have a few long runs of zeros.
    pieces = (plain[at : at + 12] for at in range(len(plain) - 12))
    assert not [piece for piece in pieces if piece in runs and any(piece)]


@pytest.mark.parametrize("lies", [False, True], ids=["passes all on", "says accepted"])
def test_a_relay_with_its_own_certificate_is_refused_by_both_sides(host, lies):
    party, from_guest, from_host = host(), [], []

    def in_the_middle(near):
        with bare_line(party.port) as far:
            for _ in "knock", "proof":
                from_guest.append(protocol.from_guest(data := near.recv()))
                far.send(data)
                from_host.append(protocol.from_host(data := far.recv()))
                if lies and from_host[-1].type == "refused":
                    data = pack("accepted", proof=from_guest[-1].proof, ticket=bytes(16))
                near.send(data)
            from_guest.append(protocol.from_guest(near.recv()))

    with serving(in_the_middle, encryption.host_context()[0]) as address:
        visitor = Guest(address, CODE)
        why = party.until(lambda: visitor.ended)
    assert ("it is not the host" if lies else "not the join code") in why
    assert [message.type for message in from_guest] == ["knock", "proof"]
    assert [message.type for message in from_host] == ["challenge", "refused"]
    assert not visitor.joined
    assert not party.hosting.guests


def test_a_guest_leaves_a_host_that_has_another_code():
    with false_host([pack("welcome", token=b"")], code="SHUT") as address:
        visitor = Guest(address, CODE)
        assert "it is not the host" in until(lambda: visitor.ended)


def test_a_false_host_that_hangs_up_gets_one_guess_only():
    tls, certificate = encryption.host_context()
    proofs = []

    def guess(line):
        line.recv()
        line.send(pack("challenge", share=encryption.KeyExchange("host", b"?", certificate).share))
        proofs.append(line.recv())

    with serving(guess, tls) as address:
        visitor = Guest(address, CODE)
        assert "has hung up" in until(lambda: visitor.ended)
    assert len(proofs) == 1


def test_the_protocols_version_is_part_of_the_key(monkeypatch):
    def agree(version):
        ours = encryption.KeyExchange("guest", b"code", b"certificate")
        monkeypatch.setattr(protocol, "VERSION", version)
        theirs = encryption.KeyExchange("host", b"code", b"certificate")
        return ours.finish(theirs.share) == theirs.finish(ours.share)

    assert agree(protocol.VERSION)
    assert not agree(protocol.VERSION + 1)


def test_neither_side_speaks_an_older_tls(host):
    older = encryption.guest_context()
    older.minimum_version = older.maximum_version = ssl.TLSVersion.TLSv1_2
    with (
        socket.create_connection((LOOPBACK, host().port)) as line,
        pytest.raises((ssl.SSLError, ConnectionError)),
    ):
        older.wrap_socket(line)

    older, _ = encryption.host_context()
    older.minimum_version = older.maximum_version = ssl.TLSVersion.TLSv1_2
    calls = []
    with serving(calls.append, older) as address:
        visitor = Guest(address, CODE)
        assert "not a Glowsnake host" in until(lambda: visitor.ended)
    assert not calls


def test_the_key_is_on_disk_only_locked_and_only_for_a_moment(tmp_path, monkeypatch):
    files, load = [], ssl.SSLContext.load_cert_chain

    def look(context, file, password):
        files.append((file, file.read_text()))
        load(context, file, password=password)

    monkeypatch.setattr(ssl.SSLContext, "load_cert_chain", look)
    assert encryption.host_context()[1] != encryption.host_context()[1]
    assert all("BEGIN ENCRYPTED PRIVATE KEY" in text and not file.exists() for file, text in files)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(GlowsnakeError, match="temporary file"):
        encryption.host_context()


@pytest.mark.parametrize("first", [OLD_HELLO, hello()], ids=["1.1.0", "today's hello"])
def test_whoever_comes_in_clear_is_told_to_update_even_with_the_right_code(host, first):
    party = host()
    party.start()
    line = party.line(encrypted=False)
    line.send(first)
    assert line.recv(PATIENCE_S) == pack("refused", version=protocol.VERSION, reason="version")
    party.frame()
    assert not party.hosting.guests


def test_a_host_of_1_1_0_is_named_as_too_old_and_is_not_given_the_code():
    heard = []

    def old_host(line):
        heard.append(line.recv())
        line.send(pack("refused", version=2, reason="version"))

    with serving(old_host, None) as address:
        visitor = Guest(address, CODE, "Wilhelmina")
        assert "too old to encrypt" in until(lambda: visitor.ended)
    assert heard == [pack("hello", version=protocol.VERSION)]


def share(data):
    return pack("knock", version=protocol.VERSION, share=data, has_ticket=False)


@pytest.mark.parametrize(
    ("messages", "answers"),
    [
        ([pack("knock", version=0)], ["refused"]),
        ([hello()], []),
        ([pack("proof", proof=bytes(32))], []),
        ([], []),
        *(
            ([share(odd), pack("proof", proof=bytes(32))], ["challenge"])
            for odd in (b"B" * 33, b"A" + bytes(32), b"A\1" + bytes(31), b"A\2" + bytes(31))
        ),
    ],
    ids=["version", "hello", "proof", "silence", "wrong side", "low order", "zero", "off curve"],
)
def test_nothing_of_the_game_is_sent_before_the_right_code(host, monkeypatch, messages, answers):
    party = host()
    party.start()
    if not messages:
        monkeypatch.setattr(server, "GREETING_S", 1)
    line = party.line()
    for message in messages:
        line.send(message)
    assert [message.type for message in heard_until_closed(line)] == answers
    party.frame()
    assert not party.hosting.guests


def test_the_host_proves_nothing_until_the_guest_has(host):
    line = host().line()
    knock(line)
    with pytest.raises(TimeoutError):
        line.recv(0.3)


def test_too_many_wrong_codes_change_the_code_and_guests_still_get_back_in(host, monkeypatch):
    monkeypatch.setattr(server, "MOST_WRONG_CODES", 3)
    monkeypatch.setattr(guest, "_RETRY_S", 0.02)
    party = host()
    with closing(Relay(party.port)) as relay:
        seated = party.call(port=relay.port)
        game = party.start(seated)
        half_way = party.line()
        proofs = knock(half_way)
        for _ in range(3):
            party.frame()
            assert party.hosting.code == CODE
            assert prove(party.line(), "GUESS").reason == "code"
        party.until(lambda: party.hosting.code != CODE)
        assert len(party.hosting.code) == server.LONG_CODE
        assert party.hosting.news[-1].endswith(f"is now {party.hosting.invitation}")

        with suppress(ConnectionClosed):
            half_way.send(pack("proof", proof=proofs["guest"]))
        assert [message.reason for message in heard_until_closed(half_way)] == ["code"]
        assert "not the join code" in party.call().ended
        assert party.call(code=party.hosting.code).joined

        relay.cut()
        party.until(lambda: game.snakes[1].ai)
        relay.open = True
        party.until(lambda: seated.connected and not game.snakes[1].ai)
