"""A game on screen. It is passed from one screen to the next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from glowsnake import Game, Problem, Scene
from glowsnake.blocks import Bar, Look, Start
from glowsnake_frontend.audio.sound_bank import SoundBank
from glowsnake_frontend.game_setup.looks import by_seat, dressed_scene
from glowsnake_frontend.player.draft import Absent, Draft, absent_from
from glowsnake_frontend.player.games.kept_game import KeptFile
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.screens.history import History
from glowsnake_frontend.screens.target_display import TargetDisplay, with_bars

if TYPE_CHECKING:
    from glowsnake_frontend.bots.seats import Bots

_SETTLING = 2.0


class RemoteAssets(Protocol):
    """The icons, shaders and sounds of a game that runs elsewhere."""

    @property
    def bank(self) -> SoundBank: ...
    def asset(self, key: str) -> bytes: ...


class Match:
    """A game together with its animation."""

    def __init__(self, game: Game, animation: Animation) -> None:
        self.game = game
        self.animation = animation
        self.visibility = 1.0
        self.clearing = 0.0
        """As in `Frame`.

        Visibility and clearing are kept here, so they do not jump when the screen changes.
        """
        self.remote_assets: RemoteAssets | None = None
        """The host's assets, for a network guest. `game` is then only a placeholder."""
        self._theme: str | None = None
        self._looks: Sequence[Look] = ()
        self.color_blind = False
        self.lit = False
        """Whether it is shown without the darkness that mods draw."""
        self.kept: KeptFile | None = None
        """The file of Continue, if it was opened from that or written to it."""
        self.saved_digest = ""
        """The game's digest when the player last saved it."""
        self.abandoned = False
        """Whether the player is giving it up, so that it need not be kept."""
        self.steered_in: dict[int, int] = {}
        """The round in which each seat last steered. The game waits for any that is behind."""
        self.from_file = False
        self.request: Start | None = None
        """What a mod's button asked for, if that started it. Restart asks for the same."""
        self.end_told = False
        """Whether mods have been told that it was played to its end."""
        self.draft: Draft | None = None
        """The board as it was drawn, if it has been in the editor. Restart lays it out again."""
        self._absent = dict[str, frozenset[Absent]]()
        """The items that each level lacked before a reload.

        They stay off the board even if they are now on.
        """
        self.target_display: TargetDisplay | None = None
        """Shows the scores to beat, while the game can be ranked."""
        self.followed = False
        """Whether mods have been told that people are steering it."""
        self.card_bars: Mapping[int, Sequence[Bar]] = {}
        """What they add to each seat's card."""
        self.drawn_over: Callable[[Game, Scene], Scene] = lambda game, scene: scene
        """Adds what they draw over it."""
        self.bots: Bots | None = None
        self.history = History()
        self.unrecorded = False
        """Whether it has been played since its replay was last saved."""
        self.problems_seen = 0
        self._owed_ms = 0.0

    @property
    def scene(self) -> Scene:
        return self.animation.scene

    @property
    def drawn(self) -> Draft:
        """The board as the editor would save it."""
        if self.draft:
            return self.draft
        draft = Draft.of(self.game)
        return replace(draft, absent=draft.absent.union(self._absent.get(draft.level, ())))

    @property
    def at_risk(self) -> bool:
        """Whether it is unfinished, and no file holds it as it is now."""
        return self.unrecorded and not self.game.over and self.game.digest() != self.saved_digest

    def abandon(self, go: Callable[[], object]) -> None:
        """Call `go`, which shows another match, and do not keep this one for Continue."""
        self.abandoned = True
        try:
            go()
        finally:
            self.abandoned = False  # it is still on screen if `go` has failed

    def use_theme(self, session: Session) -> None:
        """Use the player's theme, palette and skins from the next frame on."""
        self._theme, self.color_blind = session.theme, session.options.color_blind
        self._looks = session.looks

    def _fresh_scene(self) -> Scene:
        looks = by_seat(self.game, self._looks)
        scene = dressed_scene(self.game, looks, self._theme, color_blind=self.color_blind)
        best = self.target_display.bars(scene) if self.target_display else {}
        scene = self.drawn_over(self.game, with_bars(scene, best, self.card_bars))
        return replace(scene, darkness=0) if self.lit else scene

    def run(self, seconds: float) -> None:
        """Advance both the game and the animation."""
        if not self.game.over:
            ms = self.take_whole_ms(seconds)
            if self.bots:
                self.bots.advance(self.game, ms)
            else:
                self.game.advance(ms)
        self.hold(seconds)

    def hold(self, seconds: float) -> None:
        """Advance only the animation."""
        self.animation.update(self._fresh_scene(), seconds)

    def settle(self) -> None:
        """Finish all animations at once, for a picture that will stand still."""
        self.hold(_SETTLING)
        self.hold(_SETTLING)
        self.animation.sounds.clear()

    def after_reload(self, game: Game) -> None:
        """Continue with the same game under reloaded mods."""
        if self.kept:  # a mod may have gone, and its state with it
            self.kept = replace(self.kept, whole=False)
        if level := self.game.level:
            self._absent[level.id] = absent_from(self.game).union(self._absent.get(level.id, ()))
        self.draft = self.draft and self.draft.with_content_of(game)
        self.game, self.problems_seen, self.card_bars = game, 0, {}
        self.animation.after_reload(self._fresh_scene())

    def new_problems(self) -> tuple[Problem, ...]:
        """The game's problems since the last call."""
        problems = self.game.problems
        seen, self.problems_seen = self.problems_seen, len(problems)
        return problems[seen:]

    def take_whole_ms(self, seconds: float) -> int:
        """The whole milliseconds to advance by. The remainder counts toward the next call."""
        if self.animation.holding:
            return 0
        whole, self._owed_ms = divmod(self._owed_ms + seconds * 1000, 1)
        return int(whole)
