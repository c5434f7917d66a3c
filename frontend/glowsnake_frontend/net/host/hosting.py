"""The host's side: greets the guests, times the game, and sends each guest what they lack."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from glowsnake import Direction, Game, GlowsnakeError, Scene, SceneLine, Snake
from glowsnake_frontend.bots.addresses import bots_of
from glowsnake_frontend.game_setup.looks import dressed_scene
from glowsnake_frontend.game_setup.rewinding import rewind
from glowsnake_frontend.game_setup.round_pauses import COUNTDOWN_S, ROUND_END_S
from glowsnake_frontend.net import addresses, invitation, protocol
from glowsnake_frontend.net.host.broadcast import MOST_BACKLOG, Broadcast
from glowsnake_frontend.net.host.lineup import Lineup
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.net.host.roster import Member, Roster
from glowsnake_frontend.net.host.server import Server
from glowsnake_frontend.net.link import Link
from glowsnake_frontend.net.protocol import (
    Act,
    Choose,
    FromGuest,
    Hello,
    Press,
    Progress,
    Turn,
    Undo,
    Want,
)
from glowsnake_frontend.text.language import seat_name, tr, tr_content, tr_later

if TYPE_CHECKING:
    from glowsnake_frontend.bots.seats import Bots

WAIT_S = 30
"""The longest that a game's start waits for guests to get its icons, sounds and board."""
_QUIET_S = 0.05  # the longest gap between frames while no snake moves


