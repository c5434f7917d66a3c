"""A race: how the live game stands against a ghost, in figures and in words."""

from glowsnake import Game, Player, Replay

from .ghost import Ghost, Moment, Progress, spent


class Race:
    def __init__(self, replay: Replay, seat: int, *, own: bool, to_a_goal: bool) -> None:
        self.replay, self.seat, self.own, self.to_a_goal = replay, seat, own, to_a_goal
        self.moment: Moment | None = None
        """The ghost, at the live game's time."""
        self.lead = 0
        """The player's, in points or in steps towards the goal."""
        self.saved = 0
        """Where both have come equally far: how much less the player had `spent` by then."""
        self._ghost = Ghost(replay, seat)
        self._seen: object = None
        self._reached: dict[int, int] = {}

    def keep_pace(self, game: Game, progress: Progress) -> None:
        """The game's clock decides, so the ghost waits through pauses, choices and turns."""
        moment = self.moment = self._ghost.at(game.now_ms, progress)
        score = game.snakes[self.seat].score
        if not moment or (seen := (game.moves, score, moment.ms)) == self._seen:
            return
        self._seen, mine, now = seen, progress(game, self.seat), spent(game)
        if mine is None or moment.progress is None:
            self.lead = score - moment.score
            return
        # An undo takes back what was reached later.
        self._reached = {mine: now} | {far: at for far, at in self._reached.items() if at <= now}
        self.lead = mine - moment.progress
        self.saved = 0 if self.lead or not mine else moment.reached - self._reached[mine]

    def gap(self, player: Player) -> str:
        """With its sign, for those who cannot tell the colours apart."""
        if not (lead := self.lead or self.saved):
            return "±0"
        size = f"{abs(lead):,}" if self.lead else self._spent_in_words(player, abs(lead))
        return ("+" if lead > 0 else "\N{MINUS SIGN}") + size

    def target(self, player: Player) -> str:
        if not self.to_a_goal:
            return f"{self._final_score:,}"
        if self.replay.game.rules.turn_based:
            return in_moves(player, self.replay.data["moves"])
        return on_the_clock(self.replay.length_ms)

    def verdict(self, player: Player, game: Game) -> str:
        """For a game that is over. Empty if a goal was not reached."""
        runner = game.snakes[self.seat]
        if not self.to_a_goal:
            lead = runner.score - self._final_score
            margin = f"{abs(lead):,}"
        elif runner not in game.winners:
            return ""
        else:
            self.replay.seek(self.replay.length_ms, seconds=1)
            ghost = self.replay.game
            if self.replay.finished and ghost.snakes[self.seat] not in ghost.winners:
                return "You beat the ghost"
            its = self.replay.data["moves"] if game.rules.turn_based else self.replay.length_ms
            lead = its - spent(game)
            margin = self._spent_in_words(player, abs(lead))
        if lead > 0:
            return player.translate("You beat the ghost by {margin}", margin=margin)
        if lead < 0:
            return player.translate("The ghost won by {margin}", margin=margin)
        return "A dead heat with the ghost"

    @property
    def _final_score(self) -> int:
        scores: list[int] = self.replay.data["scores"]
        return scores[self.seat] if self.seat < len(scores) else 0

    def _spent_in_words(self, player: Player, amount: int) -> str:
        if self.replay.game.rules.turn_based:
            return in_moves(player, amount)
        return f"{max(amount / 1000, 0.1):.1f}s"


def in_moves(player: Player, count: int) -> str:
    return player.translate("{count} move", "{count} moves", count=count)


def on_the_clock(ms: int) -> str:
    """Such as 0:07.1."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms // 100 % 10}"
