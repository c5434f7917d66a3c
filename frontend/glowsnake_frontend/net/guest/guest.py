"""The guest's side: joins a host, keeps what it sends, and reconnects when cut off."""

import asyncio
import hmac
import socket
import ssl
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from glowsnake import Cell, Direction, GlowsnakeError, SceneChoice
from glowsnake.blocks import Look
from glowsnake_frontend.game_setup.rewinding import Rewind
from glowsnake_frontend.net import addresses, encryption, invitation, protocol
from glowsnake_frontend.net.asset_pieces import Downloads
from glowsnake_frontend.net.guest.remote_game import RemoteGame
from glowsnake_frontend.net.link import CLOSING_S, LOGGER, ActivityTracker, Link, TokenBucket
from glowsnake_frontend.net.protocol import OtherVersionError, ProtocolError
from glowsnake_frontend.text.language import asked_of_a_host, tr, tr_later

ANSWER_S = 4.0
"""The timeout for connecting, and again for each of the host's answers."""
REJOIN_S = 4.0
"""How long a disconnected guest keeps trying to reconnect."""
HOST_LEFT = tr_later("The host has left.")
_SEATING_S = 60.0
_RETRY_S = 0.25
_BUSY_S = 2.0  # a busy host drops new connections, so a guest retries for this long
_MESSAGES = (4 * protocol.MOST_PIECES, 1000)
_PROGRESS_EVERY_S = 0.2
_REFUSALS = {
    "code": tr_later("That is not the join code. The host's lobby shows it."),
    "full": tr_later("The game is full."),
    "version": tr_later(
        "The host has another version of Glowsnake's network protocol."
        " Update both games to the same version."
    ),
}


T = TypeVar("T")


class _RefusedError(Exception):
    """The host has refused, so retrying is pointless. The message is for the player."""


class _Connection(ActivityTracker, ClientConnection):
    async def expect(self, kind: type[T]) -> T:
        """Receive the host's answer. A host that is setting up a huge board pings meanwhile."""
        async with asyncio.timeout(_SEATING_S):
            answer = protocol.from_host(await self._next_message())
        if isinstance(answer, protocol.Refused):
            raise _RefusedError(tr(_REFUSALS[answer.reason]))
        if not isinstance(answer, kind):
            raise ProtocolError("a message out of turn")
        return answer

    async def _next_message(self) -> str | bytes:
        while True:
            self.silent_ticks = 1
            try:
                return await asyncio.wait_for(self.recv(), ANSWER_S)
            except TimeoutError:
                if self.silent_ticks:
                    raise


@asynccontextmanager
async def _connected(line: socket.socket, tls: ssl.SSLContext | None) -> AsyncIterator[_Connection]:
    # Given a socket, websockets uses no proxy and follows no redirect.
    connection = await connect(
        "wss://glowsnake/" if tls else "ws://glowsnake/",
        sock=line,
        ssl=tls,
        create_connection=_Connection,
        proxy=None,
        compression=None,
        user_agent_header=None,
        max_size=protocol.HOST_BYTES,
        max_queue=4,
        open_timeout=ANSWER_S,
        close_timeout=CLOSING_S,
        ping_interval=None,
        logger=LOGGER,
    )
    try:
        yield cast(_Connection, connection)
    finally:
        connection.transport.abort()
        with suppress(OSError):
            await connection.wait_closed()


async def _ask_version(line: socket.socket) -> None:
    """Ask without TLS.

    A host with an older protocol refuses and states its version. Nothing else is sent unencrypted.
    """
    async with _connected(line, None) as connection:
        await connection.send(protocol.pack("hello", version=protocol.VERSION))
        protocol.from_host(await asyncio.wait_for(connection.recv(), ANSWER_S))


def _small_enough_to_send(look: Look) -> dict[str, Any]:
    """The look without any pictures whose names are too long for a `Hello`."""
    skin = look.skin
    if skin and len(protocol.pack("", skin=skin)) > protocol.GUEST_BYTES // 3:
        skin = replace(skin, head_picture=None, body_picture=None)
    return {"skin": skin, "color": look.color}


