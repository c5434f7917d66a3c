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

from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.changes import NO_SCENE
from glowsnake_frontend.net.guest import Guest
from glowsnake_frontend.net.host import Hosting
from glowsnake_frontend.net.host_options import HostOptions
from glowsnake_frontend.net.lineup import Lineup
from glowsnake_frontend.net.link import LOGGER
from glowsnake_frontend.net.remote_game import RemoteGame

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
    usual = {"version": protocol.VERSION, "code": CODE, "name": "", "headless": False, "token": b""}
    return protocol.pack("hello", **usual | changes)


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

    def __init__(self, catalog, ruleset="", seats=("human",), rules=ENDLESS, guests=None):
        lineup = Lineup(catalog, ruleset, tuple(seats), rules, seed=1)
        self.hosting = Hosting(HostOptions(LOOPBACK, 0, CODE, guests), lineup)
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
        """A bare WebSocket to the host."""
        more = {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 0.1} | more
        opened = connect(f"ws://{LOOPBACK}:{self.port}", logger=LOGGER, **more)
        return self.stack.enter_context(opened)

    def seated_line(self, **more):
        line, before = self.line(**more), len(self.hosting.guests)
        line.send(hello(name="Bare"))
        self.until(lambda: len(self.hosting.guests) > before)
        return line

    def close(self):
        self.stack.close()
        self.hosting.close()


def heard_until_closed(line):
    messages = []
    with suppress(ConnectionClosed):
        while True:
            messages.append(protocol.from_host(line.recv(PATIENCE_S)))
    return messages


@contextmanager
def false_host(messages):
    """Gives its address. Whoever says hello gets these messages, and then nothing."""

    def attend(line):
        with suppress(ConnectionClosed):
            line.recv()
            for message in messages:
                line.send(message)
            line.recv()

    with serve(attend, LOOPBACK, 0, logger=LOGGER, close_timeout=0.1) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"{LOOPBACK}:{server.socket.getsockname()[1]}"


class Relay:
    """Passes bytes to a port and back, each way late by a delay with jitter. It can be cut."""

    def __init__(self, target, delay_s=0.0, jitter_s=0.0, bytes_a_second=math.inf):
        self._rate, self.carried = bytes_a_second, 0
        self._target, self._delay_s, self._jitter_s = target, delay_s, jitter_s
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        self.open = True
        self._sockets = []
        self._chance = random.Random(1)
        _spawn(self._accept)

    def cut(self):
        """New calls are cut too, until `open` is set again."""
        self.open = False
        while self._sockets:
            _hang_up(self._sockets.pop())

    def close(self):
        self.cut()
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
        with suppress(OSError):
            while data := source.recv(65536):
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
