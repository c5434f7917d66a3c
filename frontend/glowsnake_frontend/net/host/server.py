"""The host's socket: it lets in guests who prove the code, and passes on their messages."""

import asyncio
import hmac
import secrets
import socket
import threading
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State
from websockets.server import ServerProtocol

from glowsnake_frontend.net import encryption, invitation, protocol
from glowsnake_frontend.net.host.pending_callers import PendingCaller, PendingCallers
from glowsnake_frontend.net.link import CLOSING_S, LOGGER, ActivityTracker, Link, TokenBucket
from glowsnake_frontend.net.protocol import (
    FromGuest,
    Hello,
    Knock,
    OtherVersionError,
    Proof,
    ProtocolError,
    refusal,
)

GREETING_S = 4.0
"""The timeout for each thing that a caller must send before they are in."""
MOST_WRONG_CODES = 20
"""The limit on wrong codes from all addresses together.

After it, the code is replaced by one of `LONG_CODE` letters.
"""
LONG_CODE = 10
"""This length cannot be guessed, so the code never has to change a second time."""
MESSAGES = (120, 60)
BYTES = (32_768, 8192)
"""A guest's allowances of messages and of bytes: the burst, and the rate a second."""
PENDING_BYTES = (512, 0)
"""The bytes that a caller may send: enough to prove the code, and too few for a flood."""
_AFTER_A_CALL_S = 0.003
_BATCH = 64
_CALLS_AT_ONCE = 8  # of a batch, from one address. Closing the rest of a flood costs little.
_TLS_BEGINS = b"\x16"

T = TypeVar("T")


