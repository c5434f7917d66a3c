"""A host in this process, and what tests put on the other end of its sockets. Loopback only."""

import math
import queue
import random
import socket
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from glowsnake_frontend.net import encryption, protocol
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.guest.remote_game import RemoteGame
from glowsnake_frontend.net.host.hosting import Hosting
from glowsnake_frontend.net.host.lineup import Lineup
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.net.link import LOGGER
from glowsnake_frontend.net.scene_changes import NO_SCENE

LOOPBACK = "127.0.0.1"
CODE = "OPEN"
PATIENCE_S = 30
ENDLESS = {"size": [40, 40], "walls": "wrap"}
"""With the bare rules: a game in which nothing happens to a snake that goes straight."""


def until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + PATIENCE_S
    while not (answer := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        meanwhile()
        time.sleep(0.004)
    return answer


def hello(**changes):
    usual = {"name": "", "headless": False, "token": b""}
    return protocol.pack("hello", **usual | changes)


def knock(line, code=CODE):
    """Begin to join as a guest does. Returns the proofs, of which the guest's is due next."""
    exchange = encryption.KeyExchange("guest", code.encode(), line.socket.getpeercert(True))
    usual = {"version": protocol.VERSION, "has_ticket": False}
    line.send(protocol.pack("knock", share=exchange.share, **usual))
    return exchange.finish(protocol.from_host(line.recv(PATIENCE_S)).share)


def prove(line, code=CODE):
    """Returns the host's answer."""
    line.send(protocol.pack("proof", proof=knock(line, code)["guest"]))
    return protocol.from_host(line.recv(PATIENCE_S))


def next_frame(broadcast, scene):
    before = broadcast.scene
    broadcast.show(scene, {})
    (frame,) = broadcast.since(before)
    return frame


def whole_frame(broadcast):
    (frame,) = broadcast.since(NO_SCENE)
    return frame


class Party:
    """A host, whose frames run in real time while a test waits for something."""

    def __init__(
        self, catalog, ruleset="", seats=("human",), rules=ENDLESS, guests=None, code=CODE
    ):
        lineup = Lineup(catalog, ruleset, tuple(seats), rules, seed=1)
        self.hosting = Hosting(HostOptions(LOOPBACK, 0, code, guests), lineup)
        self.port = self.hosting.port
        self.stack = ExitStack()
        self._last_ms = int(time.monotonic() * 1000)

    @property
    def game(self):
        return self.hosting.game

    def frame(self):
        now = int(time.monotonic() * 1000)
        ms, self._last_ms = now - self._last_ms, now
        self.hosting.listen(ms / 1000)
        if self.hosting.running:
            self.game.advance(ms)
        self.hosting.publish()

    def until(self, condition):
        return until(condition, self.frame)

    def call(self, name="", *, code=CODE, port=None, **more):
        guest = Guest(f"{LOOPBACK}:{port or self.port}", code, name, **more)
        self.stack.callback(guest.close)
        self.until(lambda: guest.view or guest.ended)
        return guest

    def start(self, *guests, **more):
        """With no countdown. It waits until these guests have seen the game."""
        game = self.hosting.start(**more)
        self.hosting.wait_left = 0
        self.hosting.countdown, self._last_ms = 0, int(time.monotonic() * 1000)
        self.until(lambda: all(isinstance(g.view, RemoteGame) and g.view.moment() for g in guests))
        return game

    def line(self, **more):
        """A bare WebSocket to the host, in TLS."""
        return self.stack.enter_context(bare_line(self.port, **more))

    def proved_line(self, **more):
        line = self.line(**more)
        assert prove(line).type == "accepted"
        return line

    def seated_line(self, **more):
        line, before = self.proved_line(**more), len(self.hosting.guests)
        line.send(hello(name="Bare"))
        self.until(lambda: len(self.hosting.guests) > before)
        return line

    def close(self):
        self.stack.close()
        self.hosting.close()


def bare_line(port, *, encrypted=True, **more):
    usual = {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 0.1}
    scheme, tls = ("wss", encryption.guest_context()) if encrypted else ("ws", None)
    return connect(f"{scheme}://{LOOPBACK}:{port}", ssl=tls, logger=LOGGER, **usual | more)


def heard_until_closed(line):
    messages = []
    with suppress(ConnectionClosed):
        while True:
            messages.append(protocol.from_host(line.recv(PATIENCE_S)))
    return messages


@contextmanager
def serving(attend, tls):
    """Gives the address of a WebSocket server, which calls `attend` with each line."""

    def quietly(line):
        with suppress(ConnectionClosed):
            attend(line)

    with serve(quietly, LOOPBACK, 0, ssl=tls, logger=LOGGER, close_timeout=0.1) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"{LOOPBACK}:{server.socket.getsockname()[1]}"


def false_host(messages, code=CODE):
    """Gives its address. It accepts any proof. A hello gets these messages, and then nothing."""
    tls, certificate = encryption.host_context()

    def attend(line):
        exchange = encryption.KeyExchange("host", code.encode(), certificate)
        proofs = exchange.finish(protocol.from_guest(line.recv()).share)
        line.send(protocol.pack("challenge", share=exchange.share))
        line.recv()
        line.send(protocol.pack("accepted", proof=proofs["host"], ticket=bytes(16)))
        line.recv()
        for message in messages:
            line.send(message)
        line.recv()

    return serving(attend, tls)


class Relay:
    """Passes bytes to a port and back, each way late by a delay with jitter. It can be cut."""

    def __init__(self, target, delay_s=0.0, jitter_s=0.0, bytes_a_second=math.inf):
        self._rate, self.carried = bytes_a_second, 0
        self.recorded = []
        """The bytes that have passed, for each way of each call."""
        self._target, self._delay_s, self._jitter_s = target, delay_s, jitter_s
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        self.open = True
        self._flowing = threading.Event()
        self._flowing.set()
        self._sockets = []
        self._chance = random.Random(1)
        _spawn(self._accept)

    def cut(self):
        """New calls are cut too, until `open` is set again."""
        self.open = False
        while self._sockets:
            _hang_up(self._sockets.pop())

    def stall(self):
        """Stop reading, and leave the calls open."""
        self._flowing.clear()

    def close(self):
        self.cut()
        self._flowing.set()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.open:
                    near.close()
                    continue
                self._sockets.append(near)
                self._sockets.append(far := socket.create_connection((LOOPBACK, self._target)))
                for source, sink in (near, far), (far, near):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    _spawn(self._read, source, held := queue.SimpleQueue())
                    _spawn(self._write, sink, held)

    def _read(self, source, held):
        self.recorded.append(record := bytearray())
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                record += data
                late = self._delay_s + self._chance.uniform(-self._jitter_s, self._jitter_s)
                held.put((time.monotonic() + late, data))
        held.put(None)

    def _write(self, sink, held):
        with suppress(OSError):
            while entry := held.get():
                time.sleep(max(entry[0] - time.monotonic(), 0))
                time.sleep(len(entry[1]) / self._rate)
                sink.sendall(entry[1])
                self.carried += len(entry[1])
        _hang_up(sink)


def _spawn(job, *arguments):
    threading.Thread(target=job, args=arguments, daemon=True).start()


def _hang_up(line):
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
    line.close()
