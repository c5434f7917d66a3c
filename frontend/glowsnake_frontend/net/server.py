"""The host's socket: it accepts guests who know the code, and passes on their messages."""

import asyncio
import hmac
import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.link import CLOSING_S, LOGGER, Allowance, Link, Listening
from glowsnake_frontend.net.protocol import BreachError, FromGuest, Hello, OtherVersionError

GREETING_S = 4.0
"""The timeout for the WebSocket handshake, and again for the hello."""
GUESS_S = 1.0
WARY_S = 10.0
"""For this long after a wrong code, every answer is delayed by `GUESS_S`."""
MESSAGES = (120, 60)
BYTES = (32_768, 8192)
"""A guest's allowances of messages and of bytes: the burst, and the rate a second."""
FROM_ONE_ADDRESS = 64
CROWD = 192
"""With this many connections open, each further address gets only one."""


def refusal(reason: str) -> bytes:
    return protocol.pack("refused", version=protocol.VERSION, reason=reason)


class Server:
    """Serves until `close`. It has no access to the game, so it cannot leak any of it."""

    def __init__(self, listener: socket.socket, code: str) -> None:
        self.inbox: SimpleQueue[tuple[Link, FromGuest | None]] = SimpleQueue()
        """For each accepted link: its hello, then its other messages, then None when it ends."""
        self._code = code.encode()
        self._wary_until = 0.0
        self._open: list[_Connection] = []
        # Windows' default loop stops listening for good if a client hangs up during accept.
        self._loop = asyncio.SelectorEventLoop()
        self._closed = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener,), daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stop listening. Links that are closing get a moment to finish."""
        with suppress(RuntimeError):  # it is closed already
            self._loop.call_soon_threadsafe(self._closed.set)
        self._thread.join(3 * CLOSING_S)

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        class Counted(_Connection):
            others = self._open

        server = await serve(
            self._attend,
            sock=listener,
            create_connection=Counted,
            origins=[None],  # refuses web pages, which always send an Origin
            compression=None,
            server_header=None,
            max_size=protocol.GUEST_BYTES,
            open_timeout=GREETING_S,
            close_timeout=CLOSING_S,
            ping_interval=None,
            logger=LOGGER,
        )
        await self._closed.wait()
        server.close(close_connections=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), CLOSING_S)
        for connection in list(self._open):
            connection.transport.abort()
        await asyncio.sleep(0)

    async def _attend(self, connection: ServerConnection) -> None:
        with suppress(BreachError, ConnectionClosed, TimeoutError):
            if hello := await self._check(connection):
                await self._relay(Link(cast(_Connection, connection)), hello)

    async def _check(self, connection: ServerConnection) -> Hello | None:
        try:
            hello = protocol.from_guest(await asyncio.wait_for(connection.recv(), GREETING_S))
        except OtherVersionError:
            await connection.send(refusal("version"))
            return None
        if not isinstance(hello, Hello):
            return None
        cast(_Connection, connection).has_spoken = True
        right = hmac.compare_digest(protocol.plain_code(hello.code).encode(), self._code)
        if not right:
            self._wary_until = time.monotonic() + WARY_S
        # Delay the right code too, or a guesser could treat any delay as a no and move on.
        if time.monotonic() < self._wary_until:
            await asyncio.sleep(GUESS_S)
        if not right:
            await connection.send(refusal("code"))
        return hello if right else None

    async def _relay(self, link: Link, hello: Hello) -> None:
        def receive(data: str | bytes) -> None:
            message = protocol.from_guest(data)
            if isinstance(message, Hello):
                raise BreachError("a second hello")
            self.inbox.put((link, message))

        self.inbox.put((link, hello))
        try:
            await link.run(receive, Allowance(*MESSAGES))
        finally:
            self.inbox.put((link, None))


class _Connection(Listening, ServerConnection):
    """Limits abuse below the level of messages: too many sockets, floods of pings or fragments."""

    others: list["_Connection"]
    """All open connections, oldest first."""
    has_spoken = False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._bytes = Allowance(*BYTES)
        self._address = (transport.get_extra_info("peername") or ("",))[0]
        theirs = [other for other in self.others if other._address == self._address]
        if len(theirs) >= (FROM_ONE_ADDRESS if len(self.others) < CROWD else 1):
            # Never evict one that has sent a code, or a guesser could skip the delay.
            next((other for other in theirs if not other.has_spoken), self)._drop()
        if transport.is_closing():
            return
        self.others.append(self)
        with suppress(OSError):  # a move is a few bytes, and must be sent at once
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def connection_lost(self, exc: Exception | None) -> None:
        self._drop()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self._drop()

    def _drop(self) -> None:
        if self in self.others:
            self.others.remove(self)
        self.transport.abort()
