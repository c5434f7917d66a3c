"""Steers the seats that bots have. Each move is a recorded command, so a replay needs no bot."""

import atexit
import uuid
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from urllib.parse import urlsplit

from glowsnake import Direction, Game, Snake, printable
from glowsnake_frontend.bots.client import Answer, Client
from glowsnake_frontend.bots.request import LastAnswer, request, timeout_ms
from glowsnake_frontend.text.language import tr_content

SHOUT_LETTERS = 256
_SHOWN_LETTERS = 40
_WAYS = tuple(Direction)


@dataclass
class _Bot:
    seat: int
    address: str
    answer: Future[Answer] | None = None
    asked_for: object = None
    """The move that `answer` is for."""
    steered_for: object = None
    slow: bool = False
    """Whether its last answer was late. If so, a real-time game does not wait for the next."""
    has_moved: bool = False
    """Whether it has ever given a move."""
    misses: int = 0
    """How many of its answers in a row, up to the last, were late or held no move."""


class Bots:
    """The bots of one game. Use `advance` in place of the game's, or `prepare` before `step`."""

    def __init__(self, game: Game, addresses: Mapping[int, str]) -> None:
        self.news: list[str] = []
        """One notice for each bot that has failed. The caller removes them as it shows them."""
        self.seconds = dict.fromkeys(addresses, 0.0)
        """By seat, the total time that the bot's answers have taken."""
        self.missed = dict.fromkeys(addresses, 0)
        """By seat, how many answers were late or held no move."""
        self.names = {seat: _without_secrets(address) for seat, address in addresses.items()}
        """By seat, the bot's name in results."""
        self._game, self._id = game, str(uuid.uuid4())
        self._bots = [_Bot(seat, address) for seat, address in addresses.items()]
        self._said: dict[int, LastAnswer] = {}
        self._client = Client(timeout_ms(game))
        self._open = True
        atexit.register(self.close, wait=True)
        for bot in self._bots:
            self._client.send(bot.seat, bot.address, "", None)
            self._send(bot, "start")

    def advance(self, game: Game, ms: int) -> None:
        """Advance without blocking.

        Game time stops just before a move that still awaits an answer.
        """
        self._game, until = game, game.now_ms + ms
        while not (game.over or game.choice or game.waiting):
            playing = self._playing()
            for bot, snake in playing:
                self._ask(bot, snake)
            due = min((snake.due_ms for _, snake in playing), default=until + 1)
            if due > until:
                game.advance(until - game.now_ms)
                break
            if due - 1 > game.now_ms:  # others may move first, and so change who is due
                game.advance(due - 1 - game.now_ms)
                continue
            movers = [(bot, snake) for bot, snake in playing if snake.due_ms == due]
            if not all(self._is_ready(bot, snake) for bot, snake in movers):
                break
            for bot, snake in movers:
                self._steer(bot, snake)
            game.advance(due - game.now_ms)
        if game.over:
            self.close()

    def prepare(self, game: Game) -> None:
        """Wait for the answers that the game's next step needs."""
        self._game = game
        while game.choice:  # as `step` would, but before the bots are shown the board
            game.choose()
        moving = [snake.due_ms for snake in game.snakes if snake.alive and not snake.frozen]
        due = [pair for pair in self._playing() if not moving or pair[1].due_ms <= min(moving)]
        for bot, snake in due:
            self._ask(bot, snake)
        for bot, snake in due:
            if bot.answer:
                bot.answer.result()
            self._steer(bot, snake)

    def silent(self, misses: int) -> list[int]:
        """The seats whose bots have missed so many moves in a row, or all of a finished game's."""
        over = self._game.over
        return [
            bot.seat
            for bot in self._bots
            if bot.misses >= misses or (over and bot.misses and not bot.has_moved)
        ]

    def close(self, *, wait: bool = False) -> None:
        """Tell every bot, the dead too, that the game is over."""
        if self._open:
            self._open = False
            atexit.unregister(self.close)
            for bot in self._bots:
                self._send(bot, "end")
            self._client.close()
        if wait:
            self._client.join()

    def _playing(self) -> list[tuple[_Bot, Snake]]:
        snakes = self._game.snakes
        return [(bot, snakes[bot.seat]) for bot in self._bots if snakes[bot.seat].alive]

    def _next_move(self, snake: Snake) -> object:
        """A value that identifies the snake's next move.

        It changes whenever the head's cell does.
        """
        return snake.moves, snake.deaths, snake.head, self._game.round

    def _send(self, bot: _Bot, path: str) -> Future[Answer]:
        body = request(self._game, self._id, self._game.snakes[bot.seat], self._said)
        return self._client.send(bot.seat, bot.address, path, body)

    def _ask(self, bot: _Bot, snake: Snake) -> None:
        move = self._next_move(snake)
        if move in (bot.asked_for, bot.steered_for) or (bot.answer and not bot.answer.done()):
            return
        if bot.answer:
            bot.slow = bot.answer.result().late
        bot.answer, bot.asked_for = self._send(bot, "move"), move

    def _is_ready(self, bot: _Bot, snake: Snake) -> bool:
        return bot.slow or snake.frozen or self._answer(bot, snake) is not None

    def _answer(self, bot: _Bot, snake: Snake) -> Answer | None:
        current = bot.asked_for == self._next_move(snake)
        return bot.answer.result() if current and bot.answer and bot.answer.done() else None

    def _steer(self, bot: _Bot, snake: Snake) -> None:
        game, answer = self._game, self._answer(bot, snake)
        if bot.steered_for == self._next_move(snake):
            return
        way = snake.heading if snake.moves else Direction.UP
        if answer:
            given = answer.body if isinstance(answer.body, dict) else {}
            body = {key.lower(): value for key, value in given.items()}
            if body.get("move") in _WAYS:
                way, bot.has_moved, bot.misses = Direction(body["move"]), True, 0
            else:
                bot.misses += 1
                self._miss(snake, answer.trouble or 'gave no move such as {"move": "up"}')
            self._hear(snake, answer, body.get("shout"))
        if answer or not snake.frozen:
            bot.steered_for = self._next_move(snake)
        game.steer(snake, way)

    def _miss(self, snake: Snake, trouble: str) -> None:
        self.missed[snake.seat] += 1
        if self.missed[snake.seat] == 1:
            words = f"The bot {snake.name} {trouble}, so it goes straight on."
            self.news.append(tr_content(words, (snake.name,)))

    def _hear(self, snake: Snake, answer: Answer, shout: object) -> None:
        text = shout[:SHOUT_LETTERS] if isinstance(shout, str) else ""
        text = text.encode(errors="replace").decode()
        if text.strip() and text != self._said.get(snake.seat, LastAnswer()).shout:
            self._game.show(printable(text[:_SHOWN_LETTERS]), snake.head)
        self._said[snake.seat] = LastAnswer(round(answer.seconds * 1000), text)
        self.seconds[snake.seat] += answer.seconds


def _without_secrets(address: str) -> str:
    parts = urlsplit(address)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()