class Hosting:
    """A hosted game.

    It accepts guests until `close`. Each frame, call `listen`, `advance` and `publish`.
    """

    def __init__(self, host_options: HostOptions, lineup: Lineup) -> None:
        given = host_options.code
        self.code = invitation.random_code() if given is None else invitation.chosen_code(given)
        self.host_options = host_options
        self.roster = Roster(lineup, host_options.most_guests)
        self.news: list[str] = []
        """Lines about who has joined or left. The caller removes them as it shows them."""
        self.game: Game | None = None
        """The game under way, or None in the lobby."""
        self.paused = False
        self.countdown = 0.0
        """Seconds until the game runs. It keeps falling below zero."""
        self.wait_left = 0.0
        """How much longer the start may wait for guests who are loading."""
        self.result: dict[str, Any] | None = None
        self.result_lines: tuple[SceneLine, ...] = ()
        """What mods add to the result. Set it together with `result`."""
        self._broadcast: Broadcast | None = None
        self._bots: Bots | None = None
        self._round = 0
        self._choice_cards = False
        self._published: object = None
        self._published_at = 0.0

        listener = addresses.listen(host_options.bind, host_options.port)
        self.port: int = listener.getsockname()[1]
        self.addresses = addresses.reachable(listener)
        try:
            self._server = Server(listener, self.code)
        except GlowsnakeError:
            listener.close()
            raise

    @property
    def invitation(self) -> str:
        return invitation.written(self.addresses[0], self.code)

    @property
    def guests(self) -> list[Member]:
        return self.roster.guests

    @property
    def running(self) -> bool:
        """Whether the game's clock should advance."""
        held = self.paused or self._choice_cards or self.countdown > 0
        return self._under_way and not held and not self.loading

    @property
    def loading(self) -> list[tuple[int, int]]:
        """The seat and the percentage of each guest for whom the start is waiting."""
        if self.wait_left <= 0:
            return []
        return [
            (member.seat, member.loaded)
            for member in self.guests
            if member.link and member.seat is not None and member.loaded < 100
        ]

    @property
    def away(self) -> list[int]:
        """The seats of guests who are disconnected."""
        return [m.seat for m in self.guests if m.link is None and m.seat is not None]

    @property
    def _under_way(self) -> bool:
        game = self.game
        return bool(game and (not game.over or game.undoable) and self.result is None)

    # The game and its clock.

    def start(self, *, headless: bool = False) -> Game:
        """Start a game with all connected guests, from the lobby or as a rematch."""
        if self.game is not None:
            self.to_lobby()
        game = self.game = self.roster.next_game
        own = self.roster.own_seats
        if headless:
            for snake in game.snakes[:own]:
                game.autopilot(snake)
        for seat, member in enumerate(self.guests, own):
            member.seat, member.loaded, member.has_result = seat, 0, False
            if member.headless:
                game.autopilot(game.snakes[seat])
        self._broadcast = Broadcast(game, range(own, own + len(self.guests)))
        self._bots = bots_of(game, self.roster.lineup.seats)
        self._round = game.round
        self._choice_cards = False
        self.wait_left = WAIT_S
        self.count_down()
        return game

    def advance(self, ms: int) -> None:
        """Advance the game, as far as its bots have answered."""
        if self.game and self._bots:
            self._bots.advance(self.game, ms)
            self.news += self._bots.news
            self._bots.news.clear()
        elif self.game:
            self.game.advance(ms)

    def count_down(self, after: float = 0) -> None:
        """Unpause, with a countdown if any person is playing or watching."""
        self.paused = False
        own = self.game.snakes[: self.roster.own_seats] if self.game else ()
        watched = any(s.ai is None for s in own) or not all(m.headless for m in self.guests)
        waits_anyway = self.game and self.game.rules.turn_based
        self.countdown = after + (0 if waits_anyway else COUNTDOWN_S) if watched else 0

    def to_lobby(self) -> None:
        if self._bots:
            self._bots.close()
        self.roster.guests = [member for member in self.guests if member.link]
        self._seat_all()
        self.game = self._broadcast = self.result = self._published = None
        self.paused, self.result_lines = False, ()
        for member in self.guests:
            member.seat = None

    def close(self) -> None:
        """Tell the guests, and stop listening."""
        for member in self.guests:
            if member.link:
                self._send_result(member, member.link)
                _dismiss(member.link, protocol.pack("goodbye"))
        self.guests.clear()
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
                self._tell(tr_later("{name} is still loading. An AI stands in."), member)
                self._hand_over(member, to_ai=True)

    def _count_down_if_due(self, game: Game) -> None:
        """Start a countdown after a new round or an answered choice, so players can get ready."""
        if game.round != self._round and not game.over:
            self._round, paused = game.round, self.paused
            self.count_down(ROUND_END_S)
            self.paused = paused  # a choice can be answered, and start a round, during a pause
        elif self._choice_cards and not (game.choice or game.over or self.paused):
            self.count_down()
        self._choice_cards = game.choice is not None

    # What comes from guests.

    def listen(self, seconds: float) -> None:
        """Handle guests' arrivals, departures, turns, actions and choices."""
        self._pass_time(seconds)
        if self.code != self._server.code:
            self.code = self._server.code
            self.news.append(
                tr(
                    "Too many wrong codes were tried. The invitation is now {invitation}",
                    invitation=self.invitation,
                )
            )
        for _ in range(self._server.inbox.qsize()):
            link, message = self._server.inbox.get()
            if isinstance(message, Hello):
                self._greet(link, message)
            elif member := next((each for each in self.guests if each.link is link), None):
                self._hear(member, message)

    def _hear(self, member: Member, message: FromGuest | None) -> None:
        match message:
            case None:
                self._lose(member)
            case Want() if member.feed:
                member.feed.grant(message)
            case Progress(percent=percent):
                self._note_progress(member, percent)
            case Turn() | Act() | Press():
                self._apply_command(member, message)
            case Undo(how=how) if self.game and self._snake_of(member) and not self.paused:
                rewind(self.game, how)
            case Choose():
                self._apply_choice(member, message)

    def _greet(self, link: Link, hello: Hello) -> None:
        known = self.roster.returning(hello)
        member = known or self.roster.add(hello)
        if member and not known and self.game is None:
            self._seat_all()
        if member is None or member not in self.guests:
            _dismiss(link, protocol.refusal("full"))
            return
        member.connect(link, hello)
        files = self.roster.lineup.catalog.translation_files(hello.language)
        translations = files[-protocol.MOST_TRANSLATIONS :]
        link.send(protocol.pack("welcome", token=member.token, translations=translations))
        self._tell(tr_later("{name} is back.") if known else tr_later("{name} has joined."), member)

    def _lose(self, member: Member) -> None:
        member.link = member.feed = None
        if self._snake_of(member):
            self._tell(tr_later("{name} has dropped out. An AI stands in."), member)
            self._hand_over(member, to_ai=True)
            return
        self._tell(tr_later("{name} has left."), member)
        self.guests.remove(member)
        if self.game is None:
            self._seat_all()

    def _seat_all(self) -> None:
        for member, error in self.roster.seat_all():
            self._tell(
                tr_later("{name} cannot play: {reason}"), member, reason=tr_content(str(error))
            )
            if member.link:
                _dismiss(member.link, protocol.refusal("full"))

    def _tell(self, news: str, member: Member, **values: str) -> None:
        self.news.append(tr(news, name=seat_name(member.name), **values))

    def _snake_of(self, member: Member) -> Snake | None:
        """A guest's snake, or None unless they have a seat in a game under way."""
        if self.game and self._under_way and member.seat is not None:
            return self.game.snakes[member.seat]
        return None

    def _hand_over(self, member: Member, *, to_ai: bool) -> None:
        snake = self._snake_of(member)
        if self.game and snake and to_ai != (snake.ai is not None):
            self.game.autopilot(snake, on=to_ai)

    def _note_progress(self, member: Member, percent: int) -> None:
        """A guest takes over their snake only once they can see it."""
        if member.loaded < 100:
            member.loaded = percent
            if percent == 100:
                self._hand_over(member, to_ai=member.headless)

    def _apply_command(self, member: Member, message: Turn | Act | Press) -> None:
        if isinstance(message, Turn):
            member.turns += 1
        snake = self._snake_of(member)
        if not (self.game and self._broadcast and snake) or self.paused:
            return
        if isinstance(message, Turn):
            self.game.turn(snake, Direction(message.way))
        elif self.game.choice:
            return  # the clock stands still, so these would pile up until a limit silenced a mod
        elif isinstance(message, Press):
            self.game.press(snake, message.button)
        elif message.action < len(self._broadcast.actions):
            self.game.act(snake, self._broadcast.actions[message.action], message.cell)

    def _apply_choice(self, member: Member, message: Choose) -> None:
        if not (self.game and self.game.choice and self._snake_of(member)):
            return
        shown = self.game.scene().choice if self.game.choice.seat == member.seat else None
        current = shown and protocol.mark_of(shown) == message.choice
        options = self.game.choice.options
        if current and message.option < len(options) and options[message.option].enabled:
            self.game.choose(message.option)

    # What goes to guests.

    def publish(self, scene: Scene | None = None) -> None:
        """Send each guest what they lack. Pass the game's `scene` if it is already built."""
        if self.game and self._broadcast:
            self._count_down_if_due(self.game)
            self._send_game(self.game, self._broadcast, scene)
        else:
            self._send_lobby()

    def _send_lobby(self) -> None:
        for member in self.guests:
            outdated = member.places_sent is not self.roster.places
            if outdated and member.link and member.link.backlog < MOST_BACKLOG:
                member.places_sent = self.roster.places
                member.link.send(self.roster.lobby_message(member))

    def _send_game(self, game: Game, broadcast: Broadcast, scene: Scene | None) -> None:
        turns = {member.seat: member.turns for member in self.guests if member.seat is not None}
        state = (game.moves, game.over, game.choice, self.running, turns, self.result)
        now = time.monotonic()
        if state == self._published and now - self._published_at < _QUIET_S:
            return
        self._published, self._published_at = state, now
        scene = scene or dressed_scene(game, self.roster.looks_in(game))
        broadcast.show(
            replace(scene, result=self.result_lines),
            turns,
            countdown_ms=max(round(self.countdown * 1000), 0),
            paused=self.paused,
            away=self.away,
            loading=self.loading,
        )
        for member in self.guests:
            if member.link and member.feed and member.feed.send(broadcast, member.seat):
                self._send_result(member, member.link)
        for key in broadcast.left_out:
            self.news.append(tr("{file} is too big to send to guests.", file=key))
        broadcast.left_out.clear()

    def _send_result(self, member: Member, link: Link) -> None:
        if self.result and not member.has_result:
            member.has_result = True
            link.send(protocol.pack("result", game=self.result))


def _dismiss(link: Link, message: bytes) -> None:
    link.send(message)
    link.close()