class Guest:
    """Joins in a background thread, which may change the attributes at any time."""

    def __init__(
        self,
        address: str,
        code: str,
        name: str = "",
        *,
        headless: bool = False,
        look: Look | None = None,
    ) -> None:
        self._host, self._port = addresses.parse(address)
        self.address = addresses.written(self._host, self._port)
        self._hung_up = tr(
            "{address} has hung up. It is busy, or not a Glowsnake host.", address=self.address
        )
        self._no_host = tr(
            "What answers at {address} is not a Glowsnake host.", address=self.address
        )
        self.joined = False
        """Whether the host has ever accepted this guest."""
        self.connected = False
        self.view: protocol.Lobby | RemoteGame | None = None
        self.result: dict[str, Any] | None = None
        """The last game's result, as in `sim --json`."""
        self.ended: str | None = None
        """Why the connection has ended for good, as a sentence for the player."""
        self._code = invitation.plain_code(code).encode()
        if not self._code:
            raise GlowsnakeError(
                tr(
                    "The join code is missing. An invitation looks like {example}",
                    example=invitation.EXAMPLE,
                )
            )
        self._proof_was_sent = False
        self._ticket = b""
        self._hello = {"name": protocol.plain_name(name), "headless": headless}
        self._hello["language"] = asked_of_a_host()
        self.translations: tuple[bytes, ...] = ()
        """The translations of the host's mods."""
        self._look = _small_enough_to_send(look or Look())
        self._token = b""
        self._turns = 0
        self._acts = TokenBucket(30, 30)
        self._reached = False
        self._may_be_old = True
        self._downloads = Downloads()
        self._downloading: RemoteGame | None = None
        self._reported: RemoteGame | None = None
        self._reported_at = 0.0
        self._link: Link | None = None
        self._thread = threading.Thread(target=self._visit, daemon=True)
        self._thread.start()

    @property
    def progress(self) -> tuple[str, float] | None:
        """What must still arrive before the game is shown, and the share that has arrived."""
        view = self.view
        if not isinstance(view, RemoteGame) or view.shown:
            return None
        if (share := self._downloads.share) is not None:
            return "sounds and pictures", share
        return ("board", view.board_share) if view.board_share else None

    def wait_until_joined(self) -> None:
        """Block until the host accepts. Raises `GlowsnakeError` if it does not."""
        deadline = time.monotonic() + 2 * ANSWER_S  # a DNS lookup has no timeout of its own
        while not self.joined:
            if time.monotonic() > deadline and not self._reached:
                self._end(tr("{address} does not answer.", address=self.address))
            if self.ended and not self.joined:
                raise GlowsnakeError(self.ended)
            time.sleep(0.01)

    def turn(self, direction: Direction) -> None:
        if self.connected and self._link and isinstance(view := self.view, RemoteGame):
            self._turns += 1
            view.turn_eyes(self._turns, direction)
            self._link.send(protocol.pack("turn", way=direction))

    def act(self, action: int, cell: Cell | None = None) -> None:
        """Use the action at this index in `RemoteGame.action_keys`.

        A flood of them is thinned here, since the host would drop a guest who sent it.
        """
        if self.connected and self._link and self._acts.take():
            self._link.send(protocol.pack("act", action=action, cell=cell))

    def press(self, button: int) -> None:
        if self.connected and self._link:
            self._link.send(protocol.pack("press", button=button))

    def rewind(self, how: Rewind) -> None:
        if self.connected and self._link:
            self._link.send(protocol.pack("undo", how=how))

    def choose(self, choice: SceneChoice, option: int) -> None:
        if self.connected and self._link:
            self._link.send(protocol.pack("choose", choice=protocol.mark_of(choice), option=option))

    def close(self) -> None:
        self._end(tr("You have left."))
        if self.connected:
            self._thread.join(CLOSING_S)

    def _end(self, why: str) -> None:
        self.ended = self.ended or why
        if self._link:
            self._link.close()

    def _visit(self) -> None:
        try:
            failure = self._join()
            deadline = time.monotonic() + REJOIN_S
            while self.joined and not self.ended and time.monotonic() < deadline:
                time.sleep(_RETRY_S)
                if self._call() is None:
                    deadline = time.monotonic() + REJOIN_S
            if failure and not self.joined:
                self._end(failure)
        finally:
            self._end(tr("The connection to the host is lost."))

    def _join(self) -> str | None:
        """Connect for the first time, retrying while a busy host drops the connection."""
        deadline = time.monotonic() + _BUSY_S
        failure = self._call()
        if failure in (self._hung_up, self._no_host) and self._may_be_old and self._host_is_old():
            return tr("The host's Glowsnake is too old to encrypt the game. The host must update.")
        # A fake host could test one guess of the code with each proof, so send only one.
        while failure == self._hung_up and not (self._proof_was_sent or self.ended):
            if time.monotonic() > deadline:
                break
            time.sleep(_RETRY_S / 2)
            failure = self._call()
        return failure

    def _host_is_old(self) -> bool:
        with suppress(OSError, EOFError, ValueError, WebSocketException, ProtocolError):
            try:
                self._dial(_ask_version)
            except OtherVersionError:
                return True
        return False

    def _dial(self, talk: Callable[[socket.socket], Coroutine[None, None, None]]) -> None:
        with socket.create_connection((self._host, self._port), ANSWER_S) as line:
            self._reached = True  # from here on, each step has a timeout
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Windows' default loop prints a traceback when the peer resets the connection.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(talk(line))

    def _call(self) -> str | None:
        """Run one connection until it ends. Returns the reason if the host never accepted it."""
        try:
            self._dial(self._talk)
        except _RefusedError as refusal:
            self._end(refusal.args[0])
        except OtherVersionError:
            self._end(tr(_REFUSALS["version"]))
        except ProtocolError as error:
            self._end(tr("The host has sent {what}, so the connection is closed.", what=str(error)))
        except (OSError, EOFError, ValueError, WebSocketException) as error:
            return self._explain(error)
        finally:
            got_in, self.connected = self.connected, False
        return None if got_in else self._hung_up

    def _explain(self, error: Exception) -> str:
        match error:
            case socket.gaierror() | UnicodeError():
                return tr("No machine is called {name}.", name=self._host)
            case ConnectionRefusedError():
                return tr("Nobody is hosting at {address}.", address=self.address)
            case TimeoutError():
                return tr(
                    "{address} does not answer. Check the address and the host's firewall.",
                    address=self.address,
                )
            case ConnectionError() | ConnectionClosed() | EOFError() | ssl.SSLEOFError():
                return self._hung_up
            case OSError() if not isinstance(error, ssl.SSLError):
                reason = str(error.strerror or error)
                return tr(
                    "{address} cannot be reached: {reason}.", address=self.address, reason=reason
                )
        cut_short = isinstance(error.__cause__, EOFError | ConnectionError)
        return self._hung_up if cut_short else self._no_host

    async def _talk(self, line: socket.socket) -> None:
        async with _connected(line, encryption.guest_context()) as connection:
            self._may_be_old = False
            await self._exchange_proofs(connection)
            hello = protocol.pack("hello", token=self._token, **self._hello, **self._look)
            await connection.send(hello)
            welcome = await connection.expect(protocol.Welcome)
            self._token, self._turns = welcome.token, 0
            self.translations = welcome.translations
            self._link = Link(connection)
            if self.ended:  # `close` was called before there was a link to close
                return
            self.connected = self.joined = True
            await self._link.run(self._receive, TokenBucket(*_MESSAGES))
        sent = connection.protocol.close_sent
        if sent and sent.code == CloseCode.MESSAGE_TOO_BIG:
            raise ProtocolError(f"a message over the limit of {protocol.HOST_BYTES >> 20} MB")

    async def _exchange_proofs(self, connection: _Connection) -> None:
        """Prove the code, or the ticket if we have one, and have the host prove it too."""
        tls = connection.transport.get_extra_info("ssl_object")
        certificate = tls.getpeercert(binary_form=True)
        exchange = encryption.KeyExchange("guest", self._ticket or self._code, certificate)
        await connection.send(
            protocol.pack(
                "knock",
                version=protocol.VERSION,
                share=exchange.share,
                has_ticket=bool(self._ticket),
            )
        )
        proofs = exchange.finish((await connection.expect(protocol.Challenge)).share)
        self._proof_was_sent = True
        await connection.send(protocol.pack("proof", proof=proofs["guest"]))
        accepted = await connection.expect(protocol.Accepted)
        if not hmac.compare_digest(accepted.proof, proofs["host"]):
            raise _RefusedError(
                tr(
                    "What answers at {address} does not know the join code, so it is not the host.",
                    address=self.address,
                )
            )
        self._ticket = accepted.ticket

    def _receive(self, data: str | bytes) -> None:
        match protocol.from_host(data):
            case protocol.Lobby() as lobby:
                self.view = lobby
            case protocol.Start() as start:
                self.view, self.result = RemoteGame(start), None
            case protocol.Icon() | protocol.Sound() | protocol.Frame() as part if isinstance(
                self.view, RemoteGame
            ):
                self.view.take(part, len(data))
            case protocol.Offer() as offer if self._link and isinstance(self.view, RemoteGame):
                self._downloading = self.view
                self._link.send(self._downloads.answer(offer))
                self._take_downloads()
            case protocol.Piece() as piece:
                self._downloads.add(piece)
                self._take_downloads()
            case protocol.Result(game=game):
                self.result = game.model_dump(mode="json")
            case protocol.Refused(reason=reason):
                self._end(tr(_REFUSALS[reason]))
            case protocol.Goodbye():
                self._end(tr(HOST_LEFT))
            case _:
                raise ProtocolError("a message out of turn")
        self._report_progress()

    def _take_downloads(self) -> None:
        for data in self._downloads.finished():
            asset = protocol.from_host(data)
            if not (self._downloading and isinstance(asset, protocol.Icon | protocol.Sound)):
                raise ProtocolError("a message out of turn")
            self._downloading.take(asset, len(data))

    def _report_progress(self) -> None:
        view, now = self.view, time.monotonic()
        if not (self._link and isinstance(view, RemoteGame)) or view is self._reported:
            return
        if view.shown:
            self._reported = view
            self._link.send(protocol.pack("progress", percent=100))
        elif (progress := self.progress) and now > self._reported_at + _PROGRESS_EVERY_S:
            self._reported_at = now
            self._link.send(protocol.pack("progress", percent=min(int(progress[1] * 100), 99)))
