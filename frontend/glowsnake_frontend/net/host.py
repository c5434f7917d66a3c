"""The host's side: seats the guests, times the game, and sends each guest what they lack."""

import itertools
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from glowsnake import Direction, Game, GlowsnakeError, Scene
from glowsnake_frontend.bots.addresses import bots_of
from glowsnake_frontend.looks import Look, admitted, by_seat, dressed_scene
from glowsnake_frontend.mixing import twists_in
from glowsnake_frontend.net import addresses, protocol
from glowsnake_frontend.net.broadcast import Broadcast
from glowsnake_frontend.net.feed import MOST_BACKLOG, Feed
from glowsnake_frontend.net.host_options import HostOptions
from glowsnake_frontend.net.lineup import Lineup
from glowsnake_frontend.net.link import Link
from glowsnake_frontend.net.protocol import Act, Choose, Hello, Place, Progress, Turn, Want
from glowsnake_frontend.net.server import Server, refusal
from glowsnake_frontend.pacing import COUNTDOWN_S, ROUND_END_S
from glowsnake_frontend.seats import MOST_SEATS
from glowsnake_frontend.text.language import seat_name, tr, tr_content

if TYPE_CHECKING:
    from glowsnake_frontend.bots.seats import Bots

WAIT_S = 30
"""The longest that a game's start waits for guests to get its icons, sounds and board."""
_QUIET_S = 0.05  # the longest gap between frames while no snake moves
_TITLE_LETTERS = 400
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # no lookalikes, such as O and 0


@dataclass(eq=False)
class Member:
    """A guest, as the host knows them."""

    name: str
    asked_name: str
    headless: bool
    look: Look = field(default_factory=Look)
    token: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    link: Link | None = None
    """None while the guest is disconnected and the game keeps their seat."""
    seat: int | None = None
    turns: int = 0
    feed: Feed | None = None
    lobby: object = None
    """The places that were last sent to them."""
    loaded: int = 0
    """How much they have of the game's start, in percent."""
    has_result: bool = False