class Server:
    """Serves until `close`. It has no access to the game, so it cannot leak any of it."""

    def __init__(self, listener: socket.socket, code: str) -> None:
        self.inbox: SimpleQueue[tuple[Link, FromGuest | None]] = SimpleQueue()
        """For each accepted link: its hello, then its other messages, then None when it ends."""
        self.code = code
        """The join code. The server's thread replaces it after too many wrong guesses."""
        self._wrong_codes = 0
        self._ticket = secrets.token_bytes(16)
        self._tls, self._certificate = encryption.host_context()
        self._pending = PendingCallers()
        self._calls: set[asyncio.Task[None]] = set()
        # Windows' default loop cannot wait for a socket without reading from it.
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
        # The runner cancels the calls that are left, and each closes its own socket.
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        accepting = asyncio.create_task(self._accept(listener))
        await self._closed.wait()
        accepting.cancel()
        self._pending.hang_up_on_all()
        await asyncio.wait({accepting, *self._calls}, timeout=CLOSING_S)

    async def _accept(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            await _readable(listener)
            taken = Counter[str]()
            for line, address in _waiting_calls(listener):
                if taken[address] < _CALLS_AT_ONCE and self._pending.make_room(address):
                    taken[address] += 1
                    call = asyncio.create_task(self._serve_caller(line, address))
                    self._calls.add(call)
                    call.add_done_callback(self._calls.discard)
                    await asyncio.sleep(_AFTER_A_CALL_S)
                else:
                    line.close()
            await asyncio.sleep(_AFTER_A_CALL_S)

    async def _serve_caller(self, line: socket.socket, address: str) -> None:
        """Serve one connection, from its first byte to its end."""
        caller = self._pending.add(address)
        # A cancelled task would keep its traceback, and leave work for the garbage collector.
        with suppress(ProtocolError, ConnectionClosed, OSError, asyncio.CancelledError):
            try:
                async with self._opened(line, caller) as connection:
                    if not connection.encrypted:
                        await connection.refuse("version")
                    elif await self._check_code(connection, caller):
                        self._pending.remove(caller)
                        await self._relay(connection, await connection.expect(Hello))
            finally:
                self._pending.remove(caller)

    @asynccontextmanager
    async def _opened(
        self, line: socket.socket, caller: PendingCaller
    ) -> AsyncIterator["_Connection"]:
        """Do the TLS and WebSocket handshakes.

        A guest with an older protocol starts without TLS.
        """
        try:
            line.setblocking(False)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # send each move at once
            encrypted = await _first_byte(line) == _TLS_BEGINS
            caller.has_spoken = True
            await self._pending.turn_of(caller)
        except BaseException:
            line.close()
            raise
        transport, connection = await self._loop.connect_accepted_socket(
            lambda: _Connection(encrypted=encrypted),
            line,
            ssl=self._tls if encrypted else None,
            ssl_handshake_timeout=GREETING_S if encrypted else None,
        )
        try:
            async with asyncio.timeout(GREETING_S):
                await connection.handshake(server_header=None)
            if connection.state is not State.OPEN:
                raise ProtocolError("no WebSocket")
            yield connection
        finally:
            transport.abort()

    async def _check_code(self, connection: "_Connection", caller: PendingCaller) -> bool:
        """Check the guest's proof before sending ours, or guesses could go uncounted."""
        try:
            knock = await connection.expect(Knock)
        except OtherVersionError:
            await connection.refuse("version")
            return False
        caller.has_knocked = True

        await self._pending.turn_of(caller)
        secret = self._secret_for(knock)
        exchange = encryption.KeyExchange("host", secret, self._certificate)
        await connection.send(protocol.pack("challenge", share=exchange.share))
        answer = await connection.expect(Proof)

        await self._pending.turn_of(caller)
        proofs = exchange.finish(knock.share)
        still_holds = secret == self._secret_for(knock)
        if not (hmac.compare_digest(answer.proof, proofs["guest"]) and still_holds):
            self._count_wrong_code()
            await connection.refuse("code")
            return False
        connection.allowance = TokenBucket(*BYTES)
        await connection.send(protocol.pack("accepted", proof=proofs["host"], ticket=self._ticket))
        return True

    def _secret_for(self, knock: Knock) -> bytes:
        return self._ticket if knock.has_ticket else self.code.encode()

    def _count_wrong_code(self) -> None:
        self._wrong_codes += 1
        if self._wrong_codes == MOST_WRONG_CODES:
            self.code = invitation.random_code(LONG_CODE)

    async def _relay(self, connection: "_Connection", hello: Hello) -> None:
        link = Link(connection)

        def receive(data: str | bytes) -> None:
            message = protocol.from_guest(data)
            if isinstance(message, Knock | Proof | Hello):
                raise ProtocolError("a message out of turn")
            self.inbox.put((link, message))

        self.inbox.put((link, hello))
        try:
            await link.run(receive, TokenBucket(*MESSAGES))
        finally:
            self.inbox.put((link, None))


class _Connection(ActivityTracker, ServerConnection):
    """A WebSocket on a socket that we have accepted ourselves, with a limit on what it reads."""

    def __init__(self, *, encrypted: bool) -> None:
        # A web page always sends an Origin, and so is refused.
        rules = ServerProtocol(origins=[None], max_size=protocol.GUEST_BYTES, logger=LOGGER)
        server: Any = self  # all that the handshake asks of its server is `is_serving`
        super().__init__(rules, server, ping_interval=None, close_timeout=CLOSING_S)
        self.encrypted = encrypted
        self.allowance = TokenBucket(*PENDING_BYTES)

    def is_serving(self) -> bool:
        return True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        Connection.connection_made(self, transport)  # a `ServerConnection` would start a handler

    def data_received(self, data: bytes) -> None:
        if self.request and not self.encrypted:
            return  # unencrypted messages are never read
        if self.allowance.spend(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    async def expect(self, kind: type[T]) -> T:
        async with asyncio.timeout(GREETING_S):
            message = protocol.from_guest(await self.recv())
        if not isinstance(message, kind):
            raise ProtocolError("a message out of turn")
        return message

    async def refuse(self, reason: str) -> None:
        """Refuse a caller, and wait for it to read that: an older guest first sends its hello."""
        await self.send(refusal(reason))
        if self.encrypted:
            await self.close()
        else:
            await asyncio.wait_for(self.wait_closed(), GREETING_S)


def _waiting_calls(listener: socket.socket) -> Iterator[tuple[socket.socket, str]]:
    with suppress(OSError):  # there is no more, or a caller has hung up already
        for _ in range(_BATCH):
            line, (address, *_) = listener.accept()
            yield line, address


async def _first_byte(line: socket.socket) -> bytes:
    """Peek at the first byte, which stays in the socket to be read again."""
    async with asyncio.timeout(GREETING_S):
        await _readable(line)
    first = line.recv(1, socket.MSG_PEEK)
    if not first:
        raise ConnectionResetError
    return first


async def _readable(line: socket.socket) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(line, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(line)