class Hosting:
    """Listens from now until `close`. Each frame, call `listen`, `advance` and `publish`."""

    def __init__(self, host_options: HostOptions, lineup: Lineup) -> None:
        self.guests: list[Member] = []
        self.news: list[str] = []
        """Lines about who has joined or left. The caller removes them as it shows them."""
        self.game: Game | None = None
        """None in the lobby."""
        self.paused = False
        self.countdown = 0.0
        """Seconds until the game runs. It keeps falling below zero."""
        self.wait_left = 0.0
        """How much longer the start may wait for guests who are loading."""
        self.result: dict[str, Any] | None = None
        self.code = _code(host_options.code)
        self.host_options = host_options
        self._most_guests = (
            MOST_SEATS if host_options.most_guests is None else host_options.most_guests
        )
        self.lend: Callable[[Callable[[dict[str, Any]], Game]], Game] = lambda start: start({})
        """Makes each game, by calling its argument with the mods' profiles."""
        self._own_looks: Sequence[Look] = ()
        self._broadcast: Broadcast | None = None
        self._bots: Bots | None = None
        self._round = 0
        self._choosing = False
        self._published: object = None
        self._published_at = 0.0
        self.arrange(lineup)
        listener = addresses.listen(host_options.bind, host_options.port)
        self.port: int = listener.getsockname()[1]
        self.addresses = addresses.reachable(listener)
        self._server = Server(listener, self.code)

    @property
    def running(self) -> bool:
        """Whether the game's clock should advance."""
        held = self.paused or self._choosing or self.countdown > 0
        return self._under_way and not held and not self.loading

    @property
    def loading(self) -> list[tuple[int, int]]:
        """The seat and the percentage of each guest for whom the start is waiting."""
        waited_for = self.guests if self.wait_left > 0 else ()
        return [
            (m.seat, m.loaded)
            for m in waited_for
            if m.link and m.seat is not None and m.loaded < 100
        ]

    @property
    def _under_way(self) -> bool:
        return self.game is not None and not self.game.over and self.result is None

    @property
    def away(self) -> list[int]:
        return [m.seat for m in self.guests if m.link is None and m.seat is not None]

    def arrange(self, lineup: Lineup) -> None:
        """Set up the next game. If that raises `GlowsnakeError`, the old one stays."""
        game = self.lend(partial(lineup.new_game, [member.name for member in self.guests]))
        self.lineup, self.seats, self.next_game = lineup, lineup.seats, game
        self._list_places()

    def wear(self, looks: Sequence[Look]) -> None:
        """Set the looks of the host's own players."""
        self._own_looks = looks
        self._list_places()

    def looks_in(self, game: Game) -> dict[int, Look]:
        """Everybody's look by seat, for the game under way or the next."""
        seats = enumerate(self.guests, len(self.seats))
        placed = ((m.seat if game is self.game else seat, m.look) for seat, m in seats)
        guests = {seat: look for seat, look in placed if seat is not None}
        return by_seat(game, self._own_looks, len(self.seats)) | guests

    def _list_places(self) -> None:
        game, own = self.next_game, len(self.seats)
        self.places = tuple(
            Place(
                name=snake.name,
                color=snake.color,
                kind="guest" if snake.seat >= own else "local" if snake.human else "ai",
            )
            for snake in dressed_scene(game, self.looks_in(game)).snakes
            if snake.ranked
        )

    def start(self, *, headless: bool = False) -> Game:
        """Start a game with all connected guests, from the lobby or as a rematch."""
        if self.game is not None:
            self.to_lobby()
        game = self.game = self.next_game
        for snake in game.snakes[: len(self.seats) if headless else 0]:
            game.autopilot(snake)
        seats = range(len(self.seats), len(self.seats) + len(self.guests))
        for seat, member in zip(seats, self.guests, strict=True):
            member.seat, member.loaded, member.has_result = seat, 0, False
            if member.headless:
                game.autopilot(game.snakes[seat])
        self._broadcast, self._round = Broadcast(game, seats), game.round
        self._bots = bots_of(game, self.seats)
        self.wait_left, self._choosing = WAIT_S, False
        self.count_down()
        return game

    def advance(self, ms: int) -> None:
        """Move the game on, as far as its bots have answered."""
        if self.game and self._bots:
            self._bots.advance(self.game, ms)
            self.news += self._bots.news
            self._bots.news.clear()
        elif self.game:
            self.game.advance(ms)

    def to_lobby(self) -> None:
        if self._bots:
            self._bots.close()
        self.guests = [member for member in self.guests if member.link]
        self._seat_all()
        self.game = self._broadcast = self.result = self._published = None
        self.paused = False
        for member in self.guests:
            member.seat = None

    def count_down(self, after: float = 0) -> None:
        """Unpause, with a countdown if any person is playing or watching."""
        self.paused = False
        own = self.game.snakes[: len(self.seats)] if self.game else ()
        watched = any(s.ai is None for s in own) or not all(m.headless for m in self.guests)
        self.countdown = after + COUNTDOWN_S if watched else 0

    def listen(self, seconds: float) -> None:
        """Handle guests' arrivals, departures, turns, actions and choices."""
        self._pass_time(seconds)
        for _ in range(self._server.inbox.qsize()):
            link, message = self._server.inbox.get()
            member = next((each for each in self.guests if each.link is link), None)
            if isinstance(message, Hello):
                self._greet(link, message)
            elif member and member.feed and isinstance(message, Want):
                member.feed.grant(message)
            elif member and isinstance(message, Progress):
                self._note_progress(member, message.percent)
            elif member and isinstance(message, Turn | Act):
                self._apply_command(member, message)
            elif member and isinstance(message, Choose):
                self._apply_choice(member, message)
            elif member:
                self._lose(member)

    def publish(self, scene: Scene | None = None) -> None:
        """Send each guest what they lack. Pass the game's `scene` if it is already built."""
        if self.game is None or self._broadcast is None:
            for seat, member in enumerate(self.guests, len(self.seats)):
                self._send_lobby(member, seat)
            return
        game, broadcast, now = self.game, self._broadcast, time.monotonic()
        if game.round != self._round and not game.over:
            self._round, paused = game.round, self.paused
            self.count_down(ROUND_END_S)
            self.paused = paused  # a choice can be answered, and start a round, during a pause
        elif self._choosing and not (game.choice or game.over or self.paused):
            self.count_down()
        self._choosing = game.choice is not None
        turns = {member.seat: member.turns for member in self.guests if member.seat is not None}
        state = (game.moves, game.over, game.choice, self.running, turns, self.result)
        if state == self._published and now - self._published_at < _QUIET_S:
            return
        self._published, self._published_at = state, now
        broadcast.show(
            scene or dressed_scene(game, self.looks_in(game)),
            turns,
            countdown_ms=max(round(self.countdown * 1000), 0),
            paused=self.paused,
            away=self.away,
            loading=self.loading,
        )
        for member in self.guests:
            if member.link and member.feed and member.feed.send(broadcast, member.seat):
                self._send_result(member, member.link)
        self.news += [
            tr("{file} is too big to send to guests.", file=key) for key in broadcast.left_out
        ]
        broadcast.left_out.clear()

    def close(self) -> None:
        """Tell the guests, and stop listening."""
        for member in self.guests:
            if member.link:
                self._send_result(member, member.link)
                _dismiss(member.link, protocol.pack("goodbye"))
        self.guests = []
        self._server.close()
        if self._bots:
            self._bots.close(wait=True)

    def _pass_time(self, seconds: float) -> None:
        loading = dict(self.loading)
        self.wait_left = self.wait_left - seconds if loading else 0
        if not loading and not self.paused:
            self.countdown -= seconds
        for member in self.guests:
            if self.wait_left <= 0 and member.seat in loading:
                self.news.append(
                    tr("{name} is still loading. An AI stands in.", name=seat_name(member.name))
                )
                self._hand_over(member, to_ai=True)

    def _greet(self, link: Link, hello: Hello) -> None:
        asked = protocol.plain_name(hello.name)
        known = [m for m in self.guests if secrets.compare_digest(m.token, hello.token)]
        # A guest who restarted the program has no token, so match them by name.
        known += [m for m in self.guests if m.link is None and m.asked_name == asked]
        member = known[0] if known else self._admit(asked, hello)
        if member is None:
            _dismiss(link, refusal("full"))
            return
        if member.link:
            member.link.close()
        member.link, member.feed, member.headless = link, Feed(link), hello.headless
        member.lobby, member.turns, member.loaded, member.has_result = None, 0, 0, False
        files = self.lineup.catalog.translation_files(hello.language)[-protocol.MOST_TRANSLATIONS :]
        link.send(protocol.pack("welcome", token=member.token, translations=files))
        self.news.append(
            tr("{name} is back.", name=seat_name(member.name))
            if known
            else tr("{name} has joined.", name=seat_name(member.name))
        )

    def _admit(self, asked: str, hello: Hello) -> Member | None:
        if len(self.guests) >= min(self._most_guests, MOST_SEATS - len(self.seats)):
            return None
        taken = {*self.lineup.names, *(member.name for member in self.guests)}
        numbered = (f"{asked or 'Guest'} {n}" for n in itertools.count(2 if asked else 1))
        names = itertools.chain([asked] if asked else [], numbered)
        name = next(each for each in names if each not in taken)
        look = admitted(Look(hello.skin, hello.color), self.lineup.catalog)
        self.guests.append(member := Member(name, asked, hello.headless, look))
        if self.game is None:
            self._seat_all()
        return member if member in self.guests else None

    def _lose(self, member: Member) -> None:
        member.link = member.feed = None
        if self._in_play(member):
            self.news.append(
                tr("{name} has dropped out. An AI stands in.", name=seat_name(member.name))
            )
            self._hand_over(member, to_ai=True)
            return
        self.news.append(tr("{name} has left.", name=seat_name(member.name)))
        self.guests.remove(member)
        if self.game is None:
            self._seat_all()

    def _seat_all(self) -> None:
        """Seat every guest. If the board has no room for all, the latest arrivals are refused."""
        while True:
            try:
                return self.arrange(self.lineup)
            except GlowsnakeError as error:
                if not self.guests:
                    raise
                member = self.guests.pop()
                self.news.append(
                    tr(
                        "{name} cannot play: {reason}",
                        name=seat_name(member.name),
                        reason=tr_content(str(error)),
                    )
                )
                if member.link:
                    _dismiss(member.link, refusal("full"))

    def _in_play(self, member: Member) -> bool:
        return self._under_way and member.seat is not None

    def _hand_over(self, member: Member, *, to_ai: bool) -> None:
        if self.game and member.seat is not None and self._in_play(member):
            snake = self.game.snakes[member.seat]
            if to_ai != (snake.ai is not None):
                self.game.autopilot(snake, on=to_ai)

    def _note_progress(self, member: Member, percent: int) -> None:
        """A guest takes over their snake only once they can see it."""
        if member.loaded < 100:
            member.loaded = percent
            if percent == 100:
                self._hand_over(member, to_ai=member.headless)

    def _apply_command(self, member: Member, message: Turn | Act) -> None:
        member.turns += isinstance(message, Turn)
        if not (self.game and self._broadcast and self._in_play(member)) or self.paused:
            return
        snake = self.game.snakes[member.seat or 0]
        if isinstance(message, Turn):
            self.game.turn(snake, Direction(message.way))
        elif message.action < len(self._broadcast.actions):
            self.game.act(snake, self._broadcast.actions[message.action])

    def _apply_choice(self, member: Member, message: Choose) -> None:
        if not (self.game and self.game.choice and self._in_play(member)):
            return
        shown = self.game.scene().choice if self.game.choice.seat == member.seat else None
        current = shown and protocol.mark_of(shown) == message.choice
        if current and message.option < len(self.game.choice.options):
            self.game.choose(message.option)

    def _send_lobby(self, member: Member, seat: int) -> None:
        if member.link and member.lobby is not self.places and member.link.backlog < MOST_BACKLOG:
            member.lobby, rules = self.places, self.next_game.rules
            places = [place.model_dump() for place in self.places]
            names = [rules.name, *(mod.name for mod in twists_in(self.next_game))]
            about = {"title": " + ".join(names)[:_TITLE_LETTERS], "description": rules.description}
            member.link.send(protocol.pack("lobby", places=places, seat=seat, **about))

    def _send_result(self, member: Member, link: Link) -> None:
        if self.result and not member.has_result:
            member.has_result = True
            link.send(protocol.pack("result", game=self.result))


def _dismiss(link: Link, message: bytes) -> None:
    link.send(message)
    link.close()


def _code(given: str | None) -> str:
    if given is None:
        return "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))
    code = protocol.plain_code(given)
    if not 0 < len(code) <= protocol.CODE_LETTERS:
        raise GlowsnakeError(f"A join code has from 1 to {protocol.CODE_LETTERS} letters.")
    return code
